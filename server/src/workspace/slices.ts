import { setImmediate as nextTurn } from 'node:timers/promises';

/** How long the event loop is kept from serving requests. */
export const sliceMs = 15;

export interface Count {
  done: number;
  total: number;
  /** Set while other threads do the work, so that the next step need not come at once. */
  isWaiting?: boolean;
}

/** Long work in short steps, each of which says how many files are done. */
export type Steps = Generator<Count, void>;

/** Data that is derived from the graph when it is first needed, a step at a time. */
export interface DerivedIndex {
  readonly name: 'contracts' | 'search' | 'text';
  /** Takes one step towards the graph as it is now. Undefined if it is current. */
  step(): Count | undefined;
}

/** Holds unfinished steps between calls, for as long as the data that they work on keeps its version. */
export class Stepper {
  private work: { version: string; steps: Steps } | undefined;

  constructor(private readonly start: (version: string) => Steps) {}

  /** Takes one step, and drops what was begun for another version. Undefined once the work is finished. */
  step(version: string): Count | undefined {
    const work = this.work?.version === version ? this.work : { version, steps: this.start(version) };
    // A generator that throws is finished, so the next call must start a new one.
    this.work = undefined;
    const { done, value } = work.steps.next();
    if (done) return undefined;
    this.work = work;
    return value;
  }
}

/** Steps that only report, until other threads have finished. */
export function* whileRunning(work: Promise<void> | undefined, count: () => Count): Steps {
  let ending: { error?: unknown } | undefined = work ? undefined : {};
  work?.then(
    () => (ending = {}),
    (error: unknown) => (ending = { error }),
  );
  while (!ending) yield { ...count(), isWaiting: true };
  if ('error' in ending) throw ending.error;
}

/** Works through a list and lets other events in between. `onPause` is told how many items are done. */
export async function inSlices<Item>(
  items: readonly Item[],
  work: (item: Item) => void | Promise<void>,
  onPause?: (done: number) => void,
): Promise<void> {
  let sliceEnd = performance.now() + sliceMs;
  for (let done = 0; done < items.length;) {
    const pending = work(items[done++]);
    if (pending) await pending;
    if (performance.now() < sliceEnd) continue;
    onPause?.(done);
    await nextTurn();
    sliceEnd = performance.now() + sliceMs;
  }
}

/** Runs long work to its result. It may be interrupted wherever it yields: by other events, or for good by the signal. */
export async function runInSlices<Result>(work: Generator<void, Result>, signal?: AbortSignal): Promise<Result> {
  for (let sliceEnd = performance.now() + sliceMs; ;) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() < sliceEnd) continue;
    await nextTurn();
    signal?.throwIfAborted();
    sliceEnd = performance.now() + sliceMs;
  }
}
