import { z } from 'zod';

const text = z.string().trim().min(1, 'it is empty');

/** A problem with its gold answer: GSM8K's `question` and `answer` ending in `#### N`, or `problem` and `answer`. */
export const problemSchema = z
  .object({
    question: text.optional(),
    problem: text.optional(),
    answer: z.union([z.string(), z.number()], 'expected the gold answer, as text or a number'),
  })
  .transform(({ question, problem, answer }) => ({
    text: question ?? problem ?? '',
    gold: (String(answer).split('####').at(-1) ?? '').trim(),
  }))
  .refine(({ text }) => text !== '', 'it needs a "question" or a "problem"')
  .refine(({ gold }) => gold !== '', 'its "answer" is empty');

/** A solution to score. `label` is ProcessBench's: the first wrong step, zero-based, or -1. */
export const solutionSchema = z.object({
  problem: text,
  steps: z.array(text),
  label: z.int().min(-1).optional().catch(undefined),
});
