import { Flag } from '../facts/facts';
import type { Edge, SymbolRef } from '../graph/model';
import type { CallGraph } from '../graph/traversal';

/** The `implements` edges into a structural interface from the types that satisfy it unnamed. Each sits at its type's name. */
export function implicitEdges({ graph, calls }: CallGraph, symbol: SymbolRef): Edge[] {
  if (!graph.hasFlag(symbol, Flag.Structural)) return [];
  const declared = new Set(
    graph.edgesTo(symbol).flatMap((edge) => (/^(extends|implements)$/.test(edge.kind) ? [edge.from] : [])),
  );
  return calls.dispatch
    .implicitImplementers(symbol)
    .filter((type) => !declared.has(type))
    .map((type) => {
      const { name, file, line, at } = graph.info(type);
      const site = { name, file, line, at, writes: false, direct: false };
      return { kind: 'implements', from: type, to: symbol, confidence: 'inferred', ...site };
    });
}
