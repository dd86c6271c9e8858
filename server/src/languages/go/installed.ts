import type { LibraryLayout, LibraryProject } from '../kit/ecosystem';
import { folderOf, foldersUp, isInside } from '../kit/paths';
import { manifestAbove, workspaceManifests, type Manifest } from './manifests';

/** The module cache writes a capital as `!` and its small letter. */
const escaped = (path: string): string => path.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);
const unescaped = (path: string): string => path.replace(/!([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** Versions are chosen by the main module, so a dependency's own imports go by the workspace's go.mod files. */
function mainModulesFor(folder: string, project: LibraryProject): Manifest[] {
  if (isInside(folder, project.installed.sharedFolder('go'))) return workspaceManifests(project);
  const own = manifestAbove(folder.replace(/\/vendor\/.*/, ''), 'go.mod', project);
  return own ? [own] : [];
}

const sourcesIn = (folder: string, project: LibraryProject): string[] =>
  project.filesIn(folder).filter((key) => key.endsWith('.go') && !key.endsWith('_test.go'));

/** The folder of an imported package, in `vendor` or in the module cache. */
export function installedPackage(specifier: string, from: string, project: LibraryProject): string | undefined {
  const candidates = mainModulesFor(from, project).flatMap(({ folder, requires, replaces }) => {
    const module = foldersUp(specifier).find((path) => requires.has(path));
    if (module === undefined) return [];
    const replacement = replaces.get(module);
    const { path, version } =
      replacement && 'path' in replacement ? replacement : { path: module, version: requires.get(module) };
    const downloaded = `${project.installed.sharedFolder('go')}/${escaped(`${path}@${version}`)}`;
    return [`${folder}/vendor/${specifier}`, downloaded + specifier.slice(module.length)];
  });
  return candidates.find((folder) => sourcesIn(folder, project).length > 0);
}

export const libraries: LibraryLayout = {
  areInstalledFor: (folder, project) =>
    mainModulesFor(folder, project).some(
      (main) =>
        main.requires.size > 0 &&
        [`${main.folder}/vendor`, project.installed.sharedFolder('go')].some((one) => project.hasFolder(one)),
    ),
  libraryOf(key, project) {
    const cache = project.installed.sharedFolder('go');
    const [, path, version, inner] = /^(.*?)@([^/]*)(.*)$/.exec(folderOf(key).slice(cache.length + 1)) ?? [];
    if (isInside(key, cache) && path)
      return { name: unescaped(path), version, folder: `${cache}/${path}@${version}`, module: unescaped(path) + inner };
    const module = folderOf(key).replace(/^.*?\/vendor\//, '');
    const [main] = mainModulesFor(key, project) as (Manifest | undefined)[];
    const name = foldersUp(module).find((one) => main?.requires.has(one)) ?? module;
    return { name, version: main?.requires.get(name) ?? '', folder: `${main?.folder}/vendor/${name}`, module };
  },
  filesDeclaring(packageName, name, project) {
    const folder = packageName.slice(0, -1);
    return project.installed.holds(folder) ? (declarersIn(folder, project).get(name) ?? []) : [];
  },
};

/** By each word that starts a declaration or is a receiver's type, so that a large package is not parsed whole. */
function declarersIn(folder: string, project: LibraryProject): Map<string, string[]> {
  return project.cached(`go declarers ${folder}`, () => {
    const byWord = new Map<string, string[]>();
    for (const key of sourcesIn(folder, project)) {
      const heads = project.readText(key)?.match(/^(type|var|const) \($[\s\S]*?^\)|^(func|type|var|const) .*/gm) ?? [];
      const names = heads.map((head) => /^func (\([^)]*\)|\w+)/.exec(head)?.[1] ?? head).join(' ');
      for (const word of new Set(names.match(/[\p{L}_][\p{L}\d_]*/gu)))
        if (!byWord.get(word)?.push(key)) byWord.set(word, [key]);
    }
    return byWord;
  });
}
