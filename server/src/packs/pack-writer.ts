import { createRequire } from 'node:module';
import type { Database, SqlValue, Statement } from 'sql.js';
import { cached } from '../protocol/cached';
import { InputError } from '../protocol/input-error';
import { loadSqlite } from '../store/sqlite';
import { assetPath } from '../workspace/assets';
import { applicationId, formatVersion, maxUnpackedBytes, schema, type Extent, type JsonParts } from './format';
import { blankChecksum, checkSize, pageBytes, seal } from './seal';

/** Larger blocks compress better, and make the reading of one file dearer. Facts are mostly read all at once. */
const blockBytes = { text: 2 ** 20, facts: 2 ** 22 };
/** Higher levels take many times as long for a few per cent. */
const quality = 7;

/** Node's own compressors give other bytes in other versions and on other processors. */
const compressor = (): { compress(bytes: Uint8Array, options: { quality: number }): Uint8Array } =>
  createRequire(__filename)(assetPath('brotli_wasm.js')) as ReturnType<typeof compressor>;

/** Puts a pack's database together. The same calls give the same bytes. */
export class PackWriter {
  private readonly inserts = new Map<string, Statement>();
  private readonly blocks = {
    text: { number: 0, length: 0, parts: [] as Uint8Array[] },
    facts: { number: 0, length: 0, parts: [] as Uint8Array[] },
  };
  private unpackedBytes = 0;

  static async create(): Promise<PackWriter> {
    return new PackWriter(new (await loadSqlite()).Database());
  }

  private constructor(private readonly database: Database) {
    // Without secure_delete, the free space of a page would hold whatever was in memory.
    database.run(`PRAGMA page_size = ${pageBytes}; PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON;
      PRAGMA application_id = ${applicationId}; PRAGMA user_version = ${formatVersion}; BEGIN; ${schema}`);
  }

  insert(table: string, row: SqlValue[]): void {
    cached(this.inserts, table, () =>
      this.database.prepare(`INSERT INTO ${table} VALUES (${row.map(() => '?').join()})`),
    ).run(row);
  }

  addPart(name: string, bytes: Uint8Array): void {
    if ((this.unpackedBytes += bytes.length) > maxUnpackedBytes)
      throw new InputError(
        `The pack would unpack to more than ${maxUnpackedBytes / 2 ** 30} GB, the limit. Use --exclude or --no-source.`,
      );
    this.insert('parts', [name, bytes.length, compressor().compress(bytes, { quality })]);
  }

  addJson<Name extends keyof JsonParts>(name: Name, value: JsonParts[Name]): void {
    this.addPart(name, Buffer.from(JSON.stringify(value)));
  }

  /** Adds one file's text or facts to the block that is being filled. */
  append(kind: 'text' | 'facts', bytes: Uint8Array): Extent {
    const block = this.blocks[kind];
    const extent: Extent = [block.number, block.length, bytes.length];
    block.parts.push(bytes);
    if ((block.length += bytes.length) >= blockBytes[kind]) this.flush(kind);
    return extent;
  }

  finish(summary: JsonParts['summary']): Buffer {
    const { name, commit, committedAt, hasSource } = summary;
    this.flush('text');
    this.flush('facts');
    this.addJson('summary', summary);
    const time = commit ? new Date(committedAt * 1000).toISOString() : null;
    this.insert('pack', [blankChecksum, formatVersion, name, commit || null, time, Number(hasSource)]);
    this.database.run('COMMIT');
    const bytes = this.database.export();
    checkSize('The pack', bytes.length);
    return seal(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  }

  close(): void {
    this.database.close();
  }

  private flush(kind: 'text' | 'facts'): void {
    const { number, parts } = this.blocks[kind];
    if (parts.length === 0) return;
    this.addPart(`${kind}/${number}`, Buffer.concat(parts));
    this.blocks[kind] = { number: number + 1, length: 0, parts: [] };
  }
}
