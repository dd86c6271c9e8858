import type { Decl, Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { collectionOf, instance, type Instance, type Resolution, type Type } from '../../languages/kit/types';
import type { Provider } from './framework';
import { calleeOf } from './libraries';

export interface QueryTable {
  isModel(decl: Decl, ev: Evaluation): boolean;
  /** Members of a model or a query that give one row. */
  one: RegExp;
  /** Members that give another query, or a collection of rows. */
  many: RegExp;
  /** A member that the model adds to its queries, as a scope is. Calling it gives another query. */
  added?(model: Decl, name: string, ev: Evaluation): Resolution | undefined;
}

/** The row of the model that an expression is, or that it is a query of. */
export function rowOf(expr: Expr | undefined, table: QueryTable, ev: Evaluation): Instance | undefined {
  const type = expr && ev.bound(ev.typeOf(expr));
  const row = type?.is === 'static' ? instance(type.decl) : type?.is === 'external' ? type.element : undefined;
  return row?.is === 'instance' && table.isModel(row.decl, ev) ? row : undefined;
}

/** An ORM's queries keep their model's type from the first step to the rows. */
export function queries(table: QueryTable): Provider {
  return {
    resolve(site, ev) {
      const row = table.added && site.kind === 'member' ? rowOf(site.target, table, ev) : undefined;
      return row && table.added?.(row.decl, site.name, ev);
    },
    typeOf(expr, ev, found): Type | undefined {
      const member = expr.kind === 'call' ? calleeOf(expr) : expr.use === 'call' ? undefined : expr;
      const row = member?.kind === 'member' ? rowOf(member.target, table, ev) : undefined;
      if (!member || !row) return undefined;
      if (table.one.test(member.name)) return row;
      const isQuery = table.many.test(member.name) || table.added?.(row.decl, member.name, ev) !== undefined;
      return isQuery ? collectionOf(row, found) : undefined;
    },
  };
}
