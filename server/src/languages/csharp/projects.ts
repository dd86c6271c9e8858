import { XMLParser } from 'fast-xml-parser';
import type { Ecosystem } from '../kit/ecosystem';
import type { Project } from '../kit/evaluation';
import { baseNameOf, folderOf, foldersUp, joinKey } from '../kit/paths';

/** What a `.csproj` file and the `Directory.Build.props` above it say. */
interface ProjectFile {
  /** Keys of project files. */
  references: string[];
  packages: string[];
  usings: string[];
}

const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', processEntities: false });

/** The `Include` of every element with this name. */
function includesOf(node: unknown, element: string, isInside = false): string[] {
  if (typeof node !== 'object' || node === null) return [];
  return Object.entries(node).flatMap(([key, value]) => {
    if (key === 'Include') return isInside && typeof value === 'string' ? value.split(';') : [];
    return includesOf(value, element, Array.isArray(node) ? isInside : key === element);
  });
}

function parsed(key: string, project: Project): unknown {
  try {
    return parser.parse(project.readText(key) ?? '');
  } catch {
    return undefined;
  }
}

/** The key of the project file that a source file belongs to. */
export function projectOf(key: string, project: Project): string | undefined {
  return project.cached(`csproj of ${folderOf(key)}`, () => {
    for (const folder of foldersUp(folderOf(key))) {
      const found = project.filesIn(folder).find((file) => file.endsWith('.csproj'));
      if (found) return found;
    }
    return undefined;
  });
}

export function projectFile(key: string, project: Project): ProjectFile {
  return project.cached(`csproj ${key}`, () => {
    const files = [key, ...foldersUp(folderOf(key)).map((folder) => `${folder}/Directory.Build.props`)];
    const documents = files.map((file) => parsed(file, project));
    const all = (element: string): string[] => documents.flatMap((document) => includesOf(document, element));
    // A path may start with a property, so a project that is not where it says is looked for by its name.
    const references = all('ProjectReference').flatMap((written) => {
      const path = written.replaceAll('\\', '/');
      const direct = joinKey(folderOf(key), path);
      return project.hasFile(direct) ? direct : project.filesNamed(baseNameOf(path).replace(/^\$\(\w+\)/, ''));
    });
    const packages = [...all('PackageReference'), ...all('Reference')].map((name) => name.split(',')[0]);
    return { references, packages, usings: all('Using') };
  });
}

/** The projects whose code one can use, itself first. A package counts if a project of its name is in the workspace. */
export function projectsUsedBy(key: string, project: Project): readonly string[] {
  return project.cached(`csproj closure ${key}`, () => {
    const used = new Set([key]);
    for (const known of used) {
      const { references, packages } = projectFile(known, project);
      for (const other of [...references, ...packages.flatMap((name) => project.filesNamed(`${name}.csproj`))])
        used.add(other);
    }
    return [...used];
  });
}

export const nuget: Ecosystem = {
  name: 'nuget',
  manifests: ['*.csproj', '*.fsproj'],
  readManifest(key, project) {
    const nameOf = (file: string): string => baseNameOf(file).replace(/\.\w+$/, '');
    const { references, packages } = projectFile(key, project);
    return { name: nameOf(key), version: '', dependencies: [...references.map(nameOf), ...packages] };
  },
};
