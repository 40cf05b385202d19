import { readdirSync, readFileSync } from 'node:fs';

/** The resident memory of each of the browser's processes, without the files that it maps. Linux only. */
export function browserMegabytes() {
  const statuses = readdirSync('/proc').flatMap((name) => {
    try {
      return /^\d+$/.test(name) ? [readFileSync(`/proc/${name}/status`, 'utf8')] : [];
    } catch {
      return [];
    }
  });
  const field = (status, name) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1] ?? 0);
  const family = statuses.filter(
    (status) => field(status, 'PPid') === process.pid && /^Name:\s*(chrom|headless)/.test(status),
  );
  for (const parent of family)
    family.push(...statuses.filter((status) => field(status, 'PPid') === field(parent, 'Pid')));
  return family.map((status) => Math.round((field(status, 'RssAnon') + field(status, 'RssShmem')) / 1000));
}
