import { AsyncLocalStorage } from 'node:async_hooks';

interface Hold {
  isHeld: boolean;
  isOver: boolean;
}

/** Lets many readers or one writer at the graph. A writer that waits goes before later readers. */
export class ReadWriteLock {
  private readonly current = new AsyncLocalStorage<Hold>();
  private readers = 0;
  private onNoReaders: (() => void) | undefined;
  private lastWrite: Promise<unknown> | undefined;

  async read<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    if (this.current.getStore()?.isHeld) return task();
    const hold: Hold = { isHeld: false, isOver: false };
    await this.take(hold);
    try {
      return await this.current.run(hold, task);
    } finally {
      hold.isOver = true;
      this.release(hold);
    }
  }

  /**
   * A reader that waits for a write, as a refactoring does after saving, must release its lock or it would deadlock.
   */
  async withReadLockReleased<Result>(wait: () => Promise<Result>): Promise<Result> {
    const hold = this.current.getStore();
    if (!hold?.isHeld) return wait();
    this.release(hold);
    try {
      return await wait();
    } finally {
      await this.take(hold);
    }
  }

  write(task: () => void | Promise<void>): Promise<void> {
    const done = Promise.resolve(this.lastWrite).then(async () => {
      while (this.readers > 0) await new Promise<void>((resolve) => (this.onNoReaders = resolve));
      await task();
    });
    const forget = (): void => {
      if (this.lastWrite === last) this.lastWrite = undefined;
    };
    const last = (this.lastWrite = done.then(forget, forget));
    return done;
  }

  private async take(hold: Hold): Promise<void> {
    while (this.lastWrite) await this.lastWrite;
    if (hold.isOver || hold.isHeld) return;
    hold.isHeld = true;
    this.readers++;
  }

  private release(hold: Hold): void {
    if (!hold.isHeld) return;
    hold.isHeld = false;
    if (--this.readers === 0) this.onNoReaders?.();
  }
}
