import type { Architecture } from '../weights/architecture';
import type { Bytes } from '../weights/checkpoint';
import type { Tensors } from '../weights/safetensors';
import { applyPositions, attend, quantiseValues } from './attention';
import { Graph } from './graph';
import { linear, rmsNorm } from './linear';

/** One transformer layer. It returns the next hidden states, and the new tokens' keys and values. */
export function buildLayer(tensors: Tensors, architecture: Architecture): Bytes {
  const { hiddenSize, feedForwardSize, heads, keyValueHeads, headSize, normEpsilon } = architecture;
  const graph = new Graph();
  const hidden = graph.input('hidden', ['new', hiddenSize]);
  const cos = graph.input('cos', ['new', 1, headSize]);
  const sin = graph.input('sin', ['new', 1, headSize]);
  const mask = graph.input('mask', ['new', 'all']);
  const past = {
    keys: graph.input('pastKeys', ['past', keyValueHeads, headSize]),
    values: graph.input('pastValues', ['past', keyValueHeads, headSize]),
    valueScales: graph.input('pastValueScales', ['past', keyValueHeads, 1]),
  };

  const projected = linear(
    graph,
    rmsNorm(graph, hidden, tensors.attentionNorm, normEpsilon),
    tensors,
    'queryKeyValue',
  );
  const allHeads = graph.reshape(projected, [0, -1, headSize]);
  const [queries, keys, values] = graph.split(
    allHeads,
    graph.integers([heads, keyValueHeads, keyValueHeads]),
    3,
    1,
  );
  const fresh = { keys: applyPositions(graph, keys, cos, sin, headSize), ...quantiseValues(graph, values) };
  const attended = attend(
    graph,
    applyPositions(graph, queries, cos, sin, headSize),
    past,
    fresh,
    mask,
    architecture,
  );
  const middle = graph.op('Add', [hidden, linear(graph, attended, tensors, 'attentionOut')]);

  const gateUp = linear(
    graph,
    rmsNorm(graph, middle, tensors.feedForwardNorm, normEpsilon),
    tensors,
    'gateUp',
  );
  const [gate, up] = graph.split(gateUp, graph.integers([feedForwardSize, feedForwardSize]), 2, 1);
  const activated = graph.op('Mul', [graph.op('Mul', [gate, graph.op('Sigmoid', [gate])]), up]);

  graph.output('next', graph.op('Add', [middle, linear(graph, activated, tensors, 'down')]), [
    'new',
    hiddenSize,
  ]);
  graph.output('keys', fresh.keys, ['new', keyValueHeads, headSize]);
  graph.output('values', fresh.values, ['new', keyValueHeads, headSize]);
  graph.output('valueScales', fresh.valueScales, ['new', keyValueHeads, 1]);
  return graph.encode();
}

/** The final norm and the output matrix. */
export function buildOutput(
  tensors: Tensors,
  { hiddenSize, vocabularySize, normEpsilon }: Architecture,
): Bytes {
  const graph = new Graph();
  const normed = rmsNorm(graph, graph.input('hidden', ['new', hiddenSize]), tensors.norm, normEpsilon);
  graph.output('logits', linear(graph, normed, tensors, 'logits'), ['new', vocabularySize]);
  return graph.encode();
}
