import type { LibraryLayout, LibraryProject } from '../kit/ecosystem';
import { baseNameOf, foldersUp } from '../kit/paths';
import { normalise } from './distributions';

const sitePackagesOf = (key: string): string | undefined => /^.*\/site-packages(?=\/|$)/.exec(key)?.[0];

/** The `site-packages` that code in a folder imports from: its own, or that of the nearest virtual environment. */
export function environmentFor(project: LibraryProject, folder: string): string | undefined {
  return project.cached(`python environment ${folder}`, () => {
    // An environment lies beside a project's files, never inside one of its packages.
    const projects = foldersUp(folder).filter(
      (above) => !above.includes('/') || !project.hasFile(`${above}/__init__.py`),
    );
    return sitePackagesOf(folder) ?? projects.flatMap((above) => project.installed.environmentsIn(above)).at(0);
  });
}

/** Where a module may be, without its extension. A package of stubs comes before the code that it describes. */
export function installedStems(project: LibraryProject, folder: string, [top, ...rest]: string[]): string[] {
  const environment = environmentFor(project, folder);
  return environment ? [`${top}-stubs`, top].map((name) => [environment, name, ...rest].join('/')) : [];
}

/** The distribution that installed a top-level package, from the name of its `NAME-VERSION.dist-info`. */
function distributionOf(project: LibraryProject, environment: string, top: string): string[] {
  const records = project.installed.foldersIn(environment).filter((folder) => folder.endsWith('.dist-info'));
  const partsOf = (record: string): string[] => baseNameOf(record).replace('.dist-info', '').split('-');
  const lists = (record: string): boolean =>
    (project.readText(`${record}/RECORD`) ?? '').split('\n').some((line) => line.split(/[/.,]/, 1)[0] === top);
  const record = records.find((one) => normalise(partsOf(one)[0]) === normalise(top)) ?? records.find(lists);
  return record ? partsOf(record) : [top, ''];
}

export const libraries: LibraryLayout = {
  areInstalledFor: (folder, project) => environmentFor(project, folder) !== undefined,
  libraryOf(key, project) {
    const environment = sitePackagesOf(key) ?? '';
    const [top] = key.slice(environment.length + 1).split(/[/.]/, 1);
    const [name, version = ''] = project.cached(`python distribution ${environment} ${top}`, () =>
      distributionOf(project, environment, top),
    );
    return { name: normalise(name), version, folder: `${environment}/${top}`, module: top.replace(/-stubs$/, '') };
  },
};
