import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { summarise } from '../src/evaluate/benchmark';
import { countCauses } from '../src/evaluate/why/counts';
import { problemFileName, serialiseResults } from '../src/formats/results-file';
import { serialiseRunFile } from '../src/run/run-file';
import { inOrder, search } from '../test/scripted-models';
import { benchmark, judgementFile } from '../test/scripted-results';
import { temporaryFolder } from '../test/tiny-model';
import { expect, test } from './helpers';

const fileOf = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const panel = (page, name) => page.getByRole('region', { name, exact: true });

test('a tally ranks the answers, and another rule ranks them again at once', async ({ page, ui }) => {
  const sides = await Promise.all(
    ['majority', 'best-of-n'].map((method) =>
      search(inOrder('a- b~ b~ 7!+ 9!~ 9!~'), { method, samples: 3 }),
    ),
  );
  await ui.openFile(serialiseRunFile({ runs: sides.map(({ run }) => run) }));
  const [vote, best] = [panel(page, 'Majority vote'), panel(page, 'Best of N')];
  await vote.getByRole('button', { name: 'Tally' }).click();
  await expect(vote.getByRole('list', { name: 'Tally of answers' }).getByRole('button')).toHaveText([
    /9!~2 votes/,
    /7!\+1 vote/,
  ]);
  await expect(best.locator('.outcome')).toHaveText('Answer 9!~');
  await best.getByLabel('Rank answers by').selectOption('last');
  await expect(best.locator('.outcome')).toHaveText('Re-ranked answer 7!+');
  await expect(ui.selected).toContainText('7!+');
  await expect(vote.locator('.outcome')).toHaveText('Answer 9!~');
});

test("a job's folder opens, filters to what search fixed, exports, and leads to a tree", async ({
  page,
  ui,
}) => {
  const { results, runs } = await benchmark({
    size: 12,
    methods: ['cot', 'hgs', 'best-of-n'],
    sweeps: [{ setting: 'bandwidth', values: [2] }],
  });
  const folder = temporaryFolder();
  for (const [number, own] of runs)
    writeFileSync(join(folder, problemFileName(number)), serialiseRunFile({ runs: own }));
  writeFileSync(join(folder, 'summary.json'), '{}');
  await page.getByRole('link', { name: 'Benchmark' }).click();
  await page.getByLabel('Folder of results').setInputFiles(folder);

  const { cot, hgs } = summarise(results);
  const accuracyOf = (name) => panel(page, 'Accuracy').getByRole('row', { name }).getByRole('cell').first();
  const percent = ({ correct }) => `${((100 * correct) / 12).toFixed(1)}%`;
  await expect(accuracyOf(/^PRM search B/)).toContainText(percent(hgs));
  await page.getByLabel('Path score').selectOption('last');
  await expect(accuracyOf(/^Best of N/)).toContainText(percent(cot));
  await expect(page.getByRole('img', { name: /^A sweep over “bandwidth”/ })).toBeVisible();

  const download = async (region, name) => {
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      panel(page, region).getByRole('button', { name }).click(),
    ]);
    return (await (await saved.createReadStream()).toArray()).join('');
  };
  expect(await download('Problems', 'CSV')).toContain(`"'=What is 2 + 3, take 1?"`);
  expect(await download('Accuracy against tokens', 'SVG')).toMatch(/^<svg xmlns.*Any sample right/);

  await page.reload();
  await page.getByRole('button', { name: /^Search fixed it/ }).click();
  const fixed = panel(page, 'Problems').getByTitle('Open its tree');
  await expect(fixed).toHaveCount(hgs.againstCot.fixed);
  await fixed.first().click();
  await expect(ui.cot.locator('.outcome')).toContainText('wrong');
  await expect(ui.search.locator('.outcome')).toContainText('right');
  await page.goBack();
  await expect(fixed).toHaveCount(hgs.againstCot.fixed);
});

