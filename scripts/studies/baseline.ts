import { quantile } from '../../src/evaluate/metrics';
import { chooseThresholds, measurePrm, type ScoredProblem } from '../../src/evaluate/validate-head';
import type { StepContext } from '../../src/search/models';
import { type LabelledProblem, prefixesOf } from '../../src/supervise/labels';
import { SUMMARIES, type Surprise } from './surprise';

/** Rejects a step that surprises the model too much. */
export interface Baseline {
  summary: string;
  threshold: number;
  validationF1: number;
}

/** The summary and the threshold that do best on validation, chosen as a head's threshold is. */
export async function chooseBaseline(
  validation: readonly LabelledProblem[],
  surprise: Surprise,
): Promise<Baseline> {
  const surprises: number[][][] = [];
  for (const { problem, steps } of validation)
    surprises.push(await Promise.all(steps.map(({ path }) => surprise({ problem, path }))));

  const baselines = Object.entries(SUMMARIES).map(([summary, summarise]): Baseline => {
    const values = surprises.flat().map(summarise);
    const scored = validation.map(({ problem, steps }, at): ScoredProblem => ({
      problem,
      steps: steps.map((step, index) => {
        // A step's rank stands in for P(negative).
        const own = summarise(surprises[at][index]);
        const negative = values.filter((value) => value < own).length / values.length;
        return { ...step, negative, neutral: 0, positive: 1 - negative };
      }),
    }));
    const thresholds = chooseThresholds(scored);
    const { firstErrorF1 } = measurePrm(scored, thresholds);
    const validationF1 = typeof firstErrorF1 === 'object' ? firstErrorF1.value : 0;
    return { summary, threshold: quantile(values, thresholds.negative), validationF1 };
  });
  return baselines.reduce((best, other) => (other.validationF1 > best.validationF1 ? other : best));
}

/** The index of the first step that it rejects, or -1. */
export async function firstSurprise(
  { problem, path }: StepContext,
  { summary, threshold }: Baseline,
  surprise: Surprise,
): Promise<number> {
  for (const [index, prefix] of prefixesOf(path).entries())
    if (SUMMARIES[summary](await surprise({ problem, path: prefix })) > threshold) return index;
  return -1;
}
