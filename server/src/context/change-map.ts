import { isCallable } from '../facts/facts';
import { sourceOf } from '../lookup/source';
import type { Codebase } from '../resolve/codebase';
import { ConceptMeter } from './concept-meter';
import { outermost } from './dependants';
import { keyLinesOf, type KeyLine } from './key-lines';
import type { RankedSymbol, TaskRanking } from './rank-task';
import type { RankedFile } from './scoreboard';
import { finalWeights, ownSignals, signalNames, type Signal } from './weights';

const maxFiles = 12;
/** A file with less of the likelihood than this is left out, and so is one far behind the best. */
const minShare = 0.009;
const minShareOfBest = 0.02;
/** Lines for each file, by its share of the likelihood. */
const lineCountOf = (share: number): number => (share >= 0.15 ? 5 : share >= 0.06 ? 4 : share >= 0.025 ? 3 : 2);
/** A signal that adds less than this to a file's score is no reason. */
const minReason = 0.3;

/** Source is shown unasked only from a file with this share of the likelihood. */
const confidentShare = 0.3;
/** Its best function is shown if the next scores less than this share of it, or if it is too short to cost much. */
const clearLead = 0.7;
const shortFunctionLines = 8;

export interface LikelyFile {
  ranked: RankedFile;
  why: string;
  /** Its best symbol, if the graph holds it. */
  best: RankedSymbol | undefined;
  lines: KeyLine[];
}

/** The files that probably must change, each with why and with its few lines that matter. */
export function likelyFilesOf(codebase: Codebase, { files, symbols, concepts }: TaskRanking): LikelyFile[] {
  const { graph } = codebase;
  const meter = new ConceptMeter(concepts);
  const likely = files
    .slice(0, maxFiles)
    .filter(({ share }) => share >= Math.max(minShare, files[0].share * minShareOfBest));
  return likely.map((ranked) => {
    const { key } = ranked.file;
    const own = symbols.filter(({ symbol }) => graph.fileOf(symbol).key === key);
    const { text } = sourceOf(codebase, key);
    const lines = keyLinesOf(text, meter, pointedLines(codebase, own), lineCountOf(ranked.share));
    return { ranked, why: reasonOf(ranked, ranked === files[0] ? ownSignals : signalNames), best: own[0], lines };
  });
}

/** The lines that frames, quotations, names and ties point at, each with its worth against the task's most telling word. */
function pointedLines({ graph }: Codebase, symbols: RankedSymbol[]): Map<number, number> {
  const pointed = new Map<number, number>();
  for (const { symbol, evidence } of symbols) {
    for (const { line = graph.info(symbol).line, strength, why } of evidence)
      if (why) pointed.set(line, Math.max(pointed.get(line) ?? 0, 3 * Math.sqrt(strength)));
  }
  return pointed;
}

/** The strongest cause other than the words, which the lines show by themselves. */
function reasonOf({ reasons, signals }: RankedFile, among: readonly string[]): string {
  const worthOf = (signal: string): number => signals[signal as Signal] * (finalWeights[signal as Signal] ?? 0);
  const [best] = Object.entries(reasons)
    .filter(([name]) => among.includes(name))
    .sort(([a], [b]) => worthOf(b) - worthOf(a));
  return best && worthOf(best[0]) >= minReason ? best[1].text : '';
}

/** The one function that the task most likely concerns, where the ranking is sure enough to be worth its source. */
export function confidentSymbols({ graph }: Codebase, { symbols }: TaskRanking, map: LikelyFile[]): RankedSymbol[] {
  const best = map[0]?.ranked.share >= confidentShare ? map[0].best : undefined;
  const symbol = best && outermost(graph, best.symbol);
  if (!best || symbol === undefined || !isCallable(graph.kindOf(symbol))) return [];
  const rival = symbols.find(
    (other) => outermost(graph, other.symbol) !== symbol && isCallable(graph.kindOf(other.symbol)),
  );
  const { startLine, endLine } = graph.info(symbol);
  const isClear = !rival || rival.score < best.score * clearLead;
  return isClear || endLine - startLine < shortFunctionLines ? [{ ...best, symbol }] : [];
}
