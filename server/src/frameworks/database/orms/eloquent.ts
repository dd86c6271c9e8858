import pluralize from 'pluralize';
import { childrenNamed, Flag, has } from '../../../facts/facts';
import { instance } from '../../../languages/kit/types';
import { derivesFrom } from '../../kit/libraries';
import { snakeCase } from '../../kit/spelling';
import { each, type Orm } from '../orm';
import { byEachName, wordOf } from '../syntax';

const modelBase = /^#Illuminate\.(Database\.Eloquent\.(Model|Relations\.\w*Pivot)|Foundation\.Auth\.User)$/;

export const eloquent: Orm = {
  name: 'eloquent',
  languages: ['php'],
  mark: /\bprotected\s+(\??string\s+)?\$table\s*=/,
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
    namesTables: true,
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
