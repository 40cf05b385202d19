import { mergeResults, type Results, resultsOf, resultsSchema } from '../evaluate/results';
import { checkAt, InputError, parseJson } from '../run/errors';
import type { Run } from '../run/run';
import { parseRunFile } from '../run/run-file';
import { readStamped, stamped } from '../run/stamp';
import { taskById } from '../tasks';
import { RESULTS_FILE } from './stamps';

export const RESULTS_NAME = 'results.json';

export interface NamedText {
  name: string;
  read: () => Promise<string>;
}

export function problemFileName(number: number): string {
  return `problem-${String(number).padStart(4, '0')}.json`;
}

/** Undefined for a file of another name. */
export function problemNumberOf(path: string): number | undefined {
  return Number(/(?:^|[\\/])problem-(\d+)\.json$/.exec(path)?.[1]) || undefined;
}

/** Which files of a benchmark's folder hold its results. The others are made from them. */
export function holdsResults(name: string): boolean {
  return name === RESULTS_NAME || problemNumberOf(name) !== undefined;
}

export function serialiseResults(results: Results): string {
  return stamped(RESULTS_FILE, results);
}

export function parseResults(text: string, name: string): Results {
  const results = readStamped(parseJson(text, name), RESULTS_FILE, resultsSchema, name);
  const numbers = new Set(results.problems.map(({ number }) => number));
  const stray = results.entries.flatMap(({ trials }) => trials).find(({ problem }) => !numbers.has(problem));
  if (stray) throw new InputError(`${name} has a trial on problem ${stray.problem}, which it does not list.`);
  return results;
}

/** Merges results files and the run files of single problems. Those are handed on one at a time, and not kept. */
export async function readResults(
  files: readonly NamedText[],
  onRuns?: (number: number, runs: Run[]) => unknown,
): Promise<Results> {
  const parts: Results[] = [];
  for (const { name, read } of files) {
    const number = problemNumberOf(name);
    if (number === undefined) {
      parts.push(parseResults(await read(), name));
      continue;
    }
    const { runs } = parseRunFile(await read(), name);
    checkAt(name, () => runs.map(({ problem }) => taskById(problem.task)));
    parts.push(resultsOf(number, runs));
    await onRuns?.(number, runs);
  }
  return mergeResults(parts);
}

/** For sharing figures on a data set whose text may not be passed on. */
export function withoutProblemText(results: Results): Results {
  return {
    ...results,
    problems: results.problems.map(({ number, fingerprint }) => ({ number, fingerprint })),
  };
}
