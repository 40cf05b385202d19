import { statSync } from 'node:fs';
import { Command } from 'commander';
import { fromTheStart, inMemory, performAll, planSolving } from '../../jobs/solve';
import { InputError } from '../../run/errors';
import { foldEvents } from '../../run/fold';
import { outcomeOf } from '../../run/outcome';
import { DEFAULT_SETTINGS, reportOn } from '../../run/run';
import { serialiseRunFile } from '../../run/run-file';
import { addTestResults } from '../../search/test-programs';
import { taskById, writesPrograms } from '../../tasks';
import { withAssignments } from '../assignments';
import { nameOf, readText } from '../files';
import { type CommonFlags, needsOf, settingsFrom, withSearchFlags } from '../flags';
import { interruptible } from '../interrupt';
import { METHOD_CHOICES, methodsNamed } from '../method-file';
import { prepareModels } from '../models/prepare-models';
import { SOLVED_RUN } from '../output/kinds';
import { checkOutput, writeOutputs } from '../output/output';
import { formatProgram, formatTree } from '../print-tree';
import { withPython } from '../python/sandbox';
import { clearProgress, note, print, printJson, showDraft } from '../terminal';

interface Flags extends CommonFlags {
  method: string;
  tests?: string;
  out?: string;
}

export const solveCommand = withSearchFlags(new Command('solve'))
  .description('search for a solution, and print the tree')
  .argument(
    '<problem>',
    'the text of the problem, in single quotes if it has a $, or - to read it from standard input',
  )
  .allowExcessArguments()
  .option('--method <method>', `one of ${METHOD_CHOICES}`, DEFAULT_SETTINGS.method)
  .option('--tests <file>', 'with --task code, Python asserts to run on each finished program')
  .option('--out <file>', 'save the run, to open in the page')
  .action(solveAndPrint);

async function solveAndPrint(argument: string, flags: Flags, { args }: Command): Promise<void> {
  if (args.length > 1)
    throw new InputError(
      `"solve" takes one problem, but got ${args.length} arguments. Put the whole problem in quotes.`,
    );
  const task = taskById(flags.task);
  const text = task.tidy(argument === '-' ? await readText('-') : argument);
  if (text === '') throw new InputError('The problem is empty. Give its text in quotes after "solve".');
  const [method] = await methodsNamed([flags.method]);
  const settings = withAssignments(settingsFrom(flags, method.id), flags.set, [method]);
  const tests = await readTests(flags);
  const inputs = [argument === '-' ? argument : [], flags.tests ?? []].flat();
  const output = flags.out === undefined ? undefined : { path: flags.out, kind: SOLVED_RUN, inputs };
  if (output) await checkOutput(output);
  const { models, signal } = interruptible(await prepareModels(flags, needsOf([method])));
  const runs = await planSolving(
    { text, task: task.id, ...(tests && { tests }) },
    [settings],
    models,
    method,
  );
  const [run] = runs;
  await performAll(inMemory(runs), fromTheStart(runs), await models.load(), {
    signal,
    method,
    onDraft: (_, draft) => showDraft(draft.text),
  }).finally(clearProgress);
  if (!signal.aborted) await withPython((python) => addTestResults(runs, python, signal));
  // Before it is printed, since a reader such as `head` can end the command.
  if (output && signal.aborted && statSync(output.path, { throwIfNoEntry: false })?.size)
    note(`This run was stopped, so ${output.path} keeps the earlier one.`);
  else if (output) await writeOutputs([output, serialiseRunFile({ runs })]);

  const tree = foldEvents(run.events);
  const outcome = outcomeOf(tree, run.settings);
  const report = outcome.answer === null ? undefined : reportOn(outcome.answer, run);
  if (flags.json) return printJson({ ...outcome, tests: report });
  print(formatTree(tree, run.problem, outcome));
  if (task.programOf && outcome.answer !== null)
    print(`\n${formatProgram(task.programOf(text, outcome.answer), report)}`);
}

async function readTests({ task, tests: path }: Flags): Promise<string | undefined> {
  if (path === undefined) return undefined;
  if (!writesPrograms(task)) throw new InputError('Only a program has tests. Add --task code.');
  const tests = taskById(task).tidy(await readText(path));
  if (tests === '')
    throw new InputError(`${nameOf(path)} is empty. Give it lines such as "assert f(2) == 4".`);
  return tests;
}
