/** Stops waiting when the signal fires. The work itself goes on, since others may be waiting for it too. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** False if the work takes longer than this. It goes on then, and its failure is no longer reported here. */
export function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = ms === Infinity ? undefined : setTimeout(resolve, Math.max(0, ms), false);
    work.then(() => resolve(true), reject).finally(() => clearTimeout(timer));
  });
}
