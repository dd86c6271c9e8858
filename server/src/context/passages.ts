import type { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import type { Concept } from '../search/query';
import { TermScanner } from '../search/term-scanner';
import type { Evidence } from './evidence';

/** The length of a passage in characters: a few lines. */
const passageLength = 600;
const maxConcepts = 40;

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
  const scanner = new TermScanner();
  /** By term number: the concept that it counts for, and how much. */
  const meanings: { concept: number; weight: number }[] = [];
  concepts.forEach(({ term, standIns, weight }, concept) => {
    for (const [one, fit] of [[term, 1], ...standIns]) {
      const number = scanner.numberOf(one);
      // Some synonym of any word is in most passages.
      const worth = weight * Math.min(1, fit) ** 2;
      if (worth > (meanings[number]?.weight ?? 0)) meanings[number] = { concept, weight: worth };
    }
  });
  const found = candidates.flatMap((file) => {
    const text = readText(file.key) ?? '';
    const inPath = new Float32Array(concepts.length);
    const collect = (into: Float32Array) => (term: number) => {
      const meaning = term < meanings.length ? meanings[term] : undefined;
      if (meaning) into[meaning.concept] = Math.max(into[meaning.concept], meaning.weight);
    };
    scanner.scan(file.path, 0, file.path.length, collect(inPath));
    // A passage is two neighbouring halves, so that passages overlap.
    let best = { score: 0, at: 0 };
    let previous = new Float32Array(concepts.length);
    for (let from = 0, to; from < text.length; from = to) {
      to = text.indexOf('\n', from + passageLength / 2) + 1 || text.length;
      const half = new Float32Array(concepts.length);
      scanner.scan(text, from, to, collect(half));
      let score = 0;
      for (let i = 0; i < half.length; i++) score += Math.max(half[i], previous[i], inPath[i]);
      if (score > best.score)
        best = {
          score,
          at: previous.some((weight, i) => weight > Math.max(half[i], inPath[i])) ? from : (from + to) >> 1,
        };
      previous = half;
    }
    const line = text.slice(0, best.at).split('\n').length;
    return best.score > 0
      ? [{ symbol: graph.symbolAt(file, line) ?? file.symbols[0], strength: best.score, line }]
      : [];
  });
  const strongest = Math.max(...found.map(({ strength }) => strength));
  // Every candidate has some of the words, so only a near-best passage says much.
  return found.map((one) => ({ ...one, strength: (one.strength / strongest) ** 2, why: '' }));
}
