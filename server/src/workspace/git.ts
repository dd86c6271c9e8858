import fs from 'node:fs';
import path from 'node:path';
import { decode } from './decode';
import { attempt } from './errors';
import { textsAt } from './git-objects';
import { GitError, runGit } from './git-process';
import { parsePatch, type ChangedFile } from './patch';

export { GitError, runGit };
export type { ChangedFile, Hunk } from './patch';

export class UnknownRevision extends GitError {}

export async function commitOf(root: string, revision: string): Promise<string> {
  const unknown = new UnknownRevision(`${JSON.stringify(revision)} is not a revision in ${path.basename(root)}`);
  if (revision.startsWith('-') || revision.includes('\0')) throw unknown;
  const commit = await runGit(root, ['rev-parse', '--verify', `${revision}^{commit}`]).catch((error: GitError) => {
    throw /single revision|unknown revision|bad revision/.test(error.message) ? unknown : error;
  });
  if (!/^[\da-f]+\n$/.test(commit)) throw unknown;
  return commit.trim();
}

/** Where HEAD left `base`: what has happened on `base` since then is not this checkout's change. */
export async function forkPoint(root: string, base: string): Promise<string> {
  const commit = await commitOf(root, base);
  return (await runGit(root, ['merge-base', commit, 'HEAD']).catch(() => commit)).trim();
}

/** The working tree's changes since a commit, untracked files included. Paths are relative to `root`. */
export async function changedSince(root: string, commit: string): Promise<ChangedFile[]> {
  const format = [
    '-U0',
    '--inter-hunk-context=0',
    '-M',
    '--relative',
    '--no-color',
    '--src-prefix=a/',
    '--dst-prefix=b/',
  ];
  const diff = async (unread: ChangedFile[]): Promise<ChangedFile[]> => {
    const leftOut = unread.map((file) => `:(exclude,literal)${file.path}`);
    return [...parsePatch(await runGit(root, ['diff', ...format, commit, '--', ...leftOut])), ...unread];
  };
  const [tracked, untracked] = await Promise.all([
    // One object that git cannot read fails the whole diff.
    diff([]).catch(async () => diff(await unreadableChanges(root, commit))),
    runGit(root, ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules/']),
  ]);
  const added = untracked
    .split('\0')
    .filter((file) => file !== '' && !file.endsWith('/'))
    .map((file) => wholly('added', root, file));
  return [...tracked, ...added].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The changed files whose old content git cannot read, as in a partial clone. All their lines count as new. */
async function unreadableChanges(root: string, commit: string): Promise<ChangedFile[]> {
  const listing = await runGit(root, ['diff', '--name-status', '-z', '--no-renames', '--relative', commit, '--']);
  const changed = [...listing.matchAll(/(\w)\0([^\0]*)\0/g)].filter(([, status]) => status !== 'A');
  const old = await textsAt(
    root,
    commit,
    changed.map(([, , file]) => file),
  );
  return changed
    .filter((_, i) => old[i].failure)
    .map(([, status, file]) =>
      status === 'D' ? { path: file, status: 'deleted', hunks: [] } : wholly('modified', root, file),
    );
}

function wholly(status: ChangedFile['status'], root: string, file: string): ChangedFile {
  const hunk = { oldStart: 0, oldLines: 0, newStart: 1, newLines: lineCount(path.join(root, file)) };
  return { path: file, status, hunks: hunk.newLines > 0 ? [hunk] : [] };
}

const maxCountedBytes = 16 * 2 ** 20;

function lineCount(file: string): number {
  const stats = attempt(() => fs.lstatSync(file));
  if (!stats?.isFile() || stats.size > maxCountedBytes) return 0;
  const text = attempt(() => decode(fs.readFileSync(file))?.text);
  return text ? text.replace(/\n$/, '').split('\n').length : 0;
}
