import { type Random, seededRandom, shuffled } from '../run/random';
import { AdamW, oneCycle } from './adamw';
import { type HeadWeights, type Matrix, type Multiply } from './head-weights';
import { absorbStandardiser, fitStandardiser, standardise } from './standardise';

export interface Example {
  /** The hidden states of the step's tokens, [tokens, channels]. A function, so they can be kept compact. */
  states: () => Float32Array;
  wrong: boolean;
}

export const RECIPE = { units: 64, dropout: 0.3, rate: 5e-4, weightDecay: 0.3, epochs: 3, batchSteps: 64 };
export type Recipe = typeof RECIPE;

/** A step starts out likely to be right, whatever its length. */
const INITIAL_LOG_ODDS = -4;

export interface TrainOptions {
  channels: number;
  recipe: Recipe;
  seed: number;
  multiply: Multiply;
  onProgress?: (done: number, total: number) => void;
}

/** Fits a head by cross-entropy, where a step's odds of being wrong are the sum of its tokens' odds. */
export async function trainHead(examples: readonly Example[], options: TrainOptions): Promise<HeadWeights> {
  const { channels, recipe, multiply } = options;
  const random = seededRandom(options.seed);
  const standardiser = fitStandardiser(
    examples.map(({ states }) => states),
    channels,
  );
  const weights = initialWeights(channels, recipe.units, random);
  const names = ['first', 'firstBias', 'second', 'secondBias'] as const;
  const optimisers = names.map(
    (name) => new AdamW(weights[name], name.endsWith('Bias') ? 0 : recipe.weightDecay),
  );

  const total = recipe.epochs * Math.ceil(examples.length / recipe.batchSteps);
  let done = 0;
  for (let epoch = 0; epoch < recipe.epochs; epoch++) {
    const order = shuffled(examples, random);
    for (let start = 0; start < order.length; start += recipe.batchSteps) {
      const batch = order.slice(start, start + recipe.batchSteps);
      const steps = batch.map((example) => standardise(example.states(), standardiser));
      const keep = (): number => (random() < recipe.dropout ? 0 : 1 / (1 - recipe.dropout));
      const gradient = await gradientOf(
        weights,
        steps,
        batch.map(({ wrong }) => wrong),
        keep,
        multiply,
      );
      const rate = recipe.rate * oneCycle((done + 0.5) / total);
      names.forEach((name, index) => optimisers[index].step(gradient[name], rate));
      done++;
      options.onProgress?.(done, total);
    }
  }
  return absorbStandardiser(weights, standardiser);
}

/** The gradient of the batch's mean cross-entropy. `keep` draws a dropout factor. */
export async function gradientOf(
  { first, firstBias, second, secondBias }: HeadWeights,
  steps: readonly Float32Array[],
  wrong: readonly boolean[],
  keep: () => number,
  multiply: Multiply,
): Promise<HeadWeights> {
  const units = firstBias.length;
  const channels = first.length / units;
  const inputs = stack(steps, channels);
  const [tokens] = inputs.shape;
  const sums = await multiply(inputs, { data: first, shape: [channels, units] }, false);

  const activations = new Float32Array(sums.length);
  const slopes = new Float32Array(sums.length);
  const odds = new Float64Array(tokens);
  for (let token = 0, at = 0; token < tokens; token++) {
    let logOdds = secondBias[0];
    for (let unit = 0; unit < units; unit++, at++) {
      const factor = keep();
      const [value, slope] = geluAndSlope(sums[at] + firstBias[unit]);
      activations[at] = factor * value;
      slopes[at] = factor * slope;
      logOdds += activations[at] * second[unit];
    }
    odds[token] = Math.exp(logOdds);
  }

  const gradient = {
    firstBias: new Float32Array(units),
    second: new Float32Array(units),
    secondBias: new Float32Array(1),
  };
  const sumGradient = new Float32Array(sums.length);
  let start = 0;
  steps.forEach((step, index) => {
    const end = start + step.length / channels;
    const stepOdds = odds.subarray(start, end).reduce((a, b) => a + b);
    const error = (stepOdds / (1 + stepOdds) - Number(wrong[index])) / steps.length;
    for (let token = start; token < end; token++) {
      const tokenError = (error * odds[token]) / stepOdds;
      gradient.secondBias[0] += tokenError;
      for (let unit = 0, at = token * units; unit < units; unit++, at++) {
        gradient.second[unit] += tokenError * activations[at];
        sumGradient[at] = tokenError * second[unit] * slopes[at];
        gradient.firstBias[unit] += sumGradient[at];
      }
    }
    start = end;
  });
  return { ...gradient, first: await multiply(inputs, { data: sumGradient, shape: [tokens, units] }, true) };
}

/** The tanh form, which is what the head's ONNX graph computes. */
function geluAndSlope(x: number): [number, number] {
  const [A, B] = [Math.sqrt(2 / Math.PI), 0.044715];
  const tanh = Math.tanh(A * (x + B * x * x * x));
  return [(x * (1 + tanh)) / 2, (1 + tanh + x * (1 - tanh * tanh) * A * (1 + 3 * B * x * x)) / 2];
}

function initialWeights(channels: number, units: number, random: Random): HeadWeights {
  const uniform = (length: number, inputs: number): Float32Array =>
    Float32Array.from({ length }, () => (2 * random() - 1) / Math.sqrt(inputs));
  return {
    first: uniform(channels * units, channels),
    firstBias: new Float32Array(units),
    second: uniform(units, units),
    secondBias: Float32Array.of(INITIAL_LOG_ODDS),
  };
}

function stack(steps: readonly Float32Array[], channels: number): Matrix {
  const data = new Float32Array(steps.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const step of steps) {
    data.set(step, offset);
    offset += step.length;
  }
  return { data, shape: [data.length / channels, channels] };
}
