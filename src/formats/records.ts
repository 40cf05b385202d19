import type { ZodType } from 'zod';
import { InputError, parseJson, validate } from '../run/errors';

export interface Located<T> {
  value: T;
  /** The file, and the line or record. Messages about the value start with it. */
  where: string;
}

/** Text as editors and shells save it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, maybe gzipped. */
export async function decodeText(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<string> {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return decodeText(await gunzip(bytes, name), name);
  const isLittleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] > 0 && bytes[1] === 0);
  const isBigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] > 0);
  const encoding = isLittleEndian ? 'utf-16le' : isBigEndian ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Older Windows programs save in their own code page. Damaged UTF-8 would still have some whole characters.
    const isWestern =
      encoding === 'utf-8' &&
      !bytes.includes(0) &&
      !/[^\p{ASCII}\uFFFD]/u.test(new TextDecoder().decode(bytes));
    if (isWestern) return new TextDecoder('windows-1252').decode(bytes);
    throw new InputError(`${name} is not text, or is damaged. Save it as UTF-8 and try again.`);
  }
}

async function gunzip(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new InputError(`${name} is a gzip file that is damaged or cut short. Fetch or save it again.`);
  }
}

/** Reads JSON Lines, a JSON array or one JSON object, whatever the file is called. */
export function readRecords<T>(text: string, name: string, schema: ZodType<T>): Located<T>[] {
  const records = splitRecords(text, name);
  if (records.length === 0)
    throw new InputError(`${name} has no records. Give JSON or JSON Lines with at least one.`);
  return records.map(({ value, where }) => ({ value: validate(schema, value, where), where }));
}

export function toJsonLines(records: readonly unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

export function splitRecords(text: string, name: string): Located<unknown>[] {
  const lines = text
    .split(/\r\n|\r|\n/)
    // Files joined with `cat` keep each one's byte-order mark, which trim() removes.
    .map((line, index) => ({ line: line.trim(), where: `${name}, line ${index + 1}` }))
    .filter(({ line }) => line !== '');
  if (lines.length === 0) return [];
  const isJsonLines =
    lines[0].line.startsWith('{') && !isJson(text) && lines.slice(0, 2).some(({ line }) => isJson(line));
  if (isJsonLines) return lines.map(({ line, where }) => ({ value: parseJson(line, where), where }));

  const whole = parseJson(text, name);
  if (!Array.isArray(whole)) return [{ value: whole, where: lines[0].where }];
  const starts = itemLines(text);
  return whole.map((value: unknown, index) => ({
    value,
    where: `${name}, line ${starts[index]}, record ${index + 1}`,
  }));
}

/** The line on which each item of a valid JSON array starts. */
function itemLines(text: string): number[] {
  const lines: number[] = [];
  let [line, depth, isInString, awaitsItem] = [1, 0, false, false];
  for (let at = 0; at < text.length; at++) {
    const sign = text[at];
    if (isInString) {
      if (sign === '\\') at++;
      isInString = sign !== '"';
    } else if (sign === '\n' || (sign === '\r' && text[at + 1] !== '\n')) {
      line++;
    } else if (sign > ' ') {
      if (awaitsItem) lines.push(line);
      depth += Number('[{'.includes(sign)) - Number(']}'.includes(sign));
      awaitsItem = depth === 1 && '[,'.includes(sign);
      isInString = sign === '"';
    }
  }
  return lines;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
