import { hashText } from '../facts/hash';
import { baseNameOf } from '../languages/kit/paths';

// A lookup is the hash of one thing that resolving can depend on. These are about files; `facts/surface.ts` has those about names.

const lookupOf = (kind: string): ((text: string) => number) => {
  const seed = hashText(kind);
  return (text) => hashText(text, seed);
};
const stemLookup = lookupOf('path ');

function extensionStart(key: string): number {
  const dot = key.lastIndexOf('.');
  return dot > key.lastIndexOf('/') ? dot : key.length;
}

/** Whether a file exists, and its wildcards. One lookup covers every extension, since imports try several. */
export const pathLookup = (key: string): number => stemLookup(key.slice(0, extensionStart(key)));
/** The whole text of a file by its key, or of all files that match a name. */
export const textLookup = lookupOf('text ');
/** Which files match a name. */
export const namedLookup = lookupOf('named ');
export const listLookup = lookupOf('list ');
/** The first is recorded when a folder is missing, the second when it exists. */
export const newFolderLookup = lookupOf('new ');
export const goneFolderLookup = lookupOf('gone ');
/** Whether any symbol has a name. */
export const declaredLookup = lookupOf('declared ');
/** Depends on the result of one `Probe` of installed dependencies. */
export const probeLookup = lookupOf('probe ');
/** Depends on whether reading installed dependencies is enabled. */
export const librariesLookup = hashText('libraries ');

/** The names that match a file: its base name, and `*.ext`. */
export const namesOf = (key: string): string[] => [baseNameOf(key), `*${key.slice(extensionStart(key))}`];

/** Whether two sorted lists have a lookup in common. */
export function intersects(a: Uint32Array, b: Uint32Array): boolean {
  if (a.length > b.length) return intersects(b, a);
  for (let i = 0, low = 0; i < a.length; i++) {
    for (let high = b.length; low < high;) {
      const middle = (low + high) >> 1;
      if (b[middle] < a[i]) low = middle + 1;
      else high = middle;
    }
    if (low === b.length) return false;
    if (b[low] === a[i]) return true;
  }
  return false;
}

/** The lookups whose hashes differ between two surfaces. */
export function changedLookups(before: Uint32Array, after: Uint32Array): number[] {
  const changed: number[] = [];
  for (let i = 0, j = 0; i < before.length || j < after.length;) {
    const [old, now] = [before[i] ?? Infinity, after[j] ?? Infinity];
    if (old !== now || before[i + 1] !== after[j + 1]) changed.push(Math.min(old, now));
    if (old <= now) i += 2;
    if (now <= old) j += 2;
  }
  return changed;
}
