import { z } from 'zod';
import { InputError, validate } from '../../../run/errors';
import { Outline, type WrittenStep } from '../outline';
import { has, type Importer, text } from './importer';

const TAG = 'ки';
const FIRST_STEP = /step 1:/i;
const recordSchema = z.object({ input: text, label: text });

/** Wang et al. 2024. `label` is `input` with + or - for each tag, and the text has such signs of its own. */
export const mathShepherd: Importer = {
  id: 'math-shepherd',
  name: 'Math-Shepherd',
  recognises: has('input', 'label'),
  continues: () => true,
  read(record, where) {
    const { input, label } = validate(recordSchema, record, where);
    const pieces = taggedPieces(input, label, where);
    // A few questions have a stray tag of their own.
    const first = Math.max(
      0,
      pieces.findIndex(({ text }) => FIRST_STEP.test(text)),
    );
    const opening = pieces[first].text;
    const start = FIRST_STEP.exec(opening)?.index ?? opening.indexOf('?') + 1;
    const problem = [...pieces.slice(0, first).map(({ text }) => text), opening.slice(0, start)]
      .join('')
      .trim();
    if (problem === '') throw new InputError(`${where}: "input" has no question before "Step 1:".`);

    const outline = Object.assign(new Outline({ text: problem }), { isModelLabelled: true });
    const steps = [{ ...pieces[first], text: opening.slice(start) }, ...pieces.slice(first + 1)];
    outline.addSolution(steps.map((step) => ({ ...step, text: step.text.trim() })));
    return outline;
  },
};

function taggedPieces(input: string, label: string, where: string): WrittenStep[] {
  const pieces = input.split(TAG);
  if (pieces.length === 1) throw new InputError(`${where}: "input" has no step that ends in the tag ${TAG}.`);
  let at = 0;
  return pieces.map((text, index) => {
    if (index === pieces.length - 1) return { text };
    const sign = label[at + text.length];
    if (!label.startsWith(text, at) || (sign !== '+' && sign !== '-'))
      throw new InputError(`${where}: "label" is not "input" with + or - in place of tag ${index + 1}.`);
    at += text.length + 1;
    return { text, label: sign === '+' ? 'positive' : 'negative' };
  });
}
