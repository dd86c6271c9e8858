/** Text that goes from one file to another must mean the same to the program in both. */
import fs from 'node:fs';
import { decode } from '../workspace/decode';
import { attempt } from '../workspace/errors';
import type { Draft, Drafts } from './drafts';

const beyondAscii = /[\u0080-\uffff]/g;
const latin1 = /^(?:latin-?1|l1|iso-?8859-1)$/;

/** The encoding that Python's first two lines declare, unless it is UTF-8. */
function declaredIn(key: string, text: string): string | undefined {
  const found = /\.py[iw]?$/.test(key)
    ? /^(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/.exec(text)
    : null;
  const name = found?.[1].toLowerCase().replaceAll('_', '-');
  return name === undefined || /^utf-?8/.test(name) ? undefined : name;
}

interface Encoding {
  name: string;
  /** How Clew reads and writes the bytes. */
  stored: string;
  /** The program reads the same characters as Clew does. */
  isExact: boolean;
}

function encodingOf({ codebase }: Drafts, { key, original = '' }: Draft): Encoding {
  const bytes = attempt(() => fs.readFileSync(codebase.absolutePath(key)));
  const { encoding: stored = 'UTF-8', lossy = false } = (bytes && decode(bytes)) ?? {};
  const declared = declaredIn(key, original);
  if (declared) return { name: declared, stored, isExact: latin1.test(declared) && stored === 'ISO-8859-1' };
  const isExact = stored.startsWith('UTF') && !lossy;
  return { name: isExact ? 'Unicode' : 'an encoding that is not declared', stored, isExact };
}

/** The offsets of the characters beyond ASCII that a file has more often than before. */
function addedTo({ text, original = '' }: Draft): number[] {
  const count = (within: string, character: string): number => within.split(character).length;
  const added = new Set([...new Set(text.match(beyondAscii))].filter((one) => count(text, one) > count(original, one)));
  return [...text.matchAll(beyondAscii)].flatMap(({ 0: character, index }) => (added.has(character) ? index : []));
}

/** `origin` is the file that the code comes from. */
export function assertEncodingsAgree(drafts: Drafts, origin: Draft): void {
  for (const draft of drafts.edited()) {
    if (declaredIn(draft.key, draft.text) !== declaredIn(draft.key, draft.original ?? ''))
      draft.refuse(undefined, 'the edit would change the encoding that the first lines declare');
    const added = draft === origin ? [] : addedTo(draft);
    if (added.length === 0) continue;
    const [from, to] = [encodingOf(drafts, origin), encodingOf(drafts, draft)];
    if (from.name === to.name && from.stored === to.stored) continue;
    const fits = (at: number): boolean => to.isExact && (to.stored.startsWith('UTF') || draft.text[at] <= '\xff');
    const isComment = (at: number): boolean => draft.tree.comments.some(({ start, end }) => start <= at && at < end);
    const at = added.find((one) => !fits(one) || !(from.isExact || isComment(one)));
    if (at !== undefined)
      origin.refuse(
        undefined,
        `the code has text beyond ASCII, which could change on the way from this file (${from.name}) to ${draft.key} (${to.name})`,
      );
  }
}
