import { isCallable, isClassLike } from '../facts/facts';
import type { Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { roleOf } from './file-role';
import { bestHits, type Hit } from './ranking';
import { contentWords, stem } from './words';

/** Only the names with the best scores have their symbols looked at. */
const maxNames = 2000;

/** Ranks symbols by how much of a query their names hold. It needs no index, only one pass over the names for each word. */
export function scanNames(graph: Graph, query: string, isWanted: (symbol: SymbolRef) => boolean, limit: number): Hit[] {
  const { strings, symbols } = graph;
  // A stem may end in a letter that its word lacks, as `queri` does.
  const words = [...new Set(contentWords(query).map((word) => (word.startsWith(stem(word)) ? stem(word) : word)))];
  const weights = new Float32Array(strings.size);
  const covered = new Uint16Array(strings.size);
  strings.holding(words).forEach((ids, i) => {
    for (const id of ids) {
      weights[id] += Math.log(1 + strings.size / ids.length);
      covered[id] += words[i].length;
    }
  });
  const scoreOf = (id: number): number => weights[id] * (1 + covered[id] / strings.lengthOf(id));
  const names: number[] = [];
  weights.forEach((weight, id) => weight > 0 && symbols.hasName(id) && names.push(id));
  const scores = new Map<SymbolRef, number>();
  for (const id of names.sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, maxNames)) {
    for (const symbol of symbols.withName(id).filter((one) => graph.isListed(one) && isWanted(one))) {
      const isMajor = isCallable(graph.kindOf(symbol)) || isClassLike(graph.kindOf(symbol));
      scores.set(symbol, scoreOf(id) * (isMajor ? 1 : 0.8) * (roleOf(graph.fileOf(symbol)) === 'source' ? 1 : 0.8));
    }
  }
  return bestHits(graph, [...scores.keys()], (symbol) => scores.get(symbol) ?? 0, limit);
}
