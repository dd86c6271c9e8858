import type { Decl, Expr } from '../../facts/facts';

/** One call being followed: it gives the parameters of `callee` their values. */
export interface Frame {
  callee: Decl;
  call: Expr;
  /** Where the arguments are evaluated. */
  caller: Frame | undefined;
  /** The frame in which a lambda was made. */
  outer?: Frame;
  self?: readonly Value[];
  /** What was evaluated in it. A weak map by frame would cost far more to collect. */
  memo?: Map<Expr, unknown>;
}

/** A stretch of a string: known text, or a hole where something unknown goes. */
export interface Part {
  text: string;
  /** The name of the unknown thing, which may be empty; undefined for known text. */
  hole?: string;
  /** It comes from the environment or from a configuration file. */
  setting?: boolean;
  isNumber?: true;
  /** It comes from an optional parameter that the call gives. */
  isGiven?: true;
  /** The call of a wrapper, or the subclass's field, that supplied it. */
  from?: Expr;
  /** What fills a segment that is taken for a parameter. */
  filler?: { expr: Expr; frame: Frame | undefined };
}

export interface Text {
  is: 'text';
  parts: readonly Part[];
}

/** Something that the workspace does not define, with the steps by which the code reached it. */
export interface Outside {
  is: 'outside';
  /** As in the graph, such as `axios#create().get`. It starts with `?` if even the origin is unknown. */
  path: string;
  /** The member's name; for a call, the name that was called. */
  name: string;
  previous?: Outside;
  /** The call or `new` that gave this value. */
  call?: Expr;
  frame?: Frame;
  /** The function whose parameter this is, when no caller gives it a value. */
  parameterOf?: Decl;
  /** The names and declared types of the variables that held it. */
  aliases: readonly string[];
  /** The digits of a number that the code gives, which is text only inside a string. */
  digits?: string;
}

export type Value = { /** As in `Part`. */ from?: Expr } & (
  | Text
  | Outside
  /** Items may be `keyword` expressions, as in a PHP array. */
  | { is: 'list'; items: readonly Expr[]; frame: Frame | undefined }
  /** An object literal, a function, a class or a module. */
  | {
      is: 'decl';
      decl: Decl;
      frame?: Frame;
      self?: readonly Value[];
      /** A subclass supplies it to its base's code. */ isInherited?: boolean;
    }
  | Instance
);

export interface Instance {
  is: 'instance';
  decl: Decl;
  /** The `new` that made it. */
  call?: Expr;
  frame?: Frame;
  /** The calls of its methods that gave it back, as a builder's do. */
  steps?: readonly Frame[];
}

export const textOf = (text: string): Text => ({ is: 'text', parts: [{ text }] });
export const holeOf = (name: string): Text => ({ is: 'text', parts: [{ text: '', hole: name }] });
export const unknownValue = (name: string): Outside => ({ is: 'outside', path: `?${name}`, name, aliases: [] });
export const outsideValue = (path: string): Outside => ({
  is: 'outside',
  path,
  name: /([\w$]*)(\(\))*$/.exec(path)?.[1] ?? '',
  aliases: [],
});

export const isHole = (part: Part): boolean => part.hole !== undefined;
export const isKnown = (text: Text): boolean => !text.parts.some(isHole);
export const isOutside = (value: Value): value is Outside => value.is === 'outside';
export const hasUnknownOrigin = (value: Outside): boolean => value.path.startsWith('?');

/** With each hole written as `{name}`. */
export const spell = (text: Text): string =>
  text.parts.map((part) => (isHole(part) ? `{${part.hole}}` : part.text)).join('');

export function memberStep(from: Outside, name: string): Outside {
  const joint = from.path.includes('#') || hasUnknownOrigin(from) ? (from.path.endsWith('#') ? '' : '.') : '#';
  return { is: 'outside', path: from.path + joint + name, name, previous: from, aliases: [] };
}

export function callStep(from: Outside, call: Expr, frame: Frame | undefined): Outside {
  const path = `${from.path}${from.path.includes('#') || hasUnknownOrigin(from) ? '' : '#'}()`;
  return { is: 'outside', path, name: from.name, previous: from, call, frame, aliases: [] };
}

/** The value's steps, from its origin to itself. */
export function stepsOf(value: Outside): Outside[] {
  const steps: Outside[] = [];
  for (let step: Outside | undefined = value; step; step = step.previous) steps.push(step);
  return steps.reverse();
}

/** Notes who supplied a value, unless someone further out already did. */
export function suppliedBy(value: Value, from: Expr | undefined): Value {
  if (!from) return value;
  if (value.is !== 'text') return value.from ? value : { ...value, from };
  return { is: 'text', parts: value.parts.map((part) => (part.from ? part : { ...part, from })) };
}
