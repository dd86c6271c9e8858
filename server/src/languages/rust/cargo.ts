import semver from 'semver';
import { parse } from 'smol-toml';
import type { FileFacts } from '../../facts/facts';
import { seesLibraries, type Ecosystem } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { folderOf, foldersUp, inOneRepo, joinKey, nearest } from '../kit/paths';
import { staticOf, unknown } from '../kit/types';
import { byVersion } from '../kit/versions';
import { hasInstalledCrates, installedCrates } from './installed';

type Table = Record<string, unknown>;

interface Dependency {
  packageName: string;
  folder: string | undefined;
  requirement: string | undefined;
}

export interface Package {
  folder: string;
  name: string;
  version: string | undefined;
  /** The name by which code imports its library, and that library's root file. */
  crate: string;
  library: string;
  /** The root files that the manifest names. */
  roots: string[];
  defaultFeatures: Set<string>;
  /** By the name in the manifest, with `_` for `-`. */
  dependencies: Map<string, Dependency>;
}

const tableOf = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});
const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const identifier = (name: string): string => name.replaceAll('-', '_');

/** A manifest that cannot be read says nothing. */
function manifestIn(folder: string, project: Project): Table {
  return project.cached(`cargo manifest ${folder}`, () => {
    try {
      return parse(project.readText(`${folder}/Cargo.toml`) ?? '');
    } catch {
      return {};
    }
  });
}

function packageIn(folder: string, project: Project): Package | undefined {
  const manifest = manifestIn(folder, project);
  const name = textOf(tableOf(manifest.package).name);
  if (!name) return undefined;
  const workspaceFolder = foldersUp(folder).find((above) => manifestIn(above, project).workspace) ?? folder;
  const workspace = tableOf(manifestIn(workspaceFolder, project).workspace);
  const dependencies = new Map<string, Dependency>();
  for (const section of [manifest, ...Object.values(tableOf(manifest.target)).map(tableOf)]) {
    for (const kind of ['build-dependencies', 'dev-dependencies', 'dependencies']) {
      for (const [key, own] of Object.entries(tableOf(section[kind]))) {
        const inherits = tableOf(own).workspace === true;
        const entry = inherits ? tableOf(workspace.dependencies)[key] : own;
        const path = textOf(tableOf(entry).path);
        dependencies.set(identifier(key), {
          packageName: textOf(tableOf(entry).package) ?? key,
          folder: path === undefined ? undefined : joinKey(inherits ? workspaceFolder : folder, path),
          requirement: textOf(entry) ?? textOf(tableOf(entry).version),
        });
      }
    }
  }
  const defaultFeatures = new Set(['default']);
  for (const feature of defaultFeatures) {
    for (const other of Object.values(tableOf(tableOf(manifest.features)[feature]))) defaultFeatures.add(String(other));
  }
  const library = joinKey(folder, textOf(tableOf(manifest.lib).path) ?? 'src/lib.rs');
  const targets = ['bin', 'test', 'example', 'bench'].flatMap((kind) => Object.values(tableOf(manifest[kind])));
  return {
    folder,
    name,
    version: textOf(tableOf(manifest.package).version) ?? textOf(tableOf(workspace.package).version),
    crate: identifier(textOf(tableOf(manifest.lib).name) ?? name),
    library,
    defaultFeatures,
    roots: [
      library,
      ...targets.flatMap((target) => textOf(tableOf(target).path) ?? []).map((path) => joinKey(folder, path)),
    ],
    dependencies,
  };
}

export function packageAround(key: string, project: Project): Package | undefined {
  return project.cached(`cargo package ${folderOf(key)}`, () => {
    for (const folder of foldersUp(folderOf(key))) {
      const found = packageIn(folder, project);
      if (found) return found;
    }
    return undefined;
  });
}

function packagesNamed(name: string, project: Project): Package[] {
  const all = project.cached('cargo packages', () =>
    project.filesNamed('Cargo.toml').flatMap((key) => packageIn(folderOf(key), project) ?? []),
  );
  return all.filter((candidate) => candidate.name === name);
}

/** In Cargo a bare version means `^`, and commas join comparisons. */
function satisfies({ version }: Package, requirement: string | undefined): boolean {
  if (!version || !requirement) return true;
  const parts = requirement.split(',').map((part) => part.trim().replace(/^(?=\d[^*]*$)/, '^'));
  return semver.satisfies(version, parts.join(' '), { includePrerelease: true, loose: true });
}

function packageFor(dependency: Dependency, user: Package, project: Project): Package | undefined {
  const atPath = dependency.folder === undefined ? undefined : packageIn(dependency.folder, project);
  if (atPath) return atPath;
  const namesakes = packagesNamed(dependency.packageName, project).filter(({ folder }) => folder !== user.folder);
  const fitting = namesakes.filter((candidate) => satisfies(candidate, dependency.requirement));
  // Within one repository, another version of a package is a copy from the registry, not this code.
  const usable = fitting.length > 0 ? fitting : namesakes.filter(({ folder }) => !inOneRepo(folder, user.folder));
  const near = nearest(usable, user.folder, ({ folder }) => folder);
  const request = { ecosystem: 'cargo', folder: user.folder, name: dependency.packageName } as const;
  const checkout = byVersion(near, ({ version = '' }) => version, project, request).at(0);
  if (checkout || !seesLibraries(project)) return checkout;
  return installedCrates(dependency.packageName, user.folder, project)
    .flatMap((folder) => packageIn(folder, project) ?? [])
    .find((candidate) => satisfies(candidate, dependency.requirement));
}

/** The root file of the workspace's library that a file knows by this name. */
export function libraryNamed(name: string, from: FileFacts, project: Project): string | undefined {
  const user = packageAround(from.path, project);
  if (!user) return undefined;
  const libraries = project.cached(`cargo libraries ${user.folder}`, () => {
    const byName = new Map<string, { used: Package; requirement?: string }>([[user.crate, { used: user }]]);
    for (const [key, dependency] of user.dependencies) {
      const used = packageFor(dependency, user, project);
      if (used)
        byName.set(key === identifier(used.name) ? used.crate : key, { used, requirement: dependency.requirement });
      else byName.delete(key);
    }
    return byName;
  });
  const { used, requirement } = libraries.get(name) ?? {};
  if (used && !satisfies(used, requirement)) {
    project.note(
      from,
      `${used.folder}/`,
      `${user.name} requires ${used.name} ${requirement}, but the checkout is ${used.version}`,
    );
  }
  return used?.library;
}

export const cargo: Ecosystem = {
  name: 'cargo',
  manifests: ['Cargo.toml'],
  readManifest(key, project) {
    const { name = '', version = '', dependencies } = packageIn(folderOf(key), project) ?? {};
    return { name, version, dependencies: [...(dependencies?.values() ?? [])].map(({ packageName }) => packageName) };
  },
  libraries: {
    areInstalledFor: hasInstalledCrates,
    importedAs(module, from, { project }) {
      const root = project.facts(libraryNamed(module, from, project) ?? '')?.decls[0];
      return root ? staticOf(root) : unknown;
    },
    libraryOf(key, project) {
      const { name = '', version = '', folder = folderOf(key), crate = '' } = packageAround(key, project) ?? {};
      return { name, version, folder, module: crate };
    },
  },
};
