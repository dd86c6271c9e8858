import { SourceText } from '../lookup/source';
import { Encoding, type Occurrence, type Span } from './schema';

/** Without its text, a document is taken to have lines of this length, which keeps offsets in order. */
const assumedLineLength = 256;
/** A line has 24 bits in an edge, and an offset 31. */
const maxLine = 2 ** 22;

function spanOf(typed: Span | null | undefined, list: number[] = []): Span | undefined {
  const [line, start] = list;
  const span =
    typed ?? (list.length === 3 ? { line, start, end: list[2] } : { line, start, endLine: list[2], end: list[3] });
  const { endLine = span.line } = span;
  return span.line >= 0 && span.start >= 0 && span.end >= 0 && span.line <= endLine && endLine < maxLine
    ? span
    : undefined;
}

export const nameSpanOf = (one: Occurrence): Span | undefined => spanOf(one.onLine ?? one.overLines, one.range);
export const wholeSpanOf = (one: Occurrence): Span | undefined =>
  spanOf(one.enclosingOnLine ?? one.enclosingOverLines, one.enclosingRange);

/** Turns a document's lines and columns into UTF-16 offsets. */
export class Positions {
  private readonly source: SourceText | undefined;

  constructor(
    readonly text: string | undefined,
    private readonly encoding: number,
  ) {
    this.source = text === undefined ? undefined : new SourceText(text);
  }

  offsetsOf({ line, start, endLine = line, end }: Span): [number, number] {
    return [this.offsetOf(line, start), this.offsetOf(endLine, end)];
  }

  lineAt(offset: number): number {
    return this.source?.lineAt(offset) ?? Math.floor(offset / assumedLineLength) + 1;
  }

  /** The start of the code on an offset's line. */
  indentedStart(offset: number): number {
    const line = this.lineAt(offset);
    return this.source ? Math.min(offset, this.source.startOf(line) + this.source.line(line).search(/\S|$/)) : offset;
  }

  /** Where a declaration ends by its indentation, for an index that does not say. */
  blockEnd(offset: number): number {
    const { source } = this;
    if (!source) return offset;
    let last = source.lineAt(offset);
    const depth = source.line(last).search(/\S/);
    for (let line = last + 1; line <= source.lineCount; line++) {
      const text = source.line(line);
      if (text === '') continue;
      const indent = text.search(/\S/);
      if (indent < depth || (indent === depth && !/^\s*([)\]{}]|(end|where)\b)/.test(text))) break;
      last = line;
    }
    return source.startOf(last) + source.line(last).length;
  }

  /** The start of the comment directly above an offset's line. */
  commentStart(offset: number): number {
    const { source } = this;
    if (!source || this.indentedStart(offset) !== offset) return offset;
    let line = source.lineAt(offset);
    while (line > 1 && /^\s*(\/[/*]|\*|#[ #]|--)/.test(source.line(line - 1))) line--;
    return line === source.lineAt(offset) ? offset : source.startOf(line);
  }

  private offsetOf(line: number, column: number): number {
    const { source } = this;
    if (!source) return line * assumedLineLength + Math.min(column, assumedLineLength - 1);
    if (line >= source.lineCount) return source.text.length;
    const [start, text] = [source.startOf(line + 1), source.line(line + 1)];
    if (this.encoding === Encoding.Utf16 || !/\P{ASCII}/u.test(text)) return start + Math.min(column, text.length);
    const before =
      this.encoding === Encoding.Utf8
        ? Buffer.from(text).toString('utf8', 0, column)
        : Array.from(text).slice(0, column).join('');
    return start + before.length;
  }
}
