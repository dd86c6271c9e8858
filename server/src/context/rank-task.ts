import { isCallable, isClassLike } from '../facts/facts';
import { compareText, type Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { match, type Matches } from '../search/bm25';
import { roleOf } from '../search/file-role';
import { conceptsOf, type Concept } from '../search/query';
import { bestHits, sortHits, type Hit } from '../search/ranking';
import type { SymbolSearch } from '../search/symbol-search';
import { searchWeights } from '../search/weights';
import type { Evidence } from './evidence';
import { mentionsIn } from './mentions';
import { bestPassages } from './passages';
import { placesIn } from './places';
import { quotesIn } from './quotes';
import { parseTask } from './task-text';
import { taskWeights, type TaskWeights } from './weights';

export interface TaskFocus {
  task: string;
  /** What the asker already knows to matter. */
  symbols?: SymbolRef[];
  isInPaths?: (key: string) => boolean;
  /** Another ranking of the task, such as an embedding provider's. */
  alsoRanked?: SymbolRef[];
}

export interface RankedFile {
  file: SourceFile;
  score: number;
  signals: Record<Signal, number>;
}

export interface RankedSymbol extends Hit {
  /** The strongest first. */
  evidence: Evidence[];
}

export interface TaskRanking {
  files: RankedFile[];
  /** Those of the best files. A module stands for its file's top-level code. */
  symbols: RankedSymbol[];
  /** The most telling first, each weighted by its rarity. */
  concepts: Concept[];
}

const pointers = ['mentions', 'frames', 'paths', 'quotes', 'passages'] as const;
const signalNames = ['fileWords', 'symbolWords', 'pathWords', ...pointers, 'proximity', 'size', 'centrality'] as const;
type Signal = (typeof signalNames)[number];
const noSignals = Object.fromEntries(signalNames.map((name) => [name, 0])) as Record<Signal, number>;

/** Files whose text is read for quotations, and which are ranked in the end. */
const candidateCount = 60;
const matchedSymbolCount = 600;
/** The best symbols whose calls are followed. */
const seedCount = 12;
const filesWithSymbols = 12;
/** A large file gathers weak signs by chance. */
const furtherSignShare = 0.3;
const maxPassageTaskLength = 300;
/** The verb that opens a request says what to do, not where. */
const instruction = /^\W*(please )?(add|fix|implement|make|support|allow|ensure|improve|change|update)\s/i;
const givenBoost = 2;
const alsoRankedWeight = 0.6;

/** Whether the task is to work on tests, rather than a report that happens to mention them. */
const isAboutTests = (title: string): boolean =>
  /^\W*(test\b.*:|(add|write|extend|update|fix|repair)\b( \S+){0,2} (tests?|specs?)( (for|of|that|in)\b|$))/i.test(
    title,
  );

/** Ranks files by every sign in a task, and then the symbols of the best files. */
export function rankTask(
  codebase: Pick<Codebase, 'graph' | 'readText'>,
  search: SymbolSearch,
  focus: TaskFocus,
  weights: TaskWeights = taskWeights,
): TaskRanking {
  const { graph } = codebase;
  const text = parseTask(focus.task);
  const passages = [
    { text: text.title.replace(instruction, ''), weight: 1, expand: true },
    { text: text.prose, weight: weights.prose, expand: false },
    { text: text.code, weight: weights.code, expand: false },
  ];
  const concepts = conceptsOf(passages, search, searchWeights);
  const matches = match(search.index, concepts, searchWeights);
  const wantsTests = isAboutTests(text.title);
  const ofRole = (file: SourceFile): number => {
    const role = roleOf(file);
    return role === 'source' || (role === 'test' && wantsTests) ? 1 : 1 - weights.role;
  };
  const board = new Scoreboard(graph, weights, ofRole);
  const matched = scoreWords(board, matches, ofRole);
  const { frames, paths } = placesIn(graph, focus.task);
  board.addEvidence('mentions', mentionsIn(search.index, text, weights));
  board.addEvidence('frames', frames);
  board.addEvidence('paths', paths);
  for (const symbol of focus.symbols ?? []) board.favour({ symbol, strength: givenBoost, why: 'asked for' });
  focus.alsoRanked?.forEach((symbol, rank) => {
    board.favour({ symbol, strength: (alsoRankedWeight * 5) / (5 + rank), why: 'close in meaning' });
  });
  if (focus.isInPaths) board.favourFiles(focus.isInPaths, matches);

  const candidates = board.ranked(candidateCount).map(({ file }) => file);
  const wording = `${text.title}\n${text.prose}\n${text.code}`;
  const telling = concepts.map((concept, i) => ({ ...concept, weight: concept.weight * matches.rarities[i] }));
  telling.sort((a, b) => b.weight - a.weight);
  const readText = (key: string): string | undefined => codebase.readText(key);
  board.addEvidence('quotes', quotesIn(graph, wording, candidates, readText));
  // No few lines hold the words of a whole report, and those that come closest are documentation.
  if (wording.length <= maxPassageTaskLength)
    board.addEvidence('passages', bestPassages(graph, telling, candidates, readText));
  const symbolsOf = (files: RankedFile[]): RankedSymbol[] => rankSymbols(board, files, matches, matched);
  scoreProximity(board, symbolsOf(board.ranked(filesWithSymbols)).slice(0, seedCount));
  for (const { file, signals } of board.ranked(2 * candidateCount)) {
    signals.size = Math.log1p(search.index.fileLengths[file.slot] / 100);
    signals.centrality = Math.log1p(file.symbols.reduce((sum, one) => sum + search.centrality.usingFiles(one), 0));
  }
  const files = board.ranked(candidateCount);
  return { files, symbols: symbolsOf(files.slice(0, filesWithSymbols)), concepts: telling };
}

/** Returns the best score of any symbol. */
function scoreWords(
  board: Scoreboard,
  { symbols, files, paths }: Matches,
  ofRole: (file: SourceFile) => number,
): number {
  const { graph } = board;
  for (const [signal, scores] of [
    ['fileWords', files],
    ['pathWords', paths],
  ] as const) {
    const moduleOf = (slot: number): SymbolRef => graph.slots[slot]?.symbols[0] ?? -1;
    const scoreOf = (module: SymbolRef): number =>
      scores.totals[graph.fileOf(module).slot] * ofRole(graph.fileOf(module));
    const best = bestHits(graph, scores.items.map(moduleOf), scoreOf, 4 * candidateCount);
    for (const { symbol } of best) {
      const file = graph.fileOf(symbol);
      board.signalsOf(file)[signal] = scores.totals[file.slot] / best[0].score;
    }
  }
  const best = bestHits(
    graph,
    symbols.items,
    (one) => symbols.totals[one] * ofRole(graph.fileOf(one)),
    matchedSymbolCount,
  );
  const counts = new Map<SourceFile, number>();
  for (const { symbol } of best) {
    const file = graph.fileOf(symbol);
    const earlier = counts.get(file) ?? 0;
    counts.set(file, earlier + 1);
    board.signalsOf(file).symbolWords += (symbols.totals[symbol] / best[0].score) * 0.7 * 0.3 ** earlier;
  }
  return best[0]?.score ?? 1;
}

function rankSymbols(board: Scoreboard, files: RankedFile[], matches: Matches, bestMatch: number): RankedSymbol[] {
  const { graph } = board;
  const hits = files.flatMap(({ file, score: ofFile }) =>
    Array.from(file.symbols).flatMap((symbol) => {
      const evidence = (board.evidence.get(symbol) ?? []).toSorted((a, b) => b.strength - a.strength);
      const kind = graph.kindOf(symbol);
      const isPointedAt = kind !== 'module' || evidence.some(({ line }) => line !== undefined);
      const signs = isPointedAt ? evidence.reduce((sum, { strength }) => sum + strength, 0) : 0;
      const ofKind = isCallable(kind) ? 1 : isClassLike(kind) ? 0.8 : kind === 'module' ? 0.6 : 0.75;
      const score = ((matches.symbols.totals[symbol] / bestMatch) * ofKind + signs) * (ofFile / files[0].score) ** 2;
      return score > 0 && kind !== 'extension' ? [{ symbol, score, evidence }] : [];
    }),
  );
  return sortHits(graph, hits);
}

/** The cause of a fault often lies one call below the code that a report names. */
function scoreProximity(board: Scoreboard, seeds: RankedSymbol[]): void {
  const { graph } = board;
  for (const { symbol, score } of seeds) {
    const used = graph.edgesFrom(symbol).filter(({ to, kind }) => to >= 0 && kind !== 'imports');
    const files = new Set(used.map(({ to }) => graph.fileOf(to)));
    files.delete(graph.fileOf(symbol));
    for (const file of files) {
      const signals = board.signalsOf(file);
      signals.proximity += ((1 - signals.proximity) * score) / seeds[0].score / (1 + files.size);
    }
  }
}

/** What is known for and against each file. */
class Scoreboard {
  /** By symbol, with each strength already weighted. */
  readonly evidence = new Map<SymbolRef, Evidence[]>();
  private readonly signals = new Map<SourceFile, Record<Signal, number>>();
  private readonly favours = new Map<SourceFile, number>();

  constructor(
    readonly graph: Graph,
    private readonly weights: TaskWeights,
    private readonly ofRole: (file: SourceFile) => number,
  ) {}

  signalsOf(file: SourceFile): Record<Signal, number> {
    let signals = this.signals.get(file);
    if (signals) return signals;
    signals = { ...noSignals };
    this.signals.set(file, signals);
    return signals;
  }

  /** A file's strongest sign counts in full, and no number of signs passes 1. */
  addEvidence(signal: (typeof pointers)[number], found: Evidence[]): void {
    for (const evidence of found.toSorted((a, b) => b.strength - a.strength)) {
      const strength = Math.min(1, evidence.strength);
      const signals = this.signalsOf(this.graph.fileOf(evidence.symbol));
      signals[signal] += (1 - signals[signal]) * strength * (signals[signal] > 0 ? furtherSignShare : 1);
      this.note({ ...evidence, strength: strength * this.weights[signal] });
    }
  }

  /** Raises a symbol and its file whatever the file's role. */
  favour(evidence: Evidence): void {
    this.note(evidence);
    this.favourFile(this.graph.fileOf(evidence.symbol), evidence.strength);
  }

  favourFiles(isFavoured: (key: string) => boolean, { files }: Matches): void {
    const favoured = this.graph.files().filter((file) => file.symbols.length > 0 && isFavoured(file.key));
    const best = favoured.reduce((max, { slot }) => Math.max(max, files.totals[slot]), Number.MIN_VALUE);
    for (const file of favoured) {
      // In a large folder, only the files that match are raised.
      const share = favoured.length <= 3 ? 1 : (files.totals[file.slot] / best) * this.ofRole(file);
      if (share > 0) this.favourFile(file, givenBoost * share);
    }
  }

  ranked(limit: number): RankedFile[] {
    const files = [...this.signals].map(([file, signals]) => {
      const sum = signalNames.reduce((total, name) => total + signals[name] * this.weights[name], 0);
      return { file, signals, score: sum * this.ofRole(file) + (this.favours.get(file) ?? 0) };
    });
    return files.sort((a, b) => b.score - a.score || compareText(a.file.key, b.file.key)).slice(0, limit);
  }

  private favourFile(file: SourceFile, strength: number): void {
    this.signalsOf(file);
    this.favours.set(file, Math.max(strength, this.favours.get(file) ?? 0));
  }

  private note(evidence: Evidence): void {
    const known = this.evidence.get(evidence.symbol) ?? [];
    // A recursion repeats its frames.
    if (!known.some(({ why }) => why === evidence.why)) this.evidence.set(evidence.symbol, [...known, evidence]);
  }
}
