#!/usr/bin/env node
import { register } from 'tsx/esm/api';

// `npm run` moves to the package's folder, but paths are meant from where the user stands.
if (process.env.npm_lifecycle_event === 'stepscope' && process.env.INIT_CWD)
  process.chdir(process.env.INIT_CWD);

register();
await import('../src/cli/main.ts');
