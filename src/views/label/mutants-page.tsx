import { Download, FlaskConical, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  chooseProgram,
  exportMutants,
  openExampleTasks,
  openTasksText,
  startMutating,
  useMutating,
} from '../../app/label/mutants';
import { plural } from '../../run/describe';
import { describeReport } from '../../run/test-report';
import type { Mutant, MutatedProgram } from '../../supervise/mutants';
import { functionOf } from '../../tasks/code';
import { Button } from '../button';
import { CodeField } from '../code/code-field';
import { CodeBlock, CodeLine } from '../code/code-text';
import { TestResults } from '../code/test-results';
import { NumberField } from '../setting-field';
import { Panel } from '../workbench/frame';
import { SourceFields } from '../workbench/source-fields';
import { LabelFrame } from './frame';
import { LabelChip } from './label-buttons';

export function MutantsPage(): ReactNode {
  const result = useMutating((state) => state.result);
  return (
    <LabelFrame form={<MutantsForm />}>{result ? <Mutants program={result} /> : <Explainer />}</LabelFrame>
  );
}

function MutantsForm(): ReactNode {
  const { source, chosen, program, tests, mutants, work } = useMutating();
  return (
    <>
      <SourceFields
        legend="Tasks"
        status={
          source
            ? `${source.name}: ${plural(source.tasks.length, 'task')}.`
            : 'MBPP or HumanEval, or type a program below.'
        }
        file={{ label: 'File of tasks', onText: openTasksText }}
        sample={{ label: 'Use the examples', onPress: openExampleTasks }}
      />
      <fieldset>
        <legend>A right program</legend>
        {source && (
          <select
            aria-label="Task to mutate"
            value={chosen}
            onChange={({ target }) => chooseProgram(Number(target.value))}
          >
            {source.tasks.map(({ text }, index) => (
              <option key={index} value={index}>
                {index + 1}. {functionOf(text)}
              </option>
            ))}
          </select>
        )}
        <CodeField
          aria-label="Program"
          placeholder={'def double(n):\n    return 2 * n'}
          value={program}
          onText={(text) => useMutating.setState({ program: text })}
        />
        <CodeField
          aria-label="Tests"
          placeholder="assert double(2) == 4"
          value={tests}
          onText={(text) => useMutating.setState({ tests: text })}
        />
        <label className="setting">
          Mutants, at most
          <NumberField
            min={1}
            value={mutants}
            isValid={(value) => Number.isInteger(value) && value > 0}
            onValue={(value) => useMutating.setState({ mutants: value })}
          />
        </label>
      </fieldset>
      <div className="bench-start">
        <Button
          look="primary"
          icon={work ? Square : FlaskConical}
          onPress={work ? () => work.abort() : startMutating}
        >
          {work ? 'Stop' : 'Mutate and test'}
        </Button>
        <p className="model-hint">Python runs in a sandbox in this page, after one download of 13 MB.</p>
      </div>
    </>
  );
}

function Explainer(): ReactNode {
  return (
    <div className="explainer">
      <Panel title="Labels from tests">
        <p>A program that passes its tests can label its own lines (Ma et al. 2023).</p>
        <ol>
          <li>
            <b>Change one thing.</b> An operator or a constant in one line gives way to another, and nothing
            else moves.
          </li>
          <li>
            <b>Run the tests.</b> If one now fails, the changed line is negative. If all still pass, it is
            neutral.
          </li>
          <li>
            <b>Keep the original.</b> Its lines are the positive ones.
          </li>
        </ol>
        <p>A neutral line may be as good as the original, or may have a fault that the tests miss.</p>
      </Panel>
    </div>
  );
}

function Mutants({ program }: { program: MutatedProgram }): ReactNode {
  const { problem, steps, report, mutants } = program;
  const isWorking = useMutating(({ work }) => work !== undefined);
  if (report.outcome !== 'passed')
    return (
      <Panel title="No mutants">
        <p role="alert">
          The program itself {describeReport(report)}, so the results of its mutants would say nothing.
        </p>
        <TestResults report={report} />
      </Panel>
    );
  const caught = mutants.filter(({ label }) => label === 'negative').length;
  return (
    <Panel
      title="Mutants"
      tools={
        <Button look="quiet" icon={Download} onPress={() => exportMutants(program)}>
          Export labels
        </Button>
      }
    >
      <p className="hint" role="status">
        {mutants.length > 0 || isWorking
          ? `The tests caught ${caught} of ${plural(mutants.length, 'mutant')}.`
          : 'The function has no operator or constant to change.'}
      </p>
      <CodeBlock text={problem} />
      <ol className="mutated-lines">
        {steps.map((step, index) => (
          <li key={index}>
            <div className="mutated-line">
              <CodeLine text={step} />
              <LabelChip label="positive" />
            </div>
            {mutants
              .filter((mutant) => mutant.step === index)
              .map((mutant) => (
                <MutantRow key={`${mutant.from} ${mutant.put}`} step={step} mutant={mutant} />
              ))}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function MutantRow({
  step,
  mutant: { from, to, put, family, report, label },
}: {
  step: string;
  mutant: Mutant;
}): ReactNode {
  return (
    <details className="mutant">
      <summary className="mutated-line">
        <CodeLine text={step}>
          {(margin) => (
            <code className="code">
              {step.slice(margin, from)}
              {put.trim() === '' ? <del>{step.slice(from, to)}</del> : <ins>{put}</ins>}
              {step.slice(to)}
            </code>
          )}
        </CodeLine>
        <span className="hint">
          {family} · {describeReport(report)}
        </span>
        <LabelChip label={label} />
      </summary>
      <TestResults report={report} />
    </details>
  );
}
