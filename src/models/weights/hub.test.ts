import { afterEach, expect, it, vi } from 'vitest';
import { DEFAULT_MODEL } from '../catalogue';
import { HubCheckpoint } from './hub';

const TYPED = { repository: 'me/tiny', revision: 'main' };
const { compact } = DEFAULT_MODEL;

afterEach(() => vi.unstubAllGlobals());

it.each([
  [404, TYPED, '(HTTP 404). Check the id, or choose another model.'],
  [404, { repository: compact.repository, revision: 'main' }, '(HTTP 404). Name one of its files'],
  [403, TYPED, '(HTTP 403). Check the id. If the model is gated or private, it needs a token.'],
  [404, DEFAULT_MODEL, '(HTTP 404). Try again later'],
  [404, compact, '(HTTP 404). Try again later'],
  [403, DEFAULT_MODEL, '(HTTP 403). The model is public'],
])('the advice on HTTP %i depends on who named the model (%#)', async (status, place, advice) => {
  vi.stubGlobal('fetch', async () => new Response(null, { status }));
  const { repository, revision, file } = place;
  const checkpoint = new HubCheckpoint(repository, revision, 'http://127.0.0.1', { file });
  await expect(checkpoint.readFile(file ?? 'config.json')).rejects.toThrow(advice);
});
