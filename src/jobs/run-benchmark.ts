import pLimit from 'p-limit';
import { CannotContinueError, ContractError, EngineError } from '../run/errors';
import type { Run } from '../run/run';
import type { Method } from '../search/method';
import type { Models } from '../search/models';
import { perform, SOLVE } from '../search/perform';
import { canReuse, reusing } from '../search/reuse';
import { readsSetting } from '../search/settings';
import { CacheRoom, type TakeTurn } from './cache-room';

/** The work on one problem. */
export interface Assignment {
  number: number;
  planned: Run[];
  /** Runs whose steps need not be sampled again. */
  earlier: Run[];
  /** It is too long or has failed before, so a failure says nothing about the models. */
  mayFail: boolean;
}

export interface BenchmarkOptions {
  /** At most. */
  problemsAtOnce: number;
  /** The user's own, which the planned runs name by their ids. */
  methods?: readonly Method[];
  signal?: AbortSignal;
  /** Called once for each problem whose runs have all ended, failed ones too. A stopped problem is dropped. */
  onDone: (number: number, runs: Run[]) => Promise<void>;
}

/** After this many the fault lies with the models, and going on would only mark every problem as failed. */
const MAX_FAILURES_IN_A_ROW = 10;
/** Most of a pool's samples end long before its last, so this many keep the model as busy as one problem does. */
const SAMPLES_A_PROBLEM = 3;

export async function runBenchmark(
  assignments: readonly Assignment[],
  models: Models,
  { problemsAtOnce, methods = [], signal: userSignal, onDone }: BenchmarkOptions,
): Promise<void> {
  const room = new CacheRoom(models.generator.cachedTokens);
  const isWide = ({ settings }: Run): boolean => readsSetting(settings.method, 'samples');
  const widest = assignments
    .flatMap(({ planned }) => planned)
    .reduce((most, { settings }) => Math.max(most, settings.samples ?? 1), 1);
  const pools = pLimit(Math.ceil((problemsAtOnce * SAMPLES_A_PROBLEM) / widest));
  const broken = new AbortController();
  const signal = AbortSignal.any([broken.signal, ...(userSignal ? [userSignal] : [])]);
  let failuresInARow = 0;

  const attempt = async ({ number, planned, earlier, mayFail }: Assignment): Promise<void> => {
    const runs = planned.map((run): Run => ({ ...run, events: [] }));
    const shared = reusing(
      models,
      earlier.filter((run) => runs.some((own) => canReuse(run, own))),
    );
    const errors: unknown[] = [];
    const solve = async (run: Run, takeTurn: TakeTurn): Promise<void> => {
      const method = methods.find(({ id }) => id === run.settings.method);
      try {
        for await (const event of perform(run, SOLVE, shared, { signal, method })) {
          run.events.push(event);
          await takeTurn(run, event);
        }
      } catch (error) {
        if (error instanceof ContractError) broken.abort(error);
        else errors.push(error);
      }
    };
    await room.use(runs, async (takeTurn) => {
      const solveAll = (group: Run[]): Promise<unknown> =>
        Promise.all(group.map((run) => solve(run, takeTurn)));
      // The other methods then find many of their tries sampled already.
      if (runs.some(isWide)) await pools(solveAll, runs.filter(isWide));
      await solveAll(runs.filter((run) => !isWide(run)));
    });
    if (signal.aborted) return;

    // A method that this server cannot run says nothing about the others.
    const fault = errors.find((error) => !(error instanceof CannotContinueError));
    if (!fault) failuresInARow = 0;
    else if (!mayFail) failuresInARow++;
    if (fault instanceof EngineError || (fault && failuresInARow >= MAX_FAILURES_IN_A_ROW))
      return broken.abort(fault);
    await onDone(number, runs);
  };

  await pLimit(problemsAtOnce).map(assignments, async (assignment) => {
    if (!signal.aborted) await attempt(assignment).catch((error: unknown) => broken.abort(error));
  });
  broken.signal.throwIfAborted();
}
