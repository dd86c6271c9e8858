import path from 'node:path';
import { runGit } from '../workspace/git';
import { checkoutAround, realPath } from '../workspace/repositories';

/** The last step of its origin, on which all clones agree, or else the folder's name. */
export async function repositoryNameOf(root: string): Promise<string> {
  const isTop = checkoutAround(root) === realPath(root);
  const origin = isTop ? await runGit(root, ['config', 'remote.origin.url']).catch(() => '') : '';
  const steps = origin.trim().split(/[/\\:]/);
  return (
    steps.map((step) => step.replace(/\.git$/, '')).findLast((step) => !/^\.*$/.test(step)) ??
    path.basename(realPath(root))
  );
}
