import { none, type FileFacts } from '../../facts/facts';
import type { Evaluation, Project } from '../kit/evaluation';
import { baseNameOf, folderOf, inOneRepo, isInside, joinKey, nearest, repoOf } from '../kit/paths';

/**
 * Headers followed from one file, the nearest first. Each becomes something that the file depends on, and a kernel's
 * file reaches a thousand.
 */
const maxHeaders = 64;
const systemHeaders =
  /^(sys\/|netinet\/|arpa\/|(assert|ctype|errno|fcntl|float|inttypes|limits|locale|math|memory|poll|pthread|sched|setjmp|signal|std\w+|strings?|time|unistd|wchar|windows)\.h$)|^\w+$/;
const sideFolders = /\/(tools?|tests?|testing|samples?|examples?|scripts|fuzz\w*|mocks?|stubs?|bench\w*|contrib)\//;

export const isHeader = (key: string): boolean => !/\.(c|cc|cpp|cxx|c\+\+)$/i.test(key);

/** The folder whose code a header serves: its own, or the one that holds its `include` folder. */
export function audienceOf(header: string): string {
  const at = header.lastIndexOf('/include/');
  return at < 0 ? folderOf(header) : header.slice(0, at);
}

/** Like `filter`, but makes no copy if all pass. Millions of these lists are kept while a kernel is resolved. */
export const keeping = <Item>(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] =>
  items.every(test) ? items : items.filter(test);

/** Keeps those that pass the test, unless none does. */
export function preferring<Item>(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] {
  const passing = items.length > 1 ? items.filter(test) : items;
  return passing.length > 0 ? passing : items;
}

/** Tests and tools have their own copies of things, which the rest of the code never uses. */
export const isAside = (key: string, from: string): boolean => {
  const folder = sideFolders.exec(key);
  return folder !== null && !from.startsWith(key.slice(0, folder.index + folder[0].length));
};

export const stemOf = (key: string): string => baseNameOf(key).replace(/\.\w+$/, '');

/** Of several headers, those that a file most likely uses, going by their folders and those of its known headers. */
export function likeliestHeaders(headers: readonly string[], from: string, reach: Reach): readonly string[] {
  const serving = preferring(headers, (header) => isInside(from, audienceOf(header)));
  const near = nearest(serving, from, audienceOf);
  if (near.length < 2) return near;
  const byFolder = (reach.byFolder ??= countByFolder(reach.distances.keys()));
  const uses = near.map((header) => byFolder.get(folderOf(header)) ?? 0);
  const most = Math.max(...uses);
  const familiar = near.filter((_, i) => uses[i] === most);
  // `lock_debug.h` is a variant that `lock.h` may choose.
  return preferring(familiar, (header) =>
    familiar.every((other) => other === header || stemOf(other).startsWith(`${stemOf(header)}_`)),
  );
}

function countByFolder(keys: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const folder of Array.from(keys, folderOf)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return counts;
}

/** The files that an `#include` may mean. The search path is unknown, so any path that ends alike counts. */
export function includedFiles(specifier: string, from: string, project: Project): readonly string[] {
  const isAngled = specifier.startsWith('<');
  const path = specifier.slice(isAngled ? 1 : 0).replaceAll('\\', '/');
  const beside = isAngled ? from : joinKey(folderOf(from), path);
  if (beside !== from && project.hasFile(beside)) return [beside];
  const ending = `/${path.replace(/^(\.\.?\/)+/, '')}`;
  const isSystem = isAngled && systemHeaders.test(path);
  const endingAlike = project.cached(`c ending ${ending}`, () =>
    project.filesNamed(baseNameOf(path)).filter((key) => key.endsWith(ending)),
  );
  const matches = endingAlike.filter((key) => {
    if (key === from) return false;
    const root = key.slice(0, -ending.length);
    const isPublic = root.endsWith('/include');
    if (isSystem) return isPublic && isInside(from, folderOf(root));
    return (
      inOneRepo(key, from) ||
      isPublic ||
      ending.lastIndexOf('/') > 0 ||
      root === repoOf(key) ||
      !/^\/(config|common|util\w*|version|types)\./.test(ending)
    );
  });
  const rootOf = (key: string): string => key.slice(0, -ending.length).replace(/\/include$/, '');
  const onPath = preferring(matches, (key) => isInside(from, rootOf(key)));
  return nearest(
    preferring(onPath, (key) => !isAside(key, from)),
    from,
    rootOf,
  );
}

const includesIn = ({ project }: Evaluation, key: string): readonly string[] =>
  project.wildcardModules(key).flatMap((specifier) => {
    const files = includedFiles(specifier, key, project);
    return files.length === 1 ? files : [];
  });

export const directIncludes = (key: string, evaluation: Evaluation): readonly string[] =>
  evaluation.remember(includesIn, key, none);

export interface Reach {
  /** How many `#include`s away each header is. */
  distances: Map<string, number>;
  isComplete: boolean;
  /** How many of the headers are in each folder, once that has been asked. */
  byFolder?: Map<string, number>;
}

function reach(evaluation: Evaluation, file: FileFacts): Reach {
  const distances = new Map([[file.path, 0]]);
  let followed = 0;
  for (const [key, distance] of distances) {
    if (followed++ === maxHeaders) return { distances, isComplete: false };
    for (const header of directIncludes(key, evaluation))
      if (!distances.has(header)) distances.set(header, distance + 1);
  }
  return { distances, isComplete: true };
}

export const reachOf = (file: FileFacts, evaluation: Evaluation): Reach =>
  evaluation.remember(reach, file, { distances: new Map(), isComplete: false });
