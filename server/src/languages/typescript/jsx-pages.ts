import {
  identifierOf,
  indexOrEnd,
  matchAt,
  maxTemplateDepth,
  offsetAfter,
  skipStringOrComment,
  tagAt,
} from '../kit/template-text';
import { Translation } from '../kit/translation';

// Astro and MDX files are modules whose default export is a component. Its body is all but their imports and exports.

const moduleStatement = /^(?:import(?=[\s{*'"])(?!\s*\()|export\s)/gm;
const beforeOperand = /(?:[(,?:=&|[{;!>]|\breturn)$/;
const regularExpression = /\/(?:[^\\/\n[]|\\.|\[(?:[^\\\]\n]|\\.){0,200}\]){1,400}\//y;
const continuation = /\s*(?:[.?:|&]|from\b|with\b)/y;

function expectsOperand(text: string, at: number): boolean {
  while (at > 0 && /\s/.test(text[at - 1])) at--;
  return beforeOperand.test(text.slice(Math.max(0, at - 7), at));
}

function skip(text: string, at: number): number {
  const end = skipStringOrComment(text, at);
  const isPattern = end === at && text[at] === '/' && expectsOperand(text, at);
  return isPattern ? at + (matchAt(regularExpression, text, at)?.[0].length ?? 0) : end;
}

class Page {
  readonly head: Translation;
  readonly body: Translation;
  private depth = 0;

  constructor(private readonly text: string) {
    this.head = new Translation(text);
    this.body = new Translation(text);
  }

  /** Without a name the component is no symbol, and the file stands for it. */
  finish(name?: string): Translation {
    const { head, body, text } = this;
    head.glue('export default function ', 0);
    return (name === undefined ? head.glue('__Page') : head.name(name, 0))
      .glue('() {\n')
      .append(body)
      .glue('\n}', text.length);
  }

  script(start: number, end: number): void {
    const code = this.text.slice(start, end);
    let copied = 0;
    for (let found = matchAt(moduleStatement, code, 0); found; found = matchAt(moduleStatement, code, copied)) {
      // One in a string or a comment is text.
      let at = copied;
      while (at < found.index) at = Math.max(at + 1, skip(code, at));
      this.body.copy(start + copied, start + at);
      copied = at > found.index ? at : statementEnd(code, at);
      if (copied > at) this.head.copy(start + at, start + copied).glue('\n');
    }
    this.body.copy(start + copied, end).glue('\n;');
  }

  /** Writes the code in the braces at an offset as an element of a list, and returns their end. */
  expression(open: number): number {
    const { text, body } = this;
    if (++this.depth > maxTemplateDepth) return text.length;
    let [at, copied, braces] = [open + 1, open + 1, 0];
    body.glue('[', open);
    while (at < text.length && (text[at] !== '}' || braces > 0)) {
      if (text[at] === '<' && /[A-Za-z>!]/.test(text.charAt(at + 1)) && expectsOperand(text, at)) {
        body.copy(copied, at).glue('[');
        copied = at = this.markup(at, true);
        body.glue(']');
        continue;
      }
      braces += text[at] === '{' ? 1 : text[at] === '}' ? -1 : 0;
      at = Math.max(at + 1, skip(text, at));
    }
    body.copy(copied, at).glue('\n],');
    this.depth--;
    return at + 1;
  }

  /** Writes the components and expressions of markup as the elements of a list. In code, it ends with its last element. */
  markup(start: number, isInCode: boolean): number {
    const { text } = this;
    let [at, open] = [start, 0];
    while (at < text.length) {
      if (isInCode && open <= 0 && !/[\s<]/.test(text[at])) break;
      if (text[at] === '{') at = this.expression(at);
      else if (text[at] !== '<') at++;
      else if (text.startsWith('<!--', at)) at = offsetAfter(text, '-->', at);
      else if (text[at + 1] === '/') [at, open] = [offsetAfter(text, '>', at), open - 1];
      else if (text[at + 1] === '>') [at, open] = [at + 2, open + 1];
      else {
        const { end, isOpen } = this.element(at);
        [at, open] = [end, open + Number(isOpen)];
      }
    }
    return at;
  }

  element(start: number): { end: number; isOpen: boolean } {
    const { text, body } = this;
    const tag = tagAt(text, start, (at, quote) => {
      if (quote || text[at] !== '`') return !quote && text[at] === '{' ? this.expression(at) : at;
      body.copy(at, skip(text, at)).glue(',');
      return skip(text, at);
    });
    if (!tag) return { end: start + 1, isOpen: false };
    if (/^[A-Z]\w*(\.\w+)*$|^\w+(\.\w+)+$/.test(tag.name) && tag.name !== 'Fragment')
      body.copy(start, tag.at + tag.name.length).glue('/>,');
    const isRaw = /^(script|style)$/.test(tag.name) || tag.attributes.some(({ name }) => name === 'is:raw');
    if (!isRaw || tag.isEmpty) return { end: tag.end, isOpen: !tag.isEmpty };
    const close = indexOrEnd(text, `</${tag.name}`, tag.end);
    if (tag.name === 'script' && tag.attributes.every(({ name, value }) => name !== 'type' || value === 'module')) {
      body.glue('() => {\n', tag.end);
      this.script(tag.end, close);
      body.glue('},');
    }
    return { end: close, isOpen: true };
  }
}

function statementEnd(code: string, start: number): number {
  let depth = 0;
  let last = '';
  for (let at = start; at < code.length;) {
    const char = code[at];
    const isLineEnd = char === '\n' && code[at + 1] !== '\n' && code[at + 1] !== '\r';
    if (depth <= 0 && char === ';') return at + 1;
    if (depth <= 0 && isLineEnd && !/[=,|&>?:]/.test(last) && !matchAt(continuation, code.slice(at, at + 40), 0))
      return at;
    depth += '([{'.includes(char) ? 1 : ')]}'.includes(char) ? -1 : 0;
    if (/[^\s/]/.test(char)) last = char;
    at = Math.max(at + 1, skip(code, at));
  }
  return code.length;
}

const fence = /^---[ \t]*\r?$/gm;

/** The text between the fences at the top of a file, and the offset after them. */
function frontMatter(text: string): { start: number; end: number; after: number } {
  const start = text.length - text.trimStart().length + 3;
  const end = text.startsWith('---', start - 3) ? matchAt(fence, text, start)?.index : undefined;
  return end === undefined ? { start: 0, end: 0, after: 0 } : { start, end, after: end + 3 };
}

export function translateAstro(text: string, stem: string): Translation {
  const page = new Page(text);
  const { start, end, after } = frontMatter(text);
  page.script(start, end);
  page.body.glue('[');
  page.markup(after, false);
  page.body.glue(']');
  return page.finish(identifierOf(stem.replace(/(?:^|[\W_]+)(\w|$)/g, (_, letter: string) => letter.toUpperCase())));
}

/** A brace in prose is taken for code only if it starts as a name or a call does: headings and formulas have braces too. */
const mdxPiece =
  /^[ \t]{0,40}(`{3,}|~{3,})|(`+)|^(?:import|export)\s(?=[^]{0,2000}?(?:from\s*['"]|[=({])|['"])|<!--|\{\/\*|\$\$|(?<!\\)<[A-Za-z]|(?<![\\\w^}])\{(?=\s?[A-Za-z_][\w.]*[(}])/gm;
const blankLine = /\n[ \t]*\r?\n/g;
const paragraphEnd = /\n[ \t]*\r?\n(?=[^\s})\]])/g;

/** Most MDX files are prose alone. */
export const hasMdxCode = (text: string): boolean => /^(import|export)\s|<[A-Z]/m.test(text);

export function translateMdx(text: string): Translation {
  const page = new Page(text);
  page.body.glue('[');
  for (let found = matchAt(mdxPiece, text, frontMatter(text).after); found;) {
    const { 0: written, 1: codeFence, 2: ticks, index } = found;
    let next = index + written.length;
    if (codeFence) next = offsetAfter(text, codeFence, next);
    else if (ticks)
      next += Math.max(
        0,
        text
          .slice(next, next + 400)
          .split(blankLine, 1)[0]
          .indexOf(ticks) + ticks.length,
      );
    else if (written === '$$') next = offsetAfter(text, '$$', next);
    else if (written === '<!--' || written === '{/*') next = offsetAfter(text, written === '<!--' ? '-->' : '*/', next);
    else if (written === '{') next = page.expression(index);
    else if (written.startsWith('<')) next = page.element(index).end;
    else {
      next = matchAt(paragraphEnd, text, index)?.index ?? text.length;
      // A default export is the layout, and not the page.
      if (!text.startsWith('export default', index)) page.head.copy(index, next).glue('\n');
    }
    found = matchAt(mdxPiece, text, next);
  }
  page.body.glue(']');
  return page.finish();
}
