import { join } from 'node:path';
import { Command, Option } from 'commander';
import type { GoldProblem } from '../../formats/problems';
import { type Located, toJsonLines } from '../../formats/records';
import { readSolutions } from '../../formats/read-solutions';
import { label, type LabelPlan } from '../../jobs/label';
import { withFreshNumbers } from '../../labelling/fresh-problem';
import { type LabellingSummary, summariseLabelling } from '../../labelling/labelling-summary';
import { labelsIn } from '../../labelling/run-labels';
import { describeStop } from '../../run/describe';
import { InputError } from '../../run/errors';
import { foldEvents } from '../../run/fold';
import { DEFAULT_LABELLING, type Labelling, labellingSchema, MAX_SAMPLES, type Run } from '../../run/run';
import { formatCount, plural } from '../../run/words';
import { LABELLERS } from '../../search/methods';
import { writesPrograms } from '../../tasks';
import { nameOf, readText, toJsonFile } from '../files';
import { type InputFlags, readAsFlagged, readWorkedProblems, withProblemFlags } from '../input';
import { positiveNumber, share, wholeNumber, zeroOrMore } from '../flag-values';
import { type CommonFlags, settingsFrom, withGeneratorFlags, withSettingFlags } from '../flags';
import { interruptible } from '../interrupt';
import { jobFolder } from '../job-folder';
import { prepareModels } from '../models/prepare-models';
import { labelsBy, openingWith } from '../output/kinds';
import { checkOutput, type Output, type OutputKind, writeOutputs } from '../output/output';
import { modelsIn, withSavedModels, withSavedStepLimit } from '../saved-models';
import { clearProgress, formatTable, note, print, printJson, showJobProgress } from '../terminal';

interface Flags extends CommonFlags, InputFlags, Omit<Labelling, 'tokenBudget'> {
  out: string;
  method: string;
  limit?: number;
  maxTokens?: number;
  freshNumbers?: boolean;
  ownSolutions?: boolean;
}

export const omegaCommand = withSettingFlags(
  withGeneratorFlags(withProblemFlags(new Command('omega'))),
  'seed',
  'temperature',
  'maxSteps',
  'maxStepTokens',
)
  .description('label steps without people, by rollouts to known answers')
  .argument('<file>', 'questions and answers, as for bench')
  .requiredOption('--out <folder>', 'where the runs and labels.jsonl go; the same command resumes')
  .addOption(
    new Option('--method <method>', 'binary search, or an estimate at every step')
      .choices(LABELLERS.map(({ id }) => id))
      .default('omega'),
  )
  .option('--limit <n>', 'use the first n problems', wholeNumber(1))
  .option('--max-tokens <n>', 'stop once the job has generated this many in all', wholeNumber(1))
  .option('--fresh-numbers', "change each GSM8K problem's numbers, and work out its answer again")
  .addOption(
    new Option(
      '--own-solutions',
      "find the first error in the file's own solutions, given as {problem, steps, gold}",
    ).conflicts('freshNumbers'),
  )
  .option(
    '--rollouts <k>',
    'how many rollouts estimate the value of a step',
    wholeNumber(1, MAX_SAMPLES),
    DEFAULT_LABELLING.rollouts,
  )
  .option(
    '--searches <n>',
    'how many solutions of a problem are labelled',
    wholeNumber(1),
    DEFAULT_LABELLING.searches,
  )
  .option(
    '--screening <n>',
    'drop a problem if this many rollouts are all right or all wrong',
    wholeNumber(1),
    DEFAULT_LABELLING.screening,
  )
  .option(
    '--alpha <a>',
    "OmegaPRM's α: a lower one more strongly prefers rollouts from states that usually end right",
    share,
    DEFAULT_LABELLING.alpha,
  )
  .option(
    '--beta <b>',
    "OmegaPRM's β: a lower one more strongly prefers short rollouts",
    share,
    DEFAULT_LABELLING.beta,
  )
  .option(
    '--length <tokens>',
    "OmegaPRM's L: a rollout's priority is multiplied by β for every this many tokens",
    positiveNumber,
    DEFAULT_LABELLING.length,
  )
  .option(
    '--exploration <c>',
    "OmegaPRM's c: a higher one more strongly prefers states that were seldom searched",
    zeroOrMore,
    DEFAULT_LABELLING.exploration,
  )
  .action(labelAndSave);

