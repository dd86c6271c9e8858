import fs from 'node:fs';
import path from 'node:path';
import { existingPaths, possibleKeys } from '../lookup/paths';
import { InputError } from '../protocol/input-error';
import type { Codebase } from '../resolve/codebase';
import { nestingOf } from './nesting';

/** The `repo/path` of each path. One that does not exist yet goes to the repository that has most of its folders. */
export function keysOf(codebase: Codebase, paths: string[]): string[] {
  return paths.flatMap((given) => {
    const existing = existingPaths(codebase, given);
    if (existing.length > 0) return existing;
    const possible = possibleKeys(codebase, given);
    if (possible.length === 0) throw new InputError(`${given} is outside the open repositories.`);
    const missingSteps = (key: string): number =>
      key === '.' || codebase.program.tree.hasFolder(key) ? 0 : 1 + missingSteps(path.posix.dirname(key));
    const fewest = Math.min(...possible.map(missingSteps));
    return possible.filter((key) => missingSteps(key) === fewest);
  });
}

/** The keys of files and folders to check, with the repositories inside them. A path that is not there is refused. */
export function keysToCheck(codebase: Codebase, paths: string[]): string[] {
  const { repositories, files, program } = codebase;
  const enclosed = [...nestingOf(repositories)].flatMap(([inner, enclosures]) =>
    enclosures.flatMap(({ repo, prefix, checkout }) => (checkout ? [] : { inner, at: `${repo}/${prefix}` })),
  );
  return paths.flatMap((given) => {
    const existing = existingPaths(codebase, given);
    const possible = existing.length > 0 ? existing : possibleKeys(codebase, given);
    const inside = possible.flatMap((key) =>
      enclosed.flatMap(({ inner, at }) =>
        at.startsWith(`${key}/`) ? inner : key.startsWith(at) ? `${inner}/${key.slice(at.length)}` : [],
      ),
    );
    const keys = [...existing, ...inside.filter((key) => files.has(key) || program.tree.hasFolder(key))];
    if (keys.length > 0) return keys;
    if (possible.length === 0) throw new InputError(`${given} is outside the open repositories.`);
    const isOnDisk = possible.some((key) => fs.existsSync(codebase.absolutePath(key)));
    throw new InputError(
      `Nothing was checked: ${given} ${isOnDisk ? 'is ignored, excluded or empty' : 'does not exist'}.`,
    );
  });
}
