import { SymbolKind, type Position } from 'vscode-languageserver';
import type { Engine } from '../../engine/engine';
import { isCallable, type DeclKind } from '../../facts/facts';
import type { SymbolRef } from '../../graph/model';
import { gapsOf } from '../../lookup/gaps';
import { InputError } from '../../protocol/input-error';
import { targetLabel } from '../../protocol/wording';
import { NameFit } from '../../search/name-matches';
import type { SearchHit } from '../../search/symbol-search';
import { searchOf } from '../../tools/context/service';
import { plural } from '../../tools/shared/answer-writer';
import { isGenerated } from './marks';
import type { Session } from './session';

const longestQuery = 500;
/** Written code leads, but a generated symbol that is asked for by name must stay in sight. */
const mostGuessesAboveStubs = 5;

const symbolKinds: Partial<Record<DeclKind, SymbolKind>> = {
  module: SymbolKind.File,
  namespace: SymbolKind.Namespace,
  class: SymbolKind.Class,
  interface: SymbolKind.Interface,
  trait: SymbolKind.Interface,
  type: SymbolKind.Interface,
  struct: SymbolKind.Struct,
  enum: SymbolKind.Enum,
  function: SymbolKind.Function,
  macro: SymbolKind.Function,
  method: SymbolKind.Method,
  constructor: SymbolKind.Constructor,
  field: SymbolKind.Field,
  constant: SymbolKind.Constant,
  table: SymbolKind.Struct,
  column: SymbolKind.Field,
};

export const symbolKindOf = (kind: DeclKind): SymbolKind => symbolKinds[kind] ?? SymbolKind.Variable;

export interface Cursor {
  key: string;
  offset: number;
  /** 1-based. */
  line: number;
}

export function cursorAt({ places }: Session, uri: string, position: Position): Cursor | undefined {
  const key = places.keyOf(uri);
  return key === undefined ? undefined : { key, offset: places.offsetAt(key, position), line: position.line + 1 };
}

const covers = (at: number, name: string, offset: number): boolean => at <= offset && offset <= at + name.length;

/** The symbol whose name is declared under the cursor. */
export function declaredAt({ graph }: Engine, { key, offset }: Cursor): SymbolRef | undefined {
  return graph
    .file(key)
    ?.symbols.find((symbol) => graph.isListed(symbol) && covers(graph.info(symbol).at, graph.nameOf(symbol), offset));
}

/** What the name under the cursor is proved to stand for. */
export function usedAt({ graph }: Engine, { key, offset }: Cursor): SymbolRef | undefined {
  const file = graph.file(key);
  const edges = file ? graph.edgesIn(file) : [];
  return edges.find(
    ({ kind, to, at, name }) => to >= 0 && kind !== 'overrides' && kind !== 'belongs' && covers(at, name, offset),
  )?.to;
}

export const namedAt = (engine: Engine, cursor: Cursor): SymbolRef | undefined =>
  declaredAt(engine, cursor) ?? usedAt(engine, cursor);

/** The innermost function around the cursor, or else the innermost symbol. */
export function around({ graph }: Engine, { key, offset }: Cursor): SymbolRef | undefined {
  const enclosing = graph.file(key)?.symbols.filter((symbol) => {
    const { start, end } = graph.info(symbol);
    return graph.isListed(symbol) && start <= offset && offset <= end;
  });
  return enclosing?.findLast((symbol) => isCallable(graph.kindOf(symbol))) ?? enclosing?.at(-1);
}

export function symbolWithId({ graph }: Engine, id: string): SymbolRef {
  const symbol = graph.byId(id);
  if (symbol === undefined)
    throw new InputError(`${targetLabel(id)} is no longer in the index. It may have been renamed or moved.`);
  return symbol;
}

/** Always the built-in search: a question at each keystroke should not go to an embedding provider. */
export async function searchSymbols(engine: Engine, query: string, limit: number): Promise<SymbolRef[]> {
  const text = query.trim().slice(0, longestQuery);
  if (text === '') return [];
  const search = searchOf(engine);
  await engine.derive([search.index]);
  const hits = search.find(text, { limit });
  const stubs = hits.filter(({ symbol }) => isGenerated(engine.graph.fileOf(symbol).path));
  if (stubs.length === 0) return hits.map(({ symbol }) => symbol);
  const written = search.find(text, { limit, inFile: ({ path }) => !isGenerated(path) });
  const isNamed = ({ nameFit }: SearchHit): boolean => nameFit !== NameFit.None;
  const cut = written.filter(isNamed).length + mostGuessesAboveStubs;
  return [...new Set([...written.slice(0, cut), ...stubs.filter(isNamed), ...written.slice(cut), ...stubs])]
    .slice(0, limit)
    .map(({ symbol }) => symbol);
}

/** What a short or empty answer may have missed; empty if all of the source is indexed. */
export function gapsNote(engine: Engine): string {
  const { skipped, partial, unread } = gapsOf(engine);
  const count = skipped.length + partial.length + [...unread.values()].flat().length;
  return count === 0 ? '' : `${plural(count, 'source file')} could not be read in full: see Clew: Show Index Status.`;
}
