import { scoreLines, type LineFocus } from '../../context/line-scores';
import { isCallable } from '../../facts/facts';
import type { SymbolRef } from '../../graph/model';
import { sourceOf } from '../../lookup/source';
import type { Codebase } from '../../resolve/codebase';
import { countTokens } from '../shared/tokens';
/** A type or file of up to this many lines is shown whole; of a longer one, only the lines that matter. */
const maxWholeHolderLines = 40;
const gapCost = 3;

export interface Excerpt {
  text: string;
  lines: Set<number>;
  isWhole: boolean;
}

/** A symbol's numbered source within `tokens`: whole if it fits, or else its signature and the lines that matter most. */
export function excerptOf(codebase: Codebase, symbol: SymbolRef, tokens: number, focus: LineFocus): Excerpt {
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

  const { scores, top } = scoreLines(codebase, info, { first, count: numbered.length, isLongHolder }, focus);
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
