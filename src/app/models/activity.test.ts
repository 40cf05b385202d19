import { expect, it } from 'vitest';
import { openPage } from '../../../test/page';

it('the smaller download is offered again if the full weights could not be fetched either', async () => {
  const page = await openPage();
  page.usePreferences.setState({ model: 'auto' });
  page.engine.loading = { then: (_, reject) => reject(new Error('The network is down.')) };
  page.showHint({ download: '936 MB', servers: [] });
  await page.press(() => page.pressNaming(page.solve), { agrees: false });
  page.question().agree();
  await page.settle();
  expect(page.engine.started).toMatchObject([{ isCompact: false }]);

  await page.press(page.solve, { agrees: false });
  expect(page.question().download).toBe('936 MB');
});
