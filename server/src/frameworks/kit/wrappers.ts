import type { Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import type { Resolution } from '../../languages/kit/types';
import type { Provider } from './framework';
import { calleeOf, externalPathOf } from './libraries';

export interface WrapperRow {
  /** The external path of the wrapper. */
  path: RegExp;
  /** What it wraps, if that is not simply what its first argument names. */
  inner?(call: Expr, ev: Evaluation): Resolution | undefined;
}

/** What an argument names, also inside further wrappers. */
export const functionIn = (argument: Expr, ev: Evaluation): Resolution | undefined =>
  argument.kind === 'call' ? ev.wrappedBy(argument) : ev.resolve(argument);

/** A wrapper may itself be a call's result, as in `connect(select)(Page)`. */
function pathOfCallee(call: Expr, ev: Evaluation): string {
  const made = call.target?.kind === 'call' ? ev.typeOf(call.target) : undefined;
  return made?.is === 'external' ? made.path : externalPathOf(calleeOf(call), ev);
}

/** The result of a wrapper stands for the function that it is given. */
export const wrappers = (rows: WrapperRow[]): Provider => ({
  wrapped(call, ev) {
    const path = call.args.length > 0 ? pathOfCallee(call, ev) : '';
    const row = rows.find((one) => one.path.test(path));
    return row && (row.inner ? row.inner(call, ev) : functionIn(call.args[0], ev));
  },
});
