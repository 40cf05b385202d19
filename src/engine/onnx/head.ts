import type { HeadWeights, Matrix, Multiply } from '../../supervise/head-weights';
import { floatTensor } from '../weights/floats';
import { Graph } from './graph';
import { rmsNorm } from './linear';
import type { Runtime } from './runtime';

/** From each token's hidden state to the log of its odds against the step. */
export function buildHead(
  { first, firstBias, second, secondBias }: HeadWeights,
  normEpsilon: number,
): Uint8Array {
  const graph = new Graph();
  const dense = (input: string, weight: Float32Array, bias: Float32Array): string => {
    const matrix = graph.constant(floatTensor(weight, [weight.length / bias.length, bias.length]));
    return graph.op('Add', [graph.op('MatMul', [input, matrix]), graph.constant(floatTensor(bias))]);
  };
  const channels = first.length / firstBias.length;
  const states = graph.input('states', ['tokens', channels]);
  const normed = rmsNorm(graph, states, floatTensor(new Float32Array(channels).fill(1)), normEpsilon);
  const units = graph.op('com.microsoft.FastGelu', [dense(normed, first, firstBias)]);
  graph.output('logOdds', dense(units, second, secondBias), ['tokens', 1]);
  return graph.encode().onnx;
}

/** The two large products of training, which ONNX Runtime does many times faster than a loop. */
export async function trainingProducts(runtime: Runtime): Promise<Multiply> {
  const sessions = await Promise.all(
    [0, 1].map((transA) => {
      const graph = new Graph();
      const inputs = [graph.input('left', ['a', 'b']), graph.input('right', ['c', 'd'])];
      graph.output('product', graph.op('Gemm', inputs, { transA }), ['rows', 'columns']);
      return runtime.createSession(graph.encode());
    }),
  );
  return async (left: Matrix, right: Matrix, transposeLeft: boolean) =>
    (await sessions[Number(transposeLeft)].run({ left, right })).product;
}
