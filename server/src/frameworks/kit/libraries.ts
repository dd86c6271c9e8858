import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { instance, type Type } from '../../languages/kit/types';

// Tells a framework's own names from namesakes, by their external paths.

/** The callee without its type arguments. */
export const calleeOf = ({ target }: Expr): Expr | undefined => (target?.kind === 'apply' ? target.target : target);

/** The path of something outside the workspace, such as `react#lazy`. Empty for anything else. */
export function externalPathOf(expr: Expr | undefined, ev: Evaluation): string {
  const found = expr && ev.resolve(expr);
  const standard = found?.members.find(({ decl }) => ev.isStandard(decl))?.decl;
  const type = standard ? ev.asExternal(standard) : found?.type && ev.asInstance(found.type);
  return type?.is === 'external' ? type.path : '';
}

/** The path of a type outside the workspace, whether or not a prelude describes it. Empty for any other. */
export const pathOfType = (type: Type, ev: Evaluation): string =>
  type.is === 'external' ? type.path : 'env' in type && ev.isStandard(type.decl) ? ev.asExternal(type.decl).path : '';

/** Whether a class has an ancestor outside the workspace whose path matches. */
export const derivesFrom = (decl: Decl, base: RegExp, ev: Evaluation): boolean =>
  ev.ancestry(instance(decl)).some((type) => base.test(pathOfType(type, ev)));

/** A test that a callee's external path matches. */
export const hasPath =
  (path: RegExp) =>
  (callee: Expr | undefined, ev: Evaluation): boolean =>
    path.test(externalPathOf(callee, ev));

/** The simple name of a value's declared type; empty if that is not known. */
export function typeNameOf(value: Expr, ev: Evaluation): string {
  const type = ev.bound(ev.typeOf(value));
  return type.is === 'instance'
    ? type.decl.name
    : type.is === 'external'
      ? (/\w*$/.exec(type.path.slice(-80))?.[0] ?? '')
      : '';
}

/** Whether the file of an expression imports a module, or something of a module, whose specifier matches. */
export function imports({ owner }: Expr, specifier: RegExp): boolean {
  return owner.file.decls[0].children.some(({ kind, values }) => {
    let head = kind === 'import' ? values.at(0) : undefined;
    while (head?.target) head = head.target;
    return head !== undefined && specifier.test(head.name);
  });
}
