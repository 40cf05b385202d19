import { Dices, Scale } from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Row } from '../../evaluate/benchmark';
import type { Results } from '../../evaluate/results';
import { type Cause, causeName, describeWhy } from '../../evaluate/why/causes';
import { countCauses, whyOfTrial } from '../../evaluate/why/counts';
import { whyCsv } from '../../formats/findings-csv';
import { isOpenToEvidence } from '../../jobs/examine';
import { DEFAULT_LABELLING } from '../../run/run';
import { plural } from '../../run/words';
import { Button } from '../../viewer/controls/button';
import { StepText } from '../../viewer/step-text';
import { useBusy } from '../models/activity';
import { attempt } from '../shell/interface';
import { problemsWithRuns } from '../storage/benchmarks';
import { Panel, Scrolling } from '../workbench/panel';
import { Percentage } from '../workbench/percentage';
import { CsvButton } from './csv-button';
import { MethodName } from './method-name';
import { useReview } from './review-state';
import { useBenchmark } from './state';
import { examineBenchmark, showDecidingMoment } from './why';

const SIDES = { lost: 'Why it lost', won: 'Why it won' } as const;
const HEADINGS: Record<Cause, string> = {
  'rejected-right': 'Rejected a right step',
  'accepted-wrong': 'Accepted a wrong step',
  outranked: 'Right answer outranked',
  'never-sampled': 'Never sampled one',
  budget: 'Out of budget',
  unreadable: 'Answer unreadable',
  failed: 'Failed',
  unknown: 'Unknown',
  'first-try': 'First try was right',
  'rejected-wrong': 'Rejected a wrong step',
  'outranked-wrong': 'Outranked a wrong answer',
  luck: 'Luck',
};
const PAGE = 8;

interface Props {
  id: string;
  results: Results;
  rows: readonly Row[];
}

export function WhyPanel({ id, results, rows }: Props): ReactNode {
  const { side, cell } = useBenchmark((state) => state.why);
  const counts = useMemo(() => rows.map(({ entry }) => countCauses(entry)), [rows]);
  const hasTrees = useHasTrees(id, results);
  const hasFailures = counts.some(({ lost }) => lost.failed > 0);
  const causes = (Object.keys(counts[0][side]) as Cause[]).filter(
    (cause) => cause !== 'failed' || hasFailures,
  );
  const chosen = rows.find((row) => row.id === cell?.row);

  return (
    <Panel title="Why" tools={<CsvButton name="why.csv" content={() => whyCsv(rows)} />}>
      <p className="hint">
        Each problem is put down to the moment that decided it, as far as the other methods’ samples and the
        exact checks show. The ceiling is how often a right answer was anywhere in the tree.
        {hasTrees ? ' Choose a count to see its trees.' : ' These results came without their trees.'}
      </p>
      <div className="row" ref={scrollHereOnReturn}>
        <div className="segments" role="group" aria-label="Problems to explain">
          {(Object.keys(SIDES) as (keyof typeof SIDES)[]).map((name) => (
            <button
              key={name}
              aria-pressed={name === side}
              onClick={() => useBenchmark.setState({ why: { side: name } })}
            >
              {SIDES[name]}
            </button>
          ))}
        </div>
      </div>
      <Scrolling label={SIDES[side]}>
        <thead>
          <tr>
            <th scope="col" className="wraps">
              Method
            </th>
            {causes.map((cause) => (
              <th key={cause} scope="col" className="cause" title={causeName(cause)}>
                {HEADINGS[cause]}
              </th>
            ))}
            <th scope="col">Ceiling</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={row.id}>
              <th scope="row" className="wraps">
                <MethodName row={row} rows={rows} />
              </th>
              {causes.map((cause) => {
                const count = (counts[index][side] as Partial<Record<Cause, number>>)[cause] ?? 0;
                const isChosen = row === chosen && cause === cell?.cause;
                const choose = (): void => {
                  useBenchmark.setState({
                    why: { side, cell: isChosen ? undefined : { row: row.id, cause } },
                  });
                  // The list may open below the fold.
                  requestAnimationFrame(() =>
                    document.querySelector('.cause-list')?.scrollIntoView({ block: 'nearest' }),
                  );
                };
                return (
                  <td key={cause} className="cause">
                    {count === 0 ? (
                      <span className="hint">0</span>
                    ) : (
                      <button
                        className="heat"
                        style={{ '--share': 0.15 + count / row.summary.total } as CSSProperties}
                        aria-pressed={isChosen}
                        aria-label={`${count}: ${row.name}, ${HEADINGS[cause].toLowerCase()}`}
                        onClick={choose}
                      >
                        {count}
                      </button>
                    )}
                  </td>
                );
              })}
              <td>
                <Percentage estimate={counts[index].ceiling} />
              </td>
            </tr>
          ))}
        </tbody>
      </Scrolling>
      {chosen && cell && (
        <CauseList
          key={`${side} ${cell.row} ${cell.cause}`}
          {...{ id, results, hasTrees }}
          row={chosen}
          cause={cell.cause}
          isWon={side === 'won'}
        />
      )}
    </Panel>
  );
}

