#!/usr/bin/env node
import { existsSync } from 'node:fs';

// `npm run` moves to the package's folder, but paths are meant from where the user stands.
if (process.env.npm_lifecycle_event === 'stepscope' && process.env.INIT_CWD)
  process.chdir(process.env.INIT_CWD);

// A checkout runs its source as it stands, and a package has that compiled.
if (existsSync(new URL('../src', import.meta.url))) {
  (await import('tsx/esm/api')).register();
  await import('../src/cli/main.ts');
} else {
  await import('../lib/cli/main.js');
}
