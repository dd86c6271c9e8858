import { isCallable, isClassLike } from '../facts/facts';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { roleOfPath } from '../search/file-role';
import { conceptsOf, type Concept } from '../search/query';
import { sortHits, type Hit } from '../search/ranking';
import { match, type Matches } from '../search/symbol-matches';
import type { SymbolSearch } from '../search/symbol-search';
import { wordTerm } from '../search/terms';
import { searchWeights } from '../search/weights';
import { contentWords } from '../search/words';
import type { Evidence } from './evidence';
import { addCoChanges, addSimilarCommits, fillActivity, type Histories } from './history-signals';
import { mentionsIn } from './mentions';
import { isCodeOutsideGraph, type OtherFiles } from './other-files';
import { placesIn } from './places';
import { quotesIn } from './quotes';
import { addFileTies, addSymbolTies, addTestTies } from './related-files';
import { Scoreboard, type RankedFile } from './scoreboard';
import { parseTask } from './task-text';
import { finalWeights, firstWeights, textWeights, tieSignals } from './weights';
import { WordSignals } from './word-signals';

export interface TaskFocus {
  task: string;
  /** What the asker already knows to matter. */
  symbols?: SymbolRef[];
  isInPaths?: (key: string) => boolean;
  /** Another ranking of the task, such as an embedding provider's. */
  alsoRanked?: SymbolRef[];
}

/** What a ranking draws on besides the graph. */
export interface TaskSources {
  search: SymbolSearch;
  otherFiles: OtherFiles;
  histories: Histories;
}

export interface RankedSymbol extends Hit {
  /** The strongest first. */
  evidence: Evidence[];
}

export interface TaskRanking {
  /** All candidates, the likeliest first. */
  files: RankedFile[];
  /** Those of the best files. A module stands for its file's top-level code. */
  symbols: RankedSymbol[];
  /** The most telling first, each weighted by its rarity. */
  concepts: Concept[];
  /** Whether the best file has few of the task's words, or hardly stands out, and nothing points at it. */
  isWeak: boolean;
}

const wordCandidates = 80;
/** Files whose text is read for quotations. */
const readCount = 20;
/** The best files, tests and symbols whose ties are followed. */
const seedCounts = { files: 10, tests: 4, symbols: 12 };
const weakFit = { coverage: 0.2, share: 0.035 };
const filesWithSymbols = 14;
/** The verb that opens a request says what to do, not where. */
const instruction =
  /^\W*(\w+(?=\(.{1,40}\)!?:)|(feat|fix|perf|chore)(?=!?:)|(please )?(add|fix(es)?|closes|implement|make|support|allow|ensure|improve|change|update)\s)/i;

/** Whether the task is to work on tests, rather than a report that happens to mention them. */
const isAboutTests = (title: string): boolean =>
  /^\W*(test\b.*:|(add|write|extend|update|fix|repair)\b( \S+){0,2} (tests?|specs?)( (for|of|that|in)\b|$))/i.test(
    title,
  );

/** Ranks files by every sign in a task, then again with what the best of them drag along, and then their symbols. */
export function rankTask(
  codebase: Codebase,
  { search, otherFiles, histories }: TaskSources,
  focus: TaskFocus,
): TaskRanking {
  const { graph } = codebase;
  const text = parseTask(focus.task);
  const passages = [
    { text: text.title.replace(instruction, ''), weight: 1, expand: true },
    { text: text.prose, weight: textWeights.prose, expand: false },
    { text: text.code, weight: textWeights.code, expand: false },
  ];
  const concepts = conceptsOf(passages, search, searchWeights);
  const matches = match(search.index, concepts, searchWeights);
  const words = new WordSignals(search.index, text.title, concepts, matches, otherFiles);
  const wantsTests = isAboutTests(text.title);
  const board = new Scoreboard(codebase, (candidate) => {
    words.fill(candidate);
    fillActivity(candidate, histories);
    fillPriors(candidate, search, wantsTests);
  });
  for (const key of words.leaders(wordCandidates)) board.candidate(key);
  const { frames, paths } = placesIn(graph, focus.task);
  board.addEvidence('mentions', mentionsIn(search.index, text, textWeights), 0.5);
  board.addEvidence('frames', frames, 0.7);
  board.addEvidence('paths', paths, 0.9);
  addSimilarCommits(board, histories, concepts);
  addFocus(board, focus, matches);
  const tests = board.ranked({ fileWords: 1, symbolWords: 1 }).filter(({ file }) => roleOfPath(file.path) === 'test');
  addTestTies(board, tests.slice(0, seedCounts.tests));

  const read = board
    .ranked(firstWeights)
    .slice(0, readCount)
    .flatMap(({ file }) => graph.file(file.key) ?? []);
  const wording = `${text.title}\n${text.prose}\n${text.code}`;
  const telling = concepts.map((concept, i) => ({ ...concept, weight: concept.weight * matches.idfs[i] }));
  telling.sort((a, b) => b.weight - a.weight);
  const readText = (key: string): string | undefined => codebase.readText(key);
  board.addEvidence('quotes', quotesIn(graph, wording, read, readText), 0.65);

  const symbolsOf = (files: RankedFile[]): RankedSymbol[] => rankSymbols(board, files, matches, words.bestSymbolScore);
  const seeds = board.ranked(firstWeights).slice(0, seedCounts.files);
  addSymbolTies(board, codebase, symbolsOf(seeds).slice(0, seedCounts.symbols));
  addCoChanges(board, histories, seeds);
  const seedShares = seeds.map((seed) => ({ ...seed }));
  addFileTies(board, seedShares, () => board.ranked(firstWeights));
  for (const { signals } of board.ranked(firstWeights))
    for (const name of tieSignals) signals[name] = Math.sqrt(signals[name]);
  const files = board.ranked(finalWeights);
  return {
    files,
    symbols: symbolsOf(files.slice(0, filesWithSymbols)),
    concepts: telling,
    isWeak: isWeakFit(files[0], text.title, search),
  };
}

