import fs from 'node:fs';
import { assetPath } from '../../workspace/assets';

const bucketCount = 1 << 16;
let table: Buffer | undefined;

/**
 * The `o200k_base` rank of `bytes[start..end)`, or Infinity if they are not a token.
 *
 * Tokenizer libraries build a map of 200,000 entries on loading, which takes longer than a whole query. This table is
 * used as it lies on disk: the offset of each bucket, then entries of a length byte, a 24-bit rank and the token.
 */
export function rankOf(bytes: Uint8Array, start: number, end: number): number {
  table ??= fs.readFileSync(assetPath('o200k-1.bin'));
  let hash = 0x811c9dc5;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  const bucket = (hash ^ (hash >>> 16)) & (bucketCount - 1);
  const length = end - start;
  const limit = table.readUInt32LE(bucket * 4 + 4);
  for (let entry = table.readUInt32LE(bucket * 4); entry < limit; entry += 4 + table[entry]) {
    if (table[entry] !== length) continue;
    let same = 0;
    while (same < length && table[entry + 4 + same] === bytes[start + same]) same++;
    if (same === length) return table.readUInt32LE(entry) >>> 8;
  }
  return Infinity;
}
