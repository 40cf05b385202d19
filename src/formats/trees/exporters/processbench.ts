import { toJsonLines } from '../../records';
import { outcomeOf } from '../outcomes';
import { type OutlineStep, pathsTo } from '../outline';
import { endsWhile, type Exporter } from './exporter';

/** Its label calls every step before the first error right, so a solution stops at an earlier one that has no label. */
export const processBench: Exporter = {
  id: 'processbench',
  name: 'ProcessBench',
  extension: 'jsonl',
  write(outline, labelOf, number) {
    const spoiled = new Set<OutlineStep | undefined>();
    for (const step of outline.steps)
      if (step.parent && (labelOf(step) === 'negative' || spoiled.has(step.parent))) spoiled.add(step);
    const ends = endsWhile(outline, (step) => spoiled.has(step) || labelOf(step) !== undefined);
    return toJsonLines(
      pathsTo(ends).map((path, index) => ({
        id: ends[index].names?.id ?? `${number}-${index + 1}`,
        generator: ends[index].names?.generator ?? null,
        problem: outline.problem.text,
        steps: path.map(({ text }) => text),
        final_answer_correct: outcomeOf(outline, ends[index]) ?? null,
        label: path.findIndex((step) => spoiled.has(step)),
      })),
    );
  },
};
