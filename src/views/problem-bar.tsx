import { BookOpen, type LucideIcon, Play, SlidersHorizontal, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { stop, useActivity } from '../app/activity';
import { solve } from '../app/commands/search';
import { attempt, showDialog, typeGold, typeProblem, useInterface } from '../app/interface';
import { Button } from './button';
import { GrowingTextarea } from './growing-textarea';
import { ModelHint } from './models/summary';

export function ProblemBar(): ReactNode {
  const { problem, gold } = useInterface((state) => state.form);
  return (
    <section className="problem-bar" aria-label="What to solve">
      <GrowingTextarea
        aria-label="Problem"
        placeholder="Type a word problem"
        value={problem}
        onText={typeProblem}
        onEnter={() => void attempt(solve)}
      />
      <div className="problem-side">
        <div className="row">
          <label className="gold">
            Right answer
            <input placeholder="if known" value={gold} onChange={({ target }) => typeGold(target.value)} />
          </label>
          <Button icon={BookOpen} onPress={() => showDialog('examples')}>
            Examples
          </Button>
          <Button icon={SlidersHorizontal} onPress={() => showDialog('settings')}>
            Settings
          </Button>
          <RunButton icon={Play} onPress={solve}>
            Run
          </RunButton>
        </div>
        <ModelHint />
      </div>
    </section>
  );
}

/** Turns into Stop while the model loads or works. */
export function RunButton(props: {
  icon: LucideIcon;
  onPress: () => unknown;
  children: ReactNode;
}): ReactNode {
  const phase = useActivity((state) => state.phase);
  if (phase === 'idle') return <Button look="primary" {...props} />;
  return (
    <Button look="primary" icon={Square} onPress={stop} aria-disabled={phase === 'stopping'}>
      {phase === 'stopping' ? 'Stopping…' : 'Stop'}
    </Button>
  );
}
