import { deriveSeed } from '../run/random';
import type { LabelledStep } from '../supervise/labels';
import type { Backbone } from './backbone';
import type { Framing } from './framing';
import type { HeadCard } from './head-card';
import { judgedStates } from './head-scorer';
import { stackRows } from './network';
import { type ByteCache, type Bytes, readThrough } from './weights/checkpoint';
import { bfloat16Tensor, readFloats } from './weights/floats';
import { decodeSafetensors, encodeSafetensors } from './weights/safetensors';

export interface StepWithStates extends LabelledStep {
  tokens: number;
  states: () => Float32Array;
}

/** The hidden states of labelled steps, stored a problem at a time: a stopped job resumes, and retraining is quick. */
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
    const { layer, judges } = this.reads;
    const tokens = steps.map(({ path }) => this.framing.context({ problem, path }));
    const name = [deriveSeed(problem), deriveSeed(...tokens.map(String))]
      .map((hash) => hash.toString(16))
      .join('-');

    const compute = async (): Promise<Bytes> => {
      const backbone = await this.backbone();
      const states = await Promise.all(
        steps.map(({ path }) => judgedStates(backbone, this.framing, this.reads, { problem, path }, signal)),
      );
      const tensors = states.map(stackRows).map(({ data, shape }) => bfloat16Tensor(data, shape));
      return encodeSafetensors(Object.fromEntries(tensors.entries()));
    };
    const decode = (bytes: Bytes): StepWithStates[] => {
      const tensors = decodeSafetensors(bytes, name);
      return steps.map((step, index) => ({
        ...step,
        tokens: tensors[index].shape[0],
        states: () => readFloats(tensors[index]),
      }));
    };
    return readThrough(
      this.cache,
      `${this.prefix}/${judges === 'solutions' ? 'solution-states' : 'states'}-${layer}/${name}.safetensors`,
      compute,
      decode,
    );
  }
}
