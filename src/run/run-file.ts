import { z } from 'zod';
import { InputError, messageOf, parseJson } from './errors';
import { verdictSchema } from './events';
import { applyEvent, foldEvents } from './fold';
import { type Run, runSchema } from './run';
import { readStamped, type Stamp, stamped } from './stamp';

export const RUN_FILE: Stamp = { format: 'stepscope-run', version: 5, title: 'run file' };
const METHODS_OF_VERSION_1 = ['cot', 'hgs'];

const index = z.int().nonnegative();

/** An edit that the real PRM scored when the run was recorded, with the steps that follow it. */
const suggestionSchema = z.object({
  before: z.array(z.string()),
  original: z.string(),
  steps: z.array(z.object({ text: z.string(), verdict: verdictSchema })).min(1),
});

export const contentSchema = z.object({
  /** Runs on one problem, shown side by side. */
  runs: z.array(runSchema).min(1),
  recording: z
    .object({ title: z.string(), note: z.string(), suggestions: z.array(suggestionSchema) })
    .optional(),
  /** What the person who shared it wants to say. */
  note: z.string().optional(),
  /** How many events had played, and which node was selected. */
  view: z.object({ moment: index, selected: z.object({ run: index, node: index }).optional() }).optional(),
});

export type RunFile = z.infer<typeof contentSchema>;
export type Suggestion = z.infer<typeof suggestionSchema>;

/** A file gets the oldest version that can hold it, so that older releases open it too. */
export function serialiseRunFile(file: RunFile): string {
  return stamped({ ...RUN_FILE, version: Math.max(...file.runs.map(versionFor)) }, file);
}

function versionFor({ problem, settings, source, events }: Run): number {
  if (source || events.some(({ type }) => type === 'given')) return 5;
  if (problem.task !== 'maths') return 4;
  if (settings.labelling) return 3;
  return METHODS_OF_VERSION_1.includes(settings.method) ? 1 : 2;
}

export function parseRunFile(text: string, name: string): RunFile {
  if (text.trim() === '') throw new InputError(`${name} is empty.`);
  return checkRunFile(parseJson(text, name), name);
}

export function checkRunFile(json: unknown, name: string): RunFile {
  const file = readStamped(json, RUN_FILE, contentSchema, name);
  file.runs.forEach((run, index) => checkReferences(run, `${name}, run ${index + 1}`));
  return file;
}

function checkReferences({ events }: Run, where: string): void {
  const tree = foldEvents([]);
  events.forEach((event, index) => {
    try {
      applyEvent(tree, event);
    } catch (error) {
      throw new InputError(`${where}, event ${index + 1}: ${messageOf(error)}.`);
    }
  });
}
