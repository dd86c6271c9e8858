import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const grammars = { '.ts': 'typescript', '.tsx': 'tsx', '.js': 'javascript', '.c': 'c', '.h': 'c' };
/** Clew's default limit. */
const maxFileBytes = 2 ** 20;

export const downloads = path.join(os.homedir(), '.cache', 'clew-bench');
export const grammarOf = (file) => grammars[path.extname(file)];

/** The TypeScript, JavaScript and C files under a folder that are small enough to be indexed. */
export function sourcesIn(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return entry.name.startsWith('.') ? [] : sourcesIn(file);
    const bytes = entry.isFile() && grammarOf(file) ? fs.statSync(file).size : Infinity;
    return bytes <= maxFileBytes ? [{ file, bytes }] : [];
  });
}

export const bytesOf = (sources) => sources.reduce((sum, { bytes }) => sum + bytes, 0);

export function git(folder, ...args) {
  const settings = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'commit.gpgSign=false'];
  execFileSync('git', [...settings, '-c', 'gc.auto=0', '-C', folder, ...args], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

/** Calls `fill` unless an earlier run has finished doing so. */
export function download(name, fill) {
  const folder = path.join(downloads, name);
  if (fs.existsSync(folder)) return folder;
  const partial = `${folder}.partial`;
  fs.rmSync(partial, { recursive: true, force: true });
  fs.mkdirSync(partial, { recursive: true });
  fill(partial);
  fs.renameSync(partial, folder);
  return folder;
}

/** A folder that is deleted when the process ends. */
export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'clew-bench-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  return folder;
}
