import { childrenNamed, enclosing, Flag, has, lastName, parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import {
  externalStep,
  resolvedToType,
  unknown,
  type Resolution,
  type Instance,
  type Member,
  type Type,
} from '../kit/types';
import { RustFlag } from './flags';
import { alternatives, isConditional } from './conditions';
import { isInScope } from './items';
import { preludeItem } from './standard';
import {
  blanketImpls,
  boundsMayHold,
  fits,
  implOn,
  implsFor,
  isAbstract,
  proofOf,
  standardProjection,
  traitOf,
  traitsOfBounds,
  type Proof,
} from './traits';
import { argumentsOf, isReference, openEnv, standard, standardName, withoutReferences } from './types';

// Which function `x.f()` and `T::f()` mean, and which field `x.f` is.

const maxDereferences = 8;
/** Types of web frameworks that dereference to what they hold. */
const externalWrappers = /[#.](Data|State|Json|Extension|Path|Query|Form|ReqData)$/;

interface Lookup {
  name: string;
  from: Decl;
  /** `x.f()` finds only functions that take `self`. */
  isMethodCall: boolean;
  call: Expr | undefined;
  /** The name of the trait outside the workspace that the call is written with. */
  trait?: string;
  evaluation: Evaluation;
}

export function dereferenced(type: Type, from: Decl, evaluation: Evaluation): Type {
  if (type.is === 'external') return externalWrappers.test(type.path) ? (type.args?.[0] ?? unknown) : unknown;
  if (isReference(type, evaluation) || standardName(type, evaluation) === 'pointer') return argumentsOf(type)[0];
  const target = standardProjection(type, 'Deref', from, evaluation);
  return target.is === 'instance' && target.decl.kind === 'type' && !hasDeref(type, from, evaluation)
    ? unknown
    : target;
}

const hasDeref = (type: Type, from: Decl, evaluation: Evaluation): boolean =>
  traitsOfBounds(type, from, evaluation).some((trait) => trait.name === 'Deref');

/** A type and all that it dereferences to. The last is unknown if the chain may go on. */
export function dereferences(type: Type, from: Decl, evaluation: Evaluation): Type[] {
  const steps = [type];
  while (steps.length < maxDereferences && type.is !== 'unknown') {
    const isPointer = /^(Ref|RefMut|Box|Rc|Arc|Pin|MutexGuard|Cow|LazyLock)$/.test(standardName(type, evaluation));
    type = dereferenced(type, from, evaluation);
    if (type.is !== 'unknown' || isPointer) steps.push(type);
  }
  return steps;
}

function declaredIn(holder: Decl | undefined, { name, isMethodCall, evaluation }: Lookup): Decl | undefined {
  const members = holder ? alternatives(evaluation.ownMembers(holder, name), evaluation) : [];
  return members.find((decl) =>
    isMethodCall
      ? decl.kind === 'method' && !has(decl, Flag.Static)
      : decl.kind === 'method' || decl.kind === 'constant',
  );
}

/** A trait's function as one type has it: that of the impl, or else the trait's own. */
export function throughProof(declared: Decl, type: Type, { trait, impl }: Proof, evaluation: Evaluation): Member {
  const own =
    impl &&
    alternatives(evaluation.ownMembers(impl.decl, declared.name), evaluation).find(
      ({ kind }) => kind === declared.kind,
    );
  return own && impl ? { decl: own, env: impl.env } : { decl: declared, env: new Map(trait.env).set(trait.decl, type) };
}

function memberOfImpl(impl: Instance, type: Type, lookup: Lookup): Member | undefined {
  const { evaluation } = lookup;
  const own = declaredIn(impl.decl, lookup);
  if (own) return { decl: own, env: impl.env };
  const trait = evaluation.typeNamedBy(impl.decl.bases[0]);
  const inherited = trait.is === 'instance' ? declaredIn(trait.decl, lookup) : undefined;
  const proof = inherited?.parent && proofOf(type, inherited.parent, lookup.from, evaluation);
  return inherited && throughProof(inherited, type, proof ?? { trait: trait as Instance }, evaluation);
}

/** Of one trait's impls for different arguments, such as `From<A>` and `From<B>`, those that the call fits. */
export function fittingArguments(
  members: Member[],
  call: Expr | undefined,
  skipped: number,
  evaluation: Evaluation,
): Member[] {
  if (members.length < 2 || !call) return members;
  const given = call.args.map((argument) => evaluation.typeOf(argument));
  return members.filter(({ decl, env }) =>
    parametersOf(decl)
      .slice(skipped)
      .every(({ type }, i) => fits(evaluation.typeNamedBy(type), given[i] ?? unknown, openEnv(decl, env), evaluation)),
  );
}

/** Undefined if there is none; empty if there are several and the one that is meant cannot be told. */
function amongImpls(impls: readonly Decl[], type: Type, lookup: Lookup, alwaysCheck: boolean): Member[] | undefined {
  const { evaluation, from } = lookup;
  const offering = impls.filter(
    (impl) => declaredIn(impl, lookup) ?? declaredIn(traitOf(impl.bases[0], evaluation), lookup),
  );
  const matching = offering.flatMap((impl) => implOn(impl, type, evaluation) ?? []);
  const inherent = matching.filter(({ decl }) => decl.bases.length === 0);
  let chosen =
    inherent.length > 0
      ? inherent
      : matching.filter(({ decl }) => {
          const trait = traitOf(decl.bases[0], evaluation);
          return !trait || isInScope(trait, from, evaluation);
        });
  if (alwaysCheck || chosen.length > 1) chosen = chosen.filter((impl) => boundsMayHold(impl, from, evaluation));
  const members = chosen.flatMap((impl) => memberOfImpl(impl, type, lookup) ?? []);
  if (members.length === 0) return undefined;
  const isAlternative = ({ decl }: Member): boolean =>
    decl === members[0].decl || (isConditional(decl.parent ?? decl) && isConditional(members[0].decl.parent ?? decl));
  if (evaluation.isStandard(members[0].decl) || members.every((member, i) => i === 0 || isAlternative(member)))
    return [members[0]];
  const fitting = fittingArguments(members, lookup.call, Number(lookup.isMethodCall), evaluation);
  // `Debug` and `Display` both have `fmt`, and an impl of one has only that one in scope.
  const meant = lookup.trait ?? lastName(enclosing(from, ({ kind }) => kind === 'extension')?.bases[0]);
  const ofTrait =
    fitting.length > 1 ? fitting.filter(({ decl }) => lastName(decl.parent?.bases[0]) === meant) : fitting;
  return ofTrait.length === 1 ? ofTrait : [];
}

function onType(type: Type, lookup: Lookup): Member[] | undefined {
  const { evaluation, from } = lookup;
  if (type.is === 'unknown') return undefined;
  for (const trait of isAbstract(withoutReferences(type, evaluation)) ? traitsOfBounds(type, from, evaluation) : []) {
    const declared = declaredIn(trait, lookup);
    const proof = declared && proofOf(type, trait, from, evaluation);
    if (declared && proof) return [throughProof(declared, type, proof, evaluation)];
  }
  return (
    amongImpls(implsFor(type, from, evaluation), type, lookup, false) ??
    amongImpls(blanketImpls(evaluation), type, lookup, true)
  );
}

/** What nearly every type has, such as `clone`. */
function common(type: Type, lookup: Lookup): Member[] | undefined {
  const trait = preludeItem('Common', lookup.evaluation);
  const decl = declaredIn(trait, lookup);
  return trait && decl && [{ decl, env: new Map([[trait, type]]) }];
}

/** Rust tries each dereference in turn, first as it is and then borrowed. */
function onReceiver(steps: Type[], lookup: Lookup): Member[] | undefined {
  const { evaluation, from } = lookup;
  for (const [i, step] of steps.entries()) {
    const pinned =
      standardName(step, evaluation) === 'Pin' && i + 2 < steps.length ? onType(steps[i + 2], lookup) : undefined;
    if (pinned?.some(({ decl }) => has(decl, RustFlag.Pinned))) return pinned;
    const isBorrowed = isReference(step, evaluation);
    const behind =
      isBorrowed && !isReference(steps[i + 1] ?? step, evaluation) ? onType(steps[i + 1], lookup) : undefined;
    if (behind?.some(({ decl }) => has(decl, RustFlag.Borrows))) return behind;
    if (step.is === 'unknown' || (steps[i + 1]?.is === 'unknown' && isBorrowed)) break;
    const borrowed = (kind: string): Member[] | undefined =>
      isBorrowed
        ? undefined
        : amongImpls(implsFor(step, from, evaluation), standard(kind, evaluation, step), lookup, false);
    const found = onType(step, lookup) ?? borrowed('Ref') ?? borrowed('RefMut');
    const isForPinnedPin =
      standardName(step, evaluation) === 'Pin' && found?.some(({ decl }) => has(decl, RustFlag.Pinned));
    // A library's type has methods out of view, and a trait's method of the same name passes the call on to them.
    const isOutside = step.is === 'external' || standardName(step, evaluation) !== '';
    const isOwnCall = isOutside && !isBorrowed && found?.some(({ decl }) => decl === from);
    if (found && step.is === 'external') evaluation.markInferred();
    if (found && !isForPinnedPin && !isOwnCall) return found;
    const isShared = !isBorrowed && step.is !== 'external' && (lookup.name !== 'to_string' || i === steps.length - 1);
    const shared = isShared && standardName(step, evaluation) !== 'MutexGuard' ? common(step, lookup) : undefined;
    if (shared) return shared;
  }
  return undefined;
}

/** Macros often write impls, which Clew does not see. If just one trait in scope has the method, it is that one. */
function fromUnseenImpl(type: Type, lookup: Lookup): Member[] | undefined {
  const { evaluation, from, name } = lookup;
  if (type.is !== 'instance' || isAbstract(type) || evaluation.isStandard(type.decl)) return undefined;
  const declared = evaluation.symbolsNamed(evaluation.languageOf(from.file), name).flatMap((symbol) => {
    const decl = symbol.kind === 'method' && !has(symbol, RustFlag.InImpl) ? symbol.load() : undefined;
    return decl?.parent?.kind === 'trait' && isInScope(decl.parent, from, evaluation) ? decl : [];
  });
  if (declared.length !== 1 || !declared[0].parent) return undefined;
  evaluation.markInferred();
  return [{ decl: declared[0], env: openEnv(declared[0].parent).set(declared[0].parent, type) }];
}

function outcome(members: Member[] | undefined, last: Type, lookup: Lookup): Resolution {
  const { evaluation, name } = lookup;
  const found = members ?? fromUnseenImpl(last, lookup);
  if (found) return found.length > 0 ? { members: found } : resolvedToType(unknown);
  if (last.is === 'external')
    return { members: [], type: externalStep(last, name, last.open || last.args !== undefined), receiver: last };
  const standardType = last.is === 'tuple' ? 'tuple' : standardName(last, evaluation);
  return resolvedToType(
    standardType === '' ? unknown : externalStep({ is: 'external', path: `#${standardType}`, open: true }, name),
  );
}

export function methodOf(receiver: Type, site: Expr, call: Expr | undefined, evaluation: Evaluation): Resolution {
  const lookup = { name: site.name, from: site.owner, isMethodCall: true, call, evaluation };
  const steps = dereferences(receiver, site.owner, evaluation);
  return outcome(onReceiver(steps, lookup), steps[steps.length - 1], lookup);
}

/** `Type::name`: a function or a constant. */
export function associatedOf(
  type: Type,
  site: Expr,
  call: Expr | undefined,
  evaluation: Evaluation,
  trait?: string,
): Resolution {
  const lookup = { name: site.name, from: site.owner, isMethodCall: false, call, trait, evaluation };
  const isOpaque = type.is === 'unknown' || type.is === 'external';
  return outcome(onType(type, lookup) ?? (isOpaque ? undefined : common(type, lookup)), type, lookup);
}

export function fieldOf(receiver: Type, name: string, from: Decl, evaluation: Evaluation): Resolution {
  const steps = dereferences(receiver, from, evaluation);
  for (const step of steps) {
    if (step.is === 'tuple') return resolvedToType(step.of[Number(name)] ?? unknown);
    if (step.is !== 'instance' || step.decl.kind !== 'struct') continue;
    const named = evaluation.isStandard(step.decl)
      ? childrenNamed(step.decl, name)
      : evaluation.ownMembers(step.decl, name);
    const decl = alternatives(named, evaluation).find(({ kind }) => kind === 'field');
    if (decl) return { members: [{ decl, env: step.env }] };
  }
  const outer = withoutReferences(receiver, evaluation);
  if (outer.is !== 'external') return resolvedToType(unknown);
  return resolvedToType(name === '0' && outer.args?.length === 1 ? outer.args[0] : externalStep(outer, name));
}
