// Measures the command line's conversion rate and memory. docs/speed.md has the method. Run it on an idle machine.
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findCheckpoint } from '../../src/cli/models/checkpoints';
import { cacheFolder, DiskCache } from '../../src/cli/models/disk-cache';
import { nodePlatform } from '../../src/cli/models/node-platform';
import { prepareModels } from '../../src/cli/models/prepare-models';
import { print } from '../../src/cli/terminal';
import { DEFAULT_MODEL } from '../../src/models/catalogue';
import { loadBackbone, openModel } from '../../src/models/backbone/load-model';
import type { Checkpoint } from '../../src/models/weights/checkpoint';
import { DEFAULT_SETTINGS, type Run } from '../../src/run/run';
import { formatBytes } from '../../src/run/words';
import { performOn, SOLVE } from '../../src/search/perform';
import { secondsFor } from './workloads';

const DOWNLOAD_BYTES_A_MILLISECOND = 50_000;
const [PROBLEMS, AT_ONCE] = [200, 10];

async function measureMemory(): Promise<void> {
  const prepared = await prepareModels(
    { model: DEFAULT_MODEL.id, task: 'maths', arithmeticCheck: true },
    { generator: true, prm: true },
  );
  const engine = await prepared.load();
  const report = (when: string): void =>
    print(
      `${when}: ${formatBytes(process.memoryUsage.rss())}, peak ${formatBytes(1024 * process.resourceUsage().maxRSS)}`,
    );
  const solve = (number: number): Promise<Run> => {
    const text = `${number} crates each hold ${number % 17} melons. How many melons is that?`;
    const settings = { ...DEFAULT_SETTINGS, method: 'cot', maxSteps: 2 };
    const description = prepared.describe({ problem: text, path: [] });
    return performOn(
      { problem: { text, task: 'maths' }, settings, ...description, events: [] },
      SOLVE,
      engine,
    );
  };
  report('Loaded');
  for (let done = AT_ONCE; done <= PROBLEMS; done += AT_ONCE) {
    await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => solve(done + index)));
    if (done % 50 === 0) report(`After ${done} problems`);
  }
  await engine.release();
}

/** The files come from the mirror on disk, held back to the speed of a download. */
async function measureConversion(): Promise<void> {
  const mirror = await findCheckpoint(DEFAULT_MODEL.id);
  const readRange: Checkpoint['readRange'] = async (file, start, end) => {
    const wait = sleep((end - start) / DOWNLOAD_BYTES_A_MILLISECOND);
    return (await Promise.all([mirror.readRange(file, start, end), wait]))[0];
  };
  const folder = await mkdtemp(join(cacheFolder(), 'conversion-'));
  const slowed = Object.assign(Object.create(mirror) as Checkpoint, { readRange });
  const [model, platform] = [await openModel(slowed, new DiskCache(folder)), await nodePlatform()];
  const seconds = await secondsFor(() => loadBackbone(model, platform, { generates: true }));
  await rm(folder, { recursive: true });
  print(`Fetched at 50 MB/s, converted and loaded: ${formatBytes(DEFAULT_MODEL.downloadBytes / seconds)}/s`);
}

await measureMemory();
await measureConversion();
