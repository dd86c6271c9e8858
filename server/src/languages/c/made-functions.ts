import type { Define } from './directives';
import type { MacroUse } from './macro-uses';
import { closersOf, isWord, tokensOf } from './tokens';

/** Longer macros are not looked into, since that is done again for each use. */
const maxBodyLength = 4000;

/** The functions that a use of one of the file's own macros defines, such as `get_##field(void) { ... }`. */
export function functionsMadeBy(macro: Define, use: MacroUse, text: string): { name: string; isStatic: boolean }[] {
  if (!macro.parameters || macro.end - macro.bodyStart > maxBodyLength) return [];
  const given = text.slice(text.indexOf('(', use.start) + 1, use.end - 1).split(',');
  const values = new Map(macro.parameters.map((parameter, i) => [parameter, given[i]?.trim() ?? '']));
  const { texts } = tokensOf(text, macro.bodyStart, macro.end);
  const closers = closersOf(texts);
  const made = [];
  for (let i = 0, start = 0; i < texts.length; i = (closers[i] || i) + 1) {
    if (texts[i] === ';' || texts[i] === '{') start = (closers[i] || i) + 1;
    if (texts[i] !== '(' || texts[closers[i] + 1] !== '{' || !isWord(texts[i - 1])) continue;
    const pieces = [texts[i - 1]];
    let first = i - 1;
    while (texts[first - 1] === '##' && first >= 2) pieces.unshift(texts[(first -= 2)]);
    const name = pieces.map((piece) => values.get(piece) ?? piece).join('');
    if (first > start && /^\w+$/.test(name))
      made.push({ name, isStatic: texts.slice(start, first).includes('static') });
  }
  return made;
}
