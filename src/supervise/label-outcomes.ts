import { deriveSeed, pick, seededRandom } from '../run/random';
import { statesAnswer } from '../tasks/maths/answers';
import { splitSentences } from '../tasks/maths/split-steps';
import { MAX_SOLUTION_CHARACTERS } from './label-problem';
import type { CritiquedProblem, LabelledProblem, LabelledStep } from './labels';

/** For an outcome reward model: one whole right solution and one whole wrong one. No critique is read. */
export function labelOutcomes({ problem, right, wrong }: CritiquedProblem): LabelledProblem | undefined {
  const random = seededRandom(deriveSeed(problem));
  const [rights, wrongs] = [right, wrong.map(({ solution }) => solution)].map((solutions) =>
    solutions
      .filter(({ length }) => length <= MAX_SOLUTION_CHARACTERS)
      .map(splitSentences)
      .filter((steps) => statesAnswer(steps.at(-1) ?? '')),
  );
  if (rights.length === 0 || wrongs.length === 0) return undefined;
  return {
    problem,
    solutions: [
      { kind: 'right', steps: pick(rights, random) },
      { kind: 'wrong', steps: pick(wrongs, random) },
    ],
  };
}

export function wholeSolutions({ solutions }: LabelledProblem): LabelledStep[] {
  return solutions.map(({ steps, kind }) => ({ path: steps, wrong: kind !== 'right' }));
}
