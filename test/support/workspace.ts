import fs from 'node:fs';
import path from 'node:path';
import { Engine, type EngineOptions } from '../../server/src/engine/engine';
import { ParserPool } from '../../server/src/extract/pool';
import type { Parser } from '../../server/src/extract/pool-jobs';
import { parseFile } from '../../server/src/extract/pool-parse';
import { commitAll, temporaryFolder, writeFiles, type Files } from './folders';

export * from './folders';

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
