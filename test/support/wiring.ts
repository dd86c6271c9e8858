import { expect } from 'vitest';
import { isCall } from '../../server/src/graph/model';
import { openWorkspace, type Files } from './workspace';

type Workspace = Awaited<ReturnType<typeof openWorkspace>>;

/** The code that frameworks lead to from a line: `Cart.total()` for a call, `Cart.size=` for a write. */
export function wiringOf({ engine: { graph } }: Workspace, key: string, line: number): string[] {
  const edges = graph
    .edgesIn(graph.file(key)!)
    .filter((edge) => edge.line === line && edge.framework && !/^(table|column)$/.test(graph.kindOf(edge.to)));
  const targets = edges.map((edge) => graph.qualifiedName(edge.to) + (isCall(edge) ? '()' : edge.writes ? '=' : ''));
  return [...new Set(targets)].sort();
}

/** Checks each line that ends in a comment such as `# ~> Cart.total(), Cart.size` or `# ~> none` against `wiringOf`. */
export async function expectWiring(files: Files): Promise<void> {
  const workspace = await openWorkspace(files);
  try {
    const [expected, actual] = [{}, {}];
    for (const [key, text] of Object.entries(files)) {
      for (const [i, line] of String(text).split('\n').entries()) {
        const [code, marker] = line.split('# ~> ');
        if (marker === undefined) continue;
        const place = `${key}:${i + 1} ${code.trim()}`;
        expected[place] = marker.split(', ').sort().join(', ');
        actual[place] = wiringOf(workspace, key, i + 1).join(', ') || 'none';
      }
    }
    expect(Object.keys(expected).length).toBeGreaterThan(0);
    expect(actual).toEqual(expected);
  } finally {
    await workspace.close();
  }
}
