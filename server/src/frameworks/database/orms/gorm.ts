import pluralize from 'pluralize';
import { childrenNamed, dottedName, lastName, type Decl } from '../../../facts/facts';
import { snakeCase } from '../../kit/spelling';
import { declareModel, each, type Orm } from '../orm';
import { byEachName, methodOf, typeArgumentsOf, wordAt, wordOf } from '../syntax';

const tagOf = ({ decorators }: Decl): string | undefined => /\bgorm:"([^"]*)"/.exec(decorators.at(0)?.name ?? '')?.[1];
const tableOf = (name: string): string[] => [pluralize(snakeCase(name)), snakeCase(name)];

export const gorm: Orm = {
  name: 'gorm',
  languages: ['go'],
  mark: /\bgorm\b|\bTableName\(\)|\bAutoMigrate\(/,
  classes: {
    table(decl) {
      const methods = childrenNamed(decl.file.decls[0], decl.name).flatMap((part) => childrenNamed(part, 'TableName'));
      const given = wordOf(methods.at(0)?.values[0]);
      const isModel = decl.bases.some((base) => dottedName(base) === 'gorm.Model') || decl.children.some(tagOf);
      return decl.kind === 'struct' && (given ?? isModel) ? { given, derived: tableOf(decl.name) } : undefined;
    },
    field(member, model) {
      const { kind, name, type, decorators } = member;
      const tag = tagOf(member) ?? '';
      const isEmbedded = model.bases.some((base) => lastName(base) === name);
      if (kind !== 'field' || !/^[A-Z]/.test(name) || isEmbedded || /^-|\bembedded\b/.test(tag)) return undefined;
      const column = /\bcolumn:(\w+)/.exec(tag)?.[1];
      if (column) return { given: wordAt(decorators[0], column) };
      const related = lastName((type && typeArgumentsOf(type).at(0)) ?? type);
      const isList = type?.kind === 'apply' && /^[A-Z]/.test(related) && !/\b(type|serializer):/.test(tag);
      const isRelation = isList || /foreignKey|many2many/i.test(tag) || childrenNamed(model, `${name}ID`).length > 0;
      return isRelation ? { related } : { derived: [snakeCase(name)] };
    },
    // Any struct that a query is given.
    conventional: ({ kind, name }) => (kind === 'struct' ? tableOf(name) : undefined),
  },
  declare(writer) {
    for (const { args } of writer.facts.exprs.filter((call) => methodOf(call) === 'AutoMigrate'))
      for (const { kind, target: type } of args)
        if (kind === 'new' && type)
          declareModel(writer, 'gorm', wordAt(type, lastName(type)), { derived: tableOf(lastName(type)) }, [], type);
  },
  queries: {
    namesTables: /^Table$/,
    methods: byEachName({
      'Model Table Create Save CreateInBatches FirstOrCreate': ['source'],
      'Find First Last Take Delete': ['source', 'sql'],
      'Where Or Not Having Order Group Pluck': ['sql'],
      'Select Omit Distinct': each('sql'),
      Joins: ['join'],
      'Update Updates UpdateColumn UpdateColumns': ['write'],
      'WithContext Unscoped Preload Scopes Clauses Limit Offset Count Scan Debug': [],
    }),
  },
};
