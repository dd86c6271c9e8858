import pluralize from 'pluralize';
import { lastName, type Decl, type Expr } from '../../../facts/facts';
import { instance } from '../../../languages/kit/types';
import { selfIn } from '../../../languages/ruby/lookup';
import { snakeCase } from '../../kit/spelling';
import { each, type ColumnList, type Orm } from '../orm';
import { byEachName, methodOf, optionOf, receiverOf, wordAt, wordOf, wordsOf } from '../syntax';

const settingOf = (model: Decl, name: string): Expr | undefined =>
  model.file.exprs.find((call) => call.owner === model && methodOf(call) === name);
const isRecordBase = (base: Expr): boolean =>
  lastName(base) === 'ApplicationRecord' || (lastName(base) === 'Base' && lastName(base.target) === 'ActiveRecord');

function columnsAt(call: Expr): ColumnList | undefined {
  const { args, owner } = call;
  switch (methodOf(call)) {
    case 'belongs_to': {
      const name = wordOf(args[0]);
      const key = wordOf(optionOf(args, 'foreign_key')) ?? (name && wordAt(name, `${name.name}_id`));
      return key && { of: owner, columns: [key] };
    }
    case 'attributes':
    case 'attribute': {
      const model = /^(\w+)Serializer$/.exec(owner.name)?.[1];
      return model ? { of: pluralize(snakeCase(model)), columns: wordsOf(args) } : undefined;
    }
    case 'permit': {
      const required = receiverOf(call);
      const model = required && methodOf(required) === 'require' ? wordOf(required.args[0]) : undefined;
      return model && { of: pluralize(model.name), columns: wordsOf(args), writes: true };
    }
    case 'extract!':
      return args.length > 1 ? { of: args[0], columns: wordsOf(args.slice(1)) } : undefined;
    case 'as_json':
    case 'to_json':
      return { of: receiverOf(call) ?? owner, columns: wordsOf([optionOf(args, 'only', 'except')]) };
    case 'arel_table': {
      const lookup = call.parent?.name === '[]' ? call.parent.parent : call.parent;
      const isIndexed = lookup?.kind === 'index' || lookup !== call.parent;
      return isIndexed ? { of: receiverOf(call) ?? owner, columns: wordsOf([lookup?.args.at(0)]) } : undefined;
    }
    case 'slice':
      return { of: receiverOf(call) ?? owner, columns: wordsOf(args) };
    default:
      return undefined;
  }
}

export const activeRecord: Orm = {
  name: 'active-record',
  languages: ['ruby'],
  mark: /\bself\.(table_name|abstract_class)\s*=/,
  hasAttributes: true,
  selfIn,
  columnsAt,
  classes: {
    table(decl) {
      const given = wordOf(settingOf(decl, 'table_name=')?.args[0]);
      return given ? { given } : settingOf(decl, 'abstract_class=') && {};
    },
    conventional(decl, ev) {
      if (!ev.ancestry(instance(decl)).some((type) => type.is === 'instance' && type.decl.bases.some(isRecordBase)))
        return undefined;
      const [own, outer] = [pluralize(snakeCase(decl.name)), snakeCase(decl.parent?.name ?? '')];
      return outer ? [`${outer}_${own}`, own] : [own];
    },
  },
  queries: {
    namesTables: /joins$/,
    dynamic: /^find_by_(?!sql$)(\w+)!?$/,
    methods: byEachName({
      [`where not rewhere having find_by find_by! find_sole_by exists? destroy_by delete_by sum average minimum maximum
        count ids`]: ['sql'],
      'order reorder group select reselect pluck pick': each('sql'),
      'joins left_joins left_outer_joins': each('join'),
      [`new build create create! update update! update_attribute update_attributes update_column update_columns
        assign_attributes write_attribute insert insert_all upsert upsert_all increment increment! decrement decrement!
        toggle toggle! touch find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by`]: ['write'],
      update_all: ['write'],
      'read_attribute enum serialize store attribute': ['read'],
      'validates validates_presence_of validates_uniqueness_of validates_length_of encrypts normalizes': each('read'),
      [`all find first last take limit offset distinct includes preload eager_load merge or unscoped lock find_each
        save save! reload destroy destroy! destroy_all delete delete_all`]: [],
    }),
  },
};
