import { isClassLike, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { external, externalStep, instance, substitute, unknown, type Type } from '../kit/types';
import { externalGlobOf, isDecl, itemAt, type Item } from './items';
import { isOtherStandardName } from './standard';
import { associatedTypeOf, projection, traitsUp } from './traits';
import { genericsOf, openEnv, selfTypeIn, standard, variableOf } from './types';

// The types that paths in annotations name.

/** An item with type arguments. Where none are written in a value, they are inferred rather than the defaults. */
export function applied(item: Item, given: readonly Expr[], evaluation: Evaluation, useDefaults = true): Type {
  const positional = given.filter(({ kind }) => kind !== 'keyword').map((argument) => evaluation.typeNamedBy(argument));
  if (!isDecl(item)) return positional.length > 0 ? { ...item, args: positional } : item;
  if (item.kind === 'typeParameter') return variableOf(item);
  if (!isClassLike(item.kind) && item.kind !== 'type') return unknown;
  const env = openEnv(item);
  genericsOf(item).forEach((parameter, i) => {
    const fallback = useDefaults && item.kind !== 'trait' ? parameter.values.at(0) : undefined;
    env.set(parameter, positional[i] ?? substitute(evaluation.typeNamedBy(fallback), env));
  });
  if (item.kind === 'type') return substitute(evaluation.typeNamedBy(item.type), env);
  for (const { name, target } of given.filter(({ kind }) => kind === 'keyword')) {
    const associated = traitsUp(item, evaluation).flatMap((trait) => evaluation.ownMembers(trait, name));
    if (associated.length > 0) env.set(associated[0], evaluation.typeNamedBy(target));
  }
  return instance(item, env);
}

function typeAt(path: Expr, given: readonly Expr[], evaluation: Evaluation): Type {
  const { name, target, owner } = path;
  if (path.kind === 'builtin')
    return standard(name, evaluation, ...given.map((argument) => evaluation.typeNamedBy(argument)));
  if (path.kind === 'name' && name === 'Self') return selfTypeIn(owner, evaluation);
  if (name === '_') return unknown;
  const item = itemAt(path, 'type', evaluation);
  if (item) return applied(item, given, evaluation);
  if (path.kind === 'name') {
    const glob = externalGlobOf(owner, evaluation);
    return isOtherStandardName(name)
      ? external(`#${name}`)
      : glob
        ? applied(externalStep(glob, name), given, evaluation)
        : unknown;
  }
  const associated = target && associatedTypeOf(target, name, evaluation);
  return associated ? projection(evaluation.typeNamedBy(target), associated, owner, evaluation) : unknown;
}

export function typeNamedBy(expr: Expr, evaluation: Evaluation): Type | undefined {
  if (expr.kind === 'apply' && expr.target) return typeAt(expr.target, expr.args, evaluation);
  if (expr.kind === 'name' || expr.kind === 'member' || expr.kind === 'builtin') return typeAt(expr, [], evaluation);
  return expr.kind === 'special' && expr.name === 'as' ? evaluation.typeNamedBy(expr.target) : undefined;
}
