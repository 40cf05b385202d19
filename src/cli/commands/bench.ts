import { basename } from 'node:path';
import { Command } from 'commander';
import { fieldNamed } from '../../evaluate/breakdown';
import { variantsOf } from '../../evaluate/comparisons';
import type { Results } from '../../evaluate/results';
import { codeFileIn } from '../../formats/code-problems';
import { type ProblemFile, readProblemFile } from '../../formats/problems';
import { bench, type BenchStore } from '../../jobs/bench';
import { NO_STORE } from '../../jobs/job';
import { InputError } from '../../run/errors';
import type { Run } from '../../run/run';
import { finishedPrograms } from '../../search/test-programs';
import { writesPrograms } from '../../tasks';
import { repeatable, sweepFrom, SWEPT_NAMES, withAssignments } from '../assignments';
import { nameOf, openFile, readText } from '../files';
import { wholeNumber } from '../flag-values';
import { type CommonFlags, needsOf, settingsFrom, withSearchFlags } from '../flags';
import { type InputFlags, noteProblems, readAsFlagged, withProblemFlags } from '../input';
import { jobFolder } from '../job-folder';
import { METHOD_CHOICES, methodsNamed } from '../method-file';
import { prepareModels } from '../models/prepare-models';
import { isSameFile } from '../output/output';
import { ResultsFolder } from '../output/results-folder';
import type { Findings } from '../print-findings';
import { formatResults, noteFailures, noteLimits, resultsToJson } from '../print-results';
import { withPython } from '../python/sandbox';
import { modelsIn, withSavedModels, withSavedStepLimit } from '../saved-models';
import { clearProgress, note, print, printJson, showJobProgress } from '../terminal';
import { parseShard, type Shard } from './bench-options';
import { withFindingsFlags } from './findings-flags';

interface Flags extends CommonFlags, InputFlags, Findings {
  methods: string;
  limit?: number;
  skip?: number;
  shard?: Shard;
  sweep?: string[];
  reuse?: string;
  out?: string;
}

type Problems = ProblemFile<Omit<Run['problem'], 'task'>>;

/** A token costs no less in a larger batch, and each attends over all the problems' tokens. */
const PROBLEMS_AT_ONCE = 10;

export const benchCommand = withFindingsFlags(withSearchFlags(withProblemFlags(new Command('bench'))))
  .description('compare methods on problems with known answers')
  .argument('<file>', 'GSM8K, MATH, or your own questions and answers; with --task code, HumanEval or MBPP')
  .option('--methods <list>', `any of ${METHOD_CHOICES}, with commas between`, 'cot,hgs')
  .option('--limit <n>', 'use the first n problems', wholeNumber(1))
  .option(
    '--skip <n>',
    'leave out the first n problems, to extend an earlier job; --limit still counts them',
    wholeNumber(0),
  )
  .option(
    '--sweep <setting=values>',
    `also try other values, as in bandwidth=2,8; the setting is one of ${SWEPT_NAMES}, or one that a method's file declares`,
    repeatable,
  )
  .option('--shard <i/n>', 'run every nth problem, starting with the ith', parseShard)
  .option(
    '--reuse <folder>',
    "take the steps that an earlier job sampled, and score them with this job's PRM",
  )
  .option('--out <folder>', 'save every run there, and resume from the ones it has')
  .action(benchAndPrint);

