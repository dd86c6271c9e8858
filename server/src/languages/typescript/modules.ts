import { exports as exportsOf, imports as importsOf } from 'resolve.exports';
import type { FileFacts } from '../../facts/facts';
import { seesLibraries } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { folderOf, isInside, joinKey, nearestFile, repoOf } from '../kit/paths';
import { external, staticOf, unknown, type Type } from '../kit/types';
import { aliasedPaths, builtEntry, rootConfigNames } from './aliases';
import { moduleIn } from './declared-modules';
import { installedModule } from './installed';
import { dependencyOf, manifestIn, mappedBy, packagesAround, splitSpecifier, type Package } from './packages';
import { asStrings, configNames, mappedPaths, optionsFor, type CompilerOptions } from './tsconfig';

/** A file; or without a key something outside the workspace, unless `isLost` says that it should be inside. */
interface ModuleLocation {
  key?: string;
  isLost?: boolean;
  caveat?: { about: string; text: string };
}

/** The other preludes are for frameworks, which leave their modules external. */
const modulePreludes = new Set(['react', 'utility-types', 'type-fest']);
/** An implementation comes before its declarations. */
const endings = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.d.ts', '.vue', '.svelte'];
const compiledEnding = /(\.d)?\.[cm]?[jt]sx?$/;
const dataEnding =
  /\.(json5?|css|s[ac]ss|less|svg|png|jpe?g|gif|webp|html|md|txt|ya?ml|wasm|node|graphql|gql|woff2?|ttf)(\?.*)?$/;
const buildFolders = /^(?:(?:lib|dist|build|out|es|esm|cjs|umd|types|typings|dist-\w+|es\d+|esm\d+|commonjs)\/)+/;
const conditionSets = [
  ['source', 'development', 'import'],
  ['types', 'import'],
  ['require', 'node'],
  ['browser', 'import'],
];

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  const own = folderOf(from.path);
  const folder = specifier.startsWith('.') || own.includes('/node_modules/') ? own : configuredFolder(project, own);
  const { key, isLost, caveat } = project.cached(`module ${folder} ${specifier}`, () =>
    locate(project, folder, specifier),
  );
  if (caveat) project.note(from, caveat.about, caveat.text);
  const name = specifier.replace(/^node:/, '');
  const facts = key
    ? project.facts(key)
    : isLost || !modulePreludes.has(name)
      ? undefined
      : project.prelude('typescript', name);
  if (facts) return staticOf(facts.origin === 'library' ? moduleIn(facts, specifier) : facts.decls[0]);
  return key || (isLost && specifier.startsWith('.')) ? unknown : external(name, isLost);
}

/** The nearest folder with a manifest, compiler options or a bundler's. All below it mean the same by a package's name. */
const configuredFolder = (project: Project, folder: string): string =>
  project.cached(`npm scope ${folder}`, () =>
    folderOf(nearestFile(project, folder, ['package.json', ...configNames, ...rootConfigNames]) ?? `${folder}/`),
  );

function locate(project: Project, folder: string, specifier: string): ModuleLocation {
  if (seesLibraries(project) && folder.includes('/node_modules/'))
    return { key: installedModule(project, folder, specifier) };
  const first = (keys: string[]): string | undefined => firstOf(keys, (key) => fileAt(project, key));
  if (dataEnding.test(specifier))
    return { key: specifier.startsWith('.') ? exactFile(project, joinKey(folder, specifier)) : undefined };
  if (/^\.\.?(\/|$)/.test(specifier)) {
    const target = joinKey(folder, specifier);
    const key = (/(^|\/)\.*$/.test(specifier) ? entryAt(project, target) : undefined) ?? fileAt(project, target);
    const owner = key ? undefined : packagesAround(project, folderOf(target)).at(0);
    return { key: key ?? (owner && sourceIn(project, owner, target.slice(owner.folder.length + 1))), isLost: true };
  }
  const mapped =
    first(mappedPaths(compilerOptions(project, folder), specifier)) ?? first(aliasedPaths(project, folder, specifier));
  if (mapped) return { key: mapped };
  const alias = /^(?:[@~]|\$(lib))\/(.*)/.exec(specifier);
  if (alias || specifier.startsWith('#')) {
    const own = packagesAround(project, folder).at(0) ?? { folder: repoOf(folder), manifest: {} };
    const paths = alias
      ? [joinKey('src', alias[1] ?? '', alias[2]), alias[2]]
      : mappedBy(importsOf, own.manifest, specifier, conditionSets);
    return { key: firstOf(paths, (path) => sourceIn(project, own, path)), isLost: true };
  }
  const { name, subpath } = splitSpecifier(specifier);
  const dependency = project.cached(`npm dependency ${folder} ${name}`, () => dependencyOf(project, folder, name));
  if (!dependency) return seesLibraries(project) ? { key: installedModule(project, folder, specifier) } : {};
  const caveat =
    dependency.caveat === undefined ? undefined : { about: `${dependency.folder}/`, text: dependency.caveat };
  const key = project.cached(`npm entry ${dependency.folder} ${subpath}`, () => entryOf(project, dependency, subpath));
  return { key, isLost: true, caveat };
}

