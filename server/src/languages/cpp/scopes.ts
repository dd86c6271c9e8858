import {
  Flag,
  has,
  isCallable,
  isClassLike,
  type Decl,
  type DeclKind,
  type Expr,
  type FileFacts,
} from '../../facts/facts';
import { CFlag } from '../c/flags';
import { isHeader, preferring, reachOf } from '../c/includes';
import { isLinkable, offerOf, visibleAmong } from '../c/linkage';
import { standardNames } from '../c/standard-names';
import { acceptsCount, callOf } from '../kit/calls';
import type { Evaluation, NamedSymbol } from '../kit/evaluation';
import { inOneRepo } from '../kit/paths';
import { namesType } from '../kit/scope';
import { external, resolvedToDecls, resolvedToType, instance, unknown, type Resolution, type Type } from '../kit/types';
import { signatureOf } from './signatures';

// What a name means in C++. A namespace is a package, whose members are looked for in the symbol table.

type Sought = 'type' | 'any';

const join = (outer: string, name: string): string => (outer === '' ? name : `${outer}.${name}`);
const outerOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));
const isTypeLike = (kind: DeclKind): boolean => isClassLike(kind) || kind === 'type' || kind === 'namespace';

/** The names of the namespaces and types around a declaration, joined by dots. */
export function containerOf(decl: Decl): string {
  return decl.parent?.parent ? join(containerOf(decl.parent), decl.parent.name) : '';
}

const symbolsNamed = (name: string, from: FileFacts, evaluation: Evaluation): readonly NamedSymbol[] =>
  evaluation.symbolsNamed(evaluation.languageOf(from), name);

function standardMembers(namespace: string, name: string, evaluation: Evaluation): readonly Decl[] {
  const std = namespace === 'std' ? evaluation.project.prelude('cpp', 'global')?.decls[1] : undefined;
  return std ? evaluation.ownMembers(std, name) : [];
}

function foundAmong(
  symbols: readonly NamedSymbol[],
  site: Expr,
  name: string,
  evaluation: Evaluation,
): Resolution | undefined {
  const { file } = site.owner;
  const own = symbols.filter(({ key }) => key === file.path);
  const others = symbols.filter(({ key }) => key !== file.path);
  const isComplete = own.some((symbol) => !isCallable(symbol.kind) && !has(symbol, Flag.Prototype | CFlag.Specialised));
  const needsOthers = !isComplete && (own.length === 0 || others.some(({ key }) => isHeader(key)));
  const reached = (): readonly NamedSymbol[] =>
    others.filter(({ key }) => reachOf(file, evaluation).distances.has(key));
  let visible = [
    ...own,
    ...(!needsOthers ? [] : own.length > 0 ? reached() : visibleAmong(offerOf(others, name), file, evaluation)),
  ];
  visible = [
    ...preferring(
      preferring(visible, (symbol) => !has(symbol, CFlag.Foreign)),
      ({ kind }) => kind !== 'macro',
    ),
  ];
  visible = [...preferring(visible, (symbol) => !has(symbol, CFlag.Specialised))];
  // A function hides a struct of its name, and a struct completes a typedef of it.
  visible = [
    ...preferring(visible, (symbol) =>
      namesType(site) || site.use === 'new' ? !has(symbol, Flag.Prototype) : !isTypeLike(symbol.kind),
    ),
  ];
  visible.sort((a, b) => (a.flags & CFlag.Unusual) - (b.flags & CFlag.Unusual));
  const isOverloaded = visible.length > 0 && visible[0].kind === 'function';
  const decls = (isOverloaded ? visible : visible.slice(0, 1)).flatMap((symbol) => symbol.load() ?? []);
  // A function's first declaration has its default arguments, and stands for the others.
  const signatures = decls.map(signatureOf);
  const isStaticHere = (decl: Decl, i: number): boolean =>
    decl.file === file && has(decl, Flag.Private) && signatures.indexOf(signatures[i]) === i;
  const standsFor = (i: number): number => {
    const announced = decls.findIndex((other, j) => signatures[j] === signatures[i] && has(other, Flag.Prototype));
    return announced < 0 ? signatures.indexOf(signatures[i]) : announced;
  };
  return resolvedToDecls(decls.filter((decl, i) => isStaticHere(decl, i) || standsFor(i) === i));
}

