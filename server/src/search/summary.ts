import type { SymbolInfo } from '../graph/model';

const maxSummaryLength = 400;
/** A string that opens a body documents it. */
const docstringStart = /[\s:]*[rRuU]?("""|''')/y;
const summaryEnd = /\n[ \t*/#]*(\r?\n|[@:]\w+)|"""|'''/;

/** The offsets of the first paragraph of a symbol's documentation; equal if it has none. */
export function summaryRange(
  text: string,
  symbol: Pick<SymbolInfo, 'docStart' | 'start' | 'bodyStart' | 'end'>,
): [number, number] {
  docstringStart.lastIndex = symbol.bodyStart;
  const inBody = docstringStart.test(text) && docstringStart.lastIndex < symbol.end;
  const [from, to] = inBody ? [docstringStart.lastIndex, symbol.end] : [symbol.docStart, symbol.start];
  if (from >= to) return [from, from];
  const head = text.slice(from, Math.min(to, from + maxSummaryLength));
  const firstWord = Math.max(0, head.search(/\p{L}/u));
  const end = head.slice(firstWord).search(summaryEnd);
  if (end >= 0) return [from, from + firstWord + end];
  return [from, from + (from + head.length < to ? Math.max(0, head.lastIndexOf(' ')) : head.length)];
}
