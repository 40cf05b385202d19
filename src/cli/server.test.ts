import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { temporaryFolder } from '../../test/tiny-model';
import { CATALOGUE } from '../engine/catalogue';
import { createPageServer } from './server';

const MODEL = `/hub/${CATALOGUE[1].repository}/resolve/${CATALOGUE[1].revision}`;
let server;

beforeAll(async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'index.html'), '<head></head>');
  const mirror = {
    readFile: async (file) =>
      file === 'config.json' ? '{}' : Promise.reject(new Error('The disk is full.')),
    readRange: async (_, start, end) => `${start} to ${end}`,
  };
  server = createPageServer(folder, () => mirror).listen(0, '127.0.0.1');
  await once(server, 'listening');
});
afterAll(() => server.close());

async function request(path, headers = {}) {
  const [response] = await once(
    get({ host: '127.0.0.1', port: server.address().port, path, headers }),
    'response',
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

it('serves an isolated page that names the mirror', async () => {
  const { headers, body } = await request('/');
  expect(headers).toMatchObject({
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
  expect(body).toContain('name="stepscope-hub"');
});

it.each([
  [`${MODEL}/config.json`, {}, 200, '{}'],
  [`${MODEL}/model.safetensors`, { range: 'bytes=8-15' }, 206, '8 to 16'],
  [`${MODEL}/model.safetensors`, {}, 416, 'range'],
  [`${MODEL}/tokenizer.json`, {}, 502, 'The disk is full.'],
  [`${MODEL}/README.md`, {}, 404, 'catalogue'],
  ['/hub/someone/else/resolve/main/config.json', {}, 404, 'catalogue'],
  ['/../package.json', {}, 404, 'Not found'],
  ['/', { host: 'example.test' }, 403, 'localhost'],
  [`${MODEL}/config.json`, { 'sec-fetch-site': 'cross-site' }, 403, 'this page'],
])('%s with %o gives %d', async (path, headers, status, body) => {
  expect(await request(path, headers)).toMatchObject({ status, body: expect.stringContaining(body) });
});
