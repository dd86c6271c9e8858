import type { Decl, Expr } from '../../facts/facts';
import type { Code } from './code';
import type { DeclaredShapes } from './declared';
import type { Shape } from './shape';

/** A call that a payload came in by. */
export interface Entry {
  callee: Decl;
  call: Expr;
  /** The steps from the call's result to the callee's; undefined if the call does not give that. */
  gives: readonly string[] | undefined;
  outer: Entry | undefined;
}

/** What an expression holds of a payload. */
export interface Held {
  /** The steps that lead from the expression's value to it. */
  around: readonly string[];
  /** Before it is decoded: the member that has the decoded body, or the empty string if a call must decode it. */
  raw?: string;
  /** It is from a client that is not known, which may or may not have decoded it. */
  mayBeRaw?: boolean;
  /** Its fields are also read by methods, such as `getName()`. */
  hasGetters?: boolean;
  /** The part of the payload. */
  path: readonly string[];
  /** The type that it was decoded into, whose members have other names than the wire's. */
  decoded?: Shape;
  /** How many places on its way other values reach too. Without any, a read is surely of this payload. */
  merges: number;
  /** The last call that it came in by. A result goes back to its own call only. */
  entry?: Entry;
}

export interface Read {
  path: readonly string[];
  expr: Expr;
  isSure: boolean;
  /** The value at the path is used as a list, and the read is of one of a list's methods. */
  isAsList?: boolean;
  ignoresCase?: boolean;
}

/** The search that the rules for calls add to. */
export interface Search {
  readonly code: Code;
  readonly declared: DeclaredShapes;
  readonly reads: Read[];
  add(expr: Expr | undefined, held: Held): void;
  declare(shape: Shape, held: Held): void;
  member(expr: Expr, name: string, held: Held): void;
  reach(holder: Decl | undefined, held: Held, value?: Expr): void;
  store(place: Expr | undefined, held: Held, value: Expr): void;
  /** Whether a call of a function that the payload is returned from can be about this contract. */
  mayLeadHere(call: Expr, callee: Decl): boolean;
}

export const wholeBody: Held = { around: [], path: [], merges: 0 };

export const inside = (held: Held, ...steps: readonly string[]): Held => ({
  ...held,
  around: [...steps, ...held.around],
});
export const mergedIf = (held: Held, isShared = true): Held => (isShared ? { ...held, merges: held.merges + 1 } : held);
/** For a place that outlives the call that fills it. */
export const lasting = (held: Held): Held => ({ ...held, entry: undefined });
