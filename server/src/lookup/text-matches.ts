import type { Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { Column } from '../graph/symbol-table';
import type { Codebase, WorkspaceFile } from '../resolve/codebase';
import type { FileHits } from '../search/text/scan';
import { tierOf } from './file-order';

/** For each of a file's lines, given in rising order, the innermost symbol around it or declared on it. */
export function enclosingSymbols(graph: Graph, key: string, lines: number[]): (SymbolRef | undefined)[] {
  const cell = (symbol: SymbolRef, column: number): number => graph.symbols.get(symbol, column);
  const symbols = graph.file(key)?.symbols ?? [];
  let open: SymbolRef[] = [];
  let next = 0;
  return lines.map((line) => {
    for (; next < symbols.length && cell(symbols[next], Column.StartLine) <= line; next++)
      if (cell(symbols[next], Column.EndLine) >= line && graph.isListed(symbols[next])) open.push(symbols[next]);
    open = open.filter((symbol) => cell(symbol, Column.EndLine) >= line);
    return open.find((symbol) => cell(symbol, Column.Line) === line) ?? open.at(-1);
  });
}

export type Found = FileHits<WorkspaceFile>;

/** Implementation before tests and generated code; among equals, a file where a symbol's name matches comes first. */
export function rankMatches({ graph }: Codebase, found: Found[]): Found[] {
  const declares = ({ file, hits }: Found): boolean => {
    const offsets = new Set(hits.map(({ at }) => at));
    const isHit = (symbol: number): boolean => offsets.has(graph.symbols.get(symbol, Column.At));
    return graph.file(file.key)?.symbols.some((symbol) => isHit(symbol) && graph.isListed(symbol)) ?? false;
  };
  return found
    .map((one) => ({ one, rank: tierOf(one.file) * 2 + (declares(one) ? 0 : 1) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ one }) => one);
}
