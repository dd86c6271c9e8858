import type { Expr, FileFacts } from '../../facts/facts';
import { cached } from '../../protocol/cached';
import { calleeOf } from './libraries';

// Nearly every provider looks for calls, so one pass over a file's expressions serves them all.

interface CallIndex {
  /** How many expressions it has seen. Providers add more while the file is read. */
  size: number;
  all: Expr[];
  byName: Map<string, Expr[]>;
}

const indexes = new WeakMap<FileFacts, CallIndex>();

function indexOf(facts: FileFacts): CallIndex {
  let index = indexes.get(facts);
  if (!index) indexes.set(facts, (index = { size: 0, all: [], byName: new Map() }));
  for (; index.size < facts.exprs.length; index.size++) {
    const expr = facts.exprs[index.size];
    if (expr.kind !== 'call' && expr.kind !== 'new') continue;
    index.all.push(expr);
    cached(index.byName, calleeOf(expr)?.name ?? '', () => []).push(expr);
  }
  return index;
}

/** A file's calls and constructions. */
export const callsIn = (facts: FileFacts): readonly Expr[] => indexOf(facts).all;

/** Those whose callee's last name matches, in the file's order. */
export function callsNamed(facts: FileFacts, callee: RegExp): Expr[] {
  const found: Expr[][] = [];
  indexOf(facts).byName.forEach((calls, name) => callee.test(name) && found.push(calls));
  return found.flat().sort((a, b) => a.index - b.index);
}

/** The calls of methods with these names that have arguments, each with its receiver. */
export function* methodCalls(facts: FileFacts, names: RegExp): Iterable<[call: Expr, receiver: Expr]> {
  for (const call of callsNamed(facts, names)) {
    const callee = call.kind === 'call' && call.args.length > 0 ? calleeOf(call) : undefined;
    if (callee?.kind === 'member' && callee.target) yield [call, callee.target];
  }
}
