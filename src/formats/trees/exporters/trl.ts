import { toJsonLines } from '../../records';
import { pathsTo } from '../outline';
import { endsWhile, type Exporter } from './exporter';

/** TRL needs true or false for every step. So neutral is true, and a solution stops where its labels do. */
export const trl: Exporter = {
  id: 'trl',
  name: 'TRL stepwise',
  extension: 'jsonl',
  write: (outline, labelOf) =>
    toJsonLines(
      pathsTo(endsWhile(outline, (step) => labelOf(step) !== undefined)).map((path) => ({
        prompt: outline.problem.text,
        completions: path.map(({ text }) => text),
        labels: path.map((step) => labelOf(step) !== 'negative'),
      })),
    ),
};
