import { framingOf } from '../../src/models/backbone/framing';
import { BackboneGenerator } from '../../src/models/backbone/generator';
import type { Head } from '../../src/models/heads/head-card';
import { layersRead } from '../../src/models/heads/head-input';
import { HeadScorer } from '../../src/models/heads/head-scorer';
import { loadBackbone, openModel, type Platform } from '../../src/models/backbone/load-model';
import { sampleToken } from '../../src/models/backbone/sampling';
import type { ByteCache, Checkpoint } from '../../src/models/weights/checkpoint';
import { DEFAULT_SETTINGS } from '../../src/run/run';
import { judgeSolution, judgeSteps } from '../../src/search/judge';
import { maths } from '../../src/tasks/maths';
import { type Call, noteCalls } from './ceiling';
import { type Contender, type Sample, secondsFor, type Workload } from './workloads';

export interface Ours extends Contender {
  /** The model calls of the last timing. */
  lastCalls(): Promise<Call[]>;
  /** The seconds that loading took, and that reading its files alone takes. */
  loading(): Promise<{ ready: number; read: number }>;
}

/** Stepscope's engine. It pays for each draw, and then takes the recorded token, so every machine does the same work. */
export async function startOurs(checkpoint: Checkpoint, head: Head, platform: Platform): Promise<Ours> {
  const calls: Call[] = [];
  const runtime = noteCalls(platform.runtime, calls);
  const use = { generates: true, stateLayers: layersRead(head.card) };
  const keys: string[] = [];
  const { cache } = platform;
  const noting: ByteCache = {
    get: (key) => (keys.push(key), cache.get(key)),
    put: (...entry) => cache.put(...entry),
  };
  const started = performance.now();
  const model = await openModel(checkpoint, noting);
  const backbone = await loadBackbone(model, { ...platform, runtime }, use);
  const ready = (performance.now() - started) / 1000;
  const framing = framingOf(model, maths);
  const scorer = new HeadScorer(backbone, framing, head.card, await platform.runtime.createSession(head));
  const models = { task: maths, scorer };

  const replay = async (problem: string, samples: readonly Sample[]): Promise<void> => {
    const recorded = samples.flatMap(({ tokenIds }) => tokenIds);
    let drawn = 0;
    const generator = new BackboneGenerator(backbone, framing, (...draw) => {
      sampleToken(...draw);
      return recorded[drawn++];
    });
    for (const { path, text } of samples) {
      await generator.sampleSteps(
        { problem, path },
        { seeds: [0], temperature: DEFAULT_SETTINGS.temperature },
      );
      await judgeSteps(models, { problem, path }, [text], DEFAULT_SETTINGS);
    }
    if (drawn !== recorded.length)
      throw new Error('Steps no longer end where they did. Record them again, with scripts/speed/record.ts.');
  };
  return {
    warmUp: async () => void (await backbone.nextLogits(framing.context({ problem: '?', path: [] }))),
    time({ problem, threads, pasted }: Workload) {
      calls.length = 0;
      return secondsFor(async () => {
        await Promise.all(threads.map((samples) => replay(problem, samples)));
        await judgeSolution(models, { problem, path: pasted }, DEFAULT_SETTINGS);
      });
    },
    lastCalls: () => Promise.resolve([...calls]),
    loading: async () => ({
      ready,
      read: await secondsFor(async () => {
        for (const key of keys) await cache.get(key);
      }),
    }),
  };
}
