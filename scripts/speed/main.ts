// Times Stepscope beside llama-server and wllama. docs/speed.md has the method. Run it on an idle machine.
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { findCheckpoint } from '../../src/cli/models/checkpoints';
import { cacheFolder, DiskCache } from '../../src/cli/models/disk-cache';
import { wholeNumber } from '../../src/cli/flag-values';
import { readHead } from '../../src/cli/models/heads';
import { note, printJson } from '../../src/cli/terminal';
import { DEFAULT_MODEL, SMALLEST_MODEL, SMOLLM2_MODEL } from '../../src/models/catalogue';
import { openModel } from '../../src/models/backbone/load-model';
import { browserArena } from './browser';
import { compare, describeWaits, formatTrials, medians, shareOfCeiling, speedUp } from './compare';
import { type GgufNames, writeGguf } from './gguf';
import { nativeArena } from './native';
import olmo2 from './recorded/olmo2-1b.json';
import smollm2 from './recorded/smollm2-1.7b.json';
import { shortened, type Work, type Workload, WORKS } from './workloads';

const ARENAS = { native: nativeArena, browser: browserArena };

/** A workload holds token ids, so it serves only models with one vocabulary. */
const MODELS: Record<string, GgufNames & { recorded: Record<Work, Workload> }> = {
  [DEFAULT_MODEL.id]: { architecture: 'olmo2', splitting: 'dbrx', recorded: olmo2 },
  [SMOLLM2_MODEL.id]: { architecture: 'llama', splitting: 'smollm', recorded: smollm2 },
  [SMALLEST_MODEL.id]: { architecture: 'llama', splitting: 'smollm', recorded: smollm2 },
};

interface Flags {
  model: string;
  where: (keyof typeof ARENAS)[];
  work: Work[];
  rounds: number;
  quick?: boolean;
  llamaServer?: string;
  json?: boolean;
}

const someOf = (flag: string, choices: readonly string[]): Option =>
  new Option(flag).choices(choices).default(choices);

const flags = new Command('npm run -s speed --')
  .addOption(new Option('--model <id>').choices(Object.keys(MODELS)).default(DEFAULT_MODEL.id))
  .addOption(someOf('--where <places...>', Object.keys(ARENAS)))
  .addOption(someOf('--work <works...>', WORKS))
  .option('--rounds <n>', 'how often each is timed', wholeNumber(1), 3)
  .addOption(
    new Option('--quick', 'one round, with shorter work in the browser, and no times for loading').implies({
      rounds: 1,
    }),
  )
  .option('--llama-server <program>', 'by default one is built for this processor')
  .option('--json', "print the peer's time over ours, and our share of the ceiling")
  .parse()
  .opts<Flags>();

const { recorded, ...names } = MODELS[flags.model];
const folder = join(cacheFolder(), 'speed');
const gguf = join(folder, `${flags.model}.gguf`);
const model = await openModel(await findCheckpoint(flags.model), new DiskCache());
if (!existsSync(gguf)) {
  note(`Writing ${gguf}.`);
  await mkdir(folder, { recursive: true });
  await writeGguf(model, names, gguf);
}
const entry = {
  id: flags.model,
  model,
  head: await readHead(flags.model),
  gguf,
  folder,
  llamaServer: flags.llamaServer,
};

const ratios: Record<string, object> = {};
const ceiling: Record<string, object> = {};
for (const where of flags.where) {
  const cut = flags.quick && where === 'browser' ? shortened : (whole: Workload): Workload => whole;
  const workloads = flags.work.map((work): [Work, Workload] => [work, cut(recorded[work])]);
  const arena = await ARENAS[where](entry);
  if (!flags.quick) note(await describeWaits(arena, recorded.score));
  const trials = await compare(arena, workloads, flags.rounds).finally(() => arena.close());
  [ratios[where], ceiling[where]] = [medians(trials, speedUp), medians(trials, shareOfCeiling)];
  (flags.json ? process.stderr : process.stdout).write(`${formatTrials(where, trials)}\n\n`);
}
if (flags.json) printJson({ ...ratios, ceiling });
