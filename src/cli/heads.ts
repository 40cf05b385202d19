import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CATALOGUE, findModel } from '../engine/catalogue';
import { cardSchema, type Head } from '../engine/head-card';
import { InputError, parseJson, validate } from '../run/errors';
import { fileError } from './disk';
import { readText } from './files';

const SHIPPED = fileURLToPath(new URL('../../models', import.meta.url));

/** `id` is a shipped head, a catalogue model whose head is meant, or a folder. */
export async function readHead(id: string): Promise<Head> {
  const shipped = CATALOGUE.find(({ head }) => head === id) ?? findModel(id);
  const folder = shipped ? join(SHIPPED, shipped.head) : id;
  const [cardPath, onnxPath] = [join(folder, 'card.json'), join(folder, 'head.onnx')];
  if (!existsSync(cardPath)) {
    const known = CATALOGUE.map(({ head }) => head).join(', ');
    throw new InputError(
      `Unknown PRM "${id}". Give one of ${known}, or a folder with card.json and head.onnx.`,
    );
  }
  const card = validate(cardSchema, parseJson(await readText(cardPath), cardPath), cardPath);
  const onnx = await readFile(onnxPath).catch((error: unknown) => {
    throw fileError('read', onnxPath, error);
  });
  return { id: shipped?.head ?? id, card, onnx };
}

/** The shipped head for these weights, whether they come from the Hub or from a folder. */
export async function shippedHeadFor(fingerprint: string): Promise<Head | undefined> {
  const heads = await Promise.all(CATALOGUE.map(({ head }) => readHead(head)));
  return heads.find(({ card }) => card.backbone.fingerprint === fingerprint);
}
