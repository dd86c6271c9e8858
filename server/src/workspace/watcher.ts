import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { attempt, codeOf, messageOf } from './errors';

/** Linux drops events past its queue's length (16,384 by default) without a word, so a burst is not trusted. */
const maxTrustedBurst = 2000;
const markerTimeoutMs = 300;
/** File systems that other machines write to, by `statfs` type: NFS, SMB, CIFS, SMB2, 9P, FUSE, VirtualBox. */
const sharedFileSystems = new Set([0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x65735546, 0x786f4256]);

/**
 * Reports paths that may have changed. It uses the system's events directly, without the debouncing of watch
 * libraries, because `settle` must know that nothing is still on its way.
 */
export class Watcher {
  /** Linux watches folder by folder, which leaves ignored trees out; other systems watch a whole tree at once. */
  static readonly watchesTrees = process.platform === 'darwin' || process.platform === 'win32';
  /** Why events cannot be relied on, once that is so. */
  failure: string | undefined;
  private readonly watches = new Map<string, fs.FSWatcher>();
  private burst = 0;
  private markers = 0;

  constructor(
    /** Without a path, anything may have changed. */
    private readonly report: (file?: string) => void,
    /** A folder of our own, outside the repositories. */
    private readonly markerFolder: string,
  ) {}

  watchRoot(root: string): void {
    if (process.platform === 'linux' && sharedFileSystems.has(attempt(() => fs.statfsSync(root).type) ?? 0))
      this.fail(`${path.basename(root)} is on a shared file system, which reports no changes`);
    this.watch(root, Watcher.watchesTrees);
  }

  watch(folder: string, recursive = false): void {
    if (this.failure || this.watches.has(folder)) return;
    try {
      const watch = fs.watch(folder, { persistent: false, recursive }, (type, name) =>
        this.onEvent(folder, type, name),
      );
      watch.on('error', () => {
        this.forget(folder);
        this.report();
      });
      this.watches.set(folder, watch);
    } catch (error) {
      const code = codeOf(error) ?? '';
      if (code === 'ENOSPC') this.fail('the system ran out of file watches (raise fs.inotify.max_user_watches)');
      else if (code === 'EMFILE') this.fail('the system ran out of file watches (raise fs.inotify.max_user_instances)');
      else if (!['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM'].includes(code)) this.fail(messageOf(error));
    }
  }

  isWatching(folder: string): boolean {
    return this.watches.has(folder);
  }

  /** Resolves once every change made before the call has been reported. */
  async settle(): Promise<void> {
    if (Watcher.watchesTrees) return this.awaitMarker();
    // The kernel queues an event before the write returns, and the loop reads the whole queue between two turns.
    await nextTurn();
    await nextTurn();
  }

  /** Stops all watches; `watch` starts them afresh. */
  clear(): void {
    for (const watch of this.watches.values()) watch.close();
    this.watches.clear();
  }

  /** These systems deliver events late but in order, so a write of our own marks the end of the queue. */
  private async awaitMarker(): Promise<void> {
    const name = `marker-${process.pid}-${this.markers++}`;
    const marker = path.join(this.markerFolder, name);
    let watch: fs.FSWatcher | undefined;
    let timer: NodeJS.Timeout | undefined;
    const seen = await new Promise<boolean>((resolve) => {
      timer = setTimeout(resolve, markerTimeoutMs, false);
      fs.mkdirSync(this.markerFolder, { recursive: true });
      watch = fs.watch(this.markerFolder, (_, changed) => changed === name && resolve(true));
      watch.on('error', () => resolve(false));
      fs.writeFileSync(marker, '');
    }).catch(() => false);
    clearTimeout(timer);
    watch?.close();
    attempt(() => fs.unlinkSync(marker));
    if (!seen) this.report();
  }

  private onEvent(folder: string, type: string, name: string | null): void {
    if (this.burst++ === 0) setImmediate(() => (this.burst = 0));
    if (name === null || this.burst === maxTrustedBurst) {
      // The loss of a watched folder may be among the events that were dropped.
      this.clear();
      return this.report();
    }
    const file = path.join(folder, name);
    // A watch follows a folder that is moved and dies with one that is deleted, so it must be made again.
    if (type === 'rename' && this.watches.has(file)) this.forget(file);
    if (type === 'rename' && name === path.basename(folder) && !this.watches.has(path.dirname(folder))) {
      this.forget(folder);
      return this.report();
    }
    this.report(file);
  }

  private forget(folder: string): void {
    for (const [watched, watch] of this.watches) {
      if (watched !== folder && !watched.startsWith(folder + path.sep)) continue;
      watch.close();
      this.watches.delete(watched);
    }
  }

  private fail(reason: string): void {
    this.failure ??= reason;
    this.clear();
    this.report();
  }
}
