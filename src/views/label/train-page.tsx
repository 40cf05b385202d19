import { Network } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { present } from '../../app/commands/open';
import { attempt } from '../../app/interface';
import { refreshSources, useTraining } from '../../app/label/train';
import { prmName } from '../../app/models/names';
import { useWorkspace } from '../../app/workspace';
import { describeQuality } from '../../evaluate/validate-head';
import { lossChart } from '../../formats/charts/loss-chart';
import { plural } from '../../run/describe';
import type { Run } from '../../run/run';
import { foldEvents, walk } from '../../run/tree';
import { didHarm } from '../../supervise/train-head';
import { Button } from '../button';
import { ScoreChip, scoreColours } from '../score';
import { StepText } from '../step-text';
import { ChartPanel } from '../workbench/chart-panel';
import { Panel, Scrolling } from '../workbench/frame';
import { LabelFrame } from './frame';
import { HeadActions, OwnHeads } from './own-heads';
import { TrainForm } from './train-form';

const MOST_COMPARED = 40;

export function TrainPage(): ReactNode {
  const { curve, result, comparison } = useTraining();
  const file = useWorkspace((state) => state.file);
  useEffect(() => void attempt(refreshSources), [file]);
  return (
    <LabelFrame form={<TrainForm />}>
      {(result || curve.length > 2) && (
        <div className="panels">
          <ChartPanel chart={lossChart(curve, result?.keptEpoch)} />
          <NewHead />
        </div>
      )}
      {comparison && <Comparison runs={comparison} />}
      <OwnHeads />
      {!result && curve.length <= 2 && (
        <p className="empty">
          Fine-tune the PRM on your labels, and see how the open tree’s scores change. The model reads each
          step once; after that, training takes seconds.
        </p>
      )}
    </LabelFrame>
  );
}

function NewHead(): ReactNode {
  const result = useTraining((state) => state.result);
  if (!result) return null;
  const { head, qualities, tooLong } = result;
  return (
    <Panel title="The new head" tools={<HeadActions head={head} />}>
      <p className="hint">
        {prmName(head.id)}. It is stored in this browser, and the old head stays in use until you change over.
        {tooLong > 0 && ` Left out: ${plural(tooLong, 'label')} too long for the model.`}
      </p>
      {didHarm(result) && (
        <p className="failure">On the validation problems, its loss is higher than the old head’s.</p>
      )}
      {qualities.length === 0 && (
        <p>
          With fewer than five problems none is kept for validation, so nothing shows that it does better on
          new ones.
        </p>
      )}
      {qualities.map(({ name, problems, quality }) => (
        <div key={name}>
          <p>
            {name}, on {plural(problems, 'validation problem')}:
          </p>
          <dl className="qualities">
            {describeQuality(quality).map(([figure, value]) => (
              <div key={figure}>
                <dt>{figure}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </Panel>
  );
}

function Comparison({ runs }: { runs: [Run, Run] }): ReactNode {
  const trees = runs.map(({ events }) => foldEvents(events));
  const steps = [...walk(trees[0].nodes[0])].slice(1);
  const changed = steps.filter(
    ({ id, verdict }) => verdict?.label !== trees[1].nodes[id].verdict?.label,
  ).length;
  return (
    <Panel
      title="The open tree, before and after"
      tools={
        <Button icon={Network} onPress={() => present({ runs }).save()}>
          See both trees
        </Button>
      }
    >
      <p className="hint">
        {changed} of {plural(steps.length, 'step')} changed label
        {steps.length > MOST_COMPARED && `; these are the first ${MOST_COMPARED}`}. A step that was trained on
        is no test.
      </p>
      <Scrolling label="Scores before and after">
        <thead>
          <tr>
            <th scope="col">Step</th>
            <th scope="col">Text</th>
            <th scope="col">Before</th>
            <th scope="col">After</th>
          </tr>
        </thead>
        <tbody>
          {steps.slice(0, MOST_COMPARED).map(({ id, depth, text }) => (
            <tr key={id}>
              <td className="figures">{depth}</td>
              <td className="opener">
                <StepText text={text} />
              </td>
              {trees.map(
                (
                  {
                    nodes: {
                      [id]: { verdict },
                    },
                  },
                  side,
                ) => (
                  <td key={side}>
                    {verdict && <ScoreChip verdict={verdict} colour={scoreColours(runs[side])} />}
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </Scrolling>
    </Panel>
  );
}
