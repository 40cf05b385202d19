import { Command } from 'commander';
import { formatEstimate } from '../../evaluate/format';
import { wordBaseline } from '../../training/word-baseline';
import { toJsonLines } from '../../formats/records';
import { InputError } from '../../run/errors';
import { plural } from '../../run/words';
import { groupByProblem } from '../../labelling/labels';
import { misread, MISREADING_KINDS, type MisreadingLabels } from '../../labelling/misreadings';
import { nameOf } from '../files';
import { type InputFlags, readWorkedProblems, withProblemFlags } from '../input';
import { wholeNumber } from '../flag-values';
import { labelsBy } from '../output/kinds';
import { checkOutput, writeOutputs } from '../output/output';
import { formatTable, print, printJson } from '../terminal';

interface Flags extends InputFlags {
  out: string;
  limit?: number;
  seed: number;
  json?: boolean;
}

const LABELS = labelsBy('misread', (records) =>
  records.some(({ family }) => MISREADING_KINDS.some((kind) => kind === family)),
);

export const misreadCommand = withProblemFlags(new Command('misread'))
  .description('label steps of maths without people, by misreading problems whose worked solutions are known')
  .argument('<file>', "problems with solutions in GSM8K's form, which notes each sum as <<6*14=84>>")
  .requiredOption('--out <file>', 'where the labels go, for "train"')
  .option('--limit <n>', 'use the first n problems', wholeNumber(1))
  .option('--seed <n>', 'the seed by which misreadings and wordings are drawn', wholeNumber(0), 0)
  .option('--json', 'print JSON')
  .action(misreadAndSave);

async function misreadAndSave(file: string, flags: Flags): Promise<void> {
  const problems = (await readWorkedProblems(file, flags)).slice(0, flags.limit);
  const output = { path: flags.out, kind: LABELS, inputs: [file] };
  await checkOutput(output, { problem: problems.length });
  const labelled = misread(
    problems.map(({ value }) => value),
    flags.seed,
  ).filter(({ length }) => length > 0);
  if (labelled.length === 0) {
    throw new InputError(
      `${nameOf(file)} has no solution to misread. Each line needs one calculation with its note, as in ` +
        '"She bakes 6 * 14 = <<6*14=84>>84 buns.", and the last line is "#### " and the answer.',
    );
  }
  await writeOutputs([output, toJsonLines(labelled.flat())]);
  report(labelled, problems.length - labelled.length, flags);
}

function report(labelled: MisreadingLabels[][], skipped: number, { out, json }: Flags): void {
  const records = labelled.flat();
  const wrong = records.filter(({ family }) => family);
  const summary = {
    problems: labelled.length,
    skipped,
    right: records.length - wrong.length,
    wrong: wrong.length,
    wordsAgree: wrong.filter(({ wordsAgree }) => wordsAgree).length,
    families: MISREADING_KINDS.map((family) => ({
      family,
      negative: wrong.filter((record) => record.family === family).length,
    })),
    wordBaseline: wordBaseline(groupByProblem(records, 'steps')) ?? null,
  };
  if (json) return printJson(summary);
  print(
    formatTable([['Misreading', 'Steps'], ...summary.families.map((row) => Object.values(row).map(String))]),
  );
  print(
    `\nSaved ${plural(summary.right, 'right step')} and ${plural(summary.wrong, 'wrong step')} of ${plural(summary.problems, 'problem')} in ${out}.`,
  );
  if (skipped > 0) print(`Left out ${plural(skipped, 'problem')} whose solution could not be taken apart.`);
  if (summary.wordBaseline)
    print(
      `Words, length and place alone tell them apart with an AUC of ${formatEstimate(summary.wordBaseline)}; 50% is chance.`,
    );
}
