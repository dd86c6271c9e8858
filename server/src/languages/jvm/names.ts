import { classAround, Flag, has, isCallable, isClassLike, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation, Namespace } from '../kit/evaluation';
import {
  external,
  externalStep,
  resolvedToType,
  noEnv,
  staticOf,
  unknown,
  type Resolution,
  type Member,
  type Type,
} from '../kit/types';
import { isReference } from './conversions';
import { receiverParameterOf, withArity } from './overloads';
import { applicable, callAt, fitsSpace, isAccessible, referenced, spacesOf } from './sites';
import { ancestorsOf, hasUnlistedMembers, isMethod, nameOfType } from './types';

/** How a language of the family adds to the ways in which Java finds a name. */
export interface Lookup {
  /** The values whose members a declaration's code may name without a receiver, innermost first. */
  receiversIn?(holder: Decl, evaluation: Evaluation): readonly Type[];
  /** A member that is declared outside its receiver's type. */
  extension?(receiver: Type, site: Expr, evaluation: Evaluation): Resolution | undefined;
  /** Chooses among meanings that are not methods, such as a class and its companion. */
  settle?(found: Resolution, site: Expr, evaluation: Evaluation): Resolution;
}

const unproved = resolvedToType(unknown);

/** Follows imports, and keeps what a name can mean in this space. */
function meaningOf(decls: readonly Decl[], space: Namespace, evaluation: Evaluation): Resolution | undefined {
  const members: Member[] = [];
  let outside: Resolution | undefined;
  for (const decl of decls) {
    const imported = decl.kind === 'import' ? (evaluation.resolve(decl.values[0]) ?? unproved) : undefined;
    if (imported?.members.length === 0) outside ??= { ...imported, assumed: false };
    for (const member of imported?.members ?? [{ decl, env: noEnv }])
      if (fitsSpace(member.decl, space)) members.push(member);
  }
  return members.length > 0 ? { members } : outside;
}

const declared = (found: Resolution | undefined): Resolution | undefined =>
  found && (found.members.length > 0 || found.type?.is === 'unknown') ? found : undefined;

/** What the imports and declarations of a file, a namespace or a block make of a name, the nearest first. */
export function* meaningsIn(
  holder: Decl,
  site: Expr,
  space: Namespace,
  evaluation: Evaluation,
): Generator<Resolution | undefined> {
  const { name } = site;
  const language = evaluation.languageOf(holder.file);
  const inPackage = (packageName: string) =>
    declared(evaluation.memberOf({ is: 'package', name: packageName }, name, space, site));
  if (holder.kind === 'module' || holder.kind === 'namespace') {
    const isVisible = (decl: Decl): boolean =>
      !has(decl, Flag.Local) && (decl.kind !== 'import' || decl.end <= site.at);
    yield meaningOf(evaluation.ownMembers(holder, name).filter(isVisible), space, evaluation);
    const own = holder.parent ? evaluation.typeOfDecl(holder) : undefined;
    yield inPackage(own?.is === 'package' ? own.name : holder.file.namespace);
  }
  const members: Member[] = [];
  for (const wildcard of evaluation.ownMembers(holder, '*')) {
    if (wildcard.kind !== 'import' || (wildcard.end > site.at && wildcard.values[0].use !== 'none')) continue;
    const source = evaluation.typeOf(wildcard.values[0]);
    const found = source.is === 'package' ? inPackage(source.name) : evaluation.memberOf(source, name, space);
    if (found?.type?.is === 'unknown') yield found;
    for (const member of found?.members ?? []) if (isAccessible(member, site, evaluation)) members.push(member);
  }
  if (members.length > 0) yield { members };
  if (holder.parent) return;
  if (language.name !== 'java') yield meaningOf(evaluation.packageMembers(language, 'global', name), space, evaluation);
  if (space !== 'call' || language.name !== 'java') yield inPackage('java.lang');
}

/** Searches for what one site means, and remembers the best explanation in case nothing fits. */
class Search {
  private readonly call: Expr | undefined;
  private readonly spaces: Namespace[];
  /** Declarations of the name that the arguments seemed to rule out. */
  private misfit: Resolution | undefined;
  /** A receiver that may have the name without listing it. */
  private unlisted: Resolution | undefined;

