// What is checked of a pack's bytes before SQLite sees them.
import { createHash } from 'node:crypto';
import { InputError } from '../protocol/input-error';
import { applicationId, formatVersion, maxPackBytes } from './format';

export const pageBytes = 4096;
const sqliteMark = 'SQLite format 3\0';
const headerBytes = 100;
const checksumMark = 'sha256:';
const checksumLength = 64;

/** Stands in the database until it is sealed, and counts in the checksum's place. */
export const blankChecksum = checksumMark + '0'.repeat(checksumLength);

/** A pack cannot be used. The message names it and the cause. */
export class PackError extends InputError {}

export const startsLikePack = (bytes: Buffer): boolean =>
  bytes.length >= headerBytes &&
  bytes.toString('latin1', 0, sqliteMark.length) === sqliteMark &&
  bytes.readUInt32BE(68) === applicationId;

function checksumOf(bytes: Buffer): { at: number; checksum: string } | undefined {
  const found = bytes.subarray(pageBytes, 2 * pageBytes).indexOf(checksumMark);
  if (found < 0) return undefined;
  const at = pageBytes + found + checksumMark.length;
  const hash = createHash('sha256').update(bytes.subarray(0, at)).update('0'.repeat(checksumLength));
  return { at, checksum: hash.update(bytes.subarray(at + checksumLength)).digest('hex') };
}

/** Writes the checksum into a database that holds the blank one. */
export function seal(bytes: Buffer): Buffer {
  const found = checksumOf(bytes);
  if (!found) throw new Error('The pack has no place for its checksum.');
  bytes.write(found.checksum, found.at, 'latin1');
  return bytes;
}

export function checkSize(label: string, bytes: number): void {
  if (bytes > maxPackBytes)
    throw new PackError(`${label} is larger than ${maxPackBytes / 2 ** 30} GB, the limit of a pack.`);
}

/** Returns the checksum. Throws `PackError`, in which `label` names the pack. */
export function verify(bytes: Buffer, label: string): string {
  checkSize(label, bytes.length);
  if (!startsLikePack(bytes)) {
    const isDatabase = bytes.length >= headerBytes && bytes.toString('latin1', 0, sqliteMark.length) === sqliteMark;
    throw new PackError(`${label} is not a Clew pack${isDatabase ? ': it is some other SQLite database' : ''}.`);
  }
  const format = bytes.readUInt32BE(60);
  if (format > formatVersion)
    throw new PackError(
      `${label} has the newer format ${format}; this Clew reads up to ${formatVersion}. Update Clew.`,
    );
  const found = checksumOf(bytes);
  if (!found || bytes.toString('latin1', found.at, found.at + checksumLength) !== found.checksum)
    throw new PackError(`${label} is damaged: its checksum does not match. It was cut short or changed.`);
  return found.checksum;
}
