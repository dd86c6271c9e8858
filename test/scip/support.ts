import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { temporaryFolder, writeFiles, type Files } from '../support/workspace';

const require = createRequire(import.meta.url);
/** The classes that scip-typescript generated from the published schema. */
export const { scip } = require('@sourcegraph/scip-typescript/dist/src/scip.js');

export const indexTypeScript = (cwd: string) =>
  execFileSync(process.execPath, [require.resolve('@sourcegraph/scip-typescript'), 'index', '--no-progress-bar'], {
    cwd,
  });

/** The one on the path may be rustup's stand-in. */
export const indexRust = (cwd: string) =>
  execFileSync(process.env.CLEW_RUST_ANALYZER ?? '/usr/bin/rust-analyzer', ['scip', '.'], { cwd, stdio: 'pipe' });

export function folderWith(files: Files) {
  const base = temporaryFolder();
  writeFiles(base, files);
  return {
    at: (name: string) => path.join(base, name),
    remove: () => fs.rmSync(base, { recursive: true, force: true }),
  };
}

export const only = (files: Files, ...repos: string[]): Files =>
  Object.fromEntries(Object.entries(files).filter(([key]) => repos.includes(key.split('/')[0])));

/** `repo/path:line` of the proved calls. */
export const callersIn = ({ data }: { data: any }) =>
  data.callers
    .filter(({ confidence }: any) => confidence !== 'possible')
    .map(({ repo, path, line }: any) => `${repo}/${path}:${line}`)
    .sort();
