import { addExpr } from '../../facts/create';
import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { calleeOf } from './libraries';

// A mark keeps what a macro says about a declaration, since macros are taken out before parsing.

export function mark(decl: Decl, name: string): void {
  decl.decorators = [...decl.decorators, addExpr(decl, 'special', name, decl.line, decl.at)];
}

/** The function that a call names, if it has this mark. */
export function markedCallee(call: Expr, name: string, ev: Evaluation): Decl | undefined {
  const callee = calleeOf(call);
  const decl = callee?.use === 'call' ? ev.resolve(callee)?.members.at(0)?.decl : undefined;
  return decl?.decorators.some((one) => one.name === name) ? decl : undefined;
}
