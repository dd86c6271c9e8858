import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** By `repo/path`. Undefined or null deletes a file or a folder. */
export type Files = Record<string, string | Uint8Array | undefined | null>;

export const temporaryFolder = (): string => fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'clew-')));

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    if (content == null) fs.rmSync(file, { recursive: true, force: true });
    else {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
    }
  }
}

/** Runs git with a fixed identity and none of the user's configuration. */
export function git(root: string, ...args: string[]): string {
  const settings = ['user.name=Test', 'user.email=test@example.com', 'init.defaultBranch=main'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const all = [...settings.flatMap((setting) => ['-c', setting]), ...args];
  return execFileSync('git', all, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' });
}

/** Commits everything, making the folder a repository first if it is none. */
export function commitAll(root: string, message = 'Change'): void {
  if (!fs.existsSync(path.join(root, '.git'))) git(root, 'init', '-q');
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--allow-empty', '-m', message);
}
