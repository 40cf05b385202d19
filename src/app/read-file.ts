import { decodeText } from '../formats/records';
import { InputError } from '../run/errors';

export async function readFileText(file: File): Promise<string> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name} cannot be read. Choose a file, not a folder.`);
  });
  return decodeText(new Uint8Array(bytes), file.name);
}
