import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { build } from 'vite';
import { mirrorOf } from '../src/cli/models/checkpoints';
import { createPageServer } from '../src/cli/server/server';
import { mergeTimeline } from '../src/run/timeline';
import { temporaryFolder } from '../test/tiny-model';

/** The tests see these recordings in place of the gallery, which changes whenever the models do. */
const FIXED_GALLERY = 'test/fixtures/gallery';

export const readRecording = (id, folder = FIXED_GALLERY) =>
  JSON.parse(readFileSync(`${folder}/${id}.json`, 'utf8'));

export const GALLERY = readRecording('index');
export const FIRST = readRecording(GALLERY[0].id);
export const FIRST_TIMELINE = mergeTimeline(FIRST.runs);

/** Keeps a database busy until the page goes, so that every later write is still waiting at a reload. */
export function holdBackWrites(page, name) {
  return page.evaluate(async (name) => {
    const opening = indexedDB.open(name);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const stores = [...opening.result.objectStoreNames];
    const store = opening.result.transaction(stores, 'readwrite').objectStore(stores[0]);
    const keepBusy = () => (store.count().onsuccess = keepBusy);
    keepBusy();
  }, name);
}

/** The parts of the page by the names that a screen reader gives them. */
export function partsOf(page) {
  const inspector = page.getByRole('complementary', { name: 'Selected path' });
  const models = page.getByRole('button', { name: /^Models:/ });
  return {
    models,
    cot: page.getByRole('region', { name: /^Chain of thought/ }),
    search: page.getByRole('region', { name: /^PRM search/ }),
    inspector,
    current: inspector.locator('[aria-current=step]'),
    selected: page.getByRole('treeitem', { selected: true }),
    slider: page.getByRole('slider', { name: 'Timeline' }),
    reason: page.locator('.reason'),
    problem: page.getByRole('textbox', { name: 'Problem' }),
    button: (name) => page.getByRole('button', { name, exact: true }),
    async openFile(content, name = 'run.json') {
      await page.getByRole('button', { name: 'Open', exact: true }).click();
      await page
        .getByLabel('File to open')
        .setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(content) });
      // Until then the page still shows the run before, whose cards a test would find too.
      await expect(page.locator('dialog:not(:has([role=alert]))')).toBeHidden({ timeout: 30_000 });
    },
    async chooseModels(choices, more) {
      await models.click();
      for (const [label, id] of Object.entries(choices))
        await page.getByLabel(label, { exact: true }).selectOption(id);
      await more?.();
      await page.getByRole('button', { name: 'Close', exact: true }).click();
    },
    async limitRuns({ budget, steps, stepTokens }) {
      await page.getByRole('button', { name: 'Settings', exact: true }).click();
      await page.getByLabel('Budget, right').fill(`${budget}`);
      for (const side of ['left', 'right']) {
        await page.getByLabel(`Most steps, ${side}`).fill(`${steps}`);
        await page.getByLabel(`Step length, ${side}`).fill(`${stepTokens}`);
      }
      await page.getByRole('button', { name: 'Close', exact: true }).click();
    },
    /** In the page, because a small model makes several events between two polls from here. */
    async runAndPauseEarly() {
      await page.getByRole('button', { name: 'Run', exact: true }).click();
      const pauseAtFirstEvents = () => {
        const pause = document.querySelector('[aria-label=Pause]');
        const isEarly = /^[1-9]$/.test(document.querySelector('[aria-label=Timeline]').max);
        if (isEarly) pause?.click();
        return isEarly && pause;
      };
      await page.waitForFunction(pauseAtFirstEvents, undefined, { timeout: 0 });
    },
    async download(name) {
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name, exact: true }).click(),
      ]);
      return readFileSync(await download.path());
    },
  };
}

/** The steps that are cropped or covered, and those of a chosen path whose type is under 13 px. */
export function unreadableSteps(page) {
  return page.locator('[role=treeitem]').evaluateAll((cards) =>
    cards
      .filter((card) => {
        const { left, right, top, bottom, width } = card.getBoundingClientRect();
        const corners = [left + 6, right - 6].flatMap((x) => [top + 4, bottom - 4].map((y) => [x, y]));
        const text = card.querySelector('.card-text');
        const size = text ? (parseFloat(getComputedStyle(text).fontSize) * width) / card.offsetWidth : 13;
        const isCropped = text && card.scrollHeight > card.clientHeight;
        return (
          size < 13 || isCropped || corners.some(([x, y]) => !card.contains(document.elementFromPoint(x, y)))
        );
      })
      .map((card) => card.ariaLabel),
  );
}

/** Serves the fixed gallery at `baseURL`. The service worker would cache the whole build in every test, so it stays off there. */
export async function fixGallery(context, baseURL) {
  await context.route(`${baseURL}/recordings/*`, (route) =>
    route.fulfill({ path: `${FIXED_GALLERY}/${basename(route.request().url())}` }),
  );
  await context.addInitScript((own) => {
    if (origin === own) navigator.serviceWorker.register = () => new Promise(() => {});
  }, baseURL);
}

export const MODELS_WORKER = '**/engine.worker-*.js';

/** Two models that each wait on a second thread are far slower on two shared cores than with one thread each. */
export function useOneThread(context) {
  return context.route(MODELS_WORKER, async (route) => {
    const response = await route.fetch();
    const oneCore = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 });";
    await route.fulfill({ response, body: oneCore + (await response.text()) });
  });
}

export const test = base.extend({
  /** `test.use({ asShipped: true })` gives a test the real gallery and the service worker. */
  asShipped: [false, { option: true }],
  context: async ({ context, baseURL, asShipped }, use) => {
    if (!asShipped) await fixGallery(context, baseURL);
    await use(context);
  },
  /** Opens the first screen, and fails a test in which the page throws. */
  ui: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto('/');
    await expect(page.getByRole('treeitem').first()).toBeAttached();
    await use(partsOf(page));
    expect(errors).toEqual([]);
  },
});

/** Builds one of the pages in this folder, and shows it in a tab that is closed afterwards. */
export async function withPage(name, tab, use) {
  const outDir = temporaryFolder();
  await build({ configFile: false, root: `e2e/${name}`, logLevel: 'error', build: { outDir } });
  const server = createPageServer(outDir, mirrorOf).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    await tab.goto(`http://127.0.0.1:${server.address().port}/`);
    return await use(tab);
  } finally {
    await tab.close();
    server.close();
    rmSync(outDir, { recursive: true });
  }
}

export { expect };
