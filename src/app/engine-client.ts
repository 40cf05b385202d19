import { proxy, type Remote, wrap } from 'comlink';
import type { CatalogueModel } from '../engine/catalogue';
import { HUB_URL } from '../engine/weights/hub';
import type { EngineHost } from './engine.worker';
import { notify } from './interface';

/** The page's end of a model's worker. */
export class EngineClient {
  private readonly worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
  private readonly host: Promise<Remote<EngineHost>>;
  /** A worker that has died answers nothing, so its calls are failed from here. */
  private readonly pending = new Set<(reason: unknown) => void>();
  closed = false;

  constructor(readonly model: CatalogueModel) {
    const Host = wrap<typeof EngineHost>(this.worker);
    this.host = new Host(
      model,
      hubUrl(),
      proxy((text: string) => notify({ text })),
    );
    this.worker.addEventListener('error', ({ message }) => {
      const cause = message || 'its code could not be fetched';
      this.close(
        new Error(
          `The model stopped working (${cause}). Check the connection and free memory, then try again.`,
        ),
      );
    });
  }

  call<T>(request: (host: Remote<EngineHost>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      void this.host
        .then(request)
        .then(resolve, reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  close(reason: unknown = new DOMException('Stopped.', 'AbortError')): void {
    this.closed = true;
    this.worker.terminate();
    for (const reject of this.pending) reject(reason);
  }
}

/** `stepscope serve` names its mirror in the page. On a static host the Hub is read directly. */
function hubUrl(): string {
  const mirror = document.querySelector<HTMLMetaElement>('meta[name="stepscope-hub"]')?.content;
  return mirror ? new URL(mirror, document.baseURI).href : HUB_URL;
}
