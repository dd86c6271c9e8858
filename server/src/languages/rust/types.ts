import { enclosing, isClassLike, typeParametersOf, type Decl } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { external, instance, unknown, type Env, type Instance, type Type } from '../kit/types';
import { wherePredicate } from './flags';
import { preludeItem } from './standard';

// A trait as a bound, `dyn Trait` and `impl Trait` are all instances of the trait, whose env also holds the associated
// types that are given. `T::Item`, while `T` is not known, is an instance of `Item` with its trait bound to `T`.

export const genericsOf = (decl: Decl): Decl[] => typeParametersOf(decl).filter(({ name }) => name !== wherePredicate);
export const variableOf = (decl: Decl): Type => ({ is: 'variable', decl });

/** An env in which a declaration's type parameters are still to be found. */
export const openEnv = (decl: Decl, outer?: Env): Map<Decl, Type> => {
  const env = new Map(outer);
  for (const parameter of genericsOf(decl)) env.set(parameter, unknown);
  return env;
};

export function argumentsOf(type: Type): readonly Type[] {
  if (type.is === 'instance') return genericsOf(type.decl).map((parameter) => type.env.get(parameter) ?? unknown);
  return type.is === 'external' ? (type.args ?? []) : [];
}

export function standard(name: string, evaluation: Evaluation, ...typeArguments: Type[]): Type {
  const decl = preludeItem(name, evaluation);
  return decl
    ? instance(decl, new Map(genericsOf(decl).map((parameter, i) => [parameter, typeArguments[i] ?? unknown])))
    : external(`#${name}`);
}

/** The name of the prelude's type that this is, or the empty string. */
export const standardName = (type: Type, evaluation: Evaluation): string =>
  type.is === 'instance' && evaluation.isStandard(type.decl) ? type.decl.name : '';

export const isReference = (
  type: Type,
  evaluation: Evaluation,
): type is Instance & { decl: { name: 'Ref' | 'RefMut' } } => /^Ref(Mut)?$/.test(standardName(type, evaluation));

export function withoutReferences(type: Type, evaluation: Evaluation): Type {
  while (isReference(type, evaluation)) type = argumentsOf(type)[0];
  return type;
}

export function futureOf(output: Type, evaluation: Evaluation): Type {
  const future = preludeItem('Future', evaluation);
  return future ? instance(future, new Map([[future.children[0], output]])) : unknown;
}

export function selfTypeIn(from: Decl, evaluation: Evaluation): Type {
  const holder = enclosing(
    from,
    ({ kind, parent }) => kind === 'extension' || (isClassLike(kind) && parent?.kind !== 'enum'),
  );
  if (!holder) return unknown;
  if (holder.kind === 'extension') return evaluation.typeNamedBy(holder.type);
  return holder.kind === 'trait'
    ? variableOf(holder)
    : instance(holder, new Map(genericsOf(holder).map((decl) => [decl, variableOf(decl)])));
}

/** Types are only ever partly known; this fills the gaps of one from another. */
export function merged(type: Type, other: Type, evaluation: Evaluation, depth = 0): Type {
  const name = standardName(type, evaluation);
  if (type.is === 'unknown' || type.is === 'null') return other.is === 'null' ? type : other;
  if (depth > 6 || type === other) return type;
  if (name === 'integer') return /^[iu](\d|size)/.test(standardName(other, evaluation)) ? other : type;
  if (name === 'Collected' && other.is === 'instance')
    return standardName(other, evaluation) === name ? type : merged(other, type, evaluation, depth);
  const fill = (part: Type, from: Type | undefined): Type => (from ? merged(part, from, evaluation, depth + 1) : part);
  if (type.is === 'tuple' && other.is === 'tuple')
    return { is: 'tuple', of: type.of.map((part, i) => fill(part, other.of[i])) };
  if (type.is !== 'instance' || other.is !== 'instance' || type.env.size === 0) return type;
  if (type.decl === other.decl)
    return instance(type.decl, new Map([...type.env].map(([key, value]) => [key, fill(value, other.env.get(key))])));
  if (standardName(other, evaluation) !== 'Collected' || name === '') return type;
  const [item] = argumentsOf(other);
  const [first, second] = argumentsOf(type);
  if (name === 'Result' || name === 'Option') {
    return standard(name, evaluation, fill(first, standard('Collected', evaluation, argumentsOf(item)[0])), second);
  }
  return item.is === 'tuple' && second
    ? standard(name, evaluation, fill(first, item.of[0]), fill(second, item.of[1]))
    : standard(name, evaluation, fill(first, item), second);
}

export function hasGaps(type: Type, depth = 0): boolean {
  if (type.is === 'unknown') return true;
  const parts = type.is === 'instance' ? [...type.env.values()] : type.is === 'tuple' ? type.of : [];
  return depth < 3 && parts.some((part) => hasGaps(part, depth + 1));
}
