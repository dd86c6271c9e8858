import fs from 'node:fs';
import path, { type PlatformPath } from 'node:path';
import { attempt } from './errors';
import { digestOf } from './homes';

export interface NamedRoot {
  name: string;
  /** Absolute. A pack's is in the cache, and holds only the files that were asked for by their paths. */
  root: string;
  /** Set for a read-only repository that comes from a pack. */
  pack?: PackOrigin;
}

export interface PackOrigin {
  /** Empty if it was packed without git. */
  commit: string;
  /** In seconds since 1970. */
  committedAt: number;
  hasSource: boolean;
  /** False for an older version that some consumer pins. */
  isNewest: boolean;
  /** The paths whose text is worth a search for contracts. Until a question needs its contracts there is no list. */
  contractFiles?: ReadonlySet<string>;
}

/** The repositories that are folders on this machine. */
export const checkoutsOf = (repositories: readonly NamedRoot[]): NamedRoot[] =>
  repositories.filter(({ pack }) => !pack);

const packsByName = new WeakMap<readonly NamedRoot[], Map<string, PackOrigin | undefined>>();

export function packOf(repositories: readonly NamedRoot[], repo: string): PackOrigin | undefined {
  if (!packsByName.has(repositories))
    packsByName.set(repositories, new Map(repositories.map(({ name, pack }) => [name, pack])));
  return packsByName.get(repositories)?.get(repo);
}

/** The path with links followed as far as it exists, so that one file has one spelling. */
export function realPath(file: string): string {
  const absolute = path.resolve(file);
  const parent = path.dirname(absolute);
  const real = attempt(() => fs.realpathSync.native(absolute));
  return real ?? (parent === absolute ? absolute : path.join(realPath(parent), path.basename(absolute)));
}

/** The path from `root` with forward slashes: empty for the root itself, undefined outside it. */
export function pathWithin(root: string, file: string, system: PlatformPath = path): string | undefined {
  const relative = system.relative(root, file);
  if (relative === '..' || relative.startsWith(`..${system.sep}`) || system.isAbsolute(relative)) return undefined;
  return relative.replaceAll(system.sep, '/');
}

/** Names each root after its folder, adding parent folders where names collide. Sorted by name, whatever the order given. */
export function nameRoots(roots: readonly string[]): NamedRoot[] {
  const named = [...new Set(roots.map(realPath))].map((root) => {
    const steps = root.split(/[\\/:]+/).filter((step) => step !== '');
    return { root, steps, depth: 1, name: steps.at(-1) ?? 'root' };
  });
  for (;;) {
    const colliding = named.filter((one) => named.some((other) => other !== one && other.name === one.name));
    if (colliding.length === 0) break;
    for (const one of colliding) {
      const hasParent = ++one.depth <= one.steps.length;
      one.name = hasParent ? one.steps.slice(-one.depth).join('-') : `${one.name}-${digestOf(one.root).slice(0, 6)}`;
    }
  }
  return named.map(({ name, root }) => ({ name, root })).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The nearest folder at or above this one that has a `.git`. */
export function checkoutAround(folder: string): string | undefined {
  for (let current = realPath(folder); ; current = path.dirname(current)) {
    if (fs.existsSync(path.join(current, '.git'))) return current;
    if (path.dirname(current) === current) return undefined;
  }
}

/** Where git keeps a checkout's index (`own`) and what its worktrees share (`common`). */
export function gitFoldersOf(checkout: string): { own: string; common: string } {
  const pointer = (file: string): string | undefined => attempt(() => fs.readFileSync(file, 'utf8').trim());
  const own = path.resolve(checkout, pointer(path.join(checkout, '.git'))?.replace(/^gitdir: /, '') ?? '.git');
  return { own, common: realPath(path.resolve(own, pointer(path.join(own, 'commondir')) ?? '.')) };
}
