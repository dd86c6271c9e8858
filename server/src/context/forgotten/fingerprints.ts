// Hashes of the words and lines of a text. A word's case and separators do not count, so that `is_pinned` in one
// language meets `isPinned` in another. A word's hash is even and a line's odd.
import type { Codebase, WorkspaceFile } from '../../resolve/codebase';

const minWordLength = 3;
/** A shorter line, such as `return nil`, is written everywhere. */
const minLineLength = 10;
const maxTextLength = 400_000;

/** Letters in lower case, and digits; 0 for all else. */
const folded = Uint8Array.from({ length: 128 }, (_, code) =>
  /[a-z\d]/i.test(String.fromCharCode(code)) ? code | 32 : 0,
);
const foldedAt = (text: string, at: number): number => {
  const code = at < text.length ? text.charCodeAt(at) : 0;
  return code < 128 ? folded[code] : code;
};
const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);
const finish = (hash: number): number => Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> 2;
const seed = 0x811c9dc5;

function forEachWord(text: string, visit: (hash: number, start: number, end: number) => void): void {
  for (let at = 0, hash = seed, length = 0, start = 0; at <= text.length; at++) {
    const code = foldedAt(text, at);
    if (code !== 0) {
      if (length++ === 0) start = at;
      hash = mix(hash, code);
    } else if (length > 0 && !((text[at] === '_' || text[at] === '-') && foldedAt(text, at + 1) !== 0)) {
      if (length >= minWordLength) visit(finish(hash) & ~1, start, at);
      [hash, length] = [seed, 0];
    }
  }
}

function forEachLine(text: string, visit: (hash: number, start: number, end: number) => void): void {
  for (let at = 0, hash = seed, length = 0, start = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 10;
    if (code === 10 || code === 13) {
      if (length >= minLineLength) visit(finish(hash) | 1, start, at);
      [hash, length, start] = [seed, 0, at + 1];
    } else if (code > 32 && code !== 44 && code !== 59) [hash, length] = [mix(hash, code), length + 1];
  }
}

/** From a hash to how it is first spelled. */
export type Terms = Map<number, string>;

function termsOf(text: string, scan: typeof forEachWord): Terms {
  const terms: Terms = new Map();
  scan(text, (hash, start, end) => terms.has(hash) || terms.set(hash, text.slice(start, end)));
  return terms;
}

export const wordsIn = (text: string): Terms => termsOf(text, forEachWord);
export const linesIn = (text: string): Terms => termsOf(text, forEachLine);
export const without = (terms: Terms, others: Terms): Terms => new Map([...terms].filter(([one]) => !others.has(one)));

/** The hashes of each file that was asked about, kept while the file stays as it is. */
export class Fingerprints {
  private readonly known = new Map<string, { stamp: string; hashes: Uint32Array }>();

  constructor(private readonly codebase: Pick<Codebase, 'readText' | 'files'>) {}

  of({ key, stamp }: WorkspaceFile): Uint32Array {
    const entry = this.known.get(key);
    if (entry?.stamp === stamp) return entry.hashes;
    const text = this.codebase.readText(key)?.slice(0, maxTextLength) ?? '';
    const found = new Set<number>();
    for (const scan of [forEachWord, forEachLine]) scan(text, (hash) => found.add(hash));
    const hashes = Uint32Array.from(found);
    this.known.set(key, { stamp, hashes });
    return hashes;
  }

  /** For each of the wanted hashes, those of the files that have it. All other files are forgotten once they are many. */
  holders(files: readonly WorkspaceFile[], wanted: Iterable<number>): Map<number, WorkspaceFile[]> {
    const holders = new Map(Array.from(wanted, (hash): [number, WorkspaceFile[]] => [hash, []]));
    // Most hashes are not wanted, and an array says so several times faster than a map.
    const mayBeWanted = new Uint8Array(2 ** 18);
    for (const hash of holders.keys()) mayBeWanted[hash >>> 12] = 1;
    for (const file of files)
      for (const hash of this.of(file)) if (mayBeWanted[hash >>> 12] === 1) holders.get(hash)?.push(file);
    if (this.known.size > 2 * files.length) {
      const kept = new Set(files.map(({ key }) => key));
      for (const key of this.known.keys()) if (!kept.has(key)) this.known.delete(key);
    }
    return holders;
  }
}