  constructor(
    private readonly site: Expr,
    private readonly lookup: Lookup,
    private readonly evaluation: Evaluation,
  ) {
    this.call = callAt(site);
    this.spaces = spacesOf(site, evaluation);
  }

  member(receiver: Type): Resolution {
    return this.inReceiver(receiver) ?? this.misfit ?? this.unlisted ?? unproved;
  }

  name(): Resolution {
    const { site, evaluation, lookup } = this;
    const heading = headingOf(site);
    for (let holder: Decl | undefined = site.owner; holder; holder = holder.parent) {
      const self: Type[] = isClassLike(holder.kind) ? [{ is: 'variable', decl: holder }] : [];
      if (site.args.at(0)?.owner === holder) self.unshift(evaluation.typeOf(site.args[0]));
      for (const receiver of holder === heading ? [] : [...self, ...(lookup.receiversIn?.(holder, evaluation) ?? [])]) {
        const found = this.inReceiver(receiver);
        if (found) return found;
      }
      if (holder.parent && holder.kind !== 'namespace' && site.owner.file.dialect !== 'scala') continue;
      for (const space of this.spaces) {
        for (const meaning of meaningsIn(holder, site, space, evaluation)) {
          const found = meaning && (meaning.members.length > 0 ? this.accept(meaning) : meaning);
          if (found) return found;
        }
      }
    }
    const isPackage = !this.call && (this.spaces[0] === 'type' || leadsToType(site));
    return (
      this.misfit ?? (isPackage ? undefined : this.unlisted) ?? resolvedToType({ is: 'package', name: site.name }, true)
    );
  }

  imported(decl: Decl): Resolution {
    const meaning = this.spaces.map((space) => meaningOf([decl], space, this.evaluation)).find(Boolean) ?? unproved;
    return (meaning.members.length > 0 ? this.accept(meaning) : undefined) ?? meaning;
  }

  private inReceiver(receiver: Type): Resolution | undefined {
    const { site, evaluation } = this;
    for (const space of this.spaces) {
      const found = evaluation.memberOf(receiver, site.name, space, site);
      if (found && found.members.length > 0) {
        const members = found.members.filter(
          (member) => isAccessible(member, site, evaluation) && isInherited(member.decl, receiver),
        );
        const accepted = members.length > 0 ? this.accept({ ...found, members }) : undefined;
        if (accepted) return accepted;
        const outside =
          ancestorsOf(receiver, evaluation).find((type) => type.is === 'external') ??
          external(`#${nameOfType(evaluation.bound(receiver))}`);
        if (hasUnlistedMembers(receiver, evaluation))
          this.unlisted ??= resolvedToType(externalStep(outside, site.name, true), true);
      } else if (found && receiver.is === 'package' && found.type?.is !== 'package') return found;
      else if (found ?? !isKnown(receiver, evaluation)) this.unlisted ??= found ?? unproved;
    }
    return this.spaces[0] === 'type' || receiver.is === 'package'
      ? undefined
      : this.lookup.extension?.(receiver, site, evaluation);
  }

  private accept(found: Resolution): Resolution | undefined {
    const { site, call, evaluation } = this;
    const { parent } = site;
    if (parent && isReference(parent) && parent.target === site && site.use !== 'type')
      return referenced(found, parent, evaluation);

    const members = found.members.filter(({ decl }) => !isOutOfReach(decl, site));
    if (members.length === 0) return undefined;
    const plain = members.length === found.members.length ? found : { ...found, members };
    const chosen = call && members.some(isMethod) ? applicable(plain, call, evaluation) : plain;
    if (chosen) return chosen.members.length > 0 ? (this.lookup.settle?.(chosen, site, evaluation) ?? chosen) : chosen;
    const fitting = call ? withArity(members, call) : [];
    const isOnly =
      !found.receiver || !hasUnlistedMembers(found.receiver, evaluation) || site.owner.file.dialect === 'scala';
    if (isOnly || fitting.some(({ decl }) => evaluation.isStandard(decl)))
      this.misfit ??= this.despiteArguments(fitting, found);
    return undefined;
  }

