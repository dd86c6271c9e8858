/** The tokens of C or C++ text, without comments. A literal's text is `"` or `0`, and a directive's is `#`. */
export class Tokens {
  readonly texts: string[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];

  add(text: string, start: number, end: number): void {
    this.texts.push(text);
    this.starts.push(start);
    this.ends.push(end);
  }

  remove(from: number, to: number): void {
    for (const list of [this.texts, this.starts, this.ends]) list.splice(from, to - from);
  }
}

const [newline, backslash, slash, star, hash, quote, apostrophe, dot] = [...'\n\\/*#"\'.'].map((c) => c.charCodeAt(0));
const pairs = new Set(['->', '::', '##', '==', '!=', '<=', '>=', '&&', '||']);
const rawPrefix = /^(u8|[uUL])?R$/;
const rawOpening = /"([^\s()\\]{0,16})\(/y;

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const startsWord = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code === 36 || code > 127;
const inWord = (code: number): boolean => startsWord(code) || isDigit(code);

export const isWord = (token: string | undefined): boolean => token !== undefined && startsWord(token.charCodeAt(0));

/** Calls `emit` for each token in a range. With `directives`, a whole preprocessor line is one token. */
export function scan(
  text: string,
  from: number,
  to: number,
  emit: (token: string, start: number, end: number) => void,
  directives = false,
): void {
  let startsLine = directives;
  for (let at = from; at < to;) {
    const code = text.charCodeAt(at);
    const start = at++;
    if (code <= 32 || code === backslash || code === 0xfeff) {
      if (code === newline) startsLine = directives;
      continue;
    }
    if (code === slash && (text.charCodeAt(at) === slash || text.charCodeAt(at) === star)) {
      at = commentEnd(text, start);
      continue;
    }
    if (startsWord(code)) {
      while (inWord(text.charCodeAt(at))) at++;
      const word = text.slice(start, at);
      if (text.charCodeAt(at) === quote && rawPrefix.test(word)) emit('"', start, (at = rawStringEnd(text, at)));
      else emit(word, start, at);
    } else if (isDigit(code)) emit('0', start, (at = numberEnd(text, at)));
    else if (code === quote || code === apostrophe) emit('"', start, (at = quotedEnd(text, start)));
    else if (code === hash && startsLine) emit('#', start, (at = directiveEnd(text, at)));
    else if (text.charCodeAt(at) > 32 && !inWord(text.charCodeAt(at)) && pairs.has(text.slice(start, at + 1))) {
      emit(text.slice(start, ++at), start, at);
    } else emit(text[start], start, at);
    startsLine = false;
  }
}

export function tokensOf(text: string, from: number, to: number): Tokens {
  const tokens = new Tokens();
  scan(text, from, to, (token, start, end) => tokens.add(token, start, end));
  return tokens;
}

/** For each opening bracket the position of its closing one; 0 if it has none. */
export function closersOf(texts: readonly string[]): Int32Array {
  const closers = new Int32Array(texts.length);
  const open: number[] = [];
  texts.forEach((token, i) => {
    if (token === '(' || token === '[' || token === '{') open.push(i);
    else if (token === ')' || token === ']') {
      if (open.length > 0 && texts[open[open.length - 1]] !== '{') closers[open.pop() as number] = i;
    } else if (token === '}') {
      while (open.length > 0 && texts[open[open.length - 1]] !== '{') open.pop();
      if (open.length > 0) closers[open.pop() as number] = i;
    }
  });
  return closers;
}

const isContinued = (text: string, lineEnd: number): boolean =>
  text.charCodeAt(text[lineEnd - 1] === '\r' ? lineEnd - 2 : lineEnd - 1) === backslash;

function commentEnd(text: string, start: number): number {
  const block = text.charCodeAt(start + 1) === star;
  let end = text.indexOf(block ? '*/' : '\n', start + 2);
  while (!block && end >= 0 && isContinued(text, end)) end = text.indexOf('\n', end + 1);
  return end < 0 ? text.length : block ? end + 2 : end;
}

function numberEnd(text: string, at: number): number {
  for (; ; at++) {
    const code = text.charCodeAt(at);
    if (!inWord(code) && code !== dot && !(code === apostrophe && inWord(text.charCodeAt(at + 1)))) return at;
  }
}

/** An unclosed literal ends with its line. */
function quotedEnd(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === text.charCodeAt(start)) return at + 1;
    if (code === newline) return at;
    if (code === backslash) at += text[at + 1] === '\r' ? 2 : 1;
  }
  return text.length;
}

function rawStringEnd(text: string, at: number): number {
  rawOpening.lastIndex = at;
  const opening = rawOpening.exec(text);
  if (!opening) return quotedEnd(text, at);
  const end = text.indexOf(`)${opening[1]}"`, at);
  return end < 0 ? text.length : end + opening[1].length + 2;
}

function directiveEnd(text: string, at: number): number {
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === newline && !isContinued(text, at)) break;
    if (code === slash && (text.charCodeAt(at + 1) === star || text.charCodeAt(at + 1) === slash))
      at = commentEnd(text, at);
    else at = code === quote || code === apostrophe ? quotedEnd(text, at) : at + 1;
  }
  return at;
}
