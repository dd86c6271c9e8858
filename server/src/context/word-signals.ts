import type { SourceFile, SymbolRef } from '../graph/model';
import { Column } from '../graph/symbol-table';
import { bestPositions, idf } from '../search/bm25';
import { roleOf } from '../search/file-role';
import type { Concept } from '../search/query';
import { bestHits } from '../search/ranking';
import { moduleNameOf } from '../search/segment-builder';
import type { SymbolIndex } from '../search/symbol-index';
import type { Matches } from '../search/symbol-matches';
import { wordTerm, type Term } from '../search/terms';
import { contentWords, stem } from '../search/words';
import type { OtherFiles } from './other-files';
import type { RankedFile } from './scoreboard';

const matchedSymbolCount = 600;
/** Tests and generated code must not set the scale that implementations are measured on. */
const otherRoleShare = 0.4;

/** Neighbouring words, in either order. */
const pairsOf = (words: string[]): string[] =>
  words.slice(1).map((word, i) => [stem(words[i]), stem(word)].sort().join(' '));

/** What the words of a task say of each file. Scores are shares of the best file's. */
export class WordSignals {
  readonly bestSymbolScore: number;
  private readonly bySymbols = new Map<SourceFile, number>();
  private readonly others = new Map<string, number>();
  private readonly best: Record<'files' | 'paths' | 'names', number>;
  private readonly worthOfTerm = new Map<Term, number>();
  private readonly idfOfTerm = new Map<Term, number>();
  private readonly titlePairs: Set<string>;
  private readonly fullScore: number;

  constructor(
    private readonly index: SymbolIndex,
    title: string,
    concepts: Concept[],
    private readonly matches: Matches,
    otherFiles: OtherFiles,
  ) {
    const { graph } = index;
    const ofRole = (file: SourceFile | undefined): number => (file && roleOf(file) === 'source' ? 1 : otherRoleShare);
    const [files, paths, names] = [matches.files, matches.paths, matches.names].map(({ items, totals }) =>
      items.reduce((best, slot) => Math.max(best, totals[slot] * ofRole(graph.slots[slot])), 1e-6),
    );
    const scale = { idfs: matches.fileIdfs, typicalLength: index.totalLength / index.fileCount || 1 };
    const otherScores = otherFiles.words.scores(concepts, scale);
    for (const i of bestPositions(otherScores, 200)) this.others.set(otherFiles.files[i].key, otherScores[i]);
    this.best = { files: Math.max(files, ...[...this.others.values()].slice(0, 1)), paths, names };

    const scoreOf = (symbol: SymbolRef): number => matches.symbols.totals[symbol] * ofRole(graph.fileOf(symbol));
    const symbols = bestHits(graph, matches.symbols.items, scoreOf, matchedSymbolCount);
    this.bestSymbolScore = symbols[0]?.score ?? 1;
    const counts = new Map<SourceFile, number>();
    for (const { symbol } of symbols) {
      const file = graph.slots[graph.symbols.get(symbol, Column.File)] as SourceFile;
      const earlier = counts.get(file) ?? 0;
      counts.set(file, earlier + 1);
      const score = (matches.symbols.totals[symbol] / this.bestSymbolScore) * 0.7 * 0.3 ** earlier;
      this.bySymbols.set(file, (this.bySymbols.get(file) ?? 0) + score);
    }
    for (const { standIns, weight } of concepts)
      for (const [term, fit] of standIns)
        this.worthOfTerm.set(term, 0.5 * Math.min(1, fit) * Math.min(1, weight) ** 0.5);
    for (const { term, weight } of concepts) this.worthOfTerm.set(term, Math.min(1, weight) ** 0.5);
    this.titlePairs = new Set(pairsOf(contentWords(title)));
    const rarest = idf(1, index.fileCount);
    concepts.forEach(({ term, weight }, i) =>
      this.idfOfTerm.set(term, (Math.min(1, weight) * matches.fileIdfs[i]) / rarest),
    );
    this.fullScore = concepts.reduce((sum, { weight }, i) => sum + weight * matches.fileIdfs[i], 1e-6);
  }

  /** The files that lead by any one measure. */
  leaders(count: number): string[] {
    const { slots } = this.index.graph;
    const inGraph = [this.matches.files, this.matches.paths, this.matches.names].flatMap(({ totals }, i) => {
      const weighted = totals.map((score, slot) =>
        score > 0 && roleOf(slots[slot] as SourceFile) !== 'source' ? score * otherRoleShare : score,
      );
      return bestPositions(weighted, i === 0 ? count : count / 4).map((slot) => slots[slot] as SourceFile);
    });
    const bySymbols = [...this.bySymbols.keys()].slice(0, count / 2);
    return [...[...inGraph, ...bySymbols].map(({ key }) => key), ...[...this.others.keys()].slice(0, count / 8)];
  }

  /** How much of the task's weight a file's words account for, from 0 to 1. */
  coverageOf(key: string): number {
    const file = this.index.graph.file(key);
    return file ? (this.matches.covered[file.slot] ?? 0) / this.fullScore : 0;
  }

  fill({ file: { key }, signals }: RankedFile): void {
    const { matches, best } = this;
    const file = this.index.graph.file(key);
    const name = contentWords(moduleNameOf(key));
    signals.fileName =
      name.reduce((sum, word) => sum + (this.worthOfTerm.get(wordTerm(word)) ?? 0), 0) / (name.length + 0.5);
    const pairs = pairsOf(contentWords(key.slice(key.indexOf('/'))));
    signals.pathPhrases = Math.min(2, new Set(pairs.filter((pair) => this.titlePairs.has(pair))).size) / 2;
    signals.rareName = Math.max(0, ...name.map((word) => this.idfOfTerm.get(wordTerm(word)) ?? 0));
    const words = Math.min(1.2, (file ? matches.files.totals[file.slot] : (this.others.get(key) ?? 0)) / best.files);
    signals[file ? 'fileWords' : 'templateWords'] = words;
    signals.anyWords = Math.sqrt(words);
    if (!file) return;
    signals.pathWords = Math.min(1.2, matches.paths.totals[file.slot] / best.paths);
    signals.symbolWords = Math.min(1.2, this.bySymbols.get(file) ?? 0);
    signals.identifiers = Math.min(1.2, matches.names.totals[file.slot] / (best.names + 2));
    signals.coverage = this.coverageOf(key);
  }
}
