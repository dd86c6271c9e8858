import type { FileFacts } from '../../facts/facts';
import { seesLibraries } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { folderOf, foldersUp, inOneRepo, isInside, joinKey, nearest, repoOf } from '../kit/paths';
import { external, staticOf, type Type } from '../kit/types';
import { installedPackage } from './installed';
import { manifestAbove, workspaceManifests, type Manifest } from './manifests';

/** The name that a package at this import path most likely declares: `git` for `host/go-git/v5`. */
export function usualPackageName(specifier: string): string {
  const path = specifier.replace(/(?<!\/(apis?|k8s\.io)\/.*)\/v([2-9]|[1-9]\d+)$/, '');
  return path
    .slice(path.lastIndexOf('/') + 1)
    .replace(/\.v\d+$|[-.]go$|^go[-.]/g, '')
    .replace(/[-.]/g, '');
}

/** A package is its folder. The tests that import it from beside it are another. */
export const packageOf = (key: string, namespace: string): string =>
  namespace.endsWith('_test') ? `${folderOf(key)}/ test` : `${folderOf(key)}/`;

interface Located {
  folder: string;
  /** Why the code there may not be the code that the importer builds with. */
  caveat?: string;
}

const checkoutsOf = (path: string, project: Project): string[] =>
  workspaceManifests(project).flatMap((manifest) => (manifest.path === path ? manifest.folder : []));

/** Where the workspace has the module of this path, as seen from `own`. */
function locateModule(path: string, own: Manifest | undefined, from: string, project: Project): Located | undefined {
  if (own?.path === path) return { folder: own.folder };
  const work = manifestAbove(from, 'go.work', project);
  const checkouts = checkoutsOf(path, project);
  const used = checkouts.find((folder) => work?.uses.includes(folder));
  if (used !== undefined) return { folder: used };

  const replacement = work?.replaces.get(path) ?? own?.replaces.get(path);
  if (replacement && 'folder' in replacement && project.hasFolder(replacement.folder)) return replacement;
  const fork = replacement && 'path' in replacement ? replacement : undefined;
  const forks = fork ? checkoutsOf(fork.path, project) : [];
  // Go ignores test data, so a module there is nobody else's dependency.
  const candidates = (forks.length > 0 ? forks : checkouts).filter((folder) => !folder.includes('/testdata/'));
  const version = fork?.version ?? own?.requires.get(path);
  // A go.mod does not give its own version, but the pack of an older one is named after it.
  const pinned =
    version &&
    candidates.find((one) =>
      repoOf(one)
        .replace('@v', '@')
        .endsWith(`@${version.slice(1)}`),
    );
  if (pinned) return { folder: pinned };
  const folder = nearest(candidates, from, (candidate) => candidate).at(0);
  if (folder === undefined) return undefined;
  if (!own || !version || (replacement && !fork) || inOneRepo(folder, from)) return { folder };
  const wanted = `${own.folder}/go.mod asks for ${fork?.path ?? path} ${version}`;
  return { folder, caveat: `${wanted}; the checkout in ${folder} may be another version.` };
}

const hasGoFiles = (folder: string, project: Project): boolean =>
  project.filesIn(folder).some((key) => key.endsWith('.go'));

/** Without a go.mod, a path is below a GOPATH's `src`, or leads through the repository's own name. */
function locateWithoutModule(specifier: string, from: string, project: Project): string | undefined {
  const steps = specifier.split('/');
  const repo = repoOf(from);
  const isOwn = (step: string, i: number): boolean =>
    i > 0 && steps[0].includes('.') && usualPackageName(step) === usualPackageName(repo);
  const candidates = [
    ...(specifier.startsWith('.') ? [joinKey(from, specifier)] : []),
    ...foldersUp(from).flatMap((folder) => (folder.endsWith('/src') ? `${folder}/${specifier}` : [])),
    ...steps.flatMap((step, i) => (isOwn(step, i) ? [repo, ...steps.slice(i + 1)].join('/') : [])),
  ];
  return candidates.find((folder) => hasGoFiles(folder, project));
}

function locatePackage(specifier: string, from: string, project: Project): Located | undefined {
  const own = manifestAbove(from, 'go.mod', project);
  for (const path of foldersUp(specifier)) {
    const module = locateModule(path, own, from, project);
    const folder = module && module.folder + specifier.slice(path.length);
    if (folder !== undefined && hasGoFiles(folder, project)) return { ...module, folder };
    // A required module owns its paths, though a shorter one in the workspace has a folder of that name.
    if (!module && own?.requires.has(path)) return undefined;
  }
  // The standard library's own module leaves its name out of its paths.
  const folder =
    own?.path === 'std'
      ? `${own.folder}/${specifier}`
      : own
        ? undefined
        : locateWithoutModule(specifier, from, project);
  return folder !== undefined && hasGoFiles(folder, project) ? { folder } : undefined;
}

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  const folder = folderOf(from.path);
  const located = project.cached(`go import ${folder} ${specifier}`, (): Located | undefined => {
    const own = project.installed?.holds(folder) ? undefined : locatePackage(specifier, folder, project);
    const installed = !own && seesLibraries(project) ? installedPackage(specifier, folder, project) : undefined;
    return installed === undefined ? own : { folder: installed };
  });
  if (located) {
    if (located.caveat && !isInside(folder, located.folder)) project.note(from, `${located.folder}/`, located.caveat);
    return { is: 'package', name: `${located.folder}/` };
  }
  const stubs = specifier === 'global' ? undefined : project.prelude('go', specifier.replaceAll('/', '.'));
  return stubs ? staticOf(stubs.decls[0]) : external(specifier);
}
