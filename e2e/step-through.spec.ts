import { gzipSync } from 'node:zlib';
import { largeRunFile } from '../test/large-runs';
import { expect, FIRST, FIRST_TIMELINE, GALLERY, partsOf, test } from './helpers';

const BACKTRACK = FIRST_TIMELINE.findIndex(({ event }) => event.type === 'backtracked') + 1;

test('opens on a recording in which chain of thought fails and the search backtracks to the answer', async ({
  page,
  ui,
}) => {
  await expect(page.getByText('Recorded', { exact: true })).toBeVisible();
  await expect(ui.cot).toContainText(/Answer \S+ +wrong/);
  await expect(ui.search).toContainText(new RegExp(`Answer ${FIRST.runs[0].problem.gold} +right`));
  await expect(ui.search).toContainText(/\d+ tokens.*\d+ PRM calls.*\d backtrack.*\d s/);
  await expect(page.getByText('answers part here')).toHaveCount(2);
  await expect(ui.cot.getByRole('treeitem', { name: /^Step 1: .*score \d\.\d\d/ })).toBeVisible();
  await expect(ui.search.locator('.katex').first()).toBeVisible();
});

test('the first screen takes under 350 KB of gzipped JavaScript, and no model', async ({
  page,
  request,
  ui,
}) => {
  await expect(ui.slider).toBeVisible();
  const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(urls.filter((url) => /worker-|\.wasm|\.onnx|\/hub\//.test(url))).toEqual([]);
  const scripts = await Promise.all(
    urls.filter((url) => url.endsWith('.js')).map(async (url) => (await request.get(url)).body()),
  );
  expect(scripts.reduce((total, body) => total + gzipSync(body).length, 0)).toBeLessThan(350_000);
});

test('a recording says that it was chosen, and leads to the counts', async ({ page, ui }) => {
  await expect(ui.search).toBeVisible();
  await page.getByRole('link', { name: 'see the counts' }).click();
  await expect(page.getByLabel('Stored results').locator(':checked')).toHaveText(
    'GSM8K dev with SmolLM2, recorded',
  );
  await expect(page.getByRole('group', { name: 'Against majority vote' })).toContainText('PRM search');
  await page.getByRole('link', { name: 'Explore' }).click();
  await ui.button('Examples').click();
  await page.getByRole('button', { name: 'Python: one post short' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.getByRole('link', { name: 'see the counts' }).click();
  await expect(page.getByLabel('Stored results').locator(':checked')).toHaveText('HumanEval, recorded');
});

test('a dialog stays open when the first recording arrives late', async ({ page, context }) => {
  const ui = partsOf(page);
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  await context.route(`**/${GALLERY[0].id}.json`, (route) => arrival.then(() => route.fallback()));
  await page.goto('/');
  await ui.button('Examples').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  arrive();
  await expect(page.locator('[role=treeitem]').first()).toBeAttached();
  await expect(page.getByRole('dialog')).toBeVisible();
});

test('a reload keeps the recording that was open', async ({ page, ui }) => {
  await ui.button('Examples').click();
  await page.getByRole('button', { name: GALLERY[1].title }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.reload();
  await expect(page.getByRole('region', { name: 'About this run' })).toContainText(GALLERY[1].note);
});

test('a step beside the path opens on hover and on a click, and one control leads back', async ({
  page,
  ui,
}) => {
  const deadEnd = ui.search.getByRole('treeitem', { name: /dead end/ });
  await deadEnd.hover();
  await expect(page.locator('.peek')).toContainText('on popcorn');
  await deadEnd.click();
  await expect(deadEnd).toHaveAttribute('data-form', 'whole');
  await ui.button('Follow the search').click();
  await expect(deadEnd).toHaveAttribute('data-form', 'twig');
});

test('a file of seven runs shows two at a time, and any can be chosen', async ({ page, ui }) => {
  await ui.openFile(JSON.stringify({ ...FIRST, runs: [0, 1, 0, 0, 0, 0, 1].map((run) => FIRST.runs[run]) }));
  await page.getByLabel('Run to show').first().selectOption('4');
  await expect(page.getByRole('tree')).toHaveCount(2);
  await expect(ui.cot.getByRole('treeitem', { selected: true })).toHaveId(/run-4/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
});

test('a number that is out of range leaves the setting as it was', async ({ page, ui }) => {
  await ui.button('Settings').click();
  await page.getByLabel('Method, right').selectOption('majority');
  const samples = page.getByLabel('Samples, right');
  await samples.selectText();
  await samples.pressSequentially('300');
  await samples.blur();
  await expect(samples).toHaveValue('8');
});

test('scrubs, steps and plays, with a reason for each event', async ({ page, ui }) => {
  const firstStep = ui.search.locator('[data-node="1"]');
  await ui.cot.getByRole('treeitem', { name: /^Step 2/ }).click();
  await ui.slider.fill(String(BACKTRACK));
  await expect(ui.search.getByRole('treeitem', { selected: true })).toHaveAccessibleName(/^Step 2/);
  await expect(ui.reason).toContainText('Backtracked: nothing after step');
  await expect(page.locator('.backtrack')).toHaveCount(1);
  await expect(page.getByTitle('Backtrack', { exact: true })).not.toHaveCount(0);
  await ui.button('Previous event').click();
  await expect(page.locator('.backtrack')).toHaveCount(0);
  await page.keyboard.press('.');
  await expect(ui.slider).toHaveValue(String(BACKTRACK));

  await ui.slider.fill('0');
  await expect(page.getByRole('treeitem', { name: /^Step/ })).toHaveCount(0);
  await page.getByLabel('Speed').selectOption('4');
  await ui.button('Play').click();
  await expect(firstStep).toBeVisible();
  await ui.button('Pause').click();
  const paused = await ui.slider.inputValue();
  await page.waitForTimeout(500);
  await expect(ui.slider).toHaveValue(paused);
});

test('the tree works by keyboard alone', async ({ page, ui }) => {
  await ui.search.getByRole('tree').focus();
  await page.keyboard.press('Home');
  await expect(ui.selected).toHaveAccessibleName('The problem');
  await page.keyboard.press('ArrowDown');
  await expect(ui.selected).toHaveAttribute('aria-level', '2');
  await expect(ui.search.getByRole('tree')).toHaveAttribute(
    'aria-activedescendant',
    await ui.selected.getAttribute('id'),
  );
  await page.keyboard.press('Enter');
  await expect(ui.selected).toHaveAttribute('aria-expanded', 'false');
  await page.keyboard.press('End');
  await expect(ui.selected).toHaveAccessibleName(/answer is/);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('e');
  await expect(page.getByLabel('Step text')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(ui.search.getByRole('tree')).toBeFocused();
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Help' })).toBeVisible();
});

test('collapses dead branches, pans, and shows the whole tree as dots', async ({ page, ui }) => {
  await ui.search.getByRole('button', { name: 'Collapse dead branches' }).click();
  await expect(ui.search.getByRole('treeitem', { expanded: false }).first()).toContainText(/\+\d/);
  const { x, y } = await ui.selected.boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 60, y - 20, { steps: 4 });
  await page.mouse.up();
  await expect(ui.button('Follow the search')).toBeVisible();
  await page.keyboard.press('f');
  await expect(ui.button('Follow the search')).toBeHidden();
  await page.keyboard.press('0');
  await expect(ui.search.getByRole('img', { name: /^The shape of the whole tree/ })).toBeVisible();
  await page.keyboard.press('0');
  await expect(ui.selected).toContainText('answer');
});

test('the inspector shows both signals, the cost and the exact text, and re-ranks by another rule', async ({
  page,
  ui,
}) => {
  await ui.cot
    .getByRole('treeitem', { name: /^Step \d: .*=/ })
    .first()
    .click();
  await expect(ui.current).toContainText(/positive \d\.\d\d.*neutral \d\.\d\d.*negative \d\.\d\d/);
  await expect(ui.current).toContainText(/holds|is false/);
  await expect(ui.current).toContainText(/\d+ tokens written/);
  await expect(ui.current.getByTitle(/of the objection/).first()).toBeVisible();
  await expect(ui.inspector.getByRole('img', { name: /^Reward by step: \d/ })).toBeVisible();
  await page.getByText('The exact text that the models saw').click();
  await expect(ui.inspector.locator('pre')).toContainText(`${FIRST.runs[0].problem.text}<|im_end|>`);

  const scores = FIRST.runs[0].events.flatMap(({ verdict }) => verdict?.score ?? []);
  await page.getByLabel('Path score rule').selectOption('minimum');
  await expect(ui.inspector).toContainText(`Path score ${Math.min(...scores).toFixed(2)}`);
});

test('presenter mode has large type, and the guess hides every score until asked', async ({ page, ui }) => {
  const { height } = await ui.selected.boundingBox();
  await ui.button('Present').click();
  await expect.poll(async () => (await ui.selected.boundingBox()).height).toBeGreaterThan(height * 1.1);
  await page.keyboard.press('Escape');

  await ui.button('Guess the weakest step').click();
  await page.getByRole('treeitem', { name: /^Step 1/ }).click();
  expect(await page.locator('.stage').ariaSnapshot()).not.toMatch(/\b[01]\.\d\d\b|negative|false equation/);
  await ui.button('Reveal scores').click();
  await expect(page.getByRole('status')).toContainText(/Step \d scores lowest, at \d\.\d\d/);
});

test('a large tree and a chain 10,000 deep open with their shape and few elements', async ({ page, ui }) => {
  for (const [nodes, shape] of [
    [5000, 'tree'],
    [10_000, 'chain'],
  ]) {
    await ui.openFile(largeRunFile(nodes, shape));
    await expect(ui.selected).toHaveAccessibleName(new RegExp(`That makes ${nodes} `));
    await expect(page.locator('.shape')).toBeVisible();
    expect(await page.getByRole('treeitem').count()).toBeLessThan(500);
    await ui.slider.fill('3000');
    await expect(ui.selected).toHaveAccessibleName(/That makes 1000 /);
  }
  await page.keyboard.press('p');
  await expect(ui.selected).toHaveAccessibleName(/^Step 9\d\d: .*negative/);
  await expect(ui.selected).toBeInViewport();
});

test('a drag along a long timeline draws marks, and cards once it settles', async ({ page, ui }) => {
  await ui.openFile(largeRunFile(2000, 'tree'));
  await expect(ui.slider).toHaveAttribute('max', /^\d{4}$/);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await ui.slider.fill('900');
  await expect(page.getByRole('treeitem')).toHaveCount(0);
  await page.clock.resume();
  await expect(ui.selected).toBeAttached();
  await expect(ui.slider).toHaveValue('900');
});
