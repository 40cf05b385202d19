import { expose } from 'comlink';
import type { CatalogueModel } from '../engine/catalogue';
import { type Engine, framingOf, loadEngine } from '../engine/engine';
import { cardSchema, type Head } from '../engine/head-card';
import { type LoadProgress, type OpenedModel, openModel } from '../engine/load-model';
import { HubCheckpoint } from '../engine/weights/hub';
import type { RunEvent, Verdict } from '../run/events';
import type { Run } from '../run/run';
import { judgeSolution } from '../search/judge';
import type { StepContext } from '../search/models';
import { type Job, perform } from '../search/perform';
import type { Draft } from '../search/search';
import { maths } from '../tasks/maths';
import { BrowserCache } from './browser-cache';
import { wasmPlatform } from './wasm-platform';

const CARDS = import.meta.glob('../../models/*/card.json', { eager: true, import: 'default' });
const HEAD_URLS = import.meta.glob<string>('../../models/*/head.onnx', {
  eager: true,
  query: '?url',
  import: 'default',
});

/** One model, for the life of its worker: a wasm heap never shrinks, so another model gets another worker. */
export class EngineHost {
  private readonly cache: BrowserCache;
  private engine?: Engine;
  private opened?: OpenedModel;
  private work = new AbortController();
  private preview = new AbortController();

  constructor(
    private readonly model: CatalogueModel,
    private readonly hubUrl: string,
    warn: (message: string) => void,
  ) {
    this.cache = new BrowserCache((message) => void warn(message));
  }

  /** What a run on this problem records about the models. Throws, before any weights are fetched, if it cannot run. */
  async describe(context: StepContext): Promise<Pick<Run, 'models' | 'prompt'>> {
    const framing = framingOf(await this.open(), maths);
    framing.context(context);
    const models = { generator: this.model.id, prm: this.model.head, thresholds: this.card().thresholds };
    return { models, prompt: framing.promptText(context.problem) };
  }

  async load(onProgress: (progress: LoadProgress) => void): Promise<void> {
    if (this.engine) return;
    const [model, head] = await Promise.all([this.open(), this.readHead()]);
    this.engine = await loadEngine(await wasmPlatform(this.cache), {
      model,
      head,
      task: maths,
      generates: true,
      onProgress: (progress) => onProgress(progress),
    });
  }

  /** The job waits for `onEvent`, which is how the page saves each event, and pauses. */
  async perform(
    run: Run,
    job: Job,
    onEvent: (event: RunEvent) => Promise<void>,
    onDraft: (draft: Draft) => void,
  ): Promise<void> {
    const hooks = { signal: this.work.signal, onDraft: (draft: Draft) => onDraft(draft) };
    for await (const event of perform(run, job, this.loaded(), hooks)) await onEvent(event);
  }

  /** Scores a path without recording it. A newer call cancels this one, which then gives nothing. */
  async judge(context: StepContext, arithmeticCheck: boolean): Promise<Verdict[] | undefined> {
    this.preview.abort();
    const { signal } = (this.preview = new AbortController());
    try {
      return (await judgeSolution(this.loaded(), context, { arithmeticCheck, signal })).map(
        ({ verdict }) => verdict,
      );
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  stop(): void {
    this.work.abort();
    this.work = new AbortController();
  }

  private async open(): Promise<OpenedModel> {
    const { repository, revision } = this.model;
    return (this.opened ??= await openModel(
      new HubCheckpoint(repository, revision, this.hubUrl),
      this.cache,
    ));
  }

  private card(): Head['card'] {
    return cardSchema.parse(CARDS[`../../models/${this.model.head}/card.json`]);
  }

  private async readHead(): Promise<Head> {
    const id = this.model.head;
    const response = await fetch(HEAD_URLS[`../../models/${id}/head.onnx`]).catch(() => undefined);
    if (!response?.ok)
      throw new Error(`Could not fetch the PRM "${id}". Check the connection and try again.`);
    return { id, card: this.card(), onnx: new Uint8Array(await response.arrayBuffer()) };
  }

  private loaded(): Engine {
    if (!this.engine) throw new Error('The model is not loaded.');
    return this.engine;
  }
}

expose(EngineHost);
