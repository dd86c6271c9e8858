import type { Database, SqlJsStatic } from 'sql.js';
import { readSealed, writeSealed } from './sealed-file';
import { loadSqlite } from './sqlite';

/** Shards held in memory. Resolving jumps between files, and each miss reads and checks a whole shard. */
const defaultOpenBytes = 512 * 2 ** 20;
const pageBytes = 16384;

interface OpenShard {
  row(id: string): unknown;
  close?(): void;
  bytes: number;
}

/** Reads and writes shards: SQLite databases that never change, each sealed with the list of its keys. */
export class Shards {
  private sqlite: SqlJsStatic | undefined;
  /** The least recently used first. */
  private readonly open = new Map<string, OpenShard>();
  private openBytes = 0;
  private empty: Uint8Array | undefined;

  constructor(private readonly maxOpenBytes = defaultOpenBytes) {}

  /** Must have finished before a row is read or written. */
  async load(): Promise<void> {
    this.sqlite ??= await loadSqlite();
  }

  /** Throws if the shard is missing or its header is damaged. */
  describe(file: string): { ids: string[]; bytes: number } {
    const { meta, bytes } = readSealed<string[]>(file, { headerOnly: true });
    return { ids: meta, bytes };
  }

  /** Throws if the shard is missing or damaged. */
  read(file: string, id: string): Uint8Array {
    const shard = this.open.get(file) ?? this.openShard(file);
    this.open.delete(file);
    this.open.set(file, shard);
    const packed = shard.row(id);
    if (!(packed instanceof Uint8Array)) throw new Error(`${file} lacks a row that it lists.`);
    return packed;
  }

  /** Returns the file's size. */
  write(file: string, rows: [key: string, packed: Uint8Array][]): number {
    // sql.js copies a file each time it grows by an eighth, so it starts out with room to spare.
    const room = Buffer.alloc(rows.reduce((sum, [, packed]) => sum + packed.length + pageBytes / 4, 4 * pageBytes));
    room.set(this.emptyShard());
    const database = this.database(room);
    try {
      database.run('PRAGMA journal_mode = OFF; BEGIN');
      const insert = database.prepare('INSERT INTO facts VALUES (?, ?)');
      for (const row of rows) insert.run(row);
      database.run('COMMIT');
      const ids = rows.map(([id]) => id);
      const pages = Number(database.exec('PRAGMA page_count')[0].values[0][0]);
      const bytes = writeSealed(file, ids, [[database.export().subarray(0, pages * pageBytes)]]);
      // Keep the shard open: a first index is about to read every shard, in the order of writing.
      if (this.openBytes + bytes <= this.maxOpenBytes) {
        const byId = new Map(rows);
        this.open.set(file, { row: (id) => byId.get(id), bytes });
        this.openBytes += bytes;
      }
      return bytes;
    } finally {
      database.close();
    }
  }

  close(file: string): void {
    const shard = this.open.get(file);
    if (!shard) return;
    shard.close?.();
    this.open.delete(file);
    this.openBytes -= shard.bytes;
  }

  /** Closes the least recently used shards until the rest fit. */
  trim(maxBytes: number): void {
    for (const file of this.open.keys()) if (this.openBytes > maxBytes) this.close(file);
  }

  private emptyShard(): Uint8Array {
    if (this.empty) return this.empty;
    const database = this.database();
    database.run(`PRAGMA page_size = ${pageBytes}; CREATE TABLE facts (key TEXT PRIMARY KEY, packed BLOB NOT NULL)`);
    this.empty = database.export();
    database.close();
    return this.empty;
  }

  private openShard(file: string): OpenShard {
    const { sections, bytes } = readSealed(file);
    this.trim(Math.max(0, this.maxOpenBytes - bytes));
    const database = this.database(sections[0]);
    // The file is in memory already, and SQLite's own heap never shrinks.
    database.run('PRAGMA cache_size = 4; PRAGMA locking_mode = EXCLUSIVE');
    this.openBytes += bytes;
    const select = database.prepare('SELECT packed FROM facts WHERE key = ?');
    return { row: (id) => select.get([id])[0], close: () => database.close(), bytes };
  }

  private database(content?: Buffer): Database {
    if (!this.sqlite) throw new Error('The store is used before it is loaded.');
    return new this.sqlite.Database(content);
  }
}
