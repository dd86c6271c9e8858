import type { Decl, Expr } from '../../../facts/facts';
import type { Word } from '../syntax';
import { TableWriter, type SchemaWriter } from '../writer';
import { QueryNames, type Scope, type Source } from './names';
import { at, contentOf, fieldsOf, identifiersIn, listOf, type Identifier, type Node } from './parser';
import { TolerantParser } from './repair';
import { hole, onOneLine, simplify, statementsIn } from './statements';

/** SQL, with the way from its offsets to the file's. */
export interface SqlText {
  sql: string;
  owner: Decl;
  place(offset: number): number;
  /** It is part of a down migration. */
  isUndo?: boolean;
}

type Locate = (identifier: Identifier) => Word;

/** What makes a whole statement of a fragment, by the fragment's first words. */
const completions: [RegExp, string][] = [
  [/^ *(and|or)\b/i, `select 0 where 0 `],
  [/^ *(where|order +by|group +by|having|limit|union)\b/i, 'select 0 '],
  [/^ *((left|right|inner|cross|full) +(outer +)?)?join\b/i, `select 0 from (select 0) ${hole} `],
  [/^ *\S+ +(\w+ +){0,2}on /i, `select 0 from (select 0) ${hole} join `],
  [/^ *from\b/i, 'select 0 '],
  [/^ *,/, 'select 0 '],
  [/\b(asc|desc)\b/i, 'select 0 order by '],
  [/^/, 'select '],
];

/** Reads the SQL of one file into its entries. */
export class SqlReader {
  private readonly parser = new TolerantParser();

  constructor(private readonly writer: SchemaWriter) {}

  /** Gives the tables that the queries read, with their aliases. */
  statements(text: SqlText): Source[] {
    const sources: Source[] = [];
    for (const { sql, offset } of statementsIn(text.sql)) {
      const locate = this.locator(text, offset);
      for (const statement of this.parse(sql)) {
        const names = new QueryNames();
        const owner = this.define(statement, names, locate, text.isUndo ?? false);
        this.write(names, owner ? (identifier) => ({ ...locate(identifier), owner }) : locate);
        for (const source of names.sources) sources.push(source);
      }
    }
    return sources;
  }

  /** Reads a condition, an ordering or a clause. `literal` is given if it is a query builder's argument. */
  fragment(text: SqlText, scope: Scope, literal?: Expr): Source[] {
    const sql = onOneLine(simplify(text.sql)).replaceAll(';', ' ');
    const prefix = completions.find(([start]) => start.test(sql))?.[1] ?? '';
    const names = new QueryNames();
    names.visit(this.parse(prefix + sql.trimEnd()), scope);
    this.write(names, this.locator(text, -prefix.length), literal);
    return names.sources;
  }

  private parse(sql: string): Node[] {
    const trees = this.parser.parse(sql).flatMap(listOf);
    if (this.parser.isExhausted) this.writer.facts.problem ||= 'it holds more SQL than Clew reads in one file';
    return trees;
  }

  private locator({ place, owner }: SqlText, start: number): Locate {
    return ({ name, offset }) => this.writer.word(name, place(start + offset), owner);
  }

  private write({ found }: QueryNames, locate: Locate, literal?: Expr): void {
    for (const named of found) {
      const { scopes, isColumn, name, path, writes } = named;
      if (!literal && scopes.flat().length === 0) continue;
      const use = { scopes, column: isColumn ? name : undefined, path, writes: writes || undefined };
      this.writer.use(locate(named), use, literal);
    }
  }

  /** Records what a statement does to the schema, and gives the view that it defines. A query only has its names read. */
  private define(statement: Node, names: QueryNames, locate: Locate, isUndo: boolean): Decl | undefined {
    const word = (node: Node): Word | undefined => {
      const last = identifiersIn(node).at(-1);
      return last && !last.name.includes(hole) ? locate(last) : undefined;
    };
    const open = (node: Node): TableWriter | undefined => {
      const name = word(node);
      return name && new TableWriter(this.writer, name, isUndo);
    };
    const [[kind, content] = []] = fieldsOf(statement);
    const definitions = new Definitions(names, word, open);
    switch (kind) {
      case 'CreateTable':
      case 'CreateView': {
        const view = definitions.create(content);
        return kind === 'CreateView' ? view : undefined;
      }
      case 'AlterTable':
        return void definitions.alter(content);
      case 'CreateIndex':
        return void definitions.index(content);
      case 'RenameTable':
        for (const pair of listOf(content))
          definitions.used(at(pair, 'old_name'))?.renameTable(word(at(pair, 'new_name')));
        return undefined;
      case 'Drop':
        for (const name of listOf(at(content, 'names'))) definitions.used(name)?.dropTable();
        return undefined;
      default:
        return void names.visit(statement, { sources: [] });
    }
  }
}

