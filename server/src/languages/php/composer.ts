import { parse } from 'jsonc-parser';
import satisfies from 'semver/functions/satisfies';
import validRange from 'semver/ranges/valid';
import type { FileFacts } from '../../facts/facts';
import type { Manifest } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { folderOf, nearestFile, repoOf } from '../kit/paths';

interface ComposerFile {
  key: string;
  name?: unknown;
  version?: unknown;
  requires: Record<string, unknown>;
}

function manifestAround(project: Project, file: string): ComposerFile | undefined {
  return project.cached(`composer ${folderOf(file)}`, () => {
    const key = nearestFile(project, folderOf(file), ['composer.json']);
    const json = { ...(parse(key ? (project.readText(key) ?? '') : '') as Record<string, object> | undefined) };
    return key
      ? { key, name: json.name, version: json.version, requires: { ...json['require-dev'], ...json.require } }
      : undefined;
  });
}

export function readManifest(key: string, project: Project): Manifest {
  const { name, version, requires: wanted = {} } = manifestAround(project, key) ?? {};
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');
  return { name: text(name), version: text(version), dependencies: Object.keys(wanted) };
}

/** Whether a file's Composer package requires the one that holds `key`, noting a version that does not fit. */
export function requires(project: Project, from: FileFacts, key: string): boolean {
  const [asker, offered] = [manifestAround(project, from.path), manifestAround(project, key)];
  const { name, version } = offered ?? {};
  if (!asker || !offered || typeof name !== 'string' || !Object.hasOwn(asker.requires, name)) return false;
  const wanted = String(asker.requires[name]);
  // Composer's `~1.2` is npm's `^1.2`, and it writes "or" with one bar as well.
  const range = wanted
    .replace(/~(\d+\.\d+)(?![.\d])/g, '^$1')
    .replace(/\|+/g, '||')
    .replaceAll(',', ' ');
  if (typeof version === 'string' && validRange(range) && !satisfies(version, range)) {
    project.note(
      from,
      `${folderOf(offered.key)}/`,
      `${asker.key} asks for ${name} ${wanted}, but the checkout in ${repoOf(key)} is ${version}.`,
    );
  }
  return true;
}
