import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBenchmark } from '../../app/benchmark/state';
import { saveAs } from '../../app/download';
import { generatorName, prmName } from '../../app/models/names';
import type { Row } from '../../evaluate/benchmark';
import { type Estimate, formatPoints } from '../../evaluate/metrics';
import { summaryCsv } from '../../formats/results-csv';
import { type Aggregation, AGGREGATION_NAMES, type Ranking } from '../../run/aggregate';
import { withDefaults } from '../../run/run';
import { readsSetting } from '../../search/methods';
import { Button } from '../button';
import { Panel, Scrolling } from '../workbench/frame';
import { Share } from './share';

const AS_RUN = 'as run';

export function SummaryTable({ rows }: { rows: readonly Row[] }): ReactNode {
  const { models, settings } = rows[0].entry;
  const differences = rows.flatMap(({ summary }) => summary.againstCot ?? []);
  const reach = Math.max(...differences.flatMap(({ interval }) => interval.map(Math.abs)));
  return (
    <Panel title="Accuracy" tools={<CsvButton name="summary.csv" content={() => summaryCsv(rows)} />}>
      <p className="hint">
        {generatorName(models.generator)}
        {models.prm !== undefined && ` with the PRM “${prmName(models.prm)}”`}, at temperature{' '}
        {settings.temperature}, where a row does not say otherwise. Intervals are 95%, and differences are
        paired by problem.
      </p>
      <Scrolling label="Methods">
        <thead>
          <tr>
            <th scope="col">Method</th>
            <th scope="col">Accuracy</th>
            {differences.length > 0 && (
              <th scope="col" colSpan={2}>
                Against chain of thought, in points
              </th>
            )}
            <th scope="col" className="number">
              Problems
            </th>
            <th scope="col" className="number">
              Tokens each
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, entry, accuracy, summary: { total, failed, tokens, againstCot } }) => (
            <tr key={id}>
              <th scope="row">
                {name} {id === entry.settings.method && <span className="figures">{sizeOf(entry)}</span>}
              </th>
              <td>
                <Share estimate={accuracy} />
              </td>
              {differences.length > 0 && <Difference estimate={againstCot} reach={reach} />}
              <td className="number">
                {failed > 0 && <span className="failure">{failed} failed of </span>}
                {total}
              </td>
              <td className="number">{Math.round(tokens / total).toLocaleString('en')}</td>
            </tr>
          ))}
        </tbody>
      </Scrolling>
      {rows.some(({ entry }) => entry.trials.some(({ samples }) => samples?.at(0)?.steps.length)) && (
        <Reranking />
      )}
    </Panel>
  );
}

export function CsvButton({ name, content }: { name: string; content: () => string }): ReactNode {
  return (
    <Button
      look="quiet"
      icon={Download}
      onPress={() => saveAs(name, new Blob([content()], { type: 'text/csv' }))}
    >
      CSV
    </Button>
  );
}

function sizeOf({ settings }: Row['entry']): string {
  const letters = [
    ['N', 'samples'],
    ['B', 'bandwidth'],
    ['T', 'budget'],
  ] as const;
  return letters
    .filter(([, name]) => readsSetting(settings.method, name))
    .map(([letter, name]) => `${letter} = ${withDefaults(settings)[name]}`)
    .join(', ');
}

/** The interval is drawn about a line at zero, and is coloured only where it stays clear of that. */
function Difference({ estimate, reach }: { estimate: Estimate | undefined; reach: number }): ReactNode {
  if (!estimate) return <td colSpan={2} />;
  const {
    value,
    interval: [low, high],
  } = estimate;
  const at = (share: number): string => `${50 + (46 * share) / reach}%`;
  return (
    <>
      <td>
        <b>{formatPoints(value)}</b>{' '}
        <span className="figures">
          {formatPoints(low)} to {formatPoints(high)}
        </span>
      </td>
      <td className="forest" data-sign={low > 0 ? 'gain' : high < 0 ? 'loss' : undefined}>
        <svg aria-hidden>
          <line className="forest-zero" x1="50%" x2="50%" y1="0" y2="100%" />
          <line x1={at(low)} x2={at(high)} y1="50%" y2="50%" />
          <circle cx={at(value)} cy="50%" r="3" />
        </svg>
      </td>
    </>
  );
}

function Reranking(): ReactNode {
  const ranking = useBenchmark((state) => state.ranking);
  const change = (part: Partial<Ranking>): void => {
    const chosen = Object.entries({ ...ranking, ...part }).filter(([, value]) => value !== undefined);
    useBenchmark.setState({ ranking: Object.fromEntries(chosen) });
  };
  return (
    <div className="ranking-controls">
      <label>
        Path score
        <select
          value={ranking.aggregation ?? AS_RUN}
          onChange={({ target: { value } }) =>
            change({ aggregation: value === AS_RUN ? undefined : (value as Aggregation) })
          }
        >
          {[AS_RUN, ...AGGREGATION_NAMES].map((rule) => (
            <option key={rule}>{rule}</option>
          ))}
        </select>
      </label>
      <label>
        Neutral counts as
        <select
          value={ranking.neutralIsRight === undefined ? AS_RUN : ranking.neutralIsRight ? 'right' : 'wrong'}
          onChange={({ target: { value } }) =>
            change({ neutralIsRight: value === AS_RUN ? undefined : value === 'right' })
          }
        >
          {[AS_RUN, 'right', 'wrong'].map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      </label>
      <span className="hint">These re-rank the finished solutions; nothing is searched again.</span>
    </div>
  );
}
