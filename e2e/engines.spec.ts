import { readFileSync, rmSync } from 'node:fs';
import { chromium, expect as baseExpect, test } from '@playwright/test';
import { launchOptions } from '../scripts/chromium.js';
import { mockModelServer } from '../test/mock-model-server';
import { temporaryFolder } from '../test/tiny-model';
import { writeTinyPrm } from '../test/tiny-prms';
import { fixGallery, MODELS_WORKER, partsOf, useOneThread, withPage } from './helpers';

const expect = baseExpect.configure({ timeout: 60_000 });
const SCORED = /score \d\.\d\d/;
const SHORT = { budget: 2, steps: 2, stepTokens: 12 };

test.describe.configure({ mode: 'serial', timeout: 600_000 });

let profile, context, page, ui;

test.beforeAll(async ({ baseURL, viewport }) => {
  profile = temporaryFolder();
  const options = { ...launchOptions({ webGpu: true }), baseURL, viewport };
  options.args.push('--js-flags=--expose-gc');
  context = await chromium.launchPersistentContext(profile, options);
  await fixGallery(context, baseURL);
  await useOneThread(context);
  page = await context.newPage();
  page.setDefaultTimeout(30_000);
  ui = partsOf(page);
  await page.goto('/');
  await ui.limitRuns(SHORT);
  await ui.chooseModels({ Generator: 'smollm2-135m' });
});

test.afterAll(async () => {
  await context.close();
  rmSync(profile, { recursive: true, force: true });
});

const modelsWorker = () => page.workers().find((worker) => worker.url().includes('engine.worker'));

async function check(solution) {
  await page.getByRole('link', { name: 'Check' }).click();
  await page.getByLabel('Problem').fill('Ann has 3 boxes of 4 pens. How many pens?');
  await page.getByLabel('Solution').fill(solution);
  await ui.button('Score the steps').click();
}

async function checkedScores() {
  await expect(page.getByText(/^The judge, /)).toBeVisible({ timeout: 400_000 });
  await expect(ui.button('Show as a tree')).toBeEnabled();
  const scores = await page.locator('.check-step > .row').allTextContents();
  return scores.map((text) => Number(/\d\.\d\d/.exec(text)));
}

async function runToTheEnd() {
  await expect(ui.button('Stop')).toBeVisible();
  await expect(ui.button('Run')).toBeVisible();
  await ui.slider.press('End');
  await expect(ui.search.getByRole('treeitem', { name: SCORED }).first()).toBeAttached({ timeout: 5000 });
  await expect(page.getByRole('alert')).toBeHidden({ timeout: 5000 });
}

test('prefers wasm to a software GPU, whose scores are within 0.03, and goes on when it is lost', async () => {
  let files = 0;
  const score = async (...lines) => {
    // Under the same name, it would come back with its scores.
    await ui.openFile(JSON.stringify({ problem: 'What is 2 * 3?', steps: lines }), `${++files}.json`);
    await page.getByRole('button', { name: /^Score with our PRM/ }).click();
  };
  const scoresOf = async (count) => {
    const cards = page.getByRole('treeitem', { name: SCORED });
    await expect(cards).toHaveCount(count, { timeout: 400_000 });
    await expect(ui.button('Run')).toBeVisible();
    return (await cards.locator('.chip').allTextContents()).map(Number);
  };
  const solution = ['Take two.', 'Treble it.'];
  await expect(ui.models).toHaveText('SmolLM2 135M · CPU');
  // With a real model, a software GPU takes most of a second for a token.
  await ui.chooseModels({ Engine: 'webgpu', PRM: 'other' }, () =>
    page.getByLabel('PRM folder').setInputFiles(writeTinyPrm('value-head')),
  );
  await expect(ui.models).toHaveText(/GPU$/);
  await score(...solution);
  const onGpu = await scoresOf(2);

  await modelsWorker().evaluate(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function (options) {
      this.destroy();
      return createCommandEncoder.call(this, options);
    };
  });
  await score(...solution, 'That is six.');
  await expect(page.getByRole('alert')).toContainText(/The GPU (was lost|failed)/);
  await ui.button('Go on with the CPU').click();
  const onCpu = await scoresOf(3);
  await expect(ui.models).toHaveText(/CPU$/);
  await ui.chooseModels({}, () => ui.button('Try it again').click());
  await expect(ui.models).toHaveText(/GPU$/);
  await ui.chooseModels({ Engine: 'auto', PRM: 'auto' });
  expect(onGpu[0]).not.toBe(onGpu[1]);
  // Each score is rounded to 0.01.
  onGpu.forEach((score, step) => expect(Math.abs(score - onCpu[step])).toBeLessThan(0.021));
});

test('the GPU refuses a matrix product that it lacks, and reads a three-way head as the CPU does', async () => {
  const [outcomes, [onGpu, onCpu]] = await withPage('engine-page', await context.newPage(), (tab) =>
    tab.evaluate(async () => [await globalThis.tryProductsOnGpu(), await globalThis.readHeadOnBoth()]),
  );
  for (const label of ['positive', 'neutral', 'negative']) expect(onGpu[label]).toBeCloseTo(onCpu[label], 4);
  // So none of the products in the test above ran on the CPU.
  expect(outcomes).toEqual({ blockLinear: 'ran', integerLinear: expect.stringContaining('fallback to CPU') });
});

