import type { Row } from '../../evaluate/benchmark';
import { holds } from '../../evaluate/merge-jobs';
import { type Entry, firstProblems, type Results, resultsOf, withRanking } from '../../evaluate/results';
import type { FieldNames } from '../../formats/fields/names';
import { holdsResults, type NamedText, readResults } from '../../formats/results-file';
import type { Ranking } from '../../run/aggregate';
import { InputError } from '../../run/errors';
import { type Run, withDefaults } from '../../run/run';
import { formatOf } from '../../run/stamp';
import { isSameVariant } from '../../search/variant';
import { DEFAULT_TASK, findTask } from '../../tasks';
import { code } from '../../tasks/code';
import { maths } from '../../tasks/maths';
import type { Task } from '../../tasks/task';
import { goTo, present } from '../explore/open';
import { problemSource } from '../file/problem-source';
import { withRemarks } from '../file/rescue';
import { fetchExamples, fetchText } from '../shell/gallery';
import { clearError } from '../shell/interface';
import { readFileText } from '../shell/read-file';
import {
  addResults,
  addRuns,
  deleteStored,
  listStored,
  readBenchmark,
  readRuns,
} from '../storage/benchmarks';
import { newId } from '../storage/history';
import { useReview } from './review-state';
import { changeForm, FRESH_VIEW, useBenchmark } from './state';

interface Shipped {
  id: string;
  name: string;
  /** Files under public/results, merged. */
  parts: string[];
  /** Where the parts differ in size, the problems that all have. */
  limit?: number;
  /** Shown above figures that would mislead without it. */
  caveat?: string;
  task: Task;
  model: string;
}

const OLMO = { task: maths, model: 'olmo2-1b' };
const SMOLLM2 = { task: maths, model: 'smollm2-1.7b' };

/** The project's own results. They are no more than figures: the problems belong to their data set. */
export const SHIPPED: readonly Shipped[] = [
  { id: 'shipped-olmo-test', name: 'GSM8K test, recorded', parts: ['gsm8k'], ...OLMO },
  {
    id: 'shipped-test',
    name: 'GSM8K test, with votes, recorded',
    parts: ['gsm8k', 'gsm8k-votes'],
    limit: 100,
    caveat:
      'These 100 problems flatter PRM search, which trails chain of thought on the next 100. “GSM8K test” has all 200.',
    ...OLMO,
  },
  { id: 'shipped-math', name: 'MATH-500, recorded', parts: ['math500'], ...OLMO },
  { id: 'shipped-humaneval', name: 'HumanEval, recorded', parts: ['humaneval'], ...SMOLLM2, task: code },
  {
    id: 'shipped-methods',
    name: 'GSM8K dev, every method, recorded',
    parts: ['gsm8k-dev-olmo2', 'dev-votes', 'dev-trees', 'dev-dvts'],
    limit: 40,
    ...OLMO,
  },
  { id: 'shipped-olmo', name: 'GSM8K dev, with causes, recorded', parts: ['gsm8k-dev-olmo2'], ...OLMO },
  { id: 'shipped', name: 'GSM8K dev with SmolLM2, recorded', parts: ['gsm8k-dev'], ...SMOLLM2 },
];

/** Shows the results that this tab showed last, or the newest stored ones, or else the shipped ones. */
export async function showLatestBenchmark(): Promise<void> {
  const known = [...(await refreshListings().catch(() => [])), ...SHIPPED];
  const { open, lastShown } = useBenchmark.getState();
  if (!open) await showBenchmark((known.find(({ id }) => id === lastShown) ?? known[0]).id);
}

export async function showBenchmark(id: string): Promise<void> {
  const shipped = SHIPPED.find((results) => results.id === id);
  const stored = shipped ? { results: await readShipped(shipped), jobs: [] } : await readBenchmark(id);
  useBenchmark.setState(({ lastShown }) => ({
    open: { id, ...stored },
    lastShown: id,
    ...(id !== lastShown && FRESH_VIEW),
  }));
}

