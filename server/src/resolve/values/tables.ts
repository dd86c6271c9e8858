import { isCallable, none, type Decl, type Expr } from '../../facts/facts';
import { cached } from '../../protocol/cached';
import type { Value } from './model';

// A constant table as a list that a loop can run over.

export type TableView = 'entries' | 'keys' | 'values';

const views = new WeakMap<Decl, Map<TableView, Expr[]>>();

/** The facts have no expression for a key or a pair, so these are made up, once, since evaluation is cached by them. */
function itemsOf(table: Decl, view: TableView): Expr[] {
  const place = { ...(table.expr as Expr), target: undefined, args: none, flow: undefined, parent: undefined };
  return table.children.map((entry): Expr => {
    const key: Expr = { ...place, kind: 'string', name: entry.name, line: entry.line, at: entry.at, decl: undefined };
    const value: Expr = (!isCallable(entry.kind) && entry.values.at(0)) || { ...key, kind: 'decl', decl: entry };
    return view === 'entries' ? { ...key, kind: 'tuple', args: [key, value] } : view === 'keys' ? key : value;
  });
}

/** Undefined if none of the values is a table. */
export function viewsOf(values: readonly Value[], view: TableView): Value[] | undefined {
  const lists = values.flatMap((value): Value[] => {
    if (value.is !== 'decl' || value.decl.kind !== 'object' || !value.decl.expr) return [];
    const known = views.get(value.decl) ?? new Map<TableView, Expr[]>();
    views.set(value.decl, known);
    return [{ is: 'list', items: cached(known, view, () => itemsOf(value.decl, view)), frame: value.frame }];
  });
  return lists.length > 0 ? lists : undefined;
}
