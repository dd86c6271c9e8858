import { parse } from 'jsonc-parser';
import type { Project } from '../kit/evaluation';
import { folderOf, joinKey, nearestFile } from '../kit/paths';

export type Json = Record<string, unknown>;

export const asObject = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});
export const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');
export const parseJson = (text: string | undefined): Json =>
  asObject(parse(text ?? '', [], { allowTrailingComma: true }));

/** Folders are keys. */
export interface CompilerOptions {
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  paths?: { folder: string; patterns: Json };
}

export const configNames = ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'];
const maxExtends = 10;
/** The folder of a workspace package, by the name that `extends` gives. */
type PackageFolder = (name: string) => string | undefined;

/** The options of the nearest tsconfig.json or jsconfig.json. */
export function optionsFor(project: Project, folder: string, packageFolder: PackageFolder): CompilerOptions {
  const key = nearestFile(project, folder, configNames);
  if (!key) return {};
  return project.cached(`tsconfig ${key}`, () => {
    const options = readOptions(project, key, packageFolder, 0);
    // A solution file leaves the options to the projects beside it.
    const siblings = [parseJson(project.readText(key)).references]
      .flat()
      .flatMap((reference) => asStrings(asObject(reference).path));
    const beside = siblings
      .map((path) => joinKey(folderOf(key), path))
      .filter((other) => folderOf(other) === folderOf(key) && other.endsWith('.json'));
    return Object.assign(
      {},
      ...beside.reverse().map((other) => readOptions(project, other, packageFolder, 0)),
      options,
    ) as CompilerOptions;
  });
}

function readOptions(project: Project, key: string, packageFolder: PackageFolder, depth: number): CompilerOptions {
  const config = parseJson(project.readText(key));
  const folder = folderOf(key);
  const options: CompilerOptions = {};
  for (const base of depth < maxExtends ? asStrings(config.extends) : []) {
    const [, name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(base) ?? [];
    const target = base.startsWith('.') ? joinKey(folder, base) : (packageFolder(name) ?? name) + rest;
    const found = [target, `${target}.json`, `${target}/tsconfig.json`].find((candidate) => project.hasFile(candidate));
    if (found) Object.assign(options, readOptions(project, found, packageFolder, depth + 1));
  }
  const own = asObject(config.compilerOptions);
  for (const name of ['baseUrl', 'outDir', 'rootDir'] as const) {
    const value = own[name];
    if (typeof value === 'string') options[name] = joinKey(folder, value);
  }
  if (own.paths) options.paths = { folder, patterns: asObject(own.paths) };
  return options;
}

/** Where `paths` and `baseUrl` send a specifier, the best pattern first. */
export function mappedPaths({ paths, baseUrl }: CompilerOptions, specifier: string): string[] {
  const matches = Object.entries(paths?.patterns ?? {}).flatMap(([pattern, targets]) => {
    const [prefix, suffix] = pattern.split('*') as [string, string?];
    const fits =
      suffix === undefined
        ? specifier === prefix
        : specifier.startsWith(prefix) && specifier.slice(prefix.length).endsWith(suffix);
    const star = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
    const keys = asStrings(targets).map((target) =>
      joinKey(
        baseUrl ?? paths?.folder ?? '',
        target.replace('*', () => star),
      ),
    );
    return fits ? [{ rank: suffix === undefined ? specifier.length + 1 : prefix.length, keys }] : [];
  });
  const best = matches.sort((a, b) => b.rank - a.rank).at(0)?.keys ?? [];
  return baseUrl === undefined ? best : [...best, joinKey(baseUrl, specifier)];
}
