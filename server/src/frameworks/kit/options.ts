import {
  childrenNamed,
  enclosing,
  Flag,
  has,
  isCallable,
  type Decl,
  type Expr,
  type FileFacts,
} from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { external, unknown, type Type } from '../../languages/kit/types';
import { OwnThis } from '../../languages/typescript/flags';
import { calleeOf } from './libraries';

// A JavaScript library makes a thing from an object of options, as `defineStore('cart', { state, actions })` does.

const maxSteps = 6;
const passesOn = /^(useMemo|reactive|readonly|freeze)$/;

/** The object literal that an expression is or returns, as far as its own file tells. */
export function objectBehind(expr: Expr | undefined): Decl | undefined {
  for (let step = 0; expr && step < maxSteps; step++) {
    const { kind, decl, name, owner, target, args }: Expr = expr;
    if (kind === 'decl' && decl?.kind === 'object') return decl;
    if (kind === 'decl') expr = decl?.values.at(0);
    else if (kind === 'name') expr = (decl ?? childrenNamed(owner.file.decls[0], name).at(0))?.values.at(0);
    else if (kind === 'call') expr = passesOn.test(calleeOf(expr)?.name ?? '') ? args.at(0) : undefined;
    else expr = kind === 'cast' || kind === 'special' ? target : undefined;
  }
  return undefined;
}

/** The object literal that an option is or returns. */
export const optionObject = (options: Decl | undefined, name: string): Decl | undefined =>
  objectBehind(options && childrenNamed(options, name).at(0)?.values.at(0));

/** The type of an option or, if it is a function, of its result. */
export function optionType(options: Type, name: string, ev: Evaluation): Type {
  const type = ev.typeOfResolution(ev.memberOf(options, name, 'value'));
  return type.is === 'function' ? ev.resultOf(type) : type;
}

/** Makes symbols of an object's properties, but not of those that only name something else. */
export function listProperties(object: Decl | undefined): void {
  for (const field of object?.children ?? []) {
    const isAlias = field.values.at(0)?.kind === 'name' && !field.type;
    if (field.kind === 'field' && !isAlias) field.flags &= ~Flag.Hidden;
  }
}

/** The functions of this object are read like fields. */
export function markGetters(object: Decl | undefined): void {
  for (const member of object?.children ?? []) if (isCallable(member.kind)) member.flags |= Flag.Getter;
  listProperties(object);
}

/** Gives `this` its options as its `decl`, in their functions and in those of the objects inside them. */
export function bindThis({ exprs }: FileFacts, options: ReadonlySet<Decl>): void {
  for (const expr of options.size > 0 ? exprs : []) {
    if (expr.kind !== 'this') continue;
    const method = enclosing(
      expr.owner,
      (decl) => decl.kind === 'method' || decl.kind === 'class' || has(decl, OwnThis),
    );
    const holder = enclosing(method?.parent, (decl) => options.has(decl) || !/^(object|field)$/.test(decl.kind));
    if (holder && options.has(holder) && method?.kind === 'method') expr.decl = holder;
  }
}

/** An external thing that keeps its path, and remembers a type that it was made from. */
export const carrying = (found: Type, type: Type): Type =>
  external(found.is === 'external' ? found.path : '', true, [type]);

/** An expression's type. For a module that is one value, as after `module.exports = x`, that of the value. */
export function typeOfValue(expr: Expr, ev: Evaluation): Type {
  const type = ev.typeOf(expr);
  const whole = type.is === 'static' && type.decl.kind === 'module' ? ev.ownMembers(type.decl, '=').at(0) : undefined;
  return whole ? ev.typeOfDecl(whole) : type;
}

/** What `carrying` was given, if the path of the expression's type matches. */
export function carriedBy(expr: Expr | undefined, path: RegExp, ev: Evaluation): Type {
  const type = expr && typeOfValue(expr, ev);
  return (type?.is === 'external' && path.test(type.path) && type.args?.at(0)) || unknown;
}
