import AxeBuilder from '@axe-core/playwright';
import { FOREIGN, jsonLines } from '../test/foreign-files';
import { judgementFile } from '../test/scripted-results';
import { expect, test } from './helpers';

async function expectAccessible(page) {
  // The page has no frames to cross, and details of what passes are not needed. Both cost most of axe's time.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

// The layout does not depend on the colours, so two walks try both of each.
for (const [colorScheme, width] of [
  ['light', 390],
  ['dark', 1440],
]) {
  test.describe(`${colorScheme}, ${width} px wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 844 } });

    test('axe finds nothing serious on any screen, and none scrolls sideways', async ({ page, ui }) => {
      test.slow();
      await expectAccessible(page);
      await expect(page.locator('.tree-world').last()).toHaveCSS('transition-duration', '0s');
      await ui.selected.click();
      await ui.button('Edit').click();
      await page.getByLabel('Step text').fill('So 2 + 2 = 5.');
      await expectAccessible(page);
      await ui.button('Save').click();
      for (const dialog of ['Examples', 'Lessons', 'Settings', 'Open', 'Share', 'Help']) {
        await ui.button(dialog).click();
        await expectAccessible(page);
        await page.keyboard.press('Escape');
      }
      await ui.button('Start the lesson').click();
      await expect(ui.button('Reveal')).toBeVisible();
      await expectAccessible(page);
      await ui.button('Leave the lesson').click();
      await ui.chooseModels({ Generator: 'server', PRM: 'other' }, () => expectAccessible(page));
      await page.goto('/#self-test');
      await expectAccessible(page);
      await page.getByRole('link', { name: 'Check' }).click();
      await ui.button('Try a sample').click();
      await expectAccessible(page);
      await page.getByRole('link', { name: 'Benchmark' }).click();
      await expect(page.getByRole('img', { name: /^Accuracy against tokens/ })).toBeVisible();
      await expectAccessible(page);
      await ui.openFile(await judgementFile());
      await expect(page.getByRole('img', { name: /^Calibration/ })).toBeVisible();
      await expectAccessible(page);
      await page.getByRole('link', { name: 'Label', exact: true }).click();
      await ui.button('Use recordings').click();
      await page.getByRole('button', { name: /^negative/ }).click();
      await expectAccessible(page);
      await page.getByRole('link', { name: 'Train' }).click();
      await expect(page.getByText('1 step of 1 problem')).toBeVisible();
      await expectAccessible(page);
      await page.getByRole('link', { name: 'Roll out' }).click();
      await ui.button('Watch a recorded run').click();
      await expect(page.getByRole('list', { name: 'The pool of wrong rollouts' })).toBeVisible();
      await expectAccessible(page);
      await ui.openFile(`${jsonLines(FOREIGN['OpenR records'].records)}{}`);
      await expect(page.getByText('Skipped 1 bad record')).toBeVisible();
      await expectAccessible(page);
      await ui.button('p').click();
      await expect(page.getByRole('treeitem', { name: /PRM score 0.20/ })).toBeAttached();
      await expectAccessible(page);
      await ui.button('Examples').click();
      await page.getByRole('button', { name: /^Python: a longer way/ }).click();
      await ui.selected.click();
      await expect(page.getByRole('region', { name: 'Test results' })).toBeAttached();
      await expectAccessible(page);
    });
  });
}

test('a narrow screen switches between the two trees', async ({ page, ui }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(ui.cot).toBeHidden();
  await ui.button('Chain of thought').click();
  await expect(ui.cot.getByRole('treeitem', { selected: true })).toBeVisible();
  await expect(ui.search).toBeHidden();
});