/** The counts that a chosen example cannot give: results of its task that have all its methods, on its model if there are some. */
export async function showCounts(
  task = DEFAULT_TASK.id,
  methods: readonly string[] = [],
  model?: string,
): Promise<void> {
  const ofTask = SHIPPED.filter((shipped) => shipped.task === findTask(task));
  for (const { id } of new Set([...ofTask.filter((shipped) => shipped.model === model), ...ofTask])) {
    await showBenchmark(id);
    const { entries = [] } = useBenchmark.getState().open?.results ?? {};
    if (methods.every((method) => entries.some(({ settings }) => settings.method === method))) break;
  }
  goTo('benchmark');
}

export async function deleteBenchmark(id: string): Promise<void> {
  await deleteStored(id);
  useBenchmark.setState({ open: undefined });
  if (useReview.getState().shown?.id === id) useReview.setState({ shown: undefined });
  await showLatestBenchmark();
}

export async function refreshListings(): ReturnType<typeof listStored> {
  const listings = await listStored('benchmark');
  useBenchmark.setState({ listings });
  return listings;
}

export async function chooseExamples(): Promise<void> {
  const problems = (await fetchExamples()).map(({ problem, answer }) => ({ text: problem, gold: answer }));
  changeForm({ source: { name: 'The example problems', problems } });
}

/** A results file is shown, and anything else is taken for problems to run on. */
export async function openBenchmarkText(text: string, name: string, fields?: FieldNames): Promise<void> {
  if (formatOf(text)) return importResults([{ name, read: () => Promise.resolve(text) }], name);
  await withRemarks((remarks) => changeForm({ source: problemSource(text, name, fields, remarks) }));
}

/** Files that were picked one by one, or the folders of one or more jobs. */
export async function openResultFiles(files: readonly File[]): Promise<void> {
  const wanted = files.filter(({ name, webkitRelativePath }) => !webkitRelativePath || holdsResults(name));
  if (wanted.length === 0)
    throw new InputError('That folder holds no results. Choose one that "stepscope bench --out" wrote.');
  await importResults(
    wanted.map((file) => ({ name: file.webkitRelativePath || file.name, read: () => readFileText(file) })),
    files[0].webkitRelativePath.split('/')[0] || files[0].name,
  );
}

/** Opens a row's run on one problem beside its baseline. */
export async function openTree(id: string, problem: number, { entry, baseline }: Row): Promise<void> {
  const stored = await readRuns(id, problem);
  const runs = [baseline, entry].flatMap((row) => runOf(row, problem, stored) ?? []);
  if (runs.length === 0) throw missingTree(problem);
  present({ runs, ranking: rankingOf(entry) });
}

export function runOf(row: Entry | undefined, problem: number, stored: readonly Run[]): Run | undefined {
  if (!row) return undefined;
  // Of jobs that recorded the same and disagree, the trees of only one are stored.
  const hasRepeats = useBenchmark.getState().open?.results.entries.some(({ repeat }) => repeat);
  return stored.find((run) =>
    hasRepeats
      ? holds(row, withRanking(resultsOf(problem, [run]), row.reranked ?? {}).entries[0])
      : isSameVariant(run, row),
  );
}

export function missingTree(problem: number): InputError {
  return new InputError(
    `These results came without the tree of problem ${problem}. Open the job's whole folder to get its trees.`,
  );
}

/** The table may rank the solutions by another rule than the one that they ran with. */
export function rankingOf({ settings }: Entry): Ranking {
  const { aggregation, neutralIsRight } = { ...withDefaults(settings), ...useBenchmark.getState().ranking };
  return { aggregation, neutralIsRight };
}

async function readShipped({ parts, limit = Infinity }: Shipped): Promise<Results> {
  const files = parts.map((name) => ({ name, read: () => fetchText(`results/${name}.json`) }));
  return firstProblems(await readResults(files), limit);
}

async function importResults(files: readonly NamedText[], name: string): Promise<void> {
  const id = newId();
  try {
    const results = await readResults(files, (problem, runs) => addRuns(id, problem, runs));
    await addResults(id, { ...results, source: results.source || name });
  } catch (error) {
    await deleteStored(id).catch(() => undefined);
    throw error;
  }
  await refreshListings();
  await showBenchmark(id);
  clearError();
  goTo('benchmark');
}
