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

/** The result of a wrapper stands for the function that it is given. */
export const wrappers = (rows: WrapperRow[]): Provider => ({
  wrapped(call, ev) {
    const path = call.args.length > 0 ? externalPathOf(calleeOf(call), ev) : '';
    const row = rows.find((one) => one.path.test(path));
    return row && (row.inner ? row.inner(call, ev) : ev.resolve(call.args[0]));
  },
});
