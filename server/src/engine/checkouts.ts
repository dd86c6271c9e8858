import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../protocol/input-error';
import { attempt } from '../workspace/errors';
import { checkoutAround, gitFoldersOf, pathWithin, realPath, type NamedRoot } from '../workspace/repositories';

/** A repository of a worktree's engine. It has the name of the served one, so that ids are the same in both. */
export interface WorktreeRoot extends NamedRoot {
  /** The served folder that this one stands in for. It is `root` itself for a repository that has not moved. */
  origin: string;
}

const contains = (outer: string, inner: string): boolean => pathWithin(outer, inner) !== undefined;

/** Whether `git worktree add` made this checkout. */
export function isLinkedWorktree(checkout: string): boolean {
  const { own, common } = gitFoldersOf(checkout);
  return realPath(own) !== common;
}

/** The checkout that a worktree was added to. Undefined for a bare repository. */
export function mainCheckoutOf(checkout: string): string | undefined {
  const { common } = gitFoldersOf(checkout);
  return path.basename(common) === '.git' ? path.dirname(common) : undefined;
}

/** The linked worktrees of a checkout's repository, those where git was last used first. */
export function linkedWorktreesOf(checkout: string): string[] {
  const folder = path.join(gitFoldersOf(checkout).common, 'worktrees');
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
    .flatMap(
      (name) =>
        attempt(() => {
          const own = path.join(folder, name);
          const pointer = path.resolve(own, fs.readFileSync(path.join(own, 'gitdir'), 'utf8').trim());
          return { root: path.dirname(fs.realpathSync.native(pointer)), usedAt: fs.statSync(own).mtimeMs };
        }) ?? [],
    )
    .sort((a, b) => b.usedAt - a.usedAt)
    .map(({ root }) => root);
}

/** A caller's `root` as a real folder. A repository's name, and a path from the first repository, pass too. */
export function folderNamed(root: string, served: readonly NamedRoot[]): string {
  const folder = realPath(served.find(({ name }) => name === root)?.root ?? path.resolve(served[0]?.root ?? '', root));
  if (attempt(() => fs.statSync(folder).isDirectory())) return folder;
  throw new InputError(`root ${JSON.stringify(root)} is not a folder. Give the absolute path of your working folder.`);
}

/** The repositories to use for a caller who works in this folder, or undefined if the served ones are right. */
export function rootsFor(folder: string, served: readonly NamedRoot[]): WorktreeRoot[] | undefined {
  const checkouts = served.map(({ root }) => checkoutAround(root));
  const isServed = (inner: string): boolean => served.some(({ root }) => contains(root, inner));
  // A served root may be one folder of its checkout, and the caller may work at the top.
  const overlaps = (root: string): boolean => contains(root, folder) || contains(folder, root);
  // The nearest checkout may be a submodule, so those around it are tried too.
  for (let checkout = checkoutAround(folder); checkout !== undefined; checkout = checkoutAbove(checkout)) {
    if (checkouts.includes(checkout)) {
      if (served.some(({ root }, i) => checkouts[i] === checkout && overlaps(root))) return undefined;
      break;
    }
    const { common } = gitFoldersOf(checkout);
    const original = checkouts.find((one) => one !== undefined && gitFoldersOf(one).common === common);
    if (original !== undefined) {
      const roots = movedRoots(served, original, checkout);
      if (roots.some(({ root, origin }) => root !== origin && overlaps(root))) return roots;
      throw outside(folder, served);
    }
    // A served folder may hold several repositories. A worktree of one of those is indexed by itself.
    if (served.length === 0 || (isLinkedWorktree(checkout) && isServed(common)))
      return [{ name: path.basename(checkout), root: checkout, origin: checkout }];
  }
  if (isServed(folder)) return undefined;
  throw outside(folder, served);
}

const checkoutAbove = (checkout: string): string | undefined =>
  path.dirname(checkout) === checkout ? undefined : checkoutAround(path.dirname(checkout));

function movedRoots(served: readonly NamedRoot[], from: string, to: string): WorktreeRoot[] {
  return served.map(({ name, root }) => ({
    name,
    root: checkoutAround(root) === from ? path.join(to, path.relative(from, root)) : root,
    origin: root,
  }));
}

const outside = (folder: string, served: readonly NamedRoot[]): InputError =>
  new InputError(
    served.length === 0
      ? `root ${folder} is not in a git checkout.`
      : `root ${folder} is outside the served repositories and their worktrees. They are ${served.map(({ root }) => root).join(', ')}.`,
  );