function inNamespace(namespace: string, site: Expr, sought: Sought, evaluation: Evaluation): Resolution | undefined {
  const { name } = site;
  const fits = (symbol: NamedSymbol): boolean => {
    if (symbol.kind === 'macro') return site.use === 'call' || !has(symbol, CFlag.TakesArguments);
    return symbol.kind !== 'method' && symbol.kind !== 'constructor' && (sought === 'any' || isTypeLike(symbol.kind));
  };
  const standard = resolvedToDecls(standardMembers(namespace, name, evaluation));
  if (standard || namespace === 'std') return standard;
  const symbols = symbolsNamed(name, site.owner.file, evaluation).filter(
    (symbol) => symbol.container === namespace && fits(symbol),
  );
  if (symbols.length === 0) return undefined;
  const found = foundAmong(
    symbols.filter(({ kind }) => kind !== 'namespace'),
    site,
    name,
    evaluation,
  );
  const isNamespace =
    symbols.some(({ kind }) => kind === 'namespace') &&
    (site.parent?.target === site ||
      site.use === 'import' ||
      site.holder?.kind === 'import' ||
      site.owner.type === site);
  return found ?? (isNamespace ? resolvedToType({ is: 'package', name: join(namespace, name) }) : undefined);
}

/** `using a::name;`, `namespace name = a;` and `using namespace a;` in a scope, as far as they come before the site. */
function throughUsings(holder: Decl, site: Expr, sought: Sought, evaluation: Evaluation): Resolution | undefined {
  const precedes = (using: Decl): boolean =>
    using.kind === 'import' &&
    using.values[0].kind !== 'module' &&
    (using.file !== site.owner.file || using.end <= site.at);
  const named = evaluation.ownMembers(holder, site.name).find(precedes);
  if (named) return evaluation.resolve(named.values[0]);
  for (const using of evaluation.ownMembers(holder, '*').filter(precedes)) {
    const used = evaluation.typeOf(using.values[0]);
    const found =
      used.is === 'package'
        ? inNamespace(used.name, site, sought, evaluation)
        : used.is === 'static'
          ? evaluation.memberOf(used, site.name)
          : undefined;
    if (found && !found.assumed) return found;
  }
  return undefined;
}

function isInHeading(site: Expr, holder: Decl): boolean {
  let whole = site;
  while (whole.parent) whole = whole.parent;
  return site.owner === holder && (holder.bases.includes(whole) || holder.type === whole);
}

function inClass(type: Type, site: Expr, sought: Sought, evaluation: Evaluation): Resolution | undefined {
  const found = evaluation.memberOf(type, site.name, sought, site);
  return found && found.members.length > 0 ? found : undefined;
}

function lookUp(site: Expr, from: Decl, sought: Sought, evaluation: Evaluation): Resolution | undefined {
  for (let holder: Decl | undefined = from; holder; holder = holder.parent) {
    let found: Resolution | undefined;
    if (isClassLike(holder.kind)) {
      if (holder.name === site.name && !has(holder, CFlag.Specialised)) return resolvedToDecls([holder]);
      const inHeading = isInHeading(site, holder);
      found = inHeading ? undefined : inClass(instance(holder), site, sought, evaluation);
    } else if (holder.kind === 'extension') {
      found = isInHeading(site, holder) ? undefined : aroundSubject(holder, site, sought, evaluation);
    } else if (holder.kind === 'namespace' || holder.kind === 'module') {
      const namespace = holder.parent ? join(containerOf(holder), holder.name) : '';
      found = inNamespace(namespace, site, sought, evaluation) ?? throughUsings(holder, site, sought, evaluation);
    } else if (isCallable(holder.kind)) found = throughUsings(holder, site, sought, evaluation);
    if (found) return found;
  }
  return undefined;
}

