import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { CATALOGUE, type CatalogueModel } from '../engine/catalogue';
import { ISOLATION_HEADERS } from '../engine/onnx/isolation';
import { type Checkpoint, MAX_RANGE_BYTES, WEIGHTS_FILE } from '../engine/weights/checkpoint';
import { messageOf } from '../run/errors';

const SMALL_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json'];
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** Serves the built page from `folder`, and the catalogue's files, and nothing else, under /hub. */
export function createPageServer(folder: string, mirrorOf: (model: CatalogueModel) => Checkpoint): Server {
  const assets = sirv(folder, { dev: true, etag: true });

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
    // Another site could otherwise reach this server through a name of its own that resolves to loopback.
    if (!LOOPBACK_HOST.test(request.headers.host ?? ''))
      return sendText(response, 403, 'Open this page on localhost.');
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return sendText(response, 405, 'Only GET is served.');
    const [path] = (request.url ?? '/').split('?');
    if (path.startsWith('/hub/')) return sendModelFile(path, request, response, mirrorOf);
    if (path !== '/' && path !== '/index.html')
      return assets(request, response, () => sendText(response, 404, 'Not found.'));

    const page = await readFile(join(folder, 'index.html'), 'utf8');
    response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-cache' });
    response.end(page.replace('</head>', '<meta name="stepscope-hub" content="hub"></head>'));
  }

  return createServer((request, response) => {
    respond(request, response).catch((error: unknown) => sendText(response, 502, messageOf(error)));
  });
}

async function sendModelFile(
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
  mirrorOf: (model: CatalogueModel) => Checkpoint,
): Promise<void> {
  const file = path.slice(path.lastIndexOf('/') + 1);
  const model = CATALOGUE.find(
    ({ repository, revision }) => path === `/hub/${repository}/resolve/${revision}/${file}`,
  );
  if (!model || ![...SMALL_FILES, WEIGHTS_FILE].includes(file)) {
    return sendText(response, 404, "Only the catalogue's files are mirrored.");
  }
  if (request.headers['sec-fetch-site'] === 'cross-site')
    return sendText(response, 403, 'Only this page may ask.');
  if (file !== WEIGHTS_FILE) {
    const bytes = await mirrorOf(model).readFile(file);
    return void response.writeHead(200, { 'Content-Type': 'application/json' }).end(bytes);
  }

  const [first, last] = (/^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? '') ?? []).slice(1).map(Number);
  if (!(first <= last && last < model.downloadBytes && last - first < MAX_RANGE_BYTES)) {
    return sendText(response, 416, `Ask for a range of at most ${MAX_RANGE_BYTES} bytes.`);
  }
  const bytes = await mirrorOf(model).readRange(file, first, last + 1);
  const range = `bytes ${first}-${last}/${model.downloadBytes}`;
  response.writeHead(206, { 'Content-Type': 'application/octet-stream', 'Content-Range': range }).end(bytes);
}

function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(text);
}
