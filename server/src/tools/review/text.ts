// Paths, names, source lines, authors and memories come from a repository, and must stay text wherever they are shown.

/** Control characters, those that reorder text, and halves of a surrogate pair. */
const unprintable = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
/** CI runners obey `##[command]` and `##vso[command]` anywhere in a line of their log. */
const logCommand = /##(?=(vso)?\[)/gi;

/** One line that neither a terminal nor a CI runner obeys, if something else starts it. */
export const inert = (text: string): string =>
  text
    .replace(/[\t\n\r\u2028\u2029]+/g, ' ')
    .replace(unprintable, '\ufffd')
    .replace(logCommand, '## ');

/** JSON with the same guarantee, and the same values. */
export const inertJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, undefined, indent).replace(
    /(?<=#)#|[\x7f-\x9f\u2028\u2029\p{Bidi_Control}]/gu,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** GitHub and GitLab make no link, mention, emoji or markup of what a code span holds. */
export function codeSpan(text: string): string {
  const content = inert(text).trim();
  if (content === '') return '';
  const fence = '`'.repeat(1 + Math.max(0, ...(content.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}

const plainWord = /^(\p{L}[\p{L}\p{M}]*(['’-]\p{L}+)*|\d{1,3}(,\d{3})*%?|…|)$/u;
/** Either would become a link: to a commit, or with its full stop to a host. */
const linkedWord = /^([a-f]{7,}|www)$/i;

/**
 * A sentence as Markdown. Backslashes do not stop a mention or a reference to an issue, so every word that is not
 * plainly a word becomes a code span. That also suits the names and paths in it.
 */
export function markdownProse(text: string): string {
  return inert(text)
    .split(/\s+/)
    .map((token, i) => {
      const [, opening = '', word = token, closing = ''] = /^(\(?)([^()]*?)(\)?[.,;:]?)$/.exec(token) ?? [];
      // A number at the start of a line would begin a list.
      const isPlain = plainWord.test(word) && !linkedWord.test(word) && !(i === 0 && /^\d+[.)]/.test(token));
      return isPlain ? token : `${opening}${codeSpan(word)}${closing}`;
    })
    .join(' ');
}
