import { FileUp, Trash2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { openFromDisk, openFromHistory, returnTo } from '../../app/commands/open';
import { deleteRun, entryFor, type HistoryEntry, listRuns } from '../../app/history';
import { attempt } from '../../app/interface';
import { unsavedRuns } from '../../app/open-run';

import { methodName } from '../../search/methods';
import { Button } from '../button';
import { useLoaded } from './use-loaded';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Open(): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [deletions, setDeletions] = useState(0);
  const [doomed, setDoomed] = useState<string>();
  const entries = useLoaded(listRuns, deletions);
  const remove = async (id: string): Promise<void> => {
    await deleteRun(id);
    setDeletions(deletions + 1);
  };
  return (
    <>
      <div className="row">
        <Button icon={FileUp} onPress={() => picker.current?.click()}>
          Choose a run file
        </Button>
        <span className="hint">Or drop one anywhere on the page.</span>
        <input
          ref={picker}
          type="file"
          hidden
          aria-label="Run file"
          onChange={({ target }) => {
            const file = target.files?.item(0);
            if (file) void attempt(() => openFromDisk(file));
            target.value = '';
          }}
        />
      </div>
      <h3>History</h3>
      {entries?.length === 0 && unsavedRuns.size === 0 && (
        <p className="hint">Your runs and edits save themselves here, in this browser.</p>
      )}
      <ul className="choices" aria-label="History">
        {[...unsavedRuns].map((run, index) => (
          <li key={index}>
            <Entry entry={entryFor(run.file, '', 0)} when="Not stored" onOpen={() => returnTo(run)} />
          </li>
        ))}
        {entries?.map((entry) => (
          <li key={entry.id}>
            <Entry entry={entry} when={WHEN.format(entry.savedAt)} onOpen={() => openFromHistory(entry.id)} />
            {doomed === entry.id ? (
              <Button autoFocus onPress={() => remove(entry.id)}>
                Delete for good
              </Button>
            ) : (
              <Button
                look="quiet"
                icon={Trash2}
                label="Delete this run"
                onPress={() => setDoomed(entry.id)}
              />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

function Entry({
  entry,
  when,
  onOpen,
}: {
  entry: HistoryEntry;
  when: string;
  onOpen: () => unknown;
}): ReactNode {
  return (
    <button className="choice" onClick={() => void attempt(onOpen)}>
      <span className="choice-problem">{entry.problem}</span>
      <span className="hint">
        {when} · {entry.methods.map(methodName).join(' and ')}
      </span>
    </button>
  );
}
