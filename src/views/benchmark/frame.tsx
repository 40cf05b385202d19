import '../styles/benchmark.css';
import { type LucideIcon, Play, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBusy } from '../../app/activity';
import type { Listing } from '../../app/benchmark/database';
import { useProgress } from '../../app/benchmark/state';
import { attempt } from '../../app/interface';
import { Button } from '../button';
import { ModelHint } from '../models/summary';
import { PageLink } from '../page-link';
import { RunButton } from '../problem-bar';

// What the two benchmark pages share.

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Frame({ form, children }: { form: ReactNode; children: ReactNode }): ReactNode {
  return (
    <main className="bench">
      <section className="bench-form" aria-label="What to run">
        <nav className="segments" aria-label="Kinds of benchmark">
          <PageLink page="benchmark">Compare methods</PageLink>
          <PageLink page="judge">Judge a PRM</PageLink>
        </nav>
        {form}
      </section>
      <section className="bench-results" aria-label="Results">
        <Progress />
        {children}
      </section>
    </main>
  );
}

export function Start(props: {
  icon: LucideIcon;
  scoresOnly?: boolean;
  onPress: () => unknown;
  children: ReactNode;
}): ReactNode {
  const { scoresOnly, ...button } = props;
  return (
    <div className="bench-start">
      <RunButton {...button} />
      <ModelHint scoresOnly={scoresOnly} />
    </div>
  );
}

export function Panel({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="panel" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {tools}
      </header>
      {children}
    </section>
  );
}

/** A table that may be wider than a phone. */
export function Scrolling({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="scrolling" role="group" aria-label={label} tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

export function Unfinished({ text, onResume }: { text: string; onResume: () => unknown }): ReactNode {
  if (useBusy()) return null;
  return (
    <div className="bench-status">
      <p>{text}</p>
      <Button icon={Play} onPress={onResume}>
        Resume
      </Button>
    </div>
  );
}

interface ShelfProps {
  openId: string;
  listings: readonly Listing[];
  /** It cannot be deleted. */
  shipped?: { id: string; name: string };
  onShow: (id: string) => unknown;
  onDelete: (id: string) => unknown;
}

/** The results that this browser has stored. */
export function Shelf({ openId, listings, shipped, onShow, onDelete }: ShelfProps): ReactNode {
  const [doomed, setDoomed] = useState<string>();
  const busy = useBusy();
  return (
    <div className="row shelf">
      <select
        aria-label="Results to show"
        value={openId}
        onChange={({ target }) => void attempt(() => onShow(target.value))}
      >
        {listings.map(({ id, name, savedAt }) => (
          <option key={id} value={id}>
            {name} · {WHEN.format(savedAt)}
          </option>
        ))}
        {shipped && <option value={shipped.id}>{shipped.name}</option>}
      </select>
      {doomed === openId ? (
        <Button
          autoFocus
          disabled={busy}
          onBlur={() => setDoomed(undefined)}
          onPress={() => onDelete(openId)}
        >
          Delete for good
        </Button>
      ) : (
        openId !== shipped?.id && (
          <Button
            look="quiet"
            icon={Trash2}
            label="Delete these results"
            disabled={busy}
            onPress={() => setDoomed(openId)}
          />
        )
      )}
    </div>
  );
}

function Progress(): ReactNode {
  const progress = useProgress((state) => state.progress);
  if (!progress) return null;
  return (
    <div className="bench-status">
      <progress aria-label="Progress" value={progress.share} />
      <p role="status" className="figures">
        {progress.text}
      </p>
    </div>
  );
}
