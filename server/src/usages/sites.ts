import { isInDatabase } from '../facts/facts';
import { compareEdges, compareText, type Graph } from '../graph/graph';
import { isCall, type Edge, type SymbolRef } from '../graph/model';
import { callsInto } from '../graph/traversal';
import { canName, familyOfDialect } from '../languages';
import type { FoundSymbol } from '../lookup/symbols';
import type { Codebase } from '../resolve/codebase';
import { isGeneratedPath, isTestPath } from '../workspace/file-roles';

const siteKey = ({ file, at }: Edge): string => `${file.slot}:${at}`;

/**
 * The sites with a symbol's name that were neither proved nor ruled out. A site whose receiver is only partly known has
 * an unproved row beside its inferred one, so those among `proved` are left out.
 */
export function possibleSites(graph: Graph, symbol: SymbolRef, proved: Edge[]): Edge[] {
  // Code cannot name a table or a column, even one that its own strings declare.
  if (isInDatabase(graph.kindOf(symbol))) return [];
  const known = new Set(proved.map(siteKey));
  const named = graph.kindOf(symbol) === 'constructor' ? [symbol, graph.parentOf(symbol)] : [symbol];
  const family = familyOfDialect(graph.fileOf(symbol).language);
  // A key such as `{ total: 1 }` cannot mean a top-level function or type.
  const isAssignable =
    graph.qualifiedName(symbol) !== graph.nameOf(symbol) || /^(variable|constant)$/.test(graph.kindOf(symbol));
  // An unproved call is `direct` if it has no receiver, in a language where a member needs one.
  const isMember = /^(method|field)$/.test(graph.kindOf(symbol));
  return [...new Set(named.map((part) => graph.nameOf(part)))]
    .flatMap((name) => graph.possibleUses(name))
    .filter((edge) => edge.kind !== 'belongs' && !known.has(siteKey(edge)))
    .filter((edge) => canName(edge.file.language, family) && !(edge.direct && isMember))
    .filter((edge) => isAssignable || !edge.writes)
    .map((edge) => ({ ...edge, confidence: 'possible' }));
}

/** One edge for each site and kind: product code before tests and generated code, and direct uses before dispatch. */
export function orderSites(edges: Edge[]): Edge[] {
  const ranks = new Map<string, number>();
  for (const { file, via } of edges) {
    const aside = isTestPath(file.path) || isGeneratedPath(file.path);
    ranks.set(file.key, Math.min(ranks.get(file.key) ?? Infinity, (aside ? 2 : 0) + (via === 'dispatch' ? 1 : 0)));
  }
  const rankOf = (edge: Edge): number => ranks.get(edge.file.key) ?? 0;
  const sorted = edges.toSorted(
    (a, b) => rankOf(a) - rankOf(b) || compareEdges(a, b) || compareText(a.via ?? '', b.via ?? ''),
  );
  return sorted.filter((edge, i) => {
    const previous = sorted[i - 1];
    return !(
      i > 0 &&
      compareEdges(previous, edge) === 0 &&
      previous.contract === edge.contract &&
      previous.kind === edge.kind
    );
  });
}

/** The base or interface method that the site of a dispatch edge names. */
export function dispatchBase(graph: Graph, edge: Edge): SymbolRef | undefined {
  return graph.edgesFrom(edge.from).find((other) => other.at === edge.at && other.to >= 0)?.to;
}

export const possibleCalls = (codebase: Codebase, { symbol, symbols }: FoundSymbol): Edge[] =>
  possibleSites(
    codebase.graph,
    symbol,
    symbols.flatMap((part) => callsInto(codebase, part)),
  ).filter(isCall);
