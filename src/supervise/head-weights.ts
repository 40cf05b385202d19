export interface Matrix {
  data: Float32Array;
  shape: number[];
}

export type Multiply = (left: Matrix, right: Matrix, transposeLeft: boolean) => Promise<Float32Array>;

/** Two dense layers with a GELU between them, applied to each token. */
export interface HeadWeights {
  /** [channels, units]. */
  first: Float32Array;
  firstBias: Float32Array;
  second: Float32Array;
  secondBias: Float32Array;
}

export const NORM_EPSILON = 1e-6;
