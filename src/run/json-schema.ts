import { z } from 'zod';
import { contentSchema, RUN_FILE } from './run-file';

/** schema/run.schema.json. It cannot say that events name only nodes which exist, as the reader checks. */
export function runFileJsonSchema(): object {
  const schema = z.object({
    format: z.literal(RUN_FILE.format),
    version: z.int().min(1).max(RUN_FILE.version),
    ...contentSchema.shape,
  });
  return { title: 'Stepscope run file', ...z.toJSONSchema(schema, { io: 'input' }) };
}