function CauseList({
  id,
  results,
  row,
  cause,
  isWon,
  hasTrees,
}: Omit<Props, 'rows'> & { row: Row; cause: Cause; isWon: boolean; hasTrees: boolean }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const isBusy = useBusy();
  const { trials, settings, models } = row.entry;
  const known = new Map(results.problems.map((problem) => [problem.number, problem]));
  const problems = trials.flatMap((trial) => {
    const why = whyOfTrial(trial, settings);
    return trial.right === isWon && why.cause === cause
      ? {
          number: trial.problem,
          name: String(known.get(trial.problem)?.id ?? trial.problem),
          sentence: describeWhy(why),
        }
      : [];
  });
  const { rollouts } = DEFAULT_LABELLING;
  const canExamine =
    hasTrees &&
    problems.length > 0 &&
    isOpenToEvidence(cause, settings) &&
    results.problems.every(({ gold }) => gold !== undefined);

  return (
    <section className="cause-list" aria-label="Problems with this cause">
      <div className="row spread">
        <h4>
          {causeName(cause)}{' '}
          <span className="figures">{`${row.name}, ${plural(problems.length, 'problem')}`}</span>
        </h4>
        {canExamine && (
          <div className="row">
            <Button
              icon={Dices}
              disabled={isBusy}
              title={`In each search that is not settled, finishes the steps in question ${rollouts} times`}
              onPress={() => examineBenchmark(id, models, rollouts)}
            >
              Settle by rollouts
            </Button>
            <Button
              icon={Scale}
              disabled={isBusy}
              title="Scores each search that is not settled with the PRM that is chosen under Models"
              onPress={() => examineBenchmark(id, models)}
            >
              Ask a second PRM
            </Button>
          </div>
        )}
      </div>
      {problems.length === 0 && <p className="hint">No problem has this cause any more.</p>}
      <ul>
        {problems.slice(0, shown).map(({ number, name, sentence }, index) => (
          <li key={number}>
            <button
              disabled={!hasTrees}
              onClick={() => void attempt(() => showDecidingMoment({ id, row, problems }, index))}
            >
              <span className="cause-problem">
                <span className="figures">{name}</span> <StepText text={known.get(number)?.text ?? ''} />
              </span>
              <span className="hint">{sentence}</span>
            </button>
          </li>
        ))}
      </ul>
      {problems.length > shown && (
        <Button onPress={() => setShown(4 * shown)}>Show more ({problems.length - shown} left)</Button>
      )}
    </section>
  );
}

/** A frame later, because a page that has just been opened starts at its top. */
function scrollHereOnReturn(element: HTMLElement | null): void {
  if (!element || !useReview.getState().isReturning) return;
  useReview.setState({ isReturning: false });
  requestAnimationFrame(() => element.scrollIntoView());
}

function useHasTrees(id: string, results: Results): boolean {
  const [hasTrees, setHasTrees] = useState(false);
  useEffect(() => {
    let isCurrent = true;
    void problemsWithRuns(id)
      .catch(() => [])
      .then(({ length }) => isCurrent && setHasTrees(length > 0));
    return () => void (isCurrent = false);
  }, [id, results]);
  return hasTrees;
}
