/** What the graph alone says about whether a symbol can be refactored. */
import type { Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';

const dialects = /^(?:typescript|tsx|javascript|python|go)$/;

export function obstacleTo(graph: Graph, symbol: SymbolRef): string | undefined {
  const { language } = graph.fileOf(symbol);
  if (!dialects.test(language)) return `${language} is not supported; TypeScript, JavaScript, Python and Go are`;
  const parent = graph.parentOf(symbol);
  return parent >= 0 && graph.parentOf(parent) < 0
    ? undefined
    : `${graph.qualifiedName(symbol)} is not a top-level declaration`;
}
