import { parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import {
  collectionOf,
  external,
  instance,
  unknown,
  type Instance,
  type Resolution,
  type Type,
} from '../../languages/kit/types';
import type { Provider } from './framework';
import { calleeOf } from './libraries';

export interface QueryTable {
  isModel(decl: Decl, ev: Evaluation): boolean;
  /** One external path for all queries, so that two queries of a model are one type. */
  path?: string;
  /** The model or query that a name or member is used on, where that is not simply the type of its target. */
  receiverOf?(site: Expr, ev: Evaluation): Type;
  /** Members of a model or a query that give one row. */
  one: RegExp;
  /** Members that give another query, or a collection of rows. */
  many: RegExp;
  /** Members that call a lambda with each row. */
  givesRows?: RegExp;
  /** A member that the model adds to its queries, as a scope is. */
  added?(model: Decl, name: string, ev: Evaluation): Resolution | undefined;
  /** Whether calling an added member gives another query. By default all do. */
  keepsQuery?(member: Decl): boolean;
}

/** The row of the model, or of the query, that a name or member is used on. */
export function rowAt(site: Expr, table: QueryTable, ev: Evaluation): Instance | undefined {
  const type =
    table.receiverOf?.(site, ev) ??
    (site.kind === 'member' && site.target ? ev.bound(ev.typeOf(site.target)) : unknown);
  const row = type.is === 'static' ? instance(type.decl) : type.is === 'external' ? type.element : undefined;
  return row?.is === 'instance' && table.isModel(row.decl, ev) ? row : undefined;
}

/** The call that is given the lambda whose first parameter this is. */
export function callTaking(parameter: Decl): Expr | undefined {
  const lambda = parameter.kind === 'parameter' ? parameter.parent : undefined;
  const call = lambda?.expr?.parent;
  return lambda && call?.kind === 'call' && parametersOf(lambda)[0] === parameter ? call : undefined;
}

/** An ORM's queries keep their model's type from the first step to the rows. */
export function queries(table: QueryTable): Provider {
  const rowGivenBy = (call: Expr | undefined, ev: Evaluation): Instance | undefined =>
    call?.target && table.givesRows?.test(call.target.name) ? rowAt(call.target, table, ev) : undefined;
  return {
    resolve(site, ev) {
      // Ruby's `map(&:name)` has no receiver of its own.
      const item = site.target?.kind === 'unknown' ? rowGivenBy(site.parent?.parent, ev) : undefined;
      const row =
        !item && table.added && (site.kind === 'member' || site.use === 'call') ? rowAt(site, table, ev) : undefined;
      const found = item ? ev.memberOf(item, site.name, 'call') : row && table.added?.(row.decl, site.name, ev);
      return found?.members.length ? found : undefined;
    },
    typeOf(expr, ev, found): Type | undefined {
      const site =
        expr.kind === 'call' ? calleeOf(expr) : expr.kind === 'member' && expr.use !== 'call' ? expr : undefined;
      const row = site?.kind === 'member' || site?.kind === 'name' ? rowAt(site, table, ev) : undefined;
      if (!site || !row) return undefined;
      const added = table.added?.(row.decl, site.name, ev)?.members.at(0)?.decl;
      if (!added && table.one.test(site.name)) return row;
      const isQuery = added ? (table.keepsQuery?.(added) ?? true) : table.many.test(site.name);
      return isQuery ? collectionOf(row, table.path ? external(table.path) : found) : undefined;
    },
    typeOfDecl: (decl, ev) => (decl.type ? undefined : rowGivenBy(callTaking(decl), ev)),
  };
}
