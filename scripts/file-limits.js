// Measures the page on large files in PRM800K's form: the time to list them, and the most memory that it takes. Linux only.
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { browserMegabytes } from './browser-memory.js';
import { withPage } from './page-session.js';

const folder = mkdtempSync(join(tmpdir(), 'stepscope-limits-'));
try {
  for (const megabytes of [50, 500]) {
    const path = join(folder, `${megabytes}.jsonl`);
    const records = writeFile(path, megabytes * 1e6);
    console.log({ megabytes, records, ...(await withPage({}, (page) => measure(page, path, records))) });
  }
} finally {
  rmSync(folder, { recursive: true });
}

/** Made-up records of about PRM800K's 4.7 KB, each on a problem of its own. */
function writeFile(path, bytes) {
  const file = openSync(path, 'w');
  let count = 0;
  for (let written = 0; written < bytes; count++) {
    const steps = Array.from(
      { length: 14 },
      (_, step) => `Step ${step} of ${count}: ${'so the sum grows again, '.repeat(5)}`,
    );
    steps.push(`The answer is ${count}.`);
    const rated = steps.slice(0, 10).map((text, step) => ({
      completions: [{ text, rating: step === 9 ? -1 : 1, flagged: null }],
      human_completion: null,
      chosen_completion: step === 9 ? null : 0,
    }));
    const problem = `Problem ${count}: ${'a long sum is to be found, '.repeat(8)}`;
    const question = {
      problem,
      ground_truth_answer: '7',
      pre_generated_steps: steps,
      pre_generated_answer: String(count),
    };
    written += writeSync(
      file,
      `${JSON.stringify({ question, label: { steps: rated, finish_reason: 'found_error' } })}\n`,
    );
  }
  closeSync(file);
  return count;
}

async function measure(page, path, records) {
  const memory = [browserMegabytes()];
  const sampling = setInterval(() => memory.push(browserMegabytes()), 500);
  const secondsFor = async (work) => {
    const started = performance.now();
    await work();
    return Math.round((performance.now() - started) / 100) / 10;
  };
  page.setDefaultTimeout(600_000);
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  const list = await secondsFor(async () => {
    await page.getByLabel('File to open').setInputFiles(path);
    await page.getByRole('searchbox').waitFor();
  });
  const findAndOpenLast = await secondsFor(async () => {
    await page.getByRole('searchbox').fill(`${records - 1}:`);
    await page.getByRole('button', { name: `Problem ${records - 1}:` }).click();
    await page.getByRole('treeitem').first().waitFor();
  });
  clearInterval(sampling);
  memory.push(browserMegabytes());
  const rangeOf = (read) => ({ before: read(memory[0]), atMost: Math.max(...memory.map(read)) });
  return {
    seconds: { list, findAndOpenLast },
    largestProcess: rangeOf((processes) => Math.max(...processes)),
    wholeBrowser: rangeOf((processes) => processes.reduce((a, b) => a + b)),
  };
}
