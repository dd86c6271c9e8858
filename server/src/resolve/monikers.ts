import type { Decl } from '../facts/facts';
import { languageNamed } from '../languages';
import { seesLibraries, type Library } from '../languages/kit/ecosystem';
import type { Project } from '../languages/kit/evaluation';

/** Names a declaration of an installed dependency, wherever that is installed. */
export interface Moniker {
  ecosystem: string;
  library: Library;
  qualifiedName: string;
  /** In the form of an external edge's target, such as `axios#Axios.get`. */
  path: string;
}

/** Undefined unless the declaration is a library's and has a name that code outside it can use. */
export function monikerOf(decl: Decl, project: Project): Moniker | undefined {
  const { file } = decl;
  const { ecosystem } = languageNamed(file.dialect);
  if (file.origin !== 'library' || !ecosystem?.libraries || !seesLibraries(project)) return undefined;
  const library = ecosystem.libraries.libraryOf(file.path, project);
  const names: string[] = [];
  for (let part = decl; part.parent; part = part.parent)
    if (part.name && !ecosystem.libraries.declaresModule?.(part)) names.unshift(part.name);
  const qualifiedName = [...(library.module === '' && file.namespace ? [file.namespace] : []), ...names].join('.');
  return { ecosystem: ecosystem.name, library, qualifiedName, path: `${library.module}#${qualifiedName}` };
}
