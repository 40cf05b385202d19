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
  ['3', '-3', false],
  ['3 1/3', '3', false],
  ['2 and 3', '3', false],
  ['0.3333', '1/3', false],
])('%s and %s: %s', (a, b, equal) => expect([sameAnswer(a, b), sameAnswer(b, a)]).toEqual([equal, equal]));

it('ends a solution only where an answer is given', () => {
  expect(
    ['The answer is 4.', 'To get the answer, add 2 and 3.', 'The answer is below.', '#### Step 2'].map(
      statesAnswer,
    ),
  ).toEqual([true, false, false, false]);
});
