import { Backbone } from './backbone';
import { CONTEXT_TOKENS } from './framing';
import { cacheBytesPerToken } from './key-value-cache';
import type { Runtime, Session } from './onnx/runtime';
import { buildLayer, buildOutput } from './onnx/transformer';
import { ChatTokenizer } from './tokenizer';
import { type Architecture, readArchitecture } from './weights/architecture';
import type { ByteCache, Checkpoint } from './weights/checkpoint';
import { embeddingPart, layerPart, outputPart, type Part } from './weights/parts';
import type { Tensors } from './weights/safetensors';
import { WeightStore } from './weights/weight-store';

/** What differs between a browser's worker and Node. */
export interface Platform {
  runtime: Runtime;
  cache: ByteCache;
  /** The budget for keys and values. One full context is kept even if it needs more. */
  memoryBytes: number;
  batchRows: number;
}

export interface LoadProgress {
  /** Both count the checkpoint's bytes, whether they come from its source or from the cache. */
  doneBytes: number;
  totalBytes: number;
  fromCache: boolean;
}

export interface LoadOptions {
  signal?: AbortSignal;
  onProgress?: (progress: LoadProgress) => void;
}

/** A model whose small files have been read, so that input can be checked before the weights are fetched. */
export interface OpenedModel {
  name: string;
  store: WeightStore;
  architecture: Architecture;
  fingerprint: string;
  tokenizer: ChatTokenizer;
}

export async function openModel(
  checkpoint: Checkpoint,
  cache: ByteCache,
  signal?: AbortSignal,
): Promise<OpenedModel> {
  const store = new WeightStore(checkpoint, cache, signal);
  const architecture = readArchitecture(await store.readJson('config.json'), checkpoint.name);
  const tokenizer = await ChatTokenizer.load(store);
  return {
    name: checkpoint.name,
    store,
    architecture,
    tokenizer,
    fingerprint: await store.readFingerprint(),
  };
}

export interface BackboneUse {
  /** The layer count after which a head reads hidden states. */
  stateLayer?: number;
  /** A model that only scores is loaded up to `stateLayer`. */
  generates: boolean;
}

export async function loadBackbone(
  { store, architecture }: OpenedModel,
  { runtime, memoryBytes, batchRows }: Platform,
  { stateLayer, generates }: BackboneUse,
  onProgress?: LoadOptions['onProgress'],
): Promise<Backbone> {
  const index = await store.readIndex();
  const layerCount = generates ? architecture.layers : (stateLayer ?? architecture.layers);
  const embedding = embeddingPart();
  const layers = Array.from({ length: layerCount }, (_, layer) => layerPart(layer, index));
  const output = generates ? outputPart(index) : undefined;

  const sizeOf = (names: Iterable<string>): number =>
    [...names]
      .map((name) => store.locate(name, index))
      .reduce((total, { start, end }) => total + end - start, 0);
  const totalBytes = sizeOf(new Set([embedding, ...layers, output].flatMap((part) => part?.sources ?? [])));
  const sourcesRead = new Set<string>();
  const read = async (part: Part, known: Tensors = {}): Promise<Tensors> => {
    let doneBytes = sizeOf(sourcesRead);
    let fromCache = true;
    const tensors = await store.readPart(part, index, known, (count) => {
      fromCache = false;
      doneBytes += count;
      onProgress?.({ doneBytes, totalBytes, fromCache });
    });
    for (const name of part.sources) sourcesRead.add(name);
    onProgress?.({ doneBytes: sizeOf(sourcesRead), totalBytes, fromCache });
    return tensors;
  };

  const sessions: Session[] = [];
  try {
    const { table } = await read(embedding);
    for (const layer of layers)
      sessions.push(await runtime.createSession(buildLayer(await read(layer), architecture)));
    const outputSession =
      output &&
      (await runtime.createSession(
        buildOutput(await read(output, { [embedding.sources[0]]: table }), architecture),
      ));
    const affordable = Math.floor(memoryBytes / cacheBytesPerToken(architecture, layerCount));
    return new Backbone(
      { architecture, embedding: table, layers: sessions, output: outputSession },
      {
        stateLayers: stateLayer === undefined ? [] : [stateLayer],
        cachedTokens: Math.min(Math.max(affordable, CONTEXT_TOKENS), 8 * CONTEXT_TOKENS),
        batchRows,
      },
    );
  } catch (error) {
    for (const session of sessions) await session.release();
    throw error;
  }
}