test('a crashed worker keeps the run, which can go on', async () => {
  await page.getByRole('link', { name: 'Explore' }).click();
  // The prompt is read again after the crash, and the one for code is far the shorter.
  await page.getByLabel('Task').selectOption('code');
  // The solution has to be long enough to be unfinished at the crash.
  await ui.problem.fill('def primes(n):\n    """List the primes below n, with a sieve."""');
  await ui.limitRuns({ ...SHORT, steps: 4 });
  await ui.runAndPauseEarly();
  const before = Number(await ui.slider.getAttribute('max'));
  await modelsWorker().evaluate(() => setTimeout(() => reportError(new Error('a crash'))));
  await expect(page.getByRole('alert')).toContainText(/stopped working.*a crash.*is kept/);
  await ui.button('Try again').click();
  await runToTheEnd();
  expect(Number(await ui.slider.getAttribute('max'))).toBeGreaterThan(before);
  await page.getByLabel('Task').selectOption('maths');
  await ui.limitRuns(SHORT);
});

test('a kept model is exported, deleted and imported, and a bad file is named', async () => {
  const kept = page
    .getByRole('list', { name: 'Kept models' })
    .getByRole('listitem')
    .filter({ hasText: '135M' });
  const importFile = (buffer) =>
    page.getByLabel('Model file').setInputFiles({ name: 'm', mimeType: 'application/octet-stream', buffer });
  await ui.models.click();
  await expect(kept).toContainText(/SmolLM2 135M\d+ MB/);
  const listing = await kept.textContent();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    ui.button('Export SmolLM2 135M').click(),
  ]);
  await ui.button('Delete SmolLM2 135M').click();
  await ui.button('Delete for good').click();
  await expect(kept).toHaveCount(0);

  await importFile(Buffer.from('<html>'));
  await expect(page.getByRole('alert')).toContainText('m is not a Stepscope model');
  await importFile(readFileSync(await download.path()).subarray(0, 1e6));
  await expect(page.getByRole('alert')).toContainText('m is cut short');
  await page.getByLabel('Model file').setInputFiles(await download.path());
  await expect(kept).toHaveText(listing);

  await ui.button('Close').click();
  await ui.chooseModels({ Engine: 'wasm' });
});

test('the imported model scores with no download, and its worker keeps no copy of the layers', async () => {
  await context.route('**/hub/**', (route) => route.abort());
  await page.reload();
  page.once('worker', (worker) =>
    worker.evaluate(() => {
      const { arrayBuffer } = Response.prototype;
      globalThis.filesRead = [];
      Response.prototype.arrayBuffer = async function () {
        const bytes = await arrayBuffer.call(this);
        globalThis.filesRead.push(new WeakRef(bytes));
        return bytes;
      };
    }),
  );
  await check('She has 3 * 4 = 12 pens.');
  expect(await checkedScores()).toEqual([expect.any(Number)]);
  await context.unroute('**/hub/**');
  const kept = await modelsWorker().evaluate(() => {
    globalThis.gc();
    return globalThis.filesRead.map((file) => file.deref()?.byteLength > 1e6);
  });
  expect(kept.length).toBeGreaterThan(10);
  expect(kept.filter(Boolean).length).toBeLessThan(4);
});

test('a server writes steps for a published PRM from a folder, CORS is named, and the key is not kept', async () => {
  // A worker whose script was rewritten cannot reach the mock server.
  await context.unroute(MODELS_WORKER);
  const [closed, open] = [await mockModelServer({}, { cors: false }), await mockModelServer()];
  await page.getByRole('link', { name: 'Explore' }).click();
  await ui.chooseModels({ Generator: 'server', PRM: 'other', Engine: 'wasm' }, async () => {
    await page.getByLabel('PRM folder').setInputFiles(writeTinyPrm('value-head'));
    await page.getByLabel('Address').fill(closed.url);
    await page.getByLabel('Chat format').selectOption('chatml');
    await page.getByLabel('Key', { exact: true }).fill('sk-not-a-real-key');
  });
  await ui.button('Run').click();
  await expect(page.getByRole('alert')).toContainText('CORS settings do not allow this page');
  await check('She has 12 pens.');
  expect(await checkedScores()).toEqual([expect.any(Number)]);
  await page.getByRole('link', { name: 'Explore' }).click();

  await ui.chooseModels({}, () => page.getByLabel('Address').fill(open.url));
  await ui.button('Run').click();
  await runToTheEnd();
  expect(open.completions()[0].headers.authorization).toBe('Bearer sk-not-a-real-key');
  await ui.button('Share').click();
  const saved = String(await ui.download('Save run file'));
  expect(saved).toContain('server:Qwen/Qwen2.5-1.5B');
  expect(saved + (await page.evaluate(() => JSON.stringify(localStorage)))).not.toContain('sk-not');
  for (const server of [closed, open]) server.close();
});
