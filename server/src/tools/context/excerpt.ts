import { isCallable } from '../../facts/facts';
import type { SymbolRef } from '../../graph/model';
import { sourceOf } from '../../lookup/source';
import type { Codebase } from '../../resolve/codebase';
import type { Concept } from '../../search/query';
import { wordTerm, type Term } from '../../search/terms';
import { splitWords } from '../../search/words';
import { countTokens } from '../shared/tokens';

/** How far a line's relevance reaches to its neighbours. */
const reach = 4;
/** The lines shown on each side of one that the task points at. */
const markedReach = 7;
const maxSignatureLines = 6;
/** A type or file of up to this many lines is shown whole; of a longer one, only the lines that matter. */
const maxWholeHolderLines = 40;
const gapCost = 3;

export interface Excerpt {
  text: string;
  lines: Set<number>;
  isWhole: boolean;
}

/** How much of a task a text speaks of. */
export function relevanceTo(concepts: Concept[]): (text: string) => number {
  const weights = new Map<Term, number>();
  for (const { standIns, weight } of concepts) for (const [term, fit] of standIns) weights.set(term, weight * fit);
  for (const { term, weight } of concepts) weights.set(term, weight);
  return (text) => [...new Set(splitWords(text))].reduce((sum, word) => sum + (weights.get(wordTerm(word)) ?? 0), 0);
}

/** A symbol's numbered source within `tokens`: whole if it fits, or else its signature and the lines that matter most. */
export function excerptOf(
  codebase: Codebase,
  symbol: SymbolRef,
  tokens: number,
  { relevance, marked }: { relevance: (text: string) => number; marked: number[] },
): Excerpt {
  const { graph } = codebase;
  const info = graph.info(symbol);
  const source = sourceOf(codebase, info.file.key);
  const isModule = info.kind === 'module';
  const first = isModule ? 1 : Math.min(source.lineAt(info.docStart), info.startLine);
  const numbered = source.numbered(first, isModule ? source.lineCount : info.endLine);
  const isLongHolder = !isCallable(info.kind) && numbered.length > maxWholeHolderLines;
  const whole = numbered.join('\n');
  if (!isLongHolder && numbered.length < tokens && countTokens(whole) <= tokens) {
    return { text: whole, lines: new Set(numbered.map((_, i) => first + i)), isWhole: true };
  }

  const own = numbered.map(
    (_, i) => relevance(source.line(first + i).slice(0, 400)) * (isComment(source.line(first + i)) ? 0.4 : 1),
  );
  const members = isLongHolder ? graph.childrenOf(symbol).map((member) => graph.info(member)) : [];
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

  const lines = new Set<number>();
  let left = tokens - gapCost;
  const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a] || a - b);
  for (const i of order) {
    if (isLongHolder && (scores[i] <= top / 3 || lines.size >= maxWholeHolderLines)) break;
    const line = first + i;
    const neighbours = Number(lines.has(line - 1)) + Number(lines.has(line + 1));
    left -= countTokens(numbered[i]) + 1 + gapCost * (1 - neighbours);
    if (left < 0) break;
    lines.add(line);
  }
  const kept = [...lines].sort((a, b) => a - b);
  const rows = kept.flatMap((line, i) => [...(i > 0 && kept[i - 1] < line - 1 ? ['…'] : []), numbered[line - first]]);
  if (rows.length > 0 && !lines.has(first + numbered.length - 1)) rows.push('…');
  return { text: rows.join('\n'), lines, isWhole: false };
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
