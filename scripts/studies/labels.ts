// Compares objectives, sources of labels and queue orders: npm run studies -- CRITIQUED_SOLUTIONS PRM800K_TRAIN [MODEL]
// Hidden states are cached, so a run that was stopped resumes.
import { readRecordFile, readText, writeJson } from '../../src/cli/files';
import { DEFAULT_MODEL, findModel } from '../../src/engine/catalogue';
import { genrmSchema } from '../../src/formats/genrm';
import { readDataset } from '../../src/formats/training-data';
import { deriveSeed, seededRandom, shuffled } from '../../src/run/random';
import { countSteps, VALIDATION_EVERY } from '../../src/supervise/datasets';
import { labelProblems } from '../../src/supervise/label-problem';
import {
  groupByProblem,
  type LabelledProblem,
  type LabelledSolution,
  pathKey,
} from '../../src/supervise/labels';
import { OBJECTIVE_NAMES, OBJECTIVES } from '../../src/supervise/objectives';
import { inQueueOrder, QUEUE_ORDERS } from '../../src/supervise/queue';
import { type Arm, compare, type Validation } from './compare';
import { examplesOf, type Judge, openLab, type Problem } from './lab';

const CRITIQUED_PROBLEMS = 300;
/** PRM800K has some fifty labels a problem, and a few of each of many problems are worth more. */
const [PRM800K_PROBLEMS, PRM800K_LABELS_A_PROBLEM] = [30, 8];
const FOLDS = 5;
/** The head that ranks the queue learns from these, and so does every head after it. */
const SELECTOR_PROBLEMS = 40;
const QUEUE_BUDGETS = [50, 150];

const [critiquedPath, prm800kPath, modelId = ''] = process.argv.slice(2);
if (process.argv.length < 4)
  throw new Error('Give the file of critiqued solutions, and PRM800K’s training file.');
const lab = await openLab(findModel(modelId) ?? DEFAULT_MODEL);

const readLabels = async (path: string, limit = Infinity): Promise<LabelledProblem[]> =>
  readDataset(await readText(path), path, { judged: 'steps', limit, weight: 1 }).problems;
const solutions = labelProblems(
  (await readRecordFile(critiquedPath, genrmSchema)).map(({ value }) => value),
  CRITIQUED_PROBLEMS,
).filter(({ isMutant }) => !isMutant);
// The queue scores whole solutions, so the steps after an error need their states too.
const everyStep = await lab.withStates(
  groupByProblem(
    solutions.map((solution) => ({ ...solution, labels: solution.steps.map(() => 'positive' as const) })),
    'steps',
  ),
);
const statesByPath = new Map(
  everyStep.flatMap(({ problem, steps }) => steps.map((step) => [pathKey([problem, ...step.path]), step])),
);
const stepAt = (problem: string, path: readonly string[]): Problem['steps'][number] => {
  const step = statesByPath.get(pathKey([problem, ...path]));
  if (!step) throw new Error('A step has no hidden states.');
  return step;
};
const labelled = (chosen: readonly LabelledSolution[]): Problem[] =>
  groupByProblem(chosen, 'steps').map(({ problem, steps }) => ({
    problem,
    steps: steps.map((step) => ({ ...stepAt(problem, step.path), ...step })),
  }));

const critiqued = labelled(solutions);
const heldOut = critiqued.filter((_, index) => index % VALIDATION_EVERY === 0);
const trainable = critiqued.filter((problem) => !heldOut.includes(problem));
const prm800k = await lab.withStates(
  (await readLabels(prm800kPath, PRM800K_PROBLEMS)).map(({ problem, steps }) => ({
    problem,
    steps: steps.slice(0, PRM800K_LABELS_A_PROBLEM),
  })),
);
const omega = await lab.withStates(await readLabels('labels/omega.jsonl'));
const perStep = await lab.withStates(await readLabels('labels/per-step.jsonl'));

