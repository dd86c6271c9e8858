import { Flag, has, isClassLike, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { external, instance, staticOf, substitute, union, unknown, type Type } from '../kit/types';
import { Component } from './flags';
import { primitive, Standard } from './standard';
import { ancestorsOf, commonType, isMethod, isString, unboxed, widens } from './types';

const tests = new Set(['==', '!=', '===', '!==', '<', '<=', '>', '>=', '&&', '||', '!']);

/** Arithmetic gives the wider of its operands, and at least an `int`. */
function typeOfOperator({ name, args, owner }: Expr, evaluation: Evaluation): Type {
  const language = evaluation.languageOf(owner.file);
  if (tests.has(name)) return evaluation.standard(language, primitive('boolean'));
  const isText = (side: Expr): boolean => side.kind === 'string' || side.kind === 'template';
  if (name === '+' && language.name === 'java' && args.some(isText))
    return evaluation.standard(language, Standard.string);
  const sides = (name.startsWith('<<') || name.startsWith('>>') ? args.slice(0, 1) : args).map((side) =>
    evaluation.bound(evaluation.typeOf(side)),
  );
  if (name === '+' && (language.name === 'java' ? sides : sides.slice(0, 1)).some(isString))
    return evaluation.standard(language, Standard.string);
  const numbers = sides.flatMap((side) => unboxed(side) ?? []);
  if (numbers.includes('Boolean')) return evaluation.standard(language, primitive('boolean'));
  if (numbers.length === sides.length || numbers.includes('Double')) {
    return evaluation.standard(
      language,
      `primitive.${numbers.reduce((widest, next) => (widens(widest, next) ? next : widest), 'Int')}`,
    );
  }
  return language.name === 'java' ? external('#number()') : sides[0];
}

/** The part at a position of a record, a data class or a case class. */
export function componentOf(whole: Type, position: number, evaluation: Evaluation): Type | undefined {
  const type = evaluation.bound(whole);
  if (type.is !== 'instance') return undefined;
  const field = evaluation
    .allMembers(type.decl)
    .filter((member) => has(member, Component))
    .at(position);
  return field && substitute(evaluation.typeOfDecl(field), type.env);
}

/** In `case Some(x)`, the pattern's type takes its arguments from the value that is matched. */
function patternType({ target, args }: Expr, evaluation: Evaluation): Type {
  const named = evaluation.typeNamedBy(target);
  if (named.is !== 'instance' || named.env.size > 0 || args.length === 0) return named;
  const parameters = evaluation.typeParametersOf(named.decl);
  if (parameters.length === 0) return named;
  const matched = evaluation.bound(evaluation.typeOf(args[0]));
  const env = new Map<(typeof parameters)[number], Type>();
  const generic = instance(named.decl, new Map(parameters.map((decl) => [decl, { is: 'variable', decl }])));
  const shared = ancestorsOf(generic, evaluation).find(
    (type) => type.is === 'instance' && matched.is === 'instance' && type.decl === matched.decl,
  );
  if (shared) evaluation.unify(shared, matched, env);
  return instance(named.decl, new Map(parameters.map((decl) => [decl, env.get(decl) ?? unknown])));
}

function typeOfSpecial(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { name, target } = expr;
  if (!target) return undefined;
  if (name.startsWith('component '))
    return componentOf(patternType(expr, evaluation), Number(name.split(' ')[1]), evaluation);
  if (name === '::') return evaluation.typeOf(target);
  if (name !== '::new' && name !== 'this' && name !== 'super') return undefined;
  const named = evaluation.typeNamedBy(target);
  if (named.is !== 'instance') return named;
  if (name === '::new') return staticOf(named.decl, named.env);
  let around = expr.owner.parent;
  while (around && around !== named.decl) around = around.parent;
  // `Outer.super` is the base of that class, and `Interface.super` the interface itself.
  if (name === 'this' || !around) return name === 'this' ? { is: 'variable', decl: named.decl } : named;
  return evaluation.ancestry(named).at(1) ?? unknown;
}

export function typeOf(expr: Expr, evaluation: Evaluation): Type | undefined {
  switch (expr.kind) {
    case 'operator':
      return typeOfOperator(expr, evaluation);
    case 'union':
      return commonType(union(expr.args.map((part) => evaluation.typeOf(part))), expr.owner, evaluation);
    case 'assign':
      return expr.target && evaluation.typeOf(expr.target);
    case 'special':
      return typeOfSpecial(expr, evaluation);
    case 'call':
      return typeOfGetClass(expr, evaluation) ?? typeOfAccessorCall(expr, evaluation);
    default:
      return undefined;
  }
}

/** The compiler gives `getClass()` its receiver's type as the argument. */
function typeOfGetClass({ target, args, owner }: Expr, evaluation: Evaluation): Type | undefined {
  if (target?.name !== 'getClass' || args.length > 0) return undefined;
  const receiver = target.target ? evaluation.typeOf(target.target) : evaluation.selfType(owner);
  return evaluation.standard(evaluation.languageOf(owner.file), Standard.class, [receiver]);
}

/** Java reads a property of Kotlin or Scala by calling it. */
function typeOfAccessorCall({ target, owner }: Expr, evaluation: Evaluation): Type | undefined {
  const found = target && owner.file.dialect === 'java' ? evaluation.resolve(target) : undefined;
  const member = found?.members.at(0);
  return member && member.decl.file.dialect !== 'java' && !isMethod(member)
    ? evaluation.typeOfResolution(found)
    : undefined;
}

/** A wildcard stands for its type parameter's bound. */
export function typeNamedBy(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { parent } = expr;
  if (expr.kind !== 'special' || expr.name !== '?' || !parent?.target) return undefined;
  const generic = evaluation
    .resolve(parent.target)
    ?.members.find(({ decl }) => isClassLike(decl.kind) && !has(decl, Flag.Singleton));
  const parameter = generic && evaluation.typeParametersOf(generic.decl).at(parent.args.indexOf(expr));
  return parameter?.type
    ? evaluation.typeNamedBy(parameter.type)
    : evaluation.standard(evaluation.languageOf(expr.owner.file), Standard.object);
}
