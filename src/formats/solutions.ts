import { z } from 'zod';
import type { LabelledSolution } from '../evaluate/judgement';
import { type Label, labelSchema } from '../run/events';

const text = z.string().trim().min(1, 'it is empty');

/** A solution to score. `label` is ProcessBench's: the first wrong step, zero-based, or -1. */
export const solutionSchema = z.object({
  problem: text,
  steps: z.array(text),
  label: z.int().min(-1).optional().catch(undefined),
});

/** A name, PRM800K's rating or TRL's boolean. */
const stepLabelSchema = z.union(
  [
    labelSchema.nullable(),
    z.literal([1, 0, -1]).transform((rating): Label => labelSchema.options[1 - rating]),
    z.boolean().transform((isRight): Label => (isRight ? 'positive' : 'negative')),
  ],
  'expected "positive", "neutral" or "negative", or 1, 0 or -1, or true, false or null',
);

/** A solution with its first wrong step as `label`, or with `labels` for all its steps. */
export const labelledSolutionSchema = solutionSchema
  .extend({
    steps: z.array(text).min(1, 'there are none'),
    label: z.int().min(-1).optional(),
    labels: z.array(stepLabelSchema).optional(),
  })
  .refine(
    ({ label, labels }) => label !== undefined || labels,
    'it needs a "label", its first wrong step from 0 or -1, or "labels"',
  )
  .refine(
    ({ steps, label = -1 }) => label < steps.length,
    'its "label" is past its last step; steps count from 0',
  )
  .refine(
    ({ steps, labels = steps }) => labels.length === steps.length,
    'it needs one of "labels" for each step',
  )
  .transform(({ problem, steps, label = -1, labels }): LabelledSolution => ({
    problem,
    steps,
    labels: labels ?? labelsUpTo(label, steps.length),
  }));

/** What follows the first error is neither right nor wrong. */
export function labelsUpTo(firstError: number, steps: number): (Label | null)[] {
  return Array.from({ length: steps }, (_, step) =>
    firstError < 0 || step < firstError ? 'positive' : step === firstError ? 'negative' : null,
  );
}
