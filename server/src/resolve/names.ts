import { Flag, has, isClassLike, type Decl, type Expr } from '../facts/facts';
import type { Namespace } from '../languages/kit/evaluation';
import type { Language } from '../languages/kit/language';
import { namesOnlyType, namesType } from '../languages/kit/scope';
import { external, resolvedToDecls, resolvedToType, unknown, type Resolution } from '../languages/kit/types';
import { outerPackage, packageInside } from './containers';
import { typeOfThis } from './declared-types';
import type { Evaluator } from './evaluator';
import { resolutionOf } from './resolutions';
import { memberOf } from './members';
import { inPackage, lookUpInWildcards } from './modules';

// What a name, a member or a module specifier means where it stands.

export function resolve(ev: Evaluator, expr: Expr): Resolution | undefined {
  const { file } = expr.owner;
  const language = ev.languageOf(file);
  const special = language.resolve?.(expr, ev);
  if (special) return special;
  switch (expr.kind) {
    case 'name':
      return byArity(ev, expr, resolveName(ev, expr, language), language);
    case 'member':
      return byArity(ev, expr, resolveMember(ev, expr, language), language);
    case 'module': {
      const type = language.resolveModule?.(expr.name, file, ev.project) ?? unknown;
      return type.is === 'unknown' ? undefined : resolvedToType(type);
    }
    case 'apply':
      return expr.target && ev.resolve(expr.target);
    case 'decl':
      return expr.decl && resolvedToDecls([expr.decl]);
    default:
      return undefined;
  }
}

/** Where `Result` and `Result<T>` are different types, the type arguments tell which is meant. */
function byArity(ev: Evaluator, expr: Expr, found: Resolution | undefined, language: Language): Resolution | undefined {
  if (!found || found.members.length < 2 || !language.overloads || expr.use === 'import') return found;
  if (!found.members.every(({ decl }) => isClassLike(decl.kind))) return found;
  const arity = expr.parent?.kind === 'apply' && expr.parent.target === expr ? expr.parent.args.length : 0;
  const members = found.members.filter(({ decl }) => ev.typeParametersOf(decl).length === arity);
  return members.length > 0 ? { ...found, members } : found;
}

export function importedBy(ev: Evaluator, decl: Decl): Resolution | undefined {
  const [value] = decl.values;
  if (!value) return undefined;
  const isNamed = value.kind === 'name' || value.kind === 'member' || value.kind === 'module' || value.kind === 'decl';
  if (isNamed) return ev.resolve(value);
  return (value.kind === 'call' ? ev.wrappedBy(value) : undefined) ?? resolvedToType(ev.typeOf(value));
}

function namespaceOf(expr: Expr, language: Language): Namespace {
  if (namesType(expr)) return namesOnlyType(expr, language) ? 'type' : 'any';
  if (expr.use === 'new') return language.callsSkipVariables ? 'type' : 'value';
  if (expr.use === 'call') return 'call';
  return expr.use === 'import' || expr.use === 'none' || expr.holder?.kind === 'export' ? 'any' : 'value';
}

/** Where fields and methods may share a name, a value is a field if there is one, and else a method. */
function inNamespaces(
  expr: Expr,
  language: Language,
  find: (namespace: Namespace) => Resolution | undefined,
): Resolution | undefined {
  const namespace = namespaceOf(expr, language);
  const found = find(namespace);
  if ((found && !found.assumed) || !language.callsSkipVariables || (namespace !== 'value' && namespace !== 'call'))
    return found;
  const other = find('any');
  return other && !other.assumed && (namespace === 'value' || !found) ? other : found;
}

function resolveName(ev: Evaluator, expr: Expr, language: Language): Resolution | undefined {
  if (expr.decl) {
    const isImport = expr.decl.kind === 'import';
    return isImport ? resolutionOf(ev, [expr.decl], 'any') : resolvedToDecls([expr.decl]);
  }
  const found = inNamespaces(expr, language, (namespace) => lookUp(ev, expr.name, expr.owner, namespace, expr));
  if (found) return found.members.length > 0 || found.type?.is !== 'unknown' ? found : undefined;
  if (language.qualifiedNames) return resolvedToType({ is: 'package', name: expr.name }, true);
  return language.openGlobals ? undefined : resolvedToType(external(`#${expr.name}`));
}

