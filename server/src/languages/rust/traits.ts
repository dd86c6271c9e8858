import { enclosing, Flag, has, none, parametersOf, typeParametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { instance, sameType, substitute, unknown, type Env, type Instance, type Type } from '../kit/types';
import { blanket, wherePredicate } from './flags';
import { usualFirst } from './conditions';
import { installedImpls } from './installed-items';
import { isDecl, itemAt } from './items';
import { preludeItem, preludeNamed } from './standard';
import {
  argumentsOf,
  isReference,
  merged,
  openEnv,
  standard,
  standardName,
  variableOf,
  withoutReferences,
} from './types';

// Which traits a type has, and through which impl. `from` is the declaration whose `where` clauses hold.

/** Impls whose bounds lead to further impls; an iterator adaptor takes one or two levels. */
const maxSolveDepth = 24;
/** Impls tried for one outermost question, which bounds the time that tangled bounds can take. */
const maxSolveSteps = 2000;
const maxTypeDepth = 12;
/** The standard traits that are never derived, so that a type without a visible impl does not have them. */
const neverDerived = new Set(['Iterator', 'IntoIterator', 'Future', 'Fn']);

const solverState = (): { depth: number; steps: number } => ({ depth: 0, steps: 0 });

/** That a type has a trait. Without `impl`, a bound says so. */
export interface Proof {
  trait: Instance;
  impl?: Instance;
}

function namedTrait(evaluation: Evaluation, bound: Expr): Decl | undefined {
  const path = bound.kind === 'apply' ? bound.target : bound;
  const item = path?.kind === 'builtin' ? preludeItem(path.name, evaluation) : itemAt(path, 'type', evaluation);
  return isDecl(item) && item.kind === 'trait' ? item : undefined;
}

export const traitOf = (bound: Expr | undefined, evaluation: Evaluation): Decl | undefined =>
  bound && evaluation.remember(namedTrait, bound, undefined);

const isSelf = (expr: Expr | undefined): boolean => expr?.kind === 'name' && expr.name === 'Self';

function supertraitsOf(trait: Decl): readonly Expr[] {
  return [...trait.bases, ...typeParametersOf(trait).flatMap(({ type, bases }) => (isSelf(type) ? bases : none))];
}

function allTraits(evaluation: Evaluation, trait: Decl): readonly Decl[] {
  const traits = new Set([trait]);
  for (const known of traits) for (const base of supertraitsOf(known)) traits.add(traitOf(base, evaluation) ?? trait);
  return [...traits];
}

/** A trait and its supertraits, the nearest first. */
export const traitsUp = (trait: Decl, evaluation: Evaluation): readonly Decl[] =>
  evaluation.remember(allTraits, trait, none);

const isProjection = (type: Type): type is Instance & { decl: { kind: 'type' } } =>
  type.is === 'instance' && type.decl.kind === 'type';
const subjectOf = (projected: Instance): Type =>
  (projected.decl.parent && projected.env.get(projected.decl.parent)) ?? unknown;

/** Known only by its bounds. */
export const isAbstract = (type: Type): boolean =>
  type.is === 'variable' ||
  type.is === 'intersection' ||
  isProjection(type) ||
  (type.is === 'instance' && type.decl.kind === 'trait');

/** A bound is read only once it is known to matter, since its arguments may mention the type that it bounds. */
interface Bound {
  trait: Decl;
  read(): Type;
}

function boundsOf(type: Type, from: Decl, evaluation: Evaluation): Bound[] {
  if (type.is === 'intersection') return type.of.flatMap((part) => boundsOf(part, from, evaluation));
  if (type.is !== 'variable' && type.is !== 'instance') return [];
  const { decl } = type;
  const bounds: Bound[] = [];
  const add = (exprs: readonly Expr[], env?: Env): void => {
    for (const expr of exprs) {
      const trait = traitOf(expr, evaluation);
      if (trait)
        bounds.push({
          trait,
          read: () => (env ? substitute(evaluation.typeNamedBy(expr), env) : evaluation.typeNamedBy(expr)),
        });
    }
  };
  if (decl.kind === 'trait') {
    const own =
      type.is === 'instance'
        ? type
        : instance(decl, new Map([...openEnv(decl).keys()].map((key) => [key, variableOf(key)])));
    bounds.push({ trait: decl, read: () => own });
  } else add(decl.bases, type.is === 'instance' ? type.env : undefined);
  const isAbout = (left: Expr): boolean => {
    if (type.is === 'variable') return left.decl === decl || (decl.kind === 'trait' && isSelf(left));
    return (
      (left.target?.kind === 'builtin' ? left.target : left).name === decl.name &&
      sameType(evaluation.typeNamedBy(left), type)
    );
  };
  for (let holder: Decl | undefined = from; holder?.parent; holder = holder.parent) {
    for (const { type: left, bases } of evaluation.ownMembers(holder, wherePredicate))
      if (left && isAbout(left)) add(bases);
  }
  return bounds;
}

/** The traits that an abstract type is known to have, supertraits included. */
export const traitsOfBounds = (type: Type, from: Decl, evaluation: Evaluation): Decl[] =>
  boundsOf(type, from, evaluation).flatMap(({ trait }) => traitsUp(trait, evaluation));

/** A trait with its arguments, seen as one of its supertraits. Associated types that are given are carried along. */
function upcast(given: Instance, wanted: Decl, self: Type, evaluation: Evaluation, depth = 0): Instance {
  if (given.decl === wanted || depth > maxTypeDepth) return given;
  const base = supertraitsOf(given.decl).find((expr) => {
    const trait = traitOf(expr, evaluation);
    return trait && traitsUp(trait, evaluation).includes(wanted);
  });
  const next = substitute(evaluation.typeNamedBy(base), new Map(given.env).set(given.decl, self));
  if (next.is !== 'instance') return instance(wanted, openEnv(wanted));
  const associated = [...given.env].filter(([key]) => key.kind === 'type');
  return upcast(instance(next.decl, new Map([...next.env, ...associated])), wanted, self, evaluation, depth + 1);
}

function boundTo(type: Type, trait: Decl, from: Decl, evaluation: Evaluation): Instance | undefined {
  const matching = boundsOf(type, from, evaluation).filter((bound) =>
    traitsUp(bound.trait, evaluation).includes(trait),
  );
  if (matching.length === 0) return undefined;
  const envs = matching.flatMap((bound) => {
    const given = bound.read();
    return given.is === 'instance' ? [...upcast(given, trait, type, evaluation).env] : [];
  });
  return instance(trait, new Map([...openEnv(trait), ...envs.reverse()]));
}

function referentOf(type: Type, evaluation: Evaluation): Type {
  while (isReference(type, evaluation)) type = argumentsOf(type)[0];
  return type.is === 'intersection' ? referentOf(type.of[0], evaluation) : type;
}

function keyOf(type: Type, evaluation: Evaluation): string {
  if (type.is === 'external') return /\w*$/.exec(type.path)?.[0] ?? '';
  if (type.is === 'tuple') return 'tuple';
  if (type.is !== 'instance') return '';
  return standardName(type, evaluation) === 'integer' ? 'i32' : type.decl.name;
}

function implsNamed(evaluation: Evaluation, name: string): readonly Decl[] {
  const prelude = preludeNamed(name, evaluation).filter(({ kind }) => kind === 'extension');
  const language = preludeItem('Option', evaluation)?.file;
  return [
    ...prelude,
    ...usualFirst(language ? evaluation.extensionsNamed(evaluation.languageOf(language), name) : none, evaluation),
  ];
}

/** The impls that may be for this type in particular. */
export function implsFor(type: Type, from: Decl, evaluation: Evaluation): readonly Decl[] {
  const subject = referentOf(type, evaluation);
  const name = keyOf(subject, evaluation);
  if (name === '') return none;
  const listed = evaluation.remember(implsNamed, name, none);
  const inFunction = enclosing(
    from,
    ({ parent, kind }) =>
      (kind === 'function' || kind === 'method') &&
      !enclosing(parent, (outer) => outer.kind === 'function' || outer.kind === 'method'),
  );
  const local = inFunction ? evaluation.ownMembers(inFunction, name).filter(({ kind }) => kind === 'extension') : none;
  const installed =
    subject.is === 'instance' && evaluation.isInstalled(subject.decl)
      ? evaluation.remember(installedImpls, subject.decl, none)
      : none;
  return local.length + installed.length > 0 ? [...new Set([...local, ...installed, ...listed])] : listed;
}

export const blanketImpls = (evaluation: Evaluation): readonly Decl[] => evaluation.remember(implsNamed, blanket, none);

/** Whether a type can be what a pattern says, binding the parameters that `env` has. What is unknown fits anything. */
export function fits(pattern: Type, actual: Type, env: Map<Decl, Type>, evaluation: Evaluation, depth = 0): boolean {
  if (pattern.is === 'variable' && env.has(pattern.decl)) {
    env.set(pattern.decl, merged(env.get(pattern.decl) ?? unknown, actual, evaluation));
    return true;
  }
  if (
    depth > maxTypeDepth ||
    pattern.is === 'unknown' ||
    actual.is === 'unknown' ||
    actual.is === 'null' ||
    isProjection(pattern)
  )
    return true;
  const all = (patterns: readonly Type[], actuals: readonly Type[]): boolean =>
    patterns.every((part, i) => fits(part, actuals[i] ?? unknown, env, evaluation, depth + 1));
  if (pattern.is === 'intersection' || actual.is === 'intersection') {
    return fits(
      pattern.is === 'intersection' ? pattern.of[0] : pattern,
      actual.is === 'intersection' ? actual.of[0] : actual,
      env,
      evaluation,
      depth + 1,
    );
  }
  if (pattern.is === 'tuple')
    return actual.is === 'tuple' && pattern.of.length === actual.of.length && all(pattern.of, actual.of);
  if (pattern.is === 'external')
    return (
      actual.is === 'external' &&
      keyOf(pattern, evaluation) === keyOf(actual, evaluation) &&
      all(argumentsOf(pattern), argumentsOf(actual))
    );
  if (pattern.is !== 'instance' || actual.is !== 'instance') return sameType(pattern, actual);
  if (standardName(actual, evaluation) === 'integer') return /^[iu](\d|size)/.test(standardName(pattern, evaluation));
  return pattern.decl === actual.decl && all(argumentsOf(pattern), argumentsOf(actual));
}

const isOpen = (type: Type, env: Env): boolean => {
  if (type.is === 'variable') return env.get(type.decl)?.is === 'unknown';
  const parts = type.is === 'instance' ? [...type.env.values()] : 'of' in type ? type.of : [];
  return parts.some((part) => isOpen(part, env));
};

/** Binds the parameters in a bound's arguments from how a type has that trait. */
export function learnFromBound(
  bound: Type,
  subject: Type,
  env: Map<Decl, Type>,
  from: Decl,
  evaluation: Evaluation,
): void {
  if (bound.is === 'intersection')
    return bound.of.forEach((part) => learnFromBound(part, subject, env, from, evaluation));
  if (bound.is !== 'instance' || subject.is === 'unknown') return;
  for (const [key, pattern] of bound.env) {
    if (!isOpen(pattern, env)) continue;
    const given =
      key.kind === 'type'
        ? projection(subject, key, from, evaluation)
        : proofOf(subject, bound.decl, from, evaluation)?.trait.env.get(key);
    if (given) fits(pattern, given, env, evaluation);
  }
}

/** Each bound of a function or an impl, with the type that it is about. */
export function predicatesOf(decl: Decl, evaluation: Evaluation): { subject: Type; bound: Expr }[] {
  return typeParametersOf(decl).flatMap((parameter) =>
    parameter.bases.map((bound) => ({
      subject: parameter.type ? evaluation.typeNamedBy(parameter.type) : variableOf(parameter),
      bound,
    })),
  );
}

/** Finds the parameters that only bounds mention, such as the result of a closure. */
export function learnFromBounds(decl: Decl, env: Map<Decl, Type>, from: Decl, evaluation: Evaluation): void {
  for (const { subject, bound } of predicatesOf(decl, evaluation)) {
    const named = evaluation.typeNamedBy(bound);
    if (isOpen(named, env)) learnFromBound(named, instantiated(subject, env, from, evaluation), env, from, evaluation);
  }
}

/** Whether the impl's bounds can hold. Of a type that is not fully in view, that cannot be ruled out. */
export function boundsMayHold({ decl, env }: Instance, from: Decl, evaluation: Evaluation): boolean {
  return predicatesOf(decl, evaluation).every(({ subject, bound }) => {
    const trait = traitOf(bound, evaluation);
    if (!trait || (evaluation.isStandard(trait) && !neverDerived.has(trait.name))) return true;
    const type = instantiated(subject, env, from, evaluation);
    const isUnseen = type.is === 'unknown' || (type.is === 'external' && evaluation.isStandard(trait));
    return isUnseen || proofOf(type, trait, from, evaluation) !== undefined;
  });
}

/** The impl with its parameters bound, if it is for this type. */
export function implOn(impl: Decl, type: Type, evaluation: Evaluation): Instance | undefined {
  const env = openEnv(impl);
  const subject = evaluation.typeNamedBy(impl.type);
  return subject.is !== 'unknown' && fits(subject, type, env, evaluation) ? instance(impl, env) : undefined;
}

function closureAsFn(closure: Decl, trait: Decl, evaluation: Evaluation): Instance {
  const isPlain = closure.name === '' || typeParametersOf(closure).length === 0;
  const declared = parametersOf(closure).map(({ type }) => (isPlain ? evaluation.typeNamedBy(type) : unknown));
  const env = openEnv(trait);
  const [inputs, output] = env.keys();
  // The result is asked for only when it is needed, since a closure's body depends on the call that it is passed to.
  const result = (): Type => {
    if (closure.name === '' && !closure.type)
      return closure.values.reduce<Type>((type, value) => merged(type, evaluation.typeOf(value), evaluation), unknown);
    return has(closure, Flag.Async)
      ? unknown
      : substitute(evaluation.typeNamedBy(closure.type), openEnv(closure, closure.parent && openEnv(closure.parent)));
  };
  return instance(trait, env.set(inputs, { is: 'tuple', of: declared }).set(output, result()));
}

/** Every way in which a type has a trait; a trait with parameters may have several. */
export function proofsOf(type: Type, trait: Decl, from: Decl, evaluation: Evaluation): Proof[] {
  const solver = evaluation.searchState(solverState);
  if (solver.depth === 0) solver.steps = 0;
  if (type.is === 'unknown' || solver.depth >= maxSolveDepth || ++solver.steps > maxSolveSteps) return [];
  solver.depth++;
  try {
    const bound = isAbstract(withoutReferences(type, evaluation)) ? boundTo(type, trait, from, evaluation) : undefined;
    if (bound) return [{ trait: bound }];
    const through = (impls: readonly Decl[], alwaysCheck: boolean): Proof[] => {
      const matching = impls.flatMap(
        (impl) => (traitOf(impl.bases[0], evaluation) === trait && implOn(impl, type, evaluation)) || [],
      );
      const holding =
        matching.length > 1 || alwaysCheck
          ? matching.filter((impl) => boundsMayHold(impl, from, evaluation))
          : matching;
      return holding
        .map((impl) => ({ impl, trait: substitute(evaluation.typeNamedBy(impl.decl.bases[0]), impl.env) as Instance }))
        .filter((proof) => proof.trait.is === 'instance');
    };
    const own = through(implsFor(type, from, evaluation), false);
    if (own.length > 0) return own;
    const builtIn = evaluation.isStandard(trait) ? builtInProof(type, trait, from, evaluation) : undefined;
    return builtIn ? [builtIn] : through(blanketImpls(evaluation), true);
  } finally {
    solver.depth--;
  }
}

export const proofOf = (type: Type, trait: Decl, from: Decl, evaluation: Evaluation): Proof | undefined =>
  proofsOf(type, trait, from, evaluation).at(0);

/** Closures can be called, and references and boxes pass on what they hold. */
function builtInProof(type: Type, trait: Decl, from: Decl, evaluation: Evaluation): Proof | undefined {
  if (trait.name === 'Fn' && type.is === 'function') {
    const { decl, env } = type.overloads[0];
    return { trait: substitute(closureAsFn(decl, trait, evaluation), env) as Instance };
  }
  const holder = standardName(type, evaluation);
  if (!/^(Ref|RefMut|Box|Pin|Arc|Rc)$/.test(holder)) return undefined;
  const [inner] = argumentsOf(type);
  const giving = (associated: Type): Proof => ({ trait: instance(trait, new Map([[trait.children[0], associated]])) });
  if (trait.name === 'Deref') return giving(inner);
  const proof = neverDerived.has(trait.name) ? proofOf(inner, trait, from, evaluation) : undefined;
  if (!proof || trait.name !== 'IntoIterator' || !holder.startsWith('Ref') || proof.impl?.decl.name === blanket)
    return proof;
  const item = projection(inner, trait.children[0], from, evaluation);
  const borrow = (part: Type): Type => standard(holder, evaluation, part);
  return giving(
    item.is === 'tuple' && standardName(inner, evaluation).endsWith('Map')
      ? { is: 'tuple', of: item.of.map(borrow) }
      : borrow(item),
  );
}

/** A trait's associated type for one type. */
export function projection(type: Type, associated: Decl, from: Decl, evaluation: Evaluation, through?: Proof): Type {
  const trait = associated.parent;
  if (trait?.kind !== 'trait') return evaluation.typeNamedBy(associated.type);
  const proof = through ?? proofOf(type, trait, from, evaluation);
  const open = isAbstract(withoutReferences(type, evaluation))
    ? instance(associated, new Map([[trait, type]]))
    : unknown;
  const solver = evaluation.searchState(solverState);
  if (!proof || solver.depth >= maxSolveDepth) return open;
  solver.depth++;
  try {
    if (!proof.impl) return normalized(proof.trait.env.get(associated), from, evaluation) ?? open;
    const env = new Map(proof.impl.env);
    const written = evaluation.typeNamedBy(evaluation.ownMembers(proof.impl.decl, associated.name).at(0)?.type);
    if (isOpen(written, env)) learnFromBounds(proof.impl.decl, env, from, evaluation);
    return instantiated(written, env, from, evaluation);
  } finally {
    solver.depth--;
  }
}

function normalized(type: Type | undefined, from: Decl, evaluation: Evaluation): Type | undefined {
  return type && instantiated(type, new Map(), from, evaluation);
}

/** A type with its parameters replaced, and the associated types worked out that this makes known. */
export function instantiated(type: Type, env: Env, from: Decl, evaluation: Evaluation, depth = 0): Type {
  if (type.is === 'variable') return env.get(type.decl) ?? type;
  if (depth > maxTypeDepth) return unknown;
  const inner = (part: Type): Type => instantiated(part, env, from, evaluation, depth + 1);
  if (isProjection(type)) return projection(inner(subjectOf(type)), type.decl, from, evaluation);
  if (type.is === 'instance')
    return type.env.size === 0
      ? type
      : instance(type.decl, new Map([...type.env].map(([key, value]) => [key, inner(value)])));
  if (type.is === 'external') return type.args ? { ...type, args: type.args.map(inner) } : type;
  return type.is === 'tuple' || type.is === 'intersection' ? { is: type.is, of: type.of.map(inner) } : type;
}

/** The declaration of `name` in `head::name`, where the head is a type. */
export function associatedTypeOf(head: Expr, name: string, evaluation: Evaluation): Decl | undefined {
  const { owner } = head;
  const firstIn = (holders: readonly Decl[]): Decl | undefined =>
    holders.flatMap((holder) => evaluation.ownMembers(holder, name)).find(({ kind }) => kind === 'type');
  const named = head.kind === 'special' ? traitOf(head.args[0], evaluation) : undefined;
  if (named) return firstIn(traitsUp(named, evaluation));
  const impl = isSelf(head) ? enclosing(owner, ({ kind }) => kind === 'extension') : undefined;
  const implemented = traitOf(impl?.bases[0], evaluation);
  const inImpl = impl && firstIn([impl, ...(implemented ? traitsUp(implemented, evaluation) : none)]);
  return inImpl ?? firstIn(traitsOfBounds(evaluation.typeNamedBy(head), owner, evaluation));
}

/** A standard trait's associated type for a type, such as the `Item` of `IntoIterator`. */
export function standardProjection(type: Type, traitName: string, from: Decl, evaluation: Evaluation): Type {
  const associated = preludeItem(traitName, evaluation)?.children.find(({ kind }) => kind === 'type');
  return associated ? projection(type, associated, from, evaluation) : unknown;
}
