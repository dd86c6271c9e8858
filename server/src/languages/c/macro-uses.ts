import type { Span } from './directives';
import { closersOf, type Tokens } from './tokens';
import { annotations, isUpperCase, kindOf, macroLikeness, typeOperators, type WordKind } from './words';

/** Replaces a span with `text`, padded with spaces. */
export interface Edit extends Span {
  text?: string;
}

/** A macro that stands where a declaration would, such as `EXPORT_SYMBOL(f);` or `TEST(a, b) { ... }`. */
export interface MacroUse extends Span {
  name: string;
  /** The arguments that are single words. */
  words: string[];
  /** Where its body starts, if it has one. */
  body: number | undefined;
  isStatic: boolean;
}

export interface MacroUses {
  edits: Edit[];
  uses: MacroUse[];
}

const pointers = new Set(['*', '&', '&&']);
const statementStarts = new Set([';', '{', '}', ')', ':', 'else']);
const accessLabels = new Set(['public', 'private', 'protected', 'signals', 'Q_SIGNALS']);
/** Deeper declarations are left as they are. */
const maxNesting = 200;

/** Finds the macros that a parser cannot know, by their place and spelling, and rewrites them into plain code. */
export function findMacroUses(text: string, tokens: Tokens, cplusplus: boolean): MacroUses {
  const finder = new Finder(text, tokens, cplusplus);
  finder.declarations(0, tokens.texts.length, '', 0);
  finder.surplusWords();
  return finder;
}

class Finder implements MacroUses {
  readonly edits: Edit[] = [];
  readonly uses: MacroUse[] = [];
  private readonly texts: string[];
  private readonly kinds: (WordKind | 'gone')[];
  private readonly closers: Int32Array;

  constructor(
    private readonly text: string,
    private readonly tokens: Tokens,
    private readonly cplusplus: boolean,
  ) {
    this.texts = tokens.texts;
    this.kinds = tokens.texts.map((token) => kindOf(token, cplusplus));
    this.closers = closersOf(tokens.texts);
  }

  /** Reads a file, or the inside of a namespace or of the type `owner`. */
  declarations(from: number, to: number, owner: string, depth: number): void {
    const { texts, closers } = this;
    for (let start = from; start < to;) {
      start = this.skipLabelsAndLoneMacros(start, to, owner);
      let end = start;
      while (end < to && !this.endsHead(end)) end = (closers[end] || end) + 1;
      const headStart = start;
      const hasParameters = this.head(start, end, owner);
      const opensMembers = !hasParameters && texts[end] === '{' && this.holdsMembers(start, end);
      if (opensMembers && depth < maxNesting) {
        this.declarations(end + 1, closers[end] || to, this.typeNameIn(start, end), depth + 1);
        start = (closers[end] || to) + 1;
        if (texts[end - 1] !== '"' && !texts.slice(end - 2, end).includes('namespace')) this.attributesFrom(start);
        continue;
      }
      const hasValue = texts[end] === '=';
      let last = end;
      while (last < to && texts[last] !== ';' && (hasValue || !this.opensBody(last, end)))
        last = (closers[last] || last) + 1;
      start = (closers[last] || last) + 1;
      const isEnum = texts[end] === '{' && !hasParameters && texts.slice(headStart, end).includes('enum');
      if (isEnum) this.enumerators(end);
      else this.code(end, Math.min(start, to));
    }
  }

  /** A declaration has at most one type and one name side by side, so any further words are macros. */
  surplusWords(): void {
    const { texts, kinds } = this;
    const names: number[] = [];
    let typed = false;
    let tagged = false;
    let before = '';
    for (let i = 0; i <= texts.length; i++) {
      const kind = kinds[i];
      if (kind === 'gone') continue;
      if (kind === 'name' && (annotations.has(texts[i]) || (texts[i - 1] === '0' && texts[i + 1] !== '(')))
        this.blank(i, i);
      else if (kind === 'name' && !typeOperators.has(texts[i])) names.push(i);
      else if (kind === 'type') typed = true;
      else if (kind === 'tag') tagged = true;
      else if (kind !== 'qualifier') {
        if (names.length > 0) {
          const next = texts[i];
          const nameless =
            pointers.has(next) || next === '"' || (tagged && (next === '{' || (next === ':' && this.cplusplus)));
          let room = nameless
            ? typed
              ? 0
              : 1
            : typed || before === '*'
              ? 1
              : before === ']' && !this.cplusplus
                ? 0
                : 2;
          // `unsigned n * ...` is no declaration, but `* __user *` is part of one.
          if (nameless && typed && macroLikeness(texts[names[0]]) === 0) room = 1;
          if (names.length > room) this.dropMacros(names, room, next === '(' || next === '::' || next === '<');
          names.length = 0;
        }
        typed = tagged = false;
        before = texts[i];
      }
    }
  }

