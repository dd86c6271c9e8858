import { Flag, isCallable, isClassLike, type DeclKind } from '../facts/facts';
import { Centrality } from '../graph/centrality';
import { EdgeColumn, edgeWidth, kindOfPacked } from '../graph/edge-rows';
import type { Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import { firstDeclarationOf } from '../graph/tables';
import { Column } from '../graph/symbol-table';
import { roleOf } from './file-role';
import { NameFit, nameMatches } from './name-matches';
import { conceptsOf, type Concept } from './query';
import { bestHits, fuseRankings, sortHits, type Hit } from './ranking';
import type { SymbolIndex } from './symbol-index';
import { match } from './symbol-matches';
import { isIndexed } from './term-scanner';
import { wordTerm } from './terms';
import { Vocabulary } from './vocabulary';
import { searchWeights, type SearchWeights } from './weights';
import { foldName, splitWords } from './words';

export interface SearchOptions {
  limit: number;
  kinds?: readonly DeclKind[];
  inFile?: (file: SourceFile) => boolean;
  /** Another ranking of the same query to fuse with, such as an embedding provider's. */
  alsoRanked?: SymbolRef[];
  weights?: SearchWeights;
}

export interface SearchHit extends Hit {
  /** See `NameFit`. */
  nameFit: number;
}

/** How many of BM25's best get the dearer signals. */
const rerankedCount = 100;
const prefixBoost = 1.5;

export const asksForTests = (text: string): boolean => /(\b|_)(tests?|specs?|mocks?)(\b|_)/i.test(text);

/** Finds symbols by name or by what they do. */
export class SymbolSearch {
  readonly graph: Graph;
  readonly vocabulary: Vocabulary;

  constructor(
    readonly index: SymbolIndex,
    readonly centrality = new Centrality(index.graph),
  ) {
    this.graph = index.graph;
    this.vocabulary = new Vocabulary(index);
  }

  find(query: string, { limit, kinds, inFile, alsoRanked, weights = searchWeights }: SearchOptions): SearchHit[] {
    const { graph, index } = this;
    const concepts = conceptsOf([{ text: query, weight: 1, expand: true }], this, weights);
    const { symbols } = match(index, concepts, weights);
    const bestSymbol = symbols.max() || 1;
    const wantsTests = asksForTests(query);
    const isWanted = (symbol: SymbolRef): boolean =>
      graph.isListed(symbol) &&
      firstDeclarationOf(graph, symbol) === symbol &&
      (kinds?.includes(graph.kindOf(symbol)) ?? true) &&
      (inFile?.(graph.fileOf(symbol)) ?? true);
    const priorOf = (symbol: SymbolRef): number => this.priorOf(symbol, wantsTests, weights);
    const lexicalScore = (symbol: SymbolRef): number => {
      if (!isWanted(symbol)) return 0;
      const lines = graph.symbols.get(symbol, Column.EndLine) - graph.symbols.get(symbol, Column.StartLine);
      const words = symbols.totals[symbol] / bestSymbol;
      return words * priorOf(symbol) * (1 + weights.substance * Math.log1p(Math.min(lines, 30)));
    };

    const fits = nameMatches(index, query);
    const named = bestHits(
      graph,
      [...fits.keys()],
      (symbol) => (isWanted(symbol) ? (fits.get(symbol) ?? 0) * 10 + priorOf(symbol) : 0),
      limit,
    );
    const others = symbols.items.filter((symbol) => !fits.has(symbol));
    let ranked = this.rerank(
      bestHits(graph, others, lexicalScore, Math.max(limit, rerankedCount)),
      query,
      concepts,
      weights,
    );
    if (alsoRanked) {
      const fused = fuseRankings([
        { items: ranked.map(({ symbol }) => symbol), weight: 1 },
        { items: alsoRanked.filter((symbol) => isWanted(symbol) && !fits.has(symbol)), weight: 1 },
      ]);
      ranked = sortHits(
        graph,
        [...fused].map(([symbol, score]) => ({ symbol, score })),
      );
    }
    return [...named, ...ranked]
      .slice(0, limit)
      .map((hit) => ({ ...hit, nameFit: fits.get(hit.symbol) ?? NameFit.None }));
  }

  /** How likely a symbol is to be wanted, before any word is compared. About 1. */
  priorOf(symbol: SymbolRef, wantsTests: boolean, weights: SearchWeights): number {
    const kind = this.graph.kindOf(symbol);
    const role = roleOf(this.graph.fileOf(symbol));
    const isMajor = (isCallable(kind) || isClassLike(kind)) && !this.graph.hasFlag(symbol, Flag.Local);
    const ofKind = isMajor ? 1 : 1 - weights.kind;
    const ofRole = role === 'source' || (role === 'test' && wantsTests) ? 1 : 1 - weights.role;
    return ofKind * ofRole * (1 + weights.centrality * Math.log1p(this.centrality.usingFiles(symbol)));
  }

  private rerank(hits: Hit[], query: string, concepts: Concept[], weights: SearchWeights): Hit[] {
    const fitOfTerm = new Map(concepts.flatMap((concept) => [...concept.standIns]));
    for (const { term } of concepts) fitOfTerm.set(term, 1);
    const folded = foldName(query);
    for (const hit of hits) {
      const name = this.graph.nameOf(hit.symbol);
      const words = splitWords(name).filter(isIndexed);
      const covered = words.reduce((sum, word) => sum + (fitOfTerm.get(wordTerm(word)) ?? 0), 0) / (words.length || 1);
      hit.score *= 1 + weights.coverage * covered;
      if (foldName(name).startsWith(folded)) hit.score *= prefixBoost;
    }
    const near = bestNeighbours(this.graph, hits);
    for (const hit of hits) hit.score += weights.proximity * (near.get(hit.symbol) ?? 0);
    return sortHits(this.graph, hits);
  }
}

/** For each hit, the best score among the hits that it calls or that call it. */
function bestNeighbours(graph: Graph, hits: Hit[]): Map<SymbolRef, number> {
  const scores = new Map(hits.map(({ symbol, score }) => [symbol, score]));
  const best = new Map<SymbolRef, number>();
  for (const { edges } of new Set(hits.map(({ symbol }) => graph.fileOf(symbol)))) {
    for (let offset = 0; offset < edges.length; offset += edgeWidth) {
      const [from, to] = [edges[offset + EdgeColumn.From], edges[offset + EdgeColumn.To]];
      if (
        kindOfPacked(edges[offset + EdgeColumn.Packed]) !== 'calls' ||
        from === to ||
        !scores.has(from) ||
        !scores.has(to)
      )
        continue;
      best.set(from, Math.max(best.get(from) ?? 0, scores.get(to) ?? 0));
      best.set(to, Math.max(best.get(to) ?? 0, scores.get(from) ?? 0));
    }
  }
  return best;
}
