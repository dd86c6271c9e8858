import { childrenNamed, dottedName, lastName, type Expr } from '../../facts/facts';
import { appMark } from '../../facts/outline';
import { snakeCase } from '../kit/spelling';
import type { MigrationTool, Step } from './migrations';
import { djangoColumnOf } from './orms/django';
import { isWritten, itemsOf, methodOf, nextCall, optionOf, propertiesOf, receiverOf } from './syntax';
import { valueOf, wordAt, wordOf, wordsOf, type Word } from './syntax';
import type { TableWriter } from './writer';

const firstArgument: MigrationTool['subject'] = ({ args: [name, ...args] }) => [wordOf(name), args];
const onReceiver =
  (receiver: RegExp): MigrationTool['subject'] =>
  (call) =>
    receiver.test(lastName(receiverOf(call))) ? firstArgument(call) : undefined;

/** A step on a table that exists. */
const altering =
  (step: Step): Step =>
  (table, args, call) => {
    table.use();
    step(table, args, call);
  };
const suffixed = (word: Word | undefined, suffix: string): Word | undefined => word && wordAt(word, word.name + suffix);
const implied = (call: Expr, names: string[]): Word[] => names.map((name) => wordAt(call.target ?? call, name));

const create: Step = (table) => void table.create();
const use: Step = (table, [names]) => wordsOf([names]).forEach((column) => table.use(column));
const add: Step = (table, [name]) => table.add(wordOf(name));
const drop: Step = (table, args) => wordsOf(args).forEach((column) => table.drop(column));
const dropFirst: Step = (table, args, call) => drop(table, args.slice(0, 1), call);
const rename: Step = (table, [from, to]) => table.rename(wordOf(from), wordOf(to));
const adding =
  (...names: string[]): Step =>
  (table, _, call) =>
    implied(call, names).forEach((one) => table.add(one));
const dropping =
  (...names: string[]): Step =>
  (table, _, call) =>
    implied(call, names).forEach((one) => table.drop(one));
/** Adds the column that the first argument names, or else the usual one. */
const addingOr =
  (name: string): Step =>
  (table, [given], call) =>
    table.add(wordOf(given) ?? implied(call, [name])[0]);
const open = altering(() => undefined);
const dropTable = altering((table) => table.dropTable());
const renameTable = altering((table, [to]) => table.renameTable(wordOf(to)));

const referenceColumns = (names: Word[], isPolymorphic: boolean): Word[] =>
  names.flatMap((name) => ['_id', ...(isPolymorphic ? ['_type'] : [])].flatMap((end) => suffixed(name, end) ?? []));
const references = (args: Expr[]): Word[] =>
  referenceColumns(wordsOf(args), optionOf(args, 'polymorphic') !== undefined);
const addReferences: Step = (table, args) => references(args).forEach((column) => table.add(column));
const dropReferences: Step = (table, args) => references(args).forEach((column) => table.drop(column));
const addTimestamps = adding('created_at', 'updated_at');
const dropTimestamps = dropping('created_at', 'updated_at');

const rails: MigrationTool = {
  languages: ['ruby'],
  mark: /\b(ActiveRecord|Database)::(Migration|Schema)\b/,
  subject: firstArgument,
  steps: {
    create_table(table, args) {
      table.create();
      if (isWritten(optionOf(args, 'id'), 'false', table.writer.text)) return;
      const key = optionOf(args, 'primary_key');
      table.add(key ? wordOf(key) : wordAt(table.word, 'id'));
    },
    change_table: open,
    drop_table: dropTable,
    rename_table: renameTable,
    add_column: altering(add),
    remove_column: altering(dropFirst),
    remove_columns: altering(drop),
    rename_column: altering(rename),
    'add_reference add_belongs_to': altering(addReferences),
    'remove_reference remove_belongs_to': altering(dropReferences),
    add_timestamps: altering(addTimestamps),
    remove_timestamps: altering(dropTimestamps),
    'change_column change_column_null change_column_default add_index remove_index': altering(use),
  },
  blockSteps: {
    [`string text integer bigint float decimal numeric datetime timestamp timestamptz time date binary blob boolean
      json jsonb uuid citext inet cidr hstore interval money enum virtual tsvector vector serial bigserial`]: (
      table,
      args,
    ) => wordsOf(args).forEach((column) => table.add(column)),
    'column primary_key': add,
    'references belongs_to': addReferences,
    'remove_references remove_belongs_to': dropReferences,
    timestamps: addTimestamps,
    remove_timestamps: dropTimestamps,
    remove: drop,
    rename,
    'index change change_default change_null': use,
  },
};

/** Laravel and Knex change a column by declaring it again. */
const addOrChange: Step = (table, args, call) => {
  let isChange = false;
  for (let next = nextCall(call); next; next = nextCall(next)) isChange ||= /^(change|alter)$/.test(methodOf(next));
  (isChange ? use : add)(table, args, call);
};

