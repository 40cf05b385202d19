import { floatTensor } from '../weights/floats';
import { hadamardMatrix, INT8_MAX, rotationBlock } from '../weights/quantise';
import type { RawTensor, Tensors } from '../weights/safetensors';
import type { Graph, Value } from './graph';

/** The largest magnitude along the last axis, kept above zero so that it can divide. */
export function largestMagnitude(graph: Graph, values: Value): Value {
  return graph.op('Max', [graph.reduce('ReduceMax', graph.op('Abs', [values])), graph.scalar(1e-20)]);
}

export function rmsNorm(graph: Graph, input: Value, gain: RawTensor, epsilon: number): Value {
  return graph.op('SimplifiedLayerNormalization', [input, graph.constant(gain)], {
    axis: -1,
    epsilon: { float: epsilon },
  });
}

/** A linear layer in int8. Each token is rotated like the weights and gets a scale of its own. */
export function linear(graph: Graph, input: Value, tensors: Tensors, name: string): Value {
  const weight = tensors[`${name}.weight`];
  const [channels] = weight.shape;
  const block = rotationBlock(channels);
  const hadamard = graph.constant(floatTensor(hadamardMatrix(block), [block, block]));
  const blocks = graph.op('MatMul', [graph.reshape(input, [-1, block]), hadamard]);
  const rotated = graph.reshape(blocks, [-1, channels]);

  const magnitude = largestMagnitude(graph, rotated);
  const level = graph.scalar(1 / INT8_MAX);
  const zeroPoint = graph.constant({ dtype: 'U8', shape: [], bytes: Uint8Array.of(128) });
  const quantised = graph.op('QuantizeLinear', [graph.op('Div', [rotated, magnitude]), level, zeroPoint]);
  const product = graph.op('com.microsoft.MatMulIntegerToFloat', [
    quantised,
    graph.constant(weight),
    level,
    graph.constant(tensors[`${name}.scale`]),
    zeroPoint,
  ]);

  const output = graph.op('Mul', [product, magnitude]);
  return `${name}.bias` in tensors
    ? graph.op('Add', [output, graph.constant(tensors[`${name}.bias`])])
    : output;
}
