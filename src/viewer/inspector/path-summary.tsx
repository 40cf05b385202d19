import { type ReactNode, useState } from 'react';
import { pathScore } from '../../run/aggregate';
import { describeStop } from '../../run/describe';
import { rankSolutions } from '../../run/paths';
import type { StepNode } from '../../run/tree';
import { formatScore } from '../../run/words';
import { isRight, taskById } from '../../tasks';
import { asRead } from '../../tasks/task';
import { ProgramResult } from '../code/program-result';
import { useRanking } from '../context';
import { RankingControls } from '../ranking-controls';
import type { Side } from '../scene';
import { answerOf } from '../tree/step-status';

interface Props {
  side: Side;
  path: readonly StepNode[];
  onChoose: (step: StepNode) => void;
}

const MAX_RANKED = 6;

export function PathSummary({ side, path, onChoose }: Props): ReactNode {
  const { run, tree } = side;
  const ranking = useRanking();
  const [showsInput, setShowsInput] = useState(false);
  const last = path[path.length - 1];
  const ranked = rankSolutions(tree, ranking);
  const hasScores = (!run.settings.labelling && !run.source) || tree.nodes.some(({ verdict }) => verdict);
  // A program is known by its last line.
  const describeAnswer = (node: StepNode): string => {
    const answer = answerOf(node, run) ?? null;
    const right = isRight(answer, run);
    return answer === null
      ? 'no answer'
      : `${answer.split('\n').at(-1)?.trim()}${right === undefined ? '' : right ? ' (right)' : ' (wrong)'}`;
  };
  const task = taskById(run.problem.task);

  return (
    <div className="path-summary">
      {last.ends &&
        (task.programOf ? (
          <ProgramResult side={side} body={answerOf(last, run) ?? ''} />
        ) : (
          <p>The last step gives {describeAnswer(last)}.</p>
        ))}
      {tree.stopped && <p>The search stopped because {describeStop(tree, run.settings)}.</p>}
      {hasScores && (
        <>
          <RankingControls tree={tree} label="Path score rule">
            Path score <b>{formatScore(pathScore(last, ranking))}</b>, by
          </RankingControls>
          <p className="hint">A new rule re-ranks; it does not search again.</p>
        </>
      )}
      {hasScores && ranked.length > 1 && (
        <ol className="ranking" aria-label="Complete solutions, best first">
          {ranked.slice(0, MAX_RANKED).map(({ node, score }) => (
            <li key={node.id}>
              <button aria-pressed={node === last} onClick={() => onChoose(node)}>
                <span>{describeAnswer(node)}</span> <b>{formatScore(score)}</b>
              </button>
            </li>
          ))}
        </ol>
      )}
      <details onToggle={({ currentTarget }) => setShowsInput(currentTarget.open)}>
        <summary>The exact text that the models saw</summary>
        {showsInput && run.prompt === undefined && (
          <p className="hint">This run did not record its prompt.</p>
        )}
        {showsInput && (
          <ModelInput
            prompt={run.prompt}
            separator={task.separator}
            separatorLeads={task.separatorLeads}
            path={path}
          />
        )}
        {showsInput && run.prmInput && (
          <>
            <p className="hint">That was the generator’s. The PRM saw:</p>
            <ModelInput {...run.prmInput} path={path} />
          </>
        )}
      </details>
    </div>
  );
}

function ModelInput(props: {
  prompt?: string;
  separator: string;
  separatorLeads?: boolean;
  path: readonly StepNode[];
}): ReactNode {
  return (
    <pre>
      {props.prompt}
      <b>{props.path.map(({ text }) => asRead(text, props)).join('')}</b>
    </pre>
  );
}
