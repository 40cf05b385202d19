import { z } from 'zod';
import { type Label, labelSchema } from '../run/events';
import { type LabelledSolution, labelsUpTo } from '../supervise/labels';
import { ratingSchema } from './prm800k';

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
    ratingSchema,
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

const furtherSchema = z.object({
  values: z.array(z.number().min(0).max(1).nullable()).optional(),
  right: z.boolean().optional(),
});

/** For training, a record may also have Monte Carlo `values`, from which labels follow, and whether it is `right`. */
export const trainingSolutionSchema = solutionSchema
  .extend({ ...furtherSchema.shape, label: z.unknown().optional(), labels: z.unknown().optional() })
  .refine(
    ({ steps, values = steps }) => values.length === steps.length,
    'it needs one of "values" for each step',
  )
  .transform(({ values, right, ...record }, context): LabelledSolution => {
    const isBare = record.label === undefined && (values !== undefined || right !== undefined);
    const implied = record.steps.map((_, step) =>
      typeof values?.[step] === 'number' ? values[step] > 0 : null,
    );
    const { data, error } = labelledSolutionSchema.safeParse({
      ...record,
      labels: record.labels ?? (isBare ? implied : undefined),
    });
    if (data) return { ...data, values, right };
    const [{ message, path }] = error.issues;
    context.addIssue({ code: 'custom', message, path });
    return z.NEVER;
  });
