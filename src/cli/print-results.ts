import { type Row, rowsOf, summarise } from '../evaluate/benchmark';
import { type Curves, curvesOf } from '../evaluate/curves';
import { againstVotes } from '../evaluate/equal-tokens';
import { formatDifference, formatEstimate, formatPercent } from '../evaluate/format';
import type { Results } from '../evaluate/results';
import type { Ranking } from '../run/aggregate';
import { plural } from '../run/words';
import { formatTable, note, printable } from './terminal';

/** What `--json` prints. */
export function resultsToJson(results: Results, ranking?: Partial<Ranking>): object {
  const curves = curvesOf(results, ranking);
  const votes = againstVotes(rowsOf(results), curves?.pool).map(
    ({ row, ...figures }) => [row.id, figures] as const,
  );
  return {
    methods: summarise(results),
    curves: curves?.lines,
    ...(curves && { equalTokens: Object.fromEntries(votes) }),
  };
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
  const curves = curvesOf(results, ranking);
  return [methods, ...(curves ? [formatCurves(curves), ...formatVotes(rows, curves)] : [])].join('\n\n');
}

function formatCurves(curves: Curves): string {
  const lines = Object.entries(curves.lines);
  return formatTable([
    ['From one pool', ...lines[0][1].map(({ samples }) => `N = ${samples}`)],
    ...lines.map(([name, points]) => [
      name === 'any' ? 'any sample right' : name,
      ...points.map(({ accuracy }) => formatPercent(accuracy.value)),
    ]),
  ]);
}

function formatVotes(rows: readonly Row[], { pool }: Curves): string[] {
  const lines = againstVotes(rows, pool).map(({ row, samples, majority, difference }) => [
    printable(row.id),
    `${formatPercent(majority.value)} at N = ${samples.toFixed(1)}`,
    formatDifference(difference),
  ]);
  return lines.length > 0
    ? [formatTable([['At equal tokens', 'Majority vote', 'Against it'], ...lines])]
    : [];
}

export function noteFailures({ entries }: Results): void {
  const failed = entries.flatMap(({ trials }) => trials).filter(({ error }) => error !== undefined);
  const count = new Set(failed.map(({ problem }) => problem)).size;
  if (count > 0)
    note(
      `warning: ${plural(count, 'problem')} failed, counted as wrong. Problem ${failed[0].problem}: ${failed[0].error}`,
    );
}
