import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { decode } from './decode';
import { codeOf, messageOf } from './errors';
import { isMinifiedPath } from './file-roles';

/** Text with the hash that identifies it, or why there is none to parse. */
export type SourceText = { text: string; hash: string } | { skipped: string };

/** Lines at least this long are machine-written. */
const minifiedLineLength = 2000;

export const hashOfText = (text: string): string => createHash('sha1').update(text).digest('base64url');

/** Grammars and line numbers know only line feeds, which classic Mac files lack. Offsets stay as they are. */
export const withLineFeeds = (text: string): string => (text.includes('\n') ? text : text.replaceAll('\r', '\n'));

/** Reads a regular file of at most `maxBytes`; otherwise gives the reason. */
export function readTextFile(file: string, maxBytes: number): string | { skipped: string } {
  let descriptor: number | undefined;
  try {
    // The file may have become a link or a pipe since it was listed.
    descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return { skipped: 'unreadable: not a regular file' };
    if (stats.size > maxBytes) return tooLarge(maxBytes);
    const text = decode(fs.readFileSync(descriptor))?.text;
    if (text === undefined) return { skipped: 'binary' };
    return withLineFeeds(text);
  } catch (error) {
    return { skipped: `unreadable: ${codeOf(error) ?? messageOf(error)}` };
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** What to parse for a file: its unsaved text if given, or else what is on the disk. */
export function readSource(file: string, maxBytes: number, unsaved?: string): SourceText {
  const text = unsaved ?? readTextFile(file, maxBytes);
  if (typeof text !== 'string') return text;
  if (unsaved !== undefined && Buffer.byteLength(unsaved) > maxBytes) return tooLarge(maxBytes);
  if (isMinified(file, text))
    return { skipped: `minified: named .min.js, or mostly lines over ${minifiedLineLength} characters` };
  return { text, hash: hashOfText(text) };
}

const tooLarge = (maxBytes: number): SourceText & { skipped: string } => ({
  skipped: `too large: over ${maxBytes / 1024} KB (the maxFileSizeKB setting)`,
});

export function isMinified(file: string, text: string): boolean {
  if (isMinifiedPath(file)) return true;
  let packed = 0;
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    if (end - start >= minifiedLineLength && isCode(text.slice(start, end))) packed += end - start;
  }
  return packed > text.length / 2;
}

/** A long string or a table of numbers in a hand-written file has few brackets and statements. */
const isCode = (line: string): boolean => line.replace(/[^;(]+/g, '').length > line.length / 100;
