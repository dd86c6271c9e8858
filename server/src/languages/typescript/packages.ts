import { isBuiltin } from 'node:module';
import { exports as exportsOf, type imports as importsOf } from 'resolve.exports';
import satisfies from 'semver/functions/satisfies';
import validRange from 'semver/ranges/valid';
import type { Manifest } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { folderOf, foldersUp, isInside, joinKey, nearest, repoOf } from '../kit/paths';
import { byVersion } from '../kit/versions';
import { asObject, asStrings, parseJson, type Json } from './tsconfig';

// Which of the workspace's npm packages a name means.

export interface Package {
  folder: string;
  manifest: Json;
}

export interface Dependency extends Package {
  /** Says that the checkout's version is not the one asked for. */
  caveat?: string;
}

const sections = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
/** Packages under these are stand-ins for tests, and only the code beside them means them. */
const standIns = /^(.*?\/(?:node_modules|_*fixtures?_*|__mocks__|testdata|tests?\/[^/]+))\//;

export function manifestIn(project: Project, folder: string): Json | undefined {
  const key = `${folder}/package.json`;
  return project.cached(`npm manifest ${key}`, () =>
    project.hasFile(key) ? parseJson(project.readText(key)) : undefined,
  );
}

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const [, name, subpath] = /^((?:@[^/]+\/)?[^/]*)\/?(.*)$/s.exec(specifier) ?? [];
  return { name, subpath };
}

/** Where a manifest's `exports` or `imports` send an entry, under each set of conditions in turn. */
export function mappedBy(
  field: typeof exportsOf | typeof importsOf,
  manifest: Json,
  entry: string,
  conditionSets: string[][],
): string[] {
  if (!manifest[field === exportsOf ? 'exports' : 'imports']) return [];
  return conditionSets.flatMap((conditions) => {
    try {
      return field({ name: '', ...manifest }, entry, { conditions, unsafe: true }) ?? [];
    } catch {
      // The library throws when the map has no such entry.
      return [];
    }
  });
}

export function readManifest(key: string, project: Project): Manifest {
  const json = parseJson(project.readText(key));
  const [name = '', version = ''] = [json.name, json.version].map((value) => asStrings(value).at(0));
  return { name, version, dependencies: sections.flatMap((section) => Object.keys(asObject(json[section]))) };
}

/** The packages around a folder, the nearest first. */
export function packagesAround(project: Project, folder: string): Package[] {
  return foldersUp(folder).flatMap((above) => {
    const manifest = manifestIn(project, above);
    return manifest ? [{ folder: above, manifest }] : [];
  });
}

function packagesNamed(project: Project, name: string): Package[] {
  const byName = project.cached('npm packages', () => {
    const packages = new Map<unknown, Package[]>();
    for (const { key, text } of project.manifests('package.json')) {
      const manifest = parseJson(text);
      packages.set(manifest.name, [...(packages.get(manifest.name) ?? []), { folder: folderOf(key), manifest }]);
    }
    return packages;
  });
  return byName.get(name) ?? [];
}

export function dependencyOf(project: Project, from: string, name: string): Dependency | undefined {
  const around = packagesAround(project, from);
  const rangesIn = ({ manifest }: Package): string[] =>
    sections.flatMap((section) => asStrings(asObject(manifest[section])[name]));
  const asker = around.find((item) => rangesIn(item).length > 0);
  if (!asker && isBuiltin(name)) return undefined;
  const written = asker ? rangesIn(asker)[0] : '*';
  const linked = /^(?:file|link|portal):(.*)/.exec(written);
  const [target] = linked && asker ? packagesAround(project, joinKey(asker.folder, linked[1])) : [];
  if (target && asker && linked && target.folder === joinKey(asker.folder, linked[1])) return target;

  const [, realName = name, range = written] = /^(?:npm|workspace):(@?[^@^~*\d][^@]*)@(.*)$/.exec(written) ?? [];
  const candidates = packagesNamed(project, realName).filter(({ folder }) =>
    isInside(from, standIns.exec(`${folder}/`)?.[1] ?? from),
  );
  const versionOf = ({ manifest }: Package): string => asStrings(manifest.version).at(0) ?? '';
  const fits = (item: Package): boolean =>
    !validRange(range) ||
    !versionOf(item) ||
    range === '*' ||
    satisfies(versionOf(item), range, { includePrerelease: true });
  const fitting = candidates.filter(fits);
  const near = nearest(fitting.length > 0 ? fitting : candidates, `${from}/`, ({ folder }) => `${folder}/`);
  const request = { ecosystem: 'npm', folder: asker?.folder ?? from, name, range: written } as const;
  const chosen = byVersion(near, versionOf, project, request).at(0);
  if (!chosen || fits(chosen)) return chosen;
  const caveat = `${asker?.folder}/package.json asks for ${realName} ${range}, but the checkout in ${repoOf(chosen.folder)} is ${versionOf(chosen)}.`;
  return { ...chosen, caveat };
}
