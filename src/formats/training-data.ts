import type { ZodType } from 'zod';
import { InputError, validate } from '../run/errors';
import { parseRunFile } from '../run/run-file';
import { formatOf } from '../run/stamp';
import { type Dataset, datasetOf } from '../supervise/datasets';
import { labelOutcomes } from '../supervise/label-outcomes';
import { labelProblems, labelSteps } from '../supervise/label-problem';
import type { Judged, LabelledSolution } from '../supervise/labels';
import { labelsIn } from '../supervise/run-labels';
import { code } from '../tasks/code';
import { maths } from '../tasks/maths';
import type { Task } from '../tasks/task';
import { genrmSchema } from './genrm';
import { prm800kSchema, stepwiseSchema } from './prm800k';
import { splitRecords } from './records';
import { trainingSolutionSchema } from './solutions';

export interface Wanted {
  judged: Judged;
  /** How many problems. */
  limit: number;
  weight: number;
  /** Maths, unless it is given. */
  task?: Task;
}

const ORIGINS = {
  critiques:
    "Model-labelled: first errors on which a model's critiques agree, and steps with one number changed.",
  outcomes: 'Whether the final answer of a model-written solution is right.',
  ratings: "Step ratings in PRM800K's form.",
  modelRatings: "Model-labelled: step ratings in PRM800K's form.",
  rollouts: 'Model-labelled: Monte Carlo values from rollouts.',
  tests: 'Lines of code, labelled by running their tests.',
  given: 'Step labels as the file gives them.',
};

/** Reads labels in any of the forms that training takes. The form is told by the first record. */
export function readDataset(
  text: string,
  name: string,
  { judged, limit, weight, task = maths }: Wanted,
): Dataset {
  const { solutions, origin, needs } = readSolutions(text, name, { judged, limit, task });
  const dataset = datasetOf(
    solutions,
    judged,
    { name, weight, origin: judged === 'steps' ? origin : ORIGINS.outcomes },
    limit,
  );
  if (dataset.problems.length > 0) return dataset;
  const missing =
    judged === 'steps' ? 'No step has a label.' : 'An ORM needs whole solutions with "right": true or false.';
  throw new InputError(`${name} has no usable problems. ${needs ?? missing}`);
}

function readSolutions(
  text: string,
  name: string,
  { judged, limit, task }: Required<Omit<Wanted, 'weight'>>,
): { solutions: LabelledSolution[]; origin: string; needs?: string } {
  const given = (solutions: LabelledSolution[]): ReturnType<typeof readSolutions> => ({
    solutions,
    origin: solutions.some(({ values }) => values?.some((value) => value !== null))
      ? ORIGINS.rollouts
      : ORIGINS.given,
  });
  if (formatOf(text.slice(0, 200))) {
    const { runs } = parseRunFile(text, name);
    const stranger = runs.find(({ problem }) => problem.task !== task.id);
    if (stranger)
      throw new InputError(
        `${name} is a run of the ${stranger.problem.task} task, and the head is for ${task.id}.`,
      );
    return given(runs.flatMap(labelsIn));
  }
  const records = splitRecords(text, name);
  if (records.length === 0)
    throw new InputError(`${name} has no records. Give JSON or JSON Lines with at least one.`);
  const read = <T>(schema: ZodType<T>): T[] =>
    records.map(({ value, where }) => validate(schema, value, where));
  const first = Object(records[0].value) as Record<string, unknown>;

  if ('next_response' in first) return { solutions: read(stepwiseSchema).flat(), origin: ORIGINS.ratings };
  if (typeof first.question === 'object') {
    const origin = first.labeler === 'model' ? ORIGINS.modelRatings : ORIGINS.ratings;
    return { solutions: read(prm800kSchema).flat(), origin };
  }
  if (first.task === code.id) return { solutions: read(trainingSolutionSchema(task)), origin: ORIGINS.tests };
  if (!('question' in first)) return given(read(trainingSolutionSchema(task)));
  const [label, wrongOne] =
    judged === 'steps'
      ? [labelSteps, 'whose critiques agree on its first error']
      : [labelOutcomes, 'both ending in their answer'];
  return {
    solutions: labelProblems(read(genrmSchema), limit, label),
    origin: ORIGINS.critiques,
    needs: `Each needs a right solution and a wrong one, ${wrongOne}.`,
  };
}
