import { Command } from 'commander';
import { InputError } from '../run/errors';
import { outcomeOf } from '../run/outcome';
import { DEFAULT_SETTINGS } from '../run/run';
import { serialiseRunFile } from '../run/run-file';
import { foldEvents } from '../run/tree';
import { methodById, METHODS, planRun } from '../search/methods';
import { performOn, SOLVE } from '../search/perform';
import type { Draft } from '../search/search';
import { checkWritableFile, writeWhole } from './disk';
import { readText } from './files';
import { needsOf, type SearchFlags, settingsFrom, withSearchFlags } from './options';
import { prepareModels } from './prepare-models';
import { formatTree } from './print-tree';
import { clearProgress, print, printJson, showProgress } from './terminal';

interface Flags extends SearchFlags {
  method: string;
  out?: string;
}

const INTERRUPTED = 130;

export const solve = withSearchFlags(new Command('solve'))
  .description('search for a solution, and print the tree')
  .argument('<problem>', 'the text of the problem, or - to read it from standard input')
  .option('--method <method>', `one of ${METHODS.map(({ id }) => id).join(', ')}`, DEFAULT_SETTINGS.method)
  .option('--out <file>', 'save the run, to open in the page')
  .action(solveAndPrint);

async function solveAndPrint(argument: string, flags: Flags): Promise<void> {
  const text = (argument === '-' ? await readText('-') : argument).trim();
  if (text === '') throw new InputError('The problem is empty. Give its text in quotes after "solve".');
  const method = methodById(flags.method, METHODS);
  if (flags.out !== undefined) await checkWritableFile(flags.out);
  const prepared = await prepareModels(flags, needsOf([method]));
  const description = prepared.describe({ problem: text, path: [] });
  const run = planRun({ text, task: flags.task }, settingsFrom(flags, method.id), description);
  const engine = await prepared.load();

  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  try {
    await performOn(run, SOLVE, engine, {
      signal: stop.signal,
      onDraft: (draft: Draft) => showProgress(draft.text),
    });
    clearProgress();
    const tree = foldEvents(run.events);
    const outcome = outcomeOf(tree, run.settings);
    if (flags.json) printJson(outcome);
    else print(formatTree(tree, outcome.tally));
  } finally {
    if (flags.out !== undefined) await writeWhole(flags.out, serialiseRunFile({ runs: [run] }));
  }
  if (stop.signal.aborted) process.exitCode = INTERRUPTED;
}
