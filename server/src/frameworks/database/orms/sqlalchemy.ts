import { childrenNamed, lastName, type Decl, type Expr } from '../../../facts/facts';
import { snakeCase } from '../../kit/spelling';
import { declareModel, each, type FieldNaming, type Orm } from '../orm';
import { byEachName, methodOf, nameOfDecl, optionOf, typeArgumentsOf, wordOf } from '../syntax';

const isColumn = (call: Expr): boolean => /^(Column|mapped_column)$/.test(methodOf(call));
const isSqlModel = ({ start, bodyStart }: Decl, text: string): boolean =>
  /\btable\s*=\s*True/.test(text.slice(start, bodyStart));

function field({ kind, name, type, values: [value] }: Decl, model: Decl): FieldNaming | undefined {
  if (kind !== 'field' || name.startsWith('__')) return undefined;
  const call = value && methodOf(value) === 'deferred' ? value.args[0] : value;
  if (call && isColumn(call))
    return { given: wordOf(call.args[0]) ?? wordOf(optionOf(call.args, 'name')), derived: [name] };
  if (call && /^[rR]elationship$/.test(methodOf(call)))
    return { related: wordOf(call.args[0])?.name ?? lastName(call.args[0]) };
  const isMapped = type && typeArgumentsOf(type).length > 0 && lastName(type) === 'Mapped' && !call;
  return isMapped || (type && model.bases.some((base) => lastName(base) === 'SQLModel'))
    ? { derived: [name] }
    : undefined;
}

export const sqlalchemy: Orm = {
  name: 'sqlalchemy',
  languages: ['python'],
  mark: /sqlalchemy|sqlmodel|__tablename__|\bdb\.Model\b/,
  hasAttributes: true,
  classes: {
    table(decl, text) {
      const given = wordOf(childrenNamed(decl, '__tablename__').at(0)?.values[0]);
      if (given) return { given };
      if (isSqlModel(decl, text)) return { derived: [decl.name.toLowerCase()] };
      const isFlasks = decl.bases.some((base) => lastName(base) === 'Model' && lastName(base.target) === 'db');
      return isFlasks && childrenNamed(decl, '__abstract__').length === 0
        ? { derived: [snakeCase(decl.name)] }
        : undefined;
    },
    field,
  },
  declare(writer) {
    for (const call of writer.facts.exprs) {
      const key = methodOf(call) === 'ForeignKey' ? wordOf(call.args[0]) : undefined;
      const [column, table] = key?.name.split('.').reverse() ?? [];
      if (key && table)
        writer.use(
          { ...key, name: column, at: key.at + 1 + key.name.length - column.length },
          { scopes: [[table]], column },
        );
    }
    // Core's `Table('name', metadata, Column(...))`.
    for (const decl of [...writer.facts.decls[0].children]) {
      const [call] = decl.values;
      const given = call && methodOf(call) === 'Table' ? wordOf(call.args[0]) : undefined;
      const columns = given ? call.args.filter(isColumn).flatMap(({ args }) => wordOf(args[0]) ?? []) : [];
      if (given)
        declareModel(
          writer,
          'sqlalchemy',
          nameOfDecl(decl),
          { given },
          columns.map((one) => [one, { given: one }]),
        );
    }
  },
  // The fields in a query's arguments are followed with the rest of SQLAlchemy.
  queries: {
    receivers: /sql|alchemy|session|db|database|depend|provide|inject|proxy|get\(|^typing/i,
    managers: /^(query|c|columns)$/,
    methods: byEachName({
      'query select': each('source'),
      'select_from insert update delete get get_one add add_all merge execute exec scalars scalar': ['source'],
      'join outerjoin': ['join'],
      [`filter filter_by values where order_by group_by options limit offset distinct unique all first one one_or_none
        count`]: [],
    }),
  },
};
