/** Agents read their files whatever git says of them, so links and ignored files are looked for on the disk. */
import fs from 'node:fs';
import path from 'node:path';
import type { Codebase } from '../resolve/codebase';
import { attempt } from '../workspace/errors';
import { checkoutsOf, pathWithin, realPath } from '../workspace/repositories';
import { rootOf } from './documents';
import { agentFolder, folderOf, mayHoldRules } from './layouts';
import type { Place } from './scope';

/** No watcher reports these files. Folders down to this depth are read on every call, deeper ones when first seen. */
const rereadDepth = 1;

interface Known {
  version: number;
  /** By `repo/folder/`: the rule files that it had when last read. */
  folders: Map<string, string[] | undefined>;
}

const known = new WeakMap<Codebase, Known>();

/** The rule files that the workspace does not list, in the folders that it does. */
export function unlistedRulePaths(codebase: Codebase): Place[] {
  const last = known.get(codebase);
  const folders = last?.version === codebase.version ? last.folders : foldersOf(codebase, last?.folders);
  known.set(codebase, { version: codebase.version, folders });
  const found = new Map<string, Place>();
  for (const [key, before] of folders) {
    if (before?.length === 0 && key.split('/').length - 2 > rereadDepth) continue;
    const [repo, folder] = [key.slice(0, key.indexOf('/')), key.slice(key.indexOf('/') + 1)];
    const paths = rulePathsIn(rootOf(codebase, repo), folder);
    folders.set(key, paths);
    for (const at of paths) if (!codebase.files.has(`${repo}/${at}`)) found.set(`${repo}/${at}`, { repo, path: at });
  }
  return [...found].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, place]) => place);
}

function foldersOf({ repositories, files }: Codebase, before?: Known['folders']): Known['folders'] {
  const folders: Known['folders'] = new Map(checkoutsOf(repositories).map(({ name }) => [`${name}/`, undefined]));
  for (const { key, isPacked } of files.values()) {
    if (isPacked) continue;
    for (let end = key.lastIndexOf('/'); end > 0; end = key.lastIndexOf('/', end - 1)) {
      const folder = key.slice(0, end + 1);
      if (folders.has(folder)) break;
      folders.set(folder, before?.get(folder));
    }
  }
  return folders;
}

/** The rule files of one folder and of the agents' folders in it, as paths from `top`. Links never lead out of `top`. */
export function rulePathsIn(top: string, folder: string): string[] {
  const entered = new Set<string>();
  const visit = (inner: string): string[] => {
    const entries = attempt(() => fs.readdirSync(path.join(top, folder, inner), { withFileTypes: true })) ?? [];
    return entries.flatMap((entry) => {
      const at = folder + inner + entry.name;
      const own = !entry.isDirectory() && mayHoldRules.test(at) && folderOf(at) !== undefined ? [at] : [];
      if (entry.isFile() || !agentFolder.test(inner + entry.name)) return own;
      const real = realPath(path.join(top, at));
      if (pathWithin(top, real) === undefined || entered.has(real)) return own;
      entered.add(real);
      return [...own, ...visit(`${inner}${entry.name}/`)];
    });
  };
  return visit('');
}
