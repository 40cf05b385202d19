import { rowsOf, summarise } from '../evaluate/benchmark';
import { curvesOf } from '../evaluate/curves';
import { formatDifference, formatEstimate, formatPercent } from '../evaluate/metrics';
import type { Results } from '../evaluate/results';
import type { Ranking } from '../run/aggregate';
import { plural } from '../run/describe';
import { formatTable, note, printable } from './terminal';

/** What `--json` prints. */
export function resultsToJson(results: Results, ranking?: Partial<Ranking>): object {
  return { methods: summarise(results), curves: curvesOf(results, ranking)?.lines };
}

export function formatResults(results: Results, ranking?: Partial<Ranking>): string {
  const rows = rowsOf(results);
  const hasCot = rows.some(({ baseline }) => baseline);
  const methods = formatTable([
    [
      'Method',
      'Accuracy',
      'Tokens a problem',
      rows.length > 1 ? `Against ${hasCot ? 'cot' : rows[0].id}` : '',
    ],
    ...rows.map(({ id, accuracy, summary: { tokens, total, gain, againstCot } }) => {
      const difference = hasCot ? againstCot : gain;
      return [
        printable(id),
        formatEstimate(accuracy),
        (tokens / total).toFixed(0),
        difference ? formatDifference(difference) : '',
      ];
    }),
  ]);
  const lines = Object.entries(curvesOf(results, ranking)?.lines ?? {});
  if (lines.length === 0) return methods;
  const curves = formatTable([
    ['From one pool', ...lines[0][1].map(({ samples }) => `N = ${samples}`)],
    ...lines.map(([name, points]) => [
      name === 'any' ? 'any sample right' : name,
      ...points.map(({ accuracy }) => formatPercent(accuracy.value)),
    ]),
  ]);
  return `${methods}\n\n${curves}`;
}

export function noteFailures({ entries }: Results): void {
  const failed = entries.flatMap(({ trials }) => trials).filter(({ error }) => error !== undefined);
  const count = new Set(failed.map(({ problem }) => problem)).size;
  if (count > 0)
    note(
      `warning: ${plural(count, 'problem')} failed, counted as wrong. Problem ${failed[0].problem}: ${failed[0].error}`,
    );
}
