import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { catalogueUrlOf, isUrl } from '../protocol/catalogue-url';
import { InputError } from '../protocol/input-error';
import { writeAtomically } from '../workspace/atomic-write';
import { attempt } from '../workspace/errors';
import { digestOf } from '../workspace/homes';
import { realPath } from '../workspace/repositories';

/** One file for each pair, so that two processes tracking at once lose nothing. */
interface Entry {
  version: 1;
  checkout: string;
  tracked: string;
}

/** Folders to index, or sources of packs. Each kind has a folder of its name. */
const kinds = ['tracked', 'tracked-packs'] as const;
type TrackedKind = (typeof kinds)[number];

const folderOf = (dataFolder: string, checkout: string, kind: TrackedKind): string =>
  path.join(dataFolder, kind, digestOf(realPath(checkout)));

/** What is tracked with any of these checkouts, sorted, without the checkouts themselves. */
export function trackedWith(dataFolder: string, checkouts: readonly string[], kind: TrackedKind = 'tracked'): string[] {
  const found = new Set<string>();
  for (const checkout of checkouts) {
    const folder = folderOf(dataFolder, checkout, kind);
    for (const name of fs.existsSync(folder) ? (attempt(() => fs.readdirSync(folder)) ?? []) : []) {
      if (!name.endsWith('.json')) continue;
      const entry = attempt(() => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8')) as Partial<Entry>);
      if (entry?.version === 1 && typeof entry.tracked === 'string') found.add(entry.tracked);
    }
  }
  for (const checkout of checkouts) found.delete(realPath(checkout));
  return [...found].sort();
}

/** Remembers a folder with each of the checkouts. False if it is one of them, or was tracked already. */
export function track(dataFolder: string, checkouts: readonly string[], folder: string): boolean {
  const tracked = realPath(folder);
  if (!attempt(() => fs.statSync(tracked).isDirectory())) throw new InputError(`${folder} is not a folder.`);
  if (path.dirname(tracked) === tracked || tracked === realPath(os.homedir()))
    throw new InputError(`${folder} holds far more than a repository. Name the repository's own folder.`);
  return remember(dataFolder, checkouts, tracked, 'tracked');
}

/** `tracked` is a real path or a URL. */
export function remember(
  dataFolder: string,
  checkouts: readonly string[],
  tracked: string,
  kind: TrackedKind,
): boolean {
  if (checkouts.length === 0) throw new InputError('Open a folder first: a repository is tracked together with one.');
  if (checkouts.map(realPath).includes(tracked)) return false;
  const isNew = !trackedWith(dataFolder, checkouts, kind).includes(tracked);
  for (const checkout of checkouts) {
    const entry: Entry = { version: 1, checkout: realPath(checkout), tracked };
    writeAtomically(entryFile(dataFolder, checkout, tracked, kind), `${JSON.stringify(entry, undefined, 2)}\n`);
  }
  return isNew;
}

/** False if it was not tracked. It need not exist any more. */
export function untrack(dataFolder: string, checkouts: readonly string[], place: string): boolean {
  const files = checkouts
    .flatMap((checkout) => [place, realPath(place), path.resolve(place)].map((one) => [checkout, one]))
    .flatMap(([checkout, one]) => kinds.map((kind) => entryFile(dataFolder, checkout, one, kind)))
    .filter((file) => fs.existsSync(file));
  for (const file of files) fs.rmSync(file, { force: true });
  return files.length > 0;
}

const entryFile = (dataFolder: string, checkout: string, tracked: string, kind: TrackedKind): string =>
  path.join(folderOf(dataFolder, checkout, kind), `${digestOf(tracked)}.json`);

/** The source of packs in `CLEW_CATALOGUE`, which counts as tracked. Throws `InputError`. */
export function sourceInEnvironment(): string | undefined {
  const given = process.env.CLEW_CATALOGUE?.trim();
  if (!given) return undefined;
  return isUrl(given) ? catalogueUrlOf(given, 'The URL in CLEW_CATALOGUE') : realPath(given);
}
