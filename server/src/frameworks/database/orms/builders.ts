import { each, type Orm } from '../orm';
import { byEachName } from '../syntax';

// Query builders that have no models.

export const knex: Orm = {
  name: 'knex',
  languages: ['typescript'],
  queries: {
    namesTables: /^(knex|db|trx|tx|from|table|into)$|[jJ]oin$/,
    methods: byEachName({
      'knex db trx tx from table into': ['source'],
      'join innerJoin leftJoin rightJoin leftOuterJoin': ['join', 'read', 'read', 'read'],
      joinRaw: ['join'],
      [`where andWhere orWhere whereNot whereIn orWhereIn whereNotIn whereNull orWhereNull whereNotNull whereBetween
        whereLike whereILike having orderBy pluck onConflict`]: ['read'],
      'whereRaw andWhereRaw orWhereRaw havingRaw orderByRaw groupByRaw count countDistinct min max sum avg': ['sql'],
      'select first column columns distinct groupBy returning': each('sql'),
      'insert update merge increment decrement': ['write'],
      'del delete truncate limit offset transacting forUpdate clone modify': [],
    }),
  },
};

export const squirrel: Orm = {
  name: 'squirrel',
  languages: ['go'],
  queries: {
    namesTables: /^(From|Insert|Replace|Into|Update|Delete)$|Join$/,
    methods: byEachName({
      'From Insert Replace Into Update Delete': ['source'],
      'Join LeftJoin RightJoin InnerJoin': ['join'],
      'Where Having Column': ['sql'],
      'Select OrderBy GroupBy': each('sql'),
      Columns: each('write'),
      'Set SetMap': ['write'],
      'Values Limit Offset Distinct Suffix PlaceholderFormat RunWith': [],
    }),
  },
};
