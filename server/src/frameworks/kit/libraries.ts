import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { instance } from '../../languages/kit/types';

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

/** Whether a class has an ancestor outside the workspace whose path matches. */
export const derivesFrom = (decl: Decl, base: RegExp, ev: Evaluation): boolean =>
  ev.ancestry(instance(decl)).some((type) => type.is === 'external' && base.test(type.path));
