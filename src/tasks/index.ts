import { InputError } from '../run/errors';
import { reportOn, type Run } from '../run/run';
import { code } from './code';
import { maths } from './maths';
import type { Task } from './task';

export const TASKS: Partial<Record<string, Task>> = { maths, code };

export function taskById(id: string): Task {
  const task = Object.hasOwn(TASKS, id) ? TASKS[id] : undefined;
  if (!task) throw new InputError(`Unknown task "${id}". Choose one of ${Object.keys(TASKS).join(', ')}.`);
  return task;
}

/** By the right answer, or by the tests. Undefined where there is neither, or the tests have not been run. */
export function isRight(answer: string | null, run: Pick<Run, 'problem' | 'events'>): boolean | undefined {
  const { task, gold, tests } = run.problem;
  if (answer === null) return gold === undefined && tests === undefined ? undefined : false;
  if (gold !== undefined) return taskById(task).sameAnswer(gold, answer);
  const report = reportOn(answer, run);
  return report && report.outcome === 'passed';
}

/** For a sentence or a table, in which a program has no room. */
export function nameAnswer(
  answer: string | null | undefined,
  { task }: Pick<Run['problem'], 'task'>,
): string {
  return typeof answer === 'string' ? taskById(task).nameAnswer(answer) : 'none';
}
