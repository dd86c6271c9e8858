import { expect } from 'vitest';
import { openWorkspace, type Files } from './workspace';

const inferred = ' (inferred)';

/**
 * Indexes the files and checks each line that ends in a comment such as `// -> Cart.total, tax`: its calls must have
 * exactly these targets. A target is a qualified name, with `~2` for the second overload and `path#` before it if the
 * file matters. Its edge must be exact unless `(inferred)` follows. `?name` is an unproved call, and `none` means that
 * no call stays in the workspace. With `=>` the line's other edges are checked instead, each written as `kind Target`.
 */
export async function expectEdges(files: Files): Promise<void> {
  const workspace = await openWorkspace(files);
  try {
    const { graph } = workspace.engine;
    const [expected, actual] = [{}, {}];
    for (const [key, text] of Object.entries(files)) {
      const file = graph.file(key);
      if (!file) continue;
      const edges = graph.edgesIn(file).filter((edge) => edge.external === undefined && edge.kind !== 'belongs');
      for (const [i, line] of String(text).split('\n').entries()) {
        const marker = /(?:\/\/|#|--) ([-=])> (.+)$/.exec(line);
        if (!marker) continue;
        const wanted = marker[2].trim() === 'none' ? [] : marker[2].split(',').map((target) => target.trim());
        const isCall = (edge) => edge.kind === 'calls' || edge.kind === 'instantiates';
        const describe = (edge) => {
          const prefix = isCall(edge) ? '' : `${edge.kind} `;
          if (edge.to < 0) return `${prefix}?${edge.name}`;
          const id = graph.idOf(edge.to);
          const withPath = wanted
            .map((target) => target.replace(inferred, ''))
            .find((target) => target.includes('#') && id.endsWith(target.slice(prefix.length)));
          return (withPath ?? prefix + id.slice(id.indexOf('#') + 1)) + (edge.confidence === 'exact' ? '' : inferred);
        };
        const place = `${key}:${i + 1} ${line.slice(0, marker.index).trim()}`;
        const onLine = edges.filter((edge) => edge.line === i + 1 && isCall(edge) === (marker[1] === '-'));
        expected[place] = [...new Set(wanted)].sort().join(', ');
        actual[place] = [...new Set(onLine.map(describe))].sort().join(', ');
      }
    }
    expect(Object.keys(expected).length).toBeGreaterThan(0);
    expect(actual).toEqual(expected);
  } finally {
    await workspace.close();
  }
}
