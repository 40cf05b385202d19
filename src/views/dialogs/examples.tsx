import type { ReactNode } from 'react';
import { openRecording } from '../../app/commands/open';
import { fetchExamples, fetchGallery } from '../../app/gallery';
import { attempt, fillForm, showDialog } from '../../app/interface';
import { useLoaded } from './use-loaded';

export function Examples(): ReactNode {
  const gallery = useLoaded(fetchGallery);
  const examples = useLoaded(fetchExamples);
  const take = (problem: string, answer: string): void => {
    fillForm(problem, answer);
    showDialog(undefined);
  };
  return (
    <>
      <h3>Recorded runs</h3>
      <p className="hint">
        Real runs that need no download. They were picked to show something, so they are not a fair sample.
      </p>
      <ul className="gallery">
        {gallery?.map(({ id, title, note }) => (
          <li key={id}>
            <button className="choice" onClick={() => void attempt(() => openRecording(id))}>
              <b>{title}</b>
              <span>{note}</span>
            </button>
          </li>
        ))}
      </ul>
      <h3>Problems to run yourself</h3>
      <ul className="choices">
        {examples?.map(({ problem, answer }) => (
          <li key={problem}>
            <button className="choice" onClick={() => take(problem, answer)}>
              {problem}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
