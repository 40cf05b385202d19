import type { InferenceSession, InferenceSessionFactory, TensorConstructor } from 'onnxruntime-common';
import { multipliesExactly } from './saturation';

/** The part of onnxruntime-web and onnxruntime-node that the engine uses. */
export interface OnnxLibrary {
  InferenceSession: InferenceSessionFactory;
  Tensor: TensorConstructor;
}

export type Feeds = Record<string, { data: Float32Array; shape: number[] }>;

export interface Session {
  run(feeds: Feeds): Promise<Record<string, Float32Array>>;
  release(): Promise<void>;
}

export class Runtime {
  /** The wasm build cannot be entered twice at once, so every call waits for the one before. */
  private lastCall: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly library: OnnxLibrary,
    private readonly options: InferenceSession.SessionOptions,
    /** Whether this CPU needs ONNX Runtime's slower, exact int8 product. */
    readonly avoidsSaturation: boolean,
  ) {}

  static async start(library: OnnxLibrary, options: InferenceSession.SessionOptions = {}): Promise<Runtime> {
    const fast = new Runtime(library, options, false);
    if (await multipliesExactly(fast)) return fast;
    const exact = new Runtime(library, options, true);
    if (await multipliesExactly(exact)) return exact;
    throw new Error(
      'ONNX Runtime multiplies int8 matrices wrongly on this processor, so no model can run on it.',
    );
  }

  async createSession(model: Uint8Array): Promise<Session> {
    const config = {
      // Each layer has a thread pool, and pools that spin while idle starve the one at work.
      intra_op: { allow_spinning: '0' },
      x64quantprecision: this.avoidsSaturation ? '1' : '0',
    };
    const options = { logSeverityLevel: 3, enableMemPattern: false, extra: { session: config } } as const;
    const session = await this.inTurn(() =>
      this.library.InferenceSession.create(model, { ...options, ...this.options }),
    );
    return {
      run: (feeds) => this.inTurn(() => this.run(session, feeds)),
      release: () => this.inTurn(() => session.release()),
    };
  }

  private async run(session: InferenceSession, feeds: Feeds): Promise<Record<string, Float32Array>> {
    const tensors = Object.entries(feeds).map(
      ([name, { data, shape }]) => [name, new this.library.Tensor('float32', data, shape)] as const,
    );
    const outputs = await session.run(Object.fromEntries(tensors));
    return Object.fromEntries(
      Object.entries(outputs).map(([name, { data }]) => [name, data as Float32Array]),
    );
  }

  private inTurn<T>(call: () => Promise<T>): Promise<T> {
    const result = this.lastCall.then(call);
    this.lastCall = result.catch(() => undefined);
    return result;
  }
}
