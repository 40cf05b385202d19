import { pathTo, type StepNode } from './tree';

export const AGGREGATIONS = {
  product: (scores: number[]): number => scores.reduce((a, b) => a * b),
  minimum: (scores: number[]): number => scores.reduce((a, b) => Math.min(a, b)),
  last: (scores: number[]): number => scores[scores.length - 1],
  mean: (scores: number[]): number => scores.reduce((a, b) => a + b) / scores.length,
};

export type Aggregation = keyof typeof AGGREGATIONS;

/** Unscored steps are left out, never counted as zero. With no scored step there is no score. */
export function aggregate(scores: readonly (number | undefined)[], rule: Aggregation): number | undefined {
  const known = scores.filter((score) => score !== undefined);
  return known.length > 0 ? AGGREGATIONS[rule](known) : undefined;
}

export function pathScore(node: StepNode, rule: Aggregation): number | undefined {
  return aggregate(
    pathTo(node).map(({ verdict }) => verdict?.score),
    rule,
  );
}
