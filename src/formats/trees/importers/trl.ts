import { z } from 'zod';
import { validate } from '../../../run/errors';
import { Outline } from '../outline';
import { filledText, type Importer, text } from './importer';

const recordSchema = z
  .object({
    prompt: filledText,
    completions: z.array(text).min(1, 'there are none'),
    labels: z.array(z.literal([true, false, 1, 0], 'expected true or false')),
  })
  .refine(
    ({ completions, labels }) => completions.length === labels.length,
    'it needs one of "labels" for each of "completions"',
  );

/** TRL's stepwise supervision, in which `completions` are the steps of one solution. */
export const trl: Importer = {
  id: 'trl',
  name: 'TRL stepwise',
  recognises: (record) => 'completions' in record && 'labels' in record,
  continues: () => true,
  read(record, where) {
    const { prompt, completions, labels } = validate(recordSchema, record, where);
    const outline = new Outline({ text: prompt });
    outline.addSolution(
      completions.map((text, index) => ({ text, label: labels[index] ? 'positive' : 'negative' })),
    );
    return outline;
  },
};
