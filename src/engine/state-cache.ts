import { type Bytes, concatBytes } from '../run/bytes';
import { deriveSeed } from '../run/random';
import type { StepContext } from '../search/models';
import { type LabelledStep, pathKey, prefixesOf } from '../supervise/labels';
import type { Backbone } from './backbone';
import type { Framing } from './framing';
import type { HeadCard } from './head-card';
import { judgedStates } from './head-scorer';
import { stackRows } from './network';
import { type ByteCache, readThrough } from './weights/checkpoint';
import { bfloat16Tensor, readFloats } from './weights/floats';
import { decodeSafetensors, encodeSafetensors, type RawTensor } from './weights/safetensors';

export interface StepWithStates extends LabelledStep {
  tokens: number;
  states: () => Float32Array;
}

/**
 * The hidden states of labelled steps, stored a step at a time. A stopped job resumes, retraining is quick, and a PRM
 * and an ORM share what either has read.
 */
export class StateCache {
  /** `backbone` is only called when something is missing. */
  constructor(
    private readonly cache: ByteCache,
    private readonly prefix: string,
    private readonly framing: Framing,
    private readonly reads: Pick<HeadCard, 'layer' | 'judges'>,
    private readonly backbone: () => Promise<Backbone>,
  ) {}

  read(problem: string, steps: readonly LabelledStep[], signal?: AbortSignal): Promise<StepWithStates[]> {
    const started = new Map<string, Promise<RawTensor>>();
    const lastStepOf = (path: string[]): Promise<RawTensor> => {
      const tensor = started.get(pathKey(path)) ?? this.readLastStep({ problem, path }, signal);
      started.set(pathKey(path), tensor);
      return tensor;
    };
    return Promise.all(
      steps.map(async (step) => {
        const paths = this.reads.judges === 'solutions' ? prefixesOf(step.path) : [step.path];
        const tensors = await Promise.all(paths.map(lastStepOf));
        const joined = { ...tensors[0], bytes: concatBytes(tensors.map(({ bytes }) => bytes)) };
        return {
          ...step,
          tokens: tensors.reduce((total, { shape }) => total + shape[0], 0),
          states: () => readFloats(joined),
        };
      }),
    );
  }

  private readLastStep(context: StepContext, signal?: AbortSignal): Promise<RawTensor> {
    const { layer } = this.reads;
    const name = [deriveSeed(context.problem), deriveSeed(String(this.framing.context(context)))]
      .map((hash) => hash.toString(16))
      .join('/');
    const compute = async (): Promise<Bytes> => {
      const states = await judgedStates(await this.backbone(), this.framing, { layer }, context, signal);
      const { data, shape } = stackRows(states);
      return encodeSafetensors({ states: bfloat16Tensor(data, shape) });
    };
    const key = `${this.prefix}/states-${layer}/${name}.safetensors`;
    return readThrough(this.cache, key, compute, (bytes) => decodeSafetensors(bytes, name).states);
  }
}
