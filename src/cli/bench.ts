import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Command } from 'commander';
import pLimit from 'p-limit';
import type { Engine } from '../engine/engine';
import { type MethodSummary, summarise } from '../evaluate/benchmark';
import { formatEstimate, proportion } from '../evaluate/metrics';
import { problemSchema } from '../formats/problems';
import { plural } from '../run/describe';
import { checkAt, InputError } from '../run/errors';
import type { Run } from '../run/run';
import { parseRunFile, serialiseRunFile } from '../run/run-file';
import { methodById } from '../search/methods';
import { performOn, SOLVE } from '../search/perform';
import { taskById } from '../tasks';
import { checkWritableFolder, writeWhole } from './disk';
import { readRecordFile, readText, writeJson } from './files';
import { type SearchFlags, settingsFrom, wholeNumber, withSearchFlags } from './options';
import { prepareModels } from './prepare-models';
import { clearProgress, formatTable, note, print, printJson, showProgress } from './terminal';

interface Flags extends SearchFlags {
  methods: string;
  limit?: number;
  out?: string;
}

/** Their tokens share model calls. More than this would no longer fit the 1.7B model's cache of keys and values. */
const PROBLEMS_AT_ONCE = 10;

export const bench = withSearchFlags(new Command('bench'))
  .description('compare methods on problems with known answers')
  .argument('<file>', '{question, answer} or {problem, answer} records in JSON or JSON Lines')
  .option('--methods <list>', 'the methods to run, with commas between', 'cot,hgs')
  .option('--limit <n>', 'use the first n problems', wholeNumber(1))
  .option('--out <folder>', 'save every run there, and resume from the ones it has')
  .action(benchAndPrint);

async function benchAndPrint(file: string, flags: Flags): Promise<void> {
  const methods = [...new Set(flags.methods.split(',').map((id) => id.trim()))].map(methodById);
  const problems = (await readRecordFile(file, problemSchema)).slice(0, flags.limit);
  const prepared = await prepareModels(flags, {
    generator: true,
    prm: methods.some(({ needsPrm }) => needsPrm),
  });
  for (const { value, where } of problems)
    checkAt(where, () => prepared.describe({ problem: value.text, path: [] }));
  if (flags.out !== undefined) await checkWritableFolder(flags.out);
  const task = taskById(flags.task);
  const unmatchable = problems.filter(({ value }) => !task.canMatch(value.gold));
  if (unmatchable.length > 0) {
    note(
      `warning: ${plural(unmatchable.length, 'problem')} will count as wrong, with a gold answer that is not one number. The first is ${unmatchable[0].where}.`,
    );
  }

  const entries = [];
  for (const [index, { value }] of problems.entries()) {
    const problem = { ...value, task: flags.task };
    const planned = methods.map(({ id }): Run => ({
      problem,
      settings: settingsFrom(flags, id),
      ...prepared.describe({ problem: problem.text, path: [] }),
      events: [],
    }));
    const path =
      flags.out === undefined
        ? undefined
        : join(flags.out, `problem-${String(index + 1).padStart(4, '0')}.json`);
    entries.push({ planned, path, saved: await savedRuns(path, planned) });
  }

  let loading: Promise<Engine> | undefined;
  let done = entries.filter(({ saved }) => saved).length;
  const limit = pLimit(PROBLEMS_AT_ONCE);
  const results = await limit
    .map(entries, async ({ planned, path, saved }) => {
      if (saved) return saved;
      const engine = await (loading ??= prepared.load());
      const runs = await Promise.all(planned.map((run) => performOn(run, SOLVE, engine)));
      if (path) await writeWhole(path, serialiseRunFile({ runs }));
      showProgress(`Solved ${++done} of ${problems.length} problems`);
      return runs;
    })
    .finally(() => limit.clearQueue());

  const report = { methods: summarise(results, task), models: prepared.names };
  clearProgress();
  if (flags.json) printJson(report);
  else print(describe(report.methods));
  if (flags.out !== undefined) await writeJson(join(flags.out, 'summary.json'), report);
}

async function savedRuns(path: string | undefined, planned: readonly Run[]): Promise<Run[] | undefined> {
  if (!path || !existsSync(path)) return undefined;
  const { runs } = parseRunFile(await readText(path), path);
  if (
    isDeepStrictEqual(
      runs.map((run) => ({ ...run, events: [] })),
      planned,
    )
  )
    return runs;
  throw new InputError(
    `${path} holds another problem, or other methods or settings. Give --out a new folder.`,
  );
}

function describe(methods: Record<string, MethodSummary>): string {
  const points = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;
  const rows = Object.entries(methods).map(([id, { correct, total, tokens, gain }]) => [
    id,
    formatEstimate(proportion(correct, total)),
    (tokens / total).toFixed(0),
    gain ? `${points(gain.value)} points (${gain.interval.map(points).join(' to ')})` : '',
  ]);
  return formatTable([
    ['Method', 'Accuracy', 'Tokens a problem', rows.length > 1 ? `Against ${rows[0][0]}` : ''],
    ...rows,
  ]);
}
