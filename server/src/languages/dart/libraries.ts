import { Flag, has, hides, none, type Decl, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { resolvedToDecls, type Resolution } from '../kit/types';
import { libraryName } from './declarations';

// The packages from outside the workspace that a file imports. A prelude of a package's name describes part of it.

const packageOf = (path: string): string | undefined => /^package:(\w+)\/[^#]*$/.exec(path)?.[1];

function packagesBehind(imports: readonly Decl[], ev: Evaluation): string[] {
  const names = imports.flatMap((one) => {
    const source = ev.typeOfDecl(one);
    if (source.is === 'static') return ev.remember(packagesExportedBy, source.decl, none);
    const name = source.is === 'external' ? packageOf(source.path) : undefined;
    return name ? withExports(name, ev) : [];
  });
  return [...new Set(names)];
}

function withExports(name: string, ev: Evaluation): string[] {
  const prelude = ev.project.prelude('dart', name)?.decls[0];
  return [name, ...(prelude ? ev.remember(packagesExportedBy, prelude, none) : none)];
}

const packagesExportedBy = (ev: Evaluation, module: Decl): readonly string[] =>
  packagesBehind(
    ev.ownMembers(module, '*').filter((one) => has(one, Flag.Exported)),
    ev,
  );

function wildcardsOf(file: FileFacts, ev: Evaluation): readonly Decl[] {
  const [library] = ev.ownMembers(file.decls[0], libraryName);
  const whole = library && ev.typeOfDecl(library);
  return ev.ownMembers(whole?.is === 'static' ? whole.decl : file.decls[0], '*');
}

const packagesImportedBy = (ev: Evaluation, file: FileFacts): readonly string[] =>
  packagesBehind(wildcardsOf(file, ev), ev);

/** Those whose names a file can use, also through its library and through what its imports export. */
export const packagesInView = (file: FileFacts, ev: Evaluation): readonly string[] =>
  ev.remember(packagesImportedBy, file, none);

/** Those in view through the imports that do not hide a name. */
export function packagesOffering(name: string, file: FileFacts, ev: Evaluation): readonly string[] {
  const imports = wildcardsOf(file, ev);
  const open = imports.filter((one) => !hides(one, name));
  return open.length === imports.length ? packagesInView(file, ev) : packagesBehind(open, ev);
}

export function describedIn(packages: readonly string[], name: string, ev: Evaluation): Resolution | undefined {
  for (const one of packages) {
    const prelude = ev.project.prelude('dart', one)?.decls[0];
    const found = prelude && resolvedToDecls(ev.ownMembers(prelude, name));
    if (found) return found;
  }
  return undefined;
}

/** A name that is taken from a package by `show` or by a prefix. */
export function describedAt(path: string, name: string, ev: Evaluation): Resolution | undefined {
  const one = packageOf(path);
  return one ? describedIn(withExports(one, ev), name, ev) : undefined;
}
