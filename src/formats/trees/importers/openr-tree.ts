import { z } from 'zod';
import { validate } from '../../../run/errors';
import { Outline } from '../outline';
import { filledText, goldAnswer, type Importer, optional, rate, text } from './importer';

const recordSchema = z.object({
  question: filledText,
  final_answer: goldAnswer,
  reasoning_steps: z.unknown(),
});
const nodeSchema = z.object({ text, mc_value: rate, children: optional(z.array(z.unknown())) });

/** OpenR's OmegaPRM. A node may hold several paragraphs, and is kept whole because its value is for all of them. */
export const openrTree: Importer = {
  id: 'openr-omegaprm-tree',
  name: 'OpenR OmegaPRM tree',
  recognises: ({ reasoning_steps: steps }) => steps !== undefined && !Array.isArray(steps),
  read(record, where) {
    const { question, final_answer: gold, reasoning_steps: top } = validate(recordSchema, record, where);
    const outline = new Outline({ text: question, gold });
    outline.valueKind = 'rollout-rate';
    const root = validate(nodeSchema, top, `${where}, in "reasoning_steps"`);
    outline.root.value = root.mc_value;

    // A queue that grows as it is read, since a tree may be deeper than the stack.
    const queue = [{ node: root, step: outline.root }];
    for (const { node, step: parent } of queue) {
      for (const child of node.children ?? []) {
        const own = validate(nodeSchema, child, `${where}, in a node at depth ${parent.depth + 1}`);
        // OpenR's readme has each text repeat its parent's, though its code writes only what is new.
        const repeats = own.text.startsWith(question) && own.text.startsWith(node.text);
        const added = repeats ? own.text.slice(node.text.length).trim() : own.text;
        queue.push({
          node: own,
          step: added ? outline.add(parent, { text: added, value: own.mc_value }) : parent,
        });
      }
    }
    return outline;
  },
};
