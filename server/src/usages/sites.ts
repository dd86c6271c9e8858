import { compareEdges, compareText, type Graph } from '../graph/graph';
import { isCall, type Edge, type SymbolRef } from '../graph/model';
import { callsInto } from '../graph/traversal';
import { possibleSites } from '../lookup/possible-sites';
import type { FoundSymbol } from '../lookup/symbols';
import type { Codebase } from '../resolve/codebase';
import { isGeneratedPath, isTestPath } from '../workspace/file-roles';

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