// Rollouts have labelled too few problems to keep some apart for good, so each is held out in turn.
const foldOf = ({ problem }: Problem): number => deriveSeed(problem) % FOLDS;
const outside = (problems: readonly Problem[], fold: number): Problem[] =>
  problems.filter((problem) => foldOf(problem) !== fold);
const validations: Record<string, Validation> = {
  rollouts: { problems: omega, foldOf },
  critiques: { problems: heldOut, foldOf: (_, index) => index % FOLDS },
};

const results = {
  validation: Object.fromEntries(
    Object.entries(validations).map(([name, { problems }]) => [name, sizeOf(problems)]),
  ),
  objectives: await studyObjectives(),
  sources: await studySources(),
  selection: await studySelection(),
};
await writeJson(
  'labels/studies.json',
  JSON.parse(JSON.stringify(results), (_, value: unknown) =>
    typeof value === 'number' ? Number(value.toFixed(3)) : value,
  ),
);

async function studyObjectives(): Promise<object> {
  const arms = OBJECTIVE_NAMES.map((objective): [string, Arm] => [
    objective,
    (seed, fold) => lab.train(outside(omega, fold), objective, seed),
  ]);
  const withSiblings = OBJECTIVES.pairwise.group(examplesOf(omega)).flat().length;
  return { withSiblings, findings: await compare(Object.fromEntries(arms), validations) };
}

async function studySources(): Promise<object> {
  const sources = { omega, perStep, prm800k, critiques: trainable };
  const sizes = Object.values(sources).flatMap((problems) =>
    Array.from({ length: FOLDS }, (_, fold) => sizeOf(outside(problems, fold)).steps),
  );
  const labels = Math.min(...sizes);
  const arms = Object.entries(sources).map(([name, problems]): [string, Arm] => [
    name,
    (seed, fold) =>
      lab.train(firstLabels(shuffled(outside(problems, fold), seededRandom(seed)), labels), 'hard', seed),
  ]);
  return { labels, findings: await compare(Object.fromEntries(arms), validations) };
}

async function studySelection(): Promise<object> {
  const among = (problems: readonly Problem[]): LabelledSolution[] =>
    solutions.filter((solution) => problems.some(({ problem }) => problem === solution.problem));
  const [known, pool] = [
    among(trainable.slice(0, SELECTOR_PROBLEMS)),
    among(trainable.slice(SELECTOR_PROBLEMS)),
  ];
  const selector = await lab.train(labelled(known), 'hard', 0);
  const queue = await Promise.all(
    pool.map(async (solution) => ({ ...solution, score: await productOf(solution, selector) })),
  );
  const findings: Record<number, object> = {};
  for (const budget of QUEUE_BUDGETS) {
    const arms = QUEUE_ORDERS.toReversed().map((order): [string, Arm] => [
      order,
      (seed) =>
        lab.train(labelled([...known, ...inQueueOrder(queue, order, seed).slice(0, budget)]), 'hard', seed),
    ]);
    findings[budget] = await compare(Object.fromEntries(arms), {
      critiques: { problems: heldOut, foldOf: () => 0 },
    });
  }
  return { known: known.length, pool: pool.length, findings };
}

async function productOf({ problem, steps }: LabelledSolution, judge: Judge): Promise<number> {
  const negatives = await Promise.all(
    steps.map((_, index) => judge(stepAt(problem, steps.slice(0, index + 1)))),
  );
  return negatives.reduce((product, negative) => product * (1 - negative), 1);
}

function firstLabels(problems: readonly Problem[], count: number): Problem[] {
  let left = count;
  return problems.map(({ problem, steps }) => {
    const taken = steps.slice(0, left);
    left -= taken.length;
    return { problem, steps: taken };
  });
}

function sizeOf(problems: Problem[]): { problems: number; steps: number; wrong: number } {
  const wrong = problems.flatMap(({ steps }) => steps).filter(({ label }) => label === 'negative').length;
  return { problems: problems.length, steps: countSteps([{ problems }]), wrong };
}
