import { z } from 'zod';
import { pathScore, DEFAULT_RANKING } from '../run/aggregate';
import { type Label, labelSchema } from '../run/events';
import type { Run } from '../run/run';
import { foldEvents, pathTo, shownChildren, type StepNode, textsTo } from '../run/tree';
import { maths } from '../tasks/maths';
import { pathKey } from './labels';

// Rating by a person, as PRM800K's second phase did it. Like a run, it is a log of marks and a fold over them.

/** A solution that waits to be rated. */
export const candidateSchema = z.object({
  problem: z.string(),
  gold: z.string().optional(),
  steps: z.array(z.string()).min(1),
  /** For each step, what else the generator wrote in its place. */
  alternatives: z.array(z.array(z.string())).optional(),
  answer: z.string().optional(),
  right: z.boolean().optional(),
  score: z.number().optional(),
});

const at = { solution: z.int().nonnegative(), time: z.number() };

export const markSchema = z.discriminatedUnion('type', [
  /** It counts only for the step that is next, so one that two tabs have rated is rated once. */
  z.object({ type: z.literal('rated'), ...at, step: z.int().nonnegative(), label: labelSchema }),
  /** More tries at the wrong step. */
  z.object({ type: z.literal('offered'), ...at, texts: z.array(z.string()) }),
  z.object({ type: z.literal('compared'), ...at, text: z.string(), label: labelSchema }),
  /** The labeller's own step, in place of the wrong one. */
  z.object({ type: z.literal('wrote'), ...at, text: z.string() }),
  z.object({ type: z.literal('left'), ...at, why: z.enum(['found_error', 'bad_problem', 'give_up']) }),
]);

export type Candidate = z.infer<typeof candidateSchema>;
export type Mark = z.infer<typeof markSchema>;

/** What has been said of one solution. */
export interface Rating {
  candidate: Candidate;
  /** Of the first steps. Only the last can be negative. */
  labels: Label[];
  /** Other tries at the negative step. */
  alternatives: { text: string; label?: Label }[];
  own?: string;
  /** Missing while the solution is open. */
  finish?: 'solution' | Extract<Mark, { type: 'left' }>['why'];
  /** When each of its marks was made. */
  times: number[];
}

export function foldMarks(candidates: readonly Candidate[], marks: readonly Mark[]): Rating[] {
  const ratings = candidates.map((candidate): Rating => ({
    candidate,
    labels: [],
    alternatives: [],
    times: [],
  }));
  for (const mark of marks) {
    const rating = ratings.at(mark.solution);
    if (!rating || rating.finish) continue;
    rating.times.push(mark.time);
    applyMark(rating, mark);
  }
  return ratings;
}

export function hasError({ labels }: Rating): boolean {
  return labels.at(-1) === 'negative';
}

/** The complete solutions that these runs hold, each once. Programs are left to their tests. */
export function candidatesIn(runs: readonly Run[]): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const { problem, events } of runs.filter((run) => run.problem.task === maths.id)) {
    const othersBeside = (step: StepNode): string[] =>
      step.parent
        ? shownChildren(step.parent).flatMap(({ text }) => (text === step.text || text === '' ? [] : text))
        : [];
    for (const end of foldEvents(events).nodes.filter(({ ends, hidden }) => ends && !hidden)) {
      const path = pathTo(end).filter(({ text }) => text !== '');
      const key = pathKey([problem.text, ...textsTo(end)]);
      const steps = path.map(({ text }) => text);
      if (steps.length === 0 || candidates.has(key)) continue;
      const answer = maths.readAnswer(steps) ?? undefined;
      candidates.set(key, {
        problem: problem.text,
        gold: problem.gold,
        steps,
        alternatives: path.map(othersBeside),
        answer,
        right:
          problem.gold === undefined
            ? undefined
            : answer !== undefined && maths.sameAnswer(problem.gold, answer),
        score: pathScore(end, DEFAULT_RANKING),
      });
    }
  }
  return [...candidates.values()];
}

function applyMark(rating: Rating, mark: Mark): void {
  const { candidate, labels, alternatives } = rating;
  const offer = (texts: readonly string[]): void => {
    for (const text of texts) {
      const isNew =
        text !== '' &&
        text !== candidate.steps[labels.length - 1] &&
        !alternatives.some((other) => other.text === text);
      if (isNew) alternatives.push({ text });
    }
  };
  if (mark.type === 'left') {
    rating.finish = hasError(rating) && mark.why === 'give_up' ? 'found_error' : mark.why;
  } else if (!hasError(rating)) {
    if (mark.type !== 'rated' || mark.step !== labels.length) return;
    labels.push(mark.label);
    if (mark.label === 'negative') offer(candidate.alternatives?.[labels.length - 1] ?? []);
    else if (labels.length === candidate.steps.length) rating.finish = 'solution';
  } else if (mark.type === 'offered') {
    offer(mark.texts);
  } else if (mark.type === 'compared') {
    for (const alternative of alternatives)
      if (alternative.text === mark.text) alternative.label = mark.label;
  } else if (mark.type === 'wrote') {
    rating.own = mark.text || undefined;
  }
}