  /** Blanks the attributes after a type's closing brace. */
  private attributesFrom(start: number): void {
    for (let i = start; this.kinds[i] === 'name'; i++) {
      const last = this.texts[i + 1] === '(' ? this.closers[i + 1] : i;
      if (last < i) return;
      if (last > i || /PACKED|ALIGN/i.test(this.texts[i])) this.blank(i, last);
      i = last;
    }
  }

  /** Blanks the macros that stand for enumerators. */
  private enumerators(open: number): void {
    const { texts, kinds, closers } = this;
    for (let i = open + 1; i < closers[open]; i = (closers[i] || i) + 1) {
      const startsItem = texts[i - 1] === '{' || texts[i - 1] === ',' || kinds[i - 1] === 'gone';
      if (!startsItem || kinds[i] !== 'name' || texts[i + 1] !== '(' || closers[i + 1] === 0) continue;
      const close = closers[i + 1];
      if (texts[close + 1] === '=') this.blank(i + 1, close);
      else this.blank(i, texts[close + 1] === ',' ? close + 1 : close);
    }
    if (closers[open] > 0) this.attributesFrom(closers[open] + 1);
  }

  private dropMacros(names: number[], room: number, keepLast: boolean): void {
    const candidates = keepLast && room > 0 ? names.slice(0, -1) : names;
    const likeness = (i: number): number =>
      this.kinds[i - 1] === 'tag' && !isUpperCase(this.texts[i]) && !this.texts[i].startsWith('__')
        ? -1
        : macroLikeness(this.texts[i]);
    const surplus = [...candidates].sort((a, b) => likeness(b) - likeness(a) || a - b).slice(0, names.length - room);
    for (const i of surplus) this.blank(i, i);
  }

  private endsHead(i: number): boolean {
    const token = this.texts[i];
    if (token === '=')
      return this.texts[i - 1] !== 'operator' && this.texts[i - 2] !== 'operator' && !this.inTemplateHead(i);
    return token === ';' || token === '{' || token === '}' || (token === ':' && this.startsInitializers(i));
  }

  private startsInitializers(colon: number): boolean {
    return this.cplusplus && (this.texts[colon - 1] === ')' || this.texts[colon - 1] === 'noexcept');
  }

  private inTemplateHead(at: number): boolean {
    for (let i = at, depth = 0; this.cplusplus && i > 0 && i > at - 100 && this.texts[i] !== ';'; i--) {
      if (this.texts[i] === '>') depth--;
      else if (this.texts[i] === '<' && ++depth > 0) return true;
    }
    return false;
  }

  /** Among a constructor's initialisers, `member{...}` is not yet the body. */
  private opensBody(i: number, headEnd: number): boolean {
    if (this.texts[i] === '}') return true;
    return this.texts[i] === '{' && (i === headEnd || (this.kinds[i - 1] !== 'name' && this.texts[i - 1] !== '>'));
  }

  private holdsMembers(start: number, end: number): boolean {
    let holds = false;
    for (let i = start; i < end; i++) {
      if (this.kinds[i] === 'gone') continue;
      const token = this.texts[i];
      if (token === 'enum' || (token === '(' && this.texts[i - 1] !== 'decltype' && !this.inTemplateHead(i)))
        return false;
      holds ||= this.kinds[i] === 'tag' || token === 'namespace' || (token === 'extern' && this.texts[i + 1] === '"');
    }
    return holds;
  }

  private typeNameIn(start: number, end: number): string {
    const colon = this.texts.slice(start, end).indexOf(':');
    const last = (colon < 0 ? end : start + colon) - 1;
    return this.texts[this.texts[last] === 'final' ? last - 1 : last];
  }

