import { expect, it } from 'vitest';
import { inOrder, search } from '../../test/scripted-models';
import { maths } from '../tasks/maths';
import { summarise } from './benchmark';
import { areaUnderCurve, firstErrorF1, proportion } from './metrics';
import { validateHead } from './validate-head';

it("gives Wilson's interval", () => {
  expect(proportion(50, 100).interval.map((bound) => bound.toFixed(4))).toEqual(['0.4038', '0.5962']);
  expect(proportion(0, 10).interval.map((bound) => bound.toFixed(4))).toEqual(['0.0000', '0.2775']);
});

it('takes F1 as the harmonic mean over faulty and clean solutions', () => {
  const pairs = [
    [2, 2],
    [0, 1],
    [1, -1],
    [0, 3],
    [-1, -1],
  ].map(([gold, predicted]) => ({ gold, predicted }));
  expect(firstErrorF1(pairs)).toBeCloseTo((2 * 0.25 * 1) / 1.25);
  expect(areaUnderCurve([1, 2], [1, 0])).toBe(0.875);
});

it('puts the threshold between right and wrong steps', () => {
  const negatives = { a: 0.1, b: 0.3, wrong: 0.5, changed: 0.2 };
  const solutions = [
    { kind: 'right', steps: ['a', 'b'] },
    { kind: 'wrong', steps: ['a', 'wrong'] },
    { kind: 'changed', steps: ['changed'] },
  ];
  const { thresholds, quality } = validateHead([
    { problem: 'p', solutions, negativeOf: (path) => negatives[path.at(-1)] },
  ]);
  expect(thresholds.negative).toSatisfy((value) => value > 0.3 && value < 0.5);
  expect(quality).toMatchObject({
    firstErrorF1: { value: 1 },
    changedNumberScoresLower: { value: 1 },
    changedNumberRejected: { value: 0 },
  });
});

it('counts a missing answer as wrong, and every token as cost', async () => {
  const solve = async (method, script) => {
    const { run } = await search(inOrder(script), { method, maxSteps: 1 });
    return { ...run, problem: { ...run.problem, gold: '5' } };
  };
  const results = [
    [await solve('cot', '15!'), await solve('hgs', '15!- 5!')],
    [await solve('cot', '5'), await solve('hgs', '4!')],
  ];
  expect(summarise(results, maths)).toMatchObject({
    cot: { correct: 0, total: 2, tokens: 4, stopReasons: { answer: 1, 'max-steps': 1 } },
    hgs: { correct: 1, total: 2, tokens: 6, gain: { value: 0.5 } },
  });
});
