import { isCallable } from '../facts/facts';
import type { SymbolInfo } from '../graph/model';
import { sourceOf } from '../lookup/source';
import type { Codebase } from '../resolve/codebase';
import type { Concept } from '../search/query';
import { wordTerm, type Term } from '../search/terms';
import { splitWords } from '../search/words';

/** How far a line's relevance reaches to its neighbours. */
const reach = 4;
/** The lines shown on each side of one that the task points at. */
const markedReach = 7;
const maxSignatureLines = 6;

/** How much of a task a text speaks of. */
export function relevanceTo(concepts: Concept[]): (text: string) => number {
  const weights = new Map<Term, number>();
  for (const { standIns, weight } of concepts) for (const [term, fit] of standIns) weights.set(term, weight * fit);
  for (const { term, weight } of concepts) weights.set(term, weight);
  return (text) => [...new Set(splitWords(text))].reduce((sum, word) => sum + (weights.get(wordTerm(word)) ?? 0), 0);
}

export interface LineFocus {
  relevance: (text: string) => number;
  /** The lines that the task points at. */
  marked: number[];
}

/** What each line of a symbol's source is worth to a task. `top` is the most that words alone give a line. */
export function scoreLines(
  codebase: Codebase,
  info: SymbolInfo,
  { first, count, isLongHolder }: { first: number; count: number; isLongHolder: boolean },
  { relevance, marked }: LineFocus,
): { scores: number[]; top: number } {
  const { graph } = codebase;
  const [source, isModule] = [sourceOf(codebase, info.file.key), info.kind === 'module'];
  const own = Array.from(
    { length: count },
    (_, i) => relevance(source.line(first + i).slice(0, 400)) * (isComment(source.line(first + i)) ? 0.4 : 1),
  );
  const members = isLongHolder ? graph.childrenOf(info.ref).map((member) => graph.info(member)) : [];
  for (const { kind, docStart, line, endLine } of members) {
    // A member that matters is shown as a symbol of its own; here its name is enough.
    if (!isCallable(kind) && !isModule) continue;
    const named = own[line - first];
    own.fill(0, Math.max(0, source.lineAt(docStart) - first), endLine - first + 1);
    if (!isModule) own[line - first] = named;
  }
  const top = own.reduce((max, score) => Math.max(max, score), 1);
  const scores = spread(own, !isModule && members.some(({ kind }) => isCallable(kind)) ? 0 : reach);
  for (const line of marked) {
    for (let i = Math.max(0, line - first - markedReach); i <= line - first + markedReach && i < scores.length; i++) {
      scores[i] = Math.max(scores[i], top * (3 - Math.abs(line - first - i) / markedReach));
    }
  }
  const signatureEnd = Math.min(Math.max(source.lineAt(info.bodyStart), info.line), info.line + maxSignatureLines - 1);
  if (!isModule) for (let line = info.line; line <= signatureEnd; line++) scores[line - first] = 9 * top - line / 1e6;
  return { scores, top };
}

const isComment = (line: string): boolean => /^\s*(\/\/|\/?\*|#|import |from \S+ import )/.test(line);

/** Gives each line a share of its neighbours' scores, so that what is shown comes in runs. */
function spread(scores: number[], distance: number): number[] {
  return scores.map((own, i) => {
    let best = own;
    for (let step = 1; step <= distance; step++) {
      best = Math.max(best, Math.max(scores[i - step] ?? 0, scores[i + step] ?? 0) * 0.8 ** step);
    }
    return best;
  });
}
