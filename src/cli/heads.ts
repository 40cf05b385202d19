import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CATALOGUE, findModel, modelWithHead } from '../engine/catalogue';
import { cardSchema, type Head } from '../engine/head-card';
import { parseJson, validate } from '../run/errors';
import { fileError } from './disk';
import { readText } from './files';

const SHIPPED = fileURLToPath(new URL('../../models', import.meta.url));

function shipped(id: string): string | undefined {
  return CATALOGUE.some(({ orm }) => orm === id) ? id : (modelWithHead(id) ?? findModel(id))?.head;
}

export function isHead(id: string): boolean {
  return shipped(id) !== undefined || existsSync(join(id, 'card.json'));
}

/** `id` is a shipped head, a catalogue model whose head is meant, or a folder. */
export async function readHead(id: string): Promise<Head> {
  const name = shipped(id);
  const folder = name ? join(SHIPPED, name) : id;
  const [cardPath, onnxPath] = [join(folder, 'card.json'), join(folder, 'head.onnx')];
  const card = validate(cardSchema, parseJson(await readText(cardPath), cardPath), cardPath);
  const onnx = await readFile(onnxPath).catch((error: unknown) => {
    throw fileError('read', onnxPath, error);
  });
  return { id: name ?? id, card, onnx };
}

/** The shipped head for these weights, whether they come from the Hub or from a folder. */
export async function shippedHeadFor(fingerprint: string): Promise<Head | undefined> {
  const heads = await Promise.all(CATALOGUE.map(({ head }) => readHead(head)));
  return heads.find(({ card }) => card.backbone.fingerprint === fingerprint);
}
