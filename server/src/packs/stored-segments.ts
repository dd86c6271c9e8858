import { ByteReader, ByteWriter } from '../facts/bytes';
import type { Segment, SegmentFile } from '../search/segment';

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

export function encodeSegment({ files, lengths, terms, starts, postings, words }: Segment): Uint8Array {
  const listed = files.map((file) => ({ ...file, key: file.key.slice(file.key.indexOf('/')) }));
  const sizes = starts.map((start, i) => start - (i > 0 ? starts[i - 1] : 0));
  const out = new ByteWriter(postings.length);
  for (const section of [Buffer.from(JSON.stringify(listed)), lengths, terms, sizes, postings, Buffer.from(words)]) {
    out.uint(section.byteLength);
    out.raw(bytesOf(section));
  }
  return out.finish();
}

export function decodeSegment(bytes: Uint8Array, repo: string): Segment {
  const input = new ByteReader(bytes);
  // A copy starts its own buffer, so it can be viewed as any typed array.
  const next = (): ArrayBuffer => new Uint8Array(input.raw(input.uint())).buffer;
  const listed = JSON.parse(Buffer.from(next()).toString()) as SegmentFile[];
  const [lengths, terms, starts] = [new Int32Array(next()), new Uint32Array(next()), new Uint32Array(next())];
  for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
  const files = listed.map((file) => ({ ...file, key: repo + file.key }));
  return { files, lengths, terms, starts, postings: new Uint8Array(next()), words: Buffer.from(next()).toString() };
}
