import { create } from 'zustand';
import type { JobHooks, JobModels, JobProgress } from '../../jobs/job';
import type { LoadProgress } from '../../models/backbone/load-model';
import { downloadFor } from '../../models/catalogue';
import { causeOf, EngineError } from '../../run/errors';
import type { Models } from '../../search/models';
import { clearError, notify, showError } from '../shell/interface';
import { askToKeepStorage } from '../storage/browser-cache';
import { EngineClient } from '../worker/engine-client';
import { useVisit } from './choice';
import { downloadOf, getConsent } from './consent';
import { inspectHardware } from './hardware';
import { recoveryNotice, Resumable } from './recovery';
import { canServe, compactModelOf, type Setup } from './setup';
import { hasBegun, refreshStored, useStored } from './stored';

/** One thing runs at a time, because two searches on one run would give out the same node ids. */
type Phase = 'idle' | 'loading' | 'working' | 'stopping';
type Happening = 'started' | 'loaded' | 'stopped' | 'ended';

const NEXT_PHASE: Record<Phase, Partial<Record<Happening, Phase>>> = {
  idle: { started: 'loading' },
  loading: { loaded: 'working', stopped: 'stopping', ended: 'idle' },
  working: { stopped: 'stopping', ended: 'idle' },
  stopping: { ended: 'idle' },
};

interface Activity {
  phase: Phase;
  /** Aborts when the user presses Stop. */
  stop: AbortController;
  download?: LoadProgress;
  progress?: JobProgress;
  /** The worker. It holds one setup for life. */
  client?: EngineClient;
  /** That setup, once its models are loaded. */
  loaded?: Setup;
  /** What the user should know of how the loaded generator runs. */
  note?: string;
}

/** What a job is given. */
export interface ModelSession extends Required<JobHooks> {
  models: JobModels;
  client: EngineClient;
}

export const useActivity = create<Activity>(() => ({ phase: 'idle', stop: new AbortController() }));

/** Returns false, and changes nothing, if that cannot happen in this phase. */
function moveOn(happening: Happening, change: Partial<Activity> = {}): boolean {
  const phase = NEXT_PHASE[useActivity.getState().phase][happening];
  if (phase) useActivity.setState({ ...change, phase });
  return phase !== undefined;
}

/**
 * Does `work` with the models of a setup, and shows its errors. If the engine itself fails, the user is offered ways
 * on. They end in `retry`, unless the work has thrown a `Resumable`. Nothing starts until the user knows of any download
 * or server. With `problem`, they are asked only once whether that text may go to a server.
 */
export async function withModels(
  chooseSetup: () => Setup,
  work: (session: ModelSession) => Promise<unknown>,
  retry: () => unknown,
  problem?: string,
): Promise<void> {
  // Just after a reload the stored models are not yet listed, and would count as a download.
  await Promise.all([inspectHardware(), refreshStored()]);
  const [setup, stop] = [chooseSetup(), new AbortController()];
  if (useActivity.getState().phase !== 'idle') return;
  // After a no to the full weights, the next try is of the 4-bit file again.
  if (!(await getConsent(setup, downloadLeft(setup), problem)))
    return useVisit.setState({ compactFault: undefined });
  if (!moveOn('started', { stop })) return;
  clearError();
  if (await findsCompactMissing(setup, stop.signal)) {
    moveOn('ended');
    return stop.signal.aborted ? undefined : withModels(chooseSetup, work, retry, problem);
  }

  const client = clientFor(setup);
  if (useActivity.getState().loaded) moveOn('loaded');
  try {
    const models = await client.models();
    await work({
      models: { ...models, load: () => load(client) },
      client,
      signal: stop.signal,
      onProgress: showProgress,
    });
  } catch (error) {
    if (!(error instanceof EngineError)) showError(error);
    else
      notify(recoveryNotice(error.message, client.setup, error instanceof Resumable ? error.resume : retry));
  }

  moveOn('ended', { download: undefined, progress: undefined });
  const hasLoaded = useActivity.getState().loaded !== undefined;
  if (client.closed.aborted) unload();
  await refreshStored();
  // If nothing came of the full weights either, as when offline, the next try is of the 4-bit file again.
  const model = compactModelOf(setup);
  if (model && !hasLoaded && !hasBegun(model)) useVisit.setState({ compactFault: undefined });
}

export function stop(): void {
  const { phase, stop } = useActivity.getState();
  if (!moveOn('stopped')) return;
  stop.abort();
  // What has been converted is cached, so ending the worker loses nothing and frees its memory.
  if (phase === 'loading') unload();
}

export function unload(): void {
  useActivity.getState().client?.close();
  useActivity.setState({ client: undefined, loaded: undefined, note: undefined });
}

export function showProgress(progress: JobProgress | undefined): void {
  useActivity.setState({ progress });
}

export function useBusy(): boolean {
  return useActivity(({ phase }) => phase !== 'idle');
}

/** Whether a setup can be used without a download. */
export function isAtHand(setup: Setup): boolean {
  return downloadLeft(setup) === undefined;
}

/** Looks for a 4-bit file that has yet to be fetched. While it is missing, new work takes the full weights. */
async function findsCompactMissing(setup: Setup, signal: AbortSignal): Promise<boolean> {
  const model = setup.isCompact && compactModelOf(setup);
  if (!model || useVisit.getState().compactFault || hasBegun(downloadFor(model, true))) return false;
  try {
    await (await import('./choose-gguf')).checkCompactFile(model, signal);
    return false;
  } catch (error) {
    if (!signal.aborted) useVisit.setState({ compactFault: causeOf(error) });
    return true;
  }
}

function downloadLeft(setup: Setup): string | undefined {
  return canServe(useActivity.getState().loaded, setup)
    ? undefined
    : downloadOf(setup, useStored.getState().models);
}

function clientFor(setup: Setup): EngineClient {
  const { client, loaded } = useActivity.getState();
  if (client && !client.closed.aborted && canServe(loaded, setup)) return client;
  unload();
  const fresh = new EngineClient(setup);
  useActivity.setState({ client: fresh });
  return fresh;
}

async function load(client: EngineClient): Promise<Models> {
  const models = await client.load((download) => {
    if (!download.fromCache) askToKeepStorage();
    useActivity.setState({ download });
  });
  moveOn('loaded', { loaded: client.setup, note: models.generator.note });
  return models;
}
