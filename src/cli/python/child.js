// @ts-check
// The process that runs Python. Its arguments are Pyodide's folder and the sandbox's.
import dgram from 'node:dgram';
import dns from 'node:dns';
import { constants, readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [runtime, sandbox] = process.argv.slice(2);

// Emscripten asks for these through a call that the permission model forbids.
Object.assign(process, { binding: () => ({ fs: constants }) });
removeNetwork();

/** @type {typeof import('pyodide')} */
const { loadPyodide } = await import(pathToFileURL(join(runtime, 'pyodide.mjs')).href);
/** @type {typeof import('../../tasks/code/sandbox/interpreter.js')} */
const { startInterpreter } = await import(pathToFileURL(join(sandbox, 'interpreter.js')).href);
const harness = readFileSync(join(sandbox, 'harness.py'), 'utf8');
const run = await startInterpreter(loadPyodide, { indexURL: runtime }, harness);

process.on('message', (/** @type {import('../../tasks/code/runner').Request} */ request) =>
  process.send?.(run(request)),
);
process.send?.('ready');

/** Node's permission model covers the network only from version 25. */
function removeNetwork() {
  const refuse = () => {
    throw new Error('A program has no network.');
  };
  const resolvers = [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype];
  /** @type {[object, RegExp][]} */
  const ways = [
    [net, /^_createServerHandle$/],
    [net.Socket.prototype, /^connect$/],
    [net.Server.prototype, /^_?listen2?$/],
    [dgram, /createSocket/],
    [dgram.Socket.prototype, /^(bind|connect|send)/],
    [process, /kill$/],
    [globalThis, /^(fetch|WebSocket|EventSource)$/],
    ...resolvers.map((owner) => /** @type {[object, RegExp]} */ ([owner, /^(lookup|resolve|reverse)/])),
  ];
  for (const [owner, names] of ways) {
    for (const name of Object.getOwnPropertyNames(owner).filter((name) => names.test(name)))
      Object.defineProperty(owner, name, { value: refuse, writable: false, configurable: false });
  }
  syncBuiltinESMExports();
}
