import { execFile, spawn } from 'node:child_process';
import path from 'node:path';
import { codeOf } from './errors';

/** Git failed or is not installed. The message is git's own. */
export class GitError extends Error {}

const notInstalled = 'git is not installed';
const timeoutMs = 120_000;
export const maxOutputBytes = 400 * 2 ** 20;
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
  const { all, options } = await invocation(root, args);
  return new Promise((resolve, reject) => {
    execFile('git', all, { ...options, maxBuffer: maxOutputBytes }, (error, output, errors) => {
      if (!error) resolve(output);
      else if (error.code === 'ENOENT') reject(new GitError(notInstalled));
      else reject(new GitError(errors.trim().split('\n')[0] || `git ${args[0]} failed`));
    });
  });
}

/** Like `runGit`, for a command that takes input. Its output comes in chunks, and just ends if git fails. */
export async function startGit(
  root: string,
  args: string[],
  input: string,
  signal?: AbortSignal,
): Promise<AsyncIterable<Buffer>> {
  const { all, options } = await invocation(root, args);
  const git = spawn('git', all, { ...options, signal, stdio: ['pipe', 'pipe', 'ignore'] });
  git.stdin.on('error', () => undefined).end(input);
  return new Promise((resolve, reject) => {
    git.on('spawn', () => resolve(git.stdout));
    git.on('error', (error) => reject(codeOf(error) === 'ENOENT' ? new GitError(notInstalled) : error));
  });
}

async function invocation(root: string, [command, ...args]: string[]) {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !repositoryVariables.test(name))),
    ...(unfiltered.has(command) ? {} : await withoutFilters(root)),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    // A partial clone would fetch what it lacks. Only newer versions of git know the second variable.
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_NO_LAZY_FETCH: '1',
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
  return { all, options: { cwd: path.dirname(process.execPath), env, timeout: timeoutMs, windowsHide: true } };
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
