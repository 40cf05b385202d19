import { readFileSync, rmSync } from 'node:fs';
import { chromium, expect as baseExpect, test } from '@playwright/test';
import { launchOptions } from '../scripts/chromium.js';
import { temporaryFolder } from '../test/tiny-model';
import { FOREIGN, jsonLines } from '../test/foreign-files';
import { fixGallery, partsOf, useOneThread, withPage } from './helpers';

const ID = process.env.STEPSCOPE_TEST_MODEL ?? 'smollm2-135m';
const expect = baseExpect.configure({ timeout: ID === 'smollm2-135m' ? 120_000 : 600_000 });
const SCORED = /score \d\.\d\d/;

test.describe.configure({ mode: 'serial', timeout: 1_200_000 });

// A profile on disk: a private one keeps its caches in memory, where a large model does not fit.
let profile, context, page, ui;

test.beforeAll(async ({ baseURL, viewport }) => {
  profile = temporaryFolder();
  context = await chromium.launchPersistentContext(profile, { ...launchOptions(), baseURL, viewport });
  await fixGallery(context, baseURL);
  await useOneThread(context);
  page = await context.newPage();
  ui = partsOf(page);
  await page.goto('/');
  await expect(ui.search).toBeVisible();
  await ui.chooseModels({ Generator: ID });
  await ui.limitRuns({ budget: 3, steps: 3, stepTokens: 20 });
});

test.afterAll(async () => {
  await context.close();
  rmSync(profile, { recursive: true, force: true });
});

test('refuses an empty problem and one past the context, before the download', async () => {
  await ui.problem.fill('  ');
  await ui.button('Run').click();
  await expect(page.getByRole('alert')).toContainText('The problem is empty');
  await ui.problem.fill('1 '.repeat(1500));
  await ui.button('Run').click();
  await expect(page.getByRole('alert')).toContainText(/too long.*2,048/);
  await expect(page.getByText('Recorded', { exact: true })).toBeVisible();
});

test('names an HTML download, and a download can be stopped', async () => {
  await ui.problem.fill('A baker makes 7 trays of 12 rolls and sells 59. How many are left? <script>');
  await context.route('**/model.safetensors', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<html>' }),
  );
  await ui.button('Run').click();
  await expect(page.getByRole('alert')).toContainText('An HTML page came in place of model.safetensors');
  await context.unroute('**/model.safetensors');

  await ui.button('Run').click();
  await expect(page.getByRole('region', { name: 'Model' })).toContainText(/Downloading.*\d+ MB of/);
  await ui.button('Stop').click();
  await expect(ui.button('Run')).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
});

test('runs both methods live, pauses, steps on and finishes', async () => {
  await ui.button('Run').click();
  await expect(page.locator('[data-state=draft]').first()).toContainText(/\w/);
  await expect(ui.search.getByRole('treeitem', { name: SCORED }).first()).toBeAttached();
  await ui.button('Pause').click();
  const moment = Number(await ui.slider.inputValue());
  await page.waitForTimeout(1500);
  await expect(ui.slider).toHaveValue(String(moment));
  await ui.button('Next event').click();
  await expect(ui.slider).toHaveValue(String(moment + 1));
  await ui.button('Play').click();

  await expect(ui.button('Run')).toBeVisible();
  await ui.slider.press('End');
  await expect(ui.reason).toContainText('Stopped:');
  await expect(ui.cot.getByRole('treeitem', { name: SCORED }).first()).toBeAttached();
  await expect(page.getByText('after one download')).toBeHidden();
  await expect(page.getByRole('alert')).toBeHidden();
});

