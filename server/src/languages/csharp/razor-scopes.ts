import type { FileFacts } from '../../facts/facts';
import type { Project } from '../kit/evaluation';
import { baseNameOf, folderOf, foldersUp, isInside } from '../kit/paths';
import { identifierOf } from '../kit/template-text';
import { projectOf } from './projects';

// What a Razor file sees because of where it lies.

export const isRazor = ({ dialect }: FileFacts): boolean => dialect === 'razor' || dialect === 'blazor';

/** The files whose directives apply to this one, the nearest first. */
export function importsFilesOf(file: FileFacts, project: Project): FileFacts[] {
  const name = file.dialect === 'blazor' ? '_Imports.razor' : '_ViewImports.cshtml';
  const root = folderOf(projectOf(file.path, project) ?? '');
  return foldersUp(folderOf(file.path))
    .filter((folder) => (root === '' || isInside(folder, root)) && `${folder}/${name}` !== file.path)
    .flatMap((folder) => project.facts(`${folder}/${name}`) ?? []);
}

/** Undefined if neither a directive, nor its code-behind, nor a project file gives one. */
export function razorNamespaceOf(file: FileFacts, project: Project): string | undefined {
  const declared = file.namespace || project.facts(`${file.path}.cs`)?.namespace;
  if (declared) return declared;
  const below = (key: string, root: string): string =>
    [root, ...folderOf(file.path).slice(folderOf(key).length).split('/').filter(Boolean).map(identifierOf)].join('.');
  const imports = importsFilesOf(file, project).find(({ namespace }) => namespace !== '');
  if (imports) return below(imports.path, imports.namespace);
  const key = projectOf(file.path, project);
  if (key === undefined) return undefined;
  const root = /<RootNamespace>([\w.]+)</.exec(project.readText(key) ?? '')?.[1];
  return below(
    key,
    root ??
      baseNameOf(key)
        .replace('.csproj', '')
        .replace(/[^\w.]/g, '_'),
  );
}

/** Its own namespace and those around it. */
export function razorNamespacesOf(file: FileFacts, project: Project): string[] {
  const steps = razorNamespaceOf(file, project)?.split('.') ?? [];
  return steps.map((_, i) => steps.slice(0, steps.length - i).join('.'));
}
