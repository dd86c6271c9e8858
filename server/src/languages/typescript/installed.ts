import { isBuiltin } from 'node:module';
import { exports as exportsOf, imports as importsOf } from 'resolve.exports';
import satisfies from 'semver/functions/satisfies';
import { has } from '../../facts/facts';
import type { LibraryLayout, LibraryProject } from '../kit/ecosystem';
import { baseNameOf, joinKey } from '../kit/paths';
import { AmbientModule, Augmentation } from './flags';
import { manifestIn, mappedBy, splitSpecifier } from './packages';
import { asObject, asStrings, mappedPaths } from './tsconfig';

// Finds the declarations of an installed npm package, as the TypeScript compiler does.

/** The files that a path may mean, the best first. */
type Spellings = (path: string) => string[];

const asDeclarations: Spellings = (path) => {
  const stem = path.replace(/(\.d)?\.[cm]?[jt]sx?$/, '');
  const own = path.replace(/(\.d)?\.([cm]?)[jt]s$/, '.d.$2ts');
  return [own, ...['.d.ts', '.d.mts', '.d.cts', '.ts'].map((ending) => stem + ending)].filter((one) =>
    /\.[cm]?ts$/.test(one),
  );
};
const asCode: Spellings = (path) =>
  /\.[cm]?jsx?$/.test(path) ? [path] : ['.js', '.cjs', '.mjs'].map((ending) => path + ending);

const conditionSets = [
  ['types', 'import', 'node'],
  ['types', 'require', 'node'],
];
/** `typesVersions` is read as by a compiler that is newer than any that a package knows of. */
const compilerVersion = '99.0.0';

/** The file that a specifier means in a folder. */
export const installedModule = (project: LibraryProject, folder: string, specifier: string): string | undefined =>
  locate(project, folder, specifier, asDeclarations) ??
  (project.installed.readsUntyped ? locate(project, folder, specifier, asCode) : undefined);

function locate(project: LibraryProject, folder: string, specifier: string, spellings: Spellings): string | undefined {
  if (/^\.\.?(\/|$)/.test(specifier)) return fileAt(project, joinKey(folder, specifier), spellings);
  if (specifier.startsWith('#')) {
    const own = packageFolderOf(folder);
    const paths = mappedBy(importsOf, manifestIn(project, own) ?? {}, specifier, conditionSets);
    return firstFile(project, own, paths, spellings);
  }
  const inside = (name: string, subpath: string): string | undefined =>
    inPackage(project, folder, name, subpath, spellings);
  if (isBuiltin(specifier)) return inside('@types/node', specifier.replace(/^node:/, ''));
  const { name, subpath } = splitSpecifier(specifier);
  return inside(name, subpath) ?? inside(`@types/${name.replace(/^@([^/]*)\//, '$1__')}`, subpath);
}

const moduleFoldersOf = (project: LibraryProject, folder: string): string[] =>
  project.cached(`node_modules of ${folder}`, () =>
    project.installed
      .foldersUp(folder)
      .filter((above) => baseNameOf(above) !== 'node_modules')
      .map((above) => `${above}/node_modules`)
      .filter((modules) => project.installed.follow(modules) !== undefined),
  );

function inPackage(
  project: LibraryProject,
  from: string,
  name: string,
  subpath: string,
  spellings: Spellings,
): string | undefined {
  const linked = moduleFoldersOf(project, from).find((modules) => project.hasFolder(`${modules}/${name}`));
  const folder = linked && project.installed.follow(`${linked}/${name}`);
  if (!folder) return undefined;
  const manifest = manifestIn(project, folder) ?? {};
  const plain = subpath ? [subpath] : [...asStrings([manifest.types, manifest.typings, manifest.main]), 'index'];
  const [, patterns] =
    Object.entries(asObject(manifest.typesVersions)).find(([range]) => satisfies(compilerVersion, range)) ?? [];
  const redirected = plain.flatMap((path) =>
    mappedPaths({ paths: { folder: '.', patterns: asObject(patterns) } }, joinKey(path)),
  );
  const exported = mappedBy(exportsOf, manifest, subpath ? `./${subpath}` : '.', conditionSets);
  return firstFile(project, folder, [...exported, ...redirected, ...plain], spellings);
}

function firstFile(project: LibraryProject, folder: string, paths: string[], spellings: Spellings): string | undefined {
  for (const path of paths) {
    const found = fileAt(project, joinKey(folder, path), spellings);
    if (found) return found;
  }
  return undefined;
}

function fileAt(project: LibraryProject, key: string, spellings: Spellings): string | undefined {
  const beside = (path: string): string | undefined => spellings(path).find((other) => project.hasFile(other));
  const file = beside(key);
  if (file || !project.hasFolder(key)) return file;
  const { types, typings, main } = manifestIn(project, key) ?? {};
  return [...asStrings([types, typings, main]), 'index'].map((entry) => beside(joinKey(key, entry))).find(Boolean);
}

const packageFolderOf = (key: string): string => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(key)?.[0] ?? key;

export const libraries: LibraryLayout = {
  areInstalledFor: (folder, project) => moduleFoldersOf(project, folder).length > 0,
  declaresModule: (decl) => has(decl, AmbientModule | Augmentation),
  libraryOf(key, project) {
    const folder = packageFolderOf(key);
    const name = folder.replace(/^.*\/node_modules\//, '');
    const module =
      name === '@types/node'
        ? key.slice(folder.length + 1).replace(/\.d\.ts$/, '')
        : name.replace(/^@types\/(?:(.*)__)?/, (_, scope?: string) => (scope ? `@${scope}/` : ''));
    return { name, folder, module, version: asStrings(manifestIn(project, folder)?.version).at(0) ?? '' };
  },
};
