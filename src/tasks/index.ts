import { InputError } from '../run/errors';
import { maths } from './maths';
import type { Task } from './task';

export const TASKS: Partial<Record<string, Task>> = { maths };

export function taskById(id: string): Task {
  const task = Object.hasOwn(TASKS, id) ? TASKS[id] : undefined;
  if (!task) throw new InputError(`Unknown task "${id}". Choose one of ${Object.keys(TASKS).join(', ')}.`);
  return task;
}
