import type { FileFacts } from '../../facts/facts';
import type { Project } from '../kit/evaluation';
import type { Language } from '../kit/language';
import { folderOf, joinKey, nearest } from '../kit/paths';
import { external, staticOf, unknown, type Type } from '../kit/types';
import { declarationRules, libraryName } from './declarations';
import { expressionRules } from './expressions';

function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  if (specifier.startsWith('dart:')) return external(specifier);
  const [, name, path] = /^package:([^/]+)\/(.*)/.exec(specifier) ?? [];
  const packages = project.cached('dart packages', () =>
    project.manifests('pubspec.yaml').map(({ key, text }) => ({ key, name: /^name:\s*["']?(\w+)/m.exec(text)?.[1] })),
  );
  const manifest = nearest(
    packages.filter((item) => name && item.name === name),
    from.path,
    ({ key }) => key,
  ).at(0);
  if (name && !manifest) return external(specifier);
  const facts = project.facts(
    manifest ? joinKey(folderOf(manifest.key), 'lib', path) : joinKey(folderOf(from.path), specifier),
  );
  return facts ? staticOf(facts.decls[0]) : unknown;
}

export const dart: Language = {
  name: 'dart',
  dialects: [{ name: 'dart', grammar: 'dart', extensions: ['.dart'] }],
  rules: { ...expressionRules, ...declarationRules },
  explicitExports: true,
  implicitThis: true,
  staticallyTyped: true,
  extensions: 'anywhere',
  standard: { string: 'String', list: 'List', promise: 'Future', iterables: ['Iterable'] },
  resolveModule,
  // A part sees all that its library does.
  missingName({ name, owner }, ev) {
    const [library] = ev.ownMembers(owner.file.decls[0], libraryName);
    const module = library && ev.typeOfDecl(library);
    return module?.is === 'static' ? ev.lookUp(name, module.decl, 'any') : undefined;
  },
};
