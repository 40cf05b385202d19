import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActivity } from '../app/activity';
import { useScoresHidden } from '../app/interface';
import type { Scene, Side } from '../app/scene';
import { useWorkspace } from '../app/workspace';
import { plural, STOP_DESCRIPTIONS } from '../run/describe';
import { partingDepth } from '../run/paths';
import type { Run } from '../run/run';
import { methodName } from '../search/methods';
import { describeSetting, differences } from '../search/setting-names';
import { AnswerText } from './step-text';
import { Tally } from './tally';
import { isRight } from './tree/step-status';
import { TreeView } from './tree/tree-view';

/** A run's method, and the settings in which it differs from the run beside it. */
export function sideName({ settings }: Run, runs: readonly Run[]): string {
  const names = new Set(runs.flatMap((other) => differences(settings, other.settings)));
  return [methodName(settings.method), ...[...names].map((name) => describeSetting(settings, name))].join(
    ', ',
  );
}

export function Pane({ scene, side }: { scene: Scene; side: Side }): ReactNode {
  const open = useWorkspace((state) => state.open);
  const drafts = useActivity(({ live }) => (live?.run === open ? live?.drafts[side.index] : undefined));
  const name = sideName(side.run, scene.file.runs);
  const { cost, prmCalls, backtracks } = side.tree;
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
          <span>{plural(cost.generated, 'token')}</span>
          <span>{plural(prmCalls, 'PRM call')}</span>
          {backtracks > 0 && <span>{plural(backtracks, 'backtrack')}</span>}
          <span>{(cost.ms / 1000).toFixed(cost.ms < 10_000 ? 1 : 0)} s</span>
        </p>
      </header>
      <Tally side={side} />
      <TreeView
        name={name}
        scene={scene}
        side={side}
        drafts={(scene.atEnd && drafts) || []}
        partsAt={useScoresHidden() ? undefined : partingDepth(scene.sides.map(({ tree }) => tree))}
      />
    </section>
  );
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
    const wasSearched = run.events.at(0)?.type === 'added' || current.depth > 0;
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
  if (!finished || finished.answer === null) {
    return (
      <span className="outcome" title={title}>
        {stopped.reason === 'user' ? 'Stopped' : 'No answer'}
      </span>
    );
  }
  const right = isRight(finished.answer, run);
  const Icon = right ? Check : X;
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
