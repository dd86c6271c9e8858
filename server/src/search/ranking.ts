import { compareText, type Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { Column } from '../graph/symbol-table';

export interface Hit {
  symbol: SymbolRef;
  score: number;
}

/** Best first. Ties go by place, so that the order does not depend on the graph's history. */
export function sortHits<Item extends Hit>(graph: Graph, hits: Item[]): Item[] {
  const at = (hit: Hit): number => graph.symbols.get(hit.symbol, Column.At);
  const keyOf = (hit: Hit): string => graph.fileOf(hit.symbol).key;
  return hits.sort((a, b) => b.score - a.score || compareText(keyOf(a), keyOf(b)) || at(a) - at(b));
}

/** The best few of many symbols. Those that score zero are left out. */
export function bestHits(
  graph: Graph,
  symbols: ArrayLike<SymbolRef>,
  scoreOf: (symbol: SymbolRef) => number,
  limit: number,
): Hit[] {
  let hits: Hit[] = [];
  let floor = Number.MIN_VALUE;
  for (let i = 0; i < symbols.length; i++) {
    const score = scoreOf(symbols[i]);
    if (score < floor || hits.push({ symbol: symbols[i], score }) < 4 * limit) continue;
    hits = sortHits(graph, hits).slice(0, limit);
    floor = hits[limit - 1].score;
  }
  return sortHits(graph, hits).slice(0, limit);
}

/** Lower than the usual 60, because only the first few results are read. */
const fusionOffset = 10;

/** Reciprocal rank fusion, for rankings whose scores share no scale. */
export function fuseRankings<Item>(rankings: { items: Item[]; weight: number }[]): Map<Item, number> {
  const scores = new Map<Item, number>();
  for (const { items, weight } of rankings) {
    items.forEach((item, rank) => scores.set(item, (scores.get(item) ?? 0) + weight / (fusionOffset + rank)));
  }
  return scores;
}
