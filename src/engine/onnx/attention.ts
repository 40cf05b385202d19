import type { Architecture } from '../weights/architecture';
import type { Graph, Value } from './graph';
import { largestMagnitude } from './linear';

// Float addition depends on its order, and the order of cached tokens depends on what else is running.
// The next int8 layer magnifies that last-bit difference into a different score or sample. So values and
// attention weights are whole numbers whose products sum to under 2^24, where float32 adds exactly.
const VALUE_LEVELS = 1000;
const WEIGHT_LEVELS = 2 ** 14;

/** What a layer keeps of each token: [tokens, key-value heads, size]. */
export interface KeysAndValues<T> {
  keys: T;
  /** Whole numbers, up to ±VALUE_LEVELS. */
  values: T;
  /** The size of one level of `values`, for each head. */
  valueScales: T;
}

export function quantiseValues(graph: Graph, values: Value): Omit<KeysAndValues<Value>, 'keys'> {
  const valueScales = graph.op('Div', [largestMagnitude(graph, values), graph.scalar(VALUE_LEVELS)]);
  return { values: graph.op('Round', [graph.op('Div', [values, valueScales])]), valueScales };
}

/** Turns [tokens, heads, size] by each token's position. The sines carry the sign of their half. */
export function applyPositions(graph: Graph, heads: Value, cos: Value, sin: Value, headSize: number): Value {
  const [first, second] = graph.split(heads, graph.integers([headSize / 2, headSize / 2]), 2, -1);
  const swapped = graph.op('Concat', [second, first], { axis: -1 });
  return graph.op('Add', [graph.op('Mul', [heads, cos]), graph.op('Mul', [swapped, sin])]);
}

/**
 * Attends over cached and new tokens without joining or transposing the cache, which would copy it.
 * `mask` is [new, past + new], with 0 where a token may look and -Infinity elsewhere.
 */
export function attend(
  graph: Graph,
  queries: Value,
  past: KeysAndValues<Value>,
  fresh: KeysAndValues<Value>,
  mask: Value,
  { heads, keyValueHeads, headSize }: Architecture,
): Value {
  const group = heads / keyValueHeads;
  const both = <T>(read: (tokens: KeysAndValues<Value>, index: number) => T): T[] => [past, fresh].map(read);
  // An alpha other than 1 also keeps one-row products off a special kernel that rounds differently.
  const product = (left: Value, tokens: Value, transB: number, alpha: number): Value =>
    graph.op('com.microsoft.FusedMatMul', [left, tokens], {
      transB,
      transBatchB: 1,
      alpha: { float: alpha },
    });

  // Heads that share keys are stacked as rows: [key-value heads, group × new, size].
  const byHead = graph.op('Transpose', [queries], { perm: [1, 0, 2] });
  const stacked = graph.reshape(byHead, [keyValueHeads, -1, headSize]);
  const stackedMask = group > 1 ? graph.op('Tile', [mask, graph.integers([group, 1])]) : mask;

  const scores = graph.op(
    'Concat',
    both(({ keys }) => product(stacked, keys, 1, headSize ** -0.5)),
    { axis: -1 },
  );
  const masked = graph.op('Add', [scores, stackedMask]);
  const shares = graph.op('Exp', [graph.op('Sub', [masked, graph.reduce('ReduceMax', masked)])]);

  const scales = graph.op(
    'Concat',
    both(({ valueScales }) => valueScales),
    { axis: 0 },
  );
  const scaled = graph.op('Mul', [shares, graph.op('Transpose', [scales], { perm: [1, 2, 0] })]);
  const level = graph.op('Div', [preciseSum(graph, scaled), graph.scalar(WEIGHT_LEVELS)]);
  const weights = graph.op('Round', [graph.op('Div', [scaled, level])]);

  const counts = graph.op(
    'Concat',
    both(({ keys }) => graph.op('Shape', [keys], { end: 1 })),
    { axis: 0 },
  );
  const weightsOf = graph.split(weights, counts, 2, -1);
  const sum = graph.op(
    'Add',
    both(({ values }, index) => product(weightsOf[index], values, 0, 1)),
  );
  const mixed = graph.op('Mul', [sum, graph.op('Div', [level, preciseSum(graph, shares)])]);

  const byToken = graph.op('Transpose', [graph.reshape(mixed, [heads, -1, headSize])], { perm: [1, 0, 2] });
  return graph.reshape(byToken, [-1, heads * headSize]);
}

/** Sums in float64, whose dependence on order is lost in rounding back to float32. */
function preciseSum(graph: Graph, values: Value): Value {
  return graph.cast(graph.reduce('ReduceSum', graph.cast(values, 'F64')), 'F32');
}
