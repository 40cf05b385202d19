import { Command, Option } from 'commander';
import { mergeJobs } from '../../evaluate/merge-jobs';
import { firstProblems, type Results, withRanking } from '../../evaluate/results';
import { readResults, withoutProblemText } from '../../formats/results-file';
import { type Aggregation, AGGREGATION_NAMES } from '../../run/aggregate';
import { InputError } from '../../run/errors';
import { resultFilesAt } from '../job-folder';
import { wholeNumber } from '../flag-values';
import { ResultsFolder } from '../output/results-folder';
import type { Findings } from '../print-findings';
import { formatResults, noteFailures, noteLimits, resultsToJson } from '../print-results';
import { note, print, printJson } from '../terminal';
import { withFindingsFlags } from './findings-flags';
import { type ChartFlags, prepareChart, withChartFlags } from './report-chart';

interface Flags extends Findings, ChartFlags {
  aggregation?: Aggregation;
  neutral?: 'right' | 'wrong';
  limit?: number;
  text: boolean;
  out?: string;
  json?: boolean;
}

export const reportCommand = withChartFlags(withFindingsFlags(new Command('report')))
  .description("merge benchmarks' results, and print them")
  .argument('<results...>', 'folders that "bench --out" wrote, or results files')
  .addOption(
    new Option(
      '--aggregation <rule>',
      'choose each answer again from the saved solutions, by this path score',
    ).choices(AGGREGATION_NAMES),
  )
  .addOption(
    new Option(
      '--neutral <as>',
      'choose each answer again, with neutral steps counted as right or as wrong',
    ).choices(['right', 'wrong']),
  )
  .option(
    '--limit <n>',
    'keep the first n problems, so that jobs of different sizes can be compared',
    wholeNumber(1),
  )
  .option('--out <folder>', 'write the merged results there, with CSV tables and SVG charts')
  .option('--no-text', 'leave the problems and every answer out of what is written')
  .option('--json', 'print JSON')
  .action(mergeAndPrint);

async function mergeAndPrint(
  paths: string[],
  { aggregation, neutral, limit = Infinity, text, out, json, ...flags }: Flags,
): Promise<void> {
  const ranking = {
    ...(aggregation && { aggregation }),
    ...(neutral && { neutralIsRight: neutral === 'right' }),
  };
  const sources = new Map<string, Results>();
  const inputs: string[] = [];
  for (const path of paths) {
    const files = await resultFilesAt(path);
    inputs.push(...files.map(({ name }) => name));
    sources.set(path, firstProblems(await readResults(files), limit));
  }
  const merged = mergeJobs([...sources.values()]);
  if (merged.entries.length === 0)
    throw new InputError(
      `No problem of this job${limit < Infinity ? `'s first ${limit}` : ''} has finished yet.`,
    );
  const results = withRanking(merged, ranking);
  const reranked = new Map([...sources].map(([path, own]) => [path, withRanking(own, ranking)]));
  const report = json
    ? resultsToJson(results, ranking, flags)
    : formatResults(results, ranking, reranked, flags);
  const saveChart = prepareChart(results, ranking, flags, inputs);
  if (out !== undefined)
    await new ResultsFolder(out, inputs).saveReport(
      text ? merged : withoutProblemText(merged),
      ranking,
      flags.baseline,
    );
  await saveChart();
  if (results.problems.length < results.size)
    note(`warning: these results have ${results.problems.length} of the job's ${results.size} problems.`);
  noteFailures(results);
  noteLimits(results);
  if (typeof report === 'string') print(report);
  else printJson(report);
}
