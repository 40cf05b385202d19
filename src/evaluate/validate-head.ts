import type { Thresholds } from '../run/run';
import { distinctSteps, type LabelledProblem } from '../supervise/labels';
import {
  areaUnderCurve,
  bootstrap,
  type Estimate,
  firstErrorF1,
  type FirstErrors,
  mean,
  proportion,
  quantile,
} from './metrics';

export interface ScoredProblem extends LabelledProblem {
  /** P(negative) for the last step of a path. */
  negativeOf(path: readonly string[]): number;
}

export const QUALITY_NAMES = {
  /** Steps that critiques call the first error, against right steps. */
  stepAuc: 'Step AUC',
  firstErrorF1: 'First-error F1',
  changedNumberScoresLower: 'A changed number scores lower',
  changedNumberRejected: 'A changed number is rejected',
  rightStepRejected: 'A right step is rejected',
  solutionAuc: 'Solution AUC',
  wrongSolutionScoresLower: "A problem's wrong solution scores lower",
};

export interface Validation {
  thresholds: Thresholds;
  quality: Partial<Record<keyof typeof QUALITY_NAMES, number | Estimate>>;
}

/** The share of right steps that the search takes without trying a sibling. */
const RIGHT_STEPS_POSITIVE = 0.75;
/** F1 is jagged in the threshold, so each candidate is judged with its neighbours. */
const NEIGHBOURS = [-0.04, -0.02, 0, 0.02, 0.04];

/** Sets a head's thresholds on problems that it was not trained on, and measures it there. */
export function validateHead(problems: readonly ScoredProblem[]): Validation {
  const solutionsOf = (kind: string): { problem: ScoredProblem; steps: string[] }[] =>
    problems.flatMap((problem) =>
      problem.solutions.filter((s) => s.kind === kind).map(({ steps }) => ({ problem, steps })),
    );
  const judged = ['right', 'wrong'].flatMap((kind) =>
    solutionsOf(kind).map(({ problem, steps }) => ({
      gold: kind === 'right' ? -1 : steps.length - 1,
      negatives: steps.map((_, index) => problem.negativeOf(steps.slice(0, index + 1))),
    })),
  );
  const firstErrorsAt = (threshold: number): FirstErrors[] =>
    judged.map(({ gold, negatives }) => ({
      gold,
      predicted: negatives.findIndex((value) => value > threshold),
    }));
  const candidates = Array.from({ length: 91 }, (_, index) => (index + 5) / 100);
  const merits = candidates.map((centre) =>
    mean(NEIGHBOURS.map((offset) => firstErrorF1(firstErrorsAt(centre + offset)))),
  );
  const negative = candidates[merits.indexOf(Math.max(...merits))];

  const rightSteps = problems.flatMap((problem) =>
    distinctSteps(problem)
      .filter(({ wrong }) => !wrong)
      .map(({ path }) => problem.negativeOf(path)),
  );
  const wrongSteps = solutionsOf('wrong').map(({ problem, steps }) => problem.negativeOf(steps));
  const pairs = solutionsOf('changed').map(({ problem, steps }) => ({
    changed: problem.negativeOf(steps),
    original: problem.negativeOf(problem.solutions[0].steps.slice(0, steps.length)),
  }));
  const share = <T>(items: T[], holds: (item: T) => boolean): Estimate =>
    proportion(items.filter(holds).length, items.length);
  return {
    thresholds: {
      neutral: Math.min(negative, Number(quantile(rightSteps, RIGHT_STEPS_POSITIVE).toFixed(2))),
      negative,
    },
    quality: {
      stepAuc: areaUnderCurve(wrongSteps, rightSteps),
      firstErrorF1: bootstrap(firstErrorsAt(negative), firstErrorF1),
      changedNumberScoresLower: share(pairs, ({ changed, original }) => changed > original),
      changedNumberRejected: share(pairs, ({ changed }) => changed > negative),
      rightStepRejected: share(rightSteps, (value) => value > negative),
    },
  };
}

/** An ORM only ranks, so its thresholds are not tuned. Each problem has a right solution and then a wrong one. */
export function validateOrm(problems: readonly ScoredProblem[]): Validation {
  const [right, wrong] = [0, 1].map((index) =>
    problems.map((problem) => problem.negativeOf(problem.solutions[index].steps)),
  );
  const ordered = wrong.filter((value, index) => value > right[index]).length;
  return {
    thresholds: { neutral: 0.5, negative: 0.5 },
    quality: {
      solutionAuc: areaUnderCurve(wrong, right),
      wrongSolutionScoresLower: proportion(ordered, problems.length),
    },
  };
}
