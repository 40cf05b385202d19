import { availableParallelism } from 'node:os';
import type { Platform } from '../engine/load-model';
import { CpuRuntime } from '../engine/onnx/cpu-runtime';
import { DiskCache } from './disk';

/** Decoding is bound by memory bandwidth, so more than eight threads only add hand-offs. */
export const THREADS = Math.min(availableParallelism(), 8);

export async function nodePlatform(): Promise<Platform> {
  const library = await import('onnxruntime-node');
  return {
    runtime: await CpuRuntime.start(library, { intraOpNumThreads: THREADS }),
    cache: new DiskCache(),
    memoryBytes: 1.5e9,
    batchRows: 64,
    cheapRows: 4,
  };
}