async function benchAndPrint(file: string, flags: Flags): Promise<void> {
  const { out, shard = { index: 1, count: 1 }, skip = 0, sweep = [] } = flags;
  const methods = await methodsNamed(flags.methods.split(','));
  const resumed = await withSavedStepLimit(flags, out === undefined ? undefined : jobFolder(out));
  const settings = variantsOf(
    methods,
    withAssignments(settingsFrom(resumed, methods[0].id), flags.set, methods),
    sweep.map((text) => sweepFrom(text, methods)),
  );
  const read = await problemFileAt(file, flags);
  // A code problem's own solution stays out of the runs.
  const problems = read.problems.map(({ value: { text, gold, tests, id, fields } }) => ({
    text,
    ...(tests === undefined ? { gold } : { tests }),
    task: flags.task,
    id,
    fields,
  }));
  const size = Math.min(problems.length, flags.limit ?? Infinity);
  if (skip >= size) throw new InputError(`--skip ${skip} leaves nothing: there are only ${size} problems.`);
  const numbers = Array.from({ length: size }, (_, index) => index + 1).filter(
    (number) => number > skip && (number - 1) % shard.count === shard.index - 1,
  );
  if (numbers.length === 0)
    throw new InputError(
      `Shard ${shard.index} of ${shard.count} is empty: there are only ${size - skip} problems.`,
    );
  if (flags.baseline !== undefined && !methods.some(({ id }) => id === flags.baseline))
    throw new InputError(`--baseline ${flags.baseline} is not one of --methods.`);
  for (const field of flags.by ?? [])
    fieldNamed(
      field,
      numbers.map((number) => problems[number - 1]),
    );
  if (out !== undefined && flags.reuse !== undefined && isSameFile(out, flags.reuse))
    throw new InputError('Give --out another folder than --reuse, so that the earlier results are kept.');
  const output = out === undefined ? undefined : new ResultsFolder(out, [file]);
  await output?.checkForJob(problems);

  const [folder, reuse] = [out, flags.reuse].map((path) =>
    path === undefined ? undefined : jobFolder(path),
  );
  if (reuse && (await reuse.numbers()).length === 0)
    throw new InputError(`${flags.reuse} holds no runs. Give a folder that "bench --out" wrote.`);

  const begun = (await modelsIn(folder)) ?? { ...(await modelsIn(reuse)), prm: undefined, orm: undefined };
  const models = await prepareModels(withSavedModels(flags, begun), needsOf(methods));
  noteProblems(read);
  const plan = {
    source: basename(nameOf(file)),
    problems,
    settings,
    methods,
    size,
    numbers,
    reuse,
    problemsAtOnce: PROBLEMS_AT_ONCE,
  };
  const store: BenchStore = {
    ...(folder ?? NO_STORE),
    begin: async (saved) => output?.begin(saved),
    async add(number, runs) {
      noteFaultyTests(number, runs);
      await folder?.add(number, runs);
    },
  };
  const { results, saved } = await withPython((python) =>
    bench({ ...plan, python }, models, store, { onProgress: showJobProgress }),
  ).finally(clearProgress);

  const trials = results.entries.flatMap((entry) => entry.trials);
  if (trials.every(({ error }) => error !== undefined))
    throw new Error(`Every problem failed. The first: ${trials[0].error}`);
  const toJson = (own: Results): object => ({ ...resultsToJson(own, {}, flags), models: models.names });
  await output?.addJob(saved, toJson);
  noteFailures(results);
  noteLimits(results);
  if (flags.json) printJson(toJson(results));
  else print(formatResults(results, {}, undefined, flags));
}

/** Otherwise every program would count as wrong, and nothing would say why. */
function noteFaultyTests(number: number, runs: readonly Run[]): void {
  const faulty = runs
    .flatMap(finishedPrograms)
    .map(({ report }) => report)
    .find(
      (report) =>
        report?.outcome === 'no-tests' ||
        (report?.outcome === 'syntax-error' && report.message?.endsWith('tests)')),
    );
  if (faulty)
    note(
      `The tests of problem ${number} cannot pass a program: ${faulty.message ?? 'no assert is reached'}.`,
    );
}

function problemFileAt(path: string, flags: Flags): Promise<Problems> {
  // A job's folder is checked against all of the file's problems.
  const limit = flags.out === undefined ? flags.limit : undefined;
  return readAsFlagged<Problems>(flags, async (options) =>
    writesPrograms(flags.task)
      ? codeFileIn(await readText(path, flags.encoding), nameOf(path), { ...options, keepFields: true })
      : readProblemFile(await openFile(path, flags.encoding), nameOf(path), {
          ...options,
          limit,
          keepFields: true,
        }),
  );
}
