import type { ReadWriteLock } from './read-write-lock';

/** Debounces file events, which come in bursts. A query updates at once instead of waiting for this. */
const updateDelayMs = 50;
/** The time from an update until the cache is written. */
const restDelayMs = 3000;
const minPollMs = 2000;
/** Events can be lost silently, so the disk is scanned at this interval even while they seem to work. */
const sweepMs = 5 * 60_000;
/** Polling takes at most this share of the time. */
const pollShare = 0.05;

export interface Scheduled {
  /** Whether anything happens unasked. */
  isLive: boolean;
  update(): Promise<void>;
  /** Looks at every file, whatever the events said. */
  poll(): Promise<void>;
  isPolling(): boolean;
  rest(): void;
}

/** Decides when the engine updates, polls and saves. Its timers never keep the process alive. */
export class Schedule {
  private updates = 0;
  private queued: Promise<void> | undefined;
  private readonly timers: Partial<Record<'update' | 'poll' | 'sweep' | 'rest', NodeJS.Timeout>> = {};
  private isStopped = false;

  constructor(
    private readonly lock: ReadWriteLock,
    private readonly work: Scheduled,
  ) {}

  get isUpdating(): boolean {
    return this.updates > 0;
  }

  /** An update that starts after this call; callers share one that has not started yet. */
  updateNow(): Promise<void> {
    if (this.queued) return this.queued;
    this.updates++;
    return (this.queued = this.lock.write(async () => {
      this.queued = undefined;
      this.cancel('update');
      try {
        await this.work.update();
      } finally {
        this.updates--;
        this.after('rest', restDelayMs, () => this.lock.write(() => this.work.rest()));
        this.pollAfter(minPollMs);
      }
    }));
  }

  updateSoon(): void {
    this.after('update', updateDelayMs, () => this.updateNow());
  }

  stop(): void {
    this.isStopped = true;
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
  }

  private pollAfter(ms: number): void {
    if (!this.work.isPolling()) return this.after('sweep', sweepMs, () => this.work.poll());
    this.after('poll', ms, async () => {
      const start = performance.now();
      await this.work.poll();
      this.cancel('poll');
      this.pollAfter(Math.min(60_000, Math.max(minPollMs, (performance.now() - start) / pollShare)));
    });
  }

  /** Does nothing if that timer is running already. A failure shows in the engine's status. */
  private after(name: keyof Schedule['timers'], ms: number, action: () => Promise<void>): void {
    if (!this.work.isLive || this.isStopped) return;
    this.timers[name] ??= setTimeout(() => {
      this.timers[name] = undefined;
      action().catch(() => undefined);
    }, ms).unref();
  }

  private cancel(name: keyof Schedule['timers']): void {
    clearTimeout(this.timers[name]);
    this.timers[name] = undefined;
  }
}
