import { respellQtKeyword } from './qt';
import type { Rewriter } from './rewriter';
import { annotations, isUpperCase, macroLikeness, typeOperators } from './words';

const pointers = new Set(['*', '&', '&&']);
const statementStarts = new Set([';', '{', '}', ')', ':', 'else']);

/** Rewrites statements and values: loops and blocks that are macros, and types as a macro's arguments. */
export function rewriteCode(code: Rewriter, from: number, to: number): void {
  const { texts, kinds, closers, cplusplus } = code;
  for (let i = from; i < to; i++) {
    if (kinds[i] !== 'name' || (cplusplus && respellQtKeyword(code, i))) continue;
    const startsStatement = statementStarts.has(texts[i - 1]) || kinds[i - 1] === 'gone';
    if (texts[i + 1] !== '(') {
      if (!startsStatement || texts[i - 1] === ')') continue;
      const standsAlone = texts[i + 1] === '{' || (kinds[i + 1] !== 'other' && code.endsLine(i));
      if (standsAlone && macroLikeness(texts[i]) > 1) code.blank(i);
      continue;
    }
    if (code.nameMacros.has(texts[i]) && code.isWrappedName(i)) {
      code.unwrapName(i);
      continue;
    }
    const close = closers[i + 1];
    if (close === 0 || typeOperators.has(texts[i])) continue;
    const followsName =
      (kinds[i - 1] === 'name' &&
        kinds[i - 2] !== 'other' &&
        (texts[i].startsWith('__') || endsDeclaration(code, i, close))) ||
      texts[i - 1] === ']';
    const isInString = texts[i - 1] === '"' || texts[close + 1] === '"';
    if (texts[i].startsWith('__attribute') || isInString || (followsName && macroLikeness(texts[i]) > 0)) {
      code.blank(i, close);
      continue;
    }
    const isPointerType = texts[close - 1] === '*' && texts[close + 1] === '(';
    if (kinds[i - 1] === 'type' || kinds[i - 1] === 'name' || isPointerType) continue;
    if (texts[i - 1] === 'static') code.blank(i - 1);
    if (!/^(offsetof|_*alignof_*)$/i.test(texts[i])) replaceTypeArguments(code, i + 1, close);
    const governs =
      texts[close + 1] === '{' ||
      (texts[close + 1] === '}' && texts[i - 1] !== '{' && code.definesMacro(texts[i])) ||
      (kinds[close + 1] !== 'other' && (!cplusplus || code.endsLine(close)));
    if (startsStatement && governs && !(cplusplus && texts[i - 1] === ':') && texts[i] !== '__except')
      code.endStatement(close);
  }
}

/** `int count UNINITIALISED(0);` has its type and name before the call. */
const endsDeclaration = ({ texts, kinds }: Rewriter, call: number, close: number): boolean =>
  texts[close + 1] === ';' &&
  (kinds[call - 2] === 'type' || kinds[call - 2] === 'name') &&
  macroLikeness(texts[call - 2]) + macroLikeness(texts[call - 1]) === 0;

function replaceTypeArguments(code: Rewriter, open: number, close: number): void {
  const { texts, kinds } = code;
  for (let start = open + 1, end = start; start < close; start = ++end) {
    let isPlain = true;
    for (; end < close && texts[end] !== ','; end = code.after(end)) {
      isPlain &&= kinds[end] !== 'keyword' && (kinds[end] !== 'other' || texts[end] === '*');
    }
    const isType = (kinds[start] !== 'name' && kinds[start] !== 'other') || texts[end - 1] === '*';
    // In C++ it may be a template's argument, or a local prototype's parameter.
    if (
      end > start &&
      isPlain &&
      isType &&
      (!code.cplusplus || isUpperCase(texts[open - 1]) || texts[open - 1] === 'va_arg')
    )
      code.replace(start, end - 1, '0');
  }
}

