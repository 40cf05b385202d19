import { Command, Option } from 'commander';
import { parseLesson } from '../../formats/lesson-file';
import { isParquet, readOpening, readWholeText } from '../../formats/reading/text';
import { LESSON_FILE } from '../../formats/stamps';
import { Export, EXPORTERS } from '../../formats/trees/exporters';
import { DEFAULT_REJECT_BELOW } from '../../formats/trees/outline-labels';
import { runFileOf } from '../../formats/trees/outline-run';
import type { FileTree } from '../../formats/trees/read-trees';
import { emptySummary } from '../../formats/trees/summary';
import { InputError } from '../../run/errors';
import type { RunFile } from '../../run/run-file';
import { formatOf } from '../../run/stamp';
import { plural } from '../../run/words';
import { nameOf, openFile } from '../files';
import { score, wholeNumber } from '../flag-values';
import { writeOutputs } from '../output/output';
import { Receipts } from '../output/receipts';
import { note, print, printJson } from '../terminal';
import {
  checkFigureFlags,
  convertLesson,
  convertRun,
  FIGURE_OPTIONS,
  type FigureFlags,
  RUN_FORMATS,
} from './convert-run';
import { noteLosses, type TreeFlags, treesIn, withTreeFlags } from './trees';

interface Flags extends TreeFlags, FigureFlags {
  out: string;
  problem?: number;
  rejectBelow: number;
}

export const convertCommand = withTreeFlags(new Command('convert'))
  .description('write a file of steps in another format, as a page that stands alone, or as a figure')
  .argument('<file>', 'any file that "inspect" reads, or a lesson')
  .addOption(
    new Option('--to <format>', 'a run file, a page, a figure and a report each hold one problem')
      .choices([...EXPORTERS.map(({ id }) => id), ...RUN_FORMATS])
      .makeOptionMandatory(),
  )
  .requiredOption('--out <file>', 'the file to write')
  .option('--problem <n>', 'only the nth problem, counted from 1', wholeNumber(1))
  .option(
    '--reject-below <score>',
    'in a format that needs labels, a step that has only a score is negative below this',
    score,
    DEFAULT_REJECT_BELOW,
  )
  .option('--json', 'print JSON')
  .action(convertAndSave);
for (const option of FIGURE_OPTIONS) convertCommand.addOption(option);

async function convertAndSave(file: string, flags: Flags): Promise<void> {
  const { to, out, problem } = flags;
  checkFigureFlags(flags);
  const opened = await openFile(file, flags.encoding);
  const name = nameOf(file);
  const isLesson =
    !(await isParquet(opened, name)) && formatOf(await readOpening(opened, name)) === LESSON_FILE.format;
  const summary = emptySummary();

  async function* wanted(): AsyncGenerator<FileTree, void, void> {
    for await (const tree of treesIn(file, summary, flags, opened)) {
      if (problem === undefined) yield tree;
      else if (summary.problems === problem) return yield tree;
    }
    if (problem !== undefined)
      throw new InputError(
        `${nameOf(file)} has ${plural(summary.problems, 'problem')}, so there is no problem ${problem}.`,
      );
  }

  const exporter = EXPORTERS.find(({ id }) => id === to);
  const exported = exporter && new Export(exporter, flags.rejectBelow);
  const receipts = new Receipts('a file as "convert" wrote it');
  const content = isLesson
    ? textOfLesson(opened, name, flags)
    : exported
      ? linesOf(wanted(), exported)
      : textOfOne(wanted(), flags);
  await writeOutputs([
    { path: out, kind: receipts, inputs: [file] },
    receipts.issue(content, () => ({ problem: exported?.problems ?? 1 })),
  ]);
  noteLosses(summary);
  const { problems = 1, leftOut = 0 } = exported ?? {};
  if (flags.json)
    printJson({
      from: isLesson ? LESSON_FILE.format : summary.format,
      to,
      problems,
      leftOut,
      skipped: summary.skipped,
    });
  else
    print(
      `Saved ${isLesson && flags.stop === undefined ? 'the lesson' : plural(problems, 'problem')} in ${out}.`,
    );
}

async function* linesOf(trees: AsyncIterable<FileTree>, exported: Export): AsyncGenerator<string> {
  for await (const tree of trees) yield exported.write(tree);
  for (const remark of exported.finish()) note(remark);
}

async function* textOfOne(trees: AsyncIterable<FileTree>, flags: Flags): AsyncGenerator<string> {
  if (flags.stop !== undefined) throw new InputError('Only a lesson has stops. For a run, give --moment.');
  let file: RunFile | undefined;
  for await (const { outline, importer } of trees) {
    if (file)
      throw new InputError(
        `--to ${flags.to} holds one problem, and this file has more. Choose one with --problem.`,
      );
    file = runFileOf(outline, { format: importer.name });
  }
  if (file) yield await convertRun(file, flags);
}

async function* textOfLesson(file: Blob, name: string, flags: Flags): AsyncGenerator<string> {
  yield await convertLesson(parseLesson(await readWholeText(file, name), name), flags);
}
