import type { Run } from '../run/run';
import { foldEvents } from '../run/tree';
import type { Task } from '../tasks/task';
import { bootstrap, type Estimate, type Interval, mean, proportion } from './metrics';

/** `stepscope bench --json` prints it, so keys are only ever added. */
export interface MethodSummary {
  correct: number;
  total: number;
  /** Generated, over all problems. */
  tokens: number;
  scoredTokens: number;
  interval: Interval;
  backtracks: number;
  stopReasons: Record<string, number>;
  /** Accuracy minus the first method's, on the same problems. */
  gain?: Estimate;
}

/** `results` holds, for each problem, one run of each method in the same order. */
export function summarise(results: readonly (readonly Run[])[], task: Task): Record<string, MethodSummary> {
  const summaries: Record<string, MethodSummary> = {};
  const hitsOf = (column: number): number[] => results.map((runs) => Number(isCorrect(runs[column], task)));
  const baseline = hitsOf(0);
  results[0].forEach(({ settings }, column) => {
    const trees = results.map((runs) => foldEvents(runs[column].events));
    const hits = hitsOf(column);
    const stopReasons: Record<string, number> = {};
    for (const { stopped } of trees)
      if (stopped) stopReasons[stopped.reason] = (stopReasons[stopped.reason] ?? 0) + 1;
    summaries[settings.method] = {
      correct: sum(hits),
      total: hits.length,
      tokens: sum(trees.map(({ cost }) => cost.generated)),
      scoredTokens: sum(trees.map(({ cost }) => cost.scored)),
      interval: proportion(sum(hits), hits.length).interval,
      backtracks: sum(trees.map(({ backtracks }) => backtracks)),
      stopReasons,
      ...(column > 0 && {
        gain: bootstrap(
          hits.map((hit, index) => hit - baseline[index]),
          mean,
        ),
      }),
    };
  });
  return summaries;
}

export function isCorrect({ problem, events }: Run, task: Task): boolean {
  const answer = foldEvents(events).finished?.answer;
  return problem.gold !== undefined && typeof answer === 'string' && task.sameAnswer(problem.gold, answer);
}

function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}
