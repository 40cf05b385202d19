import { basename, join } from 'node:path';
import { Command } from 'commander';
import type { Backbone } from '../engine/backbone';
import { DEFAULT_MODEL, findModel } from '../engine/catalogue';
import { framingOf } from '../engine/framing';
import type { HeadCard } from '../engine/head-card';
import { loadBackbone, type OpenedModel, openModel, type Platform } from '../engine/load-model';
import { buildHead, trainingProducts } from '../engine/onnx/head';
import type { Session } from '../engine/onnx/runtime';
import { StateCache, type StepWithStates } from '../engine/state-cache';
import { cachePrefix } from '../engine/weights/layout';
import { formatEstimate } from '../evaluate/metrics';
import {
  QUALITY_NAMES,
  type ScoredProblem,
  validateHead,
  validateOrm,
  type Validation,
} from '../evaluate/validate-head';
import { genrmSchema } from '../formats/genrm';
import { InputError } from '../run/errors';
import { NORM_EPSILON } from '../supervise/head-weights';
import { labelOutcomes, wholeSolutions } from '../supervise/label-outcomes';
import { labelProblems, labelSteps } from '../supervise/label-problem';
import { distinctSteps, type LabelledProblem, pathKey } from '../supervise/labels';
import { RECIPE, trainHead } from '../supervise/train-head';
import { taskById } from '../tasks';
import { findCheckpoint } from './checkpoints';
import { checkWritableFolder, writeWhole } from './disk';
import { readRecordFile, writeJson } from './files';
import { nodePlatform } from './node-platform';
import { type BackboneFlags, wholeNumber, withBackboneFlags } from './options';
import { showLoading } from './prepare-models';
import { clearProgress, formatTable, print, printJson, showProgress } from './terminal';

interface Flags extends BackboneFlags {
  out: string;
  problems: number;
  layer?: number;
  epochs: number;
  seed: number;
  orm?: boolean;
}

type ProblemWithStates = LabelledProblem & { steps: StepWithStates[] };

/** Every fifth problem is kept for validation, so the split holds as more problems are added. */
const VALIDATION_EVERY = 5;

/** What differs between a PRM and an ORM. */
const KINDS = {
  steps: {
    label: labelSteps,
    examplesOf: distinctSteps,
    validate: validateHead,
    needs: 'a wrong one whose critiques agree on its first error',
    labels:
      "Model-labelled: first errors on which a model's critiques agree, and steps with one number changed.",
  },
  solutions: {
    label: labelOutcomes,
    examplesOf: wholeSolutions,
    validate: validateOrm,
    needs: 'a wrong one, both ending in their answer',
    labels: 'Whether the final answer of a model-written solution is right.',
  },
};

export const train = withBackboneFlags(new Command('train'))
  .description("train a PRM or ORM head on a model's hidden states")
  .argument('<file>', 'problems with right solutions and critiqued wrong ones, as JSON Lines')
  .requiredOption('--out <folder>', 'where head.onnx and card.json go')
  .option(
    '--problems <n>',
    'how many problems to use, a fifth of them for validation',
    wholeNumber(VALIDATION_EVERY),
    1000,
  )
  .option('--layer <n>', 'read hidden states after this many layers (default: two thirds)', wholeNumber(1))
  .option('--epochs <n>', 'passes over the training steps', wholeNumber(1), RECIPE.epochs)
  .option('--seed <n>', 'for the first weights, the order of steps and dropout', wholeNumber(0), 0)
  .option('--orm', 'train an outcome reward model, on final answers alone')
  .action(trainAndSave);

