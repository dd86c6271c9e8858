import { EdgeColumn, edgeWidth, kindOfPacked } from '../graph/edge-rows';
import type { Graph } from '../graph/graph';
import { unreadLanguageOf } from '../languages/index';
import type { DerivedIndex } from '../workspace/slices';

export interface Progress {
  /** `scanning` lasts from the start until the first files are parsed. `failed` comes with a warning that says why. */
  phase: 'scanning' | 'parsing' | 'linking' | 'ready' | 'failed';
  /** The index that is being derived from a graph which is `ready`. */
  deriving?: DerivedIndex['name'];
  /** Files, within the phase. */
  done: number;
  total: number;
}

export interface Counts {
  /** Source files, the skipped ones included. */
  files: number;
  skipped: number;
  partial: number;
  symbols: number;
  /** Proved edges between symbols of the workspace. */
  edges: number;
}

export interface EngineStatus extends Progress, Counts {
  /** Files by language, for languages that Clew cannot read. */
  unread: Record<string, number>;
  watching: 'events' | 'polling' | 'off';
  /** Files that this engine has parsed, rather than found in the cache. */
  parsed: number;
  maxFileSizeKB: number;
  warnings: string[];
  /** The URLs of the catalogues that are suggested, and wait for the user's consent. */
  offeredCatalogues: string[];
}

/** A file's arrays are replaced when it changes, so a count holds as long as its array. */
const counted = new WeakMap<Int32Array, number>();

function countOnce(rows: Int32Array, count: () => number): number {
  const known = counted.get(rows) ?? count();
  counted.set(rows, known);
  return known;
}

function provedEdges(edges: Int32Array): number {
  let count = 0;
  for (let offset = 0; offset < edges.length; offset += edgeWidth) {
    if (edges[offset + EdgeColumn.To] >= 0 && kindOfPacked(edges[offset + EdgeColumn.Packed]) !== 'belongs') count++;
  }
  return count;
}

export function countsOf(graph: Graph): Counts {
  const counts: Counts = { files: 0, skipped: 0, partial: 0, symbols: 0, edges: 0 };
  for (const file of graph.slots) {
    if (!file) continue;
    counts.files++;
    if (file.status !== 'indexed') counts[file.status]++;
    counts.symbols += countOnce(file.symbols, () => file.symbols.reduce((sum, one) => sum + +graph.isListed(one), 0));
    counts.edges += countOnce(file.edges, () => provedEdges(file.edges));
  }
  return counts;
}

export function unreadFiles(files: Iterable<{ path: string }>): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { path } of files) {
    const language = unreadLanguageOf(path);
    if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  return Object.fromEntries([...counts].sort((a, b) => b[1] - a[1]));
}
