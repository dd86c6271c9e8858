import { isClassLike, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import type { Type } from '../../languages/kit/types';
import type { ProvidedEdge, Provider } from '../kit/framework';
import { nameOfDecl, type Word } from './syntax';
import type { SchemaWriter } from './writer';

/** How a table or a column gets its name. */
export interface Naming {
  /** Written in the model. */
  given?: Word;
  /** Otherwise one of these, the default first. The others are for the naming strategies that a setting may choose. */
  derived?: string[];
}

export interface FieldNaming extends Naming {
  /** The name of the model that a relation leads to. */
  related?: string;
  isList?: boolean;
}

/** For an ORM whose models are classes. */
export interface ModelClasses {
  /** Undefined if the class's own text does not mark it as a model. Without a name it only lends its fields. */
  table(decl: Decl, text: string): Naming | undefined;
  /** Undefined for a member that is not stored. */
  field?(member: Decl, model: Decl): FieldNaming | undefined;
  /** The names of the table of a class that is a model only through its ancestors or its use. */
  conventional?(decl: Decl, ev: Evaluation): string[] | undefined;
  /** Whether a query is given this class, for an ORM that needs no more than that. */
  isQueried?(decl: Decl, ev: Evaluation): boolean;
}

/**
 * What an argument of a query method is:
 * - `read`, `write`: a column's name, a list of names, or an object with columns as its keys
 * - `sql`: like `read`, but a string may also be a fragment of SQL
 * - `options`: an object whose keys are in `Queries.options`
 * - `source`, `join`: a model or a table; `alias` names the one before it
 */
export type Role = 'read' | 'write' | 'sql' | 'options' | 'source' | 'join' | 'alias' | 'other';
/** For a method that takes any number of such arguments. */
export const each = (role: Role): Role[] => new Array<Role>(100).fill(role);

export interface Queries {
  methods: Map<string, Role[]>;
  /** Keys that hold columns and are none themselves, such as `where`. */
  options?: Map<string, 'read' | 'write'>;
  /** The methods that may be given a table's name in place of a model. */
  namesTables?: RegExp;
  /** Any method may take the model as an extra first argument. */
  takesModel?: boolean;
  /** The name of the model that a call is made on, where types do not tell. */
  delegate?(call: Expr, ev: Evaluation): string | undefined;
  /** Members of a model that lead to its queries or its columns, such as `objects`. */
  managers?: RegExp;
  /** The external path of a receiver that can run a query has this in it. Any other's methods are namesakes. */
  receivers?: RegExp;
  /** A method that has columns in its name. The first group holds them. */
  dynamic?: RegExp;
}

/** Columns that code names outside any query, as a relation's keys or a serializer's attributes. */
export interface ColumnList {
  /** A model or a row, a declaration inside a model, or a table's name. */
  of: Expr | Decl | string;
  columns: Word[];
  writes?: boolean;
}

export interface Orm {
  /** As the `via` of its edges. */
  name: string;
  languages: string[];
  /** A file that declares a model has this in its text. Without `classes.conventional`, some file must for its queries to count. */
  mark?: RegExp;
  classes?: ModelClasses;
  /** Declares the models that are no classes, or that another file describes. */
  declare?(writer: SchemaWriter): void;
  /** A row has a member for each column of its table, whether or not the model declares it. */
  hasAttributes?: boolean;
  /** SQL in its languages may name models and fields in place of tables and columns, as JPQL does. */
  queriesEntities?: boolean;
  /** For a language that reads attributes by calls: what a call without a receiver is made on. */
  selfIn?(owner: Decl, ev: Evaluation): Type;
  /** The fields of a model that list its columns. */
  columnLists?: RegExp;
  /** Asked about every call and member. */
  columnsAt?(expr: Expr): ColumnList | undefined;
  queries?: Queries;
  /** Edges that none of the above give. */
  edges?(facts: FileFacts, ev: Evaluation): Iterable<ProvidedEdge>;
  hooks?: Provider;
}

export const namesOf = ({ given, derived = [] }: Naming): string[] => (given ? [given.name] : [...new Set(derived)]);

/** Declares one model with its fields. `named` is the expression that names a model of another file. */
export function declareModel(
  writer: SchemaWriter,
  orm: string,
  model: Word,
  table: Naming,
  fields: [Word, FieldNaming][],
  named?: Expr,
): void {
  const entry = { orm, name: model.name, tables: namesOf(table), isExplicit: table.given !== undefined };
  const addField = writer.model(entry, model, table.given, named);
  for (const [field, naming] of fields)
    addField(
      { name: field.name, columns: namesOf(naming), related: naming.related, isList: naming.isList },
      field,
      naming.given,
    );
}

export function storedFields(members: readonly Decl[], model: Decl, { field }: ModelClasses): [Word, FieldNaming][] {
  return members.flatMap((member): [Word, FieldNaming][] => {
    const naming = field?.(member, model);
    return naming ? [[nameOfDecl(member), naming]] : [];
  });
}

export function declareModels({ name, mark, classes, declare }: Orm, writer: SchemaWriter): void {
  if (!mark?.test(writer.text)) return;
  for (const decl of classes ? writer.facts.decls.filter((one) => isClassLike(one.kind) && one.name !== '') : []) {
    const table = classes?.table(decl, writer.text);
    if (table && classes)
      declareModel(writer, name, nameOfDecl(decl), table, storedFields(decl.children, decl, classes));
  }
  declare?.(writer);
}