const laravel: MigrationTool = {
  languages: ['php'],
  mark: /\bSchema::/,
  subject: onReceiver(/^(Schema|connection)$/),
  steps: { create, table: open, 'drop dropIfExists': dropTable, rename: renameTable, dropColumns: altering(drop) },
  blockSteps: {
    [`increments bigIncrements smallIncrements mediumIncrements tinyIncrements integer bigInteger smallInteger
      mediumInteger tinyInteger unsignedInteger unsignedBigInteger unsignedSmallInteger unsignedMediumInteger
      unsignedTinyInteger float double decimal unsignedDecimal boolean string char text tinyText mediumText longText
      json jsonb enum set binary date dateTime dateTimeTz datetime time timeTz timestamp timestampTz year uuid ulid
      ipAddress macAddress geometry geography vector foreignId foreignUuid foreignUlid`]: addOrChange,
    id: addingOr('id'),
    'softDeletes softDeletesTz': addingOr('deleted_at'),
    'timestamps timestampsTz nullableTimestamps datetimes': addTimestamps,
    rememberToken: adding('remember_token'),
    'morphs nullableMorphs uuidMorphs nullableUuidMorphs ulidMorphs': (table, [name]) =>
      referenceColumns(wordsOf([name]), true).forEach((column) => table.add(column)),
    foreignIdFor: (table, [model, name]) =>
      table.add(wordOf(name) ?? (model && wordAt(model, `${snakeCase(lastName(model.target ?? model))}_id`))),
    'dropColumn dropConstrainedForeignId': drop,
    dropTimestamps,
    dropSoftDeletes: dropping('deleted_at'),
    renameColumn: rename,
    'index unique primary foreign fullText': use,
  },
};

const knex: MigrationTool = {
  languages: ['typescript'],
  mark: /\.schema\b/,
  subject(call) {
    let start = receiverOf(call);
    while (start?.kind === 'call') start = receiverOf(start);
    return start?.name === 'schema' ? firstArgument(call) : undefined;
  },
  steps: {
    'createTable createTableIfNotExists': create,
    'table alterTable': open,
    'dropTable dropTableIfExists': dropTable,
    renameTable,
  },
  blockSteps: {
    [`integer bigInteger bigint tinyint smallint mediumint text string float double decimal boolean date datetime
      dateTime time timestamp binary enum enu json jsonb uuid geometry point specificType`]: addOrChange,
    'increments bigIncrements': addingOr('id'),
    timestamps: addTimestamps,
    dropTimestamps,
    'dropColumn dropColumns': drop,
    renameColumn: rename,
    'index unique primary foreign setNullable dropNullable': use,
  },
};

const sequelize: MigrationTool = {
  languages: ['typescript'],
  mark: /[qQ]ueryInterface|[sS]equelize/,
  subject: (call) => (knex.subject(call) ? undefined : firstArgument(call)),
  steps: {
    createTable(table, [columns]) {
      table.create();
      for (const column of propertiesOf(columns)) table.add(wordOf(optionOf([column.value], 'field')) ?? column);
    },
    dropTable,
    renameTable,
    addColumn: altering(add),
    removeColumn: altering(dropFirst),
    renameColumn: altering(rename),
    'changeColumn addIndex removeIndex': altering(use),
  },
};

/** A string, or the `name` of something like `new TableColumn({ name })`. */
const describedName = (expr: Expr | undefined): Word | undefined =>
  expr && (wordOf(expr) ?? wordOf(optionOf([expr, ...valueOf(expr).args], 'name')));
const describedNames = (list: Expr | undefined): Word[] => itemsOf(list).flatMap((one) => describedName(one) ?? []);

const typeorm: MigrationTool = {
  languages: ['typescript'],
  mark: /QueryRunner|queryRunner/,
  subject: ({ args: [name, ...args] }) => [describedName(name), args],
  steps: {
    createTable(table, _, { args: [definition] }) {
      table.create();
      for (const column of describedNames(optionOf(valueOf(definition).args, 'columns'))) table.add(column);
    },
    dropTable,
    renameTable,
    'addColumn addColumns': altering((table, [columns]) => describedNames(columns).forEach((one) => table.add(one))),
    'dropColumn dropColumns': altering((table, [columns]) => describedNames(columns).forEach((one) => table.drop(one))),
    'renameColumn changeColumn': altering((table, [from, to]) => table.rename(describedName(from), describedName(to))),
  },
};

const addColumnObjects: Step = (table, args) => {
  for (const column of args.map(valueOf)) if (methodOf(column) === 'Column') add(table, [...column.args], column);
};
const alterColumn: Step = (table, args) => table.rename(wordOf(args[0]), wordOf(optionOf(args, 'new_column_name')));

