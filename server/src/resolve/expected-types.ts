import { Flag, has, isCallable, type Decl, type Expr } from '../facts/facts';
import { substitute, unknown, type Signature, type Type } from '../languages/kit/types';
import { withInferredArguments } from './calls';
import { partOf } from './contents';
import type { Evaluator } from './evaluator';
import { matchArguments, parameterType } from './overloads';

// Contextual typing: the type that is expected where an expression stands. It gives a lambda's parameters their types.

export function expectedType(ev: Evaluator, expr: Expr): Type {
  const language = ev.languageOf(expr.owner.file);
  const special = language.expectedType?.(expr, ev);
  if (special) return special;
  const { parent, holder } = expr;
  if (!parent || (holder && parent.kind === 'union'))
    return holder?.values.includes(expr) ? expectedOfValue(ev, holder) : unknown;
  const position = parent.args.indexOf(expr);
  switch (parent.kind) {
    case 'call':
    case 'new':
      return position < 0 ? unknown : expectedOfArgument(ev, parent, expr);
    case 'assign':
      return position === 0 && parent.target ? ev.typeOf(parent.target) : unknown;
    case 'cast':
      return position < 0 ? ev.typeNamedBy(parent.args[0]) : unknown;
    case 'keyword':
    case 'union':
    case 'operator':
      return ev.expectedType(parent);
    case 'literal':
      return ev.elementOf(ev.expectedType(parent), language);
    case 'tuple':
      return partOf(ev, ev.expectedType(parent), position, language);
    default:
      return unknown;
  }
}

function expectedOfArgument(ev: Evaluator, call: Expr, argument: Expr): Type {
  const overload = ev.overloadOf(call);
  const parameter = overload && matchArguments(overload, call)?.[call.args.indexOf(argument)];
  if (!parameter) return unknown;
  // In `const walk: Walker = (visitor) => …` the function's declared type says what it takes.
  const isDeclaredAbove = !parameter.type && overload.decl.bases.length > 0 && !has(parameter, Flag.Rest);
  const type = isDeclaredAbove ? ev.typeOfDecl(parameter) : parameterType(ev, parameter);
  return substitute(type, withInferredArguments(ev, overload, call, argument).env);
}

/** What a variable's initialiser, a property's value or a function's result should be. */
function expectedOfValue(ev: Evaluator, holder: Decl): Type {
  if (!isCallable(holder.kind)) return holder.type ? ev.typeNamedBy(holder.type) : expectedOfProperty(ev, holder);
  const signature = holder.type ? undefined : expectedSignature(ev, holder);
  const type = signature ? ev.returnTypeOf(signature) : ev.typeNamedBy(holder.type);
  return has(holder, Flag.Async) ? ev.awaited(type, ev.languageOf(holder.file)) : type;
}

function expectedOfProperty(ev: Evaluator, property: Decl): Type {
  const object = property.parent?.kind === 'object' ? property.parent.expr : undefined;
  if (!object) return unknown;
  const expected = ev.expectedType(object);
  const member = ev.memberOf(expected, property.name, 'value');
  if (member) return ev.typeOfResolution(member);
  const index = ev.languageOf(property.file).protocols?.index;
  return index ? ev.resultOf(ev.typeOfResolution(ev.memberOf(expected, index, 'call'))) : unknown;
}

/** The signature that a function is written to fit. A named function's `bases` hold the type it was declared with. */
export function expectedSignature(ev: Evaluator, callable: Decl): Signature | undefined {
  const declared = callable.bases.at(0);
  const expected = declared
    ? ev.typeNamedBy(declared)
    : callable.expr
      ? ev.expectedType(callable.expr)
      : expectedOfProperty(ev, callable);
  return expected.is === 'unknown' ? undefined : ev.signaturesOf(expected).at(0);
}