/** Macros that their neighbours give away: `64 KB`, `"%" PRIu64`, `(WINAPI *f)`. */
function isEvidentMacro({ texts, cplusplus }: Rewriter, i: number, before: string): boolean {
  if (texts[i + 1] === '(') return false;
  if (
    annotations.has(texts[i]) ||
    texts[i - 1] === '0' ||
    (cplusplus && before === '"' && texts[i - 2] !== 'extern' && isUpperCase(texts[i].slice(0, 3)))
  )
    return true;
  return (
    texts[i - 1] === '(' &&
    texts[i + 1] === '*' &&
    texts[i + 3] === ')' &&
    texts[i + 4] === '(' &&
    macroLikeness(texts[i]) > 0
  );
}

/** A declaration has at most one type and one name side by side, so any further words are macros. */
export function dropSurplusWords(code: Rewriter): void {
  const { texts, kinds, cplusplus } = code;
  const names: number[] = [];
  let isTyped = false;
  let isTagged = false;
  let before = '';
  for (let i = 0; i <= texts.length; i++) {
    const kind = kinds[i];
    if (kind === 'gone' || kind === 'qualifier') continue;
    // What follows `[[attribute]]` is no annotation of an array.
    if (!cplusplus && texts[i] === '[' && texts[i + 1] === '[' && code.closers[i] > 0) {
      i = code.closers[i];
      continue;
    }
    if (kind === 'name' && isEvidentMacro(code, i, before)) code.blank(i);
    else if (kind === 'name' && !typeOperators.has(texts[i])) names.push(i);
    else if (kind === 'type') isTyped = true;
    else if (kind === 'tag') isTagged = true;
    else {
      const next = texts[i];
      if (names.length > 0) {
        const isNameless =
          pointers.has(next) ||
          next === '"' ||
          (isTagged && ((next === '{' && texts[i + 1] !== 'this') || (next === ':' && cplusplus)));
        let room = isTyped || before === '*' ? 1 : before === ']' && !cplusplus ? 0 : 2;
        if (isNameless) room = isTyped && macroLikeness(texts[names[0]]) > 0 ? 0 : 1;
        if (names.length > room) dropMacros(code, names, room, next === '(' || next === '::' || next === '<');
        names.length = 0;
      }
      isTyped = isTagged = false;
      before = next;
    }
  }
}

function dropMacros(code: Rewriter, names: number[], room: number, keepsLast: boolean): void {
  const { texts, kinds } = code;
  const isTag = (i: number): boolean => kinds[i - 1] === 'tag' && !isUpperCase(texts[i]) && !texts[i].startsWith('__');
  const likeness = (i: number): number => (isTag(i) ? -1 : macroLikeness(texts[i]));
  const candidates = names
    .slice(0, keepsLast && room > 0 ? -1 : undefined)
    .sort((a, b) => likeness(b) - likeness(a) || a - b);
  for (const i of candidates.slice(0, names.length - room)) code.blank(i);
}

/** Valid C++ that the grammar lacks: `= {}` as a default argument, pointers to members, and `new T*[n]`. */
export function simplifyCpp(code: Rewriter): void {
  const { texts, kinds } = code;
  for (let i = 0; i < texts.length; i++) {
    // Unreal's annotations of a parameter and of an enumerator.
    if ((texts[i] === 'UPARAM' || texts[i] === 'UMETA') && texts[i + 1] === '(' && code.closers[i + 1] > 0)
      code.blank(i, code.closers[i + 1]);
    if (kinds[i] !== 'other') continue;
    if (texts[i] === '=' && texts[i + 1] === '{' && texts[i + 2] === '}' && ',)'.includes(texts[i + 3]))
      code.replace(i + 1, i + 2, '0');
    else if (texts[i] === '::' && texts[i + 1] === '*' && kinds[i - 1] === 'name') code.blank(i - 1, i);
    else if (texts[i] === '*' && texts[i + 1] === '[' && texts[i - 2] === 'new') code.blank(i);
  }
}