test('scores an edit as it is typed, and the saved step and its copies after', async () => {
  const beforeAndAfter = page.getByRole('group', { name: 'Score before and after' });
  await ui.cot.getByRole('treeitem', { name: /^Step 1/ }).dispatchEvent('click');
  await ui.button('Edit').click();
  await page.getByLabel('Step text').fill('The baker sells 7 * 59 = 413 trays.');
  await expect(beforeAndAfter).toHaveText(/^\d\.\d\d\d\.\d\d$/);
  const wrong = Number((await beforeAndAfter.textContent()).slice(4));
  // The reply to the first of these comes late, and must not be shown for the second.
  await page.getByLabel('Step text').fill(`1 + 1 = 3 ${'and so on '.repeat(20)}`);
  await page.waitForTimeout(300);
  await page.getByLabel('Step text').fill('The baker makes 7 * 12 = 84 rolls in all.');
  await expect(beforeAndAfter).toHaveText(/^\d\.\d\d\d\.\d\d$/);
  const right = (await beforeAndAfter.textContent()).slice(4);
  expect(Number(right)).toBeGreaterThan(wrong);

  await ui.button('Save').click();
  await expect(ui.selected).toHaveAccessibleName(new RegExp(`score ${right}.*edited`));
  await expect(ui.inspector.getByText('stale')).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath('edited.png') });
});

test('samples more siblings, continues from a step, and keeps the tree when stopped', async () => {
  const events = async () => Number(await ui.slider.getAttribute('max'));
  const before = await events();
  await ui.button('More siblings').click();
  await expect.poll(events).toBeGreaterThanOrEqual(before + 3);
  await expect(ui.button('Run')).toBeVisible();

  await ui.button('Continue').click();
  await ui.button('Stop').click();
  await expect(ui.reason).toContainText('Stopped: you stopped it.');
  await expect(ui.selected).toHaveAccessibleName(/84 rolls in all/);
});

test('a reload in the middle of a run loses no event', async () => {
  await ui.problem.fill('Tom has 3 bags of 14 marbles and loses 5. How many does he have?');
  await ui.runAndPauseEarly();
  const seen = Number(await ui.slider.inputValue());
  await page.reload();
  await expect(ui.problem).toHaveValue(/marbles/);
  await expect(page.getByText('Interrupted').first()).toBeVisible();
  expect(Number(await ui.slider.getAttribute('max'))).toBeGreaterThanOrEqual(seen);
});

test('Check scores a solution, and searches on from before its first wrong step', async () => {
  // After each reload wasm would read the prompt again, which takes it far longer. The native engine holds
  // one pair of models at a time, so no other file may use it.
  await ui.chooseModels({ Engine: 'native' });
  await expect(ui.models).toHaveText('SmolLM2 135M · native CPU');
  await page.getByRole('link', { name: 'Check' }).click();
  await page.getByLabel('Problem').fill('Ann has 3 boxes of 4 pens. How many pens does she have?');
  await page
    .getByLabel('Solution')
    .fill('1. Ann has 3 boxes.\n2. She has 3 * 4 = 13 pens.\n3. The answer is 13.');
  await ui.button('Score the steps').click();
  await expect(page.getByText(/^The judge, .* doubts no earlier step/)).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('check.png') });
  await ui.button('Search on from before step 2').click();
  await expect(ui.reason).toContainText('Stopped:');
  await expect(page.getByRole('treeitem', { name: /^Step 2/ }).nth(1)).toBeAttached();
});

