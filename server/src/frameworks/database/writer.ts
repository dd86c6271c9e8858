import { addDecl, addExpr } from '../../facts/create';
import { Flag, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import {
  encode,
  modelRegistry,
  presenceRegistry,
  schemaRegistry,
  type Entry,
  type FieldEntry,
  type ModelEntry,
  type Use,
} from './entries';
import { wordAt, type Word } from './syntax';

/** A name stands at most this far behind the start of its literal, after quotes or a prefix. */
const maxQuoteLength = 4;
const maxDefinitionLength = 300;

/** Adds a file's entries to its facts, with a symbol for each table and column that it names first. */
export class SchemaWriter {
  private lineStarts: number[] | undefined;
  private holder: Decl | undefined;
  private readonly registered: { expr: Expr; order: number }[] = [];
  private readonly registrations: [name: string, values: Expr[]][] = [];
  private readonly present = new Set<string>();

  constructor(
    readonly facts: FileFacts,
    readonly text: string,
  ) {}

  lineAt(at: number): number {
    const starts = (this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)]);
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= at) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  word(name: string, at: number, owner = this.facts.decls[0]): Word {
    return { name, at, line: this.lineAt(at), owner };
  }

  /** `order` is the offset at which the entry takes effect. */
  add(entry: Entry, word: Word, symbol?: Decl, order = word.at): Expr {
    const expr = addExpr(word.owner, 'special', encode(entry), word.line, this.startOf(word));
    expr.decl = symbol;
    if (entry.is !== 'use') this.registered.push({ expr, order });
    return expr;
  }

  use(word: Word, use: Omit<Use, 'is'>, literal?: Expr): void {
    this.add({ is: 'use', ...use }, word).target = literal;
  }

  /** Declares a table, or with `table` one of its columns. */
  declare(word: Word, table?: Decl, flags = 0): Decl {
    // An anonymous holder keeps a table out of the names that code can see.
    this.holder ??= addDecl(this.facts, 'object', '', Flag.Hidden, this.facts.decls[0]);
    const decl = addDecl(this.facts, table ? 'column' : 'table', word.name, flags, table ?? this.holder);
    const at = this.startOf(word);
    const end = at + this.text.slice(at, at + maxDefinitionLength).search(/\r?\n|$/);
    const { line } = word;
    const before = this.text.slice(Math.max(0, at - maxDefinitionLength), at);
    const statement = before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf(';')) + 1).trimStart();
    // A table's definition starts with its statement, and a column's with its quote.
    const start = at - (table ? Number(/['"`[]$/.test(before)) : statement.length);
    Object.assign(decl, { at, line, start, docStart: start, bodyStart: end, end, startLine: line, endLine: line });
    const previous = table?.children.at(-2);
    if (previous && previous.at < at && at < previous.end) previous.end = previous.bodyStart = start;
    if (table && flags === 0 && end > table.end) Object.assign(table, { end, endLine: line });
    return decl;
  }

  /**
   * A model's table and columns are prototypes: a migration's declaration of the same name comes first. `named` is the
   * expression that names a model of another file.
   */
  model(model: Omit<ModelEntry, 'is'>, owner: Word, tableAt: Word = owner, named?: Expr) {
    // A name that is given on the model's own line shares its place, so that the line is one use of it and not two.
    const place = (given: Word, own: Word): Word => (given.line === own.line ? own : given);
    const [name] = model.tables;
    const table = name
      ? this.declare(wordAt(named ? tableAt : place(tableAt, owner), name), undefined, Flag.Prototype)
      : undefined;
    const values: Expr[] = [Object.assign(this.add({ is: 'model', ...model }, owner, table), { target: named })];
    this.registrations.push([modelRegistry(model.name), values]);
    this.present.add(model.orm);
    return (field: Omit<FieldEntry, 'is'>, word: Word, columnAt: Word = word): void => {
      const [column] = field.columns;
      const symbol =
        table && column ? this.declare(wordAt(place(columnAt, word), column), table, Flag.Prototype) : undefined;
      values.push(this.add({ is: 'field', ...field }, word, symbol, owner.at));
    };
  }

  finish(): void {
    const register = (name: string, values: Expr[]): void => {
      addDecl(this.facts, 'registration', name, Flag.Hidden, this.facts.decls[0]).values = values;
    };
    for (const orm of this.present) register(presenceRegistry(orm), []);
    if (this.registered.length === 0) return;
    for (const [name, values] of this.registrations) register(name, values);
    if (this.holder) register(presenceRegistry(), []);
    register(
      schemaRegistry,
      this.registered.sort((a, b) => a.order - b.order).map(({ expr }) => expr),
    );
  }

  /** Makes an ORM's queries count even if no file declares a model or a table. */
  uses(orm: string): void {
    this.present.add(orm);
  }

  private startOf({ name, at }: Word): number {
    const isQuoted = /\W/.test(this.text.charAt(at));
    return isQuoted ? at + Math.max(0, this.text.slice(at, at + name.length + maxQuoteLength).indexOf(name)) : at;
  }
}

/** Records what one statement of a migration does to a table. In a down migration it only names things. */
export class TableWriter {
  private decl: Decl | undefined;
  private readonly table: string;

  constructor(
    readonly writer: SchemaWriter,
    readonly word: Word,
    private readonly isUndo: boolean,
  ) {
    this.table = word.name;
  }

  create(alias?: string): Decl | undefined {
    if (this.isUndo) return void this.use();
    this.decl = this.writer.declare(this.word);
    this.writer.add({ is: 'create', table: this.table, alias }, this.word, this.decl);
    return this.decl;
  }

  /** Names the table, or one of its columns. */
  use(column?: Word): void {
    this.writer.use(column ?? this.word, { scopes: [[this.table]], column: column?.name });
  }

  add(column: Word | undefined, alias?: string): void {
    if (!column) return;
    if (this.isUndo) return this.use(column);
    // Django may name the table after its columns.
    const order = Math.max(column.at, this.word.at);
    this.writer.add(
      { is: 'create', table: this.table, column: column.name, alias },
      column,
      this.column(column),
      order,
    );
  }

  /** Drops one column. */
  drop(column: Word): void {
    this.use(column);
    if (!this.isUndo) this.writer.add({ is: 'drop', table: this.table, column: column.name }, column);
  }

  dropTable(): void {
    if (!this.isUndo) this.writer.add({ is: 'drop', table: this.table }, this.word);
  }

  rename(column: Word | undefined, to: Word | undefined): void {
    if (column) this.use(column);
    if (!column || !to || to.name === column.name) return;
    if (this.isUndo) return this.use(to);
    this.writer.add({ is: 'rename', table: this.table, column: column.name, to: to.name }, to, this.column(to));
  }

  renameTable(to: Word | undefined, alias?: string): void {
    if (!to || this.isUndo) return;
    const decl = this.writer.declare(to);
    this.writer.add({ is: 'rename', table: this.table, to: to.name, alias }, to, decl);
  }

  /** A column that is added later gets its qualified name from an unlisted stand-in for the table. */
  private column(word: Word): Decl {
    return this.writer.declare(word, (this.decl ??= this.writer.declare(this.word, undefined, Flag.Hidden)));
  }
}
