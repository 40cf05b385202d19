import { formatBytes, formatDuration } from '../run/words';
import type { LoadProgress } from './backbone/load-model';

type Listener = (progress: LoadProgress) => void;

/** A download pauses while a layer is converted, so its rate is taken over several layers. */
const WINDOW_MS = 20_000;
const SHORTEST_MS = 2000;

/**
 * Adds the rate of the download. What came from the cache, or belongs to another model, does not count. The wait for
 * the first bytes does: a mirror fetches whole ranges before it sends them, so they arrive in a burst.
 */
export function withRate(listener: Listener, now: () => number = Date.now): Listener {
  let marks = [{ time: now(), bytes: 0 }];
  let previous: LoadProgress | undefined;
  let firstBytesAt: number | undefined;
  return (progress) => {
    const { name, doneBytes: bytes, totalBytes, fromCache } = progress;
    const time = now();
    // WebLLM's build of a model has the name of the PRM's backbone, but not its size.
    if (previous && (previous.name !== name || previous.totalBytes !== totalBytes))
      [marks, firstBytesAt] = [[{ time: marks[marks.length - 1].time, bytes: 0 }], undefined];
    previous = progress;
    if (fromCache) {
      [marks, firstBytesAt] = [[{ time, bytes }], undefined];
      return listener(progress);
    }
    firstBytesAt ??= time;
    marks.push({ time, bytes });
    while (marks.length > 2 && time - marks[1].time > WINDOW_MS) marks.shift();
    const [ms, gained] = [time - marks[0].time, bytes - marks[0].bytes];
    const canTell = time - firstBytesAt >= SHORTEST_MS && gained > 0;
    listener(canTell ? { ...progress, bytesPerSecond: (1000 * gained) / ms } : progress);
  };
}

/** As in "412 MB of 3.0 GB, 6.2 MB/s, about 7 min left". */
export function describeProgress({ doneBytes, totalBytes, bytesPerSecond }: LoadProgress): string {
  const bytes = `${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`;
  if (!bytesPerSecond || doneBytes >= totalBytes) return bytes;
  const megabytes = bytesPerSecond / 1e6;
  const left = formatDuration((totalBytes - doneBytes) / bytesPerSecond);
  return `${bytes}, ${megabytes.toFixed(megabytes < 10 ? 1 : 0)} MB/s, about ${left} left`;
}
