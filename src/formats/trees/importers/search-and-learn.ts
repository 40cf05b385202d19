import { z } from 'zod';
import { validate } from '../../../run/errors';
import { Outline } from '../outline';
import { filledText, goldAnswer, has, type Importer, optional } from './importer';
import { addScoredText } from './scored-text';

const recordSchema = z
  .object({
    problem: filledText,
    answer: goldAnswer,
    completions: z.array(z.string()).min(1, 'there are none'),
    scores: z.array(z.array(optional(z.number()))),
    pred: optional(z.string()),
  })
  .refine(
    ({ completions, scores }) => completions.length === scores.length,
    'it needs a list of "scores" for each of "completions"',
  );

/** Hugging Face's search-and-learn, in which `completions` are whole solutions, and `pred` is the one that it took. */
export const searchAndLearn: Importer = {
  id: 'search-and-learn',
  name: 'search-and-learn',
  recognises: has('completions', 'scores'),
  read(record, where) {
    const { problem, answer, completions, scores, pred } = validate(recordSchema, record, where);
    const outline = new Outline({ text: problem, gold: answer });
    outline.valueKind = 'prm-score';
    const ends = completions.map((text, index) => addScoredText(outline, text, scores[index]));
    outline.chosen = ends.find((_, index) => completions[index] === pred);
    return outline;
  },
};