async function labelAndSave(file: string, flags: Flags): Promise<void> {
  const { out, task, limit, maxTokens } = flags;
  if (writesPrograms(flags.task))
    throw new InputError('Rollouts are judged by a known answer. To label code, use "stepscope mutate".');
  const resumed = await withSavedStepLimit(flags, jobFolder(out));
  const settings = { ...settingsFrom(resumed, flags.method), labelling: labellingSchema.parse(flags) };
  const problems = flags.ownSolutions
    ? await readOwnSolutions(file, flags)
    : (await chooseProblems(file, flags, settings.seed)).map(({ value: { text, gold }, where }) => ({
        text,
        task,
        gold,
        where,
      }));
  const folder = jobFolder(out);
  const [labelsFile, summaryFile] = outputsIn(out, file, (await folder.numbers()).length > 0);
  for (const output of [labelsFile, summaryFile]) await checkOutput(output);

  const begun = { ...(await modelsIn(folder)), prm: undefined };
  const { models, signal } = interruptible(
    await prepareModels(withSavedModels(flags, begun), { generator: true, prm: false }),
  );
  const runs = await label({ problems, settings, limit, maxTokens }, models, folder, {
    signal,
    onProgress: showJobProgress,
  }).finally(clearProgress);

  const summary = summariseLabelling(runs);
  await writeOutputs([labelsFile, toJsonLines(runs.flatMap(labelsIn))], [summaryFile, toJsonFile(summary)]);
  if (summary.unfinished > 0)
    note(
      `Not finished: ${plural(summary.unfinished, 'problem')}. Run the command again${signal.aborted ? '' : ' with a larger --max-tokens'} to go on.`,
    );
  if (summary.withoutAnswer > 0)
    note(
      `${plural(summary.withoutAnswer, 'rollout')} gave no answer within ${plural(settings.maxSteps, 'step')} (--max-steps). A step that has only such rollouts gets no label.`,
    );
  const found = flags.ownSolutions ? runs.map(firstErrorIn) : undefined;
  if (flags.json) return printJson({ ...summary, solutions: found });
  const lines = found?.map((own, index) => `${problems[index].where}: ${describeFirstError(own)}`) ?? [];
  print([...lines, describe(summary)].join('\n'));
}

async function readOwnSolutions(file: string, flags: Flags): Promise<LabelPlan['problems']> {
  const solutions = await readAsFlagged(flags, async (options) =>
    readSolutions(await readText(file, flags.encoding), nameOf(file), options),
  );
  return solutions.map(({ value: { problem, steps, gold }, where }) => {
    if (gold !== undefined && steps.length > 0)
      return { text: problem, task: flags.task, gold, steps, where };
    throw new InputError(`${where} needs its steps, and the problem's right answer as "gold".`);
  });
}

/** Counted from 0, -1 where rollouts found none, and null where they could not tell. */
function firstErrorIn(run: Run): { firstError: number | null; stoppedBecause: string } {
  const tree = foldEvents(run.events);
  const isSettled = tree.stopped?.reason === 'searches' || tree.stopped?.reason === 'exhausted';
  const error = tree.nodes.find(({ isFirstError }) => isFirstError);
  return {
    firstError: isSettled ? (error?.depth ?? 0) - 1 : null,
    stoppedBecause: describeStop(tree, run.settings),
  };
}

function describeFirstError({ firstError, stoppedBecause }: ReturnType<typeof firstErrorIn>): string {
  if (firstError === null) return `not known, because ${stoppedBecause}`;
  return firstError < 0 ? 'no wrong step found' : `the first wrong step is step ${firstError + 1}`;
}

/** Both are made again from the folder's runs. Without those, they are all that is left of another job. */
function outputsIn(folder: string, input: string, hasRuns: boolean): Output[] {
  const name = 'made by "omega" from runs in its folder';
  const labels = labelsBy('omega', (records) => hasRuns && records.every(({ values }) => values));
  const kinds: Record<string, OutputKind> = {
    // They are not counted, because a newly found error takes away the labels after it.
    'labels.jsonl': { name, recognise: async (file) => (await labels.recognise(file)) && {} },
    'summary.json': openingWith(name, (opening) => hasRuns && opening.includes('"dropped"')),
  };
  return Object.entries(kinds).map(([file, kind]) => ({ path: join(folder, file), kind, inputs: [input] }));
}

async function chooseProblems(file: string, flags: Flags, seed: number): Promise<Located<GoldProblem>[]> {
  const problems = await readWorkedProblems(file, flags);
  if (!flags.freshNumbers) return problems;
  const fresh = problems.flatMap(({ value: { text, solution = '' }, where }) => {
    const value = withFreshNumbers(text, solution, seed);
    return value ? { value, where } : [];
  });
  if (fresh.length === 0)
    throw new InputError(
      `${nameOf(file)} has no problem whose numbers can be changed. That takes a solution with notes such as <<3*5=15>>.`,
    );
  note(`${fresh.length} of ${plural(problems.length, 'problem')} can be given fresh numbers.`);
  return fresh;
}

function describe({ problems, dropped, labels, firstErrors, rollouts, tokens }: LabellingSummary): string {
  return formatTable([
    ['Problems labelled', formatCount(problems)],
    [
      'Problems dropped',
      `${formatCount(dropped.allRight)} always right, ${formatCount(dropped.allWrong)} always wrong`,
    ],
    ['Steps labelled', `${formatCount(labels.positive)} positive, ${formatCount(labels.negative)} negative`],
    ['First errors found', formatCount(firstErrors)],
    [
      'Rollouts',
      `${formatCount(rollouts.screening)} from problems, ${formatCount(rollouts.steps)} from steps`,
    ],
    ['Tokens generated', formatCount(tokens)],
  ]);
}