/** The body of `A::B::f` sees the members of `B`, and what is around `B`. */
function aroundSubject(extension: Decl, site: Expr, sought: Sought, evaluation: Evaluation): Resolution | undefined {
  const subject = extension.type ? evaluation.typeOf(extension.type) : unknown;
  if (subject.is === 'static') {
    const found =
      subject.decl.name === site.name
        ? undefined
        : inClass(evaluation.typeNamedBy(extension.type), site, sought, evaluation);
    if (found) return found;
    for (
      let outer: Decl | undefined = subject.decl;
      outer && outer.kind !== 'namespace' && outer.parent;
      outer = outer.parent
    ) {
      const member =
        outer.name === site.name
          ? resolvedToDecls([outer])
          : outer === subject.decl || !isClassLike(outer.kind)
            ? undefined
            : inClass(instance(outer), site, sought, evaluation);
      if (member) return member;
    }
  }
  const written = containerOf(extension);
  let namespace =
    subject.is === 'package' ? subject.name : subject.is === 'static' ? containerOf(subject.decl) : written;
  for (; namespace.length > written.length; namespace = outerOf(namespace)) {
    const found = inNamespace(namespace, site, sought, evaluation);
    if (found) return found;
  }
  return undefined;
}

/**
 * Headers have `using` directives, macros open namespaces, and arguments bring their own. So a name that only one
 * namespace of the included headers has is taken to be that one.
 */
function inAnyIncluded(
  site: Expr,
  sought: Sought,
  accepts: (symbol: NamedSymbol) => boolean,
  evaluation: Evaluation,
): Resolution | undefined {
  const { name, owner } = site;
  const all = symbolsNamed(name, owner.file, evaluation).filter(({ key }) => inOneRepo(key, owner.file.path));
  const free = all.filter(
    (symbol) =>
      !['method', 'constructor', 'namespace', 'macro'].includes(symbol.kind) &&
      (sought === 'any' || isTypeLike(symbol.kind)) &&
      accepts(symbol),
  );
  if (free.length === 0 || standardNames.has(name)) return undefined;
  const { distances, isComplete } = reachOf(owner.file, evaluation);
  const included = free.filter(({ key }) => distances.has(key) || (!isComplete && isHeader(key)));
  if (included.length === 0)
    return free.some((symbol) => isLinkable(symbol) || isHeader(symbol.key)) && site.use === 'call'
      ? resolvedToType(unknown)
      : undefined;
  if (included.some(({ container }) => container !== included[0].container)) return resolvedToType(unknown);
  evaluation.markInferred();
  return foundAmong(included, site, name, evaluation);
}

/** Whether a class around the site has a base that Clew cannot see into. */
function mayInherit(site: Expr, evaluation: Evaluation): boolean {
  const self = evaluation.bound(evaluation.selfType(site.owner));
  if (self.is !== 'instance') return self.is === 'external' && site.owner.kind === 'method';
  return evaluation.ancestry(self).some((ancestor) => ancestor.is === 'unknown' || ancestor.is === 'variable');
}

export function resolve(site: Expr, evaluation: Evaluation): Resolution | undefined {
  const found = meaningOf(site, evaluation);
  const call = callOf(site);
  if ((site.use !== 'call' && site.use !== 'read') || call?.kind !== 'call' || !found?.members.length) return found;
  // A function that cannot take the call has an overload out of view.
  const isUnfit = ({ decl }: { decl: Decl }): boolean =>
    (decl.kind === 'function' || decl.kind === 'method') &&
    !evaluation.isStandard(decl) &&
    decl.file.dialect !== 'c' &&
    !acceptsCount(decl, call);
  const fitting = found.members.filter((member) => !isUnfit(member));
  if (fitting.length === 0) return resolvedToType(unknown);
  const members = preferring(fitting, ({ decl }) => has(site.owner, CFlag.Unusual) || !has(decl, CFlag.Unusual));
  if (members.length < fitting.length) evaluation.markInferred();
  return { ...found, members };
}

