import type { InferenceSession } from 'onnxruntime-common';
import type { Architecture } from '../weights/architecture';
import { CpuLayers } from './cpu-layers';
import { integerLinear } from './linear';
import { type LayerStack, type OnnxLibrary, openSession, type Runtime, type Session } from './runtime';
import { multipliesExactly } from './saturation';

export class CpuRuntime implements Runtime {
  readonly linear = integerLinear;

  private constructor(
    private readonly library: OnnxLibrary,
    private readonly options: InferenceSession.SessionOptions,
    /** Whether this CPU needs ONNX Runtime's slower, exact int8 product. */
    readonly avoidsSaturation: boolean,
  ) {}

  static async start(library: OnnxLibrary, options: InferenceSession.SessionOptions): Promise<CpuRuntime> {
    for (const avoidsSaturation of [false, true]) {
      const runtime = new CpuRuntime(library, options, avoidsSaturation);
      if (await multipliesExactly(runtime)) return runtime;
    }
    throw new Error(
      'ONNX Runtime multiplies int8 matrices wrongly on this processor, so no model can run on it.',
    );
  }

  createSession(model: Uint8Array): Promise<Session> {
    const config = {
      // Each layer has a thread pool, and pools that spin while idle starve the one at work.
      intra_op: { allow_spinning: '0' },
      x64quantprecision: this.avoidsSaturation ? '1' : '0',
    };
    return openSession(this.library, model, {
      logSeverityLevel: 3,
      enableMemPattern: false,
      extra: { session: config },
      ...this.options,
    });
  }

  createLayers(architecture: Architecture, slots: number): LayerStack {
    return new CpuLayers(this, architecture, slots);
  }
}
