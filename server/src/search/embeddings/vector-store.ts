import fs from 'node:fs';
import path from 'node:path';
import { readSealed, writeSealed } from '../../store/sealed-file';
import { attempt } from '../../workspace/errors';
import { digestOf } from '../../workspace/homes';

const extension = '.vectors';
/** More files than this are merged into one. */
const maxFiles = 32;

/** A vector as signed bytes, which is a quarter of the size and ranks the same. */
export interface StoredVector {
  bytes: Int8Array;
  /** Times this, it has unit length. */
  scale: number;
}

function stored(bytes: Int8Array): StoredVector {
  let squares = 0;
  for (let i = 0; i < bytes.length; i++) squares += bytes[i] * bytes[i];
  return { bytes, scale: squares > 0 ? 1 / Math.sqrt(squares) : 0 };
}

export function cosine(unit: Float32Array, { bytes, scale }: StoredVector): number {
  let sum = 0;
  for (let i = 0; i < bytes.length; i++) sum += unit[i] * bytes[i];
  return sum * scale;
}

/** The vectors of one model, by the hash of their text. Each save adds a file, so processes may share the folder. */
export class VectorStore {
  private readonly vectors = new Map<string, StoredVector>();
  private unsaved: string[] = [];
  private files: string[] = [];

  constructor(
    private readonly folder: string,
    readonly dimensions: number,
  ) {
    for (const name of attempt(() => fs.readdirSync(folder)) ?? []) {
      const file = path.join(folder, name);
      if (!name.endsWith(extension)) continue;
      const sealed = attempt(() => readSealed<string[]>(file));
      if (sealed?.sections[0].length !== (sealed?.meta.length ?? -1) * dimensions) attempt(() => fs.rmSync(file));
      else if (sealed) this.adopt(file, sealed.meta, sealed.sections[0]);
    }
  }

  get(hash: string): StoredVector | undefined {
    return this.vectors.get(hash);
  }

  set(hash: string, vector: Float32Array): void {
    const largest = vector.reduce((max, value) => Math.max(max, Math.abs(value)), Number.MIN_VALUE);
    this.vectors.set(hash, stored(Int8Array.from(vector, (value) => Math.round((value / largest) * 127))));
    this.unsaved.push(hash);
  }

  /** When the files are merged, only the vectors in use are kept. */
  save(inUse: () => Iterable<string>): void {
    if (this.unsaved.length === 0) return;
    const merges = this.files.length >= maxFiles;
    const hashes = [...new Set(merges ? inUse() : this.unsaved)].filter((hash) => this.vectors.has(hash));
    const file = path.join(this.folder, digestOf(hashes.join()) + extension);
    const rows = hashes.flatMap((hash) => this.vectors.get(hash)?.bytes ?? []);
    if (!attempt(() => writeSealed(file, hashes, [rows]))) return;
    if (merges) for (const old of this.files.splice(0)) if (old !== file) attempt(() => fs.rmSync(old));
    this.files.push(file);
    this.unsaved = [];
  }

  private adopt(file: string, hashes: string[], { buffer }: Buffer): void {
    hashes.forEach((hash, i) =>
      this.vectors.set(hash, stored(new Int8Array(buffer, i * this.dimensions, this.dimensions))),
    );
    this.files.push(file);
  }
}
