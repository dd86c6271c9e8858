import type { Expr, FileFacts } from '../../facts/facts';
import type { Evaluation, Project } from '../kit/evaluation';
import type { Language } from '../kit/language';
import { addedMember, asOutsideType } from '../kit/outside-types';
import { folderOf, joinKey, nearest } from '../kit/paths';
import { external, resolvedToDecls, staticOf, unknown, type Type } from '../kit/types';
import { declarationRules, libraryName } from './declarations';
import { expectedHead, expressionRules } from './expressions';
import { describedAt, describedIn, packagesOffering } from './libraries';
import { patternRules } from './patterns';
import { respellings } from './respellings';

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

/** In `.parse(text).abs()` the dot stands for the type that is expected of the whole chain. */
function typeOf(expr: Expr, ev: Evaluation): Type | undefined {
  if (expr.kind !== 'special' || expr.name !== expectedHead) return undefined;
  let whole = expr;
  while (whole.parent?.target === whole && ['member', 'call', 'apply'].includes(whole.parent.kind))
    whole = whole.parent;
  const expected = ev.bound(ev.expectedType(whole));
  return expected.is === 'instance' && !ev.isStandard(expected.decl) ? staticOf(expected.decl, expected.env) : unknown;
}

export const dart: Language = {
  name: 'dart',
  ecosystem: { name: 'pub', manifests: ['pubspec.yaml'] },
  dialects: [{ name: 'dart', grammar: 'dart', extensions: ['.dart'], respellings }],
  rules: { ...expressionRules, ...patternRules, ...declarationRules },
  explicitExports: true,
  implicitThis: true,
  staticallyTyped: true,
  extensions: 'anywhere',
  intrinsics: { identity: 'Uri.parse .replaceAll', stringify: '.toString', upperCase: '.toUpperCase' },
  standard: { string: 'String', list: 'List', promise: 'Future', iterables: ['Iterable'] },
  callsThroughValues: true,
  protocols: { call: 'call' },
  resolveModule,
  typeOf,
  missingMember(type, name, ev, site) {
    // `Cart.new` is the constructor without a name.
    if (name === 'new' && type.is === 'static') return resolvedToDecls([type.decl]);
    const described = type.is === 'external' ? describedAt(type.path, name, ev) : undefined;
    return described ?? addedMember(dart, type, name, ev, site);
  },
  // A part sees all that its library does.
  missingName(site, ev) {
    const { name, owner } = site;
    const [library] = ev.ownMembers(owner.file.decls[0], libraryName);
    const module = library && ev.typeOfDecl(library);
    const found = module?.is === 'static' ? ev.lookUp(name, module.decl, 'any') : undefined;
    if (found && !found.assumed) return found;
    return describedIn(packagesOffering(name, owner.file, ev), name, ev) ?? asOutsideType(site, ev) ?? found;
  },
};
