import { expect, onTestFinished } from 'vitest';
import { openWorkspace, type Files } from '../../support/workspace';

export async function open(files: Files) {
  const workspace = await openWorkspace(files);
  onTestFinished(() => workspace.close());
  return workspace;
}

/**
 * Checks each line that ends in a comment such as `// db: piers, piers.depth!, Pier.depth`: these are the targets of its
 * edges to tables and columns, and of the edges that an ORM gives it to fields. `!` marks a write, and `?` a name that
 * a migration has taken away.
 */
export async function expectDatabaseEdges(files: Files) {
  const workspace = await open(files);
  const { graph } = workspace.engine;
  const [expected, actual] = [{}, {}];
  for (const [key, text] of Object.entries(files)) {
    const file = graph.file(key);
    const edges = (file ? graph.edgesIn(file) : []).filter(({ to, framework }) => {
      const kind = to < 0 ? '' : graph.kindOf(to);
      return kind === 'table' || kind === 'column' || (kind === 'field' && framework !== undefined);
    });
    for (const [i, line] of String(text).split(/\r?\n/).entries()) {
      const marker = /(?:\/\/|#|--) db: (.+?)(?: -->)?$/.exec(line);
      if (!marker) continue;
      const place = `${key}:${i + 1} ${line.slice(0, marker.index).trim()}`;
      const found = edges
        .filter((edge) => edge.line === i + 1)
        .map(
          (edge) =>
            graph.qualifiedName(edge.to) + (edge.writes ? '!' : '') + (edge.confidence === 'possible' ? '?' : ''),
        );
      expected[place] = marker[1].split(', ').sort().join(', ');
      actual[place] = [...new Set(found)].sort().join(', ') || 'none';
    }
  }
  expect(Object.keys(expected).length).toBeGreaterThan(0);
  expect(actual).toEqual(expected);
  return workspace;
}
