import type { Replica } from '../resolve/codebase';
import { packOf } from '../workspace/repositories';

/** A pack that is mounted only for its symbols is left out of the search for contracts. */
export function hasContracts({ repositories }: Pick<Replica, 'repositories'>, repo: string): boolean {
  const pack = packOf(repositories, repo);
  return !pack || pack.contractFiles !== undefined;
}
