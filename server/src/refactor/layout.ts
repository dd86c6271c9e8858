/** Edits that leave the lines around them looking as a person would have left them. */
import type { Draft } from './drafts';
import type { Edit } from './plan';
import type { Span } from './syntax';

export const lineStart = (text: string, offset: number): number =>
  offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
export const nextLineStart = (text: string, offset: number): number => text.indexOf('\n', offset) + 1 || text.length;
export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
export const startsLine = (text: string, offset: number): boolean =>
  text.slice(lineStart(text, offset), offset).trim() === '';
export const replacing = ({ start, end }: Span, text: string): Edit => ({ start, end, text });
export const inserting = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** These speak for the file, wherever they stand. */
const fileComment =
  /^#!|coding[:=]|copyright|@license|SPDX-|@ts-(?:no)?check|^\/\/\/\s*<|@jsx|@flow|@file|@module|@packageDocumentation|eslint-disable(?!-)|^\/\/\s*#(?:end)?region|^# (?:mypy|pyright|ruff|flake8):/i;

/** A statement with the comments directly above it and the one that ends its line. */
export function withComments({ text, tree }: Draft, node: Span): Span {
  let { start, end } = node;
  for (const comment of tree.comments.filter((one) => one.end <= node.start).reverse()) {
    const isAttached =
      /^[ \t]*(?:\r?\n)?[ \t]*$/.test(text.slice(comment.end, start)) && startsLine(text, comment.start);
    if (!isAttached || fileComment.test(comment.text)) break;
    start = comment.start;
  }
  // A grammar may leave the last comments of an indented block outside it.
  for (const comment of tree.comments.filter((one) => one.start >= node.end)) {
    const gap = text.slice(end, comment.start);
    const isDeeper =
      gap.trim() === '' &&
      gap.includes('\n') &&
      indentAt(text, comment.start).length > indentAt(text, node.start).length;
    if (!/^[ \t;]*$/.test(gap) && !isDeeper) break;
    end = comment.end - (comment.text.endsWith('\r') ? 1 : 0);
  }
  return { start, end };
}

/** Removes whole lines where the span has them to itself, and leaves the wider of the gaps around them. */
export function removing(text: string, { start, end }: Span): Edit {
  const [from, to] = [lineStart(text, start), nextLineStart(text, end)];
  if (!startsLine(text, start) || text.slice(end, to).replace(/^\s*;/, '').trim() !== '') {
    return { start, end: end + (/^[ \t]*;?[ \t]*/.exec(text.slice(end, to))?.[0].length ?? 0), text: '' };
  }
  const above = /(?<=^|\n)(?:[ \t]*\r?\n)*$/.exec(text.slice(Math.max(0, from - 200), from))?.[0].length ?? 0;
  const below = /^(?:[ \t]*\r?\n)*/.exec(text.slice(to, to + 200))?.[0].length ?? 0;
  const isLast = /^\s*(?:$|[)}])/.test(text.slice(to, to + 200));
  if (isLast) return { start: from - above, end: to, text: '' };
  const isFirst = from - above === 0 || /[({:]\s*$/.test(text.slice(Math.max(0, from - above - 3), from));
  return isFirst || above >= below
    ? { start: from, end: to + below, text: '' }
    : { start: from - above, end: to, text: '' };
}

/** Removes one of several items between commas. */
export function removingItem(draft: Draft, items: readonly Span[], item: Span): Edit {
  const { text } = draft;
  const i = items.indexOf(item);
  const rest = text.slice(item.end, nextLineStart(text, item.end));
  if (startsLine(text, item.start) && /^\s*,\s*(?:(?:\/\/|#).*\s*)?$/.test(rest)) {
    return { start: lineStart(text, item.start), end: item.end + rest.length, text: '' };
  }
  return i + 1 < items.length
    ? { start: item.start, end: items[i + 1].start, text: '' }
    : { start: items[i - 1].end, end: item.end, text: '' };
}

/** Adds an item between commas: in its place if the list is sorted, and on a line of its own if the others are. */
export function addingItem({ text }: Draft, items: readonly Span[], item: string): Edit {
  const names = items.map(({ start, end }) => text.slice(start, end));
  const orders = [(name: string) => name, (name: string) => name.toLowerCase()];
  const order = orders.find((of) => names.every((name, i) => i === 0 || of(names[i - 1]) <= of(name)));
  const next = order && items.find((_, i) => order(names[i]) > order(item));
  const last = items[items.length - 1];
  const gap = items.every(({ start }) => startsLine(text, start)) ? `\n${indentAt(text, last.start)}` : ' ';
  return next ? inserting(next.start, `${item},${gap}`) : inserting(last.end, `,${gap}${item}`);
}

/** Adds lines after the line on which `offset` lies. */
export function addingLines(text: string, offset: number, lines: string): Edit {
  const at = nextLineStart(text, offset);
  return inserting(at, text[at - 1] === '\n' ? `${lines}\n` : `\n${lines}\n`);
}

/** Adds top-level code before a statement, or at the end, with blank lines between. */
export function addingBlock(draft: Draft, code: string, gap: number, before?: Span): Edit {
  const { text } = draft;
  const blank = '\n'.repeat(gap + 1);
  if (before) return inserting(lineStart(text, withComments(draft, before).start), code + blank);
  const end = text.trimEnd().length;
  return { start: end, end: text.length, text: `${end > 0 ? blank : ''}${code}\n` };
}
