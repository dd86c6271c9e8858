import type { Ecosystem } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { folderOf, foldersUp } from '../kit/paths';
import { readGradle, readSbt } from './build-scripts';
import { readPom } from './maven';

/** What the build file of one module says. Coordinates are `group:artifact`. */
export interface Artifact {
  /** The key of the build file. */
  key: string;
  /** The group is empty where the build does not say. An sbt build may publish several. */
  coordinates: string[];
  version: string;
  /** The version asked for, which may be empty, by coordinates. */
  dependencies: Map<string, string>;
}

const readers: Record<string, (key: string, project: Project) => Artifact> = {
  'pom.xml': readPom,
  'build.gradle.kts': readGradle,
  'build.gradle': readGradle,
  'build.sbt': readSbt,
};

function artifactAt(key: string, project: Project): Artifact {
  return project.cached(`jvm artifact ${key}`, () => readers[key.slice(key.lastIndexOf('/') + 1)](key, project));
}

export const maven: Ecosystem = {
  name: 'maven',
  manifests: Object.keys(readers),
  readManifest(key, project) {
    const { coordinates, version, dependencies } = artifactAt(key, project);
    return { name: coordinates.at(0) ?? '', version, dependencies: [...dependencies.keys()] };
  },
};

/** The module that a source file is built in. */
export function artifactOf(file: string, project: Project): Artifact | undefined {
  const folder = folderOf(file);
  return project.cached(`jvm module ${folder}`, () => {
    const keys = foldersUp(folder).flatMap((above) => Object.keys(readers).map((name) => `${above}/${name}`));
    const key = keys.find((candidate) => project.hasFile(candidate));
    return key === undefined ? undefined : artifactAt(key, project);
  });
}

export function isSameArtifact(a: string, b: string): boolean {
  const [[groupA, nameA], [groupB, nameB]] = [a.split(':'), b.split(':')];
  // Scala's artifacts carry the compiler's version.
  const plain = (name: string): string => name.replace(/_(2\.\d+|3)$/, '');
  return plain(nameA) === plain(nameB) && (groupA === groupB || groupA === '' || groupB === '');
}

export interface Requirement {
  /** The build file that asks for it. */
  by: string;
  coordinates: string;
  version: string;
}

/** What a module asks for, the nearest first, also through other modules of the workspace. */
export function requirementsOf(artifact: Artifact, project: Project): Requirement[] {
  return project.cached(`jvm requirements ${artifact.key}`, () => {
    const all = Object.keys(readers).flatMap((name) => project.filesNamed(name).map((key) => artifactAt(key, project)));
    const reached = new Set([artifact]);
    const requirements = new Map<string, Requirement>();
    for (const { key, dependencies } of reached) {
      for (const [coordinates, version] of dependencies) {
        if (requirements.has(coordinates)) continue;
        requirements.set(coordinates, { by: key, coordinates, version });
        for (const other of all)
          if (other.coordinates.some((own) => isSameArtifact(own, coordinates))) reached.add(other);
      }
    }
    return [...requirements.values()];
  });
}

/** By their numbers; a version with a qualifier, such as `2.0-SNAPSHOT`, comes before the one without. */
export function compareVersions(a: string, b: string): number {
  const [first, second] = [a, b].map((version) => /^([\d.]*?)[.-]?([a-z].*)?$/i.exec(version) ?? ['', version]);
  const [x, y] = [first[1], second[1]].map((numbers) => numbers.split('.').map(Number));
  for (let i = 0; i < Math.max(x.length, y.length); i++)
    if ((x[i] ?? 0) !== (y[i] ?? 0)) return (x[i] ?? 0) - (y[i] ?? 0);
  const [p, q] = [first, second].map(
    (parts) => (parts.at(2) ?? '').toLowerCase().replace(/^(release|final|ga)$/, '') || '~',
  );
  return p === q ? 0 : p < q ? -1 : 1;
}

/** Whether a version is the one asked for: exactly, in a range such as `[1.0,2.0)`, or with a prefix such as `1.+`. */
export function satisfies(version: string, wanted: string): boolean {
  if (/^(latest\.\w+|LATEST|RELEASE)$/.test(wanted)) return true;
  if (wanted.endsWith('+')) return version.startsWith(wanted.slice(0, -1));
  const ranges = [...wanted.replaceAll(' ', '').matchAll(/([[(\]])([^,\])[]*)(?:,([^\])[]*))?([\])[])/g)];
  if (ranges.length === 0) return compareVersions(version, wanted) === 0;
  return ranges.some(([, opening, low, high = low, closing]) => {
    const isAbove = low === '' || compareVersions(version, low) >= (opening === '[' ? 0 : 1);
    return isAbove && (high === '' || compareVersions(high, version) >= (closing === ']' ? 0 : 1));
  });
}
