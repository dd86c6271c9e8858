import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { attempt, codeOf, messageOf } from '../workspace/errors';
import type { Shards } from './shards';

/** A shard is read and checked whole, even for one row. */
const rowsPerShard = 500;
const bytesPerShard = 2 ** 20;
/** Each round of edits leaves a small shard; beyond this many they are merged. */
const maxSmallShards = 8;
/** Facts of other branches and past edits are kept up to the size of the current ones, or to this if it is more. */
const defaultGarbageBytes = 32 * 2 ** 20;
const shardSuffix = '.shard';

interface Shard {
  file: string;
  ids: string[];
  bytes: number;
}

/**
 * Packed facts by a key made from their content. Shards are only ever added or deleted, so any number of processes
 * can share a folder without a lock; a row that has gone or is damaged reads as missing.
 */
export class FactStore {
  /** Why the last write failed. The rows stay in memory meanwhile. */
  writeFailure: string | undefined;
  private readonly known = new Map<string, Shard>();
  private readonly shardOf = new Map<string, Shard>();
  private readonly damaged = new Set<string>();
  private readonly unwritten = new Map<string, Uint8Array>();
  private unwrittenBytes = 0;

  constructor(
    readonly folder: string,
    private readonly shards: Shards,
  ) {
    this.refresh();
  }

  get isEmpty(): boolean {
    return this.known.size === 0 && this.unwritten.size === 0;
  }

  has(id: string): boolean {
    return this.unwritten.has(id) || this.shardOf.has(id);
  }

  get(id: string): Uint8Array | undefined {
    const unwritten = this.unwritten.get(id);
    if (unwritten) return unwritten;
    for (let shard = this.shardOf.get(id); shard; shard = this.shardOf.get(id)) {
      try {
        return this.shards.read(shard.file, id);
      } catch {
        // Another process may have merged the shard into a new one.
        this.discard(shard.file);
        this.refresh();
      }
    }
    return undefined;
  }

  put(id: string, packed: Uint8Array): void {
    if (!this.has(id)) this.add(id, packed);
  }

  /** Writes what is still only in memory. */
  flush(): void {
    try {
      while (this.unwritten.size > 0) this.writeShard();
      this.writeFailure = undefined;
    } catch (error) {
      this.writeFailure = codeOf(error) ?? messageOf(error);
    }
  }

  /** Takes in what other processes have written and deleted. */
  refresh(): void {
    const names = attempt(() => fs.readdirSync(this.folder)) ?? [];
    const files = new Set(
      names.filter((name) => name.endsWith(shardSuffix)).map((name) => path.join(this.folder, name)),
    );
    const gone = [...this.known.keys()].filter((file) => !files.has(file) || this.damaged.has(file));
    for (const file of gone) {
      this.known.delete(file);
      this.shards.close(file);
    }
    if (gone.length > 0) {
      this.shardOf.clear();
      for (const shard of this.known.values()) this.register(shard);
    }
    for (const file of files) {
      if (this.known.has(file) || this.damaged.has(file)) continue;
      const shard = attempt(() => this.shards.describe(file));
      if (shard) this.register({ file, ...shard });
      else this.discard(file);
    }
  }

  /** Merges small shards, and drops the oldest rows outside `live` once they take too much room. */
  tidy(live: ReadonlySet<string>, garbageAllowance = defaultGarbageBytes): void {
    this.flush();
    if (this.writeFailure) return;
    this.refresh();
    // Names start with the time of writing.
    const all = [...this.known.values()].sort((a, b) => (a.file < b.file ? -1 : 1));
    const ownIds = (shard: Shard): string[] => shard.ids.filter((id) => this.shardOf.get(id) === shard);
    const liveIds = (shard: Shard): string[] => ownIds(shard).filter((id) => live.has(id));
    const garbageIn = (shard: Shard): number => shard.bytes * (1 - liveIds(shard).length / shard.ids.length);
    let garbage = all.reduce((sum, shard) => sum + garbageIn(shard), 0);
    const allowed = Math.max(garbageAllowance, all.reduce((sum, shard) => sum + shard.bytes, 0) - garbage);
    const keptOf = new Map<Shard, string[]>();
    // Going well below the limit keeps the next edits from each rewriting a shard.
    const target = garbage > allowed ? allowed / 2 : garbage;
    for (const shard of all) {
      const own = garbageIn(shard);
      if (garbage <= target || own === 0) continue;
      keptOf.set(shard, liveIds(shard));
      garbage -= own;
    }
    const small = all.filter(
      (shard) => !keptOf.has(shard) && shard.ids.length < rowsPerShard / 4 && shard.bytes < bytesPerShard / 4,
    );
    if (small.length > maxSmallShards) for (const shard of small) keptOf.set(shard, ownIds(shard));
    this.rewrite(keptOf);
  }

  clear(): void {
    this.unwritten.clear();
    this.unwrittenBytes = 0;
    this.refresh();
    for (const file of this.known.keys()) this.discard(file);
    this.refresh();
  }

  private rewrite(keptOf: Map<Shard, string[]>): void {
    if (keptOf.size === 0) return;
    for (const [shard, ids] of keptOf) {
      attempt(() => ids.forEach((id) => this.add(id, this.shards.read(shard.file, id))));
      this.shards.close(shard.file);
    }
    this.flush();
    if (!this.writeFailure) for (const shard of keptOf.keys()) this.discard(shard.file);
    this.refresh();
  }

  private add(id: string, packed: Uint8Array): void {
    this.unwritten.set(id, packed);
    this.unwrittenBytes += packed.length;
    const isFull = this.unwritten.size >= rowsPerShard || this.unwrittenBytes >= bytesPerShard;
    if (isFull && !this.writeFailure) this.flush();
  }

  private writeShard(): void {
    const rows: [string, Uint8Array][] = [];
    let rowBytes = 0;
    for (const row of this.unwritten) {
      rows.push(row);
      rowBytes += row[1].length;
      if (rows.length >= rowsPerShard || rowBytes >= bytesPerShard) break;
    }
    const name = `${Date.now().toString(36)}-${randomBytes(6).toString('hex')}${shardSuffix}`;
    const file = path.join(this.folder, name);
    const bytes = this.shards.write(file, rows);
    this.register({ file, bytes, ids: rows.map(([id]) => id) });
    for (const [id] of rows) this.unwritten.delete(id);
    this.unwrittenBytes -= rowBytes;
  }

  /** Of two shards with the same row the later name counts, so that all processes keep the same copy. */
  private register(shard: Shard): void {
    this.known.set(shard.file, shard);
    for (const id of shard.ids) {
      if ((this.shardOf.get(id)?.file ?? '') < shard.file) this.shardOf.set(id, shard);
    }
  }

  /** On a read-only disk the file stays, so it is also remembered. */
  private discard(file: string): void {
    this.damaged.add(file);
    attempt(() => fs.unlinkSync(file));
  }
}
