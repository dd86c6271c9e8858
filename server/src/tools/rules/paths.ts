import path from 'node:path';
import { InputError } from '../../protocol/input-error';
import type { Codebase } from '../../resolve/codebase';
import { existingPaths, possibleKeys } from '../memory/targets';

/** The `repo/path` of each path. One that does not exist yet goes to the repository that has most of its folders. */
export function keysOf(codebase: Codebase, paths: string[]): string[] {
  return paths.flatMap((given) => {
    const existing = existingPaths(codebase, given);
    if (existing.length > 0) return existing;
    const possible = possibleKeys(codebase, given);
    if (possible.length === 0) throw new InputError(`${given} is outside the open repositories.`);
    const keys = [...codebase.files.keys()];
    const missingSteps = (key: string): number =>
      key === '.' || keys.some((other) => other.startsWith(`${key}/`)) ? 0 : 1 + missingSteps(path.posix.dirname(key));
    const fewest = Math.min(...possible.map(missingSteps));
    return possible.filter((key) => missingSteps(key) === fewest);
  });
}
