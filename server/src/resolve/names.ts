import { Flag, has, isClassLike, type Decl, type Expr } from '../facts/facts';
import type { Space } from '../languages/kit/evaluation';
import type { Language } from '../languages/kit/language';
import { namesOnlyType, namesType } from '../languages/kit/scope';
import { external, foundDecls, foundType, unknown, type Found } from '../languages/kit/types';
import { outerPackage, packageInside } from './containers';
import { typeOfThis } from './declared-types';
import type { Evaluator } from './evaluator';
import { meaningOf } from './meanings';
import { memberOf } from './members';
import { inPackage, throughWildcards } from './modules';

// What a name, a member or a module specifier means where it stands.

export function resolve(ev: Evaluator, expr: Expr): Found | undefined {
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
      return type.is === 'unknown' ? undefined : foundType(type);
    }
    case 'apply':
      return expr.target && ev.resolve(expr.target);
    case 'decl':
      return expr.decl && foundDecls([expr.decl]);
    default:
      return undefined;
  }
}

/** Where `Result` and `Result<T>` are different types, the type arguments tell which is meant. */
function byArity(ev: Evaluator, expr: Expr, found: Found | undefined, language: Language): Found | undefined {
  if (!found || found.members.length < 2 || !language.overloads || expr.use === 'import') return found;
  if (!found.members.every(({ decl }) => isClassLike(decl.kind))) return found;
  const arity = expr.parent?.kind === 'apply' && expr.parent.target === expr ? expr.parent.args.length : 0;
  const members = found.members.filter(({ decl }) => ev.typeParametersOf(decl).length === arity);
  return members.length > 0 ? { ...found, members } : found;
}

export function importedBy(ev: Evaluator, decl: Decl): Found | undefined {
  const [value] = decl.values;
  if (!value) return undefined;
  const isNamed = value.kind === 'name' || value.kind === 'member' || value.kind === 'module' || value.kind === 'decl';
  return isNamed ? ev.resolve(value) : foundType(ev.typeOf(value));
}

function spaceOf(expr: Expr, language: Language): Space {
  if (namesType(expr)) return namesOnlyType(expr, language) ? 'type' : 'any';
  if (expr.use === 'new') return language.callsSkipVariables ? 'type' : 'value';
  if (expr.use === 'call') return 'call';
  return expr.use === 'import' || expr.use === 'none' || expr.holder?.kind === 'export' ? 'any' : 'value';
}

/** Where fields and methods may share a name, a value is a field if there is one, and else a method. */
function inSpaces(expr: Expr, language: Language, find: (space: Space) => Found | undefined): Found | undefined {
  const space = spaceOf(expr, language);
  const found = find(space);
  if ((found && !found.assumed) || !language.callsSkipVariables || (space !== 'value' && space !== 'call'))
    return found;
  const other = find('any');
  return other && !other.assumed && (space === 'value' || !found) ? other : found;
}

function resolveName(ev: Evaluator, expr: Expr, language: Language): Found | undefined {
  if (expr.decl) {
    const isImport = expr.decl.kind === 'import';
    return isImport ? meaningOf(ev, [expr.decl], 'any') : foundDecls([expr.decl]);
  }
  const found = inSpaces(expr, language, (space) => lookUp(ev, expr.name, expr.owner, space, expr));
  if (found) return found.members.length > 0 || found.type?.is !== 'unknown' ? found : undefined;
  if (language.qualifiedNames) return foundType({ is: 'package', name: expr.name }, true);
  return language.openGlobals ? undefined : foundType(external(`#${expr.name}`));
}

function resolveMember(ev: Evaluator, expr: Expr, language: Language): Found | undefined {
  if (!expr.target) return undefined;
  const receiver = ev.typeOf(expr.target);
  if (expr.target.kind !== 'super')
    return inSpaces(expr, language, (space) => ev.memberOf(receiver, expr.name, space, expr));
  // An inherited method that returns `this` still gives the subclass.
  return inSpaces(expr, language, (space) =>
    memberOf(ev, receiver, expr.name, space, expr, typeOfThis(ev, expr.owner)),
  );
}

/** Searches the scopes around a declaration, then its package, its wildcard imports and the prelude. */
export function lookUp(ev: Evaluator, name: string, from: Decl, space: Space, site?: Expr): Found | undefined {
  const language = ev.languageOf(from.file);
  let assumed: Found | undefined;
  let isInFunction = false;
  for (let holder: Decl | undefined = from; holder; holder = holder.parent) {
    let found: Found | undefined;
    const { kind } = holder;
    if (kind === 'module' || kind === 'namespace') found = inNamespace(ev, holder, name, space, language);
    else if (isClassLike(kind) || kind === 'extension') {
      // A base is named from outside the type, whose members depend on it.
      if (holder === from && site && isInHeading(site, holder)) continue;
      if (language.implicitThis) found = ev.memberOf(ev.selfType(holder), name, space);
      else if (language.classBodyScope && !isInFunction) found = inClassBody(ev, holder, name, space, site);
      isInFunction = true;
    } else if (kind === 'function' || kind === 'method' || kind === 'constructor') {
      isInFunction ||= !site || site.at >= holder.bodyStart;
      if (language.wildcardBrings || language.qualifiedNames || language.extensions) {
        found = throughWildcards(ev, holder, name, space, 'inside');
      }
    }
    if (found && !found.assumed) return found;
    assumed ??= found;
  }
  const explained = site && language.missingName?.(site, ev);
  if (explained && !explained.assumed) return explained;
  return meaningOf(ev, ev.preludeMembers(language, 'global', name), space) ?? explained ?? assumed;
}

function isInHeading(site: Expr, holder: Decl): boolean {
  let whole = site;
  while (whole.parent?.target === whole) whole = whole.parent;
  return holder.bases.includes(whole) || (holder.kind === 'extension' && holder.type === whole);
}

function inClassBody(ev: Evaluator, holder: Decl, name: string, space: Space, site?: Expr): Found | undefined {
  const earlier = ev
    .ownMembers(holder, name)
    .filter((member) => !site || member.end <= site.at || member.at === site.at);
  return meaningOf(ev, earlier, space);
}

function inNamespace(ev: Evaluator, holder: Decl, name: string, space: Space, language: Language): Found | undefined {
  const own = ev.ownMembers(holder, name);
  const declared = own.length > 0 ? own.filter((decl) => decl.kind !== 'export' && !has(decl, Flag.Local)) : own;
  const found = meaningOf(ev, declared, space);
  if (found) return found;
  const packageName = packageInside(holder, language);
  const inOwnPackage = packageName === undefined ? undefined : inPackage(ev, packageName, name, space, holder.file);
  if (inOwnPackage) return inOwnPackage;
  if (packageName === undefined && has(holder, Flag.Partial)) {
    const merged = ev.memberOf(ev.typeOfDecl(holder), name, space);
    if (merged) return merged;
  }
  const imported = throughWildcards(ev, holder, name, space, 'inside');
  if (imported && !imported.assumed) return imported;
  for (let outer = language.nestedPackages ? packageName : undefined; outer;) {
    const inOuter = inPackage(ev, (outer = outerPackage(outer)), name, space, holder.file);
    if (inOuter) return inOuter;
  }
  return imported;
}