async function trainAndSave(file: string, flags: Flags): Promise<void> {
  const judges = flags.orm ? 'solutions' : 'steps';
  const kind = KINDS[judges];
  const labelled = labelProblems(
    (await readRecordFile(file, genrmSchema)).map(({ value }) => value),
    flags.problems,
    kind.label,
  );
  if (labelled.length < VALIDATION_EVERY) {
    throw new InputError(
      `${file} has ${labelled.length} usable problems, and training needs ${VALIDATION_EVERY}. ` +
        `Each needs a right solution, and ${kind.needs}.`,
    );
  }
  await checkWritableFolder(flags.out);
  const id = flags.model ?? DEFAULT_MODEL.id;
  const platform = await nodePlatform();
  const model = await openModel(await findCheckpoint(id), platform.cache);
  const { layers, hiddenSize } = model.architecture;
  const layer = flags.layer ?? Math.ceil((2 * layers) / 3);
  if (layer > layers) throw new InputError(`${id} has ${layers} layers, so --layer ${layer} is too deep.`);

  const problems = await withStates(labelled, model, platform, flags.task, { layer, judges });
  const validating = problems.filter((_, index) => index % VALIDATION_EVERY === 0);
  const steps = problems
    .filter((_, index) => index % VALIDATION_EVERY !== 0)
    .flatMap((problem) => problem.steps);
  const recipe = { ...RECIPE, epochs: flags.epochs };
  const weights = await trainHead(steps, {
    channels: hiddenSize,
    recipe,
    seed: flags.seed,
    multiply: await trainingProducts(platform.runtime),
    onProgress: (done, total) => showProgress(`Training: batch ${done} of ${total}`),
  });
  const onnx = buildHead(weights, NORM_EPSILON);
  const validation = kind.validate(
    await scoreAll(validating, await platform.runtime.createSession({ onnx })),
  );

  const card: HeadCard = {
    format: 'stepscope-head',
    version: 1,
    backbone: {
      id,
      revision: findModel(id)?.revision ?? 'unpinned',
      fingerprint: model.fingerprint,
      hiddenSize,
      layers,
    },
    layer,
    framing: taskById(flags.task).framing,
    judges,
    thresholds: validation.thresholds,
    training: {
      data: basename(file),
      labels: kind.labels,
      command: `stepscope train ${basename(file)}${flags.orm ? ' --orm' : ''} --model ${id} --problems ${flags.problems} --layer ${layer} --epochs ${flags.epochs} --seed ${flags.seed} --out ${basename(flags.out)}`,
      problems: problems.length - validating.length,
      steps: steps.length,
      tokens: steps.reduce((total, { tokens }) => total + tokens, 0),
      recipe,
    },
    quality: { validationProblems: validating.length, ...validation.quality },
  };
  await writeWhole(join(flags.out, 'head.onnx'), onnx);
  await writeJson(join(flags.out, 'card.json'), withShortNumbers(card));
  clearProgress();
  if (flags.json) printJson(card);
  else
    print(
      `Saved the head in ${flags.out}. On ${validating.length} validation problems:\n${describe(validation)}`,
    );
}

async function withStates(
  problems: readonly LabelledProblem[],
  model: OpenedModel,
  platform: Platform,
  task: string,
  reads: Required<Pick<HeadCard, 'layer' | 'judges'>>,
): Promise<ProblemWithStates[]> {
  let loading: Promise<Backbone> | undefined;
  const backbone = (): Promise<Backbone> =>
    (loading ??= loadBackbone(
      model,
      platform,
      { stateLayers: [reads.layer], generates: false },
      showLoading,
    ));
  const framing = framingOf(model, taskById(task));
  const cache = new StateCache(
    platform.cache,
    cachePrefix(model.store.checkpoint.cacheKey),
    framing,
    reads,
    backbone,
  );
  const results: ProblemWithStates[] = [];
  for (const problem of problems) {
    results.push({
      ...problem,
      steps: await cache.read(problem.problem, KINDS[reads.judges].examplesOf(problem)),
    });
    showProgress(`Reading hidden states: ${results.length} of ${problems.length} problems`);
  }
  await (await loading)?.release();
  return results;
}

/** Validation runs the saved ONNX graph, so it measures what users get. */
async function scoreAll(problems: readonly ProblemWithStates[], head: Session): Promise<ScoredProblem[]> {
  const scored: ScoredProblem[] = [];
  for (const problem of problems) {
    const negatives = new Map<string, number>();
    for (const { path, tokens, states } of problem.steps) {
      const data = states();
      const { logOdds } = await head.run({ states: { data, shape: [tokens, data.length / tokens] } });
      negatives.set(pathKey(path), 1 - 1 / logOdds.reduce((total, value) => total + Math.exp(value), 1));
    }
    scored.push({ ...problem, negativeOf: (path) => negatives.get(pathKey(path)) ?? NaN });
  }
  return scored;
}

function withShortNumbers(card: HeadCard): unknown {
  return JSON.parse(JSON.stringify(card), (_, value: unknown) =>
    typeof value === 'number' ? Number(value.toFixed(4)) : value,
  );
}

function describe({ thresholds, quality }: Validation): string {
  return formatTable([
    ['Negative when P(negative) is above', String(thresholds.negative)],
    ...Object.entries(quality).map(([key, value]) => [
      QUALITY_NAMES[key as keyof typeof quality],
      typeof value === 'number' ? value.toFixed(3) : formatEstimate(value),
    ]),
  ]);
}
