import pluralize from 'pluralize';
import { childrenNamed, dottedName, lastName, type Decl, type Expr } from '../../../facts/facts';
import { callsNamed } from '../../kit/calls';
import { register, registered } from '../../kit/registrations';
import { snakeCase } from '../../kit/spelling';
import { declareModel, each, type Orm } from '../orm';
import { byEachName, methodOf, typeArgumentsOf, variableOf, wordAt, wordOf } from '../syntax';

const tagOf = ({ decorators }: Decl): string | undefined => /\bgorm:"([^"]*)"/.exec(decorators.at(0)?.name ?? '')?.[1];
const tableOf = (name: string): string[] => [pluralize(snakeCase(name)), snakeCase(name)];

const queried = 'gorm struct';

/** The struct in `&Boat{}`, or in the declaration of a variable that holds one or a slice of them. */
function structIn(argument: Expr): Expr | undefined {
  const variable = argument.decl ?? variableOf(argument);
  const made = variable?.values.at(0) ?? argument;
  const type = variable?.type ?? (made.kind === 'new' ? made.target : undefined);
  const item = type && (typeArgumentsOf(type).at(0) ?? type);
  return item?.kind === 'name' || item?.kind === 'member' ? item : undefined;
}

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
    isQueried: (decl, ev) =>
      decl.kind === 'struct' &&
      registered(queried, decl.name, ev).some(({ value }) => ev.resolve(value)?.members.at(0)?.decl === decl),
  },
  declare(writer) {
    writer.uses('gorm');
    const calls = callsNamed(writer.facts, /^(Model|Create|Save|Find|First|Last|Take|Delete)$/);
    const structs = calls.flatMap(({ args }) => (args.length > 0 && structIn(args[0])) || []);
    for (const struct of new Map(structs.map((one) => [dottedName(one), one])).values())
      register(queried, struct.name, struct);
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
