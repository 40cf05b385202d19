import { proxy } from 'comlink';
import { create } from 'zustand';
import { CATALOGUE, type CatalogueModel } from '../engine/catalogue';
import type { LoadProgress } from '../engine/load-model';
import type { RunEvent, Verdict } from '../run/events';
import type { Run } from '../run/run';
import type { StepContext } from '../search/models';
import type { Job } from '../search/perform';
import type { Draft } from '../search/search';
import { isDownloaded, removeDownloads } from './browser-cache';
import { EngineClient } from './engine-client';
import { attempt, clearError } from './interface';
import type { OpenRun } from './open-run';
import { usePlayback } from './playback';

interface Activity {
  /** One thing runs at a time, because two jobs on one run would give out the same node ids. */
  phase: 'idle' | 'loading' | 'working' | 'stopping';
  loading?: { model: CatalogueModel; progress?: LoadProgress };
  loaded?: CatalogueModel;
  downloaded: CatalogueModel[];
  /** The run that is being added to, and for each of its sides at work, the steps being written. */
  live?: { run: OpenRun; drafts: Partial<Record<number, Draft[]>> };
}

export const useActivity = create<Activity>(() => ({ phase: 'idle', downloaded: [] }));

let client: EngineClient | undefined;

export function useBusy(): boolean {
  return useActivity(({ phase }) => phase !== 'idle');
}

export function isBusy(): boolean {
  return useActivity.getState().phase !== 'idle';
}

/** Loads a model, having checked that `context` fits it, and does `work` with it. Errors are shown. */
export async function withModel(
  model: CatalogueModel,
  context: StepContext,
  work: (description: Pick<Run, 'models' | 'prompt'>) => Promise<unknown>,
): Promise<void> {
  if (isBusy()) return;
  clearError();
  if (client?.model !== model || client.closed) {
    unload();
    client = new EngineClient(model);
  }
  const engine = client;
  const isLoaded = useActivity.getState().loaded === model;
  useActivity.setState(isLoaded ? { phase: 'working' } : { phase: 'loading', loading: { model } });
  await attempt(async () => {
    const description = await engine.call((host) => host.describe(context));
    await engine.call((host) =>
      host.load(proxy((progress) => useActivity.setState({ loading: { model, progress } }))),
    );
    if (useActivity.getState().phase === 'stopping') return;
    useActivity.setState({ phase: 'working', loading: undefined, loaded: model });
    await work(description);
  });
  useActivity.setState({
    phase: 'idle',
    loading: undefined,
    live: undefined,
    ...(engine.closed && { loaded: undefined }),
  });
  usePlayback.setState({ held: false });
  await refreshDownloads();
}

/** Runs a job on each of the given sides at once, so that they share model calls. */
export async function performJobs(run: OpenRun, jobs: ReadonlyMap<number, Job>): Promise<void> {
  useActivity.setState({ live: { run, drafts: {} } });
  const changeDrafts = (side: number, change: (drafts: Draft[]) => Draft[] | undefined): void =>
    useActivity.setState(({ live }) => ({
      live: live && { run, drafts: { ...live.drafts, [side]: change(live.drafts[side] ?? []) } },
    }));

  const results = await Promise.allSettled(
    [...jobs].map(async ([side, job]) => {
      const onDraft = (draft: Draft): void =>
        changeDrafts(side, (drafts) => [...drafts.filter(({ sample }) => sample !== draft.sample), draft]);
      const onEvent = async (event: RunEvent): Promise<void> => {
        changeDrafts(side, () => []);
        await run.append(side, event);
        await whileHeld(run);
      };
      changeDrafts(side, () => []);
      await client?.call((host) => host.perform(run.file.runs[side], job, proxy(onEvent), proxy(onDraft)));
      changeDrafts(side, () => undefined);
    }),
  );
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

/** Scores a path with the loaded model, without recording it. Gives nothing when a newer call has replaced it. */
export async function previewScores(
  context: StepContext,
  arithmeticCheck: boolean,
): Promise<Verdict[] | undefined> {
  return client?.call((host) => host.judge(context, arithmeticCheck));
}

export function stop(): void {
  const { phase } = useActivity.getState();
  // What has been converted is cached, so ending the worker loses nothing and frees its memory.
  if (phase === 'loading') unload();
  if (phase !== 'working') return;
  useActivity.setState({ phase: 'stopping' });
  void client
    ?.call((host) => host.stop())
    .then(() => usePlayback.setState({ held: false, target: Infinity }));
}

export async function forgetDownloads(): Promise<void> {
  unload();
  await removeDownloads();
  await refreshDownloads();
}

export async function refreshDownloads(): Promise<void> {
  const present = await Promise.all(CATALOGUE.map(isDownloaded));
  useActivity.setState({ downloaded: CATALOGUE.filter((_, index) => present[index]) });
}

function unload(): void {
  client?.close();
  useActivity.setState({ loaded: undefined });
}

function whileHeld(run: OpenRun): Promise<void> {
  const mayGoOn = (): boolean => {
    const { held, target } = usePlayback.getState();
    return !held || target > run.file.runs.reduce((total, { events }) => total + events.length, 0);
  };
  return new Promise((resolve) => {
    if (mayGoOn()) return resolve();
    const unsubscribe = usePlayback.subscribe(() => {
      if (!mayGoOn()) return;
      unsubscribe();
      resolve();
    });
  });
}
