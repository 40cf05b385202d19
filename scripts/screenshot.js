// Makes the README's pictures from the built page.
import { withPage } from './page-session.js';

for (const colorScheme of ['light', 'dark']) {
  await withPage({ colorScheme, deviceScaleFactor: 1.5, reducedMotion: 'reduce' }, async (page) => {
    await page
      .getByRole('treeitem', { name: /dead end/ })
      .first()
      .click();
    await page.mouse.move(0, 0);
    await page.evaluate(() => document.fonts.ready);
    await page.screenshot({ path: `docs/page-${colorScheme}.png` });
  });
}
