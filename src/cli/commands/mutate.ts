import { Command } from 'commander';
import { readCodeProblems } from '../../formats/code-problems';
import { toJsonLines } from '../../formats/records';
import { Pace } from '../../jobs/pace';
import {
  type CodeLabels,
  labelsOfMutants,
  labelsOfPrograms,
  mutateProgram,
  MUTATION_DEFAULTS,
  type MutationOptions,
} from '../../labelling/mutants';
import { InputError } from '../../run/errors';
import type { Label } from '../../run/events';
import { describeReport } from '../../run/test-report';
import { plural } from '../../run/words';
import { finishedPrograms } from '../../search/test-programs';
import { FAMILIES } from '../../tasks/code/mutations';
import { writesPrograms } from '../../tasks';
import { nameOf, readText } from '../files';
import { type InputFlags, readAsFlagged, withEncodingFlag, withSkipFlag } from '../input';
import { wholeNumber } from '../flag-values';
import { jobFolder } from '../job-folder';
import { labelsBy } from '../output/kinds';
import { checkOutput, writeOutputs } from '../output/output';
import { withPython } from '../python/sandbox';
import { clearProgress, formatTable, note, print, printJson, showProgress } from '../terminal';

interface Flags extends MutationOptions, InputFlags {
  out: string;
  limit?: number;
  programs?: string;
  json?: boolean;
}

type Programs = Map<string, { steps: string[]; passes: boolean }[]>;

const LABELS = labelsBy('mutate', (records) =>
  records.every(({ task, right, family }) => writesPrograms(task) && (right ?? family) !== undefined),
);

export const mutateCommand = withSkipFlag(withEncodingFlag(new Command('mutate')))
  .description('label lines of code without people, by changing right programs and running their tests')
  .argument('<file>', "MBPP, or tasks in HumanEval's form with their solutions")
  .requiredOption('--out <file>', 'where the labels go, for "train --task code"')
  .option('--limit <n>', 'use the first n tasks', wholeNumber(1))
  .option('--mutants <n>', 'the most mutants of one program', wholeNumber(1), MUTATION_DEFAULTS.mutants)
  .option(
    '--seconds <s>',
    'how long the tests may run on one program',
    wholeNumber(1, 3600),
    MUTATION_DEFAULTS.seconds,
  )
  .option('--seed <n>', 'the seed by which mutants are drawn', wholeNumber(0), MUTATION_DEFAULTS.seed)
  .option('--programs <folder>', 'also label the programs that "bench --task code" wrote for these tasks')
  .option('--json', 'print JSON')
  .action(mutateAndSave);

async function mutateAndSave(file: string, flags: Flags): Promise<void> {
  const read = await readAsFlagged(flags, async (options) =>
    readCodeProblems(await readText(file, flags.encoding), nameOf(file), options),
  );
  const tasks = read.slice(0, flags.limit).map(({ value: { reference, ...problem }, where }) => {
    if (!reference)
      throw new InputError(`${where}: there is no solution to mutate. Give one as "canonical_solution".`);
    return { problem: { ...problem, reference }, where };
  });
  const written: Programs =
    flags.programs === undefined ? new Map<string, never>() : await programsIn(flags.programs);
  if (flags.programs !== undefined && !tasks.some(({ problem }) => written.has(problem.text)))
    throw new InputError(
      `${flags.programs} holds no tested program for these tasks. Give a folder that "bench --task code" wrote for ${nameOf(file)}.`,
    );
  const output = { path: flags.out, kind: LABELS, inputs: [file] };
  await checkOutput(output, {
    problem: tasks.length,
    'labelled solution': tasks.length * (flags.mutants + 1) + [...written.values()].flat().length,
  });

  const [fromMutants, fromModel]: CodeLabels[][] = [[], []];
  const pace = new Pace(0, tasks.length, 'tasks');
  await withPython(async (python) => {
    for (const { problem, where } of tasks) {
      const program = await mutateProgram(problem, python, flags);
      if (program.report.outcome === 'passed') {
        fromMutants.push(...labelsOfMutants(program));
        fromModel.push(...labelsOfPrograms(problem.text, written.get(problem.text) ?? [], [program.steps]));
      } else {
        note(`${where}: left out, because its own solution ${describeReport(program.report)}.`);
      }
      showProgress(`Mutated ${pace.advance().describe()}`);
    }
  }).finally(clearProgress);
  if (fromMutants.length === 0)
    throw new InputError('No solution passes its own tests, so there is nothing to label.');

  await writeOutputs([output, toJsonLines([...fromMutants, ...fromModel])]);
  report(fromMutants, fromModel, tasks.length, flags);
}

async function programsIn(folder: string): Promise<Programs> {
  const programs: Programs = new Map();
  const store = jobFolder(folder);
  for (const number of await store.numbers()) {
    const runs = await store.read(number);
    const tested = runs
      .flatMap(finishedPrograms)
      .flatMap(({ answer, steps, report }) =>
        report ? [[answer, { steps, passes: report.outcome === 'passed' }] as const] : [],
      );
    if (tested.length > 0) programs.set(runs[0].problem.text, [...new Map(tested).values()]);
  }
  return programs;
}

function report(
  fromMutants: CodeLabels[],
  fromModel: CodeLabels[],
  tasks: number,
  { out, json }: Flags,
): void {
  const families = FAMILIES.map((family) => {
    const labels = fromMutants
      .filter((mutant) => mutant.family === family)
      .map(({ labels }) => labels.at(-1));
    const count = (wanted: Label): number => labels.filter((label) => label === wanted).length;
    return { family, negative: count('negative'), neutral: count('neutral') };
  });
  const used = fromMutants.filter(({ right }) => right).length;
  const passing = fromModel.filter(({ right }) => right).length;
  if (json)
    return printJson({
      tasks: used,
      skipped: tasks - used,
      families,
      programs: { passing, failing: fromModel.length - passing },
    });
  print(
    formatTable([
      ['Family', 'Negative', 'Neutral'],
      ...families.map((row) => Object.values(row).map(String)),
    ]),
  );
  const own = fromModel.length > 0 ? `, with ${plural(fromModel.length, 'program')} that a model wrote` : '';
  print(`\nSaved the labels of ${plural(used, 'task')} in ${out}${own}.`);
}