const isListed = (name: string, site: Expr, test: (symbol: NamedSymbol) => boolean, evaluation: Evaluation): boolean =>
  symbolsNamed(name, site.owner.file, evaluation).some(test);

function meaningOfName(site: Expr, sought: Sought, evaluation: Evaluation): Resolution {
  const { name, owner } = site;
  const found = lookUp(site, owner, sought, evaluation);
  if (found) return found;
  const guessed = name === 'std' ? undefined : inAnyIncluded(site, sought, () => true, evaluation);
  // A macro's body may end up inside any class.
  const mayBeMethod = (): boolean => owner.kind === 'macro' || mayInherit(site, evaluation);
  if (
    site.use === 'call' &&
    !standardNames.has(name) &&
    isListed(name, site, ({ kind }) => kind === 'method', evaluation) &&
    mayBeMethod()
  ) {
    return resolvedToType(unknown);
  }
  const isScope = site.use === 'import' || (site.parent?.kind === 'member' && namesType(site));
  return guessed ?? resolvedToType(isScope ? { is: 'package', name } : external(`#${name}`, site.use === 'read'));
}

function meaningInNamespace(namespace: string, site: Expr, sought: Sought, evaluation: Evaluation): Resolution {
  const [head] = namespace.split('.');
  const deeper = resolvedToType({ is: 'package', name: join(namespace, site.name) });
  const found = inNamespace(namespace, site, sought, evaluation);
  if (found || head === 'std' || head === '') return found ?? deeper;
  const isOwn = isListed(head, site, ({ kind }) => kind === 'namespace', evaluation);
  // Macros may open any of the namespaces, so that they are missing at either end.
  const mayBeMeant = ({ key, container }: NamedSymbol): boolean =>
    container === head ||
    `.${container}.`.includes(`.${namespace}.`) ||
    (`.${namespace}`.endsWith(container) && (isOwn || key.toLowerCase().includes(`/${head.toLowerCase()}`)));
  const isDoubtful =
    isOwn && !namesType(site) && isListed(site.name, site, ({ kind }) => kind !== 'method', evaluation);
  return inAnyIncluded(site, sought, mayBeMeant, evaluation) ?? (isDoubtful ? resolvedToType(unknown) : deeper);
}

function meaningOf(site: Expr, evaluation: Evaluation): Resolution | undefined {
  const { kind, name, target } = site;
  const sought = namesType(site) || site.use === 'new' ? 'type' : 'any';
  if (kind === 'module' && name === '') return resolvedToType({ is: 'package', name });
  if (kind === 'name' && !site.decl) return meaningOfName(site, sought, evaluation);
  const scope = kind === 'member' && target ? evaluation.typeOf(target) : undefined;
  if (scope?.is === 'package') return meaningInNamespace(scope.name, site, sought, evaluation);
  return scope && site.use === 'call' ? evaluation.memberOf(scope, name, 'call', site) : undefined;
}

/** An enumerator of a plain enum, or a nested class that is defined outside its holder, as `class A::B { ... }` is. */
export function missingMember(type: Type, name: string, evaluation: Evaluation, site?: Expr): Resolution | undefined {
  if (type.is !== 'static' && type.is !== 'instance') return undefined;
  const { decl } = type;
  if (decl.kind === 'enum' && decl.parent) return resolvedToDecls(evaluation.ownMembers(decl.parent, name));
  const qualified = join(containerOf(decl), decl.name);
  const isNested = ({ kind, container }: NamedSymbol): boolean =>
    isClassLike(kind) && container !== '' && `.${qualified}`.endsWith(`.${container}`);
  const nested = symbolsNamed(name, site?.owner.file ?? decl.file, evaluation)
    .find(isNested)
    ?.load();
  return nested && resolvedToDecls([nested]);
}
