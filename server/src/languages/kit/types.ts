import { Flag, has, none, type Decl, type Expr } from '../../facts/facts';

/** Values for type parameters. A class or trait as the key stands for the type of `this`. */
export type Env = ReadonlyMap<Decl, Type>;

/** A declaration together with the type arguments of what it was found in. */
export interface Member {
  decl: Decl;
  env: Env;
}

export type Type =
  | { is: 'unknown' }
  | { is: 'null' }
  | External
  | Instance
  | Static
  | { is: 'function'; overloads: readonly Member[]; receiver?: Type }
  /** A name that several files declare members under. It may turn out to be outside the workspace. */
  | { is: 'package'; name: string }
  /** A type parameter, or with a class as `decl`, the type of `this`. */
  | { is: 'variable'; decl: Decl }
  | { is: 'union' | 'intersection' | 'tuple'; of: readonly Type[] };

export interface Instance extends Member {
  is: 'instance';
  /** The one value that it can have, in a language with literal types. */
  literal?: string;
}

/** A class, module or namespace itself rather than a value of it. */
export interface Static extends Member {
  is: 'static';
  literal?: undefined;
}

/** Declared outside the workspace. */
export interface External {
  is: 'external';
  /** The module and the steps from there: `axios#create().get`, or `#fetch` for a global. */
  path: string;
  /** It may be one of the workspace's own values coming back, as from `container.get(Service)`. */
  open: boolean;
  args?: readonly Type[];
  /** What iterating over it gives, where a framework says so. */
  element?: Type;
}

/** What a name or member means: declarations, or just a type, as for a module or anything external. */
export interface Resolution {
  members: readonly Member[];
  receiver?: Type;
  type?: Type;
  /**
   * Nothing was found and this is a likely explanation, such as an external base class. Any real match found later
   * wins.
   */
  assumed?: boolean;
  /** Its meanings in the other types of a union. */
  others?: readonly Resolution[];
}

/** One overload as a call uses it. */
export interface Signature extends Member {
  receiver?: Type;
  /** Another overload fits as well, for all that is known of the arguments. */
  isGuess?: boolean;
}

export const unknown: Type = { is: 'unknown' };
export const nullType: Type = { is: 'null' };
export const noEnv: Env = new Map();

// Constructors that give each kind of type one V8 shape. Object spread is many times slower, and makes another shape.

export const instance = (decl: Decl, env = noEnv, literal?: string): Instance => ({
  is: 'instance',
  decl,
  env,
  literal,
});
export const staticOf = (decl: Decl, env = noEnv): Type => ({ is: 'static', decl, env, literal: undefined });
export const withEnv = (type: Instance | Static, env: Env): Type =>
  type.is === 'static' ? staticOf(type.decl, env) : instance(type.decl, env, type.literal);
export const functionOf = (overloads: readonly Member[], receiver?: Type): Type => ({
  is: 'function',
  overloads,
  receiver,
});
export const external = (path: string, open = false, args?: readonly Type[]): External => ({
  is: 'external',
  path,
  open,
  args,
  element: undefined,
});
/** An external collection or query of these elements. It keeps the path that was found for it. */
export const collectionOf = (element: Type, found: Type): External => ({
  ...external(found.is === 'external' ? found.path : '', true),
  element,
});
export const resolution = (
  members: readonly Member[],
  receiver?: Type,
  type?: Type,
  assumed = false,
  others?: readonly Resolution[],
): Resolution => ({ members, receiver, type, assumed, others });
export const resolvedToType = (type: Type, assumed = false, receiver?: Type): Resolution =>
  resolution(none, receiver, type, assumed);
export const resolvedToDecls = (decls: readonly Decl[], env = noEnv): Resolution | undefined =>
  decls.length > 0 ? resolution(decls.map((decl) => ({ decl, env }))) : undefined;

/** Paths stop growing here, so that a long fluent chain stays cheap. */
const maxPathLength = 240;

/** An external thing's member, or with `()` the result of calling it. */
export function externalStep(from: External, step: string, open = from.open): External {
  if (from.path.length > maxPathLength) return external(from.path, open);
  const joint = !from.path.includes('#') ? '#' : step === '()' || from.path.endsWith('#') ? '' : '.';
  return external(from.path + joint + step, open);
}

/** Alternatives kept in a union; each multiplies the lookups made on it. `unknown` stands for the rest. */
const maxAlternatives = 12;

