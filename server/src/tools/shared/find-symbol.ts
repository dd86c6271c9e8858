import type { SymbolRef } from '../../graph/model';
import { groupNamesakes, matchSymbols, nearestSymbols, rankSymbols, type FoundSymbol } from '../../lookup/symbols';
import type { ToolAnswer } from '../../protocol/tool-definition';
import type { Codebase } from '../../resolve/codebase';
import { AnswerWriter, plural } from './answer-writer';
import { coverageNote } from './coverage';
import { symbolRecord } from './describe';
const maxShownCandidates = 20;

/** `answer` offers the candidates for an ambiguous name, or the nearest names for an unknown one. */
export type SymbolLookup =
  (FoundSymbol & { answer?: undefined }) | { answer: ToolAnswer; candidates: SymbolRef[]; symbol?: undefined };

export const namesField = (codebase: Codebase, query: string): boolean =>
  matchSymbols(codebase, query).some((symbol) => codebase.graph.kindOf(symbol) === 'field');

/** Finds what an id, a name, a qualified name, `path#name`, `path:line` or a path means. Of namesakes, the only one that `fits` is taken. */
export function findSymbol(
  codebase: Codebase,
  query: string,
  budget?: number,
  fits?: (symbol: SymbolRef) => boolean,
): SymbolLookup {
  const { graph } = codebase;
  const groups = groupNamesakes(graph, matchSymbols(codebase, query));
  const fitting = fits && groups.length > 1 ? groups.filter((group) => group.some(fits)) : groups;
  if (fitting.length === 1) return { symbol: fitting[0][0], symbols: fitting[0] };

  const writer = new AnswerWriter(budget);
  const ambiguous = groups.length > 1;
  const candidates = ambiguous
    ? rankSymbols(
        graph,
        groups.map(([first]) => first),
      )
    : nearestSymbols(graph, query);
  if (ambiguous) writer.write(`"${query}" names ${plural(groups.length, 'symbol')}. Call again with one of these ids:`);
  else {
    writer.write(`No symbol is named "${query}" in the indexed code.${candidates.length > 0 ? ' Nearest:' : ''}`);
    writer.footer(`${coverageNote(codebase)} search_symbols finds symbols by description, and search_text any text.`);
  }
  const shown = candidates.slice(0, maxShownCandidates);
  const more = (left: number): string =>
    `… ${left + candidates.length - shown.length} more; qualify the name (Type.name, path#name) or use search_symbols`;
  const countUses = (symbol: SymbolRef): number =>
    graph.edgesTo(symbol).length + codebase.calls.callersOf(symbol).filter((edge) => edge.via).length;
  const render = (symbol: SymbolRef): string =>
    `${graph.idOf(symbol)} (${graph.kindOf(symbol)}, line ${graph.info(symbol).line}, ${plural(countUses(symbol), 'proved use')})`;
  if (writer.list(shown, render, more) === shown.length && candidates.length > shown.length) writer.add(more(0));
  const data = {
    outcome: ambiguous ? 'ambiguous' : 'unknown',
    query,
    candidates: candidates.map((symbol) => symbolRecord(graph, symbol)),
  };
  return { answer: { text: writer.toString(), data }, candidates };
}
