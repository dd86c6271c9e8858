import { isCallable, isClassLike, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { calleeOf } from './libraries';

const maxSteps = 8;

export const declNamedBy = (expr: Expr | undefined, ev: Evaluation): Decl | undefined =>
  expr && ev.resolve(expr)?.members.at(0)?.decl;

/** What a name or a member means, through the properties and destructurings that only pass it on. */
export function variableBehind(expr: Expr | undefined, ev: Evaluation): Decl | undefined {
  let decl: Decl | undefined;
  for (let step = 0; step < maxSteps && (expr?.kind === 'name' || expr?.kind === 'member'); step++) {
    const next = declNamedBy(expr, ev);
    if (!next) break;
    decl = next;
    expr = !isCallable(next.kind) && next.kind !== 'parameter' && next.values.length === 1 ? next.values[0] : undefined;
  }
  return decl;
}

/** The value of an object literal's property. */
export const propertyOf = (object: Expr | undefined, name: string): Expr | undefined =>
  object?.decl?.kind === 'object' ? object.decl.children.find((one) => one.name === name)?.values.at(0) : undefined;

/** The items of a list, or else the expression itself. */
export const oneOrMany = (expr: Expr | undefined): readonly Expr[] =>
  !expr ? [] : expr.kind === 'literal' && expr.name === 'Array' ? expr.args : [expr];

/** The one expression that a call without arguments returns. */
export function returnedBy(call: Expr, ev: Evaluation): Expr | undefined {
  const callee = call.args.length === 0 ? declNamedBy(calleeOf(call), ev) : undefined;
  if (!callee || !isCallable(callee.kind) || callee.file.origin !== 'workspace') return undefined;
  // These record the lookup. What a function returns is part of its signature, unless it declares a type.
  ev.typeOfDecl(callee);
  if (callee.type) ev.project.readText(callee.file.path);
  const results = callee.values.filter(({ kind }) => kind !== 'null');
  return results.length === 1 ? results[0] : undefined;
}

const pathOf = ({ parent, name, file }: Decl): string => (parent ? `${pathOf(parent)}#${name}` : file.path);

/** The string that an expression always holds. A symbol or an enum's number gets one that no other constant has. */
export function constantText(expr: Expr | undefined, ev: Evaluation, steps = 0): string | undefined {
  if (!expr || steps > maxSteps) return undefined;
  if (expr.kind === 'string') return expr.name;
  if (expr.kind === 'cast') return constantText(expr.target, ev, steps + 1);
  if (expr.kind === 'template' || (expr.kind === 'operator' && expr.name === '+')) {
    // A part counts for more, since each may be a template again.
    const parts = expr.args.map((part) => constantText(part, ev, steps + 3));
    return parts.includes(undefined) ? undefined : parts.join('');
  }
  if (expr.kind === 'call') {
    const key = expr.target?.name === 'for' && expr.target.target?.name === 'Symbol' ? expr.args.at(0) : undefined;
    return key?.kind === 'string' ? `Symbol.for(${key.name})` : constantText(returnedBy(expr, ev), ev, steps + 1);
  }
  if (expr.kind !== 'name' && expr.kind !== 'member') return undefined;
  const holder = expr.kind === 'member' && expr.name === 'name' ? declNamedBy(expr.target, ev) : undefined;
  if (holder && isClassLike(holder.kind)) return holder.name;
  const decl = declNamedBy(expr, ev);
  if (!decl || !/^(constant|variable|field)$/.test(decl.kind) || decl.values.length > 1) return undefined;
  const value = decl.values.at(0);
  const isUnique = decl.parent?.kind === 'enum' || (value?.kind === 'call' && value.target?.name === 'Symbol');
  const text = constantText(value, ev, steps + 1);
  return text ?? (isUnique ? pathOf(decl) : undefined);
}
