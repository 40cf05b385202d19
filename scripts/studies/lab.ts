import { findCheckpoint } from '../../src/cli/checkpoints';
import { nodePlatform } from '../../src/cli/node-platform';
import { showLoading } from '../../src/cli/prepare-models';
import { showProgress } from '../../src/cli/terminal';
import type { Backbone } from '../../src/engine/backbone';
import type { CatalogueModel } from '../../src/engine/catalogue';
import { framingOf } from '../../src/engine/framing';
import { readStep } from '../../src/engine/head-scorer';
import { loadBackbone, openModel } from '../../src/engine/load-model';
import { buildHead, trainingProducts } from '../../src/engine/onnx/head';
import { StateCache, type StepWithStates } from '../../src/engine/state-cache';
import { cachePrefix } from '../../src/engine/weights/layout';
import { targetsOf } from '../../src/supervise/datasets';
import type { LabelledProblem } from '../../src/supervise/labels';
import type { ObjectiveName } from '../../src/supervise/objectives';
import { type Example, RECIPE, trainHead } from '../../src/supervise/train-head';
import { maths } from '../../src/tasks/maths';

export type Problem = LabelledProblem<StepWithStates>;
/** A trained head: P(negative) for a step. */
export type Judge = (step: StepWithStates) => Promise<number>;

export interface Lab {
  withStates(problems: readonly LabelledProblem[]): Promise<Problem[]>;
  train(problems: readonly Problem[], objective: ObjectiveName, seed: number): Promise<Judge>;
}

/** With so few labels, the usual recipe would make too few updates. Nothing is stopped early, so validation chooses nothing. */
const FOR_FEW_LABELS = { ...RECIPE, epochs: 6, batchSteps: 16 };

/** Neutral counts as positive here, since only one source has it. */
export function examplesOf(problems: readonly Problem[]): Example[] {
  return targetsOf(
    [{ name: '', origin: '', weight: 1, usesNeutral: false, problems: [...problems] }],
    'steps',
  );
}

export async function openLab({ id, headLayer: layer }: CatalogueModel): Promise<Lab> {
  const platform = await nodePlatform();
  const model = await openModel(await findCheckpoint(id), platform.cache);
  const multiply = await trainingProducts(platform.runtime);
  const channels = model.architecture.hiddenSize;
  let loading: Promise<Backbone> | undefined;
  const load = (): Promise<Backbone> =>
    (loading ??= loadBackbone(model, platform, { stateLayers: [layer], generates: false }, showLoading));
  const cache = new StateCache(
    platform.cache,
    cachePrefix(model.store.checkpoint.cacheKey),
    framingOf(model, maths),
    { layer },
    load,
  );
  return {
    async withStates(problems) {
      const read: Problem[] = [];
      for (const { problem, steps } of problems) {
        showProgress(`Reading hidden states: ${read.length} of ${problems.length} problems`);
        read.push({ problem, steps: await cache.read(problem, steps) });
      }
      return read;
    },
    async train(problems, objective, seed) {
      const examples = examplesOf(problems);
      const { weights } = await trainHead(examples, [], {
        channels,
        recipe: { ...FOR_FEW_LABELS, objective },
        seed,
        multiply,
      });
      const head = await platform.runtime.createSession({ onnx: buildHead(weights) });
      return async ({ states, tokens }) =>
        (await readStep(head, { data: states(), shape: [tokens, channels] })).probabilities.negative;
    },
  };
}
