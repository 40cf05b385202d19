import { BookOpen, Download, FileUp, ListChecks } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import {
  chooseSample,
  deleteJudgement,
  judge,
  openJudgeText,
  showJudgement,
  showLatestJudgement,
  startJudging,
  useJudge,
} from '../../app/benchmark/judge';
import { saveAs } from '../../app/download';
import { attempt } from '../../app/interface';
import { readFileText } from '../../app/read-file';
import { serialiseJudgement } from '../../formats/judgement-file';
import { plural } from '../../run/describe';
import { Button } from '../button';
import { FileButton } from '../file-button';
import { NumberField } from '../setting-field';
import { Assessment } from './assessment';
import { Frame, Shelf, Start, Unfinished } from './frame';

export function JudgePage(): ReactNode {
  const { open, listings } = useJudge();
  useEffect(() => void attempt(showLatestJudgement), []);
  if (!open) {
    return (
      <Frame form={<JudgeForm />}>
        <p className="empty">
          Give the PRM solutions whose steps are labelled, and see how often it agrees, how far its scores can
          be trusted, and where it is blind.
        </p>
      </Frame>
    );
  }
  const { id, judgement, wanted } = open;
  const { source, size, prm, solutions } = judgement;
  const save = (): void =>
    saveAs('judgement.json', new Blob([serialiseJudgement(judgement)], { type: 'application/json' }));
  return (
    <Frame form={<JudgeForm />}>
      <header className="row spread">
        <Shelf openId={id} listings={listings} onShow={showJudgement} onDelete={deleteJudgement} />
        <Button icon={Download} onPress={save}>
          Save results
        </Button>
      </header>
      {wanted && solutions.length < size && (
        <Unfinished
          text={`${solutions.length} of ${plural(size, 'solution')} are judged.`}
          onResume={() => judge(source, wanted, prm)}
        />
      )}
      {solutions.length > 0 ? (
        <Assessment judgement={judgement} />
      ) : (
        <p className="empty">Results appear as solutions are scored.</p>
      )}
    </Frame>
  );
}

function JudgeForm(): ReactNode {
  const { source, limit } = useJudge();
  return (
    <>
      <fieldset>
        <legend>Labelled solutions</legend>
        <div className="row">
          <FileButton
            icon={FileUp}
            inputLabel="File of solutions"
            onFiles={async ([file]) => openJudgeText(await readFileText(file), file.name)}
          >
            Choose a file
          </FileButton>
          <Button icon={BookOpen} onPress={chooseSample}>
            Use the sample
          </Button>
        </div>
        <p className="hint" role="status">
          {source
            ? `${source.name}: ${plural(source.solutions.length, 'solution')}.`
            : 'ProcessBench, your own records with a problem, steps and labels, or saved results.'}
        </p>
        <label className="setting">
          Draw at most
          <NumberField
            min={1}
            value={limit}
            isValid={(value) => Number.isInteger(value) && value > 0}
            onValue={(value) => useJudge.setState({ limit: value })}
          />
        </label>
      </fieldset>
      <Start icon={ListChecks} scoresOnly onPress={startJudging}>
        Judge the PRM
      </Start>
    </>
  );
}