  /** Passes `public:`, and macros that make up a whole declaration without its semicolon, such as `Q_OBJECT`. */
  private skipLabelsAndLoneMacros(start: number, to: number, owner: string): number {
    const { texts, kinds, closers } = this;
    while (start < to) {
      const token = texts[start];
      if (this.cplusplus && accessLabels.has(token) && (texts[start + 1] === ':' || texts[start + 2] === ':')) {
        const colon = texts[start + 1] === ':' ? start + 1 : start + 2;
        if (kinds[start] === 'name') this.blank(start, colon);
        else if (colon > start + 1) this.blank(start + 1, start + 1);
        start = colon + 1;
        continue;
      }
      if (kinds[start] !== 'name' || token === owner) break;
      if (macroLikeness(token) === 0 && (this.cplusplus || texts[start + 1] !== '(')) break;
      const last = texts[start + 1] === '(' ? closers[start + 1] : start;
      if (last < start || !(last + 1 >= to || (kinds[last + 1] !== 'other' && this.endsLine(last)))) break;
      const givesType = kinds[last + 1] === 'name' && texts[last + 2] === '(' && !isUpperCase(texts[last + 1]);
      if (last + 1 < to && (givesType || (last === start && kinds[last + 1] === 'name'))) break;
      if (last > start) this.record(start, last, undefined, false);
      this.blank(start, last);
      start = last + 1;
    }
    return start;
  }

  /** Rewrites what comes before a declaration's body or value. Returns whether it has parameters. */
  private head(start: number, end: number, owner: string): boolean {
    const { texts, kinds, closers } = this;
    const calls: number[] = [];
    let hasDeclarator = false;
    for (let i = start; i < end; i = (closers[i] || i) + 1) {
      if (texts[i] !== '(' || closers[i] === 0) continue;
      const named = i > start && kinds[i - 1] === 'name' && texts[i + 1] !== '*' && texts[closers[i] + 1] !== '(';
      if (named && !typeOperators.has(texts[i - 1])) calls.push(i - 1);
      else if (!typeOperators.has(texts[i - 1]) && texts[i - 1] !== 'noexcept') hasDeclarator = true;
    }
    if (calls.length === 0) return hasDeclarator;
    const first = calls[0];
    const isBare = kinds.slice(start, first).every((kind) => kind === 'qualifier');
    const isMacro = texts[first] !== owner && (isUpperCase(texts[first]) || (!this.cplusplus && texts[end] !== '{'));
    if (isBare && isMacro && closers[first + 1] === end - 1 && texts[end] !== ':')
      return this.wholeMacro(start, first, end);

    const declarator = hasDeclarator ? undefined : this.declaratorAmong(calls, start, owner);
    for (const call of calls) {
      if (call === declarator || (macroLikeness(texts[call]) === 0 && (this.cplusplus || declarator === undefined)))
        continue;
      // `API(int) f()`: the macro stands for the type.
      const givesType =
        call === start && kinds[closers[call + 1] + 1] === 'name' && kinds[closers[call + 1] + 2] === 'other';
      const isType =
        givesType &&
        texts[closers[call + 1] + 1] !== owner &&
        !['*', '&', '::', '<'].includes(texts[closers[call + 1] + 2]);
      this.blank(isType ? call + 1 : call, closers[call + 1]);
    }
    if (declarator === undefined) return hasDeclarator;
    for (let i = closers[declarator + 1] + 1; i < end && kinds[i] !== 'other' && kinds[i] !== 'keyword'; i++) {
      if (kinds[i] === 'name' && macroLikeness(texts[i]) > 0) this.blank(i, i);
    }
    return true;
  }

  /** Which `name(...)` is the function; none for a variable with annotations, such as `int count GUARDED_BY(lock)`. */
  private declaratorAmong(calls: number[], start: number, owner: string): number | undefined {
    const { texts, kinds, closers } = this;
    const plain = calls.find((call) => macroLikeness(texts[call]) === 0 || texts[call] === owner);
    if (plain !== undefined) return plain;
    return calls.find((call) => {
      if (call === start || macroLikeness(texts[call]) === 4 || kinds[call - 1] === 'tag' || texts[call - 1] === ']')
        return false;
      const afterName = kinds[call - 1] === 'name' && macroLikeness(texts[call - 1]) === 0;
      const afterType =
        ['name', 'type'].includes(kinds[call - 2]) || ['*', '&', '>', 'const'].includes(texts[call - 2]);
      const typeIsMacro = kinds[call - 2] === 'name' && macroLikeness(texts[call - 2]) > 0;
      if (afterName && call - 2 >= start && afterType && !typeIsMacro) return false;
      const takesValues = texts[call + 2] === '0' || texts[call + 2] === '"' || texts[call + 2] === '(';
      return !takesValues && kinds[call - 1] !== 'qualifier' && closers[call + 1] > 0;
    });
  }