function firstOf<Item>(items: Item[], find: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

const compilerOptions = (project: Project, folder: string): CompilerOptions =>
  project.cached(`tsconfig for ${folder}`, () =>
    optionsFor(project, folder, (name) => dependencyOf(project, folder, name)?.folder),
  );

/** `./styles.css` may be `styles.css.ts`. */
const exactFile = (project: Project, key: string): string | undefined =>
  firstOf(endings, (ending) => (project.hasFile(key + ending) ? key + ending : undefined));

function fileAt(project: Project, key: string): string | undefined {
  const isSource = compiledEnding.test(key) || /\.(vue|svelte|astro|mdx)$/.test(key);
  // TypeScript writes `./a.js` for a.ts.
  const stem = key.replace(compiledEnding, '');
  const typed = stem === key ? [] : [key.replace(/js(x?)$/, 'ts$1'), `${stem}.tsx`];
  const named =
    isSource && !key.endsWith('.d.ts') ? [...typed, key].find((other) => project.hasFile(other)) : undefined;
  return named ?? exactFile(project, stem) ?? entryAt(project, key);
}

function entryAt(project: Project, folder: string): string | undefined {
  if (!project.hasFolder(folder)) return undefined;
  const manifest = manifestIn(project, folder);
  const mains = asStrings([manifest?.source, manifest?.module, manifest?.main]).map((main) => joinKey(folder, main));
  const inside = mains.filter((main) => main !== folder && isInside(main, folder));
  return firstOf(inside, (main) => fileAt(project, main)) ?? exactFile(project, `${folder}/index`);
}

function entryOf(project: Project, item: Package, subpath: string): string | undefined {
  // Looked up again, so that the cached entry depends on it.
  const manifest = manifestIn(project, item.folder) ?? {};
  const { source, module, main, types, typings } = manifest;
  const plain = subpath
    ? [subpath, `src/${subpath}`]
    : [...asStrings([source, module, main, types, typings]), 'src/index', 'index', 'src/main', 'lib/index'];
  const paths = [...mappedBy(exportsOf, manifest, subpath ? `./${subpath}` : '.', conditionSets), ...plain];
  const built = !subpath && buildFolders.test(joinKey(paths[0])) ? builtEntry(project, item.folder) : undefined;
  return (built && fileAt(project, built)) ?? firstOf(paths, (path) => sourceIn(project, item, path));
}

/** The file at a path in a package, or the source that the file there is built from. */
function sourceIn(project: Project, { folder }: Package, path: string): string | undefined {
  const key = joinKey(folder, path);
  const { outDir, rootDir = `${folder}/src` } = compilerOptions(project, folder);
  const relative = `${key.slice(folder.length + 1)}/`;
  const unbuilt = relative.replace(buildFolders, '');
  const sources =
    outDir !== undefined && outDir !== folder && isInside(key, outDir) ? [rootDir + key.slice(outDir.length)] : [];
  if (unbuilt !== relative)
    sources.push(joinKey(folder, 'src', relative.slice(relative.indexOf('/') + 1)), joinKey(folder, 'src', unbuilt));
  const fallbacks =
    unbuilt === relative
      ? []
      : [joinKey(folder, unbuilt), joinKey(folder, 'lib', unbuilt)].filter((other) => other !== folder);
  return firstOf([...sources, key, ...fallbacks], (other) => fileAt(project, other));
}
