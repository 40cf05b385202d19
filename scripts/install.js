// Installs the dependencies when they are missing or older than the lockfile, so that each npm script works alone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const INSTALLED = 'node_modules/.package-lock.json';
const packagesIn = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;

function isCurrent() {
  if (!existsSync(INSTALLED)) return false;
  const installed = packagesIn(INSTALLED);
  // An older npm drops this optional package where its install step, which fetches GPU libraries, fails.
  if (!installed['node_modules/onnxruntime-node']) return false;
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

if (!isCurrent()) {
  console.error('Installing dependencies…');
  // Standard output belongs to the command that follows.
  const { status } = spawnSync(
    'npm ci --include=dev --include=optional --ignore-scripts --no-dry-run --no-audit --no-fund',
    {
      shell: true,
      stdio: ['ignore', 2, 2],
    },
  );
  process.exitCode = status ?? 1;
}
