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
