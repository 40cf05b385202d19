import { Eye, EyeOff, GraduationCap } from 'lucide-react';
import type { ReactNode } from 'react';
import { seek } from '../app/commands/play';
import { select, useInterface } from '../app/interface';
import { generatorName, prmName } from '../app/models/names';
import { backboneOf } from '../app/models/setup';
import { usePreferences } from '../app/preferences';
import type { Scene } from '../app/scene';
import { formatScore } from '../run/describe';
import { NO_GENERATOR, type Run } from '../run/run';
import { pathTo, type StepNode } from '../run/tree';
import { maths } from '../tasks/maths';
import { Button } from './button';
import { Tour } from './tour';

/** The strip above the trees: what is being shown, or the guessing game. */
export function Caption({ scene }: { scene: Scene }): ReactNode {
  const { guess, presenting, form } = useInterface();
  const tourSeen = usePreferences((state) => state.tourSeen);
  const { recording, runs, note } = scene.file;
  const { problem, models } = runs[0];
  const isSearch = !runs[0].settings.labelling;
  const hasTour = recording && isSearch && problem.task === maths.id && !presenting;
  if (guess) return <Guess scene={scene} revealed={guess === 'revealed'} />;

  const startGuessing = (): void => {
    seek(Infinity);
    select({ run: 0, node: 0 });
    useInterface.setState({ guess: 'asking' });
  };
  return (
    <>
      <section className="caption" aria-label="About this run">
        {recording && (
          <span className="badge" title={`A real run of ${generatorName(models.generator)}, played back`}>
            Recorded
          </span>
        )}
        <p>
          {recording ? (
            <>
              <b>{recording.title}.</b> {recording.note}
            </>
          ) : (
            describeModels(runs)
          )}
          {note && <span className="caption-note">Note: {note}</span>}
          {form.problem.trim() !== problem.text.trim() && !presenting && (
            <span className="caption-problem"> Shown below: {problem.text}</span>
          )}
        </p>
        {tourSeen && hasTour && (
          <Button
            look="quiet"
            icon={GraduationCap}
            onPress={() => usePreferences.setState({ tourSeen: false })}
          >
            Tour
          </Button>
        )}
        {isSearch && (
          <Button look="quiet" icon={EyeOff} onPress={startGuessing}>
            Guess the weakest step
          </Button>
        )}
      </section>
      {!tourSeen && hasTour && <Tour scene={scene} />}
    </>
  );
}

function describeModels(runs: readonly Run[]): string {
  const { generator, prm } = runs[0].models;
  const later = runs.flatMap(({ events }) =>
    events.flatMap((event) => (event.type === 'switched' ? [event.generator] : [])),
  );
  const writers = [...new Set([generator, ...later])].filter((id) => id !== NO_GENERATOR);
  const written = writers.length > 0 ? `Written by ${writers.map(generatorName).join(', then ')}. ` : '';
  if (runs.every(({ settings }) => settings.labelling))
    return `${written}A step’s value is the share of its rollouts that end right.`;
  if (prm === undefined) return written;
  if (runs.some(({ models }) => models.prm !== prm))
    return `${written}Each tree is scored by the PRM that it names.`;
  const backbone = backboneOf(prm);
  const isStranger = backbone && writers.some((id) => id !== backbone.id);
  return `${written}Scored by the PRM “${prmName(prm)}”${isStranger ? ', which was trained on another model’s steps' : ''}.`;
}

function Guess({ scene, revealed }: { scene: Scene; revealed: boolean }): ReactNode {
  const guessed = scene.selected.node;
  return (
    <section className="caption" aria-label="Guess the weakest step">
      <span className="badge">Guess</span>
      <p role="status">
        {revealed
          ? outcome(pathTo(scene.sides[0].tree.current), guessed)
          : 'Which step will the PRM score lowest? Pick one, then reveal the scores.'}
      </p>
      {!revealed && (
        <Button look="primary" icon={Eye} onPress={() => useInterface.setState({ guess: 'revealed' })}>
          Reveal scores
        </Button>
      )}
      <Button onPress={() => useInterface.setState({ guess: undefined })}>Done</Button>
    </section>
  );
}

function outcome(path: readonly StepNode[], guessed: StepNode): string {
  const scoreOf = (node: StepNode): number => node.verdict?.score ?? Infinity;
  const weakest = path.toSorted((a, b) => scoreOf(a) - scoreOf(b)).at(0);
  if (!weakest?.verdict) return 'This path has no scores.';
  const result = `Step ${weakest.depth} scores lowest, at ${formatScore(weakest.verdict.score)}.`;
  if (!guessed.parent) return result;
  if (scoreOf(guessed) === scoreOf(weakest)) return `You picked it. ${result}`;
  return `${result} You picked step ${guessed.depth}, at ${formatScore(guessed.verdict?.score)}.`;
}
