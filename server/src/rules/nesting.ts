/** A folder that is opened or tracked by itself is still part of the repository around it, whose rules hold there too. */
import path from 'node:path';
import type { Repository } from '../resolve/codebase';
import { checkoutAround, checkoutsOf, gitFoldersOf, pathWithin } from '../workspace/repositories';

export interface Enclosure {
  repo: string;
  /** The inner root's path from the enclosing one, with a slash at the end. */
  prefix: string;
  /** The absolute top of a git checkout that is not open itself. */
  checkout?: string;
}

/** By repository name: the open repositories around it, and the checkout around those. */
export type Nesting = ReadonlyMap<string, Enclosure[]>;

const known = new WeakMap<readonly Repository[], Nesting>();

export function nestingOf(repositories: readonly Repository[]): Nesting {
  const nesting =
    known.get(repositories) ?? new Map(checkoutsOf(repositories).map((one) => [one.name, around(one, repositories)]));
  known.set(repositories, nesting);
  return nesting;
}

function around({ root }: Repository, repositories: readonly Repository[]): Enclosure[] {
  const own = checkoutAround(root);
  // A worktree kept inside its own checkout has its own copy of the rules.
  const isWorktreeOf = (other = own): boolean =>
    own !== undefined &&
    other !== undefined &&
    other !== own &&
    gitFoldersOf(other).common === gitFoldersOf(own).common;
  const open = repositories.filter(
    (other) => pathWithin(other.root, root) && !isWorktreeOf(checkoutAround(other.root)),
  );
  const enclosures = open.map((other): Enclosure => ({ repo: other.name, prefix: `${pathWithin(other.root, root)}/` }));
  const outermost = open.reduce((top, other) => (other.root.length < top.length ? other.root : top), root);
  const checkout = checkoutAround(outermost);
  if (checkout === undefined || checkout === outermost) return enclosures;
  return [...enclosures, { repo: path.basename(checkout), prefix: `${pathWithin(checkout, root)}/`, checkout }];
}