/** Null drops out, since nothing can be called on it. */
export function union(types: readonly Type[]): Type {
  if (types.length === 1) return types[0];
  const of: Type[] = [];
  let isCut = false;
  for (const whole of types) {
    for (const type of alternativesOf(whole)) {
      if (isCut || type.is === 'null' || of.some((other) => sameType(type, other))) continue;
      if (of.length < maxAlternatives) of.push(type);
      else isCut = true;
    }
  }
  // With values left out, the literals that were kept would claim too much.
  if (of.length === maxAlternatives && of.some((type) => type.is === 'instance' && type.literal !== undefined)) {
    return union(types.flatMap(alternativesOf).map(widened));
  }
  if (isCut && !of.some((type) => type.is === 'unknown')) of.push(unknown);
  if (of.length === 0) return types.length > 0 ? nullType : unknown;
  return of.length === 1 ? of[0] : { is: 'union', of };
}

/** The type of a literal's elements, of which only the first are evaluated. `unknown` stands for the others. */
export function unionOfFirst(elements: readonly Expr[], count: number, typeOf: (element: Expr) => Type): Type {
  const isPlain = ({ kind, args }: Expr): boolean =>
    kind === 'string' || kind === 'null' || (kind === 'literal' && args.every(isPlain));
  const types = elements.slice(0, count).map(typeOf);
  return union(elements.slice(count).every(isPlain) ? types : [...types, unknown]);
}

export const isDeferred = (type: Type): type is Instance & { isDeferred: true } =>
  type.is === 'instance' && has(type.decl, Flag.Deferred);

export const widened = (type: Type): Type =>
  type.is === 'instance' && type.literal !== undefined ? instance(type.decl, type.env) : type;
export const alternativesOf = (type: Type): readonly Type[] => (type.is === 'union' ? type.of : [type]);

export function sameType(a: Type, b: Type, depth = 0): boolean {
  if (a === b) return true;
  if (a.is !== b.is || depth > 4) return false;
  if (a.is === 'instance' && b.is === 'instance' && a.literal !== b.literal) return false;
  if ('env' in a && 'env' in b) {
    return (
      a.decl === b.decl &&
      a.env.size === b.env.size &&
      [...a.env].every(([key, value]) => sameType(value, b.env.get(key) ?? unknown, depth + 1))
    );
  }
  if ('of' in a && 'of' in b)
    return a.of.length === b.of.length && a.of.every((part, i) => sameType(part, b.of[i], depth + 1));
  if (a.is === 'variable' && b.is === 'variable') return a.decl === b.decl;
  if (a.is === 'external' && b.is === 'external')
    return a.path === b.path && sameType(a.element ?? unknown, b.element ?? unknown, depth + 1);
  if (a.is === 'package' && b.is === 'package') return a.name === b.name;
  return a.is === 'unknown' || a.is === 'null';
}

/** Deeper type arguments become unknown, which ends recursive types. */
const maxTypeDepth = 8;

export function substitute(type: Type, env: Env, depth = 0): Type {
  if (env.size === 0) return type;
  if (depth > maxTypeDepth) return unknown;
  switch (type.is) {
    case 'variable':
      return env.get(type.decl) ?? type;
    case 'instance':
    case 'static':
      // An anonymous or local type may mention the type parameters around it.
      if (type.decl.name === '' || has(type.decl, Flag.Local)) return withEnv(type, closeOver(type.env, env, depth));
      return type.env.size === 0 ? type : withEnv(type, substituteEnv(type.env, env, depth));
    case 'function':
      return functionOf(
        type.overloads.map((overload) => ({ decl: overload.decl, env: closeOver(overload.env, env, depth) })),
        type.receiver,
      );
    case 'union':
      return union(type.of.map((part) => substitute(part, env, depth + 1)));
    case 'intersection':
    case 'tuple':
      return { is: type.is, of: type.of.map((part) => substitute(part, env, depth + 1)) };
    case 'external':
      if (type.element) return collectionOf(substitute(type.element, env, depth + 1), type);
      return type.args
        ? external(
            type.path,
            type.open,
            type.args.map((part) => substitute(part, env, depth + 1)),
          )
        : type;
    default:
      return type;
  }
}

export function substituteEnv(inner: Env, env: Env, depth = 0): Map<Decl, Type> {
  const result = new Map<Decl, Type>();
  for (const [key, value] of inner) result.set(key, substitute(value, env, depth + 1));
  return result;
}

function closeOver(inner: Env, env: Env, depth: number): Env {
  return inner.size === 0 ? env : joinEnvs(env, substituteEnv(inner, env, depth + 2));
}

/** A new map with the bindings of both, where the second's win. */
export function joinEnvs(first: Env, second: Env = noEnv): Map<Decl, Type> {
  const joined = new Map<Decl, Type>();
  if (first.size > 0) for (const [key, value] of first) joined.set(key, value);
  if (second.size > 0) for (const [key, value] of second) joined.set(key, value);
  return joined;
}
