import '../styles/benchmark.css';
import { type LucideIcon, Play, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBusy } from '../../app/activity';
import { attempt, type Page } from '../../app/interface';
import { useProgress } from '../../app/progress';
import { Button } from '../button';
import { ModelHint } from '../models/summary';
import { PageLink } from '../page-link';
import { RunButton } from '../problem-bar';

// What the pages with a form beside their results share.

export const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

interface FrameProps {
  /** Of what is beside the form. */
  name: string;
  tabs: Partial<Record<Page, string>>;
  form: ReactNode;
  children: ReactNode;
}

export function Frame({ name, tabs, form, children }: FrameProps): ReactNode {
  return (
    <main className="bench">
      <section className="bench-form" aria-label="What to run">
        <nav className="segments" aria-label="Parts of this page">
          {Object.entries(tabs).map(([page, title]) => (
            <PageLink key={page} page={page as Page}>
              {title}
            </PageLink>
          ))}
        </nav>
        {form}
      </section>
      <section className="bench-results" aria-label={name}>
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
  noun: 'results' | 'labels';
  openId: string;
  listings: readonly { id: string; name: string; savedAt: number }[];
  /** They cannot be deleted. */
  shipped?: readonly { id: string; name: string }[];
  onShow: (id: string) => unknown;
  onDelete: (id: string) => unknown;
}

/** What this browser has stored. */
export function Shelf({ noun, openId, listings, shipped = [], onShow, onDelete }: ShelfProps): ReactNode {
  return (
    <div className="row shelf">
      <select
        aria-label={`Stored ${noun}`}
        value={openId}
        onChange={({ target }) => void attempt(() => onShow(target.value))}
      >
        {listings.map(({ id, name, savedAt }) => (
          <option key={id} value={id}>
            {name} · {WHEN.format(savedAt)}
          </option>
        ))}
        {shipped.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {!shipped.some(({ id }) => id === openId) && (
        <DeleteButton key={openId} label={`Delete these ${noun}`} onDelete={() => onDelete(openId)} />
      )}
    </div>
  );
}

/** Asks once more before it deletes. */
export function DeleteButton({ label, onDelete }: { label: string; onDelete: () => unknown }): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  const busy = useBusy();
  return isAsking ? (
    <Button key="sure" autoFocus disabled={busy} onBlur={() => setIsAsking(false)} onPress={onDelete}>
      Delete for good
    </Button>
  ) : (
    <Button look="quiet" icon={Trash2} label={label} disabled={busy} onPress={() => setIsAsking(true)} />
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
