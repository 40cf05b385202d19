import { create } from 'zustand';
import {
  backboneOf,
  CATALOGUE,
  type CatalogueModel,
  type Download,
  downloadFor,
  downloadsOf,
  findModel,
} from '../../models/catalogue';
import { PUBLISHED_PRMS, splitPrmId } from '../../models/published/ids';
import { buildId, findWebLlmModel, WEBLLM_MODELS } from '../../models/webllm/models';
import { cacheKeyOf, HUB_URL, readHubId } from '../../models/weights/hub-ids';
import { cachePrefix, type Extent, extentOf, LAYOUT, usesCompact } from '../../models/weights/layout';
import { CACHE_NAME, urlOf } from '../storage/browser-cache';
import { type Setup, sharesBackbone } from './setup';

export type StoreKind = 'converted' | 'webllm';

/** One model's entries in the Cache API, which all lie in one folder. */
export interface StoredModel {
  kind: StoreKind;
  folder: string;
  name: string;
  files: { name: string; bytes: number }[];
}

export const STORES: Record<StoreKind, { cache: string; root: () => string; folder: RegExp }> = {
  converted: {
    cache: CACHE_NAME,
    root: () => urlOf(''),
    folder: new RegExp(`^(\\w[\\w.-]*/[\\w%][^/]*)/\\w[^/]*/${LAYOUT}$`),
  },
  webllm: { cache: 'webllm/model', root: () => `${HUB_URL}/mlc-ai/`, folder: /^(\w[\w.-]*)\/resolve\/main$/ },
};

/** WebLLM's builds are known by their size alone, and that only roughly. */
const SIZE_TOLERANCE = 0.05;

export const useStored = create<{ models: StoredModel[] }>(() => ({ models: [] }));

export function addressOf({ kind, folder }: Pick<StoredModel, 'kind' | 'folder'>, file: string): string {
  return `${STORES[kind].root()}${folder}/${file}`;
}

export async function refreshStored(): Promise<void> {
  const kinds = Object.keys(STORES) as StoreKind[];
  const models = await Promise.all(kinds.map((kind) => listStore(kind).catch(() => [])));
  useStored.setState({ models: models.flat() });
}

export async function deleteModel(model: StoredModel): Promise<void> {
  const cache = await caches.open(STORES[model.kind].cache);
  for (const { name } of model.files) await cache.delete(addressOf(model, name));
  // WebLLM caches any reply, so its small files go too, in case one of them is the bad one.
  if (model.kind === 'webllm')
    await Promise.all(['webllm/config', 'webllm/wasm'].map((name) => caches.delete(name)));
  await refreshStored();
}

/** A download that broke off leaves its parts, from which it goes on. */
export function extentOfStored(model: Omit<StoredModel, 'name'>): Extent {
  if (model.kind === 'webllm') {
    const listed = WEBLLM_MODELS.find(({ base }) => model.folder.startsWith(`${base}-q`));
    return sizeOf(model) > (1 - SIZE_TOLERANCE) * (listed?.downloadBytes ?? 0) ? 'whole' : 'part';
  }
  const listed = CATALOGUE.find((each) =>
    downloadsOf(each).some(({ repository }) => model.folder.startsWith(`${repository}/`)),
  );
  return extentOf(
    model.files.map(({ name }) => name),
    listed?.headLayer,
  );
}

export function keptWhole(stored: readonly StoredModel[]): string[] {
  return CATALOGUE.flatMap(downloadsOf)
    .filter((download) => extentIn(stored, download) === 'whole')
    .map(cacheKeyOf);
}

export function hasFullWeights(stored: readonly StoredModel[]): boolean {
  return CATALOGUE.some(
    (model) => model.compact && !usesCompact(extentIn(stored, model), extentIn(stored, model.compact)),
  );
}

export function hasBegun(download: Download): boolean {
  return findIn(useStored.getState().models, download) !== undefined;
}

function extentIn(stored: readonly StoredModel[], download: Download): Extent {
  const model = findIn(stored, download);
  return model ? extentOfStored(model) : 'part';
}

function findIn(stored: readonly StoredModel[], download: Download): StoredModel | undefined {
  return stored.find(({ folder }) => folder === cachePrefix(cacheKeyOf(download)));
}

