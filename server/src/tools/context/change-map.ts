import { ConceptMeter } from '../../context/concept-meter';
import { outermost } from '../../context/dependants';
import { keyLinesOf } from '../../context/key-lines';
import type { RankedSymbol, TaskRanking } from '../../context/rank-task';
import type { RankedFile } from '../../context/scoreboard';
import { finalWeights, ownSignals, signalNames, type Signal } from '../../context/weights';
import { baseNameOf } from '../../languages/kit/paths';
import { sourceOf } from '../../lookup/source';
import type { Codebase } from '../../resolve/codebase';
import { shownPath } from '../shared/describe';

const maxFiles = 12;
/** A file with less of the likelihood than this is left out, and so is one far behind the best. */
const minShare = 0.009;
const minShareOfBest = 0.02;
/** Lines for each file, by its share of the likelihood. */
const lineCountOf = (share: number): number => (share >= 0.15 ? 5 : share >= 0.06 ? 4 : share >= 0.025 ? 3 : 2);
/** A signal that adds less than this to a file's score is no reason. */
const minReason = 0.3;
const maxLineLength = 120;

export interface MappedFile {
  ranked: RankedFile;
  why: string;
  /** Its best symbol, if the graph holds it. */
  best: RankedSymbol | undefined;
  /** Its heading, then the lines that matter. */
  rows: string[];
}

/** The files that probably must change, each with why and with its few lines that matter. */
export function changeMapOf(codebase: Codebase, { files, symbols, concepts }: TaskRanking): MappedFile[] {
  const { graph } = codebase;
  const meter = new ConceptMeter(concepts);
  const likely = files
    .slice(0, maxFiles)
    .filter(({ share }) => share >= Math.max(minShare, files[0].share * minShareOfBest));
  const firstWith = new Map<string, string>();
  return likely.map((ranked) => {
    const { key } = ranked.file;
    const [source, file] = [sourceOf(codebase, key), graph.file(key)];
    const own = symbols.filter(({ symbol }) => graph.fileOf(symbol) === file);
    const lines = keyLinesOf(source.text, meter, pointedLines(codebase, own), lineCountOf(ranked.share));
    const codes = lines.map(({ line }) => clip(source.line(line).trim()));
    const why = reasonOf(ranked, ranked === files[0] ? ownSignals : signalNames);
    const path = shownPath(codebase, ranked.file);
    const heading = why ? `${path} (${why})` : path;
    const twin = codes.length > 0 ? firstWith.get(codes.join('\n')) : undefined;
    if (twin === undefined) firstWith.set(codes.join('\n'), path);
    else {
      const original = baseNameOf(twin) === baseNameOf(key) ? twin : baseNameOf(twin);
      return {
        ranked,
        why,
        best: own[0],
        rows: [heading, `  ${lines.map(({ line }) => line).join(', ')}: as in ${original}`],
      };
    }
    let named = '';
    const rows = lines.map(({ line }, i) => {
      const symbol = file && graph.symbolAt(file, line);
      const holder = symbol === undefined ? undefined : graph.info(outermost(graph, symbol));
      const name = holder && holder.kind !== 'module' && holder.name !== named ? holder.name : '';
      named = holder?.name ?? '';
      return `  ${line}${name && holder?.line !== line ? ` ${name}` : ''}: ${codes[i]}`;
    });
    return { ranked, why, best: own[0], rows: [heading, ...rows] };
  });
}

const clip = (code: string): string =>
  code.length > maxLineLength ? `${code.slice(0, maxLineLength).replace(/[\ud800-\udbff]$/, '')}…` : code;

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
