import { runGit } from '../workspace/git';
import { checkoutAround } from '../workspace/repositories';
import { isLinkedWorktree, linkedWorktreesOf } from './checkouts';
import { settlesWithin } from '../workspace/waiting';

const maxCheckedWorktrees = 8;
/** Checks are spaced to take at most this share of the time. */
const checkShare = 0.1;
/** A call waits this long for a check, and not at all where the last one took longer. */
const quickMs = 60;
const longestWaitMs = 3000;

/**
 * Finds worktrees that have uncommitted changes while their checkout has none, which suggests that the caller works
 * there.
 */
export class ChangedWorktrees {
  private found: string[] | undefined;
  private checking: Promise<void> | undefined;
  private lastMs = 0;
  private nextAt = 0;

  /** Usually what the last check found, while the next runs in the background. `isFresh` waits for a new one. */
  async among(roots: readonly string[], isFresh: boolean): Promise<string[]> {
    const checkouts = [...new Set(roots.flatMap((root) => checkoutAround(root) ?? []))]
      // Whoever opened a linked worktree means that one.
      .filter((checkout) => !isLinkedWorktree(checkout))
      .map((checkout) => ({ checkout, worktrees: linkedWorktreesOf(checkout).filter((one) => !roots.includes(one)) }))
      .filter(({ worktrees }) => worktrees.length > 0);
    if (checkouts.length === 0) return [];
    if (isFresh || performance.now() >= this.nextAt) this.checking ??= this.check(checkouts);
    const waitMs = isFresh || !this.found ? longestWaitMs : this.lastMs < quickMs ? quickMs : 0;
    if (this.checking && waitMs > 0) await settlesWithin(this.checking, waitMs);
    return (this.found ??= []).filter((one) => checkouts.some(({ worktrees }) => worktrees.includes(one)));
  }

  private async check(checkouts: { checkout: string; worktrees: string[] }[]): Promise<void> {
    const start = performance.now();
    const found: string[] = [];
    for (const { checkout, worktrees } of checkouts) {
      if ((await hasChanges(checkout)) !== false) continue;
      const changed = await Promise.all(worktrees.slice(0, maxCheckedWorktrees).map(hasChanges));
      found.push(...worktrees.filter((_, i) => changed[i]));
    }
    this.found = found;
    this.lastMs = performance.now() - start;
    this.nextAt = start + this.lastMs / checkShare;
    this.checking = undefined;
  }
}

/** Undefined if git cannot tell. A worktree inside the checkout is listed as an untracked folder, and is no change. */
const hasChanges = (checkout: string): Promise<boolean | undefined> =>
  runGit(checkout, ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames']).then(
    (status) => status.split('\0').some((entry) => entry !== '' && !entry.endsWith('/')),
    () => undefined,
  );