test('a cause leads to its trees at the deciding moment, and a key to the next', async ({ page, ui }) => {
  const { results, runs } = await benchmark({ size: 30, methods: ['cot', 'hgs', 'majority'] });
  const files = [...runs].map(([number, own]) =>
    fileOf(problemFileName(number), serialiseRunFile({ runs: own })),
  );
  await page.getByRole('link', { name: 'Benchmark' }).click();
  await page.getByLabel('Results files').setInputFiles(files);
  await expect(panel(page, 'Why')).toContainText('Choose a count');
  await ui.button('Why it won').click();
  const count = countCauses(results.entries[1]).won['rejected-wrong'];
  await ui.button(`${count}: PRM search, rejected a wrong step`).click();
  await expect(panel(page, 'Problems with this cause').getByRole('listitem').first()).toBeInViewport();
  await panel(page, 'Problems with this cause').getByRole('listitem').first().click();

  const strip = panel(page, 'What decided it');
  await expect(strip).toContainText(/^1 of \d.*left behind, with a score of 0\.\d\d.*had a score of 0\.90/);
  await expect(ui.selected).toHaveAccessibleName(/^Step 1: Take [46]/);
  const first = await ui.problem.inputValue();
  await page.keyboard.press('j');
  await expect(strip).toContainText(`2 of ${count}`);
  await expect(ui.problem).not.toHaveValue(first);
  await ui.button('All causes').click();
  await expect(panel(page, 'Problems with this cause')).toBeInViewport();

  await page.getByLabel('Baseline').selectOption('majority');
  await expect(panel(page, 'Problems').getByRole('columnheader', { name: 'Majority vote' })).toBeVisible();
  await page.getByText('Series, cost and width').click();
  await page.getByLabel('Name of PRM search').fill('Ours');
  await page.getByLabel('Draw Weighted vote').uncheck();
  await expect(page.getByRole('img', { name: /^Accuracy against tokens/ })).toHaveAccessibleName(
    /^(?!.*Weighted).*Ours$/,
  );
});

test('results with other models make a grid, and a bad file changes nothing', async ({ page, ui }) => {
  const jobs = await Promise.all(
    [{}, { prm: 'second' }, { generator: 'larger' }].map((names) => benchmark({ names })),
  );
  await page.getByRole('link', { name: 'Benchmark' }).click();
  await page
    .getByLabel('Results files')
    .setInputFiles(jobs.map(({ results }, index) => fileOf(`${index}.json`, serialiseResults(results))));
  const cells = panel(page, 'Generators and PRMs').getByRole('cell');
  await expect(cells).toHaveText([/%/, /%/, /%/, '–']);

  await page
    .getByLabel('File of problems')
    .setInputFiles(fileOf('quiz.csv', 'question,answer\n1 + 1?,2\n2 + 2?,\n'));
  await expect(page.getByRole('alert')).toContainText('quiz.csv, line 3: "answer" is missing');
  await page
    .getByLabel('Results files')
    .setInputFiles(fileOf('cut.json', serialiseResults(jobs[0].results).slice(0, 99)));
  await expect(page.getByRole('alert')).toContainText('cut.json is not valid JSON');
  await expect(cells).toHaveCount(4);

  await ui.button('Delete these results').click();
  await ui.button('Delete for good').click();
  await expect(page.getByLabel('Stored results').getByRole('option').first()).toHaveText(/, recorded$/);
});

test('each set of recorded results opens with all its problems and methods', async ({ page }) => {
  const recorded = [
    ['GSM8K test', 200, /^PRM search/],
    ['MATH-500', 60, /^PRM search/],
    ['HumanEval', 164, /^PRM search/],
    ['GSM8K dev, every method', 40, /^DVTS/],
    ['GSM8K dev, with causes', 180, /^PRM search/],
    ['GSM8K test, with votes', 100, /^Weighted/],
    ['GSM8K dev with SmolLM2', 100, /^Beam/],
  ];
  await page.goto('/#benchmark');
  await expect(page.getByLabel('Stored results').getByRole('option')).toHaveCount(recorded.length);
  for (const [name, size, method] of recorded) {
    await page.getByLabel('Stored results').selectOption(`${name}, recorded`);
    await expect(panel(page, 'Generators and PRMs')).toContainText(`${size} problems`);
    await expect(panel(page, 'Accuracy').getByRole('row', { name: method }).first()).toBeVisible();
    await expect(page.getByText('flatter PRM search')).toHaveCount(name.endsWith('with votes') ? 1 : 0);
  }
});

test('the threshold moves the figures of a judgement, and a mistake opens in the explorer', async ({
  page,
  ui,
}) => {
  await ui.openFile(await judgementFile());
  const [figures, mistakes] = [
    panel(page, 'Finding the first wrong step'),
    panel(page, 'The most confident mistakes'),
  ];
  await expect(figures.getByRole('definition').first()).toContainText('66.7%');
  const study = JSON.parse(readFileSync('studies/first-errors.json', 'utf8'));
  for (const [prm, { withCheck }] of Object.entries(study)) {
    const row = page.getByRole('row').filter({ has: page.getByTitle(prm, { exact: true }) });
    await expect(row.getByRole('cell').first()).toContainText(`${(100 * withCheck.f1.value).toFixed(1)}%`);
  }
  await page.getByRole('slider', { name: /^Reject below/ }).fill('0.6');
  await expect(figures.getByRole('definition').first()).toContainText('100.0%');
  await expect(mistakes.getByRole('button')).toHaveCount(0);
  await ui.button('Reset to 0.40').click();
  await mistakes.getByRole('button', { name: /<b>slip<\/b>/ }).click();
  await expect(ui.selected).toHaveAccessibleName(/^Step 2.*score 0\.55/);
  await expect(page.getByText('The file labels step 2 negative')).toBeVisible();
});
