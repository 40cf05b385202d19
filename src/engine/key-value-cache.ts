import type { KeysAndValues } from './onnx/attention';
import type { Feeds } from './onnx/runtime';
import type { Architecture } from './weights/architecture';

const FIELDS = ['keys', 'values', 'valueScales'] as const;

export function cacheBytesPerToken({ keyValueHeads, headSize }: Architecture, layers: number): number {
  return layers * keyValueHeads * (2 * headSize + 1) * Float32Array.BYTES_PER_ELEMENT;
}

/** Each layer's keys and values, one slot a token. The first slots are passed to the model as they lie. */
export class KeyValueCache {
  private readonly layers: KeysAndValues<Float32Array>[];
  private readonly widths: KeysAndValues<number>;
  private readonly spare: Float32Array;

  constructor(
    private readonly architecture: Architecture,
    layers: number,
    slots: number,
  ) {
    const { keyValueHeads, headSize } = architecture;
    const width = keyValueHeads * headSize;
    this.widths = { keys: width, values: width, valueScales: keyValueHeads };
    this.spare = new Float32Array(width);
    this.layers = Array.from({ length: layers }, () => ({
      keys: new Float32Array(slots * width),
      values: new Float32Array(slots * width),
      valueScales: new Float32Array(slots * keyValueHeads),
    }));
  }

  firstSlots(layer: number, count: number): Feeds {
    const { keyValueHeads } = this.architecture;
    const view = (field: (typeof FIELDS)[number]): Feeds[string] => ({
      data: this.layers[layer][field].subarray(0, count * this.widths[field]),
      shape: [count, keyValueHeads, this.widths[field] / keyValueHeads],
    });
    return { pastKeys: view('keys'), pastValues: view('values'), pastValueScales: view('valueScales') };
  }

  /** Stores row i of a layer's outputs in `slots[i]`. */
  store(layer: number, slots: readonly number[], outputs: Record<string, Float32Array>): void {
    for (const field of FIELDS) {
      const width = this.widths[field];
      slots.forEach((slot, row) => {
        this.layers[layer][field].set(outputs[field].subarray(row * width, (row + 1) * width), slot * width);
      });
    }
  }

  swap(a: number, b: number): void {
    for (const layer of this.layers) {
      for (const field of FIELDS) {
        const [data, width] = [layer[field], this.widths[field]];
        this.spare.set(data.subarray(a * width, (a + 1) * width));
        data.copyWithin(a * width, b * width, (b + 1) * width);
        data.set(this.spare.subarray(0, width), b * width);
      }
    }
  }
}
