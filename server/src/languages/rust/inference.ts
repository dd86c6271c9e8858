import { enclosing, Flag, has, isCallable, parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { externalStep, instance, unknown, type Member, type Type } from '../kit/types';
import { dereferences, fieldOf } from './methods';
import { isPath } from './paths';
import { preludeItem } from './standard';
import {
  fits,
  instantiated,
  isAbstract,
  learnFromBound,
  learnFromBounds,
  predicatesOf,
  proofOf,
  traitOf,
} from './traits';
import {
  argumentsOf,
  futureOf,
  genericsOf,
  hasGaps,
  isReference,
  merged,
  openEnv,
  standardName,
  withoutReferences,
} from './types';

// What calls give, and what they expect of their arguments.

const isClosure = (expr: Expr): boolean =>
  expr.kind === 'special' && expr.target ? isClosure(expr.target) : expr.kind === 'decl';
const withoutTurbofish = (callee: Expr): Expr => (callee.kind === 'apply' && callee.target ? callee.target : callee);

/** A function, struct or variant with the types that a call's arguments must have. */
interface Callee {
  decl: Decl;
  env: Map<Decl, Type>;
  /** For each of the call's arguments. */
  wanted: (Decl | undefined)[];
}

function calleeOf(call: Expr, evaluation: Evaluation): Callee | undefined {
  if (!call.target) return undefined;
  const site = withoutTurbofish(call.target);
  const member: Member | undefined =
    site.kind === 'name' || site.kind === 'member' ? evaluation.resolve(site)?.members.at(0) : undefined;
  let decl = member?.decl;
  let env = new Map(member?.env);
  if (call.kind === 'new' && decl?.kind !== 'struct') {
    const type = evaluation.typeNamedBy(call.target);
    [decl, env] = type.is === 'instance' ? [type.decl, new Map(type.env)] : [undefined, env];
  }
  if (!decl || (decl.kind !== 'struct' && !isCallable(decl.kind))) return undefined;
  const generic = decl.parent?.kind === 'enum' ? decl.parent : decl;
  const given = call.target.kind === 'apply' ? call.target.args : [];
  genericsOf(generic).forEach((parameter, i) =>
    env.set(
      parameter,
      given[i] ? evaluation.typeNamedBy(given[i]) : (decl.kind === 'struct' && env.get(parameter)) || unknown,
    ),
  );
  if (decl.kind === 'struct') {
    const field = (argument: Expr, i: number): Decl | undefined =>
      evaluation.ownMembers(decl, call.kind === 'new' ? argument.name : String(i)).at(0);
    return { decl, env, wanted: call.args.map(field) };
  }
  return { decl, env, wanted: parametersOf(decl).slice(site.kind === 'member' && !isPath(site) ? 1 : 0) };
}

/** Binds type parameters from an argument, which may be dereferenced or borrowed again on the way in. */
function learn(pattern: Type, given: Type, env: Map<Decl, Type>, from: Decl, evaluation: Evaluation): void {
  if (pattern.is !== 'variable' && isAbstract(pattern)) return learnFromBound(pattern, given, env, from, evaluation);
  if (!isReference(pattern, evaluation) || !isReference(given, evaluation))
    return void fits(pattern, given, env, evaluation);
  const [wanted] = argumentsOf(pattern);
  if (wanted.is === 'variable' || isAbstract(wanted))
    return learn(wanted, argumentsOf(given)[0], env, from, evaluation);
  dereferences(given, from, evaluation).some((step) => fits(wanted, step, env, evaluation));
}

/** Infers a call's type arguments. With `before`, that closure and those after it are left out: they depend on this. */
function inferred(call: Expr, callee: Callee, evaluation: Evaluation, before?: Expr): Map<Decl, Type> {
  const { decl, env, wanted } = callee;
  const isOpen = (): boolean => [...env.values()].some((type) => hasGaps(type));
  const limit = before ? call.args.indexOf(before) : call.args.length;
  for (const [i, argument] of call.args.entries()) {
    if (!isOpen()) return env;
    const value = argument.kind === 'keyword' ? (argument.target ?? argument) : argument;
    const type = wanted[i]?.type;
    if (type && argument !== before && (i < limit || !isClosure(value))) {
      const pattern = evaluation.typeNamedBy(type);
      if (mentions(pattern, env)) learn(pattern, evaluation.typeOf(value), env, call.owner, evaluation);
    }
  }
  for (const holder of [decl, decl.parent]) {
    if (holder && isOpen() && (holder === decl || holder.kind === 'extension'))
      learnFromBounds(holder, env, call.owner, evaluation);
  }
  return env;
}

function mentions(type: Type, env: Map<Decl, Type>): boolean {
  if (type.is === 'variable') return hasGaps(env.get(type.decl) ?? type);
  return (type.is === 'instance' ? [...type.env.values()] : 'of' in type ? type.of : argumentsOf(type)).some((part) =>
    mentions(part, env),
  );
}

/** What calling a closure or another value gives. */
function resultOfValue(callee: Type, call: Expr, evaluation: Evaluation): Type {
  // What is generic may give one of the workspace's own values, and only what makes itself surely does not.
  if (callee.is === 'external') {
    const isGeneric = call.target?.kind === 'apply' || (call.args.length > 0 && !/[#.][A-Z]\w*\./.test(callee.path));
    return externalStep(callee, '()', callee.open || isGeneric);
  }
  const trait = preludeItem('Fn', evaluation);
  const proof = trait && proofOf(callee, trait, call.owner, evaluation);
  return proof ? instantiated(argumentsOf(proof.trait)[1], new Map(), call.owner, evaluation) : unknown;
}

export function resultOf(call: Expr, evaluation: Evaluation): Type {
  const callee = calleeOf(call, evaluation);
  if (!callee) {
    if (call.kind === 'new' || !call.target) return evaluation.typeNamedBy(call.target);
    return resultOfValue(evaluation.typeOf(withoutTurbofish(call.target)), call, evaluation);
  }
  const { decl } = callee;
  if (decl.kind === 'struct') {
    const made = decl.parent?.kind === 'enum' ? decl.parent : decl;
    const env = inferred(call, callee, evaluation);
    return instance(made, new Map(genericsOf(made).map((parameter) => [parameter, env.get(parameter) ?? unknown])));
  }
  const declared: Type = decl.type ? evaluation.typeNamedBy(decl.type) : { is: 'tuple', of: [] };
  const env = mentions(declared, callee.env) ? inferred(call, callee, evaluation) : callee.env;
  let result = instantiated(declared, env, call.owner, evaluation);
  if (standardName(result, evaluation) === 'Collected' && call.target?.kind === 'apply') {
    result = merged(evaluation.typeNamedBy(call.target.args[0]), result, evaluation);
  }
  return has(decl, Flag.Async) ? futureOf(result, evaluation) : result;
}

function expectedOfArgument(call: Expr, argument: Expr, evaluation: Evaluation): Type {
  const callee = calleeOf(call, evaluation);
  const type = callee?.wanted[call.args.indexOf(argument)]?.type;
  if (!callee || !type) return unknown;
  const pattern = evaluation.typeNamedBy(type);
  const value = argument.kind === 'keyword' ? (argument.target ?? argument) : argument;
  if (!isClosure(value)) {
    const isWrapper = callee.decl.kind === 'struct' && callee.decl.parent?.kind === 'enum';
    const whole = isWrapper ? expectedType(call, evaluation) : unknown;
    return instantiated(
      pattern,
      whole.is === 'instance' && whole.decl === callee.decl.parent ? whole.env : callee.env,
      call.owner,
      evaluation,
    );
  }
  const env = inferred(call, callee, evaluation, argument);
  const parameter = withoutReferences(pattern, evaluation);
  const holders = [callee.decl, callee.decl.parent ?? callee.decl];
  const bound = holders
    .flatMap((holder) => predicatesOf(holder, evaluation))
    .find(
      ({ subject, bound }) =>
        subject.is === 'variable' &&
        parameter.is === 'variable' &&
        subject.decl === parameter.decl &&
        traitOf(bound, evaluation)?.name === 'Fn',
    );
  return instantiated(bound ? evaluation.typeNamedBy(bound.bound) : pattern, env, call.owner, evaluation);
}

/** What the place of an expression says of its type. */
export function expectedType(expr: Expr, evaluation: Evaluation): Type {
  const { parent, holder } = expr;
  if (holder?.type && holder.values.includes(expr)) return evaluation.typeNamedBy(holder.type);
  if (!parent) return unknown;
  if (parent.kind === 'union' || parent.kind === 'keyword') return expectedType(parent, evaluation);
  if (parent.kind === 'assign' && parent.target && parent.target !== expr) return evaluation.typeOf(parent.target);
  if (parent.kind === 'special' && parent.name.startsWith('&'))
    return withoutReferences(expectedType(parent, evaluation), evaluation);
  if (parent.kind === 'spread' && parent.parent) return evaluation.typeNamedBy(parent.parent.target);
  if ((parent.kind !== 'call' && parent.kind !== 'new') || parent.target === expr) return unknown;
  const expected = expectedOfArgument(parent, expr, evaluation);
  // `Box::new(|x| ...)` is given what its own place expects.
  if (expected.is !== 'unknown' || !isClosure(expr) || !/^(new|pin|Some)$/.test(parent.target?.name ?? ''))
    return expected;
  return argumentsOf(expectedType(parent, evaluation))[0] ?? unknown;
}

/** The inputs of the closure type that a closure is written to fit. */
export function inputsOf(evaluation: Evaluation, closure: Decl): readonly Type[] {
  const trait = preludeItem('Fn', evaluation);
  const from = enclosing(closure, ({ name }) => name !== '') ?? closure;
  const proof = closure.expr && trait && proofOf(expectedType(closure.expr, evaluation), trait, from, evaluation);
  const inputs = proof && argumentsOf(proof.trait)[0];
  return inputs?.is === 'tuple' ? inputs.of : [];
}

/** The type of a field, or of a part of a tuple. */
export function typeOfField(whole: Type, name: string, from: Decl, evaluation: Evaluation): Type {
  const { members, type } = fieldOf(whole, name, from, evaluation);
  const field = members.at(0);
  return field
    ? instantiated(evaluation.typeNamedBy(field.decl.type), openEnvOf(field), from, evaluation)
    : (type ?? unknown);
}

const openEnvOf = ({ decl, env }: Member): Map<Decl, Type> =>
  new Map([...(decl.parent ? openEnv(decl.parent) : []), ...env]);
