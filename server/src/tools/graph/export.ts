import type { Engine } from '../../engine/engine';
import { originOfEdge } from '../../graph/calls';
import type { Edge, SourceFile, SymbolRef } from '../../graph/model';
import { implicitEdges } from '../../usages/implicit-edges';
import { contractRows } from '../contracts/service';
import { placeOf, symbolRecord } from '../shared/describe';

/** The graph as the records of `clew export`. Their order and content depend on the graph alone. Derive the contracts first. */
export function* exportRecords(engine: Engine): Generator<object> {
  const { graph } = engine;
  for (const { repo, path, language, status, reason } of graph.files())
    yield { type: 'file', repo, path, language, status, reason: status === 'indexed' ? undefined : reason };
  for (const file of graph.files()) {
    for (const symbol of file.symbols)
      if (graph.isListed(symbol)) yield { type: 'symbol', ...symbolRecord(graph, symbol) };
  }
  const ids = new Map<SymbolRef, string>();
  const idOf = (symbol: SymbolRef): string => {
    let id = ids.get(symbol);
    if (id === undefined) ids.set(symbol, (id = graph.idOf(symbol)));
    return id;
  };
  for (const file of graph.files()) {
    for (const edge of edgesOf(engine, file)) {
      const { kind, name, from, to, confidence } = edge;
      const places = { site: placeOf(edge), target: placeOf(graph.info(to)) };
      yield {
        type: 'edge',
        kind,
        name,
        from: idOf(from),
        to: idOf(to),
        ...places,
        confidence,
        ...originOfEdge(graph, edge),
      };
    }
  }
  yield* contractRows(engine);
}

function edgesOf(engine: Engine, file: SourceFile): Edge[] {
  const proved = engine.graph.edgesIn(file).filter((edge) => edge.to >= 0 && edge.kind !== 'belongs');
  return [
    ...proved.flatMap((edge) => [edge, ...engine.calls.dispatchedFrom(edge)]),
    ...Array.from(file.symbols).flatMap((symbol) => implicitEdges(engine, symbol)),
  ];
}
