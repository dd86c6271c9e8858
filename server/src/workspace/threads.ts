/** Work on many files that threads can share, each with a read-only replica of the codebase. All that passes is cloned. */
export interface ThreadTask<Replica, Setup, Item, Result> {
  name: string;
  /** Whether the replica needs the graph's edges. Copying them takes time and memory. */
  needsEdges: boolean;
  /** Runs once in each thread. */
  start(replica: Replica, setup: Setup): (batch: Item[]) => Result | Promise<Result>;
}

export interface ThreadJob<Item, Result> {
  /** Neighbours tend to go to one thread. */
  items: readonly Item[];
  batchSize: number;
  /** Roughly how long one core would take, which decides how many threads are worth starting. */
  estimatedMs: number;
  /** Asked before each result is accepted. False ends the job, as it must once a symbol has changed. */
  isCurrent(): boolean;
  accept(result: Result, batch: Item[]): void;
}

export interface Threads<Replica> {
  /**
   * Undefined if threads would not pay. Otherwise it resolves when they have stopped, and the caller then does the
   * items that were not accepted by itself: a thread may fail, or a job may end early.
   */
  run<Setup, Item, Result>(
    task: ThreadTask<Replica, Setup, Item, Result>,
    setup: Setup,
    job: ThreadJob<Item, Result>,
  ): Promise<void> | undefined;
}
