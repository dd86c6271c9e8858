import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { decode } from './decode';
import { attempt } from './errors';
import { parsePatch, type ChangedFile } from './patch';

export type { ChangedFile, Hunk } from './patch';

/** Git failed or is not installed. The message is git's own. */
export class GitError extends Error {}

const timeoutMs = 120_000;
const maxOutputBytes = 400 * 2 ** 20;
/** A repository's configuration can name programs to run, and some reading commands write. */
const safeConfig = [
  'core.fsmonitor=false',
  // Git for Windows reads this name too.
  'core.hooksPath=/dev/null',
  'core.quotePath=false',
  'color.ui=false',
  'diff.autoRefreshIndex=false',
  'log.showSignature=false',
  'gc.auto=0',
].flatMap((setting) => ['-c', setting]);
const safeDiff = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=all'];
const safeOptions: Partial<Record<string, string[]>> = {
  diff: safeDiff,
  log: safeDiff,
  show: safeDiff,
  blame: ['--no-textconv'],
  status: ['--ignore-submodules=all'],
};
/** These never read a working file, so no filter runs. */
const unfiltered = new Set(['ls-files', 'rev-parse', 'rev-list', 'merge-base', 'cat-file', 'config', 'log', 'ls-tree']);
/** Set when Clew runs inside a hook, where they would point every command at that one repository. */
const repositoryVariables = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|EXTERNAL_DIFF)$/;

/** Runs a reading command, `args[0]`, without running anything that the repository configures. */
export async function runGit(root: string, args: string[]): Promise<string> {
  return (await gitBytes(root, args)).toString('utf8');
}

async function gitBytes(root: string, [command, ...args]: string[]): Promise<Buffer> {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !repositoryVariables.test(name))),
    ...(unfiltered.has(command) ? {} : await withoutFilters(root)),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    // A partial clone would fetch what it lacks.
    GIT_ALLOW_PROTOCOL: 'none',
    LC_ALL: 'C',
  };
  const all = [
    '-C',
    path.resolve(root),
    '--no-pager',
    ...safeConfig,
    command,
    ...(safeOptions[command] ?? []),
    ...args,
  ];
  // Windows looks for the program in the working folder first, so that must not be the repository.
  const cwd = path.dirname(process.execPath);
  return new Promise((resolve, reject) => {
    const options = { cwd, env, timeout: timeoutMs, maxBuffer: maxOutputBytes, windowsHide: true };
    execFile('git', all, { ...options, encoding: 'buffer' }, (error, output, errors) => {
      if (!error) resolve(output);
      else if (error.code === 'ENOENT') reject(new GitError('git is not installed'));
      else reject(new GitError(errors.toString().trim().split('\n')[0] || `git ${command} failed`));
    });
  });
}

async function withoutFilters(root: string): Promise<Record<string, string>> {
  const names = (await runGit(root, ['config', '--list', '--name-only', '-z'])).split('\0');
  const filters = names.filter((name) => /^filter\..*\.(clean|smudge|process|required)$/s.test(name));
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const env: Record<string, string> = { GIT_CONFIG_COUNT: String(first + filters.length) };
  filters.forEach((name, i) => {
    env[`GIT_CONFIG_KEY_${first + i}`] = name;
    env[`GIT_CONFIG_VALUE_${first + i}`] = '';
  });
  return env;
}

async function commitOf(root: string, revision: string): Promise<string> {
  const unknown = new GitError(`${JSON.stringify(revision)} is not a revision in ${path.basename(root)}`);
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
  const files: ChangedFile[] = [];
  for (const [, status, file] of listing.matchAll(/(\w)\0([^\0]*)\0/g)) {
    if (status === 'A' || (await gitBytes(root, ['cat-file', 'blob', `${commit}:./${file}`]).catch(() => false)))
      continue;
    files.push(status === 'D' ? { path: file, status: 'deleted', hunks: [] } : wholly('modified', root, file));
  }
  return files;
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

/**
 * A file's text at a commit; undefined if it was absent or binary. `file` is relative to `root`. Throws `GitError`
 * if the file was there and git cannot read it.
 */
export async function textAt(root: string, commit: string, file: string): Promise<string | undefined> {
  const bytes = await gitBytes(root, ['cat-file', 'blob', `${commit}:./${file}`]).catch(async () => {
    const entry = await runGit(root, ['ls-tree', commit, '--', `:(literal)${file}`]);
    if (/^\d+ blob /.test(entry))
      throw new GitError(`git cannot read it at ${commit.slice(0, 8)}, as in a partial clone`);
  });
  return bytes ? decode(bytes)?.text : undefined;
}
