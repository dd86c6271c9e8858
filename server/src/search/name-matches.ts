import type { Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import type { SymbolIndex } from './symbol-index';
import { foldedNameTerm, wordTerm } from './terms';
import { slipsOf } from './vocabulary';
import { foldName } from './words';

/** How a symbol's whole name fits a query; a higher one always ranks first. */
export const NameFit = { None: 0, Slip: 1, Folded: 2, Exact: 3, Qualified: 4 } as const;

const minSlipLength = 4;
const maxSlipLength = 64;
const qualifierSeparator = /::|->|[.#/\\]/;

/** The symbols of this name, whatever its case and separators. */
export function symbolsNamed(index: SymbolIndex, name: string): SymbolRef[] {
  return withFoldedName(index, foldName(name));
}

function withFoldedName(index: SymbolIndex, folded: string): SymbolRef[] {
  const { symbols, length } = index.postings(foldedNameTerm(folded));
  if (length === 0 || folded === '') return [];
  // Terms are hashes, and two may collide.
  return Array.from(symbols.subarray(0, length)).filter((symbol) => foldName(index.graph.nameOf(symbol)) === folded);
}

/** Whether each qualifier names a type, file or folder around the symbol. */
export function isWithin(graph: Graph, symbol: SymbolRef, qualifiers: string[]): boolean {
  const around = `${graph.fileOf(symbol).key}.${graph.qualifiedName(symbol)}`.split(qualifierSeparator).slice(0, -1);
  const folded = new Set(around.map(foldName));
  return qualifiers.every((qualifier) => folded.has(foldName(qualifier)));
}

/** The symbols that the query names as a whole, each with its `NameFit`. */
export function nameMatches(index: SymbolIndex, query: string): Map<SymbolRef, number> {
  const { graph } = index;
  const written = query.trim().replace(/^`|`$/g, '').replace(/\(\)$/, '');
  const fits = new Map<SymbolRef, number>();
  for (const symbol of symbolsNamed(index, written)) fits.set(symbol, NameFit.Folded);
  for (const symbol of graph.named(written)) fits.set(symbol, NameFit.Exact);
  const qualifiers = written.split(qualifierSeparator).filter(Boolean);
  const last = qualifiers.pop() ?? '';
  if (qualifiers.length > 0 && !/\s/.test(written)) {
    for (const symbol of symbolsNamed(index, last)) {
      if (!isWithin(graph, symbol, qualifiers)) continue;
      const isOwner = graph.nameOf(graph.parentOf(symbol)) === qualifiers.at(-1) && graph.nameOf(symbol) === last;
      fits.set(symbol, isOwner ? NameFit.Qualified : NameFit.Exact);
    }
  }
  const folded = foldName(written);
  if (fits.size > 0 || folded.length < minSlipLength || folded.length > maxSlipLength) return fits;
  // A word that the code uses is meant as it is written.
  if (/^\p{Ll}+$/u.test(written) && index.has(wordTerm(written))) return fits;
  for (const slip of slipsOf(folded)) for (const symbol of withFoldedName(index, slip)) fits.set(symbol, NameFit.Slip);
  return fits;
}
