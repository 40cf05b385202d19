import { backboneOf, findModel } from '../models/catalogue';
import { InputError } from '../run/errors';
import { MODEL_ROLES, type ModelNames, type ModelRole, type Problem, type Run } from '../run/run';
import { isSameVariant } from '../search/variant';

// A piece of work is known by its problem, its models' identities and its settings. The same piece is reused, and
// another becomes a new row.

/** The saved run that is the same piece as the planned one. `saved` are those of one problem. */
export function findPiece(planned: Run, saved: readonly Run[], where: string): Run | undefined {
  const found = saved.find((run) => isSameVariant(run, planned));
  // A run without identities would share its row with one that had another prompt.
  if (found && !found.models.identities && found.prompt !== planned.prompt)
    throw new InputError(
      `${where} holds the same models under another prompt. Save this job somewhere else.`,
    );
  return found;
}

/** Rows are compared problem by problem, so a number has to mean one problem. */
export function checkSameProblem(problem: Problem | undefined, saved: readonly Run[], where: string): void {
  const key = (own?: Problem): string => JSON.stringify([own?.text, own?.task, own?.gold, own?.tests]);
  if (problem && saved.some((run) => key(run.problem) !== key(problem)))
    throw new InputError(`${where} holds another problem. Save this job somewhere else.`);
}

/** For a store's `add`. */
export function withRuns(saved: readonly Run[], added: readonly Run[]): Run[] {
  return [...saved.filter((run) => !added.some((own) => isSameVariant(run, own))), ...added];
}

export type ModelIds = Partial<Record<ModelRole, string>>;

/**
 * A job goes on with the models that it began with, whatever the defaults are by now, where they are `isOffered`.
 * A model that is `asked` for now overrules them, and a new generator comes with its own judges.
 */
export function resumedModels(
  asked: ModelIds,
  begun: ModelIds,
  isOffered: (role: ModelRole, id: string) => boolean,
): ModelIds {
  if (asked.generator !== undefined) return asked;
  const kept = (role: ModelRole, id = begun[role]): string | undefined =>
    id !== undefined && isOffered(role, id) ? id : undefined;
  return Object.fromEntries(MODEL_ROLES.map((role) => [role, asked[role] ?? kept(role)]));
}

/** The models that some work began with. */
export type Begun = ModelIds & Pick<ModelNames, 'identities'>;

/** Which weights it began with, if it used a listed model that has a 4-bit file too. */
export function weightsOf({ generator = '', prm = '', identities }: Begun): 'full' | 'compact' | undefined {
  const role = findModel(generator)?.compact ? 'generator' : backboneOf(prm)?.compact && 'prm';
  return role && (identities?.[role]?.quantisation ? 'compact' : 'full');
}
