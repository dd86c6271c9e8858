import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { sliceMs, type Count, type DerivedIndex } from '../workspace/slices';
import type { Progress } from './status';

/** Works on the first index that is out of date until the slice is over. Undefined once all are current. */
export function stepForOneSlice(indexes: readonly DerivedIndex[]): (Progress & Count) | undefined {
  const end = performance.now() + sliceMs;
  for (const index of indexes) {
    for (let count; (count = index.step());)
      if (count.isWaiting || performance.now() >= end) return { phase: 'ready', deriving: index.name, ...count };
  }
  return undefined;
}

/** Brings indexes up to date while the caller keeps its lock, as those of a view of the past need. */
export async function deriveAll(indexes: readonly DerivedIndex[], signal?: AbortSignal): Promise<void> {
  for (let progress; (progress = stepForOneSlice(indexes)); signal?.throwIfAborted())
    await (progress.isWaiting ? sleep(sliceMs) : nextTurn());
}
