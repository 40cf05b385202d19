import type { RunStore } from '../jobs/job';
import { type Begun, resumedModels, weightsOf } from '../jobs/resume';
import { findModel, modelWithHead } from '../models/catalogue';
import { GENERATOR_KINDS } from '../models/kinds';
import { formatWithMarksOf } from '../models/text/chat-format';
import type { Run } from '../run/run';
import { configuredSpec, type ModelFlags } from './models/specs';

type Saved = Begun & Pick<ModelFlags, 'chatFormat'>;

/** The flags, with the catalogue's models that a job began with. No other name is taken from a file, since it could start any download. */
export function withSavedModels<Flags extends ModelFlags>(flags: Flags, begun: Saved = {}): Flags {
  // There --model is the server's name for its own.
  const isServed = configuredSpec(GENERATOR_KINDS, flags) !== undefined;
  const { generator, prm } = resumedModels(
    { generator: isServed ? undefined : flags.model, prm: flags.prm },
    begun,
    (role, id) => Boolean(role === 'generator' ? findModel(id) : modelWithHead(id)),
  );
  const weights = weightsOf(begun);
  return {
    ...flags,
    model: isServed ? flags.model : generator,
    prm: flags.prmEndpoint === undefined ? prm : flags.prm,
    chatFormat: flags.chatFormat ?? begun.chatFormat,
    fullWeights: flags.fullWeights ?? (weights && weights === 'full'),
  };
}

/** The models of the first run that a job's store holds. */
export async function modelsIn(store: RunStore | undefined): Promise<Saved | undefined> {
  const run = await firstRunIn(store);
  if (!run || run.models.identities) return run?.models;
  // Before run files had identities, the chat format came from the model's name, and only the prompt records it.
  return { ...run.models, chatFormat: formatWithMarksOf(run.prompt ?? '') ?? 'plain' };
}

/** A job from before run files had identities began under a lower default, and the same command has to resume it. */
export async function withSavedStepLimit<Flags extends object>(
  flags: Flags,
  store: RunStore | undefined,
): Promise<Flags> {
  // What is wrong with the folder is said when it is checked as an output.
  const run = await firstRunIn(store).catch(() => undefined);
  return run && !run.models.identities ? { maxSteps: run.settings.maxSteps, ...flags } : flags;
}

async function firstRunIn(store: RunStore | undefined): Promise<Run | undefined> {
  const number = (await store?.numbers())?.at(0);
  return number === undefined ? undefined : (await store?.read(number))?.[0];
}
