import fs from 'node:fs';
import { attempt } from './errors';
import { hashOfText } from './source-text';

/** A second write within this time of the first may leave the same timestamps. */
const fineTickMs = 50;
/** The same on file systems that count whole seconds. */
const coarseTickMs = 2500;
const maxHashedBytes = 4 * 2 ** 20;

export interface Stamped {
  /** Changes whenever the content may have. */
  stamp: string;
  /** Looked at so soon after a write that only its content can tell whether there was another. */
  racy: boolean;
}

/** Undefined unless this is a regular file. An unchanged file keeps its `previous` stamp. */
export function stampFile(file: string, previous?: Stamped): Stamped | undefined {
  const now = Date.now();
  const stats = attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }));
  if (!stats?.isFile()) return undefined;
  // Tools that restore the modification time cannot restore the change time. Microseconds print much faster than fractions.
  const times = `${stats.size}:${Math.round(stats.mtimeMs * 1000)}:${Math.round(stats.ctimeMs * 1000)}:${stats.ino};`;
  if (previous && !previous.racy && previous.stamp.startsWith(times)) return previous;
  const tick = stats.ctimeMs % 1000 === 0 || stats.mtimeMs % 1000 === 0 ? coarseTickMs : fineTickMs;
  const racy =
    Math.abs(now - Math.max(stats.ctimeMs, Math.min(stats.mtimeMs, now))) < tick && stats.size <= maxHashedBytes;
  if (!racy && !previous?.stamp.startsWith(times)) return { stamp: times, racy };
  return { stamp: times + hashOfText(attempt(() => fs.readFileSync(file, 'latin1')) ?? ''), racy };
}
