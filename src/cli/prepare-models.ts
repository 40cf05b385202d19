import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { backboneGenerator, headPrm } from '../engine/backbone-sources';
import {
  CATALOGUE,
  type CatalogueModel,
  DEFAULT_MODEL,
  defaultHead,
  defaultOrm,
  findModel,
} from '../engine/catalogue';
import { ENDPOINT_DEFAULTS } from '../engine/endpoint/settings';
import { endpointGenerator } from '../engine/endpoint/source';
import {
  describePairing,
  type Description,
  type Engine,
  loadEngine,
  modelNames,
  type Pairing,
} from '../engine/engine';
import type { Head } from '../engine/head-card';
import { type LoadProgress, type OpenedModel, openModel } from '../engine/load-model';
import { splitPrmId } from '../engine/published/ids';
import { publishedPrm } from '../engine/published/source';
import type { GeneratorSource, PrmSource } from '../engine/sources';
import { isHubId } from '../engine/weights/hub';
import { InputError } from '../run/errors';
import type { Run } from '../run/run';
import { formatBytes } from '../run/words';
import type { StepContext } from '../search/models';
import { taskById } from '../tasks';
import type { Task } from '../tasks/task';
import { findCheckpoint, mirrorOf } from './checkpoints';
import { DiskCache } from './disk-cache';
import { isHead, readHead, shippedHeadFor } from './heads';
import { announceRuntime, nodePlatform } from './node-platform';
import type { ModelFlags } from './options';
import { clearProgress, showProgress } from './terminal';

export interface PreparedModels {
  names: Run['models'];
  /** Throws if a model cannot read this. */
  describe(context: StepContext): Description;
  load(): Promise<Engine>;
}

export interface Needs {
  generator: boolean;
  prm: boolean;
  /** Whether a method could use an ORM. One is loaded if it is named, or comes with the PRM. */
  orm?: boolean;
}

const KEY_VARIABLE = 'STEPSCOPE_API_KEY';

/** Reads only small files, so that bad input is refused before gigabytes are fetched. */
export async function prepareModels(flags: ModelFlags, needs: Needs): Promise<PreparedModels> {
  const task = taskById(flags.task);
  const pairing = await (flags.endpoint === undefined
    ? localPairing(flags, needs, task)
    : servedPairing(flags.endpoint, flags, needs, task));
  if (needs.orm)
    pairing.orm = await openOrm(flags.orm ?? defaultOrm(listedBackboneOf(pairing.prm), task.id), task);
  return {
    names: modelNames(pairing),
    describe: (context) => describePairing(pairing, context),
    async load() {
      const engine = await loadEngine(pairing, nodePlatform, showLoading).finally(clearProgress);
      if (pairing.generator?.uses ?? pairing.prm) await announceRuntime();
      return engine;
    },
  };
}

export function showLoading({ name, doneBytes, totalBytes, fromCache }: LoadProgress): void {
  showProgress(
    `${fromCache ? 'Loading' : 'Fetching'} ${name}: ${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`,
  );
}

/** Opens a PRM with its own backbone, whatever writes the steps. */
export async function openPrm(id: string, task: Task): Promise<PrmSource> {
  if (isHead(id)) {
    const head = await readPrmHead(id, task);
    return headPrm(head, await open(head.card.backbone.id), task);
  }
  const { location } = splitPrmId(id);
  if (existsSync(join(location, 'config.json')) || (!existsSync(location) && isHubId(location)))
    return publishedPrm(id, await open(location));
  throw new InputError(
    `Unknown PRM "${id}". Give one of ${CATALOGUE.map((model) => defaultHead(model, task.id)).join(', ')}, a folder with card.json ` +
      "and head.onnx, or a published PRM's Hub id or folder.",
  );
}

export async function openOrm(id: string | undefined, task: Task): Promise<PrmSource | undefined> {
  if (id === undefined) return undefined;
  const head = isHead(id) ? await readHead(findModel(id)?.orm ?? id) : undefined;
  if (head?.card.judges === 'solutions') return headPrm(head, await open(head.card.backbone.id), task);
  throw new InputError(
    `"${id}" is not an ORM. Give one of ${CATALOGUE.map(({ orm }) => orm).join(', ')}, or a folder that "stepscope train --orm" made.`,
  );
}

/** An ORM that reads the same backbone as the PRM costs next to nothing. */
function listedBackboneOf(prm: PrmSource | undefined): CatalogueModel | undefined {
  const key = prm?.uses?.model.store.checkpoint.cacheKey;
  return CATALOGUE.find((model) => mirrorOf(model).cacheKey === key);
}

async function readPrmHead(id: string, task: Task): Promise<Head> {
  const head = await readHead(id, task.id);
  if (head.card.judges !== 'solutions') return head;
  throw new InputError(`"${id}" is an ORM: it judges whole solutions, not steps. Give it as --orm.`);
}

export async function openGenerator(id: string, task: Task): Promise<GeneratorSource> {
  return backboneGenerator(id, await open(id), task);
}

/** A head reads the model that writes the steps. A published PRM is a second model. */
async function localPairing(
  { model: chosen, prm: prmId }: ModelFlags,
  needs: Needs,
  task: Task,
): Promise<Pairing> {
  if (prmId !== undefined && !isHead(prmId)) {
    const prm = await openPrm(prmId, task);
    return {
      task,
      prm,
      generator: needs.generator ? await openGenerator(chosen ?? DEFAULT_MODEL.id, task) : undefined,
    };
  }
  const chosenHead = prmId === undefined ? undefined : await readPrmHead(prmId, task);
  const id = chosen ?? chosenHead?.card.backbone.id ?? DEFAULT_MODEL.id;
  const model = await open(id);
  const head = chosenHead ?? (await shippedHeadFor(model.fingerprint, task.id));
  if (!head && needs.prm) {
    throw new InputError(
      `No shipped head fits ${id}. Name a published PRM with --prm, or a head that "stepscope train" made.`,
    );
  }
  const generator = needs.generator ? backboneGenerator(id, model, task) : undefined;
  return { task, generator, prm: head && headPrm(head, model, task) };
}

/** A PRM is loaded only if it is named or needed, so plain sampling from a server downloads nothing. */
async function servedPairing(url: string, flags: ModelFlags, needs: Needs, task: Task): Promise<Pairing> {
  const options = {
    url,
    model: flags.model,
    chatFormat: flags.chatFormat,
    key: process.env[KEY_VARIABLE],
    keyAdvice: `Set ${KEY_VARIABLE} to a valid one.`,
    concurrency: flags.concurrency ?? ENDPOINT_DEFAULTS.concurrency,
    timeoutSeconds: flags.timeout ?? ENDPOINT_DEFAULTS.timeoutSeconds,
  };
  const generator = needs.generator ? await endpointGenerator(options, task) : undefined;
  const prmId =
    flags.prm ??
    (needs.prm ? defaultHead(findModel(flags.model ?? '') ?? DEFAULT_MODEL, task.id) : undefined);
  return { task, generator, prm: prmId === undefined ? undefined : await openPrm(prmId, task) };
}

async function open(id: string): Promise<OpenedModel> {
  return openModel(await findCheckpoint(id), new DiskCache());
}
