import type { Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import { Column } from '../graph/symbol-table';
import type { Concept } from '../search/query';
import { TermScanner } from '../search/term-scanner';
import type { Evidence } from './evidence';

/** The length of a passage in characters: a few lines. */
const passageLength = 600;
const maxConcepts = 40;
const maxKnownTerms = 100_000;

/** Kept between tasks, since splitting and stemming each identifier costs far more than scanning. */
let shared: TermScanner | undefined;

/**
 * Each file's passage that has the most of a task's words together, those of the file's path included. This finds the
 * entry in a long table or function, which BM25 sees only as a whole. The best passage has the strength 1.
 */
export function bestPassages(
  graph: Graph,
  telling: Concept[],
  candidates: SourceFile[],
  readText: (key: string) => string | undefined,
): Evidence[] {
  const concepts = telling.slice(0, maxConcepts);
  if (!shared || shared.terms.length > maxKnownTerms) shared = new TermScanner();
  const scanner = shared;
  const senses = concepts.flatMap(({ term, standIns, weight }, concept) =>
    // Some synonym of any word is in most passages.
    [[term, 1], ...standIns].map(([one, fit]) => ({
      number: scanner.numberOf(one),
      concept,
      weight: weight * Math.min(1, fit) ** 2,
    })),
  );
  /** By term number: the concept that it counts for, and how much. */
  const meanings = new Array<{ concept: number; weight: number } | undefined>(scanner.terms.length).fill(undefined);
  for (const sense of senses) if (sense.weight > (meanings[sense.number]?.weight ?? 0)) meanings[sense.number] = sense;
  /** By concept: the most that any word of the text counts for it. */
  const weightsIn = (text: string, from: number, to: number): Float32Array<ArrayBuffer> => {
    const weights = new Float32Array(concepts.length);
    scanner.scan(text, from, to, (term) => {
      const meaning = term < meanings.length ? meanings[term] : undefined;
      if (meaning) weights[meaning.concept] = Math.max(weights[meaning.concept], meaning.weight);
    });
    return weights;
  };
  const found = candidates.flatMap((file) => {
    const text = readText(file.key) ?? '';
    const inPath = weightsIn(file.path, 0, file.path.length);
    // A passage is two neighbouring halves, so that passages overlap.
    let best = { score: 0, from: 0, to: 0 };
    let previous = { from: 0, weights: new Float32Array(concepts.length) };
    for (let from = 0, to; from < text.length; from = to) {
      to = text.indexOf('\n', from + passageLength / 2) + 1 || text.length;
      const weights = weightsIn(text, from, to);
      let score = 0;
      for (let i = 0; i < weights.length; i++) score += Math.max(weights[i], previous.weights[i], inPath[i]);
      if (score > best.score) best = { score, from: previous.from, to };
      previous = { from, weights };
    }
    const lines = text.slice(best.from, best.to).split('\n');
    const ofLines = lines.map((one) => weightsIn(one, 0, one.length).reduce((sum, weight) => sum + weight, 0));
    const index = ofLines.indexOf(Math.max(...ofLines));
    const line = text.slice(0, best.from).split('\n').length + index;
    const at = best.from + lines.slice(0, index).join('\n').length + (lines[index].length >> 1) + 1;
    return best.score > 0 ? [{ symbol: holderOf(graph, file, at), strength: best.score, line }] : [];
  });
  const strongest = Math.max(...found.map(({ strength }) => strength));
  // Every candidate has some of the words, so only a near-best passage says much.
  return found.map((one) => ({ ...one, strength: (one.strength / strongest) ** 2, why: '' }));
}

/** The innermost symbol whose code or comment holds an offset. */
function holderOf(graph: Graph, { symbols }: SourceFile, at: number): SymbolRef {
  const holds = (symbol: SymbolRef): boolean =>
    graph.isListed(symbol) &&
    graph.symbols.get(symbol, Column.DocStart) <= at &&
    at <= graph.symbols.get(symbol, Column.End);
  return symbols.findLast(holds) ?? symbols[0];
}
