// Finds where the pieces of a template end. What is never closed runs to the end of the text, so that a scan which goes
// on from there stays linear.

/** Markup and code nest no deeper than this in anything that a person wrote. */
export const maxTemplateDepth = 100;

/** The match of a sticky pattern at an offset, or the next one of a global pattern. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function indexOrEnd(text: string, wanted: string, from: number): number {
  const index = text.indexOf(wanted, from);
  return index < 0 ? text.length : index;
}

export const offsetAfter = (text: string, wanted: string, from: number): number =>
  Math.min(text.length, indexOrEnd(text, wanted, from) + wanted.length);

const spaces = /\s*/y;
export const skipSpaces = (text: string, at: number): number => at + (matchAt(spaces, text, at)?.[0].length ?? 0);

/** The end of the string or comment that starts at an offset, or that offset if none does. */
export type Skip = (text: string, at: number) => number;

/** `interpolation` opens code that a brace closes, as `#{` does. */
export function skipQuoted(text: string, at: number, interpolation?: string): number {
  let depth = 0;
  for (let i = at + 1; i < text.length; i++) {
    if (text[i] === '\\') i++;
    else if (depth > 0) depth += text[i] === '{' ? 1 : text[i] === '}' ? -1 : 0;
    else if (text[i] === text[at]) return i + 1;
    else if (interpolation && text.startsWith(interpolation, i)) [depth, i] = [1, i + interpolation.length - 1];
  }
  return text.length;
}

export const skipString: Skip = (text, at) => (text[at] === '"' || text[at] === "'" ? skipQuoted(text, at) : at);

/** For Ruby and Elixir. */
export const skipInterpolatedString: Skip = (text, at) =>
  text[at] === '"' ? skipQuoted(text, at, '#{') : skipString(text, at);

/** For the languages with C's comments. */
export const skipStringOrComment: Skip = (text, at) => {
  if (text[at] !== '/') return text[at] === '`' ? skipQuoted(text, at, '${') : skipString(text, at);
  if (text[at + 1] === '/') return indexOrEnd(text, '\n', at);
  return text[at + 1] === '*' ? offsetAfter(text, '*/', at + 2) : at;
};

/** The offset of the bracket that closes the one at `open`. */
export function closerOf(text: string, open: number, skip: Skip): number {
  const closer = ')]}'['([{'.indexOf(text[open])];
  let depth = 0;
  for (let at = open; at < text.length; at = Math.max(at + 1, skip(text, at))) {
    if (text[at] === text[open]) depth++;
    else if (text[at] === closer && --depth === 0) return at;
  }
  return text.length;
}

export interface Attribute {
  name: string;
  at: number;
  /** Its value, without quotes. */
  start: number;
  end: number;
  value: string;
}

export interface Tag {
  name: string;
  /** The offset of the name. */
  at: number;
  attributes: Attribute[];
  end: number;
  /** It closes itself, or is an element without content. */
  isEmpty: boolean;
}

const tagName = /<([A-Za-z.:][\w.:-]*)(?=[\s/>])/y;
const attributeName = /([^\s"'<>/={}]+)(\s*=\s*)?/y;
const voidElements = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

/**
 * The opening tag at an offset. `code` is offered each place in it, with the quote around that place, and gives the end
 * of the template's code if some starts there. An HTML parser would take such code's quotes and `>` for the tag's own.
 */
export function tagAt(text: string, start: number, code: (at: number, quote: string) => number = (at) => at) {
  const name = matchAt(tagName, text, start)?.[1];
  if (name === undefined) return undefined;
  const attributes: Attribute[] = [];
  let at = start + 1 + name.length;
  while (at < text.length && text[at] !== '>' && text[at] !== '<') {
    const afterCode = code(at, '');
    const attribute = afterCode > at ? null : matchAt(attributeName, text, at);
    if (!attribute) {
      at = Math.max(at + 1, afterCode);
      continue;
    }
    at += attribute[0].length;
    const quote = attribute[2] && (text[at] === '"' || text[at] === "'") ? text[at++] : '';
    const from = at;
    while (attribute[2] && at < text.length && (quote ? text[at] !== quote : !/[\s>]/.test(text[at])))
      at = Math.max(at + 1, code(at, quote));
    attributes.push({ name: attribute[1], at: attribute.index, start: from, end: at, value: text.slice(from, at) });
    at += quote.length;
  }
  const isEmpty = text[at - 1] === '/' || voidElements.test(name);
  const tag: Tag = { name, at: start + 1, attributes, end: text[at] === '>' ? at + 1 : at, isEmpty };
  return tag;
}

/** The code in the `<% %>` tag of ERB or EEx at an offset. A comment and an escaped tag have none. */
export function percentTagAt(text: string, at: number): { start: number; end: number; after: number } {
  if (text[at + 2] === '%') return { start: at, end: at, after: at + 3 };
  const isComment = text.startsWith('!--', at + 2);
  const close = indexOrEnd(text, isComment ? '--%>' : '%>', at + 2);
  const start = at + 2 + (/^(==?|-)/.exec(text.slice(at + 2, at + 4))?.[0].length ?? 0);
  const end = isComment || text[at + 2] === '#' ? start : text[close - 1] === '-' ? close - 1 : close;
  return { start, end, after: offsetAfter(text, '%>', close) };
}

/** A file's name as an identifier. */
export const identifierOf = (stem: string): string => stem.replace(/[^\p{L}\d_]/gu, '_').replace(/^(?=\d|$)/, '_');
