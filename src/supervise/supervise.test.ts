import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { nodePlatform } from '../cli/node-platform';
import { buildHead, trainingProducts } from '../engine/onnx/head';
import { areaUnderCurve } from '../evaluate/metrics';
import { seededRandom } from '../run/random';
import { changeOneNumber } from './change-number';
import { agreedFirstError } from './critiques';
import { NORM_EPSILON } from './head-weights';
import { labelProblems } from './label-problem';
import { distinctSteps } from './labels';
import { gradientOf, RECIPE, trainHead } from './train-head';

const STEPS = ['There are 4 * 5 = 20 pens.', 'She gives away 20 + 3 = 23 pens.', 'The answer is 23.'];
const faulting = (index) =>
  STEPS.map((step, i) => `Step ${i + 1}: ${step} (${i === index ? 'Incorrect' : 'Correct'})`).join('\n');

describe('labels', () => {
  it.each([
    [[1, 1, 0, -1], 1],
    [[1, 1, 0, 0], undefined],
    [[1, -1, -1, -1], undefined],
  ])('critiques that fault steps %o agree on %s', (faults, error) => {
    expect(agreedFirstError(STEPS, faults.map(faulting))).toBe(error);
  });

  it('finds the step by its words when a critique numbers steps differently', () => {
    const critique = `**Step 7:** "${STEPS[1]}"\nThis step is incorrect.`;
    expect(agreedFirstError(STEPS, [critique, critique])).toBe(1);
  });

  it('changes exactly one digit', () => {
    const step = 'Step 2: On the 3rd day 1,200 - 7.5 = 1192.5 are left.';
    const property = fc.property(fc.nat(), (seed) => {
      const changed = changeOneNumber(step, seededRandom(seed));
      expect([...changed].filter((character, index) => character !== step[index])).toHaveLength(1);
      expect(changed).toMatch(/^Step 2: On the 3rd day [1-9],\d00 - /);
    });
    fc.assert(property, { seed: 1 });
  });

  it('cuts a wrong solution at its first error, and uses a repeated problem once', () => {
    const problem = {
      problem: 'How many pens?',
      right: ['There are 4 * 5 = 20 pens. She keeps 20 - 3 = 17 pens. The answer is 17.'],
      wrong: [{ solution: STEPS.join(' '), critiques: [1, 1].map(faulting) }],
    };
    const labelled = labelProblems([problem, problem], 5);
    expect(labelled).toHaveLength(1);
    expect(labelled[0].solutions.find(({ kind }) => kind === 'wrong').steps.at(-1)).toContain(STEPS[1]);
    expect(distinctSteps(labelled[0]).filter(({ wrong }) => wrong)).toHaveLength(
      labelled[0].solutions.length - 1,
    );
  });
});

describe('training', () => {
  const CHANNELS = 8;
  const random = seededRandom(1);
  const noise = (length) => Float32Array.from({ length }, () => 2 * random() - 1);
  let runtime, multiply;
  beforeAll(async () => {
    ({ runtime } = await nodePlatform());
    multiply = await trainingProducts(runtime);
  });

  async function oddsOf(weights, steps) {
    const head = await runtime.createSession({ onnx: buildHead(weights, NORM_EPSILON) });
    const run = (data) => head.run({ states: { data, shape: [data.length / CHANNELS, CHANNELS] } });
    return (await Promise.all(steps.map(run))).map(({ logOdds }) =>
      logOdds.reduce((total, value) => total + Math.exp(value), 0),
    );
  }

  it("has the gradient of the saved graph's loss", async () => {
    const weights = {
      first: noise(CHANNELS * 3),
      firstBias: noise(3),
      second: noise(3),
      secondBias: noise(1),
    };
    // Values of ±1 pass the graph's RMS norm unchanged.
    const steps = [noise(2 * CHANNELS).map(Math.sign), noise(3 * CHANNELS).map(Math.sign)];
    const gradient = await gradientOf(weights, steps, [true, false], () => 1, multiply);
    const lossWith = async (name, index, nudge) => {
      const [wrong, right] = await oddsOf(
        { ...weights, [name]: weights[name].with(index, weights[name][index] + nudge) },
        steps,
      );
      return (Math.log(1 + 1 / wrong) + Math.log(1 + right)) / 2;
    };
    for (const [name, index] of [
      ['first', 4],
      ['first', 23],
      ['firstBias', 1],
      ['second', 2],
      ['secondBias', 0],
    ]) {
      expect(gradient[name][index]).toBeCloseTo(
        ((await lossWith(name, index, 0.01)) - (await lossWith(name, index, -0.01))) / 0.02,
        3,
      );
    }
  });

  it('learns to find one odd token anywhere in a step', async () => {
    const examples = Array.from({ length: 600 }, (_, index) => {
      const states = noise((2 + (index % 5)) * CHANNELS).map((value, at) =>
        at % CHANNELS === 0 ? value + 40 : value,
      );
      if (index % 2) states[Math.floor((random() * states.length) / CHANNELS) * CHANNELS + 3] += 4;
      return { states: () => states, wrong: index % 2 === 1 };
    });
    const recipe = { ...RECIPE, rate: 0.02, epochs: 8 };
    const weights = await trainHead(examples.slice(100), { channels: CHANNELS, recipe, seed: 0, multiply });
    const [wrong, right] = await Promise.all(
      [true, false].map((kind) =>
        oddsOf(
          weights,
          examples
            .slice(0, 100)
            .filter(({ wrong }) => wrong === kind)
            .map(({ states }) => states()),
        ),
      ),
    );
    expect(areaUnderCurve(wrong, right)).toBeGreaterThan(0.97);
    expect(right.filter((odds) => odds < 1).length).toBeGreaterThan(45);
  });
});
