import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { writeAtomically } from '../workspace/atomic-write';

/**
 * A cache file with checksums, so that damage is detected. It holds a magic number, the header's length and checksum,
 * the header as JSON, the sections, and their checksum. The header can be read alone.
 */
export interface Sealed<Meta> {
  meta: Meta;
  /** Each starts its own buffer, so it can be viewed as any typed array. */
  sections: Buffer[];
}

interface Header<Meta> {
  meta: Meta;
  lengths: number[];
}

const mark = Buffer.from('CLEW0001');
const checksumBytes = 20;
const prefixBytes = mark.length + 4 + checksumBytes;
/** Small parts are gathered into writes of this size. */
const blockBytes = 2 ** 20;

const checksumOf = (parts: Uint8Array[]): Buffer =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest();

/** Each section is given in parts. Returns the bytes written. */
export function writeSealed(file: string, meta: unknown, sections: ArrayBufferView[][]): number {
  const lengths = sections.map((parts) => parts.reduce((sum, part) => sum + part.byteLength, 0));
  const header = Buffer.from(JSON.stringify({ meta, lengths }));
  const headerLength = Buffer.alloc(4);
  headerLength.writeUInt32LE(header.length);
  function* chunks(): Generator<Uint8Array> {
    yield Buffer.concat([mark, headerLength, checksumOf([header]), header]);
    const hash = createHash('sha1');
    for (const block of inBlocks(sections.flat())) {
      hash.update(block);
      yield block;
    }
    yield hash.digest();
  }
  writeAtomically(file, chunks(), { durable: false });
  return lengths.reduce((sum, length) => sum + length, prefixBytes + header.length + checksumBytes);
}

/** A block is valid until the next one is asked for. */
function* inBlocks(parts: ArrayBufferView[]): Generator<Uint8Array> {
  const block = Buffer.allocUnsafe(blockBytes);
  let used = 0;
  for (const part of parts) {
    const bytes = new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
    if (used + bytes.length > blockBytes) {
      yield block.subarray(0, used);
      used = 0;
    }
    if (bytes.length > blockBytes) yield bytes;
    else {
      block.set(bytes, used);
      used += bytes.length;
    }
  }
  yield block.subarray(0, used);
}

/** Throws if the file is missing, damaged or of another format. With `headerOnly`, no section is read. */
export function readSealed<Meta>(file: string, { headerOnly = false } = {}): Sealed<Meta> & { bytes: number } {
  const descriptor = fs.openSync(file, 'r');
  try {
    const { size } = fs.fstatSync(descriptor);
    const damaged = (): Error => new Error(`${file} is damaged.`);
    let position = 0;
    const take = (length: number): Buffer => {
      if (position + length > size) throw damaged();
      const bytes = Buffer.allocUnsafeSlow(length);
      for (let filled = 0, count; filled < length; filled += count) {
        count = fs.readSync(descriptor, bytes, filled, Math.min(length - filled, 2 ** 30), position + filled);
        if (count === 0) throw damaged();
      }
      position += length;
      return bytes;
    };
    const prefix = take(prefixBytes);
    if (!mark.equals(prefix.subarray(0, mark.length))) throw damaged();
    const header = take(prefix.readUInt32LE(mark.length));
    if (!checksumOf([header]).equals(prefix.subarray(-checksumBytes))) throw damaged();
    const { meta, lengths } = JSON.parse(header.toString()) as Header<Meta>;
    if (lengths.reduce((sum, length) => sum + length, position + checksumBytes) !== size) throw damaged();
    if (headerOnly) return { meta, sections: [], bytes: size };
    const sections = lengths.map(take);
    if (!checksumOf(sections).equals(take(checksumBytes))) throw damaged();
    return { meta, sections, bytes: size };
  } finally {
    fs.closeSync(descriptor);
  }
}
