import path from 'node:path';
import { compareText } from '../graph/graph';
import type { Codebase } from '../resolve/codebase';
import { checkoutsOf } from '../workspace/repositories';

function normalise(codebase: Codebase, given: string): string | undefined {
  if (!path.isAbsolute(given)) return path.posix.normalize(given.replaceAll('\\', '/')).replace(/\/$/, '');
  const absolute = path.resolve(given);
  return codebase.repositories.find(({ root }) => root === absolute)?.name ?? codebase.keyOf(absolute);
}

/** The keys of the files that a path may mean. It is absolute, `repo/path`, relative to a repository, or a path's end. */
export function findFiles(codebase: Codebase, given: string): string[] {
  const wanted = normalise(codebase, given);
  if (wanted === undefined) return [];
  if (codebase.files.has(wanted)) return [wanted];
  if (path.isAbsolute(given)) return [];
  const inRepositories = codebase.repositories
    .map(({ name }) => `${name}/${wanted}`)
    .filter((key) => codebase.files.has(key));
  const isLocal = (key: string): boolean => !codebase.files.get(key)?.isPacked;
  if (inRepositories.some(isLocal)) return inRepositories.filter(isLocal);
  // A checkout's file hides those of packs.
  const ending = [...codebase.files.keys()].filter((key) => key.endsWith(`/${wanted}`)).sort(compareText);
  return [ending.filter(isLocal), inRepositories].find(({ length }) => length > 0) ?? ending;
}

/** Tests whether a file's key is at or under a path: a repository, a folder or a file, written as for `findFiles`. */
export function pathFilter(codebase: Codebase, given: string | undefined): (key: string) => boolean {
  if (given === undefined) return () => true;
  const wanted = normalise(codebase, given);
  if (wanted === undefined) return () => false;
  if (wanted === '.') return () => true;
  const startsAtRepository = codebase.repositories.some(({ name }) => `${wanted}/`.startsWith(`${name}/`));
  const under = (key: string): boolean => `${key}/`.startsWith(`${wanted}/`);
  if (path.isAbsolute(given) || (startsAtRepository && [...codebase.files.keys()].some(under))) return under;
  return (key) => `${key}/`.includes(`/${wanted}/`);
}

/** The `repo/path` of the files, or else the folders, that a path may mean. */
export function existingPaths(codebase: Codebase, given: string): string[] {
  if (!given) return [];
  const files = findFiles(codebase, given);
  if (files.length > 0) return files;
  return possibleKeys(codebase, given).filter(codebase.program.tree.hasFolder);
}

/** What a path may mean even if nothing is there yet, or any longer. */
export function possibleKeys(codebase: Codebase, given: string): string[] {
  const { repositories } = codebase;
  const relative = normalise(codebase, given);
  if (relative === undefined || relative.split('/')[0] === '..') return [];
  if (path.isAbsolute(given)) return [relative];
  const asKey = repositories.some(({ name }) => relative.split('/')[0] === name) ? [relative] : [];
  return [...asKey, ...checkoutsOf(repositories).map(({ name }) => path.posix.join(name, relative))];
}
