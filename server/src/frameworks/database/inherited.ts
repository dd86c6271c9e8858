import { childrenNamed, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { instance } from '../../languages/kit/types';
import { modelsFor } from '.';
import { columnOf, type Model, type Models } from './models';
import { QueryReader } from './queries';
import type { SchemaName } from './schema';
import { Targets } from './targets';

// A field that models inherit stands for a column in each of their tables, and only a use's receiver tells which.

/** The member of a base class that a model keeps in a column. */
export function inheritedField(model: Model, column: SchemaName, ev: Evaluation): Decl | undefined {
  const field = [...model.fields.values()].find((one) => columnOf(model, one) === column);
  const member = model.orm.classes?.field
    ? field?.symbol
    : ev.memberOf(instance(model.decl), column.name, 'value')?.members.at(0)?.decl;
  return member?.kind === 'field' && member.parent !== model.decl ? member : undefined;
}

/** The class through which the name at an offset is used, if that can be told. */
export function receiverAt(facts: FileFacts, offset: number, ev: Evaluation): Decl | undefined {
  const isAt = ({ at }: Expr | Decl): boolean => at === offset || at === offset - 1;
  const site = facts.exprs.find((expr) => isAt(expr) && /^(member|keyword|string)$/.test(expr.kind));
  if (site?.kind === 'member' && site.target) {
    const type = ev.bound(ev.typeOf(site.target));
    if (type.is === 'instance' || type.is === 'static') return type.decl;
  }
  const start = site ?? facts.decls.find(isAt)?.parent?.expr;
  // A lookup that goes on through a relation ends in another model.
  if (
    !start ||
    /\w(__|\.)\w/.test(start.name.replace(/__(i?(exact|contains|startswith|endswith)|in|isnull|[gl]te?)$/, ''))
  )
    return undefined;
  return modelsFor(facts)
    .map((models) => modelAround(start, models, ev))
    .find(Boolean)?.decl;
}

/** The model of the query that an expression is an argument of, or of the serializer or form that lists it. */
function modelAround(start: Expr, models: Models, ev: Evaluation): Model | undefined {
  const { queries } = models.orm;
  const reader = queries && new QueryReader(models, queries, new Targets(start.owner.file.path, ev));
  let expr: Expr | undefined = start;
  for (
    ;
    expr && expr.kind !== 'call';
    expr = expr.parent ?? (expr.owner.kind === 'object' ? expr.owner.expr : undefined)
  );
  if (expr) return reader?.queryOf(expr)?.main.model;
  const named = start.owner.parent && childrenNamed(start.owner.parent, 'model').at(0)?.values[0];
  return named && models.valueOf(named, ev)?.model;
}
