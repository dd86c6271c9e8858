import type { SourceFile, SymbolRef } from '../graph/model';
import { repoOf } from '../languages/kit/paths';
import type { Codebase } from '../resolve/codebase';
import { packOf } from '../workspace/repositories';

const maxLineLength = 400;
const maxSiteLength = 140;
const maxSignatureLength = 240;
const maxCachedFiles = 64;

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;

/** A file's text, addressed by 1-based line. */
export class SourceText {
  private readonly starts = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf('\n'); at >= 0 && at + 1 < text.length; at = text.indexOf('\n', at + 1)) {
      this.starts.push(at + 1);
    }
  }

  get lineCount(): number {
    return this.starts.length;
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  startOf(line: number): number {
    return this.starts[line - 1];
  }

  line(line: number): string {
    return line > this.lineCount ? '' : this.text.slice(this.starts[line - 1], this.starts[line]).trimEnd();
  }

  /** Each line as its number, a tab and its text. */
  numbered(from: number, to: number): string[] {
    const lines: string[] = [];
    for (let line = Math.max(1, from); line <= Math.min(to, this.lineCount); line++) {
      lines.push(`${line}\t${shorten(this.line(line), maxLineLength)}`);
    }
    return lines;
  }

  /** The start of a line, without its indentation. */
  excerptOfLine(line: number): string {
    return shorten(this.line(line).trimStart(), maxSiteLength);
  }

  /** The line around an offset without its indentation; of a long line, the part around the offset. */
  excerpt(offset: number): string {
    const line = this.lineAt(offset);
    const whole = this.line(line);
    const skipped = offset - this.starts[line - 1] - maxSiteLength / 3;
    if (whole.trimStart().length <= maxSiteLength || whole.slice(0, Math.max(0, skipped)).trim() === '') {
      return shorten(whole.trimStart(), maxSiteLength);
    }
    return `…${shorten(whole.slice(skipped).replace(/^[\udc00-\udfff]/, ''), maxSiteLength)}`;
  }
}

const caches = new WeakMap<Codebase, { version: number; texts: Map<string, SourceText> }>();

/** Empty if the file cannot be read. */
export function sourceOf(codebase: Codebase, key: string): SourceText {
  let cache = caches.get(codebase);
  if (cache?.version !== codebase.version || cache.texts.size > maxCachedFiles) {
    caches.set(codebase, (cache = { version: codebase.version, texts: new Map() }));
  }
  let source = cache.texts.get(key);
  if (!source) cache.texts.set(key, (source = new SourceText(codebase.readText(key) ?? '')));
  return source;
}

export const lacksSource = ({ repositories }: Pick<Codebase, 'repositories'>, key: string): boolean =>
  packOf(repositories, repoOf(key))?.hasSource === false;
export const noSource = '(packed without source)';

/** The text of the line that a use is on. */
export function siteText(codebase: Codebase, site: { file: SourceFile; at: number }): string {
  return lacksSource(codebase, site.file.key) ? noSource : sourceOf(codebase, site.file.key).excerpt(site.at);
}

/** The declaration up to its body, on one line. */
export function signatureOf(codebase: Codebase, symbol: SymbolRef): string {
  const { file, kind, name, start, bodyStart, end, at } = codebase.graph.info(symbol);
  if (kind === 'module') return file.key;
  if (lacksSource(codebase, file.key)) return `${kind} ${name}`;
  const { text } = sourceOf(codebase, file.key);
  // Long decorators must not push the name out.
  const from = at - start > maxSignatureLength / 2 ? Math.max(start, text.lastIndexOf('\n', at)) : start;
  const head = text.slice(from, Math.min(bodyStart > at ? bodyStart : end, from + maxSignatureLength * 8));
  const flat = head.replace(/\s+/g, ' ').replace(/(?<=\() |,? (?=\))/g, '');
  return shorten(flat.replace(/\s*[{=:;,]?\s*$/, '').trim(), maxSignatureLength);
}

/** The comment above a symbol, or its docstring, without the comment marks. */
export function docOf(codebase: Codebase, symbol: SymbolRef): string {
  const { file, docStart, start, bodyStart, end } = codebase.graph.info(symbol);
  const { text } = sourceOf(codebase, file.key);
  const docstring = file.language === 'python' && /^:?\s*[ru]?("""|''')([^]*?)\1/i.exec(text.slice(bodyStart, end));
  const lines = docstring
    ? docstring[2].split('\n')
    : text
        .slice(docStart, start)
        .replaceAll('*/', '')
        .split('\n')
        .map((line) => line.replace(/^\s*(\/\*+|\/\/[/!]?|\*+|#+|--+)/, ''));
  return lines
    .map((line) => line.trim())
    .join('\n')
    .trim();
}

/** The first sentence of `docOf`. */
export function summaryOf(codebase: Codebase, symbol: SymbolRef): string {
  const [paragraph] = docOf(codebase, symbol).split(/\n\n|(?:^|\n)@/);
  return shorten(paragraph.replace(/\s+/g, ' ').split(/(?<=[.!?]) (?=[A-Z])/)[0], maxSiteLength);
}
