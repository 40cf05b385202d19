import { DEFAULT_MODEL, formatBytes } from '../engine/catalogue';
import { type Engine, framingOf, loadEngine } from '../engine/engine';
import type { Framing } from '../engine/framing';
import { checkHeadFits } from '../engine/head-card';
import { type LoadProgress, openModel } from '../engine/load-model';
import { InputError } from '../run/errors';
import type { Run } from '../run/run';
import { taskById } from '../tasks';
import { findCheckpoint } from './checkpoints';
import { DiskCache } from './disk';
import { readHead, shippedHeadFor } from './heads';
import { nodePlatform } from './node-platform';
import type { ModelFlags } from './options';
import { clearProgress, showProgress } from './terminal';

export interface PreparedModels {
  names: Run['models'];
  framing: Framing;
  load(): Promise<Engine>;
}

/** Reads only small files, so that bad input is refused before gigabytes are fetched. */
export async function prepareModels(
  flags: ModelFlags,
  needs: { generator: boolean; prm: boolean },
): Promise<PreparedModels> {
  const task = taskById(flags.task);
  const chosenHead = flags.prm === undefined ? undefined : await readHead(flags.prm);
  const id = flags.model ?? chosenHead?.card.backbone.id ?? DEFAULT_MODEL.id;
  const model = await openModel(await findCheckpoint(id), new DiskCache());
  const head = chosenHead ?? (await shippedHeadFor(model.fingerprint));
  if (head) checkHeadFits(head, model, task);
  else if (needs.prm) {
    throw new InputError(
      `No shipped head fits ${id}. Make one with "stepscope train" and name it with --prm.`,
    );
  }
  return {
    names: { generator: id, ...(head && { prm: head.id, thresholds: head.card.thresholds }) },
    framing: framingOf(model, task),
    async load() {
      const request = { model, task, head, generates: needs.generator, onProgress: loadReporter(id) };
      return loadEngine(await nodePlatform(), request).finally(clearProgress);
    },
  };
}

export function loadReporter(name: string): (progress: LoadProgress) => void {
  return ({ doneBytes, totalBytes, fromCache }) =>
    showProgress(
      `${fromCache ? 'Loading' : 'Fetching'} ${name}: ${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`,
    );
}
