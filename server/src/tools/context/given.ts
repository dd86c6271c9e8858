import type { SymbolRef } from '../../graph/model';
import type { Codebase } from '../../resolve/codebase';
import { describeSymbol } from '../shared/describe';
import { findSymbol } from '../shared/find-symbol';

const maxNamedCandidates = 3;

export interface GivenSymbols {
  symbols: SymbolRef[];
  /** A line for each name that is unknown or ambiguous. */
  problems: string[];
}

/** Looks up the symbols that a call lists. Of an ambiguous name, the first `namesakes` are taken. */
export function givenSymbols(codebase: Codebase, names: string[], namesakes: number): GivenSymbols {
  const { graph } = codebase;
  const given: GivenSymbols = { symbols: [], problems: [] };
  for (const name of names) {
    const found = findSymbol(codebase, name);
    if (!found.answer) {
      given.symbols.push(...found.symbols);
      continue;
    }
    const { candidates } = found;
    const listed = candidates.slice(0, maxNamedCandidates).map((symbol) => describeSymbol(graph, symbol));
    if (found.answer.data.outcome === 'unknown') {
      given.problems.push(`No symbol is named "${name}".${listed.length > 0 ? ` Nearest: ${listed.join('; ')}.` : ''}`);
      continue;
    }
    given.symbols.push(...candidates.slice(0, namesakes));
    if (candidates.length <= namesakes) continue;
    const outcome =
      namesakes > 0 ? `the ${namesakes} most used are taken` : `it is left out. Give one: ${listed.join('; ')}`;
    given.problems.push(`"${name}" names ${candidates.length} symbols, so ${outcome}.`);
  }
  return { ...given, symbols: [...new Set(given.symbols)] };
}
