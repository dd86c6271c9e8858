import type { Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { unknown, type Type } from '../../languages/kit/types';
import type { Provider } from './framework';
import { calleeOf } from './libraries';

export interface LookupRow {
  /** The last name of the callee. */
  callee: RegExp;
  /** `argument`: the first is a class, or a token whose type has one type argument, as `Provider<Cart>` has. */
  from: 'typeArgument' | 'argument';
}

function givenType(call: Expr, { from }: LookupRow, ev: Evaluation): Type {
  if (from === 'typeArgument') return call.target?.kind === 'apply' ? ev.typeNamedBy(call.target.args[0]) : unknown;
  const given = call.args.length > 0 ? ev.typeOf(call.args[0]) : unknown;
  if (given.is === 'static') return ev.asInstance(given);
  return given.is === 'external' && given.args?.length === 1 ? given.args[0] : unknown;
}

/** A lookup in a container or a context returns the type that it is given. */
export const lookups = (rows: LookupRow[]): Provider => ({
  typeOf(call, ev) {
    const name = call.kind === 'call' ? calleeOf(call)?.name : undefined;
    for (const row of name ? rows.filter(({ callee }) => callee.test(name)) : []) {
      const type = givenType(call, row, ev);
      if (type.is === 'instance' && !ev.isStandard(type.decl)) return type;
    }
    return undefined;
  },
});
