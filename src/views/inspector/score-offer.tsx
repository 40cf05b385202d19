import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActivity, useBusy } from '../../app/activity';
import { modelOf, scoreMissing } from '../../app/commands/search';
import { useInterface } from '../../app/interface';
import type { Side } from '../../app/scene';
import { formatBytes } from '../../engine/catalogue';
import { Button } from '../button';

export function ScoreOffer({ side }: { side: Side }): ReactNode {
  const editing = useInterface((state) => state.editing);
  if (useBusy() || editing) return null;
  return (
    <div className="score-offer">
      <p className="hint">Some steps have no PRM score yet.</p>
      <LoadModelButton side={side} />
    </div>
  );
}

/** Loads the run's own model, and scores whatever lacks a score. */
export function LoadModelButton({ side }: { side: Side }): ReactNode {
  const model = modelOf(side.run);
  const { loaded, downloaded, phase } = useActivity();
  if (!model) return <span className="hint">The page does not have this run’s model.</span>;
  const size = downloaded.includes(model) ? '' : ` (${formatBytes(model.downloadBytes)})`;
  return (
    <Button
      icon={loaded === model ? undefined : Download}
      disabled={phase !== 'idle'}
      title={model.name}
      onPress={() => scoreMissing(side)}
    >
      {loaded === model ? 'Score them' : `Load the model${size}`}
    </Button>
  );
}
