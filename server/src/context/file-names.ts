import type { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { moduleNameOf } from '../search/segment-builder';

const known = new WeakMap<Graph, { files: readonly SourceFile[]; byName: Map<string, SourceFile[]> }>();

/** The files that go by this name: `cart` for `cart.ts` and for `cart/index.ts`. */
export function filesCalled(graph: Graph, name: string): SourceFile[] {
  const files = graph.files();
  let entry = known.get(graph);
  if (entry?.files !== files) {
    known.set(graph, (entry = { files, byName: new Map() }));
    for (const file of files) {
      if (file.symbols.length === 0) continue;
      const own = moduleNameOf(file.key);
      if (!entry.byName.get(own)?.push(file)) entry.byName.set(own, [file]);
    }
  }
  return entry.byName.get(name) ?? [];
}

/**
 * The files that a path from elsewhere may mean: from another machine, an installed package or compiled output. They
 * share the most folders with it; `shared` is how many.
 */
export function filesLike(graph: Graph, path: string): { files: SourceFile[]; shared: number } {
  const folders = new Set(path.split('/').slice(0, -1));
  const family = familyOf(path);
  let best = { files: [] as SourceFile[], shared: 0 };
  for (const file of filesCalled(graph, moduleNameOf(path))) {
    if (familyOf(file.path) !== family || stemOf(file.path) !== stemOf(path)) continue;
    const own = new Set(file.key.split('/').slice(0, -1));
    // The repository's own name says little: an installed copy of it has that name, whichever folder is meant.
    const shared = [...own].reduce((sum, one) => sum + (folders.has(one) ? (one === file.repo ? 0.5 : 1) : 0), 0);
    const exact = shared + (`/${path}`.endsWith(`/${file.path}`) && file.path.includes('/') ? 1 : 0);
    if (exact > best.shared) best = { files: [file], shared: exact };
    else if (exact === best.shared) best.files.push(file);
  }
  return best;
}

/** A file's name if that says which file is meant, and otherwise its path. */
export function nameOrPath(graph: Graph, key: string): string {
  const ending = key.slice(key.lastIndexOf('/'));
  return graph.files().some((other) => other.key !== key && other.key.endsWith(ending)) ? key : ending.slice(1);
}

const stemOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
const familyOf = (path: string): string => path.slice(path.lastIndexOf('.')).replace(/^\.[cm]?[jt]sx?$/, '.js');
