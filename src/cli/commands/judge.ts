import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { Command } from 'commander';
import { compareJudges, type Judged } from '../../evaluate/compare-judges';
import { assess, drawSolutions, type PrmJudgement } from '../../evaluate/judgement';
import { parseJudgement, serialiseJudgement } from '../../formats/judgement-file';
import { readLabelledSolutions } from '../../formats/read-solutions';
import { JUDGEMENT_FILE } from '../../formats/stamps';
import { judge, type JudgementStore, type JudgePlan, withOutcomeAsPrm } from '../../jobs/judge';
import type { Engine } from '../../models/engine';
import { NO_PRM } from '../../models/exact';
import { numberedName } from '../../run/judges';
import { type SearchSettings, thresholdsFor } from '../../run/run';
import { servedName } from '../../run/served';
import { taskById } from '../../tasks';
import { nameOf, readText } from '../files';
import { wholeNumber } from '../flag-values';
import { type CommonFlags, withModelFlags, withSettingFlags } from '../flags';
import { type InputFlags, readAsFlagged, withSkipFlag, withSolutionFlags } from '../input';
import { type JudgeFlags, listJudges } from '../models/judge-list';
import { type PreparedModels, prepareModels } from '../models/prepare-models';
import { stampedAs } from '../output/kinds';
import { checkOutput, writeOutputs } from '../output/output';
import { formatAssessment, formatJudges } from '../print-judges';
import { withSavedModels } from '../saved-models';
import { clearProgress, note, print, printJson, showJobProgress } from '../terminal';

interface Flags extends CommonFlags, InputFlags, Pick<SearchSettings, 'rejectBelow' | 'acceptFrom'> {
  arithmeticCheck: boolean;
  limit?: number;
  seed: number;
  out?: string;
}

export const judgeCommand = withSettingFlags(
  withModelFlags(withSkipFlag(withSolutionFlags(new Command('judge')))),
  'rejectBelow',
  'acceptFrom',
)
  .description(
    'measure a judge on solutions whose steps are labelled, or repeat --prm, --prm-endpoint or --orm to compare several',
  )
  .argument('<file>', 'ProcessBench, PRMBench, or any other file of labelled steps that "inspect" reads')
  .option('--orm <id>', 'an outcome model, which judges each step as if the solution ended there')
  .option('--limit <n>', 'use n solutions, drawn at random', wholeNumber(1))
  .option('--seed <n>', 'the seed by which --limit draws them', wholeNumber(0), 0)
  .option(
    '--out <file>',
    'save the verdicts, to open in the page and to resume from; a second judge gets FILE-2',
  )
  .action(judgeAndPrint);
const namedJudges = listJudges(judgeCommand);

async function judgeAndPrint(file: string, flags: Flags): Promise<void> {
  const labelled = await readAsFlagged(flags, async (options) =>
    readLabelledSolutions(await readText(file, flags.encoding), nameOf(file), {
      ...options,
      task: taskById(flags.task),
    }),
  );
  const records = drawSolutions(labelled, flags.limit, flags.seed);
  const plan = {
    source: basename(file),
    solutions: records.map(({ value, where }) => ({ ...value, where })),
  };
  // Every judge and file is checked before the first starts its work.
  const jobs = [];
  const wanted: Partial<JudgeFlags>[] = namedJudges.length > 0 ? namedJudges : [{}];
  for (const [index, own] of wanted.entries()) {
    const store = flags.out === undefined ? undefined : await judgementFile(numbered(flags.out, index), file);
    const models = await prepareModels(
      own.orm === undefined
        ? withSavedModels({ ...flags, ...own }, await store?.read())
        : { ...flags, ...own, prm: NO_PRM },
      { generator: false, prm: true, orm: own.orm !== undefined },
      { endpoint: flags.endpoint, prmEndpoint: namedJudges.find((judge) => judge.prmEndpoint)?.prmEndpoint },
    );
    jobs.push({ store, models });
  }

  const judged: (Judged & { prm: string })[] = [];
  for (const { store, models } of jobs) {
    const { prm, thresholds, solutions } = await judgeAndRelease(plan, models, store);
    const rule = { thresholds: thresholdsFor(flags, thresholds), arithmeticCheck: flags.arithmeticCheck };
    judged.push({ prm, solutions, rule });
  }
  report(judged, flags.json);
}

/** So that only one judge at a time takes up memory. */
async function judgeAndRelease(
  plan: JudgePlan,
  models: PreparedModels,
  store?: JudgementStore,
): Promise<PrmJudgement> {
  let engine: Engine | undefined;
  try {
    const tracked = { ...models, load: async () => (engine = await models.load()) };
    return await judge(plan, models.names.orm === undefined ? tracked : withOutcomeAsPrm(tracked), store, {
      onProgress: showJobProgress,
    });
  } finally {
    clearProgress();
    await engine?.release();
  }
}

function report(judged: readonly (Judged & { prm: string })[], asJson?: boolean): void {
  const assessed = judged.map(({ prm, solutions, rule }) => ({ ...assess(solutions, rule), prm, ...rule }));
  if (judged.length === 1) return asJson ? printJson(assessed[0]) : print(formatAssessment(assessed[0]));
  const names: string[] = [];
  for (const { prm } of judged) names.push(numberedName(servedName(prm) ?? prm, names));
  if (names.some((name) => / #\d+$/.test(name)))
    note(
      'Judges of one name are numbered in the order of their flags. On the steps API, --prm-model gives a name.',
    );
  const judges = assessed.map((own, index) => ({
    ...own,
    name: names[index],
    againstFirst: index > 0 ? compareJudges(judged[index], judged[0]) : undefined,
  }));
  if (asJson) printJson({ ...assessed[0], judges });
  else print(formatJudges(judges));
}

/** verdicts.json, and then verdicts-2.json. */
function numbered(path: string, index: number): string {
  return index === 0 ? path : path.replace(/(\.[^./\\]*)?$/, `-${index + 1}$&`);
}

async function judgementFile(path: string, input: string): Promise<JudgementStore> {
  const output = { path, kind: stampedAs(JUDGEMENT_FILE), inputs: [input] };
  await checkOutput(output);
  return {
    place: path,
    read: async () =>
      statSync(path, { throwIfNoEntry: false })?.size
        ? parseJudgement(await readText(path), path)
        : undefined,
    write: (judgement) => writeOutputs([output, serialiseJudgement(judgement)]),
  };
}