const alembic: MigrationTool = {
  languages: ['python'],
  mark: /\bop\.|^down_revision\b/m,
  subject: onReceiver(/^op$/),
  steps: {
    create_table(table, args, call) {
      table.create();
      addColumnObjects(table, args, call);
    },
    batch_alter_table: open,
    drop_table: dropTable,
    rename_table: renameTable,
    add_column: altering(addColumnObjects),
    drop_column: altering(dropFirst),
    alter_column: altering(alterColumn),
  },
  blockSteps: {
    add_column: addColumnObjects,
    drop_column: dropFirst,
    alter_column: alterColumn,
    'create_index create_unique_constraint': (table, args, call) => use(table, args.slice(1), call),
  },
  declare(writer) {
    const valuesOf = (name: string): Word[] => wordsOf(childrenNamed(writer.facts.decls[0], name).at(0)?.values ?? []);
    const [id] = valuesOf('revision');
    if (id) writer.add({ is: 'revision', id: id.name, after: valuesOf('down_revision').map(({ name }) => name) }, id);
  },
};

const tableOfModel = (model: Word | undefined): Word | undefined =>
  model && wordAt(model, `${appMark}_${model.name.toLowerCase()}`);
/** An argument that may be given by name or by position. */
const argument = ({ args }: Expr, name: string, position: number): Expr | undefined =>
  args.find((one) => one.kind === 'keyword' && one.name === name)?.target ??
  (args[position]?.kind === 'keyword' ? undefined : args[position]);

function addField(table: TableWriter, name: Word | undefined, field: Expr | undefined): void {
  const column = name && field && djangoColumnOf(name, valueOf(field));
  if (column) table.add(column, name.name);
}

const django: MigrationTool = {
  languages: ['python'],
  mark: /\bmigrations\.Migration\b/,
  subject(call) {
    const method = methodOf(call);
    // Such an operation tells Django of a change that it does not make.
    const isStateOnly = call.parent?.parent?.name === 'state_operations';
    if (dottedName(call.target) !== `migrations.${method}` || (isStateOnly && /^(Delete|Remove)/.test(method)))
      return undefined;
    const model = argument(
      call,
      method.endsWith('Field') ? 'model_name' : method === 'RenameModel' ? 'old_name' : 'name',
      0,
    );
    const options = argument(call, 'options', 2);
    if (method === 'CreateModel' && optionOf([options], 'proxy')) return undefined;
    return [(method === 'CreateModel' && wordOf(optionOf([options], 'db_table'))) || tableOfModel(wordOf(model)), []];
  },
  steps: {
    CreateModel(table, _, call) {
      table.create(tableOfModel(wordOf(argument(call, 'name', 0)))?.name);
      for (const [name, field] of itemsOf(argument(call, 'fields', 1)).map(itemsOf))
        addField(table, wordOf(name), field);
    },
    DeleteModel: dropTable,
    RenameModel: altering((table, _, call) => table.renameTable(tableOfModel(wordOf(argument(call, 'new_name', 1))))),
    AlterModelTable: altering((table, _, call) =>
      table.renameTable(wordOf(argument(call, 'table', 1)) ?? table.word, table.word.name),
    ),
    AddField: altering((table, _, call) =>
      addField(table, wordOf(argument(call, 'name', 1)), argument(call, 'field', 2)),
    ),
    RemoveField: altering((table, _, call) => wordsOf([argument(call, 'name', 1)]).forEach((one) => table.drop(one))),
    AlterField: altering((table, _, call) =>
      table.rename(
        wordOf(argument(call, 'name', 1)),
        wordOf(optionOf(argument(call, 'field', 2)?.args ?? [], 'db_column')),
      ),
    ),
    RenameField: altering((table, _, call) =>
      table.rename(wordOf(argument(call, 'old_name', 1)), wordOf(argument(call, 'new_name', 2))),
    ),
  },
};

const entityFramework: MigrationTool = {
  languages: ['csharp'],
  mark: /\bMigrationBuilder\b/,
  subject(call) {
    const name = argument(call, 'name', 0);
    if (methodOf(call).endsWith('Table')) return [wordOf(name), []];
    return [wordOf(argument(call, 'table', 1)), name ? [name] : []];
  },
  steps: {
    CreateTable(table, _, call) {
      table.create();
      for (const column of propertiesOf(argument(call, 'columns', 1)?.decl?.values.at(0)))
        table.add(wordOf(optionOf(column.value?.args ?? [], 'name')) ?? column);
    },
    DropTable: dropTable,
    RenameTable: altering((table, _, call) => table.renameTable(wordOf(argument(call, 'newName', 2)))),
    AddColumn: altering(add),
    DropColumn: altering(drop),
    AlterColumn: altering(use),
    RenameColumn: altering((table, [name], call) => table.rename(wordOf(name), wordOf(argument(call, 'newName', 2)))),
    CreateIndex: altering((table, _, call) =>
      wordsOf([optionOf(call.args, 'column', 'columns')]).forEach((one) => table.use(one)),
    ),
  },
};

export const migrationTools = [alembic, django, entityFramework, knex, laravel, rails, sequelize, typeorm];