test('a benchmark runs, is stopped, resumes after a reload, and opens a tree that an ORM ranked', async () => {
  const results = page.getByRole('region', { name: 'Results' });
  const rows = [1, 2].map((n) => `What is ${n} + 2?;${n + 2}`);
  await page.getByRole('link', { name: 'Benchmark' }).click();
  await page.getByLabel('File of problems').setInputFiles({
    name: 'sums.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(['Question;Answer', ...rows].join('\r\n')),
  });
  for (const method of ['PRM search', 'Majority vote'])
    await page.getByRole('checkbox', { name: method }).uncheck();
  await page.getByRole('checkbox', { name: 'Best of N' }).check();
  await page.getByText('Settings', { exact: true }).click();
  for (const setting of ['Samples', 'Most steps'])
    await page.getByRole('spinbutton', { name: setting }).fill('2');
  await page.getByRole('spinbutton', { name: 'Step length' }).fill('12');
  await page.getByLabel('Rank by').selectOption('orm');
  await ui.button('Run the benchmark').click();
  await expect(results.getByRole('status')).toContainText('0 of 2 problems');
  await ui.button('Stop').click();
  await expect(ui.button('Resume')).toBeVisible();

  await page.reload();
  await ui.button('Resume').click();
  await ui.button('Download').click();
  await expect(results.getByRole('button', { name: /^All 2/ })).toBeVisible();
  await expect(ui.button('Run the benchmark')).toBeVisible();
  await expect(ui.button('Resume')).toBeHidden();
  await results.getByRole('button', { name: /^2 What is/ }).click();
  await ui.button('Tally').click();
  await expect(page.getByText('By the best ORM score')).toBeVisible();
  await expect(ui.problem).toHaveValue('What is 2 + 2?');
});

test('a PRM is judged on the sample', async () => {
  await page.getByRole('link', { name: 'Benchmark' }).click();
  await page.getByRole('link', { name: 'Judge a PRM' }).click();
  await ui.button('Use the sample').click();
  await page.getByLabel('Draw at most').fill('2');
  await ui.button('Judge the PRM').click();
  await expect(page.getByRole('region', { name: 'Finding the first wrong step' })).toContainText('n = 2');
  await expect(page.getByRole('alert')).toBeHidden();
});

test('labels fine-tune the head, which re-scores the open tree, is saved, and is loaded again', async () => {
  const heads = page.getByRole('region', { name: 'Your heads' });
  const comparison = page.getByRole('region', { name: 'The open tree, before and after' });
  await page.getByRole('link', { name: 'Check' }).click();
  await page.getByLabel('Problem').fill('Ann has 3 boxes of 4 pens. How many pens does she have?');
  await page.getByLabel('Solution').fill('Ann has 3 boxes.\nShe has 3 * 4 = 12 pens.');
  await ui.button('Score the steps').click();
  await expect(page.getByText(/^The judge, /)).toBeVisible();
  await ui.button('Show as a tree').click();
  for (const [step, label] of [
    [1, 'neutral'],
    [2, 'negative'],
  ]) {
    await page.getByRole('treeitem', { name: new RegExp(`^Step ${step}`) }).dispatchEvent('click');
    await ui.button(`Label as ${label}`).click();
  }
  await page.getByRole('link', { name: 'Label', exact: true }).click();
  await page.getByRole('link', { name: 'Train' }).click();
  await expect(page.getByText('2 steps of 1 problem')).toBeVisible();
  await ui.button('Fine-tune').click();
  await expect(page.getByRole('img', { name: /^Loss/ })).toBeVisible();
  await expect(comparison.getByRole('row')).toHaveCount(3);
  const [before, after] = (await comparison.getByRole('row').last().locator('.chip').allTextContents()).map(
    Number,
  );
  expect(after).toBeLessThan(before - 0.05);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    heads.getByRole('button', { name: 'Save' }).click(),
  ]);
  await ui.button('Delete this head').click();
  await ui.button('Delete for good').click();
  await expect(heads).toContainText('None yet');
  await page.getByLabel('Head file').setInputFiles(await download.path());
  await heads.getByRole('button', { name: 'Use' }).click();
  await ui.button('See both trees').click();
  await expect(page.getByRole('region', { name: /135M head \w+$/ })).toContainText(after.toFixed(2));

  await page.reload();
  await page.getByRole('link', { name: 'Check' }).click();
  await page.getByLabel('Problem').fill('Ann has 3 boxes of 4 pens. How many pens does she have?');
  await page.getByLabel('Solution').fill('Ann has 3 boxes.\nShe has 3 * 4 = 12 pens.');
  await ui.button('Score the steps').click();
  await expect(page.locator('main .chip').last()).toHaveText(after.toFixed(2));
  await ui.chooseModels({ PRM: 'auto' });
});