function isWeakFit(best: RankedFile | undefined, title: string, { index }: SymbolSearch): boolean {
  if (!best) return true;
  const { share, signals, reasons } = best;
  if (reasons.frames ?? reasons.paths ?? reasons.quotes ?? reasons.similarCommits ?? signals.mentions > 0.3)
    return false;
  const words = contentWords(title);
  // Coverage counts only the words that the code has at all.
  const known = words.filter((word) => index.has(wordTerm(word))).length / (words.length || 1);
  return share < weakFit.share || (signals.templateWords === 0 && signals.coverage * known < weakFit.coverage);
}

/** What can be said of a file before any task. */
function fillPriors(
  { file, signals }: RankedFile,
  { graph, index, centrality }: SymbolSearch,
  wantsTests: boolean,
): void {
  const source = graph.file(file.key);
  const role = roleOfPath(file.path);
  signals.isTest = Number(role === 'test' && !wantsTests);
  signals.isAside = Number(role === 'generated' || role === 'aside');
  if (!source) return void (signals[isCodeOutsideGraph(file.path) ? 'isTemplate' : 'isNotCode'] = 1);
  signals.size = Math.log1p(index.fileLengths[source.slot] / 100);
  signals.centrality = Math.log1p(source.symbols.reduce((sum, one) => sum + centrality.usingFiles(one), 0));
}

function addFocus(
  board: Scoreboard,
  { symbols = [], alsoRanked = [], isInPaths }: TaskFocus,
  { files }: Matches,
): void {
  const { graph } = board;
  const favour = (symbol: SymbolRef, strength: number, why: string): void => {
    board.note({ symbol, strength: 2 * strength, why });
    board.favour(graph.fileOf(symbol).key, strength);
  };
  for (const symbol of symbols) favour(symbol, 1, 'asked for');
  alsoRanked.forEach((symbol, rank) => favour(symbol, 1 / (2 + 2 * rank), 'close in meaning'));
  const favoured = isInPaths ? graph.files().filter((file) => file.symbols.length > 0 && isInPaths(file.key)) : [];
  const best = favoured.reduce((max, { slot }) => Math.max(max, files.totals[slot]), Number.MIN_VALUE);
  // In a large folder, only the files that match are raised.
  const shareOf = ({ slot }: SourceFile): number =>
    favoured.length <= 3 ? 1 : 0.5 * Math.sqrt(files.totals[slot] / best);
  const leading = favoured.sort((a, b) => shareOf(b) - shareOf(a)).slice(0, wordCandidates);
  for (const file of leading) if (shareOf(file) > 0) board.favour(file.key, shareOf(file));
}

function rankSymbols(board: Scoreboard, files: RankedFile[], matches: Matches, bestMatch: number): RankedSymbol[] {
  const { graph } = board;
  const hits = files.flatMap(({ file, share }) =>
    Array.from(graph.file(file.key)?.symbols ?? []).flatMap((symbol) => {
      const evidence = (board.evidence.get(symbol) ?? []).toSorted((a, b) => b.strength - a.strength);
      const kind = graph.kindOf(symbol);
      const isPointedAt = kind !== 'module' || evidence.some(({ line }) => line !== undefined);
      const signs = isPointedAt ? evidence.reduce((sum, { strength }) => sum + strength, 0) : 0;
      const ofKind = isCallable(kind) ? 1 : isClassLike(kind) ? 0.8 : kind === 'module' ? 0.6 : 0.75;
      const score = ((matches.symbols.totals[symbol] / bestMatch) * ofKind + signs) * Math.sqrt(share / files[0].share);
      return score > 0 && (kind === 'module' || graph.isListed(symbol)) ? [{ symbol, score, evidence }] : [];
    }),
  );
  return sortHits(graph, hits);
}
