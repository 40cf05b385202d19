import { ChevronDown, Cpu } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { findModel } from '../../models/catalogue';
import { NO_PRM } from '../../models/exact';
import { SERVED_JUDGE } from '../../models/http/judges/kind';
import { SERVER } from '../../models/http/kind';
import { generatorName, prmName } from '../../models/names';
import { showDialog, useInterface } from '../shell/interface';
import { useActivity } from './activity';
import { serversOf, showHint } from './consent';
import { DEVICE_NAMES, forScoring, generatorPlace, type Setup, sharesBackbone } from './setup';
import { useChosenSetup, useDownload } from './use-setup';

/** Says what runs where: while a model works, what is loaded, and otherwise what Run would use. */
export function ModelButton(): ReactNode {
  const chosen = useChosenSetup(
    useInterface(({ page, form }) => (page === 'explore' ? form.task : undefined)),
  );
  const setup = useActivity(({ phase, loaded }) => (phase === 'idle' ? undefined : loaded)) ?? chosen;
  const writer =
    setup.generator &&
    `${setup.generator === SERVER ? 'Generator' : generatorName(setup.generator)} · ${generatorPlace(setup)}`;
  const scorer =
    setup.prm === NO_PRM
      ? 'no PRM'
      : `${writer || setup.prm === SERVED_JUDGE ? 'PRM' : prmName(setup.prm)} · ${setup.prm === SERVED_JUDGE ? 'server' : DEVICE_NAMES[setup.device]}`;
  const text = sharesBackbone(setup) ? writer : [writer, scorer].filter(Boolean).join(', ');
  return (
    <button
      type="button"
      className="button model-picker"
      aria-label={`Models: ${text}`}
      onClick={() => showDialog('models')}
    >
      <Cpu aria-hidden />
      <span>{text}</span>
      <ChevronDown aria-hidden />
    </button>
  );
}

/** What pressing the main button will cost, and what to expect of the chosen models. */
export function ModelHint({ scoresOnly, task }: { scoresOnly?: boolean; task?: string }): ReactNode {
  const chosen = useChosenSetup(task);
  const setup = scoresOnly ? forScoring(chosen) : chosen;
  const download = useDownload(setup);
  const servers = serversOf(setup);
  useEffect(() => showHint({ download, servers }));
  const listed = findModel(setup.generator ?? '');
  return (
    <p className="model-hint">
      {describePlaces(setup)}
      {download && (
        <>
          , after one download of <span className="amount">{download}</span>
        </>
      )}
      . {servers.length > 0 && `The text is sent to ${servers.join(' and ')}. `}
      {listed?.note}
    </p>
  );
}

function describePlaces(setup: Setup): string {
  const { generator, prm, device } = setup;
  const here = `runs on this computer’s ${DEVICE_NAMES[device]}`;
  if (prm === NO_PRM) {
    const writer =
      generator === SERVER
        ? 'Your server writes the steps'
        : `${generatorName(generator ?? '')} runs on this computer`;
    return generator
      ? `${writer}, and only the exact checks judge the steps`
      : 'Only the exact checks judge the steps';
  }
  if (prm === SERVED_JUDGE) {
    if (generator === SERVER) return 'Both models run on servers';
    return generator
      ? 'The generator runs on this computer, and your server scores the steps'
      : 'Your server scores the steps';
  }
  if (generator === SERVER) return `Your server writes the steps, and the PRM ${here}`;
  if (!generator) return `The PRM ${here}`;
  return sharesBackbone(setup) ? `${generatorName(generator)} ${here}` : 'Both models run on this computer';
}
