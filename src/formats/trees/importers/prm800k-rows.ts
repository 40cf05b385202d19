import { z } from 'zod';
import { validate } from '../../../run/errors';
import { ratingSchema } from '../../prm800k';
import { Outline } from '../outline';
import { filledText, has, type Importer, optional, text } from './importer';

const rowSchema = z.object({
  instruction: filledText,
  responses: z.array(text),
  next_response: text,
  rating: optional(ratingSchema),
  is_human_response: optional(z.boolean()),
  is_solution: optional(z.boolean()),
});

/** The copy of PRM800K that has a row for each rated step. A step that a person wrote has no rating, and is right. */
export const prm800kRows: Importer = {
  id: 'prm800k-stepwise',
  name: 'PRM800K stepwise',
  recognises: has('next_response'),
  continues: () => true,
  read(record, where) {
    const row = validate(rowSchema, record, where);
    const outline = new Outline({ text: row.instruction });
    const last = outline.addPath([
      ...row.responses.map((text) => ({ text })),
      { text: row.next_response, label: row.is_human_response ? 'positive' : row.rating },
    ]);
    if (row.is_solution) outline.chosen = last;
    return outline;
  },
};
