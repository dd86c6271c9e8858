/** All the types that a value may have, also where it is declared as `any`. Nothing is given unless all are known. */
import { Flag, has, isCallable, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { alternativesOf, instance, isDeferred, substitute, union, withEnv, type Type } from '../../languages/kit/types';
import type { Evaluator } from '../../resolve/evaluator';
import { expectedSignature } from '../../resolve/expected-types';
import { parameterType } from '../../resolve/overloads';

/** Variables, calls and members that are followed from one value. */
const maxSteps = 6;

export type Held = readonly Type[] | undefined;

/** What all the parts may hold. */
export function heldByAll<Part>(parts: readonly Part[] | undefined, held: (part: Part) => Held): Held {
  const found: Type[] = [];
  for (const part of parts ?? []) {
    const types = held(part);
    if (!types) return undefined;
    found.push(...types);
  }
  return parts && found;
}

/** The alternatives of a type, where a type parameter stands for all that its constraint allows. */
export function spelledOutType(ev: Evaluator, type: Type, steps = 0): Held {
  if (steps > maxSteps || type.is === 'unknown' || (type.is === 'external' && type.open)) return undefined;
  if (type.is === 'null') return [];
  if (type.is === 'union') return heldByAll(type.of, (part) => spelledOutType(ev, part, steps + 1));
  if (type.is === 'variable') return spelledOutType(ev, ev.bound(type), steps + 1);
  if (type.is === 'intersection' && !heldByAll(type.of, (part) => spelledOutType(ev, part, steps + 1)))
    return undefined;
  if (!isDeferred(type)) return [type];
  const widest = (given: Type): Type => union(alternativesOf(given).map((part) => ev.bound(part)));
  const env = new Map([...type.env].map(([parameter, given]) => [parameter, widest(given)]));
  return spelledOutType(ev, ev.bound(withEnv(type, env)), steps + 1);
}

/** Whether it may have keys that it does not declare. */
function isDictionary(ev: Evaluator, type: Type): boolean {
  if (type.is === 'intersection') return type.of.some((part) => isDictionary(ev, part));
  const { protocols, standard } = type.is === 'instance' ? ev.languageOf(type.decl.file) : {};
  if (type.is !== 'instance' || !protocols?.index) return false;
  const isSequence = type.decl.name === standard?.string || (standard?.list && ev.argumentsAs(type, standard.list));
  return !isSequence && Boolean(ev.memberOf(type, protocols.index, 'call')?.members.length);
}

/** The types' declarations of a name, if those without one cannot hold it either. */
export function declaredIn(ev: Evaluator, types: Held, name: string) {
  const found = types?.map((type) => ({ type, member: ev.memberOf(type, name, 'value') }));
  const isOpen = found?.some(({ type, member }) => !member?.members.length && isDictionary(ev, type));
  const declared = found?.flatMap(({ member }) => (member?.members.length ? member : []));
  return isOpen || !declared?.length ? undefined : declared;
}

/** A type argument that is unknown or `any` still keeps within its parameter's constraint. */
const generic = (type: Type): Type => (type.is === 'instance' ? instance(type.decl) : type);

/** What each type that has a member gives, by `use`, for that member's type. */
function heldThrough(ev: Evaluator, types: Held, name: string, use: (member: Type) => Type): Held {
  const of = (type: Type): Held => spelledOutType(ev, use(ev.typeOfResolution(ev.memberOf(type, name, 'value'))));
  const holders =
    declaredIn(ev, types, name) && types?.filter((type) => ev.memberOf(type, name, 'value')?.members.length);
  return heldByAll(holders, (type) => of(type) ?? of(generic(type)));
}

export const heldInMember = (ev: Evaluator, types: Held, name: string): Held =>
  heldThrough(ev, types, name, (type) => type);

/** The elements of those that are arrays. */
export function heldInElements(ev: Evaluator, types: Held): Held {
  if (types?.some((type) => isDictionary(ev, type) || type.is === 'external')) return undefined;
  const elementsOf = (type: Type): Held =>
    heldByAll(type.is === 'tuple' ? type.of : ev.argumentsAs(type, 'Array'), (one) => spelledOutType(ev, one));
  const lists = types?.filter((type) => type.is === 'tuple' || ev.argumentsAs(type, 'Array'));
  return lists?.length ? heldByAll(lists, (type) => elementsOf(type) ?? elementsOf(generic(type))) : undefined;
}

export function heldBy(ev: Evaluator, expr: Expr | undefined, steps = 0): Held {
  if (!expr || steps > maxSteps) return undefined;
  const declared = spelledOutType(ev, ev.typeOf(expr));
  if (declared || !ev.languageOf(expr.owner.file).structuralTypes) return declared;
  const follow = (value: Expr | undefined): Held => heldBy(ev, value, steps + 1);
  // Through `any`, an object or a collection may since have been given anything.
  const isFillable = (type: Type): boolean =>
    type.is !== 'instance' || type.decl.kind === 'object' || (ev.isStandard(type.decl) && type.env.size > 0);
  const behindAny = (value: Expr): Held => {
    const types = follow(value);
    return types?.some(isFillable) ? undefined : types;
  };
  switch (expr.kind) {
    case 'cast':
      return expr.args[0]?.kind === 'unknown' ? follow(expr.target) : undefined;
    case 'union':
      return heldByAll(expr.args, follow);
    case 'member':
      return heldInMember(ev, follow(expr.target), expr.name);
    case 'element':
      return heldInElements(ev, follow(expr.target));
    case 'index':
      return expr.args[0]?.name === 'Number' ? heldInElements(ev, follow(expr.target)) : undefined;
    case 'name': {
      const decl = ev.resolve(expr)?.members.at(0)?.decl;
      if (decl?.kind === 'parameter') return handedToCallback(ev, decl);
      return decl?.kind === 'constant' && decl.values.length > 0 ? heldByAll(decl.values, behindAny) : undefined;
    }
    case 'call': {
      const callees = expr.target && ev.resolve(expr.target);
      if (expr.target?.kind === 'member' && !callees?.members.length)
        return heldThrough(ev, follow(expr.target.target), expr.target.name, (method) => ev.resultOf(method, expr));
      const bodies = [callees, ...(callees?.others ?? [])].map((one) =>
        one?.members.map(({ decl }) => decl).find((decl) => isCallable(decl.kind) && !has(decl, Flag.Abstract)),
      );
      return heldByAll(bodies, (body) =>
        body && returnsAsWritten(ev, body) ? heldByAll(body.values, behindAny) : undefined,
      );
    }
    default:
      return undefined;
  }
}

/** Whether a call of it gives what its own `return` statements do, and no override runs in its place. */
function returnsAsWritten({ project: { program } }: Evaluator, callee: Decl): boolean {
  if (callee.file.origin !== 'workspace' || has(callee, Flag.Async | Flag.Generator | Flag.Getter)) return false;
  const symbol = program.symbolOf(callee);
  const isOverridden = symbol >= 0 && program.graph.edgesTo(symbol).some(({ kind }) => kind === 'overrides');
  return callee.values.length > 0 && callee.decorators.length === 0 && !isOverridden;
}

/** A callback gets what its caller declares, whatever it says itself. */
function handedToCallback(ev: Evaluator, parameter: Decl): Held {
  const { parent } = parameter;
  if (!parent || parent.name !== '' || parameter.values.length > 0 || has(parameter, Flag.Rest)) return undefined;
  const signature = expectedSignature(ev, parent);
  const given = (owner: Decl): Decl[] => parametersOf(owner).filter((one) => !has(one, Flag.Receiver));
  const source = signature && given(signature.decl).at(given(parent).indexOf(parameter));
  return source && spelledOutType(ev, substitute(parameterType(ev, source), signature.env));
}