  /** The arguments' types may have been misjudged, or be converted implicitly. */
  private despiteArguments(fitting: readonly Member[], { receiver }: Resolution): Resolution | undefined {
    const [first] = fitting;
    if (fitting.length === 0) return this.site.owner.file.dialect === 'java' ? unproved : undefined;
    if (fitting.some(({ decl }) => decl !== first.decl && decl.parent === first.decl.parent)) return unproved;
    this.evaluation.markInferred();
    return { members: [first], receiver };
  }
}

/** In Kotlin an extension is found through its receiver, and a function cannot call itself unless it states its result. */
const isOutOfReach = (decl: Decl, site: Expr): boolean =>
  decl.file.dialect === 'kotlin' &&
  isCallable(decl.kind) &&
  (receiverParameterOf(decl) !== undefined || (!decl.type && !site.target && site.owner === decl));

/** An interface keeps its static methods to itself. */
const isInherited = (decl: Decl, receiver: Type): boolean =>
  decl.kind !== 'method' ||
  !has(decl, Flag.Static) ||
  decl.parent?.kind !== 'interface' ||
  ('decl' in receiver && receiver.decl === decl.parent);

const isKnown = (type: Type, evaluation: Evaluation): boolean => {
  const isOpen = type.is === 'variable' && !isClassLike(type.decl.kind);
  return !isOpen && ancestorsOf(type, evaluation).every(({ is }) => is !== 'unknown');
};

/** The type whose list of bases this name stands in. Its members depend on that list, so they are not searched. */
function headingOf(site: Expr): Decl | undefined {
  let whole = site;
  while (whole.parent && whole.parent.kind !== 'call' && whole.parent.kind !== 'new') whole = whole.parent;
  return site.owner.bases.includes(whole) ? site.owner : undefined;
}

/** Whether a name begins a chain such as `java.util.List`, or an import's path. */
function leadsToType(site: Expr): boolean {
  let step = site;
  for (; step.parent?.kind === 'member' && step.parent.target === step; step = step.parent) {
    if (/^\p{Lu}/u.test(step.name)) return true;
  }
  return /^\p{Lu}/u.test(step.name) || step.holder?.kind === 'import';
}

/** `this(...)` and `super(...)` name a class, whose constructor the arguments then choose. */
function constructed(site: Expr, evaluation: Evaluation): Resolution {
  const holder = classAround(site.owner);
  if (!holder) return unproved;
  if (site.name === 'this') return { members: [{ decl: holder, env: noEnv }] };
  const bases = holder.bases.map((base) => evaluation.typeNamedBy(base));
  const base = bases.find((type) => type.is !== 'instance' || type.decl.kind !== 'interface');
  if (base?.is === 'instance') return { members: [base], type: staticOf(base.decl, base.env) };
  return resolvedToType(base ?? external('#java.lang.Object'));
}

export function resolveSite(site: Expr, lookup: Lookup, evaluation: Evaluation): Resolution | undefined {
  if ((site.kind !== 'name' && site.kind !== 'member') || (site.use === 'import' && site.kind === 'member'))
    return undefined;
  const search = new Search(site, lookup, evaluation);
  if (site.target) return search.member(evaluation.typeOf(site.target));
  if (site.use === 'new' && (site.name === 'this' || site.name === 'super')) return constructed(site, evaluation);
  if (site.decl?.kind === 'import') return search.imported(site.decl);
  if (site.decl && !isMerelyNamesake(site, site.decl, evaluation)) return undefined;
  if (site.flow?.kind === 'special' && site.flow.target) {
    const subject = evaluation.bound(evaluation.typeOf(site.flow.target));
    if (subject.is === 'instance' && subject.decl.kind === 'enum') return search.member(subject);
    const found = search.name();
    return found.assumed && subject.is === 'unknown' ? unproved : found;
  }
  return search.name();
}

/** In Kotlin `url(text)` is not the parameter `url`, unless that can be called. */
function isMerelyNamesake(site: Expr, local: Decl, evaluation: Evaluation): boolean {
  const call = callAt(site);
  if (!call || site.owner.file.dialect !== 'kotlin' || isClassLike(local.kind)) return false;
  if (isCallable(local.kind)) return withArity([{ decl: local, env: noEnv }], call).length === 0;
  const type = evaluation.typeOfDecl(local);
  return type.is !== 'function' && !evaluation.memberOf(type, 'invoke', 'call')?.members.length;
}
