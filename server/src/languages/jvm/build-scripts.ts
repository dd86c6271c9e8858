import { parse as parseToml } from 'smol-toml';
import type { Project } from '../kit/evaluation';
import { baseNameOf, folderOf, foldersUp } from '../kit/paths';
import type { Artifact } from './artifacts';

// Gradle and sbt builds are programs. They are never run: only settings that are written out as text are read.

const withoutComments = (script: string): string => script.replace(/^\s*\/\/.*|\s\/\/ .*|^\s*\/\*[^]*?\*\//gm, '');

/** The texts of the files with these names in a folder and above it, the nearest first. */
const textsAbove = (folder: string, names: string[], project: Project): string[] =>
  foldersUp(folder).flatMap((above) => names.flatMap((name) => project.readText(`${above}/${name}`) ?? []));

/** What scripts and property files assign to names; the first assignment counts. */
function settingsIn(scripts: readonly string[], properties: readonly string[]): Map<string, string> {
  const assignments = [
    ...scripts.flatMap((script) => [
      ...script.matchAll(/(?<![\w.])(?:ext\.)?([\w.]+)(?: *:?= *| +|\.set\()["']([^"'\n]*)["']/g),
    ]),
    ...properties.flatMap((text) => [...text.matchAll(/^([\w.]+) *= *(\S+)/gm)]),
  ];
  return new Map(assignments.reverse().map(([, name, value]) => [name, value]));
}

function expand(text: string | undefined, settings: Map<string, string>): string {
  const expanded = (text ?? '').replace(/\$\{?([\w.]+)}?/g, (written, name: string) => settings.get(name) ?? written);
  return expanded.includes('$') ? '' : expanded;
}

interface Catalog {
  versions?: Partial<Record<string, unknown>>;
  libraries?: Record<
    string,
    string | { module?: string; group?: string; name?: string; version?: string | { ref?: string } }
  >;
}

/** The libraries of a version catalog that the scripts name, as `group:artifact:version`. */
function catalogEntries(text: string, scripts: string): string[] {
  let catalog: Catalog;
  try {
    catalog = parseToml(text) as Catalog;
  } catch {
    return [];
  }
  return Object.entries(catalog.libraries ?? {}).flatMap(([alias, library]) => {
    if (!scripts.includes(`.${alias.replace(/[-_]/g, '.')}`) && !scripts.includes('.bundles.')) return [];
    if (typeof library === 'string') return library;
    const version =
      typeof library.version === 'object' ? catalog.versions?.[library.version.ref ?? ''] : library.version;
    return `${library.module ?? `${library.group}:${library.name}`}:${typeof version === 'string' ? version : ''}`;
  });
}

export function readGradle(key: string, project: Project): Artifact {
  const folder = folderOf(key);
  // A build's root may configure all of its modules.
  const scripts = textsAbove(folder, ['build.gradle.kts', 'build.gradle'], project).map(withoutComments);
  const settings = settingsIn(
    scripts.map((script) =>
      script.replace(/^.*(\b(id|kotlin) ?[("'].*\bversion\b|\bexclude\b|\bname *[:=].*\bversion\b).*/gm, ''),
    ),
    textsAbove(folder, ['gradle.properties'], project),
  );
  const all = scripts.join('\n');
  const written = [
    ...[...all.matchAll(/["']([\w.${}-]+:[\w.-]+(?::[^"'\s:@]*)?)[^"'\n]*["']/g)].map(([, text]) => text),
    ...[
      ...all.matchAll(/group *[:=] *["'](.+?)["'], *name *[:=] *["'](.+?)["'](?:, *version *[:=] *["'](.+?)["'])?/g),
    ].map((parts) => parts.slice(1).join(':')),
    ...[...all.matchAll(/project\((?:path *[:=] *)?["'][\w:.-]*?([\w.-]+)["']/g)].map(([, name]) => `:${name}`),
    ...[...all.matchAll(/\bprojects\.(?:\w+\.)*(\w+)/g)].map(
      ([, name]) => `:${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
    ),
    ...textsAbove(folder, ['gradle/libs.versions.toml'], project).flatMap((text) => catalogEntries(text, all)),
  ];
  const dependencies = new Map<string, string>();
  for (const [group, name, version] of written.map((text) => text.split(':'))) {
    const coordinates = `${expand(group, settings)}:${name}`;
    if (!dependencies.get(coordinates)) dependencies.set(coordinates, expand(version, settings));
  }
  const own = ['settings.gradle.kts', 'settings.gradle'].flatMap((name) => project.readText(`${folder}/${name}`) ?? []);
  const names = [
    settingsIn(scripts.slice(0, 1), []).get('artifactId'),
    settingsIn(own, []).get('rootProject.name') ?? baseNameOf(folder),
  ];
  const group = expand(settings.get('groupId') ?? settings.get('group') ?? settings.get('GROUP'), settings);
  const version = expand(settings.get('version') ?? settings.get('VERSION_NAME'), settings);
  return { key, coordinates: names.flatMap((name) => (name ? `${group}:${name}` : [])), version, dependencies };
}

export function readSbt(key: string, project: Project): Artifact {
  const folder = folderOf(key);
  const scripts = textsAbove(folder, ['build.sbt', 'version.sbt', 'project/Dependencies.scala'], project).map(
    withoutComments,
  );
  const settings = settingsIn(scripts, []);
  const all = scripts.join('\n');
  const valueOf = (written: string): string =>
    written.startsWith('"') ? written.slice(1, -1) : (settings.get(written.split('.').at(-1) ?? '') ?? '');
  const setting = (name: string): string[] =>
    [...all.matchAll(new RegExp(String.raw`\b${name} *:= *("[^"]*"|[\w.]+)`, 'g'))].map(([, value]) => valueOf(value));
  const dependencies = new Map(
    [...all.matchAll(/"([\w.-]+)" *%+ *"([\w.-]+)" *% *("[^"]*"|[\w.]+)/g)].map(([, group, name, version]) => [
      `${group}:${name}`,
      valueOf(version),
    ]),
  );
  const modules = [...all.matchAll(/\bval `?([\w-]+)`?(?:: *Project)? *= *\(?\s*(?:project|crossProject)\b/g)].map(
    ([, name]) => name,
  );
  const coordinates = [...setting('name'), ...modules, baseNameOf(folder)].map(
    (name) => `${setting('organization').at(0) ?? ''}:${name.toLowerCase()}`,
  );
  return { key, coordinates, version: setting('version').at(0) ?? '', dependencies };
}
