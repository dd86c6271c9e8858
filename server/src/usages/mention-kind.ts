/** Judges from a line's text alone whether a name in it may be a use. It must work for any language or format. */
import { isCommonWord } from '../lookup/common-word';

/** `code` may run or be looked up. `word` is a common word with nothing around it to say that it is a name. */
export type MentionKind = 'code' | 'comment' | 'prose' | 'word';

export interface Occurrence {
  name: string;
  /** The text of its line on either side. */
  before: string;
  after: string;
}

/** `parsed` is source that the graph covers, so the name is in a string or markup. `unparsed` is other source. */
export type FileKind = 'parsed' | 'unparsed' | 'data' | 'prose';

const commentStart = /^\s*(\/\/|\/\*|\*(\s|$)|#+(\s|$)|--\s|;+\s|%+\s)|(^|\s)(\/\/|#)\s/;
const openComment = /(<!--|\{#\s|\{\{-?\s*(--|!|\/\*)|<%#|\/\*\s)((?!-->|#\}|\}\}|%>|\*\/).)*$/;
const openTag = /(\{\{|\{%|\{!!|<%|[$#]\{)((?!\}|%>).)*$/;
const quoted = /"[^"]*"|'[^']*'/g;

function isInComment({ before }: Occurrence): boolean {
  const code = before.replace(quoted, '""');
  return openComment.test(code) || commentStart.test(code.replace(/["'].*/, ''));
}

/** Whether the text around it calls, selects, quotes or assigns it, as code and configuration do with names. */
function looksLikeReference({ name, before, after }: Occurrence, file: FileKind): boolean {
  if (/\w-$/.test(before) || /^-\w/.test(after)) return false;
  const isSelected = /([\w)\]][?!&]?\.|\w[:#@]|::|->|[\s(,[]:)$/.test(before);
  const isQuoted = /["'`]$/.test(before) && after.startsWith(before.slice(-1));
  const isValue = file === 'data' && /([:=>]|^\s*-)\s*$/.test(before) && /^\s*(,|<\/|$)/.test(after);
  const isType = /^\p{Lu}/u.test(name) && (/[<\\]$/.test(before) || /^(::|\.\w)/.test(after));
  const isInTag = openTag.test(before) && !/["']/.test(before.slice(before.search(openTag)).replace(quoted, ''));
  return after.startsWith('(') || isSelected || isQuoted || isValue || isType || isInTag;
}

/** Among at least three other words, as in a message or a docstring. */
function isInSentence({ before, after }: Occurrence): boolean {
  const words = (text = ''): number => text.split(' ').length - 1;
  return words(/(\p{L}+ ){1,3}`?$/u.exec(before)?.[0]) + words(/^`?( \p{L}+){1,3}/u.exec(after)?.[0]) >= 3;
}

export function kindOfMention(occurrence: Occurrence, file: FileKind): MentionKind {
  const isCommon = isCommonWord(occurrence.name);
  if (file === 'prose') return isCommon ? 'word' : 'prose';
  if (isInComment(occurrence)) return isCommon ? 'word' : 'comment';
  if (looksLikeReference(occurrence, file)) return 'code';
  const isProse = isInSentence(occurrence);
  if (isCommon) return file === 'unparsed' && !isProse ? 'code' : 'word';
  return file === 'parsed' && isProse ? 'prose' : 'code';
}
