import { none, type Expr, type FileFacts } from '../../facts/facts';

// What a file says about the database is a list of entries. Each is stored as one expression, which gives its place.

/** A table, a view or a column is declared. The expression's `decl` is its symbol. */
export interface Creation {
  is: 'create';
  table: string;
  column?: string;
  /** Another name by which later migrations know it, as Django's know a model's or a field's. */
  alias?: string;
}

export interface Drop {
  is: 'drop';
  table: string;
  column?: string;
}

/** The expression's `decl` is the symbol of the new name. */
export interface Rename {
  is: 'rename';
  table: string;
  column?: string;
  to: string;
  alias?: string;
}

/** A migration that names those before it. */
export interface Revision {
  is: 'revision';
  id: string;
  after: string[];
}

/**
 * The expression's `owner` is the model and its `decl` the table's symbol. If it has a `target`, that names the model,
 * which is declared elsewhere.
 */
export interface ModelEntry {
  is: 'model';
  orm: string;
  name: string;
  /** The names that its table may have, the likeliest first. None for a base that only lends its fields. */
  tables: string[];
  isExplicit: boolean;
}

/** Follows its model's entry. The expression's `owner` is the field and its `decl` the column's symbol. */
export interface FieldEntry {
  is: 'field';
  name: string;
  /** The names that its column may have, the likeliest first. None for a relation that has no column here. */
  columns: string[];
  /** The model that a relation leads to. */
  related?: string;
  isList?: boolean;
}

/** A table or a column is named. If the expression has a `target`, it is in that string, an argument of a query builder. */
export interface Use {
  is: 'use';
  /** The tables that it may mean, by scope, the innermost first. JPQL may give a path such as `Pier.berths`. */
  scopes: string[][];
  column?: string;
  /** The relations that lead from the table to the column. */
  path?: string[];
  writes?: boolean;
}

export type Entry = Creation | Drop | Rename | Revision | ModelEntry | FieldEntry | Use;

export interface Placed<Kind extends Entry = Entry> {
  entry: Kind;
  expr: Expr;
}

/** The registration that holds a file's entries, except its uses. */
export const schemaRegistry = 'database schema';
/** Holds a model's entry and then its fields', so that asking whether a class is a model depends on nothing else. */
export const modelRegistry = (name: string): string => `database model ${name.toLowerCase()}`;
/** Holds nothing. It tells that some file has a model of an ORM or, without one, that it declares a table. */
export const presenceRegistry = (orm = ''): string => `database uses ${orm}`;

const prefix = 'database ';
export const encode = (entry: Entry): string => prefix + JSON.stringify(entry);
export const decode = (expr: Expr): Placed => ({ entry: JSON.parse(expr.name.slice(prefix.length)) as Entry, expr });

export const entriesOf = ({ exprs }: FileFacts): Placed[] =>
  exprs.filter(({ kind, name }) => kind === 'special' && name.startsWith(prefix)).map(decode);

/** The entries that other files can see, in the order in which they apply. */
export const registeredExprsOf = ({ decls }: FileFacts): readonly Expr[] =>
  decls[0].children.findLast(({ kind, name }) => kind === 'registration' && name === schemaRegistry)?.values ?? none;
