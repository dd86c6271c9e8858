import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Engine, type EngineOptions } from '../../server/src/engine/engine';
import { ParserPool } from '../../server/src/extract/pool';
import type { Parser } from '../../server/src/extract/pool-jobs';
import { parseFile } from '../../server/src/extract/pool-parse';

/** By `repo/path`. Undefined or null deletes a file or a folder. */
export type Files = Record<string, string | Uint8Array | undefined | null>;

export interface WorkspaceOptions extends Omit<EngineOptions, 'roots' | 'home'> {
  /** Makes each top-level folder a repository with one commit. */
  git?: boolean;
}

export interface TestWorkspace {
  engine: Engine;
  /** Holds one folder for each repository. */
  folder: string;
  home: string;
  roots: string[];
  /** Writes or deletes files, then catches up. */
  write(files: Files): Promise<void>;
  /** Closes the engine and opens another on the same cache, as a new process would. */
  reopen(options?: Partial<EngineOptions>): Promise<Engine>;
  close(): Promise<void>;
}

/** The real extractor without a process for each test, and from the source rather than from the last build. */
export const inProcessParser: Parser = {
  async parseAll(jobs, onResult) {
    for (const [i, job] of jobs.entries()) onResult(i, await parseFile(job));
  },
  parseNow: (jobs) => new ParserPool().parseNow(jobs),
  close: async () => undefined,
};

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
  const env = { ...process.env, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const all = [...settings.flatMap((setting) => ['-c', setting]), ...args];
  return execFileSync('git', all, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' });
}

/** Commits everything, making the folder a repository first if it is none. */
export function commitAll(root: string, message = 'Change'): void {
  if (!fs.existsSync(path.join(root, '.git'))) git(root, 'init', '-q');
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--allow-empty', '-m', message);
}

/** Writes the files to a temporary folder and indexes them, each top-level folder as a repository. */
export async function openWorkspace(files: Files, options: WorkspaceOptions = {}): Promise<TestWorkspace> {
  const base = temporaryFolder();
  const [folder, home] = [path.join(base, 'repos'), path.join(base, 'home')];
  writeFiles(folder, files);
  const roots = [...new Set(Object.keys(files).map((name) => path.join(folder, name.split('/')[0])))];
  if (options.git) for (const root of roots) commitAll(root, 'Start');
  const open = async (overrides?: Partial<EngineOptions>): Promise<Engine> => {
    const engine = await Engine.open({ parser: inProcessParser, ...options, roots, home, ...overrides });
    await engine.catchUp();
    return engine;
  };
  const workspace: TestWorkspace = {
    engine: await open(),
    folder,
    home,
    roots,
    async write(changes) {
      writeFiles(folder, changes);
      await workspace.engine.catchUp();
    },
    async reopen(overrides) {
      await workspace.engine.close();
      return (workspace.engine = await open(overrides));
    },
    async close() {
      await workspace.engine.close();
      fs.rmSync(base, { recursive: true, force: true });
    },
  };
  return workspace;
}
