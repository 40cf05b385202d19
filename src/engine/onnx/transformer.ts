import type { Architecture } from '../weights/architecture';
import type { Tensors } from '../weights/safetensors';
import { Graph, type OnnxModel, type Value } from './graph';
import { type Linear, rmsNorm } from './linear';

/** The new tokens' [tokens, heads, size], and a [new, past + new] mask that is added to the scores. */
export type AttentionInputs = Record<'queries' | 'keys' | 'values' | 'mask', Value>;

/** Gives [heads, tokens, size]. It adds the graph's inputs for past keys and values, and its outputs for new ones. */
export type Attention = (graph: Graph, inputs: AttentionInputs, architecture: Architecture) => Value;

/** One transformer layer, from `hidden` to `next`. */
export function buildLayer(
  tensors: Tensors,
  architecture: Architecture,
  linear: Linear,
  attention: Attention,
): OnnxModel {
  const { hiddenSize, feedForwardSize, heads, keyValueHeads, headSize, normEpsilon } = architecture;
  const graph = new Graph();
  const hidden = graph.input('hidden', ['new', hiddenSize]);
  const cos = graph.input('cos', ['new', 1, headSize]);
  const sin = graph.input('sin', ['new', 1, headSize]);
  const mask = graph.input('mask', ['new', 'all']);
  const project = (input: Value, name: string): Value => linear(graph, input, tensors, name);
  const norm = (input: Value, name: string): Value => rmsNorm(graph, input, tensors[name], normEpsilon);
  // Turns each head by its token's position. The sines carry the sign of their half.
  const turn = (input: Value): Value => {
    const [first, second] = graph.split(input, graph.integers([headSize / 2, headSize / 2]), 2, -1);
    const swapped = graph.op('Concat', [second, first], { axis: -1 });
    return graph.op('Add', [graph.op('Mul', [input, cos]), graph.op('Mul', [swapped, sin])]);
  };

  const allHeads = graph.reshape(project(norm(hidden, 'attentionNorm'), 'queryKeyValue'), [0, -1, headSize]);
  const headCounts = graph.integers([heads, keyValueHeads, keyValueHeads]);
  const [queries, keys, values] = graph.split(allHeads, headCounts, 3, 1);
  const byHead = attention(graph, { queries: turn(queries), keys: turn(keys), values, mask }, architecture);
  const attended = graph.reshape(graph.transpose(byHead, [1, 0, 2]), [-1, heads * headSize]);
  const middle = graph.op('Add', [hidden, project(attended, 'attentionOut')]);

  const gateUp = project(norm(middle, 'feedForwardNorm'), 'gateUp');
  const [gate, up] = graph.split(gateUp, graph.integers([feedForwardSize, feedForwardSize]), 2, 1);
  const activated = graph.op('Mul', [graph.op('Mul', [gate, graph.op('Sigmoid', [gate])]), up]);
  graph.output('next', graph.op('Add', [middle, project(activated, 'down')]), ['new', hiddenSize]);
  return graph.encode();
}

/** The final norm and the output matrix. */
export function buildOutput(
  tensors: Tensors,
  { hiddenSize, vocabularySize, normEpsilon }: Architecture,
  linear: Linear,
): OnnxModel {
  const graph = new Graph();
  const normed = rmsNorm(graph, graph.input('hidden', ['new', hiddenSize]), tensors.norm, normEpsilon);
  graph.output('logits', linear(graph, normed, tensors, 'logits'), ['new', vocabularySize]);
  return graph.encode();
}
