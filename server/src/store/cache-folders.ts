import fs from 'node:fs';
import path from 'node:path';
import { assetPath } from '../workspace/assets';
import { temporarySuffix } from '../workspace/atomic-write';
import { attempt } from '../workspace/errors';
import { digestOf } from '../workspace/homes';
import { gitFoldersOf } from '../workspace/repositories';

const hourMs = 3_600_000;
/** The editor and the command line may be of different builds and run side by side. */
const keptBuilds = 3;
const maxUnusedMs = 30 * 24 * hourMs;
const buildPrefix = 'build-';
const packParts = ['catalogues', 'downloads', 'files'] as const;

let identity: string | undefined;

/** A hash of the programs, grammars and preludes, which the build writes. Copies of one build share a cache. */
export const buildIdentity = (): string => (identity ??= fs.readFileSync(assetPath('build-id'), 'utf8'));

export const buildFolder = (cache: string): string => path.join(cache, buildPrefix + buildIdentity());

export function workspaceFolder(cache: string, roots: string[]): string {
  return path.join(buildFolder(cache), 'workspaces', digestOf(...roots.toSorted()));
}

/** The worktrees of a repository share one. */
export function factsFolder(cache: string, root: string): string {
  return path.join(buildFolder(cache), 'facts', digestOf(gitFoldersOf(root).common));
}

export const librariesFolder = (cache: string): string => path.join(buildFolder(cache), 'facts', 'libraries');

export const embeddingsFolder = (cache: string): string => path.join(cache, 'embeddings');

/** Packs do not depend on the build. Each folder or file in these is deleted once it has not been touched for 30 days. */
export const packsFolder = (cache: string, part: (typeof packParts)[number]): string => path.join(cache, 'packs', part);

/** Marks the folders in use, then deletes old builds' caches, long unused ones, and what killed processes left. */
export function pruneCache(cache: string, inUse: string[], now = Date.now()): void {
  const current = buildFolder(cache);
  for (const folder of [current, ...inUse]) attempt(() => fs.utimesSync(folder, now / 1000, now / 1000));
  const entriesOf = (folder: string): { file: string; age: number }[] =>
    (attempt(() => fs.readdirSync(folder)) ?? [])
      .map((name) => path.join(folder, name))
      .map((file) => ({ file, age: now - (attempt(() => fs.lstatSync(file).mtimeMs) ?? now) }))
      .sort((a, b) => a.age - b.age);
  const stale = [
    ...entriesOf(cache)
      .filter(({ file }) => /^build-[\da-f]{16}$/.test(path.basename(file)) && file !== current)
      .filter(({ age }, i) => i + 1 >= keptBuilds || age > maxUnusedMs),
    ...[path.join(current, 'workspaces'), path.join(current, 'facts'), embeddingsFolder(cache)]
      .concat(packParts.map((part) => packsFolder(cache, part)))
      .flatMap(entriesOf)
      .filter(({ age }) => age > maxUnusedMs),
    ...inUse.flatMap(entriesOf).filter(({ file, age }) => file.endsWith(temporarySuffix) && age > hourMs / 6),
  ];
  for (const { file } of stale) attempt(() => fs.rmSync(file, { recursive: true, force: true }));
}
