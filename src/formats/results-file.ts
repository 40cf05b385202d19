import { mergeJobs } from '../evaluate/merge-jobs';
import { mergeResults, type Results, resultsOf, resultsSchema, type Trial } from '../evaluate/results';
import { checkAt, InputError } from '../run/errors';
import type { Run } from '../run/run';
import { parseRunFile } from '../run/run-file';
import { parseStamped, stamped } from '../run/stamp';
import { taskById } from '../tasks';
import { RESULTS_FILE } from './stamps';

export const RESULTS_NAME = 'results.json';
const WITHHELD = '(left out)';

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
  const results = parseStamped(text, RESULTS_FILE, resultsSchema, name);
  const numbers = new Set(results.problems.map(({ number }) => number));
  const stray = results.entries.flatMap(({ trials }) => trials).find(({ problem }) => !numbers.has(problem));
  if (stray) throw new InputError(`${name} has a trial on problem ${stray.problem}, which it does not list.`);
  return results;
}

/**
 * Merges results files and the run files of single problems. Those are handed on one at a time, and not kept. A
 * folder's run files go before its results.json, which may be older.
 */
export async function readResults(
  files: readonly NamedText[],
  onRuns?: (number: number, runs: Run[]) => unknown,
): Promise<Results> {
  const jobs = new Map<string, { runs: Results[]; saved: Results[] }>();
  for (const { name, read } of files) {
    const number = problemNumberOf(name);
    const job = number === undefined ? name : name.replace(/[^\\/]+$/, RESULTS_NAME);
    const parts = jobs.get(job) ?? { runs: [], saved: [] };
    jobs.set(job, parts);
    if (number === undefined) {
      parts.saved = [parseResults(await read(), name)];
      continue;
    }
    const { runs } = parseRunFile(await read(), name);
    checkAt(name, () => runs.forEach(checkIsTrial));
    parts.runs.push(resultsOf(number, runs));
    await onRuns?.(number, runs);
  }
  return mergeJobs([...jobs.values()].map(({ runs, saved }) => mergeResults([...runs, ...saved])));
}

function checkIsTrial({ problem, settings }: Run): void {
  taskById(problem.task);
  if (settings.labelling)
    throw new InputError(
      'its run labels steps, as "omega" does, and has no accuracy. Give a folder that "bench --out" wrote.',
    );
  if (problem.gold === undefined && problem.tests === undefined)
    throw new InputError('its problem has no right answer or tests, so its run cannot be marked.');
}

/** For sharing figures on a data set whose text may not be passed on. */
export function withoutProblemText(results: Results): Results {
  return {
    ...results,
    problems: results.problems.map(({ number, fingerprint }) => ({ number, fingerprint })),
    entries: results.entries.map((entry) => ({ ...entry, trials: entry.trials.map(withoutAnswers) })),
  };
}

/** An answer that is marked right is the gold answer, and a server's error may quote the prompt. Equal answers stay equal. */
function withoutAnswers({ answer, samples, error, ...trial }: Trial): Trial {
  const keys = [...new Set(samples?.map(({ key }) => key))];
  const hidden = (text: string | null): string | null => (text === null ? null : WITHHELD);
  return {
    ...trial,
    answer: hidden(answer),
    error: error && WITHHELD,
    samples: samples?.map((sample) => ({
      ...sample,
      answer: hidden(sample.answer),
      key: sample.key === null ? null : `#${keys.indexOf(sample.key) + 1}`,
    })),
  };
}
