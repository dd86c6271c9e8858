// What `npm start`, `npm test` and `npm run package` need on a fresh clone. It imports no package, since none may be there.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '..');

export const readJson = (...names) => JSON.parse(fs.readFileSync(path.join(root, ...names), 'utf8'));

/** Standard output is kept for results, so a step's own goes to standard error. A failed step ends the script. */
function runStep(label, command, args, options) {
  console.error(`${label}…`);
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status === 0) return;
  console.error(`${label} failed${error ? `: ${error.message}` : '.'}`);
  process.exit(status ?? 1);
}

export function ensureInstalled() {
  const isInstalled = ([name, version]) =>
    fs.existsSync(path.join(root, 'node_modules', name, 'package.json')) &&
    readJson('node_modules', name, 'package.json').version === version;
  if (Object.entries(readJson('package.json').devDependencies).every(isInstalled)) return;
  if (fs.lstatSync(path.join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.error(
      'node_modules is out of date, and is a link that other checkouts may share. Install where it points.',
    );
    process.exit(1);
  }
  // No install script is needed: the grammars' would compile native parsers, and only their WebAssembly is used.
  // The other flags undo what a global install from git, or NODE_ENV=production, passes down.
  const command = 'npm ci --ignore-scripts --include=dev --global=false --no-audit --no-fund --loglevel=error';
  runStep('Installing the dependencies', command, [], { shell: true });
}

function lastChange(file) {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? fs.readdirSync(file).map((name) => lastChange(path.join(file, name))) : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside);
}

/** Builds unless the last build is newer than all its sources: a new build has to index everything again. */
export function ensureBuilt() {
  ensureInstalled();
  const changes = (names) => names.map((name) => lastChange(path.join(root, name)));
  const sources = changes(['client', 'server', 'webview', 'grammars', 'scripts', 'package.json', 'package-lock.json']);
  const bundles = changes(
    ['clew', 'parser-worker', 'replica-worker', 'extension', 'explorer'].map((name) => `dist/${name}.js`),
  );
  if (Math.min(...bundles) < Math.max(...sources)) runStep('Building', process.execPath, ['scripts/build.mjs']);
}
