import { proxy, type Remote, wrap } from 'comlink';
import { notify } from '../interface';
import type { EngineHost } from './engine.worker';
import { offeredByServer } from './hardware';
import type { Setup } from './setup';

/** The worker or its GPU is beyond use. A new worker may do better. */
export class EngineFailure extends Error {}

/** How a wasm module says that it has run out of memory or crashed. */
const CRASH = /Aborted\(|bad_alloc|out of (memory|bounds)|allocation failed|unreachable/i;

/** The page's end of the models' worker. */
export class EngineClient {
  private readonly worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
  private readonly host: Promise<Remote<EngineHost>>;
  /** A worker that has died answers nothing, so its calls are failed from here. */
  private readonly pending = new Set<(reason: Error) => void>();
  private closedBy?: Error;

  constructor(readonly setup: Setup) {
    const Host = wrap<typeof EngineHost>(this.worker);
    const addresses = { hub: offeredByServer('hub'), engine: offeredByServer('engine') };
    this.host = new Host(
      setup,
      addresses,
      proxy((text: string) => notify({ text })),
    );
    this.worker.addEventListener('error', ({ message }) =>
      this.close(
        new EngineFailure(`The model stopped working (${message || 'its code could not be fetched'}).`),
      ),
    );
  }

  get closed(): boolean {
    return this.closedBy !== undefined;
  }

  call<T>(request: (host: Remote<EngineHost>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.closedBy) return reject(this.closedBy);
      this.pending.add(reject);
      void this.host
        .then(request)
        .then(resolve, (error: Error) => {
          if (error.name === 'GpuError') this.close(new EngineFailure(error.message));
          if (error.name !== 'ServerError' && CRASH.test(error.message))
            this.close(new EngineFailure(`The model stopped working (${error.message}).`));
          reject(error);
        })
        .finally(() => this.pending.delete(reject));
    });
  }

  close(reason: Error = new DOMException('Stopped.', 'AbortError')): void {
    this.closedBy ??= reason;
    this.worker.terminate();
    for (const reject of this.pending) reject(this.closedBy);
  }
}
