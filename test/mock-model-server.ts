import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const chunk = (text, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ text, finish_reason }] })}\n\n`;

/**
 * A model server on loopback. `routes[path](response, request, count)` answers; by default it has one model, which
 * writes one step and then the answer.
 */
export async function mockModelServer(routes = {}, { cors = true } = {}) {
  const requests = [];
  const defaults = {
    '/v1/models': (response) => response.end(JSON.stringify({ data: [{ id: 'Qwen/Qwen2.5-1.5B' }] })),
    '/v1/completions': (response, { body }) =>
      response.end(
        body.prompt.endsWith('= 5.\n')
          ? chunk('The answer is 5.') + chunk('', 'stop')
          : chunk('So 2 + 3') + chunk(' = 5.') + chunk('\n') + chunk('More'),
      ),
  };
  const server = createServer(async (incoming, response) => {
    if (cors) response.setHeader('Access-Control-Allow-Origin', '*');
    if (cors) response.setHeader('Access-Control-Allow-Headers', 'authorization, content-type');
    if (incoming.method === 'OPTIONS') return response.end();
    const { url: path, headers } = incoming;
    const request = { path, headers, body: JSON.parse((await text(incoming)) || 'null'), time: Date.now() };
    requests.push(request);
    const answer = routes[path] ?? defaults[path] ?? (() => response.writeHead(404).end());
    answer(response, request, requests.filter((earlier) => earlier.path === path).length);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    completions: () => requests.filter(({ body }) => body),
    close: () => server.close().closeAllConnections(),
  };
}
