import { isClassLike, isInDatabase, type Decl, type DeclKind } from '../facts/facts';
import type { Outline } from '../facts/outline';
import { familyOf, languageNamed } from '../languages';
import type { Language } from '../languages/kit/language';

// A container is a string, such as a package's name, that groups the symbols which other files find without an import.

export const joinPackage = (outer: string, name: string): string =>
  outer && name ? `${outer}.${name}` : outer || name;
export const outerPackage = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));
export const packageContainer = (language: Language, name: string): string => `${familyOf(language)}:${name}`;

export const extensionContainer = (language: Language, packageName = ''): string =>
  `+${packageContainer(language, language.extensions === 'package' ? packageName : '')}`;

export const registrationContainer = 'registered';

const opensPackage = (kind: DeclKind, language: Language): boolean =>
  kind === 'namespace' || (language.typesArePackages === true && isClassLike(kind));

/** The container of each symbol of an outline. */
export function containersOf(key: string, outline: Outline): (string | undefined)[] {
  const language = languageNamed(outline.dialect);
  const filePackage = language.packageOf?.(key, outline.namespace);
  const packages: (string | undefined)[] = [filePackage];
  return outline.symbols.map(({ kind, name, parent }, i) => {
    if (kind === 'registration') return registrationContainer;
    if (isInDatabase(kind)) return undefined;
    if (kind === 'extension') return extensionContainer(language, filePackage);
    const holder = parent < 0 ? undefined : packages[parent];
    if (holder === undefined) return undefined;
    if (opensPackage(kind, language)) packages[i] = joinPackage(holder, name);
    return packageContainer(language, holder);
  });
}

/** The package that a module's or namespace's declarations are members of. */
export function packageInside(holder: Decl, language: Language): string | undefined {
  if (!holder.parent) return language.packageOf?.(holder.file.path, holder.file.namespace);
  const outer = opensPackage(holder.kind, language) ? packageInside(holder.parent, language) : undefined;
  return outer === undefined ? undefined : joinPackage(outer, holder.name);
}
