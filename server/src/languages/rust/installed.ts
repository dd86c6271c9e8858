import semver from 'semver';
import { parse } from 'smol-toml';
import type { LibraryProject } from '../kit/ecosystem';
import { isInside, nearestFile } from '../kit/paths';

// Crates that Cargo has unpacked in its registry, at the versions of the workspace's lock files.

const registriesOf = (project: LibraryProject): readonly string[] =>
  project.installed.foldersIn(project.installed.sharedFolder('cargo'));

export const hasInstalledCrates = (folder: string, project: LibraryProject): boolean =>
  nearestFile(project, folder, ['Cargo.lock']) !== undefined && registriesOf(project).length > 0;

/** Versions by name, the newest first. A lock file that cannot be read says nothing. */
function versionsIn(lock: string, project: LibraryProject): Map<string, string[]> {
  return project.cached(`cargo lock ${lock}`, () => {
    const versions = new Map<string, string[]>();
    try {
      const entries = parse(project.readText(lock) ?? '').package as { name: string; version: string }[];
      for (const { name, version } of entries)
        versions.set(name, semver.rsort([version, ...(versions.get(name) ?? [])]));
    } catch {
      versions.clear();
    }
    return versions;
  });
}

/** The folders of the locked versions of a package, for a package in `from`. */
export function installedCrates(name: string, from: string, project: LibraryProject): string[] {
  const own = isInside(from, project.installed.sharedFolder('cargo'))
    ? undefined
    : nearestFile(project, from, ['Cargo.lock']);
  return (own ? [own] : project.filesNamed('Cargo.lock'))
    .flatMap((lock) => versionsIn(lock, project).get(name) ?? [])
    .flatMap((version) => registriesOf(project).map((registry) => `${registry}/${name}-${version}`))
    .filter((folder) => project.hasFile(`${folder}/Cargo.toml`));
}
