import { mix } from '../facts/hash';
import type { Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { Evidence } from './evidence';

/** Runs of this many words are compared. Shorter ones are shared by chance. */
const runLength = 3;
const minRunLetters = 11;
/** This many runs that only one file has leave little doubt. */
const certainRuns = 6;

/** Visits the hash and the offset of each run of words. Case, punctuation and numbers do not count. */
function forEachRun(text: string, visit: (hash: number, at: number) => void): void {
  const [hashes, starts, lengths] = [0, 1, 2].map(() => new Int32Array(runLength));
  for (let at = 0, words = 0; at < text.length; at++) {
    const start = at;
    let hash = 0;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const lower = code | 32;
      if (code < 0xc0 && (lower < 97 || lower > 122) && code !== 95) break;
      hash = Math.imul(hash ^ lower, 0x01000193);
    }
    // A single letter is as often the `s` of `%s` or the `n` of `\n`.
    if (at - start < 2) continue;
    const slot = words++ % runLength;
    hashes[slot] = hash;
    starts[slot] = start;
    lengths[slot] = at - start;
    if (words < runLength) continue;
    let [run, letters] = [0, 0];
    for (let i = words; i < words + runLength; i++) {
      run = mix(run, hashes[i % runLength]);
      letters += lengths[i % runLength];
    }
    if (letters >= minRunLetters) visit(run >>> 2, starts[words % runLength]);
  }
}

/** Where the candidate files hold the task's own wording: an error message, a label, a pasted line of code. */
export function quotesIn(
  graph: Graph,
  task: string,
  candidates: SourceFile[],
  readText: (key: string) => string | undefined,
): Evidence[] {
  const holders = new Map<number, number>();
  forEachRun(task, (run) => holders.set(run, 0));
  if (holders.size === 0) return [];
  const found = candidates.map((file) => {
    const text = readText(file.key) ?? '';
    const offsets = new Map<number, number>();
    forEachRun(text, (run, at) => {
      const count = holders.get(run);
      if (count === undefined || offsets.has(run)) return;
      offsets.set(run, at);
      holders.set(run, count + 1);
    });
    return { file, text, offsets };
  });
  return found.flatMap(({ file, text, offsets }) => {
    const bySymbol = new Map<SymbolRef, Evidence>();
    let [line, lineEnd] = [1, text.indexOf('\n')];
    let previous = -Infinity;
    for (const [run, at] of offsets) {
      for (; lineEnd >= 0 && lineEnd < at; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
      const symbol = graph.symbolAt(file, line) ?? file.symbols[0];
      const evidence = bySymbol.get(symbol) ?? { symbol, strength: 0, why: 'has text that the task quotes', line };
      bySymbol.set(symbol, evidence);
      // A run that goes on from another is a quotation; one alone is mostly chance.
      const goesOn = at - previous < 30;
      if (goesOn) evidence.line = line;
      evidence.strength += (goesOn ? 1 : 0.2) / (holders.get(run) ?? 1) / certainRuns;
      previous = at;
    }
    return [...bySymbol.values()];
  });
}
