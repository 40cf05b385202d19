import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { rowsOf } from '../evaluate/benchmark';
import { curvesOf } from '../evaluate/curves';
import { type Results, withRanking } from '../evaluate/results';
import { chartToSvg } from '../formats/charts/draw';
import { chartsOf } from '../formats/charts/results-charts';
import { summaryCsv, trialsCsv } from '../formats/results-csv';
import {
  holdsResults,
  type NamedText,
  problemNumberOf,
  RESULTS_NAME,
  serialiseResults,
} from '../formats/results-file';
import type { Ranking } from '../run/aggregate';
import { InputError } from '../run/errors';
import { fileError, writeWhole } from './disk';
import { readText } from './files';

/** The run files that a folder has, by the number of their problem. */
export async function problemFilesIn(folder: string): Promise<Map<number, string>> {
  const names = await namesIn(folder);
  return new Map(
    names.flatMap((name): [number, string][] => {
      const number = problemNumberOf(name);
      return number === undefined ? [] : [[number, join(folder, name)]];
    }),
  );
}

/** A results file, or all that a benchmark's folder holds. */
export async function resultFilesAt(path: string): Promise<NamedText[]> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const paths = isFolder
    ? (await namesIn(path)).filter(holdsResults).map((name) => join(path, name))
    : [path];
  if (paths.length === 0)
    throw new InputError(`${path} holds no results. Give a folder that "bench --out" wrote.`);
  return paths.map((name) => ({ name, read: () => readText(name) }));
}

/** The results as they ran, and their tables and charts under `ranking`. */
export async function writeResults(
  folder: string,
  results: Results,
  ranking: Partial<Ranking> = {},
): Promise<void> {
  const rows = rowsOf(withRanking(results, ranking));
  const files = [
    [RESULTS_NAME, serialiseResults(results)],
    ['summary.csv', summaryCsv(rows)],
    ['problems.csv', trialsCsv(results, rows)],
    ...chartsOf(rows, curvesOf(results, ranking)).map((chart) => [`${chart.id}.svg`, chartToSvg(chart)]),
  ];
  for (const [name, content] of files) await writeWhole(join(folder, name), content);
}

async function namesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw fileError('read', folder, error);
  });
  return names.sort();
}
