import { z } from 'zod';
import { InputError, parseJson, validate } from './errors';

/** One of Stepscope's own JSON formats, with the newest version that this release reads. */
export interface Stamp {
  format: string;
  version: number;
  title: string;
}

const stampSchema = z.object({ format: z.string(), version: z.int().positive() });

/** Which of these formats a text claims to be, even one that is cut short. */
export function formatOf(text: string): string | undefined {
  return /"format"\s*:\s*"(stepscope-[a-z]+)"/.exec(text)?.[1];
}

export function readStamped<T>(
  json: unknown,
  { format, version, title }: Stamp,
  schema: z.ZodType<T>,
  name: string,
): T {
  const found = stampSchema.safeParse(json).data;
  if (found?.format !== format) throw new InputError(`${name} is not a Stepscope ${title}.`);
  if (found.version > version) {
    throw new InputError(
      `${name} is from a newer Stepscope (format version ${found.version}; this one reads ${version}). ` +
        'Update Stepscope to open it.',
    );
  }
  return validate(schema, json, name);
}

/** Only a text that claims to be Stepscope's is faulted for its syntax. Any other is the wrong file. */
export function parseStamped<T>(text: string, stamp: Stamp, schema: z.ZodType<T>, name: string): T {
  return readStamped(formatOf(text) && parseJson(text, name), stamp, schema, name);
}

export function stamped({ format, version }: Stamp, content: object): string {
  return `${JSON.stringify({ format, version, ...content })}\n`;
}
