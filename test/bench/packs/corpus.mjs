// Real packages that depend on each other, each in a folder of its own: Go libraries from Debian, and packages from npm.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { download } from '../timing/sources.mjs';

const debianRoots = ['golang-etcd-server-dev', 'golang-github-containerd-containerd-dev', 'golang-github-go-git-go-git-dev', 'golang-github-gin-gonic-gin-dev', 'golang-github-spf13-viper-dev'];
const npmRoots = ['eslint@9.17.0', 'webpack@5.97.1', 'express@4.21.2', '@jupyterlab/notebook@4.3.4', '@apollo/server@4.11.3', '@tiptap/starter-kit@2.11.0'];

const run = (command, args, cwd) => execFileSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 2] });

/** The one folder at which a tree first branches or holds a file. */
function topOf(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isSymbolicLink());
  const folders = entries.filter((entry) => entry.isDirectory() && run('find', [entry.name, '-type', 'f', '-print', '-quit'], folder));
  return folders.length === 1 && !entries.some((entry) => entry.isFile()) ? topOf(path.join(folder, folders[0].name)) : folder;
}

function fetchDebian(into, work) {
  const only = ['recommends', 'suggests', 'conflicts', 'breaks', 'replaces', 'enhances'].map((kind) => `--no-${kind}`);
  const names = new Set(run('apt-cache', ['depends', '--recurse', ...only, ...debianRoots]).match(/^golang-.*-dev$/gm));
  run('apt-get', ['download', '-qq', ...names], work);
  for (const file of fs.readdirSync(work).filter((name) => name.endsWith('.deb'))) {
    const name = file.split('_')[0].replace(/^golang-(github-)?|-dev$/g, '');
    run('dpkg-deb', ['-x', file, name], work);
    const source = path.join(work, name, 'usr/share/gocode/src');
    // A transitional package holds only links.
    if (fs.existsSync(source) && run('find', [source, '-name', '*.go', '-type', 'f', '-print', '-quit']))
      fs.renameSync(topOf(source), path.join(into, `go-${name}`));
  }
}

function fetchNpm(into, work) {
  run('npm', ['install', '--prefix', work, '--ignore-scripts', '--no-audit', '--no-fund', '--legacy-peer-deps', ...npmRoots], work);
  const modules = path.join(work, 'node_modules');
  const inside = (scope) => fs.readdirSync(path.join(modules, scope)).map((name) => `${scope}/${name}`);
  for (const name of fs.readdirSync(modules).flatMap((one) => (one.startsWith('@') ? inside(one) : one.startsWith('.') ? [] : one))) {
    fs.rmSync(path.join(modules, name, 'node_modules'), { recursive: true, force: true });
    run('find', [path.join(modules, name), '-name', '*.map', '-delete']);
    fs.renameSync(path.join(modules, name), path.join(into, name.replace('@', '').replace('/', '-')));
  }
}

export const fetchCorpus = () =>
  download('organisation', (folder) => {
    const work = path.join(folder, '.work');
    fs.mkdirSync(work);
    fetchDebian(folder, work);
    fetchNpm(folder, work);
    fs.rmSync(work, { recursive: true });
  });
