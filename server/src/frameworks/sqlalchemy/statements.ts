import type { Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { collectionOf, type Type } from '../../languages/kit/types';
import { callsNamed } from '../kit/calls';
import type { Provider } from '../kit/framework';
import { externalPathOf } from '../kit/libraries';
import { classOf } from '../python/classes';
import { attributeEdges } from '../python/dotted-paths';
import { entriesOf, positionalOf, siteOf } from '../python/syntax';
import { isMapped } from './models';

// A statement, a query or a result is something external whose element is its row. That of `execute` is a tuple.

const starts = /^(select|query|update|delete|insert)$/;
const loads = /^(get|get_one|get_or_404)$/;
const runs = /^(execute|stream|exec|scalars|stream_scalars|scalar|first_or_404|one_or_404|paginate)$/;
const keepsRows =
  /^(filter|filter_by|where|order_by|group_by|having|limit|offset|slice|distinct|join|outerjoin|join_from|select_from|options|execution_options|with_for_update|populate_existing|yield_per|params|union|union_all|unique|values|all|fetchall|fetchmany|tuples|paginate)$/;
const givesRow = /^(first|one|one_or_none|fetchone|get|(get|first|one)_or_404)$/;
const givesScalar = /^(scalar|scalar_one|scalar_one_or_none)$/;

/** An instance of the mapped class that an expression names. */
function entityOf(expr: Expr | undefined, ev: Evaluation): Type | undefined {
  const type = expr && ev.typeOf(expr);
  const row = type?.is === 'static' ? ev.asInstance(type) : type && ev.argumentsAs(type, 'type')?.at(0);
  return row && isMapped(classOf(row, ev), ev) ? row : undefined;
}

const scalarOf = (row: Type): Type => (row.is === 'tuple' ? row.of[0] : row);

function rowOf(expr: Expr | undefined, ev: Evaluation): Type | undefined {
  const type = expr && ev.typeOf(expr);
  const alternatives = type?.is === 'union' ? type.of : [type];
  const rows = alternatives.map((one) => (one?.is === 'external' ? one.element : undefined));
  const models = new Set(rows.map((row) => row && classOf(scalarOf(row), ev)));
  return models.size === 1 && isMapped([...models][0], ev) ? rows[0] : undefined;
}

/** A session is often untyped, so only a known path rules the library out. */
function mayBeLibrarys(callee: Expr, ev: Evaluation): boolean {
  const path = externalPathOf(callee, ev);
  return path === '' ? !ev.resolve(callee)?.members.length : /^(\w*sqlalchemy|sqlmodel)#/.test(path);
}

function typeOfCall(call: Expr, callee: Expr, found: Type, ev: Evaluation): Type | undefined {
  const { name } = callee;
  const given = positionalOf(call);
  const continues = keepsRows.test(name) || givesRow.test(name) || givesScalar.test(name) || name === 'scalars';
  const row = continues ? rowOf(callee.target, ev) : undefined;
  if (row) {
    if (name === 'scalars') return collectionOf(scalarOf(row), found);
    return givesScalar.test(name) ? scalarOf(row) : givesRow.test(name) ? row : collectionOf(row, found);
  }
  if (starts.test(name) || (loads.test(name) && given.length === 2)) {
    const entity = entityOf(given[0], ev);
    if (!entity || !mayBeLibrarys(callee, ev)) return undefined;
    if (loads.test(name)) return entity;
    return given.length === 1 ? collectionOf(entity, found) : undefined;
  }
  const selected = runs.test(name) ? rowOf(given[0], ev) : undefined;
  if (!selected || !mayBeLibrarys(callee, ev)) return undefined;
  if (name === 'scalar' || name.endsWith('404')) return selected;
  return collectionOf(name === 'execute' || name === 'stream' ? { is: 'tuple', of: [selected] } : selected, found);
}

/** After a join, `filter_by` names the fields of the joined class. */
function isJoined(query: Expr | undefined): boolean {
  let step = query;
  while (step && !step.name.endsWith('join')) step = step.flow ?? step.target;
  return step !== undefined;
}

export const statements: Provider = {
  typeOf(expr, ev, found) {
    const { kind, name, target } = expr;
    if (kind === 'call') return target && typeOfCall(expr, target, found, ev);
    if (kind !== 'member' || expr.use === 'call') return undefined;
    const row = name === 'query' ? entityOf(target, ev) : name === 'items' ? rowOf(target, ev) : undefined;
    return row && collectionOf(row, found);
  },
  *edges(facts, ev) {
    for (const { target, args } of callsNamed(facts, /^(filter_by|values|update)$/)) {
      const row = args.length > 0 ? rowOf(target?.target, ev) : undefined;
      const writes = target?.name !== 'filter_by';
      if (!row || (!writes && isJoined(target.target))) continue;
      for (const name of [...args.filter(({ kind }) => kind === 'keyword'), ...entriesOf(args[0])])
        for (const edge of attributeEdges(row, [siteOf(name)], ev)) yield { ...edge, writes };
    }
  },
};
