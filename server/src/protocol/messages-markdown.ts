/** Markdown that shows this text as it is: no link, image, HTML or icon comes of it. */
export const plainMarkdown = (text: string): string =>
  text
    .replace(/[!-/:-@[-`{-~]/g, '\\$&')
    .replace(/^[ \t]+/gm, (indent) => '\u00a0'.repeat(indent.length))
    .replace(/\r?\n/g, '  \n');

/** A span of code that no backtick inside it can end. */
export function codeSpan(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence} ${text.replace(/\s+/g, ' ').trim()} ${fence}`;
}