export function sizeOf(model: Pick<StoredModel, 'files'> | undefined): number {
  return model?.files.reduce((total, { bytes }) => total + bytes, 0) ?? 0;
}

/** What the browser has yet to download for a setup. It is NaN where a PRM's size is not known. */
export function bytesToFetch(setup: Setup, stored: readonly StoredModel[]): number {
  const inFolder = (folder: string): StoredModel | undefined =>
    stored.find((model) => model.folder === folder);
  const has = (key: string, part: string): boolean =>
    inFolder(cachePrefix(key))?.files.some(({ name }) => name === `${part}.safetensors`) ?? false;
  // Parts are stored in order, so the last one stands for all.
  const forPrm = (model: CatalogueModel, download = downloadFor(model, setup.isCompact)): number =>
    has(cacheKeyOf(download), `layer-${model.headLayer - 1}`) ? 0 : download.prmBytes;
  const forWhole = (model: CatalogueModel, download = downloadFor(model, setup.isCompact)): number =>
    has(cacheKeyOf(download), 'output') ? 0 : download.downloadBytes - download.prmBytes + forPrm(model);

  const generator = setup.generator ?? '';
  const onWebLlm = findWebLlmModel(generator);
  const webLlmBytes = (): number => {
    if (!onWebLlm) return 0;
    const missing =
      onWebLlm.downloadBytes - sizeOf(inFolder(`${buildId(onWebLlm, setup.hasFloat16)}/resolve/main`));
    return missing < SIZE_TOLERANCE * onWebLlm.downloadBytes ? 0 : missing;
  };
  const prmBytes = (): number => {
    const backbone = backboneOf(setup.prm);
    if (backbone) return sharesBackbone(setup) ? 0 : forPrm(backbone);
    const place = readHubId(splitPrmId(setup.prm).location);
    if (!place || has(cacheKeyOf(place), 'reward')) return 0;
    return PUBLISHED_PRMS.find(({ id }) => id === setup.prm)?.downloadBytes ?? NaN;
  };
  if (setup.device === 'native') return webLlmBytes();
  const listed = findModel(generator);
  const onHub = setup.gguf && readHubId(setup.gguf.id);
  const ggufBytes = onHub && !has(cacheKeyOf(onHub), 'output') ? (setup.gguf?.bytes ?? 0) : 0;
  return webLlmBytes() + prmBytes() + ggufBytes + (listed ? forWhole(listed) : 0);
}

async function listStore(kind: StoreKind): Promise<StoredModel[]> {
  const store = STORES[kind];
  if (!(await caches.has(store.cache))) return [];
  const cache = await caches.open(store.cache);
  const models = new Map<string, StoredModel>();
  for (const { url } of await cache.keys()) {
    const path = url.slice(store.root().length);
    const folder = path.slice(0, path.lastIndexOf('/'));
    const id = url.startsWith(store.root()) && store.folder.exec(folder)?.[1];
    if (!id) continue;
    const compactOf = CATALOGUE.find(({ compact }) => compact && folder === cachePrefix(cacheKeyOf(compact)));
    const name = compactOf
      ? `${compactOf.name}, converted from 4 bits`
      : (/\+([^/]+\.gguf)\//i.exec(folder)?.[1] ?? nameOf(id));
    const model = models.get(folder) ?? { kind, folder, name, files: [] };
    // The blob is a handle on the stored file, and reads none of it.
    const bytes = (await (await cache.match(url))?.blob())?.size ?? 0;
    model.files.push({ name: path.slice(folder.length + 1), bytes });
    models.set(folder, model);
  }
  return [...models.values()];
}

function nameOf(id: string): string {
  const onWebLlm = WEBLLM_MODELS.find(({ base }) => id.startsWith(`${base}-q`));
  if (onWebLlm) return `${onWebLlm.name} for WebLLM`;
  const listed =
    CATALOGUE.find(({ repository }) => repository === id) ?? PUBLISHED_PRMS.find((prm) => prm.id === id);
  return listed?.name ?? decodeURIComponent(id.replace(/^folders\//, ''));
}
