import { framingOf } from '../../src/engine/framing';
import { BackboneGenerator } from '../../src/engine/generator';
import type { Head } from '../../src/engine/head-card';
import { HeadScorer } from '../../src/engine/head-scorer';
import { loadBackbone, type OpenedModel, type Platform } from '../../src/engine/load-model';
import { sampleToken } from '../../src/engine/sampling';
import { DEFAULT_SETTINGS } from '../../src/run/run';
import { judgeSolution, judgeSteps } from '../../src/search/judge';
import { maths } from '../../src/tasks/maths';
import { type Call, noteCalls } from './ceiling';
import { type Contender, type Sample, secondsFor, type Workload } from './workloads';

export interface Ours extends Contender {
  /** The model calls of the last timing. */
  lastCalls(): Promise<Call[]>;
}

/** Stepscope's engine. It pays for each draw, and then takes the recorded token, so every machine does the same work. */
export async function startOurs(model: OpenedModel, head: Head, platform: Platform): Promise<Ours> {
  const calls: Call[] = [];
  const runtime = noteCalls(platform.runtime, calls);
  const use = { generates: true, stateLayer: head.card.layer };
  const backbone = await loadBackbone(model, { ...platform, runtime }, use);
  const framing = framingOf(model, maths);
  const scorer = new HeadScorer(backbone, framing, head.card, await platform.runtime.createSession(head));
  const models = { task: maths, scorer };

  const replay = async (problem: string, samples: readonly Sample[]): Promise<void> => {
    for (const { path, text, tokenIds } of samples) {
      let drawn = 0;
      const generator = new BackboneGenerator(backbone, framing, (...draw) => {
        sampleToken(...draw);
        return tokenIds[drawn++];
      });
      await generator.sampleSteps(
        { problem, path },
        { seeds: [0], temperature: DEFAULT_SETTINGS.temperature },
      );
      await judgeSteps(models, { problem, path }, [text], DEFAULT_SETTINGS);
    }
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
  };
}
