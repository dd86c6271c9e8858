// What a change can be compared with.
import type { Engine } from '../../../engine/engine';
import { InputError } from '../../../protocol/input-error';
import { uncommitted, type BaseChoice, type Comparability } from '../../../protocol/messages-change';
import { commitOf, GitError, runGit, UnknownRevision } from '../../../workspace/git';
import { checkoutsOf } from '../../../workspace/repositories';
import { changesSince, readOldFiles } from '../../../workspace/revision';

const mostBranches = 200;
const mostCommits = 15;
const isTrunk = (branch: string): boolean => /(^|\/)(main|master|trunk|develop)$/.test(branch);

function asGitError(error: unknown): GitError {
  if (error instanceof GitError) return error;
  throw error;
}

/** Cheap enough to ask every few seconds, since a commit changes no file that is watched. */
export async function comparabilityOf(engine: Engine, base: string): Promise<Comparability> {
  const found: (string | GitError)[] = [];
  for (const { root } of checkoutsOf(engine.repositories)) {
    const both = Promise.all([...new Set([base, uncommitted])].map((revision) => commitOf(root, revision)));
    found.push(await both.then((commits) => commits.join('..'), asGitError));
  }
  const commits = found.map((one) => (typeof one === 'string' ? one : '')).join(' ');
  const failures = found.filter((one) => one instanceof GitError);
  if (failures.length < found.length) return { commits };
  const unknown = failures.find((one) => one instanceof UnknownRevision);
  if (!unknown) return { commits, obstacle: { type: 'no-git', message: failures.at(0)?.message ?? '' } };
  return { commits, obstacle: { type: base === uncommitted ? 'no-commit' : 'bad-base', message: unknown.message } };
}

async function listed(root: string, kind: BaseChoice['kind'], args: string[]): Promise<BaseChoice[]> {
  const output = await runGit(root, args).catch(asGitError);
  return (typeof output === 'string' ? output.split('\n') : []).flatMap((line) => {
    const [revision, age, subject, skip] = line.split('\0');
    return revision && !skip.trim() ? { revision, kind, age, subject } : [];
  });
}

/** The other branches of all repositories, and the first one's earlier commits. */
export async function basesOf(engine: Engine): Promise<BaseChoice[]> {
  const roots = checkoutsOf(engine.repositories).map(({ root }) => root);
  const branches = new Map<string, BaseChoice>();
  // The last field marks the current branch and aliases such as origin/HEAD.
  const format = '--format=%(refname:short)%00%(committerdate:relative)%00%(subject)%00%(HEAD)%(symref)';
  for (const root of roots) {
    const args = ['for-each-ref', '--sort=-committerdate', format, 'refs/heads', 'refs/remotes'];
    for (const one of await listed(root, 'branch', args))
      if (!branches.has(one.revision)) branches.set(one.revision, one);
  }
  const log = ['log', '--first-parent', '--skip=1', `-${mostCommits}`, '--format=%h%x00%cr%x00%s%x00'];
  return [
    ...[...branches.values()]
      .sort((a, b) => Number(isTrunk(b.revision)) - Number(isTrunk(a.revision)))
      .slice(0, mostBranches),
    ...(roots.length > 0 ? await listed(roots[0], 'commit', log) : []),
  ];
}

/** Empty for a new file. */
export async function textAtBase(engine: Engine, base: string, wanted: string): Promise<string> {
  const { files } = await changesSince(engine, base);
  const old = (await readOldFiles(files.filter(({ key, oldKey }) => key === wanted || oldKey === wanted))).at(0);
  if (old?.failure) throw new InputError(`${wanted} cannot be compared: ${old.failure}.`);
  return (old ? old.text : engine.readText(wanted)) ?? '';
}
