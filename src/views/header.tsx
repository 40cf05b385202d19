import { CircleHelp, FolderOpen, Presentation, Share2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActivity, useBusy } from '../app/activity';
import { goTo } from '../app/commands/open';
import { type Page, showDialog, useInterface } from '../app/interface';
import { chosenModel, usePreferences } from '../app/preferences';
import { CATALOGUE, formatBytes } from '../engine/catalogue';
import { Button } from './button';

const PAGES: Record<Page, string> = { explore: 'Explore', check: 'Check' };

export function Header(): ReactNode {
  const page = useInterface((state) => state.page);
  const presenting = useInterface((state) => state.presenting);
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" />
        Stepscope
      </h1>
      <nav aria-label="Pages">
        {(Object.keys(PAGES) as Page[]).map((id) => (
          <a
            key={id}
            href={`#${id}`}
            aria-current={id === page ? 'page' : undefined}
            onClick={(event) => {
              event.preventDefault();
              goTo(id);
            }}
          >
            {PAGES[id]}
          </a>
        ))}
      </nav>
      <ModelPicker />
      <div className="header-actions">
        <Button look="quiet" icon={FolderOpen} onPress={() => showDialog('open')}>
          Open
        </Button>
        <Button look="quiet" icon={Share2} disabled={page !== 'explore'} onPress={() => showDialog('share')}>
          Share
        </Button>
        <Button
          look="quiet"
          icon={Presentation}
          disabled={page !== 'explore'}
          aria-pressed={presenting}
          onPress={() => useInterface.setState({ presenting: !presenting, editing: undefined })}
        >
          Present
        </Button>
        <Button look="quiet" icon={CircleHelp} label="Help" onPress={() => showDialog('help')} />
      </div>
    </header>
  );
}

function ModelPicker(): ReactNode {
  const chosen = usePreferences(chosenModel);
  const downloaded = useActivity((state) => state.downloaded);
  return (
    <select
      className="model-picker"
      aria-label="Model"
      value={chosen.id}
      disabled={useBusy()}
      onChange={({ target }) => usePreferences.setState({ model: target.value })}
    >
      {CATALOGUE.map((model) => (
        <option key={model.id} value={model.id}>
          {model.name} · {downloaded.includes(model) ? 'downloaded' : formatBytes(model.downloadBytes)}
        </option>
      ))}
    </select>
  );
}

/** What pressing the main button will cost, and what to expect of the chosen model. */
export function ModelHint(): ReactNode {
  const model = usePreferences(chosenModel);
  const isAtHand = useActivity(({ downloaded, loaded }) => downloaded.includes(model) || loaded === model);
  return (
    <p className="model-hint">
      {model.name} runs on this computer’s CPU
      {!isAtHand && `, after one download of ${formatBytes(model.downloadBytes)}`}. {model.note}
    </p>
  );
}
