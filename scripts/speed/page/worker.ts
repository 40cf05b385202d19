import { expose } from 'comlink';
import { BrowserCache } from '../../../src/app/models/browser-cache';
import { openListedModel, readHead } from '../../../src/app/models/open-setup';
import { wasmPlatform } from '../../../src/app/models/wasm-platform';
import { DEFAULT_MODEL, findModel } from '../../../src/engine/catalogue';
import type { Architecture } from '../../../src/engine/weights/architecture';
import { type Ceiling, startCeiling } from '../ceiling';
import { type Ours, startOurs } from '../ours';

export interface WorkerApi extends Ours {
  startOurs(id: string): Promise<void>;
  startCeiling(architecture: Architecture): Promise<void>;
  timeCeiling: Ceiling;
}

const cache = new BrowserCache(console.warn);
let ours: Ours;
let ceiling: Ceiling;

expose({
  async startOurs(id) {
    const listed = findModel(id) ?? DEFAULT_MODEL;
    const model = await openListedModel(listed, `${location.origin}/hub`, cache);
    ours = await startOurs(model, await readHead(listed.head), await wasmPlatform(cache));
  },
  warmUp: () => ours.warmUp(),
  time: (workload) => ours.time(workload),
  lastCalls: () => ours.lastCalls(),
  async startCeiling(architecture) {
    ceiling = await startCeiling((await wasmPlatform(cache)).runtime, architecture);
  },
  timeCeiling: (calls) => ceiling(calls),
} satisfies WorkerApi);