/** The statements that define tables. */
class Definitions {
  constructor(
    private readonly names: QueryNames,
    private readonly word: (node: Node) => Word | undefined,
    private readonly open: (node: Node) => TableWriter | undefined,
  ) {}

  used(name: Node): TableWriter | undefined {
    const table = this.open(name);
    table?.use();
    return table;
  }

  create(statement: Node): Decl | undefined {
    const [query, listed] = [at(statement, 'query'), listOf(at(statement, 'columns'))];
    if (query) this.names.query(query, { sources: [] });
    const isDefined = query ?? at(statement, 'like') ?? at(statement, 'partition_of') ?? listed.length > 0;
    const table = isDefined && !at(statement, 'temporary') ? this.open(at(statement, 'name')) : undefined;
    if (!table) return undefined;
    const decl = table.create();
    for (const column of listed) this.column(table, column);
    for (const item of listed.length > 0 ? [] : listOf(at(query, 'body', 'Select', 'projection'))) {
      const plain = at(item, 'UnnamedExpr', 'Identifier') ?? at(item, 'UnnamedExpr', 'CompoundIdentifier');
      const name = this.word(at(item, 'ExprWithAlias', 'alias') ?? plain);
      table.add(name);
    }
    for (const constraint of listOf(at(statement, 'constraints'))) this.constraint(table, constraint);
    return decl;
  }

  alter(statement: Node): void {
    const table = this.used(at(statement, 'name'));
    if (!table) return;
    for (const operation of listOf(at(statement, 'operations'))) {
      const content = contentOf(operation);
      const word = (...keys: string[]): Word | undefined => this.word(keys.map((key) => at(content, key)));
      if (at(operation, 'AddColumn')) this.column(table, at(content, 'column_def'));
      else if (at(operation, 'RenameTable')) table.renameTable(word('table_name'));
      else if (at(operation, 'AddConstraint')) this.constraint(table, at(content, 'constraint'));
      else if (at(operation, 'DropColumn'))
        for (const column of this.words(at(content, 'column_names'))) table.drop(column);
      else if (/Column$/.test(fieldsOf(operation).at(0)?.[0] ?? ''))
        table.rename(
          word('old_column_name', 'old_name', 'column_name', 'col_name'),
          word('new_column_name', 'new_name'),
        );
    }
  }

  index(statement: Node): void {
    const table = this.used(at(statement, 'table_name'));
    if (!table) return;
    this.expressions(table, [at(statement, 'columns'), at(statement, 'predicate')]);
    for (const column of this.words(at(statement, 'include'))) table.use(column);
  }

  private column(table: TableWriter, definition: Node): void {
    const name = this.word(at(definition, 'name'));
    // What one dialect takes for a column of some type may be another's index.
    const isQuoted = at(definition, 'name', 'quote_style') !== undefined;
    if (
      !isQuoted &&
      at(definition, 'data_type', 'Custom') &&
      /^(INDEX|KEY|PROJECTION|FULLTEXT)$/.test(name?.name ?? '')
    )
      return;
    table.add(name);
    for (const one of listOf(at(definition, 'options'))) this.constraint(table, at(one, 'option'));
  }

  private constraint(table: TableWriter, constraint: Node): void {
    const key = at(constraint, 'ForeignKey');
    if (!key) return this.expressions(table, constraint);
    for (const column of this.words(at(key, 'columns'))) table.use(column);
    const foreign = this.used(at(key, 'foreign_table'));
    for (const column of this.words(at(key, 'referred_columns'))) foreign?.use(column);
  }

  private expressions({ word: { name } }: TableWriter, node: Node): void {
    this.names.visit(node, { sources: [{ names: [name.toLowerCase()], tables: [name], isOpaque: false }] });
  }

  private words(list: Node): Word[] {
    return listOf(list).flatMap((one) => this.word(one) ?? []);
  }
}
