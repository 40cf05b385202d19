// Measures a first visit: the bytes, seconds and memory up to the first live score. Run it on an idle Linux machine.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { mirrorOf } from '../src/cli/models/checkpoints';
import { createPageServer } from '../src/cli/server/server';
import { browserMegabytes } from './browser-memory.js';
import { launchOptions } from './chromium.js';

/** 100 Mbit/s. */
const BYTES_A_MILLISECOND = 12_500;
const PROBLEM = 'A baker makes 7 trays of 12 rolls and sells 59. How many are left?';

const VISITS = {
  async Run(page) {
    await page.getByRole('textbox', { name: 'Problem' }).fill(PROBLEM);
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await page.getByText('Recorded', { exact: true }).waitFor({ state: 'hidden' });
    await page
      .getByRole('treeitem', { name: /score \d/ })
      .first()
      .waitFor();
  },
  async Check(page) {
    await page.getByRole('link', { name: 'Check' }).click();
    await page.getByLabel('Problem').fill(PROBLEM);
    await page.getByLabel('Solution').fill('The baker makes 7 * 12 = 84 rolls.');
    await page.getByRole('button', { name: 'Score the steps' }).click();
    await page.getByText(/^The judge, /).waitFor();
  },
};

const server = createPageServer('dist', mirrorOf).listen(0, '127.0.0.1');
await once(server, 'listening');
const rows = {};
for (const [name, visit] of Object.entries(VISITS)) rows[name] = await measure(visit);
console.table(rows);
server.close();

async function measure(visit) {
  const line = await slowLine(server.address().port);
  // A private profile refuses a file as large as the model.
  const profile = await mkdtemp(join(tmpdir(), 'stepscope-profile-'));
  const browser = await chromium.launchPersistentContext(profile, launchOptions());
  const memory = [];
  const sampling = setInterval(() => memory.push(browserMegabytes().reduce((a, b) => a + b)), 500);
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(1_200_000);
    const started = performance.now();
    await page.goto(line.url);
    await page.getByRole('treeitem').first().waitFor();
    await visit(page);
    const seconds = Math.round((performance.now() - started) / 1000);
    return { MB: Math.round(line.bytes / 1e6), seconds, 'most memory, MB': Math.max(...memory) };
  } finally {
    clearInterval(sampling);
    await browser.close();
    line.close();
    await rm(profile, { recursive: true });
  }
}

/** A proxy whose connections share one limit. It counts the workers' requests too. */
async function slowLine(port) {
  const line = { bytes: 0 };
  let freeAt = 0;
  async function* throttle(chunks) {
    for await (const chunk of chunks) {
      line.bytes += chunk.length;
      freeAt = Math.max(freeAt, performance.now()) + chunk.length / BYTES_A_MILLISECOND;
      // Waking a little early keeps the line full.
      await sleep(Math.max(0, freeAt - performance.now() - 20));
      yield chunk;
    }
  }
  const proxy = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    // The browser drops its connections when it closes.
    pipeline(client, upstream, throttle, client).catch(() => undefined);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  return Object.assign(line, {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    close: () => proxy.close(),
  });
}