function resolveMember(ev: Evaluator, expr: Expr, language: Language): Resolution | undefined {
  if (!expr.target) return undefined;
  const receiver = ev.typeOf(expr.target);
  if (expr.target.kind !== 'super')
    return inNamespaces(expr, language, (namespace) => ev.memberOf(receiver, expr.name, namespace, expr));
  // An inherited method that returns `this` still gives the subclass.
  return inNamespaces(expr, language, (namespace) =>
    memberOf(ev, receiver, expr.name, namespace, expr, typeOfThis(ev, expr.owner)),
  );
}

/** Searches the scopes around a declaration, then its package, its wildcard imports and the prelude. */
export function lookUp(
  ev: Evaluator,
  name: string,
  from: Decl,
  namespace: Namespace,
  site?: Expr,
): Resolution | undefined {
  const language = ev.languageOf(from.file);
  let assumed: Resolution | undefined;
  let isInFunction = false;
  for (let holder: Decl | undefined = from; holder; holder = holder.parent) {
    let found: Resolution | undefined;
    const { kind } = holder;
    if (kind === 'module' || kind === 'namespace') found = inNamespace(ev, holder, name, namespace, language);
    else if (isClassLike(kind) || kind === 'extension') {
      // A base is named from outside the type, whose members depend on it.
      if (holder === from && site && isInHeading(site, holder)) continue;
      if (language.implicitThis) found = inSelf(ev, holder, name, namespace, site);
      else if (language.classBodyScope && !isInFunction) found = inClassBody(ev, holder, name, namespace, site);
      isInFunction = true;
    } else if (kind === 'function' || kind === 'method' || kind === 'constructor') {
      isInFunction ||= !site || site.at >= holder.bodyStart;
      if (language.wildcardBrings || language.qualifiedNames || language.extensions) {
        found = lookUpInWildcards(ev, holder, name, namespace, 'inside');
      }
    }
    if (found && !found.assumed) return found;
    assumed ??= found;
  }
  const explained = site && language.missingName?.(site, ev);
  if (explained && !explained.assumed) return explained;
  return resolutionOf(ev, ev.preludeMembers(language, 'global', name), namespace) ?? explained ?? assumed;
}

/** In an extension of an outside type, a name is that type's only if nothing else explains it. */
function inSelf(ev: Evaluator, holder: Decl, name: string, namespace: Namespace, site?: Expr): Resolution | undefined {
  const self = ev.selfType(holder);
  if (self.is !== 'external') return ev.memberOf(self, name, namespace);
  const found = ev.memberOf(self, name, namespace, site);
  return found?.members.length === 0 ? { ...found, assumed: true } : found;
}

function isInHeading(site: Expr, holder: Decl): boolean {
  let whole = site;
  while (whole.parent?.target === whole) whole = whole.parent;
  return holder.bases.includes(whole) || (holder.kind === 'extension' && holder.type === whole);
}

function inClassBody(
  ev: Evaluator,
  holder: Decl,
  name: string,
  namespace: Namespace,
  site?: Expr,
): Resolution | undefined {
  const earlier = ev
    .ownMembers(holder, name)
    .filter((member) => !site || member.end <= site.at || member.at === site.at);
  return resolutionOf(ev, earlier, namespace);
}

function inNamespace(
  ev: Evaluator,
  holder: Decl,
  name: string,
  namespace: Namespace,
  language: Language,
): Resolution | undefined {
  const own = ev.ownMembers(holder, name);
  const declared = own.length > 0 ? own.filter((decl) => decl.kind !== 'export' && !has(decl, Flag.Local)) : own;
  const found = resolutionOf(ev, declared, namespace);
  if (found) return found;
  const packageName = packageInside(holder, language);
  const inOwnPackage = packageName === undefined ? undefined : inPackage(ev, packageName, name, namespace, holder.file);
  if (inOwnPackage) return inOwnPackage;
  if (packageName === undefined && has(holder, Flag.Partial)) {
    const merged = ev.memberOf(ev.typeOfDecl(holder), name, namespace);
    if (merged) return merged;
  }
  const imported = lookUpInWildcards(ev, holder, name, namespace, 'inside');
  if (imported && !imported.assumed) return imported;
  for (let outer = language.nestedPackages ? packageName : undefined; outer;) {
    const inOuter = inPackage(ev, (outer = outerPackage(outer)), name, namespace, holder.file);
    if (inOuter) return inOuter;
  }
  return imported;
}
