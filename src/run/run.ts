import { z } from 'zod';
import { eventSchema } from './events';

/** Bounds on P(negative): a step is negative above `negative`, and neutral from `neutral` up to that. */
export const thresholdsSchema = z.object({
  neutral: z.number().min(0).max(1),
  negative: z.number().min(0).max(1),
});

export const searchSettingsSchema = z.object({
  method: z.string(),
  seed: z.int(),
  temperature: z.number().nonnegative(),
  /** B: how many times a node is sampled before the search settles or goes back. */
  bandwidth: z.int().positive(),
  /** T: how many steps are sampled under the PRM's guidance. */
  budget: z.int().positive(),
  maxSteps: z.int().positive(),
  arithmeticCheck: z.boolean(),
});

export const runSchema = z.object({
  problem: z.object({ text: z.string(), task: z.string(), gold: z.string().optional() }),
  settings: searchSettingsSchema,
  models: z.object({
    generator: z.string(),
    prm: z.string().optional(),
    thresholds: thresholdsSchema.optional(),
  }),
  /** The exact text that the models read before the first step. */
  prompt: z.string().optional(),
  /** What the PRM read, where that differs. */
  prmInput: z.object({ prompt: z.string(), separator: z.string() }).optional(),
  events: z.array(eventSchema),
});

export type Thresholds = z.infer<typeof thresholdsSchema>;
export type SearchSettings = z.infer<typeof searchSettingsSchema>;
export type Run = z.infer<typeof runSchema>;
export type Problem = Run['problem'];

/** Stands in `models.generator` of a run whose steps were given and only scored. */
export const NO_GENERATOR = 'none';

export const DEFAULT_SETTINGS: SearchSettings = {
  method: 'hgs',
  seed: 0,
  temperature: 0.7,
  bandwidth: 3,
  budget: 24,
  maxSteps: 14,
  arithmeticCheck: true,
};

/** The generator that wrote the run's latest steps. */
export function currentGenerator({ models, events }: Run): string {
  return events.findLast((event) => event.type === 'switched')?.generator ?? models.generator;
}
