import { isCallable } from '../facts/facts';
import type { Graph } from '../graph/graph';
import type { Edge, SymbolRef } from '../graph/model';
import { callsOutOf, type CallGraph } from '../graph/traversal';
import { outermost } from './dependants';

const maxPathHops = 4;
/** Bounds the search for paths from one symbol. */
const maxVisited = 400;

/** The sites in a symbol's own code: for a function those of its local helpers too, for a type not its members'. */
export function edgesInside(graph: Graph, symbol: SymbolRef): Edge[] {
  if (!isCallable(graph.kindOf(symbol))) return graph.edgesFrom(symbol);
  const { file, start, end } = graph.info(symbol);
  return graph.edgesIn(file).filter(({ at }) => start <= at && at < end);
}

/** What the symbols use and do not hold, with what a reader is least likely to know first. */
export function dependenciesOf(
  graph: Graph,
  symbols: SymbolRef[],
  { isShown, usingFiles }: { isShown: (edge: Edge) => boolean; usingFiles: (symbol: SymbolRef) => number },
): SymbolRef[] {
  const scores = new Map<SymbolRef, number>();
  symbols.forEach((symbol, rank) => {
    const edges = edgesInside(graph, symbol).filter((edge) => edge.to >= 0 && edge.kind !== 'imports' && isShown(edge));
    for (const [to, { kind }] of new Map(edges.map((edge) => [edge.to, edge]))) {
      if (symbols.includes(outermost(graph, to)) || !graph.isListed(to)) continue;
      const ofKind = kind === 'references' ? 0.4 : 1;
      // What everything uses, such as a logger, needs no introduction.
      scores.set(to, (scores.get(to) ?? 0) + ofKind / (1 + rank) / Math.log(Math.E + usingFiles(to)));
    }
  });
  return [...scores].sort((a, b) => b[1] - a[1]).map(([symbol]) => symbol);
}

/** The short chains of calls that lead from one of the symbols to another. */
export function pathsBetween(callGraph: CallGraph, symbols: SymbolRef[]): Edge[][] {
  return symbols.flatMap((start) => {
    const paths: Edge[][] = [];
    const routes = new Map<SymbolRef, Edge[]>([[start, []]]);
    for (const [symbol, route] of routes) {
      if (symbol !== start && symbols.includes(symbol)) paths.push(route);
      else if (route.length < maxPathHops && routes.size < maxVisited) {
        for (const edge of callsOutOf(callGraph, symbol))
          if (!routes.has(edge.to)) routes.set(edge.to, [...route, edge]);
      }
    }
    return paths;
  });
}
