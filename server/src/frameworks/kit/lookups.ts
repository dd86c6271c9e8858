import type { Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { unknown, type Type } from '../../languages/kit/types';
import type { Provider } from './framework';
import { calleeOf } from './libraries';

export interface LookupRow {
  /** The last name of the callee. */
  callee: RegExp;
  /** `argument`: the first is a class, or a token whose type has one type argument, as `Provider<Cart>` has. */
  from: 'typeArgument' | 'argument' | 'lastArgument';
  /** Tells the framework's function from namesakes. It is asked only if the call is given a type of the workspace. */
  when?(callee: Expr, ev: Evaluation): boolean;
}

export function givenType(call: Expr, from: LookupRow['from'], ev: Evaluation): Type {
  if (from === 'typeArgument') return call.target?.kind === 'apply' ? ev.typeNamedBy(call.target.args[0]) : unknown;
  const given = call.args.length > 0 ? ev.typeOf(call.args[from === 'argument' ? 0 : call.args.length - 1]) : unknown;
  if (given.is === 'static') return ev.asInstance(given);
  if (given.is === 'instance' && ev.isStandard(given.decl) && /Class$/.test(given.decl.name))
    return [...given.env.values()].at(0) ?? unknown;
  return given.is === 'external' && given.args?.length === 1 ? given.args[0] : unknown;
}

/** A lookup in a container or a context returns the type that it is given. */
export const lookups = (rows: LookupRow[]): Provider => ({
  typeOf(call, ev) {
    const callee = call.kind === 'call' ? calleeOf(call) : undefined;
    if (!callee?.name) return undefined;
    for (const row of rows) {
      const type = row.callee.test(callee.name) ? givenType(call, row.from, ev) : unknown;
      if (type.is === 'instance' && !ev.isStandard(type.decl) && row.when?.(callee, ev) !== false) return type;
    }
    return undefined;
  },
});
