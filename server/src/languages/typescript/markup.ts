// Finds the tags and the code in a Vue or Svelte file. An HTML parser would end a tag at the arrow in `on:a={() => b}`.

export interface Span {
  start: number;
  end: number;
}

export interface Attribute {
  name: string;
  at: number;
  /** Inside its quotes. */
  value?: Span;
  /** What stands in single braces, where those hold code. */
  code: Span[];
}

export type Markup =
  | { is: 'open'; name: string; at: number; attributes: Attribute[]; isEmpty: boolean }
  | { is: 'close'; name: string }
  | ({ is: 'code' } & Span);

const withoutContent = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const inCode =
  /[{}]|'(?:[^'\\\n]|\\.){0,500}'|"(?:[^"\\\n]|\\.){0,500}"|(?<=\s)\/\/.*|\/\*(?:[^*]|\*(?!\/)){0,500}\*\//g;

class Scanner {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly opener: '{' | '{{',
  ) {}

  *scan(): Generator<Markup> {
    const { text, opener } = this;
    const next = new RegExp(`<!--|<(/?)([A-Za-z][\\w.:-]*)|${opener.replaceAll('{', '\\{')}`, 'g');
    for (let match; (match = this.match(next));) {
      const [token, slash, name] = match;
      if (token === '<!--') this.skipPast('-->');
      else if (token === '{{') yield { is: 'code', start: this.at, end: this.skipPast('}}') };
      else if (token === '{') yield { is: 'code', ...this.braced() };
      else if (slash) yield { is: 'close', name };
      else {
        const attributes = [...this.attributes()];
        const isEmpty = text[this.at - 2] === '/' || withoutContent.test(name);
        if (name !== 'script' && name !== 'style') yield { is: 'open', name, at: match.index + 1, attributes, isEmpty };
        else if (!isEmpty) this.skipPast(`</${name}`);
      }
    }
  }

  private *attributes(): Generator<Attribute> {
    const next = this.opener === '{' ? /[>{]|([^\s<>"'={}/]+)(\s*=\s*)?/g : />|([^\s<>"'=/]+)(\s*=\s*)?/g;
    for (let match; (match = this.match(next)) && match[0] !== '>';) {
      const [token, name = '', equals] = match;
      const code = token === '{' ? [this.braced()] : [];
      yield { name, at: match.index, value: equals ? this.value(code) : undefined, code };
    }
  }

  private value(code: Span[]): Span {
    const quote = /["']/.exec(this.text.charAt(this.at))?.[0];
    const start = quote ? ++this.at : this.at;
    const next = new RegExp(`${quote ?? '[\\s>]|/>'}${this.opener === '{' ? '|\\{' : ''}`, 'g');
    let match;
    while ((match = this.match(next))?.[0] === '{') code.push(this.braced());
    if (match && !quote) this.at = match.index;
    return { start, end: match?.index ?? this.at };
  }

  /** From after an opening brace to its partner. */
  private braced(): Span {
    const start = this.at;
    for (let depth = 1, match; (match = this.match(inCode));) {
      if (match[0] === '{') depth++;
      else if (match[0] === '}' && --depth === 0) return { start, end: match.index };
    }
    return { start, end: this.at };
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    this.at = match ? pattern.lastIndex : this.text.length;
    return match;
  }

  /** Gives the offset at which the token starts. */
  private skipPast(token: string): number {
    const found = this.text.indexOf(token, this.at);
    this.at = found < 0 ? this.text.length : found + token.length;
    return found < 0 ? this.at : found;
  }
}

/** Everything outside scripts, styles and comments, in source order. */
export const scanMarkup = (text: string, opener: '{' | '{{'): Iterable<Markup> => new Scanner(text, opener).scan();
