import { childrenNamed, dottedName, lastName, type Decl, type Expr } from '../../../facts/facts';
import { appMark } from '../../../facts/outline';
import { derivesFrom } from '../../kit/libraries';
import type { Orm } from '../orm';
import { byEachName, isWritten, methodOf, optionOf, wordAt, wordOf, type Word } from '../syntax';

const foreignKey = /^(?!Generic)\w*(ForeignKey|OneToOneField)$/;

/** The column of a field, if it has one. */
export function djangoColumnOf(field: Word, definition: Expr): Word | undefined {
  const type = methodOf(definition);
  if (!foreignKey.test(type) && (!type.endsWith('Field') || type.includes('ManyToMany'))) return undefined;
  return (
    wordOf(optionOf(definition.args, 'db_column')) ?? wordAt(field, field.name + (foreignKey.test(type) ? '_id' : ''))
  );
}

/** Forms and serializers have fields of the same names, from other modules. */
function isFromModels(expr: Expr | undefined): boolean {
  const imported = expr?.kind === 'name' ? childrenNamed(expr.owner.file.decls[0], expr.name).at(0)?.values[0] : expr;
  return /(^|\.)models$/.test(dottedName(imported?.target) || (imported?.target?.name ?? ''));
}

const isDefinition = ({ target }: Expr): boolean =>
  /(Field|ForeignKey)$/.test(lastName(target)) && isFromModels(target);
const tableOf = ({ name }: Decl): string[] => [`${appMark}_${name.toLowerCase()}`];

export const django: Orm = {
  name: 'django',
  languages: ['python'],
  mark: /\bdjango\.(contrib\.gis\.)?db\b|\bmodels\.Model\b/,
  classes: {
    table(decl, text) {
      const meta = childrenNamed(decl, 'Meta').at(0);
      const option = (name: string): Expr | undefined => meta && childrenNamed(meta, name).at(0)?.values[0];
      const isModel =
        decl.bases.some((base) => lastName(base) === 'Model' && isFromModels(base)) ||
        (decl.bases.length > 0 &&
          decl.children.some(({ kind, values }) => kind === 'field' && values.some(isDefinition)));
      if (['abstract', 'proxy'].some((name) => isWritten(option(name), 'true', text))) return {};
      return isModel ? { given: wordOf(option('db_table')), derived: tableOf(decl) } : undefined;
    },
    field(member) {
      const [definition] = member.kind === 'field' ? member.values : [];
      const column = definition && djangoColumnOf({ ...member, owner: member }, definition);
      return column && (column.at === member.at ? { derived: [column.name] } : { given: column });
    },
    conventional: (decl, ev) =>
      derivesFrom(decl, /^django\b.*\b(Model|Abstract(Base)?User)$/, ev) ? tableOf(decl) : undefined,
  },
  // The fields in a query's arguments are followed with the rest of Django.
  queries: {
    managers: /^(objects|_default_manager)$/,
    methods: byEachName({
      [`all filter exclude get first last count exists order_by values values_list annotate aggregate only defer
        select_related prefetch_related distinct using create get_or_create update_or_create bulk_create bulk_update
        update delete save refresh_from_db aget acreate aupdate adelete asave`]: [],
      'get_object_or_404 get_list_or_404': ['source'],
    }),
  },
};