test('OmegaPRM runs live, pauses at its budget, and goes on', async () => {
  const pane = page.getByRole('region', { name: 'OmegaPRM' });
  await page.goto('/#rollouts');
  await page.getByRole('textbox', { name: 'Problem' }).fill('What is 2 + 3?');
  await ui.button('Run OmegaPRM').click();
  await expect(page.getByRole('alert')).toContainText('none is given');
  await page.getByLabel('Right answer').fill('5');
  await page.getByLabel('Rollouts for a value').fill('2');
  await page.getByLabel('Pause after tokens').fill('1');
  await ui.button('Run OmegaPRM').click();
  await expect(pane).toContainText('Out of tokens');
  const events = await ui.slider.getAttribute('max');
  await ui.button('Go on').click();
  await expect(ui.slider).not.toHaveAttribute('max', events);
  await expect(pane).toContainText('Out of tokens');
});

test('an imported tree is scored beside its own values, and searched on from', async () => {
  await ui.openFile(jsonLines(FOREIGN['search-and-learn'].records));
  await page.getByRole('button', { name: /^Score with our PRM/ }).click();
  await expect(page.getByRole('treeitem', { name: /^Step 2: b, PRM score 0.20, score \d/ })).toBeAttached();
  await expect(page.getByRole('region', { name: 'About this run' })).toContainText('SmolLM2 135M head');
  await ui.selected.click();
  await ui.button('More siblings').click();
  await expect(
    page.getByRole('treeitem', { name: /^Step 2: (?!.*PRM score).*score \d/ }).first(),
  ).toBeAttached();
  await expect(ui.button('Run')).toBeVisible();
});

test('writes a Python function with the code head, and tests it unasked', async () => {
  await page.getByRole('link', { name: 'Explore' }).click();
  await page.getByLabel('Task').selectOption('code');
  await ui.problem.fill('def add(a, b):\n    """Return the sum of a and b."""');
  await page.getByRole('textbox', { name: 'Tests' }).fill('assert add(2, 3) == 5');
  await ui.button('Settings').click();
  await page.getByLabel('Budget, right').fill('2');
  await ui.button('Close').click();
  await ui.button('Run').click();
  await expect(ui.search.locator('.outcome')).toContainText(/Tests (pass|fail)/);
  await expect(ui.search.getByRole('treeitem', { name: SCORED }).first()).toBeAttached();
  await expect(page.getByRole('region', { name: 'About this run' })).toContainText('code head');
});

test('the self-test passes the CPU engines and reports their speed', async () => {
  await page.goto('/#self-test');
  await ui.button('Run the checks').click();
  await expect(page.getByText('Passed')).toHaveCount(2);
  const { engines } = JSON.parse(await page.locator('pre').textContent());
  expect(engines.native.writingRate).toBeGreaterThan(0);
  expect(engines.native.scoreDifference).toBeLessThan(0.03);
});

test("the wasm engine has float32's top token at 95% of a solution's positions", async () => {
  test.skip(!process.env.STEPSCOPE_TEST_MODEL, 'It is slow, and the self-test compares wasm with Node.');
  // The test on Node reads the other solutions too.
  const { cases } = JSON.parse(readFileSync(`test/fixtures/reference-${ID}.json`, 'utf8'));
  const reference = { cases: cases.slice(0, 1) };
  const shares = await withPage('engine-page', page, (tab) =>
    tab.evaluate((input) => globalThis.measureAgreement(...input), [ID, reference]),
  );
  console.log(`Agreement: ${shares.map((share) => share.toFixed(3)).join(', ')}`);
  for (const share of shares) expect(share).toBeGreaterThanOrEqual(0.95);
});
