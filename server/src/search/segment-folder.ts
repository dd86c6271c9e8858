import fs from 'node:fs';
import path from 'node:path';
import { repoOf } from '../languages/kit/paths';
import { readSealed, writeSealed } from '../store/sealed-file';
import { attempt } from '../workspace/errors';
import { digestOf } from '../workspace/homes';
import type { Segment, SegmentFile } from './segment';

const extension = '.segment';

/**
 * Segments on disk, each a file named after what it holds. There is no manifest to keep in step, so processes may share
 * the folder. It is only a cache: what cannot be read or written is built again when it is next needed.
 */
export class SegmentFolder {
  private readonly paths = new WeakMap<Segment, string>();

  /** A segment holds the files of one repository, and lies in that one's folder. */
  constructor(
    private readonly folderOf: (repo: string) => string,
    /** The segments of a repository that brings its own. */
    private readonly packedOf?: (repo: string) => Segment[] | undefined,
  ) {}

  /** The largest first. */
  load(repo: string): Segment[] {
    const packed = attempt(() => this.packedOf?.(repo));
    if (packed) return packed;
    const folder = this.folderOf(repo);
    const names = attempt(() => fs.readdirSync(folder)) ?? [];
    const segments: Segment[] = [];
    for (const name of names.filter((other) => other.endsWith(extension)).sort()) {
      const file = path.join(folder, name);
      const segment = attempt(() => readSegment(file));
      if (segment) {
        segments.push(segment);
        this.paths.set(segment, file);
      } else attempt(() => fs.rmSync(file));
    }
    return segments.sort((a, b) => b.postings.length - a.postings.length);
  }

  save(segment: Segment): void {
    const { files, lengths, terms, starts, postings, words } = segment;
    const name = digestOf(files.map(({ key, fingerprint }) => `${key}\0${fingerprint}`).join('\0'));
    const file = path.join(this.folderOf(repoOf(files[0].key)), name + extension);
    const sections = [lengths, terms, starts, postings, Buffer.from(words)].map((section) => [section]);
    if (attempt(() => writeSealed(file, files, sections))) this.paths.set(segment, file);
  }

  remove(segment: Segment): void {
    const file = this.paths.get(segment);
    if (file) attempt(() => fs.rmSync(file));
  }
}

function readSegment(file: string): Segment {
  const { meta, sections } = readSealed<SegmentFile[]>(file);
  const [lengths, terms, starts, postings, words] = sections;
  return {
    files: meta,
    lengths: new Int32Array(lengths.buffer),
    terms: new Uint32Array(terms.buffer),
    starts: new Uint32Array(starts.buffer),
    postings: new Uint8Array(postings.buffer),
    words: words.toString(),
  };
}
