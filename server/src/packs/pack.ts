import fs from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import type { StandIn } from '../resolve/codebase';
import type { Segment } from '../search/segment';
import { loadSqlite } from '../store/sqlite';
import { codeOf, messageOf } from '../workspace/errors';
import {
  isPackName,
  isPackPath,
  maxUnpackedBytes,
  partsTable,
  type Extent,
  type JsonParts,
  type ListedFile,
  type PackSummary,
} from './format';
import { checkSize, PackError, verify } from './seal';
import { decodeSegment } from './stored-segments';

/** Of all packs together. */
const maxOpenBlockBytes = 48 * 2 ** 20;

interface Part {
  size: number;
  data: Uint8Array;
}

/** The unpacked blocks of text and facts, the least recently used first. */
const openBlocks = new Map<Part, Buffer>();
let openBlockBytes = 0;

/** A pack's parts, kept compressed in memory. Only the table `parts` is read, so none of the pack's own SQL runs. */
export class Pack {
  readonly summary: PackSummary;
  private listed: Map<string, ListedFile> | undefined;

  /** Throws `PackError`, in which `label` names the pack. */
  static async read(file: string, label = file): Promise<Pack> {
    let bytes: Buffer;
    try {
      checkSize(label, fs.statSync(file).size);
      bytes = fs.readFileSync(file);
    } catch (error) {
      throw error instanceof PackError ? error : new PackError(`${label} cannot be read (${codeOf(error)}).`);
    }
    return Pack.of(bytes, label);
  }

  static async of(bytes: Buffer, label: string): Promise<Pack> {
    const checksum = verify(bytes, label);
    const database = new (await loadSqlite()).Database(bytes);
    try {
      const [[definition] = []] =
        database.exec("SELECT sql FROM sqlite_schema WHERE name = 'parts'").at(0)?.values ?? [];
      if (definition !== partsTable) throw new Error('it has no table of parts');
      const rows = database.exec('SELECT name, size, data FROM parts').at(0)?.values ?? [];
      const parts = new Map(rows.map(([name, size, data]) => [String(name), { size, data } as Part]));
      return new Pack(label, checksum, bytes.length, parts);
    } catch (error) {
      throw error instanceof PackError ? error : new PackError(`${label} is damaged: ${messageOf(error)}.`);
    } finally {
      database.close();
    }
  }

  private constructor(
    readonly label: string,
    readonly checksum: string,
    /** Of the file. */
    readonly size: number,
    private readonly parts: ReadonlyMap<string, Part>,
  ) {
    if (!([...parts.values()].reduce((sum, part) => sum + Math.abs(part.size), 0) <= maxUnpackedBytes))
      throw new PackError(`${label} unpacks to more than ${maxUnpackedBytes / 2 ** 30} GB, the limit of a pack.`);
    this.summary = this.json('summary');
    if (!isPackName(this.summary.name)) throw this.damaged("its name cannot be a folder's");
  }

  /** By path, in order. */
  get files(): ReadonlyMap<string, ListedFile> {
    if (this.listed) return this.listed;
    const listing = this.json('listing');
    const outside = listing.find(({ path }) => !isPackPath(path));
    if (outside) throw this.damaged(`the path ${JSON.stringify(outside.path)} leads out of its repository`);
    return (this.listed = new Map(listing.map((file) => [file.path, file])));
  }

  textOf(path: string): string | undefined {
    return this.slice('text', this.files.get(path)?.text)?.toString();
  }

  standInOf(path: string, part: StandIn): string | undefined {
    return this.slice('text', this.files.get(path)?.source?.[part])?.toString();
  }

  factsOf(path: string): Uint8Array | undefined {
    return this.slice('facts', this.files.get(path)?.source?.facts);
  }

  segments(repo: string): Segment[] {
    const names = [...this.parts.keys()].filter((name) => name.startsWith('search/'));
    return names.map((name) => decodeSegment(this.bytes(name), repo));
  }

  json<Name extends keyof JsonParts>(name: Name): JsonParts[Name] {
    return JSON.parse(this.bytes(name).toString()) as JsonParts[Name];
  }

  bytes(name: string): Buffer {
    const part = this.parts.get(name);
    if (!part) throw this.damaged(`it lacks the part ${name}`);
    try {
      const size = Math.max(part.size, 64);
      return brotliDecompressSync(part.data, { maxOutputLength: size, chunkSize: size });
    } catch (error) {
      throw this.damaged(
        codeOf(error) === 'ERR_BUFFER_TOO_LARGE'
          ? `the part ${name} unpacks to more than it says`
          : `the part ${name} cannot be unpacked`,
      );
    }
  }

  damaged(cause: string): PackError {
    return new PackError(`${this.label} is damaged: ${cause}.`);
  }

  private slice(kind: 'text' | 'facts', extent: Extent | undefined): Buffer | undefined {
    if (!extent) return undefined;
    const [number, offset, length] = extent;
    const part = this.parts.get(`${kind}/${number}`) as Part;
    const block = openBlocks.get(part) ?? this.bytes(`${kind}/${number}`);
    if (!openBlocks.delete(part)) openBlockBytes += block.length;
    for (const [oldest, { length }] of openBlocks) {
      if (openBlockBytes <= maxOpenBlockBytes) break;
      openBlocks.delete(oldest);
      openBlockBytes -= length;
    }
    openBlocks.set(part, block);
    return block.subarray(offset, offset + length);
  }
}
