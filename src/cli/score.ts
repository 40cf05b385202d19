import { Command } from 'commander';
import { bootstrap, firstErrorF1, type FirstErrors, formatEstimate, proportion } from '../evaluate/metrics';
import { solutionSchema } from '../formats/problems';
import { formatScore } from '../run/describe';
import { checkAt } from '../run/errors';
import type { Verdict } from '../run/events';
import type { Thresholds } from '../run/run';
import { falseEquation, firstError, labelOf, prmScore } from '../run/verdict';
import { judgeSolution } from '../search/judge';
import { readRecordFile } from './files';
import { type ModelFlags, withModelFlags } from './options';
import { prepareModels } from './prepare-models';
import { clearProgress, formatTable, note, print, printable, printJson, showProgress } from './terminal';

export const score = withModelFlags(new Command('score'))
  .description('score each step of written solutions, and find the first wrong one')
  .argument('<file>', '{problem, steps} records in JSON or JSON Lines, or - for standard input')
  .action(scoreAndPrint);

async function scoreAndPrint(file: string, flags: ModelFlags): Promise<void> {
  const records = await readRecordFile(file, solutionSchema);
  const prepared = await prepareModels(flags, { generator: false, prm: true });
  for (const { value, where } of records) {
    checkAt(where, () => prepared.describe({ problem: value.problem, path: value.steps }));
  }
  const engine = await prepared.load();

  const labelled: { gold: number; verdicts: Verdict[] }[] = [];
  for (const [index, { value, where }] of records.entries()) {
    showProgress(`Scoring record ${index + 1} of ${records.length}`);
    const judgements = await judgeSolution(engine, { problem: value.problem, path: value.steps }, flags);
    const verdicts = judgements.map(({ verdict }) => verdict);
    if (value.label !== undefined) labelled.push({ gold: value.label, verdicts });
    clearProgress();
    if (flags.json) printJson(toJson(verdicts));
    else print(describe(where, value.steps, verdicts));
  }
  const { thresholds } = prepared.names;
  if (labelled.length === records.length && thresholds)
    reportAgreement(labelled, thresholds, flags.arithmeticCheck);
}

function toJson(verdicts: readonly Verdict[]): object {
  const labels = verdicts.map(({ label }) => label);
  return {
    scores: verdicts.map(({ score }) => score),
    labels,
    firstError: firstError(labels),
    prmScores: verdicts.map(({ probabilities }) => prmScore(probabilities)),
  };
}

function describe(where: string, steps: readonly string[], verdicts: readonly Verdict[]): string {
  const error = firstError(verdicts.map(({ label }) => label));
  const rows = verdicts.map(({ score, label, findings }, index) => {
    const wrong = falseEquation(findings);
    const text = printable(steps[index]) + (wrong ? `  (false: it makes ${wrong.actual})` : '');
    return [`  ${index + 1}`, formatScore(score), label, text];
  });
  const heading = `${where}: ${error < 0 ? 'no wrong step found' : `the first wrong step is step ${error + 1}`}`;
  return rows.length > 0 ? `${heading}\n${formatTable(rows)}\n` : `${heading}\n`;
}

/** Where records carry their true first error, as ProcessBench's do. */
function reportAgreement(
  records: readonly { gold: number; verdicts: Verdict[] }[],
  thresholds: Thresholds,
  withCheck: boolean,
): void {
  const report = (signal: string, judge: (verdict: Verdict) => Verdict['label']): void => {
    const results = records.map(({ gold, verdicts }): FirstErrors => ({
      gold,
      predicted: firstError(verdicts.map(judge)),
    }));
    const [faulty, clean] = [true, false].map((isFaulty) => {
      const group = results.filter(({ gold }) => gold >= 0 === isFaulty);
      return proportion(group.filter(({ gold, predicted }) => gold === predicted).length, group.length);
    });
    if (faulty.n > 0 && clean.n > 0)
      note(`${signal}: F1 ${formatEstimate(bootstrap(results, firstErrorF1))}`);
    if (faulty.n > 0) note(`${signal}: first error found in ${formatEstimate(faulty)}`);
    if (clean.n > 0) note(`${signal}: clean solution passed in ${formatEstimate(clean)}`);
  };
  report('PRM alone', ({ probabilities }) => labelOf(probabilities, thresholds));
  if (withCheck) report('With the arithmetic check', ({ label }) => label);
}
