import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { ZodType } from 'zod';
import { decodeText, type Located, readRecords } from '../formats/records';
import { fileError, writeWhole } from './disk';

/** `-` is standard input. */
export async function readText(path: string): Promise<string> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error: unknown) => {
    throw fileError('read', path, error);
  });
  return decodeText(new Uint8Array(bytes), nameOf(path));
}

export async function readRecordFile<T>(path: string, schema: ZodType<T>): Promise<Located<T>[]> {
  return readRecords(await readText(path), nameOf(path), schema);
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeWhole(path, `${JSON.stringify(value, null, 2)}\n`);
}

export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : path;
}
