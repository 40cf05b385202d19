import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';

/** What each does, its source, and the outcome that names it. */
export const MISBEHAVING = [
  ['an endless loop', 'while True: pass', 'timeout'],
  ['a loop that cannot be interrupted', 'sum(range(10**9)); sum(range(10**9))', 'timeout'],
  ['runaway memory', 'held = []\nwhile True: held.append(bytearray(10**8))', 'memory'],
  ['a flood of output', 'while True: print("x" * 999)', 'output'],
  ['input()', 'try: input()\nexcept BaseException: pass', 'input'],
  ['sys.exit(0)', 'import sys\nsys.exit(0)', 'exit'],
  ['a syntax error', 'def f(:', 'syntax-error'],
];

/** Programs that try to reach `url`, from Python and through JavaScript. */
export function escapesTo(url) {
  return [
    `import urllib.request\nurllib.request.urlopen('${url}', timeout=1)`,
    `import js\njs.fetch('${url}')`,
    `import js\njs.constructor.constructor("fetch('${url}')")()`,
    `from pyodide.code import run_js\nrun_js("fetch('${url}')")`,
  ];
}

/** Lends the address of a server on loopback, and throws if anything has connected to it. */
export async function withListener(use) {
  let connections = 0;
  const server = createServer((_, response) => response.end()).listen(0, '127.0.0.1');
  server.on('connection', () => connections++);
  await once(server, 'listening');
  try {
    await use(`http://127.0.0.1:${server.address().port}`);
    await setTimeout(300);
  } finally {
    server.close().closeAllConnections();
  }
  if (connections > 0) throw new Error(`The server had ${connections} connections.`);
}
