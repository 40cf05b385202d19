import type { Guesses } from './guess';
import { Network, type NetworkParts } from './network';
import { nextTask } from './next-task';
import { type TokenNode, TokenTree } from './token-tree';
import type { Architecture } from '../weights/architecture';

export interface BackboneOptions {
  /** The layer counts after which a head reads hidden states. */
  stateLayers: readonly number[];
  /** How many tokens' keys and values are kept. No sequence can be longer. */
  cachedTokens: number;
  /** The most tokens in one model call, which bounds how long Stop waits. */
  batchRows: number;
  /** A call with this many rows takes little longer than a call with one. */
  cheapRows: number;
}

interface Request {
  tokens: readonly number[];
  layers: number;
  wantsLogits: boolean;
  guess?: (count: number) => Guesses;
  signal?: AbortSignal;
  resolve(path: TokenNode[], logits: Float32Array): void;
  reject(reason: unknown): void;
}

interface Batch {
  layers: number;
  rows: Set<TokenNode>;
  /** The rows that nobody has asked for yet. */
  guessed: TokenNode[];
  past: Set<TokenNode>;
  /** The requests that this batch finishes, with their nodes. */
  finished: Map<Request, TokenNode[]>;
}

const NO_LOGITS = new Float32Array();

/** A language model that remembers what it has read, and batches whatever requests are waiting. */
export class Backbone {
  readonly architecture: Architecture;
  readonly work = { calls: 0, tokens: 0 };
  private readonly network: Network;
  private readonly tree: TokenTree;
  private readonly waiting = new Set<Request>();
  /** From the last use of the output matrix, which takes the guessed rows too. */
  private lastLogits = new Map<TokenNode, Float32Array>();
  private serving = false;

  constructor(
    parts: NetworkParts,
    private readonly options: BackboneOptions,
  ) {
    this.architecture = parts.architecture;
    this.network = new Network(parts, [...options.stateLayers, parts.architecture.layers]);
    this.tree = new TokenTree(options.cachedTokens, (a, b) => parts.layers.swapSlots(a, b));
  }

  get cachedTokens(): number {
    return this.tree.capacity;
  }

  /** Rows to spare read ahead what `guess` says may come next, which saves calls and changes no result. */
  nextLogits(
    tokens: readonly number[],
    signal?: AbortSignal,
    guess?: Request['guess'],
  ): Promise<Float32Array> {
    return new Promise((resolve, reject) => {
      const { layers } = this.architecture;
      this.enqueue({
        tokens,
        layers,
        wantsLogits: true,
        guess,
        signal,
        resolve: (_, logits) => resolve(logits),
        reject,
      });
    });
  }

  /** Each token's hidden state after `layers` layers. The layers above are not run. */
  async hiddenStates(
    tokens: readonly number[],
    layers: number,
    signal?: AbortSignal,
  ): Promise<Float32Array[]> {
    return (await this.statesAfterEach(tokens, [layers], signal))[0];
  }

  /** The same for several layer counts, in one pass. */
  statesAfterEach(
    tokens: readonly number[],
    counts: readonly number[],
    signal?: AbortSignal,
  ): Promise<Float32Array[][]> {
    return new Promise((resolve, reject) => {
      const layers = Math.max(...counts);
      const readStates = (path: TokenNode[]): void =>
        resolve(counts.map((count) => path.map((node) => stateOf(node, count))));
      this.enqueue({ tokens, layers, wantsLogits: false, signal, resolve: readStates, reject });
    });
  }

  release(): Promise<void> {
    return this.network.release();
  }

  private enqueue(request: Request): void {
    if (request.tokens.length === 0 || request.tokens.length > this.tree.capacity) {
      throw new RangeError(
        `The model reads 1 to ${this.tree.capacity} tokens, not ${request.tokens.length}.`,
      );
    }
    this.waiting.add(request);
    if (!this.serving) void this.serve();
  }

  private async serve(): Promise<void> {
    this.serving = true;
    while (this.waiting.size > 0) {
      // Callers that were just answered get to ask again, and a Stop gets to arrive.
      await nextTask();
      try {
        this.dropAborted();
        await this.run(this.planAnswers() ?? this.planBatch());
      } catch (error) {
        for (const request of this.waiting) request.reject(error);
        this.waiting.clear();
      }
    }
    this.serving = false;
  }

  private dropAborted(): void {
    for (const request of this.waiting) {
      if (!request.signal?.aborted) continue;
      this.waiting.delete(request);
      request.reject(request.signal.reason);
    }
  }

