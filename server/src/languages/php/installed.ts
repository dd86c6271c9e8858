import { parse } from 'jsonc-parser';
import type { LibraryLayout, LibraryProject } from '../kit/ecosystem';
import { folderOf, isInside, joinKey, nearestFile } from '../kit/paths';

/** One entry of Composer's `vendor/composer/installed.json`. */
interface Installed {
  name?: unknown;
  version?: unknown;
  'install-path'?: unknown;
  autoload?: { 'psr-4'?: object; files?: unknown };
}

interface Vendor {
  packages: { name: string; version: string; folder: string }[];
  /** Namespaces end with a backslash, unless they are empty. */
  prefixes: [namespace: string, folder: string][];
  /** Files by a class's qualified name, or by the bare name of a function that is loaded on every request. */
  named: Map<string, string>;
}

const stringsIn = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

function vendorAt(folder: string, project: LibraryProject): Vendor {
  return project.cached(`composer vendor ${folder}`, () => {
    const vendor: Vendor = { packages: [], prefixes: [], named: new Map() };
    const listed = parse(project.readText(`${folder}/composer/installed.json`) ?? '') as
      { packages?: unknown } | undefined;
    for (const entry of [listed?.packages ?? listed ?? []].flat() as (Installed | null)[]) {
      const [name, version = '', path = `../${name}`] = [entry?.name, entry?.version, entry?.['install-path']].map(
        (value) => stringsIn(value).at(0),
      );
      if (!name) continue;
      const own = joinKey(folder, 'composer', path);
      vendor.packages.push({ name, version, folder: own });
      for (const [namespace, folders] of Object.entries(entry?.autoload?.['psr-4'] ?? {}))
        for (const inner of stringsIn(folders)) vendor.prefixes.push([namespace, joinKey(own, inner)]);
      for (const key of stringsIn(entry?.autoload?.files).map((file) => joinKey(own, file)))
        for (const [, helper] of project.readText(key)?.matchAll(/^\s*function &?(\w+)\(/gm) ?? [])
          vendor.named.set(helper, key);
    }
    const classMap = project.readText(`${folder}/composer/autoload_classmap.php`) ?? '';
    for (const [, name, file] of classMap.matchAll(/^\s*'([\w\\]+)' => \$vendorDir \. '(.*)',/gm))
      vendor.named.set(name.replaceAll('\\\\', '\\'), joinKey(folder, file));
    return vendor;
  });
}

const vendorsOf = (project: LibraryProject): Vendor[] =>
  project
    .filesNamed('composer.json')
    .filter((key) => !project.installed.holds(key))
    .map((key) => vendorAt(`${folderOf(key)}/vendor`, project));

export const libraries: LibraryLayout = {
  areInstalledFor(folder, project) {
    const manifest = nearestFile(project, folder, ['composer.json']);
    return manifest !== undefined && project.hasFile(`${folderOf(manifest)}/vendor/composer/installed.json`);
  },
  libraryOf(key, project) {
    const holder = vendorsOf(project)
      .flatMap(({ packages }) => packages)
      .find(({ folder }) => isInside(key, folder));
    // A qualified name needs no import.
    return { name: '', version: '', folder: folderOf(key), ...holder, module: '' };
  },
  importedAs: (module) => ({ is: 'package', name: module.replaceAll('\\', '.') }),
  filesDeclaring(packageName, name, project) {
    const qualified = [...packageName.split('.').filter(Boolean), name].join('\\');
    const candidates = vendorsOf(project).flatMap(({ prefixes, named }) => [
      ...[named.get(qualified), named.get(name)].filter((key) => key !== undefined),
      ...prefixes.flatMap(([namespace, folder]) =>
        qualified.startsWith(namespace)
          ? `${folder}/${qualified.slice(namespace.length).replaceAll('\\', '/')}.php`
          : [],
      ),
    ]);
    return [...new Set(candidates)].filter((key) => project.hasFile(key));
  },
};
