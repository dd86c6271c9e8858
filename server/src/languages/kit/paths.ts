import path from 'node:path';
import type { Project } from './evaluation';

// Keys are `repo/path` with forward slashes on every platform.

const slash = '/'.charCodeAt(0);

export const folderOf = (key: string): string => key.slice(0, Math.max(0, key.lastIndexOf('/')));
export const baseNameOf = (key: string): string => key.slice(key.lastIndexOf('/') + 1);
export const repoOf = (key: string): string => (key.includes('/') ? key.slice(0, key.indexOf('/')) : key);
export const inOneRepo = (a: string, b: string): boolean => sharedDepth(a, b, 1) > 0;
export const joinKey = (...parts: string[]): string => path.posix.join(...parts).replace(/\/$/, '');
export const isInside = (key: string, folder: string): boolean =>
  key.startsWith(folder) && (key.length === folder.length || key[folder.length] === '/');

/** The folder and those above it, up to the repository. */
export function foldersUp(folder: string): string[] {
  const folders: string[] = [];
  for (; folder !== ''; folder = folderOf(folder)) folders.push(folder);
  return folders;
}

/** The nearest file with one of these names in the folder or above it. */
export function nearestFile(project: Project, folder: string, names: string[]): string | undefined {
  for (const above of foldersUp(folder)) {
    const name = names.find((candidate) => project.hasFile(`${above}/${candidate}`));
    if (name) return `${above}/${name}`;
  }
  return undefined;
}

/** How many leading folders two keys share; 0 across repositories. */
export function sharedDepth(a: string, b: string, atMost = Infinity): number {
  let depth = 0;
  for (let i = 0; depth < atMost; i++) {
    // The end of a key closes its last part, as a slash does.
    const first = i < a.length ? a.charCodeAt(i) : slash;
    if (first !== (i < b.length ? b.charCodeAt(i) : slash)) break;
    if (first === slash) depth++;
    if (i >= a.length || i >= b.length) break;
  }
  return depth;
}

/** The candidates nearest to a file in the tree of folders. */
export function nearest<Item>(candidates: readonly Item[], from: string, keyOf: (item: Item) => string): Item[] {
  if (candidates.length < 2) return [...candidates];
  const depths = candidates.map((item) => sharedDepth(keyOf(item), from));
  const best = depths.reduce((a, b) => Math.max(a, b), 0);
  return candidates.filter((_, i) => depths[i] === best);
}
