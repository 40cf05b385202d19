import { Download, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { generatorName, prmName } from '../../models/names';
import { Button } from '../../viewer/controls/button';
import { showDialog } from '../shell/interface';
import { useVisit } from './choice';
import { useConsent } from './consent';
import { compactModelOf, sharesBackbone, specsOf } from './setup';
import { useChosenSetup } from './use-setup';

export function ConsentDialog(): ReactNode {
  const question = useConsent((state) => state.question);
  const chosen = useChosenSetup(question?.setup.task);
  const compactFault = useVisit((state) => state.compactFault);
  if (!question) return null;

  const { download, servers, setup, agree } = question;
  const isChosen =
    setup.prm === chosen.prm &&
    setup.isCompact === chosen.isCompact &&
    (setup.generator ?? chosen.generator) === chosen.generator;
  const withoutCompact = download && compactFault && !setup.isCompact && compactModelOf(setup);
  const { generator, prm } = specsOf(setup);
  const local = [
    generator && !generator.settings?.url && generatorName(generator.id),
    prm && !prm.settings?.url && (sharesBackbone(setup) ? 'its PRM' : `the PRM “${prmName(prm.id)}”`),
  ].filter(Boolean);
  return (
    <>
      {withoutCompact && (
        <>
          <p>
            The 4-bit file of {withoutCompact.name} could not be fetched. You can take its full weights
            instead, or cancel and try again.
          </p>
          <p className="hint">{compactFault}.</p>
        </>
      )}
      {download && (
        <p>
          This needs a download of <b className="amount">{download}</b>, for {local.join(' and ')}. It is kept
          for next time.
        </p>
      )}
      {servers.length > 0 && (
        <p>
          This sends the problem and its steps to <b>{servers.join(' and ')}</b>.
        </p>
      )}
      {download && !isChosen && (
        <p className="hint">
          These are not the models that you chose. Work goes on with those that it began with, so that its
          scores can be compared.
        </p>
      )}
      <div className="row consent">
        <Button onPress={() => showDialog(undefined)}>Cancel</Button>
        <Button look="primary" icon={download ? Download : Send} onPress={agree}>
          {download ? (servers.length > 0 ? 'Download and send' : 'Download') : 'Send'}
        </Button>
      </div>
    </>
  );
}
