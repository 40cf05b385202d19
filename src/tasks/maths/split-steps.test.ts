import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitSentences, splitSteps } from './split-steps';

it.each([
  ['one paragraph', 'Add 2 and 3. That gives 5.', ['Add 2 and 3.', 'That gives 5.']],
  ['a factorial', 'So 5! divided by 2 is 60. Done', ['So 5! divided by 2 is 60.', 'Done']],
  ['abbreviations and decimals', 'Mr. Li pays $2.50. He leaves.', ['Mr. Li pays $2.50.', 'He leaves.']],
  ['a sentence that is a number', 'Add them up. 12. So it is.', ['Add them up.', '12.', 'So it is.']],
  ['Windows lines', 'a = 1\r\nb = 2\r\n\r\n', ['a = 1', 'b = 2']],
  [
    'a numbered list',
    '1. First\n   more\n2) Second\n\nSo the answer is 4.',
    ['First\n   more', 'Second', 'So the answer is 4.'],
  ],
  [
    'a list on one line',
    '1. Add 2 and 3. 2. Double it. 3. It is 10.',
    ['Add 2 and 3.', 'Double it.', 'It is 10.'],
  ],
  [
    'a chat reply',
    'Here goes:\n\n- one\n- two\n\nThe answer is 2.',
    ['Here goes:', 'one', 'two', 'The answer is 2.'],
  ],
  [
    'a paragraph and a closing line',
    'Add 1. Add 5.\nThe answer is 6.',
    ['Add 1.', 'Add 5.', 'The answer is 6.'],
  ],
  ['a list and a closing line', '1. One\n2. Two\nThe answer is 2.', ['One', 'Two', 'The answer is 2.']],
  ['bullets', '- one\n- two', ['one', 'two']],
  [
    'Markdown headings',
    '## Step 1: Add\n2 + 3 = 5\n\n---\n\n## Step 2: Double\n5 * 2 = 10',
    ['## Step 1: Add\n2 + 3 = 5', '## Step 2: Double\n5 * 2 = 10'],
  ],
  ['paragraphs', 'A. B.\n\nC.\n\nD.', ['A. B.', 'C.', 'D.']],
  [
    'displayed LaTeX',
    'The total is:\n\\[\n2 + 3\n\n= 5.\n\\]\nSo 5.',
    ['The total is:\n\\[ 2 + 3 = 5. \\]', 'So 5.'],
  ],
  ['a full stop inside maths', 'Take \\(a. B\\) here. Next.', ['Take \\(a. B\\) here.', 'Next.']],
  ['displayed LaTeX first', '$$1 + 1 = 2$$\nSo 2.', ['$$1 + 1 = 2$$', 'So 2.']],
  ['nothing', ' \n ', []],
])('splits %s', (_, text, steps) => expect(splitSteps(text)).toEqual(steps));

it('loses no word, and makes no empty step', () => {
  const pieces = fc.constantFrom(
    'One',
    'two',
    ' ',
    '. ',
    ':',
    '\n',
    '\n\n',
    '$$',
    '\\[',
    '\\]',
    '## ',
    '\n1. ',
    '- ',
    '!',
  );
  const letters = (text) => text.replace(/[^a-z]/gi, '');
  const property = fc.property(fc.string({ unit: pieces, maxLength: 30, size: 'max' }), (text) => {
    for (const steps of [splitSteps(text), splitSentences(text)]) {
      expect(letters(steps.join(''))).toBe(letters(text));
      expect(steps.filter((step) => step.trim() === '')).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
