import { expect, it } from 'vitest';
import { readAnswer, sameAnswer, statesAnswer } from './answer';

it.each([
  ['The answer is 84.', '84'],
  ['The answer is $1,250.50 in all.', '1250.5'],
  ['The answer is -3.', '-3'],
  ['The answer is 5. Done in 2 steps.', '5'],
  ['The answer is 16 + 28 = 44 fruits.', '44'],
  ['The answer is 1 1/2 cups.', '1.5'],
  ['The answer is 1/3.', '1/3'],
  ['2*4 = 8. Final Answer: **7**', '7'],
  ['#### 72', '72'],
  ['The answer is 25, because 7 * 12 = 84.', '25'],
  ['The answer is 2.5 million.', '2500000'],
  ['The answer to the question is that Mr. Lee has 25.', '25'],
  [String.raw`\boxed{-\frac{1}{2}}`, '-0.5'],
  [String.raw`\boxed{\frac{-1}{2}}`, '-0.5'],
  ['**Answer:** 12m', '12'],
  [String.raw`\boxed{120} so \boxed{120}`, '120'],
  [String.raw`\boxed{\frac{3}{4}}`, '0.75'],
  [String.raw`\boxed{\text{7}}`, '7'],
  ['So 59 - 34 = 25 are left after 2 days.', '25'],
  ['After 2 days she has 25.', '25'],
  [String.raw`\boxed{4} no, \boxed{`, null],
  [String.raw`\boxed{12`, null],
  ['## Step 3:', null],
  ['So 10-3', null],
  ['The answer is 2:00.', null],
  ['The answer is 1/0.', null],
  ['The answer is unknown.', null],
])('%s gives %s', (step, answer) => expect(readAnswer(['First, 1 + 1 = 2.', step])).toBe(answer));

it.each([
  ['1,000', '1000', true],
  ['$18.00', '18', true],
  ['0.5', '1/2', true],
  ['15%', '15', true],
  ['5', '15', false],
  ['3x', '3', false],
  ['3', '-3', false],
  ['3 1/3', '3', false],
  ['2 and 3', '3', false],
  ['0.3333', '1/3', false],
])('%s and %s: %s', (a, b, equal) => expect([sameAnswer(a, b), sameAnswer(b, a)]).toEqual([equal, equal]));

it.each([
  ['The answer is 4.', true],
  ['So the correct answer is 4.', true],
  ['Final answer: 4', true],
  ['To get the answer, add 2 and 3.', false],
  ['To find the answer, the first step is to add 5 + 3 = 8.', false],
  ['Each correct answer is worth 5 points.', false],
  ['He gets 2 points per correct answer = 2 * 8 = 16', false],
  ['The answer is below.', false],
  ['#### Step 2', false],
])('%s ends a solution: %s', (step, ends) => expect(statesAnswer(step)).toBe(ends));

it('reads on past a marker that gives no number', () => {
  expect(readAnswer(['The answer is found by adding.', '5 + 3 = 8'])).toBe('8');
});
