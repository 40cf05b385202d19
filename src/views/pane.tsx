import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActivity } from '../app/activity';
import { useScoresHidden } from '../app/interface';
import { prmName } from '../app/models/names';
import type { Scene, Side } from '../app/scene';
import { useWorkspace } from '../app/workspace';
import { plural, STOP_DESCRIPTIONS } from '../run/describe';
import type { StopReason } from '../run/events';
import { partingDepth } from '../run/paths';
import { reportOn, type Run } from '../run/run';
import { runName } from '../search/methods';
import { describeSetting, differences } from '../search/setting-names';
import { isRight } from '../tasks';
import { code } from '../tasks/code';
import { RolloutStrip } from './rollout-strip';
import { AnswerText } from './step-text';
import { Tally } from './tally';
import { TreeView } from './tree/tree-view';

const LABELLING_OUTCOMES: Partial<Record<StopReason, string>> = {
  'all-right': 'Always right',
  'all-wrong': 'Always wrong',
  tokens: 'Out of tokens',
  user: 'Stopped',
  error: 'Failed',
};

/** A run's method, and the PRM and settings in which it differs from the run beside it. */
export function sideName(run: Run, runs: readonly Run[]): string {
  const {
    settings,
    models: { prm },
  } = run;
  const names = new Set(runs.flatMap((other) => differences(settings, other.settings)));
  const scorer = prm !== undefined && runs.some(({ models }) => models.prm !== prm) ? [prmName(prm)] : [];
  return [runName(run), ...scorer, ...[...names].map((name) => describeSetting(settings, name))].join(', ');
}

export function Pane({ scene, side }: { scene: Scene; side: Side }): ReactNode {
  const open = useWorkspace((state) => state.open);
  const drafts = useActivity(({ live }) => (live?.run === open ? live?.drafts[side.index] : undefined));
  const scoresHidden = useScoresHidden();
  const name = sideName(side.run, scene.file.runs);
  const branches =
    side.run.settings.method !== 'cot' || side.finalTree.nodes.some(({ children }) => children.length > 1);
  return (
    <section
      className="pane"
      aria-label={name}
      data-wide={branches || undefined}
      data-active={scene.selected.side === side || undefined}
    >
      <header className="pane-head">
        <h2 title={name}>{name}</h2>
        <Outcome side={side} working={drafts !== undefined} />
        <p className="figures">
          {figuresOf(side).map((figure) => (
            <span key={figure}>{figure}</span>
          ))}
        </p>
      </header>
      <Tally side={side} />
      {!scoresHidden && <RolloutStrip side={side} />}
      <TreeView
        name={name}
        scene={scene}
        side={side}
        drafts={(scene.atEnd && drafts) || []}
        partsAt={
          scoresHidden || side.run.settings.labelling
            ? undefined
            : partingDepth(scene.sides.map(({ tree }) => tree))
        }
      />
    </section>
  );
}

function figuresOf({ run, tree: { nodes, cost, prmCalls, backtracks, rollouts } }: Side): string[] {
  // What another tool spent on its steps is not known.
  if (run.source)
    return [plural(nodes.length - 1, 'step'), ...(prmCalls > 0 ? [plural(prmCalls, 'PRM call')] : [])];
  return [
    plural(cost.generated, 'token'),
    run.settings.labelling ? plural(rollouts, 'rollout') : plural(prmCalls, 'PRM call'),
    ...(backtracks > 0 ? [plural(backtracks, 'backtrack')] : []),
    `${(cost.ms / 1000).toFixed(cost.ms < 10_000 ? 1 : 0)} s`,
  ];
}

function Outcome({ side: { tree, finalTree, run }, working }: { side: Side; working: boolean }): ReactNode {
  const { stopped, finished, current } = tree;
  const isLatest = tree.nodes === finalTree.nodes;
  if (working && isLatest)
    return (
      <span className="outcome" data-working>
        Working
      </span>
    );
  if (!stopped) {
    // A pasted solution that was only given more siblings has had no search.
    const wasSearched = !run.source && (run.events.at(0)?.type === 'added' || current.depth > 0);
    const wasCut = isLatest && tree.cost.generated > 0 && wasSearched;
    return (
      wasCut && (
        <span className="outcome" title="Select a step and press Continue.">
          Interrupted
        </span>
      )
    );
  }
  const title = `Stopped because ${STOP_DESCRIPTIONS[stopped.reason]}.`;
  if (run.settings.labelling) {
    const errors = tree.nodes.filter(({ isFirstError }) => isFirstError).length;
    return (
      <span className="outcome" title={title}>
        {LABELLING_OUTCOMES[stopped.reason] ?? `${plural(errors, 'error')} found`}
      </span>
    );
  }
  if (!finished || finished.answer === null) {
    return (
      <span className="outcome" title={title}>
        {stopped.reason === 'user' ? 'Stopped' : 'No answer'}
      </span>
    );
  }
  const right = isRight(finished.answer, run);
  const Icon = right ? Check : X;
  if (run.problem.task === code.id) {
    const report = reportOn(finished.answer, run);
    return (
      <span className="outcome" data-right={right} title={title}>
        {report && <Icon aria-hidden />}
        {stopped.reason === 'budget' && 'Unguided: '}
        {report ? (right ? 'Tests pass' : 'Tests fail') : 'Not tested'}
      </span>
    );
  }
  return (
    <span className="outcome" data-right={right} title={title}>
      {stopped.reason === 'budget'
        ? 'Unguided answer'
        : isLatest && finished !== finalTree.finished
          ? 'Re-ranked answer'
          : 'Answer'}{' '}
      <b>
        <AnswerText answer={finished.answer} />
      </b>
      {right !== undefined && (
        <>
          <Icon aria-hidden /> {right ? 'right' : 'wrong'}
        </>
      )}
    </span>
  );
}
