import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { mergeTimeline } from '../src/run/timeline';

const readJson = (path) => JSON.parse(readFileSync(`public/recordings/${path}.json`, 'utf8'));

export const GALLERY = readJson('index');
export const FIRST = readJson(GALLERY[0].id);
export const FIRST_TIMELINE = mergeTimeline(FIRST.runs);

/** The parts of the page by the names that a screen reader gives them. */
export function partsOf(page) {
  const inspector = page.getByRole('complementary', { name: 'Selected path' });
  return {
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
        .getByLabel('Run file')
        .setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(content) });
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

/** Opens the first screen, and fails a test in which the page throws. */
export const test = base.extend({
  ui: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto('/');
    await expect(page.getByRole('treeitem').first()).toBeAttached();
    await use(partsOf(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
