const INTERRUPTED = 130;

/** The first Ctrl-C lets a command save what it has before it exits. A second ends it at once. */
export function interruption(): AbortSignal {
  const stop = new AbortController();
  process.once('SIGINT', () => {
    process.exitCode = INTERRUPTED;
    stop.abort();
  });
  return stop.signal;
}
