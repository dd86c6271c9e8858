import pluralize from 'pluralize';
import { addDecl } from '../../../facts/create';
import { decoratorNamed, childrenNamed, enclosing, Flag, type Decl, type Expr } from '../../../facts/facts';
import { snakeCase } from '../../kit/spelling';
import { declareModel, type FieldNaming, type Naming, type Orm } from '../orm';
import { byEachName, isWritten, methodOf, nameOfDecl, optionOf, propertiesOf } from '../syntax';
import { receiverOf, wordOf, type Word } from '../syntax';
import type { SchemaWriter } from '../writer';
import { modelNameIn } from './typeorm';

const bothCases = (name: string, isUnderscored: boolean): string[] =>
  isUnderscored ? [snakeCase(name), name] : [name, snakeCase(name)];

function tableOf(model: string, options: readonly (Expr | undefined)[], text: string): Naming {
  const isSet = (name: string): boolean => isWritten(optionOf(options, name), 'true', text);
  const name = wordOf(optionOf(options, 'modelName'))?.name ?? model;
  const derived = isSet('freezeTableName') ? [name] : [...bothCases(pluralize(name), isSet('underscored')), name];
  return { given: wordOf(optionOf(options, 'tableName')), derived };
}

/** The class that `init` is called on, or the variable that holds what `define` gives. */
function modelOf(call: Expr): Decl | undefined {
  const receiver = receiverOf(call);
  if (methodOf(call) === 'define') {
    const { holder, owner, line, at } = call;
    const name = wordOf(call.args[0])?.name;
    if (!name || holder?.kind === 'constant' || holder?.kind === 'variable') return holder;
    // A factory may return it at once, and other files then know it by its name alone.
    return Object.assign(addDecl(owner.file, 'variable', name, Flag.Hidden | Flag.Local, owner), { line, at });
  }
  if (receiver?.kind !== 'name') return enclosing(call.owner, ({ kind }) => kind === 'class');
  return receiver.decl ?? childrenNamed(call.owner.file.decls[0], receiver.name).find(({ kind }) => kind === 'class');
}

function declare(writer: SchemaWriter): void {
  for (const call of writer.facts.exprs.filter((one) => /^(init|define)$/.test(methodOf(one)))) {
    const [name, attributes, options] = methodOf(call) === 'define' ? call.args : [undefined, ...call.args];
    const properties = propertiesOf(attributes);
    const model = properties.length > 0 ? modelOf(call) : undefined;
    if (!model || !(name ? wordOf(name) : options && model.bases.length > 0)) continue;
    const isUnderscored = isWritten(optionOf([options], 'underscored'), 'true', writer.text);
    const fields = properties.flatMap(({ value, ...key }): [Word, FieldNaming][] => {
      if (
        [value, optionOf([value], 'type')].some((type) => type?.target?.name === 'VIRTUAL' || type?.name === 'VIRTUAL')
      )
        return [];
      const declared = childrenNamed(model, key.name).find(({ kind }) => kind === 'field');
      const naming = { given: wordOf(optionOf([value], 'field')), derived: bothCases(key.name, isUnderscored) };
      return [[declared ? nameOfDecl(declared) : key, naming]];
    });
    const table = tableOf(wordOf(name)?.name ?? model.name, [options], writer.text);
    declareModel(writer, 'sequelize', nameOfDecl(model), table, fields);
  }
}

export const sequelize: Orm = {
  name: 'sequelize',
  languages: ['typescript'],
  mark: /[sS]equelize/,
  hasAttributes: true,
  declare,
  columnsAt(call) {
    const key =
      methodOf(call) === 'BelongsTo' ? (wordOf(call.args[1]) ?? wordOf(optionOf(call.args, 'foreignKey'))) : undefined;
    return key && { of: call.owner, columns: [key] };
  },
  classes: {
    table(decl, text) {
      const table = decoratorNamed(decl, /^Table$/);
      return table && tableOf(decl.name, table.args, text);
    },
    field(member) {
      const relation = decoratorNamed(member, /^(BelongsTo(Many)?|Has(One|Many))$/);
      if (relation) return { related: modelNameIn(relation.args[0]) };
      const column = decoratorNamed(member, /^(Column|Attribute|(Created|Updated|Deleted)At)$/);
      if (!column || [column.args[0], optionOf(column.args, 'type')].some((type) => type?.name === 'VIRTUAL'))
        return undefined;
      return { given: wordOf(optionOf(column.args, 'field')), derived: bothCases(member.name, false) };
    },
  },
  queries: {
    // The generated `models/index.js` gathers them in a loop, so `db.User` has no type.
    delegate(call, ev) {
      const model = receiverOf(call);
      const type = model && /^[A-Z]/.test(model.name) ? ev.typeOf(model) : undefined;
      const mayBeModel = type?.is === 'unknown' || (type?.is === 'external' && /sequelize|define\(\)$/.test(type.path));
      return mayBeModel ? model?.name : undefined;
    },
    options: byEachName({ 'where attributes exclude order group include fields': 'read', defaults: 'write' }),
    methods: byEachName({
      'findAll findOne findAndCountAll findOrCreate findCreateFind count destroy restore save reload': ['options'],
      findByPk: ['other', 'options'],
      'create build bulkCreate upsert update increment decrement set setDataValue': ['write', 'options'],
      'sum min max get getDataValue changed previous': ['read', 'options'],
      'scope unscoped': [],
    }),
  },
};
