import fs from 'node:fs';
import { Engine } from '../../server/src/engine/engine';
import type { Edge } from '../../server/src/graph/model';
import { inProcessParser, temporaryFolder } from './workspace';

/** All that the graph says, in lines that are equal for equal graphs. It asks the indexes too. */
export function graphLines({ graph, calls }: Pick<Engine, 'graph' | 'calls'>): string[] {
  const site = (edge: Edge) => `${edge.file.key}:${edge.line}`;
  const target = (edge: Edge) => (edge.to < 0 ? (edge.external ?? '?') : graph.idOf(edge.to));
  return graph.files().flatMap((file) => [
    `${file.key} ${file.language} ${file.status} ${file.reason} ${JSON.stringify(file.notes)}`,
    ...Array.from(file.symbols, (symbol) => {
      const { name, kind, flags, line, start, end } = graph.info(symbol);
      const users = [graph.edgesTo(symbol), calls.callersOf(symbol), graph.unprovedSites(name)];
      return `${kind} ${graph.idOf(symbol)} ${[flags, line, start, end]} <- ${users.map((edges) => edges.map(site)).join(' / ')}`;
    }),
    ...graph
      .edgesIn(file)
      .map(
        (edge) =>
          `${site(edge)} ${graph.idOf(edge.from)} ${edge.kind} ${edge.name} -> ${target(edge)} ${[edge.confidence, edge.at, edge.writes, edge.direct]}`,
      ),
  ]);
}

/** The lines of a graph built from nothing. `buffers` is unsaved text by absolute path. */
export async function rebuiltLines(roots: readonly string[], buffers = new Map<string, string>()): Promise<string[]> {
  const home = temporaryFolder();
  // Saving would take longer than the indexing.
  const engine = await Engine.open({ roots: [...roots], home, parser: inProcessParser, saves: false });
  try {
    for (const [file, text] of buffers) engine.setBuffer(file, text);
    await engine.catchUp();
    return graphLines(engine);
  } finally {
    await engine.close();
    fs.rmSync(home, { recursive: true, force: true });
  }
}

/** The ids of the symbols that call one, sorted. */
export function callersOf({ graph, calls }: Engine, id: string): string[] {
  const symbol = graph.byId(id);
  if (symbol === undefined) throw new Error(`There is no symbol ${id}.`);
  return calls
    .callersOf(symbol)
    .map((edge) => graph.idOf(edge.from))
    .sort();
}
