// Makes the reported figures with Stepscope's own commands. A part goes on from what is saved of it, and from its
// folder under --work.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { z } from 'zod';
import { writeWhole } from '../src/cli/disk';
import { cacheFolder } from '../src/cli/models/disk-cache';
import { readRecordFile } from '../src/cli/files';
import { wholeNumber } from '../src/cli/flag-values';
import { type PreparedModels, prepareModels } from '../src/cli/models/prepare-models';
import { note } from '../src/cli/terminal';
import { drawSolutions } from '../src/evaluate/judgement';
import { toJsonLines } from '../src/formats/records';
import { parseResults, problemFileName, RESULTS_NAME } from '../src/formats/results-file';
import { solutionSchema } from '../src/formats/solutions';
import { SMOLLM2_MODEL } from '../src/models/catalogue';
import { InputError } from '../src/run/errors';
import { maths } from '../src/tasks/maths';

type DataSet = 'gsm8k' | 'dev' | 'math' | 'humaneval' | 'processbench';

interface Benchmark {
  set: DataSet;
  size: number;
  /** Those of `stepscope bench`. */
  flags: string;
  /** The same seed samples the same steps, so taking them from this part only saves time. */
  reuses?: string;
}

const OLMO = '--full-weights --methods';
const VOTES = `${OLMO} majority,weighted,best-of-n,early-vote`;
const WITHOUT_CHECK = '--sweep arithmetic-check=off';

/** The trees' settings were fixed beforehand, to cost about what HGS does. */
const BENCHMARKS: Record<string, Benchmark> = {
  gsm8k: { set: 'gsm8k', size: 200, flags: `${OLMO} cot,hgs ${WITHOUT_CHECK}` },
  'gsm8k-votes': { set: 'gsm8k', size: 100, flags: VOTES, reuses: 'gsm8k' },
  math500: { set: 'math', size: 60, flags: `${OLMO} cot,hgs` },
  humaneval: { set: 'humaneval', size: 164, flags: '--task code --methods cot,hgs' },
  'gsm8k-dev-olmo2': { set: 'dev', size: 180, flags: `${OLMO} cot,hgs ${WITHOUT_CHECK}` },
  'dev-votes': { set: 'dev', size: 40, flags: VOTES, reuses: 'gsm8k-dev-olmo2' },
  'dev-trees': {
    set: 'dev',
    size: 40,
    flags: `${OLMO} beam,mcts --samples 2 --bandwidth 2 --budget 8`,
    reuses: 'dev-votes',
  },
  // With fewer samples it would be the same search as the beam.
  'dev-dvts': { set: 'dev', size: 40, flags: `${OLMO} dvts --samples 4 --bandwidth 2`, reuses: 'dev-trees' },
};
const JUDGEMENT = 'processbench-math';
const OF_EACH_KIND = 100;

const PARTS = [...Object.keys(BENCHMARKS), JUDGEMENT];

const program = new Command('npm run figures --')
  .addArgument(new Argument('[parts...]', 'by default all whose data is given').choices(PARTS))
  .option('--gsm8k <file>', "GSM8K's test set")
  .option('--dev <file>', 'the development set')
  .option('--math <file>', 'MATH-500')
  .option('--humaneval <file>', 'HumanEval')
  .option('--processbench <file>', "ProcessBench's MATH split")
  .option('--work <folder>', 'where the runs go', join(cacheFolder(), 'figures'))
  .option('--shard <i/n>', 'run only this share of each benchmark; a later run without it saves the results')
  .option('--up-to <n>', 'save only the first n problems of each benchmark for now', wholeNumber(1))
  .parse();
const flags = program.opts<Partial<Record<DataSet | 'shard', string>> & { work: string; upTo?: number }>();

