import pluralize from 'pluralize';
import { childrenNamed, enclosing, Flag, has, lastName, type Expr } from '../../../facts/facts';
import { instance } from '../../../languages/kit/types';
import { derivesFrom } from '../../kit/libraries';
import { snakeCase } from '../../kit/spelling';
import { each, type ColumnList, type Orm } from '../orm';
import { byEachName, methodOf, wordAt, wordOf, wordsOf } from '../syntax';
import type { SchemaWriter } from '../writer';

const modelBase = /^#Illuminate\.(Database\.Eloquent\.(Model|Relations\.\w*Pivot)|Foundation\.Auth\.User)$/;

/** Such as `unique:users,email` among a request's rules. */
const validationRule = /\b(?:exists|unique):(\w+),(\w+)/;

function columnsAt(expr: Expr): ColumnList | undefined {
  const [related, key] = expr.args;
  if (methodOf(expr) === 'belongsTo') return { of: expr.owner, columns: wordsOf([key]) };
  if (/^has(One|Many)$/.test(methodOf(expr)) && key) return { of: related.target ?? related, columns: wordsOf([key]) };
  // An API resource passes its members on to the model that it is named after.
  const resource =
    expr.target?.kind === 'this' && expr.use === 'read' && enclosing(expr.owner, ({ kind }) => kind === 'class');
  const model =
    resource &&
    resource.bases.some((base) => lastName(base) === 'JsonResource') &&
    resource.name.replace(/Resource$/, '');
  return model ? { of: pluralize(snakeCase(model)), columns: [expr] } : undefined;
}

function declareRules(writer: SchemaWriter): void {
  for (const literal of writer.facts.exprs.filter(({ kind }) => kind === 'string')) {
    const found = validationRule.exec(literal.name);
    if (!found) continue;
    const { 0: rule, 1: table, 2: column, index } = found;
    const at = literal.at + 1 + index + rule.length - column.length;
    writer.use({ ...wordAt(literal, column), at }, { scopes: [[table]], column });
  }
}

export const eloquent: Orm = {
  name: 'eloquent',
  languages: ['php'],
  mark: /\bprotected\s+(\??string\s+)?\$table\s*=|\b(exists|unique):\w/,
  declare: declareRules,
  columnsAt,
  hasAttributes: true,
  columnLists: /^(fillable|guarded|hidden|visible|casts|dates|attributes|primaryKey)$/,
  classes: {
    table(decl) {
      const given = wordOf(childrenNamed(decl, 'table').find(({ kind }) => kind === 'field')?.values[0]);
      return given && decl.bases.length > 0 ? { given } : undefined;
    },
    conventional(decl, ev) {
      if (!derivesFrom(decl, modelBase, ev)) return undefined;
      const inheritsName = ev.memberOf(instance(decl), 'table', 'value')?.members.length;
      const name = snakeCase(decl.name);
      return inheritsName || has(decl, Flag.Abstract) ? [] : [pluralize(name), name];
    },
  },
  queries: {
    namesTables: /^(table|from)$|[jJ]oin$/,
    dynamic: /^(?:orW|w)here(?!Has|Doesnt|Exists|Relation|Morph|BelongsTo|Key$)([A-Z]\w+)$/,
    methods: byEachName({
      'table from': ['source'],
      'join leftJoin rightJoin': ['join', 'read', 'read', 'read'],
      [`where orWhere whereNot whereIn orWhereIn whereNotIn whereNull orWhereNull whereNotNull orWhereNotNull
        whereBetween whereDate whereLike whereJsonContains firstWhere having orderBy orderByDesc latest oldest value sum
        avg min max count getAttribute getOriginal isDirty wasChanged`]: ['read'],
      'whereRaw orWhereRaw havingRaw orderByRaw groupByRaw selectRaw': ['sql'],
      'select addSelect groupBy': each('sql'),
      'pluck whereColumn get first only': each('read'),
      [`create forceCreate make insert insertGetId insertOrIgnore upsert update fill forceFill setAttribute increment
        decrement`]: ['write'],
      'firstOrCreate firstOrNew updateOrCreate updateOrInsert': ['read', 'write'],
      [`query newQuery all find findOrFail findMany firstOrFail exists paginate chunk with withCount withTrashed whereHas
        when take skip limit offset distinct save delete forceDelete destroy restore truncate refresh`]: [],
    }),
  },
};
