import { GitFork, Square } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { stop, useBusy } from '../../app/activity';
import { attempt } from '../../app/interface';
import { sampleAlternatives } from '../../app/label/candidates';
import { addMark } from '../../app/label/rate';
import type { Rating } from '../../supervise/rating';
import { Button } from '../button';
import { GrowingTextarea } from '../growing-textarea';
import { useChosenSetup, useDownload } from '../models/use-setup';
import { useKeys } from '../shortcuts';
import { StepText } from '../step-text';
import { LabelButtons } from './label-buttons';

/** What could stand in place of the first wrong step. */
export function Alternatives({ rating: { alternatives, own = '' } }: { rating: Rating }): ReactNode {
  const busy = useBusy();
  const download = useDownload(useChosenSetup());
  const next = alternatives.find(({ label }) => !label);
  const field = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useState<string>();
  useKeys('label', { w: () => field.current?.focus() });
  const keep = (): void => {
    if (typed !== undefined && typed.trim() !== own)
      void attempt(() => addMark({ type: 'wrote', text: typed.trim() }));
    setTyped(undefined);
  };
  return (
    <div className="alternatives">
      <p className="hint">
        This is the first error, so the later steps are not rated. What could stand in its place?
      </p>
      <ul aria-label="Alternatives">
        {alternatives.map((alternative) => (
          <li key={alternative.text}>
            <p>
              <StepText text={alternative.text} />
            </p>
            <LabelButtons
              chosen={alternative.label}
              hasKeys={alternative === next}
              onLabel={(label) => addMark({ type: 'compared', text: alternative.text, label })}
            />
          </li>
        ))}
      </ul>
      <GrowingTextarea
        ref={field}
        aria-label="Your own step"
        placeholder="Write a right step of your own (W)"
        value={typed ?? own}
        onText={setTyped}
        onEnter={(box) => box.blur()}
        onBlur={keep}
      />
      <Button icon={busy ? Square : GitFork} onPress={busy ? stop : sampleAlternatives}>
        {busy ? 'Stop' : `Sample more tries${download ? ` (${download})` : ''}`}
      </Button>
    </div>
  );
}