for (const [part, { set, size, flags: settings, reuses }] of Object.entries(BENCHMARKS)) {
  const saved = `public/results/${part}.json`;
  const [done, limit] = [problemsDone(saved), Math.min(size, flags.upTo ?? size)];
  const given = dataFor(part, set, done >= limit);
  if (given === undefined) continue;
  const file =
    set === 'math' ? await drawn(given, 'math500.jsonl', (all) => drawSolutions(all, size)) : given;
  const folder = join(flags.work, part);
  const earlier = reuses && join(flags.work, reuses);
  stepscope(
    'bench',
    file,
    ...`${settings} --limit ${limit} --skip ${done}`.split(' '),
    ...['--out', folder],
    ...(earlier && existsSync(join(earlier, problemFileName(1))) ? ['--reuse', earlier] : []),
    ...(flags.shard ? ['--shard', flags.shard] : []),
  );
  if (flags.shard) continue;
  const merged = `${folder}-report`;
  stepscope(
    'report',
    ...(done > 0 ? [saved] : []),
    folder,
    '--limit',
    `${limit}`,
    '--no-text',
    '--out',
    merged,
  );
  const text = readFileSync(join(merged, RESULTS_NAME), 'utf8');
  if (parseResults(text, merged).entries.some(({ trials }) => trials.length < limit))
    program.error(`${saved} was made with other models or settings. Delete it to start again.`);
  await writeWhole(saved, text);
}

const labelled = dataFor(JUDGEMENT, 'processbench', existsSync(`studies/${JUDGEMENT}.json`));
if (labelled !== undefined && !flags.shard) {
  const prm = await prepareModels(
    { task: 'maths', prm: SMOLLM2_MODEL.head },
    { generator: false, prm: true },
  );
  const file = await drawn(labelled, `${JUDGEMENT}.jsonl`, (all) =>
    [true, false].flatMap((isClean) =>
      drawSolutions(
        all.filter(({ label }) => (label === -1) === isClean),
        undefined,
      )
        .filter((record) => fits(record, prm))
        .slice(0, OF_EACH_KIND),
    ),
  );
  const figures = stepscope(
    'judge',
    file,
    ...['--model', SMOLLM2_MODEL.id],
    '--out',
    join(flags.work, `${JUDGEMENT}.json`),
    '--json',
  );
  await writeWhole(`studies/${JUDGEMENT}.json`, figures);
}

/** Up to the first that some method has not run on, or that failed. */
function problemsDone(path: string): number {
  if (!existsSync(path)) return 0;
  const { entries } = parseResults(readFileSync(path, 'utf8'), path);
  const counts = entries.map(({ trials }) => {
    const gap = trials.findIndex(({ problem, error }, index) => problem !== index + 1 || error !== undefined);
    return gap < 0 ? trials.length : gap;
  });
  return Math.min(...counts);
}

/** Undefined if the part is not to run. */
function dataFor(part: string, set: DataSet, isDone: boolean): string | undefined {
  if (program.args.length > 0 && !program.args.includes(part)) return undefined;

  note(`${part}: ${isDone ? 'it is saved' : flags[set] === undefined ? `it needs --${set}` : 'running'}.`);
  return isDone ? undefined : flags[set];
}

/** `judge` refuses a file with a solution that is longer than the model's context. */
function fits(record: unknown, prm: PreparedModels): boolean {
  const { problem, steps } = solutionSchema(maths).parse(record);
  try {
    prm.describe({ problem, path: steps });
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

async function drawn(
  path: string,
  name: string,
  draw: (records: Record<string, unknown>[]) => unknown[],
): Promise<string> {
  const records = await readRecordFile(path, z.looseObject({}));
  await writeWhole(join(flags.work, name), toJsonLines(draw(records.map(({ value }) => value))));
  return join(flags.work, name);
}

function stepscope(...args: string[]): string {
  const { status, stdout } = spawnSync(process.execPath, ['bin/stepscope.js', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (status !== 0) process.exit(status ?? 1);
  if (args[0] !== 'bench') process.stdout.write(stdout);
  return stdout;
}
