import fs from 'node:fs';
import { createRequire } from 'node:module';
import { brotliDecompressSync } from 'node:zlib';
import { assetPath } from '../../../workspace/assets';

/** Part of the syntax tree of Apache DataFusion's SQL parser: an enum's variant is an object with one key. */
export type Node = unknown;
export type SqlDialect = 'postgresql' | 'mysql' | 'sqlite' | 'mssql';
export type Parsed = { tree: Node; errorAt?: undefined } | { tree?: undefined; errorAt: number };

interface Bindings {
  initSync(options: { module: Buffer }): unknown;
  parse_sql(dialect: SqlDialect, sql: string): Node;
}

let bindings: Bindings | undefined;

function load(): Bindings {
  const [require, file] = [createRequire(__filename), assetPath('sql-parser.js')];
  delete require.cache[require.resolve(file)];
  const loaded = require(file) as Bindings;
  loaded.initSync({ module: brotliDecompressSync(fs.readFileSync(assetPath('sql-parser.br'))) });
  return loaded;
}

/** The text must be one line without surrogate pairs, so that a column is an offset. */
export function parseSql(sql: string, dialect: SqlDialect): Parsed {
  const parser = (bindings ??= load());
  try {
    return { tree: parser.parse_sql(dialect, sql) };
  } catch (error) {
    // A trap or a stack overflow leaves the instance in no known state.
    if (error instanceof Error && error.name !== 'Error') bindings = undefined;
    const message = String((error as { message?: string }).message ?? error);
    const column = /Column: (\d+)$/.exec(message)?.[1];
    return { errorAt: column ? Number(column) - 1 : message.endsWith('EOF') ? sql.length : 0 };
  }
}

export function at(node: Node, ...path: string[]): Node {
  for (const key of path) node = node && typeof node === 'object' ? (node as Record<string, Node>)[key] : undefined;
  return node;
}

export const listOf = (node: Node): Node[] => (Array.isArray(node) ? node : node ? [node] : []);
export const fieldsOf = (node: Node): [string, Node][] =>
  node && typeof node === 'object' ? Object.entries(node) : [];
/** What an enum holds, whichever variant it is. */
export const contentOf = (node: Node): Node => fieldsOf(node).at(0)?.[1];

export interface Identifier {
  name: string;
  offset: number;
}

/** All the identifiers in a node, such as the parts of a qualified name. */
export function identifiersIn(node: Node): Identifier[] {
  const [name, column] = [at(node, 'value'), at(node, 'span', 'start', 'column')];
  if (typeof name !== 'string' || typeof column !== 'number')
    return fieldsOf(node).flatMap(([, child]) => identifiersIn(child));
  return column > 0 ? [{ name, offset: column - (at(node, 'quote_style') ? 0 : 1) }] : [];
}
