import * as pep440 from '@renovatebot/pep440';
import coerce from 'semver/functions/coerce';
import satisfies from 'semver/functions/satisfies';
import validRange from 'semver/ranges/valid';
import { parse as parseToml } from 'smol-toml';
import type { Manifest } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { baseNameOf, folderOf, joinKey } from '../kit/paths';

// The workspace's Python distributions, read from their manifests without running them.

export interface Distribution {
  folder: string;
  /** Normalised; empty if only requirements are listed. */
  name: string;
  version: string;
  /** Folders that hold its import packages. */
  roots: string[];
  /** Version specifiers by normalised name. */
  requires: Map<string, string>;
}

export const manifests = ['pyproject.toml', 'setup.cfg', 'setup.py', 'requirements.txt'];

export const normalise = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

function at(value: unknown, ...path: string[]): unknown {
  for (const key of path)
    value = typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[key] : undefined;
  return value;
}

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : typeof value === 'object' && value !== null
      ? Object.values(value).flatMap(stringsIn)
      : [];

function addRequirements({ requires }: Distribution, lines: string[]): void {
  for (const line of lines) {
    const match = /^\s*([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*\(?((?:[<>=!~^][^;#)]*)?)(?:[;#)@].*)?$/.exec(
      line.trim(),
    );
    if (match) requires.set(normalise(match[1]), match[2].trim());
  }
}

function readPyproject(distribution: Distribution, text: string): void {
  let toml: unknown;
  try {
    toml = parseToml(text);
  } catch {
    // A manifest that is being edited leaves the layout to the conventions.
    return;
  }
  const [project, poetry, setuptools] = [
    at(toml, 'project'),
    at(toml, 'tool', 'poetry'),
    at(toml, 'tool', 'setuptools'),
  ];
  distribution.name ||= normalise(stringsIn([at(project, 'name'), at(poetry, 'name')])[0] ?? '');
  distribution.version ||= stringsIn([at(project, 'version'), at(poetry, 'version')])[0] ?? '';
  addRequirements(
    distribution,
    stringsIn([at(project, 'dependencies'), at(project, 'optional-dependencies'), at(toml, 'dependency-groups')]),
  );
  for (const [name, wanted] of Object.entries(at(poetry, 'dependencies') ?? {})) {
    distribution.requires.set(
      normalise(name),
      stringsIn(typeof wanted === 'string' ? wanted : at(wanted, 'version'))[0] ?? '',
    );
  }
  const poetryRoots = [at(poetry, 'packages')].flat().map((entry) => at(entry, 'from'));
  const roots = [
    at(setuptools, 'package-dir', ''),
    at(setuptools, 'packages', 'find', 'where'),
    poetryRoots,
    at(toml, 'tool', 'pytest', 'ini_options', 'pythonpath'),
  ];
  distribution.roots.push(...stringsIn(roots).map((root) => joinKey(distribution.folder, root)));
}

/** setup.py and setup.cfg, as far as they are written out literally. */
function readSetup(distribution: Distribution, text: string): void {
  const setting = (name: string): string =>
    new RegExp(`(?:^|[(,])[ \\t]*${name}[ \\t]*=[ \\t]*(?:["']([\\w.+-]+)["']|([\\w.+-]+)[ \\t]*\\r?$)`, 'm')
      .exec(text)
      ?.slice(1)
      .join('') ?? '';
  distribution.name ||= normalise(setting('name'));
  distribution.version ||= setting('version');
  const listed = /install_requires\s*=\s*(?:\[((?:[^\]"']|"[^"]*"|'[^']*')*)|((?:\r?\n[ \t]+.*)+))/.exec(
    text.replace(/=[ \t]*(\r?\n)(?=[ \t]+\w)/g, '=$1'),
  );
  addRequirements(distribution, listed?.[1]?.split(/["']/) ?? listed?.[0].split('\n').slice(1) ?? []);
  const root = /package_dir\s*=\s*(?:\{\s*["']{2}\s*:\s*["']|=\s*)([\w./-]+)/.exec(text)?.[1];
  if (root) distribution.roots.push(joinKey(distribution.folder, root));
}

export function distributionsOf(project: Project): Distribution[] {
  return project.cached('python distributions', () => {
    const byFolder = new Map<string, Distribution>();
    for (const { key, text } of manifests.flatMap((name) => project.manifests(name))) {
      const folder = folderOf(key);
      const distribution = byFolder.get(folder) ?? {
        folder,
        name: '',
        version: '',
        roots: [folder, `${folder}/src`],
        requires: new Map(),
      };
      byFolder.set(folder, distribution);
      if (key.endsWith('.toml')) readPyproject(distribution, text);
      else if (baseNameOf(key).startsWith('setup')) readSetup(distribution, text);
      else addRequirements(distribution, text.split('\n'));
    }
    return [...byFolder.values()];
  });
}

export function readManifest(key: string, project: Project): Manifest | undefined {
  const found = distributionsOf(project).find(({ folder }) => folder === folderOf(key));
  return found && { name: found.name, version: found.version, dependencies: [...found.requires.keys()] };
}

/** Whether a release such as `1.4.2` meets specifiers such as `>=1.2,<2` or Poetry's `^1.2`. What cannot be compared is taken to. */
export function meets(version: string, specifiers: string): boolean {
  if (!pep440.valid(version) || specifiers === '') return true;
  if (pep440.validRange(specifiers)) return pep440.satisfies(version, specifiers, { prereleases: true });
  const [release, range] = [coerce(version), validRange(specifiers.replaceAll(',', ' '))];
  return !release || !range || satisfies(release, range);
}
