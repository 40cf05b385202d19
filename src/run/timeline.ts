import type { RunEvent } from './events';
import type { Run } from './run';

export interface TimelineEntry {
  run: number;
  event: RunEvent;
}

/** The events of several runs in the order in which they happened. Each run keeps its own order. */
export function mergeTimeline(runs: readonly Run[]): TimelineEntry[] {
  const entries = runs.flatMap(({ events }, run) => {
    let time = 0;
    // Clocks can step back, and files from elsewhere may have no times; then the runs take turns.
    return events.map((event, index) => ({
      run,
      event,
      index,
      time: (time = Math.max(time, event.time ?? 0)),
    }));
  });
  return entries.sort((a, b) => a.time - b.time || a.index - b.index);
}

/** How many of each run's events are among the first `moment` of the timeline. */
export function eventCounts(timeline: readonly TimelineEntry[], runs: number, moment: number): number[] {
  const counts = new Array<number>(runs).fill(0);
  for (let i = 0; i < moment; i++) counts[timeline[i].run]++;
  return counts;
}

/** The node that an event is about. */
export function subjectOf(event: RunEvent): number | undefined {
  if (event.type === 'stopped' || event.type === 'switched') return undefined;
  if (event.type === 'edited') return event.steps[0].node;
  return event.type === 'backtracked' ? event.to : event.node;
}