  /** What the cache can answer goes first, so that those callers' next tokens join the next call. */
  private planAnswers(): Batch | undefined {
    const batch = emptyBatch();
    for (const request of this.waiting) {
      const path = this.tree.find(request.tokens);
      if (path.length < request.tokens.length || path.some((node) => node.layersDone < request.layers))
        continue;
      this.tree.extend(path, []);
      batch.finished.set(request, path);
    }
    return batch.finished.size > 0 ? batch : undefined;
  }

  /** Takes requests in turn, while they need the same layers and fit the call and the cache. */
  private planBatch(): Batch {
    const batch = emptyBatch();
    const inUse = new Set<TokenNode>();
    for (const request of this.inTurn()) {
      const { tokens, layers } = request;
      const path = this.tree.find(tokens);
      const isReady = (node: TokenNode): boolean => node.layersDone >= layers;
      if (batch.rows.size > 0 && batch.layers !== layers) continue;

      // The first `known` tokens are computed, or will be by this batch. It takes them up to `end`.
      const known = path.filter((node) => isReady(node) || batch.rows.has(node)).length;
      const end = Math.min(tokens.length, known + this.options.batchRows - batch.rows.size);
      if (end === known && end < tokens.length) continue;
      const slotsNeeded = tokens.length - path.filter((node) => inUse.has(node)).length;
      if (inUse.size + slotsNeeded > this.tree.capacity) continue;

      this.tree.extend(path, tokens.slice(path.length, end));
      for (const node of path) inUse.add(node);
      if (end === tokens.length) batch.finished.set(request, path);
      batch.layers = layers;
      for (const node of path.slice(0, end)) (isReady(node) ? batch.past : batch.rows).add(node);
    }
    this.addGuesses(
      batch,
      Math.min(this.options.cheapRows - batch.rows.size, this.tree.capacity - inUse.size),
    );
    return batch;
  }

  /**
   * In order of arrival, unless they need more than the cache holds. Taking turns would then have each evict
   * what the next one needs, so those that are cached go on, and the others wait for room.
   */
  private inTurn(): Request[] {
    const found = [...this.waiting].map((request) => {
      const path = this.tree.find(request.tokens);
      return { request, path, missing: request.tokens.length - path.length };
    });
    const cached = new Set(found.flatMap(({ path }) => path)).size;
    const needed = found.reduce((total, { missing }) => total + missing, cached);
    if (needed > this.tree.capacity) found.sort((a, b) => a.missing - b.missing);
    return found.map(({ request }) => request);
  }

  private addGuesses({ rows, guessed, finished }: Batch, spareRows: number): void {
    const each = Math.floor(spareRows / finished.size);
    for (const [{ guess }, path] of finished) {
      // What is below this node already may be in use, or computed in part.
      if (!guess || each < 1 || lastOf(path).children.size > 0) continue;
      for (const tokens of guess(each)) {
        const longer = this.tree.find([...path.map(({ token }) => token), ...tokens]);
        this.tree.extend(longer, tokens.slice(-1));
        rows.add(lastOf(longer));
        guessed.push(lastOf(longer));
      }
    }
  }

  private async run({ layers, rows, guessed, past, finished }: Batch): Promise<void> {
    if (rows.size > 0) {
      this.tree.gather(past);
      await this.network.forward([...rows], past.size, layers);
      this.work.calls++;
      this.work.tokens += rows.size;
    }
    const sampling = [...finished].filter(([request]) => request.wantsLogits);
    await this.findLogits([...new Set([...sampling.map(([, path]) => lastOf(path)), ...guessed])]);
    for (const [request, path] of finished) {
      request.resolve(path, this.lastLogits.get(lastOf(path)) ?? NO_LOGITS);
      this.waiting.delete(request);
    }
  }

  private async findLogits(nodes: readonly TokenNode[]): Promise<void> {
    if (nodes.every((node) => this.lastLogits.has(node))) return;
    const logits = await this.network.logits(nodes.map((node) => stateOf(node, this.architecture.layers)));
    this.lastLogits = new Map(nodes.map((node, row) => [node, logits[row]]));
  }
}

function lastOf(path: readonly TokenNode[]): TokenNode {
  return path[path.length - 1];
}

function emptyBatch(): Batch {
  return { layers: 0, rows: new Set(), guessed: [], past: new Set(), finished: new Map() };
}

function stateOf(node: TokenNode, layers: number): Float32Array {
  const state = node.states.get(layers);
  if (!state) throw new Error(`Hidden states after layer ${layers} are not kept.`);
  return state;
}
