// Gets packages from npm, Debian and conda-forge through their ordinary clients.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cachedFolder } from './cache.mjs';
import { run } from './run.mjs';

/**
 * Lends a temporary folder to an action.
 * @template T
 * @param {(folder: string) => T} action
 */
export function withScratch(action) {
  const folder = mkdtempSync(join(tmpdir(), 'clew-corpus-'));
  try {
    return action(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Unpacks one package into a folder, without installing it.
 * @param {import('./manifest.mjs').Source} source
 * @param {string} folder
 */
export function unpack(source, folder) {
  if (source.registry === 'debian') return unpackDebian([debianSpec(source)], folder);
  withScratch((scratch) => {
    run('npm', ['pack', `${source.package}@${source.version}`], { cwd: scratch });
    run('tar', ['-xzf', join(scratch, readdirSync(scratch)[0]), '-C', folder]);
  });
}

/**
 * Installs npm packages and returns the folder that holds their node_modules.
 * @param {string} name Its path inside the cache.
 * @param {string[]} packages
 */
export function npmPackages(name, packages) {
  return cachedFolder(name, packages, (folder) => {
    if (packages.length === 0) return;
    run('npm', [
      'install',
      '--prefix',
      folder,
      '--no-package-lock',
      '--ignore-scripts',
      '--omit=optional',
      ...packages,
    ]);
  });
}

/**
 * Unpacks Debian libraries and the libraries they need into one folder, and returns it.
 * @param {string} name Its path inside the cache.
 * @param {string[]} packages
 * @param {RegExp} isLibrary Tells the language's libraries from compilers and system packages.
 */
export function debianLibraries(name, packages, isLibrary) {
  return cachedFolder(name, packages, (folder) => {
    if (packages.length === 0) return;
    const ignored = ['recommends', 'suggests', 'conflicts', 'breaks', 'replaces', 'enhances'];
    const tree = run('apt-cache', ['depends', '--recurse', ...ignored.map((kind) => `--no-${kind}`), ...packages]);
    unpackDebian(
      tree.split('\n').filter((line) => isLibrary.test(line)),
      folder,
    );
  });
}

/**
 * Installs conda-forge packages and returns their prefix.
 * @param {string} name Its path inside the cache.
 * @param {string[]} packages
 */
export function condaPackages(name, packages) {
  return cachedFolder(name, packages, (folder) => {
    rmSync(folder, { recursive: true }); // micromamba insists on creating the prefix itself.
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', ...packages]);
  });
}

/**
 * @param {string[]} specs
 * @param {string} folder
 */
function unpackDebian(specs, folder) {
  withScratch((scratch) => {
    run('apt-get', ['download', ...specs], { cwd: scratch });
    for (const file of readdirSync(scratch)) run('dpkg-deb', ['-x', join(scratch, file), folder]);
  });
}

/**
 * Debian drops superseded versions, so this falls back to the current one.
 * @param {import('./manifest.mjs').Source} source
 */
function debianSpec({ package: name, version }) {
  const offered = run('apt-cache', ['madison', name]);
  if (offered.includes(` ${version} |`)) return `${name}=${version}`;
  if (offered.trim() === '') throw new Error(`apt does not know ${name}; run "apt-get update" first`);
  console.error(`${name} ${version} is not offered; taking the current version, whose changed files are not scored`);
  return name;
}
