import { InputError } from '../protocol/input-error';
import type { Repository } from '../resolve/codebase';
import { commitOf, GitError, runGit, UnknownRevision } from '../workspace/git';

const fetchAll = 'Run `git fetch --unshallow`, or set `fetch-depth: 0` on GitHub and `GIT_DEPTH: 0` on GitLab.';

export const isShallow = async (root: string): Promise<boolean> =>
  (await runGit(root, ['rev-parse', '--is-shallow-repository'])).trim() === 'true';

/**
 * Throws `InputError` unless one of `roots` has the revision, and each repository that has it shares a commit with it.
 * Without a merge base, all that has happened on the base since would count as undone by the change.
 */
export async function checkBase(repositories: readonly Repository[], roots: readonly string[], base: string) {
  const failures = new Map<string, GitError>();
  for (const { name, root } of repositories) {
    const commit = await commitOf(root, base).catch((error: unknown) => {
      if (!(error instanceof GitError)) throw error;
      failures.set(root, error);
    });
    if (!commit || (await runGit(root, ['merge-base', commit, 'HEAD']).catch(() => ''))) continue;
    throw new InputError(
      (await isShallow(root))
        ? `${name} is a shallow clone that lacks the commit where HEAD left ${JSON.stringify(base)}. ${fetchAll}`
        : `HEAD and ${JSON.stringify(base)} have no commit in common in ${name}. Give the branch that the change is for.`,
    );
  }
  const failure = failures.get(roots[0]);
  if (!failure || roots.some((root) => !failures.has(root))) return;
  if (!(failure instanceof UnknownRevision))
    throw new InputError(`${roots[0]} cannot be reviewed: ${failure.message}.`);
  const advice = (await isShallow(roots[0]))
    ? `This is a shallow clone, which may lack it. ${fetchAll}`
    : 'Check its spelling, or fetch it. In CI a branch usually exists only as origin/NAME.';
  throw new InputError(`${failure.message}. ${advice}`);
}
