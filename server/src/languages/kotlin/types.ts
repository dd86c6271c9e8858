import { Flag, has, type Decl, type Expr } from '../../facts/facts';

import { isArray, unboxed } from '../jvm/types';
import { componentOf, typeOf as typeInFamily } from '../jvm/values';
import type { Evaluation } from '../kit/evaluation';
import { unknown, type Type } from '../kit/types';
import { entryOf, expectedOf, typeOfThis } from './lookup';

const operatorMethods: Partial<Record<string, string>> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'div',
  '%': 'rem',
};

function typeOfPart(whole: Type, position: number, part: Expr, evaluation: Evaluation): Type {
  const written = evaluation.memberOf(whole, `component${position + 1}`, 'call')?.members.at(0);
  if (written) return evaluation.returnTypeOf(written);
  const known = componentOf(whole, position, evaluation) ?? evaluation.argumentsAs(whole, 'Entry')?.at(position);
  return known ?? evaluation.elementOf(whole, evaluation.languageOf(part.owner.file));
}

/** What a property's delegate holds. */
function heldBy(delegate: Expr, evaluation: Evaluation): Type {
  const type = evaluation.typeOf(delegate);
  const getter = type.is === 'instance' ? evaluation.memberOf(type, 'getValue', 'call')?.members.at(0) : undefined;
  const held = getter
    ? evaluation.returnTypeOf(getter)
    : (evaluation.argumentsAs(type, 'Lazy') ?? evaluation.argumentsAs(type, 'State'))?.at(0);
  if (held && held.is !== 'unknown' && held.is !== 'variable') return held;
  // A library's delegate, as in `by inject<Store>()`, holds its one type argument.
  const written = delegate.target?.kind === 'apply' ? delegate.target.args : [];
  return written.length === 1 ? evaluation.typeNamedBy(written[0]) : (held ?? unknown);
}

export function typeOf(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { kind, name, target } = expr;
  const subject = (): Type => (target ? evaluation.typeOf(target) : unknown);
  if (kind === 'this') return typeOfThis(expr, evaluation) ?? unknown;
  if (kind === 'part') return typeOfPart(subject(), Number(name), expr, evaluation);
  if (kind === 'element') return entryOf(subject(), evaluation);
  if (kind === 'special' && name === '::class') {
    return evaluation.standard(evaluation.languageOf(expr.owner.file), 'kotlin.reflect.KClass', [
      evaluation.asInstance(subject()),
    ]);
  }
  if (kind === 'special' && name === 'delegated' && target) return heldBy(target, evaluation);
  const method = kind === 'operator' ? operatorMethods[name] : undefined;
  const left = method ? evaluation.typeOf(expr.args[0]) : unknown;
  if (method && left.is === 'instance' && !unboxed(left) && !isArray(left) && !evaluation.isStandard(left.decl)) {
    const overloads = evaluation.memberOf(left, method, 'call')?.members ?? [];
    return overloads.length > 0 ? evaluation.returnTypeOf(overloads[0]) : unknown;
  }
  return typeInFamily(expr, evaluation);
}

/** `it` is the outer lambda's only where this one is known to be given nothing. */
export function typeOfDecl(decl: Decl, evaluation: Evaluation): Type | undefined {
  const isImplicit = decl.name === 'it' && has(decl, Flag.Optional) && decl.values.length > 0;
  return isImplicit && decl.parent && !expectedOf(decl.parent, evaluation) ? unknown : undefined;
}