  private wholeMacro(start: number, name: number, end: number): boolean {
    const { starts, ends } = this.tokens;
    const isStatic = this.texts.slice(start, name).includes('static');
    const hasBody = this.texts[end] === '{';
    this.record(name, end - 1, hasBody ? starts[end] : undefined, isStatic);
    this.blank(start, this.texts[end] === ';' ? end : end - 1);
    const stub = hasBody ? 'T f()' : this.texts[end] === '=' ? 'T v' : '';
    const fits =
      ends[end - 1] - starts[name] >= stub.length &&
      !this.text.slice(starts[name], starts[name] + stub.length).includes('\n');
    if (stub !== '' && fits) this.edits.push({ start: starts[name], end: starts[name] + stub.length, text: stub });
    return true;
  }

  /** Rewrites statements and values: loops that are macros, and types as a macro's arguments. */
  private code(from: number, to: number): void {
    const { texts, kinds, closers } = this;
    for (let i = from; i < to; i++) {
      if (kinds[i] !== 'name') continue;
      const startsStatement = statementStarts.has(texts[i - 1]) || kinds[i - 1] === 'gone';
      if (texts[i + 1] !== '(') {
        const standsAlone = startsStatement && texts[i - 1] !== ')' && kinds[i + 1] !== 'other' && this.endsLine(i);
        if (standsAlone && macroLikeness(texts[i]) > 1) this.blank(i, i);
        continue;
      }
      const close = closers[i + 1];
      if (close === 0 || typeOperators.has(texts[i])) continue;
      const isAttribute = texts[i].startsWith('__attribute');
      const followsName =
        (kinds[i - 1] === 'name' && kinds[i - 2] !== 'other' && texts[i].startsWith('__')) || texts[i - 1] === ']';
      if (
        isAttribute ||
        texts[i - 1] === '"' ||
        texts[close + 1] === '"' ||
        (followsName && macroLikeness(texts[i]) > 0)
      ) {
        this.blank(i, close);
        continue;
      }
      if (kinds[i - 1] === 'type' || kinds[i - 1] === 'name') continue;
      if (texts[i - 1] === 'static') this.blank(i - 1, i - 1);
      if (!/^(offsetof|_*alignof_*)$/i.test(texts[i])) this.typeArguments(i + 1, close);
      const governs =
        texts[close + 1] === '{' || (kinds[close + 1] !== 'other' && (!this.cplusplus || this.endsLine(close)));
      if (startsStatement && governs && !(this.cplusplus && texts[i - 1] === ':')) this.endStatement(close);
    }
  }

  private typeArguments(open: number, close: number): void {
    const { texts, kinds, closers, tokens } = this;
    for (let start = open + 1, end = start; start < close; start = ++end) {
      let plain = true;
      for (; end < close && texts[end] !== ','; end = (closers[end] || end) + 1) {
        plain &&= kinds[end] !== 'keyword' && (kinds[end] !== 'other' || texts[end] === '*');
      }
      const isType = (kinds[start] !== 'name' && kinds[start] !== 'other') || texts[end - 1] === '*';
      if (
        end === start ||
        !plain ||
        !isType ||
        (this.cplusplus && texts[start - 1] === ',' && !isUpperCase(texts[open - 1]))
      )
        continue;
      this.blank(start, end - 1);
      this.edits.push({ start: tokens.starts[start], end: tokens.starts[start] + 1, text: '0' });
    }
  }

  /** Puts a semicolon into the space after a token. */
  private endStatement(token: number): void {
    const { starts, ends } = this.tokens;
    const at = [ends[token], starts[token + 1] - 1].find(
      (offset) => this.text[offset] === ' ' || this.text[offset] === '\t',
    );
    if (at !== undefined) this.edits.push({ start: at, end: at + 1, text: ';' });
  }

  private endsLine(token: number): boolean {
    return this.text.slice(this.tokens.ends[token], this.tokens.starts[token + 1]).includes('\n');
  }

  private record(name: number, close: number, body: number | undefined, isStatic: boolean): void {
    const { texts, kinds, tokens } = this;
    const words: string[] = [];
    for (let i = name + 2; i < close; i = (this.closers[i] || i) + 1) {
      if (kinds[i] === 'name' && (i === name + 2 || texts[i - 1] === ',') && (i + 1 === close || texts[i + 1] === ','))
        words.push(texts[i]);
    }
    this.uses.push({ name: texts[name], start: tokens.starts[name], end: tokens.ends[close], words, body, isStatic });
  }

  private blank(first: number, last: number): void {
    this.edits.push({ start: this.tokens.starts[first], end: this.tokens.ends[last] });
    this.kinds.fill('gone', first, last + 1);
  }
}
