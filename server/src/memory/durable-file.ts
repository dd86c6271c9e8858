import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { temporarySuffix } from '../workspace/atomic-write';

/**
 * Once this returns true, the text is on the disk whole, and no reader has seen a part of it. With `replaces`, it
 * returns false and writes nothing if another writer has changed the file from those bytes.
 */
export function writeDurably(file: string, text: string, replaces?: Buffer): boolean {
  const folder = path.dirname(file);
  fs.mkdirSync(folder, { recursive: true });
  const temporary = path.join(folder, `.${randomBytes(8).toString('hex')}${temporarySuffix}`);
  try {
    fs.writeFileSync(temporary, text, { flag: 'wx', flush: true });
    if (replaces && !fs.readFileSync(file).equals(replaces)) return false;
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
  syncFolder(folder);
  return true;
}

function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(folder, 'r');
    fs.fsyncSync(descriptor);
  } catch {
    // Windows and some network file systems cannot flush a folder; the rename is still atomic there.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** The names in a folder, sorted; none if it is not there. */
export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

export const isMissing = (error: unknown): boolean =>
  ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
