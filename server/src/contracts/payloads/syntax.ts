import { childrenNamed, enclosing, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { calleeOf } from '../../resolve/values/usage';

// What facts say of an expression's surroundings.

interface FileIndex {
  /** All that have an expression as their target or argument. Destructuring gives one several. */
  parents: Map<Expr, Expr[]>;
  /** All the declarations that have an expression among their values. */
  holders: Map<Expr, Decl[]>;
  locals: Map<Decl, Expr[]>;
  /** Names and members by their name. */
  named: Map<string, Expr[]>;
  /** Calls by their callee without type arguments. */
  callOf: Map<Expr, Expr>;
  calls: Expr[];
}

const indexes = new WeakMap<FileFacts, FileIndex>();

function add<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

export function indexOf(facts: FileFacts): FileIndex {
  let index = indexes.get(facts);
  if (index) return index;
  index = { parents: new Map(), holders: new Map(), locals: new Map(), named: new Map(), callOf: new Map(), calls: [] };
  indexes.set(facts, index);
  for (const expr of facts.exprs) {
    const { kind, target, decl } = expr;
    if (target && target.parent !== expr) add(index.parents, target, expr);
    for (const arg of expr.args) if (arg.parent !== expr) add(index.parents, arg, expr);
    if (decl && (kind === 'name' || decl.kind === 'parameter')) add(index.locals, decl, expr);
    if (kind === 'name' || kind === 'member') add(index.named, expr.name, expr);
    if (kind !== 'call' && kind !== 'new') continue;
    index.calls.push(expr);
    if (target) index.callOf.set(calleeOf(expr) as Expr, expr);
  }
  for (const decl of facts.decls)
    for (const value of decl.values) if (value.holder !== decl) add(index.holders, value, decl);
  return index;
}

export const parentsOf = (expr: Expr): Expr[] => [
  ...(expr.parent ? [expr.parent] : []),
  ...(indexOf(expr.owner.file).parents.get(expr) ?? []),
];

export const holdersOf = (expr: Expr): Decl[] => [
  ...(expr.holder?.values.includes(expr) ? [expr.holder] : []),
  ...(indexOf(expr.owner.file).holders.get(expr) ?? []),
];

export const callOf = (callee: Expr): Expr | undefined => indexOf(callee.owner.file).callOf.get(callee);

export const isInside = (decl: Decl, outer: Decl): boolean => enclosing(decl, (one) => one === outer) !== undefined;

/** The calls in a function and in the lambdas inside it, without its decorators and its parameters' defaults. */
export const callsWithin = (outer: Decl): Expr[] =>
  indexOf(outer.file).calls.filter(
    (call) =>
      call.at >= (outer.expr ? outer.start : outer.bodyStart) && call.at <= outer.end && isInside(call.owner, outer),
  );

/** The name of what a call runs, also in a Rust macro. */
export const nameOfCall = (call: Expr): string => lastName(calleeOf(call));

export const positionalOf = (call: Expr): Expr[] => call.args.filter((arg) => arg.kind !== 'keyword');

export const typeArgumentsOf = (call: Expr): readonly Expr[] => (call.target?.kind === 'apply' ? call.target.args : []);

/** What a call is given under one of these names: as a named argument, or in a literal that is an argument. */
export function optionOf(call: Expr, names: readonly string[]): Expr | undefined {
  for (const arg of call.args) {
    const entries = arg.kind === 'literal' || arg.kind === 'new' || arg.kind === 'special' ? arg.args : [arg];
    const keyword = entries.find((one) => one.kind === 'keyword' && names.includes(one.name));
    const object = arg.kind === 'decl' && arg.decl?.kind === 'object' ? arg.decl : undefined;
    const found = keyword?.target ?? (object && names.flatMap((name) => childrenNamed(object, name))[0]?.values[0]);
    if (found) return found;
  }
  return undefined;
}

/** The first link of a chain such as `res.status(201).json`. */
export function rootOf(expr: Expr): Expr {
  while (expr.target && expr.kind !== 'literal') expr = expr.target;
  return expr;
}

/** Whether a value stands for no data yet, as `null`, `[]` and a rejection do. */
export function isEmpty(expr: Expr): boolean {
  if (expr.kind === 'cast' || expr.kind === 'await') return isEmpty(expr.target as Expr);
  if (expr.kind === 'call') return /^(reject|throwError)$/.test(nameOfCall(expr));
  if (expr.kind === 'decl')
    return expr.decl?.kind === 'object' && expr.decl.children.length + expr.decl.bases.length === 0;
  if (expr.kind === 'name') return /^(undefined|nil|EMPTY)$/.test(expr.name);
  return expr.kind === 'null' || expr.kind === 'string' || (expr.kind === 'literal' && expr.args.length === 0);
}

/** What is assigned to this name or member here. */
export const assignedAt = (place: Expr): readonly Expr[] =>
  place.parent?.kind === 'assign' && place.parent.target === place ? place.parent.args : [];
