import { childrenNamed, enclosing, isCallable, none, type Decl, type Expr } from '../../facts/facts';
import { calleeOf } from '../kit/libraries';

// Reads the arguments of calls and decorators in the same way for every language. Nothing here leaves the file.

/** A name, and where it is written or derived from. */
export interface Word {
  name: string;
  line: number;
  at: number;
  owner: Decl;
}

export interface Property extends Word {
  value: Expr | undefined;
}

/** Variables followed to a value. */
const maxAliases = 4;

export const wordAt = ({ line, at, owner }: Omit<Word, 'name'>, name: string): Word => ({ name, line, at, owner });
export const nameOfDecl = (decl: Decl): Word => ({ name: decl.name, line: decl.line, at: decl.at, owner: decl });
export const methodOf = (call: Expr): string => (call.kind === 'call' && calleeOf(call)?.name) || '';
export const receiverOf = (call: Expr): Expr | undefined => calleeOf(call)?.target;
export const positional = (call: Expr): Expr[] => call.args.filter(({ kind }) => kind !== 'keyword');
export const typeArgumentsOf = ({ kind, args, target }: Expr): readonly Expr[] =>
  kind === 'apply' ? args : target?.kind === 'apply' ? target.args : none;

/** A table whose keys are names separated by white space. */
export const byEachName = <Value>(table: Record<string, Value>): Map<string, Value> =>
  new Map(Object.entries(table).flatMap(([names, value]) => names.split(/\s+/).map((name) => [name, value] as const)));

/** The variable or constant of this file that a name means. */
export function variableOf({ kind, name, decl, owner }: Expr): Decl | undefined {
  if (kind !== 'name') return undefined;
  for (let holder: Decl | undefined = owner; !decl && holder; holder = holder.parent)
    if (!isCallable(holder.kind) && holder.kind !== 'object') decl = childrenNamed(holder, name).at(0);
  return decl && /^(variable|constant|field)$/.test(decl.kind) ? decl : undefined;
}

/** What an expression holds, through casts and the variables of its file. */
export function valueOf(expr: Expr): Expr {
  for (let step = 0; step < maxAliases; step++) {
    const next = expr.kind === 'cast' || expr.kind === 'await' ? expr.target : variableOf(expr)?.values.at(0);
    if (!next) break;
    expr = next;
  }
  return expr;
}

/** A string. One that a constant supplies is placed where the constant is named. */
export function wordOf(expr: Expr | undefined): Word | undefined {
  const value = expr && valueOf(expr);
  return expr && value?.kind === 'string' && value.name ? wordAt(expr, value.name) : undefined;
}

const isCollection = ({ kind }: Expr): boolean => kind === 'literal' || kind === 'tuple' || kind === 'new';

/** The items of a list; anything else is its own only item. */
export function itemsOf(expr: Expr | undefined): Expr[] {
  const value = expr && valueOf(expr);
  return !expr || !value ? [] : value.kind === 'literal' || value.kind === 'tuple' ? positional(value) : [expr];
}

export const wordsOf = (exprs: readonly (Expr | undefined)[]): Word[] =>
  exprs.flatMap(itemsOf).flatMap((item) => wordOf(item) ?? []);

/** The entries of an object, a hash or a map, or a keyword argument itself. */
export function propertiesOf(expr: Expr | undefined): Property[] {
  const value = expr && valueOf(expr);
  if (value?.kind === 'keyword') return [{ ...wordAt(value, value.name), value: value.target }];
  if (value?.kind === 'decl' && value.decl?.kind === 'object')
    return value.decl.children.map((child) => ({ ...nameOfDecl(child), value: child.values.at(0) }));
  // A struct's keys are fields, which the language follows itself. A map's are expressions, held as arguments.
  const isEntry = ({ kind, args }: Expr): boolean => kind === 'keyword' && (value?.kind !== 'new' || args.length > 0);
  return value && isCollection(value) ? value.args.filter(isEntry).flatMap(propertiesOf) : [];
}

/** A keyword argument, or a property of an argument. */
export function optionOf(args: readonly (Expr | undefined)[], ...names: string[]): Expr | undefined {
  return args.flatMap(propertiesOf).find(({ name }) => names.includes(name))?.value;
}

/** A call and those that it is made on, the last first: `a().b().c()` gives `c`, `b`, `a`. */
export function chainOf(expr: Expr | undefined): Expr[] {
  const calls: Expr[] = [];
  for (; expr?.kind === 'call'; expr = receiverOf(expr)) calls.push(expr);
  return calls;
}

/** The call that is made on an expression's result. */
export function nextCall(expr: Expr): Expr | undefined {
  const member = expr.parent;
  const call = member?.parent?.kind === 'apply' ? member.parent.parent : member?.parent;
  return member?.kind === 'member' && call?.kind === 'call' && calleeOf(call) === member ? call : undefined;
}

/** The call that a lambda is passed to, given one of its parameters; or the call that gave a variable its value. */
export function sourceCallOf(name: Expr | undefined): Expr | undefined {
  const decl = name?.kind === 'name' ? name.decl : undefined;
  const source = decl?.kind === 'parameter' ? decl.parent?.expr?.parent : decl?.values.at(0);
  const call = source?.kind === 'keyword' ? source.parent : source?.kind === 'special' ? source.target : source;
  return call?.kind === 'call' ? call : undefined;
}

export const functionAround = (decl: Decl): Decl | undefined =>
  enclosing(decl, ({ kind, name }) => isCallable(kind) && name !== '');

/** Whether a literal is written as this word. Facts keep only the type of `true`. */
export const isWritten = (expr: Expr | undefined, word: 'true' | 'false', text: string): boolean =>
  expr?.kind === 'literal' && text.slice(expr.at, expr.at + word.length).toLowerCase() === word;

export const lowerFirst = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);
