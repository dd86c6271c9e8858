import { insertion, type Respelling, type TextEdit } from '../kit/respelling';

// The grammar stumbles over the small languages inside the shell: parameter operators, arithmetic, tests, patterns and
// here-documents. Only the variables and commands in them matter, so a scanner replaces all else there with a dash.

/** Deeper nesting is left to the grammar. */
const maxDepth = 100;
/** `((` is scanned again if it turns out to open two subshells. This bounds the steps for each character. */
const maxPasses = 8;
const keywordsBeforeCommand = /(?:if|then|else|elif|while|until|do|time|!|\{)(?=[\s(])/y;

/** The script is broken, or beyond the scanner's limits. */
class Unscannable extends Error {}

interface HereDocument {
  delimiter: string;
  isQuoted: boolean;
}

class Scanner {
  readonly edits: TextEdit[] = [];
  private at = 0;
  private depth = 0;
  private steps = 0;
  private pending: HereDocument[] = [];

  constructor(private readonly text: string) {}

  /** Scans commands up to and including the closer, or to the end of the text. */
  commands(closer = ''): void {
    let [startsCommand, parentheses, braces] = [true, 0, 0];
    if (++this.depth > maxDepth) throw new Unscannable();
    for (
      this.take(/(?:[ \t\r]|\\\r?\n)+/y);
      closer !== '' || this.at < this.text.length;
      this.take(/(?:[ \t\r]|\\\r?\n)+/y)
    ) {
      const [start, next] = [this.at, this.peek()];
      if (next === closer && parentheses === 0 && (closer !== '}' || (startsCommand && braces-- === 0))) break;
      if (this.take(/#.*/y) || this.redirection()) continue;
      if (this.take(/\n/y)) this.hereDocuments();
      else if (startsCommand && this.take(/case(?=\s)/y)) {
        this.take(/\s+/y);
        this.word(closer);
        if (this.take(/\s+in\b/y)) this.casePattern();
      } else if (this.take(/;;&?|;&/y)) {
        this.replace(start, ';;');
        this.casePattern();
      } else if (startsCommand && this.take(/for *\(\(/y) && this.arithmetic(start, 'for x in -')) {
        if (this.take(/(?= *do\b)/y) !== undefined) this.edits.push(insertion(this.at, ';'));
      } else if (startsCommand && this.take(/\(\(/y) && this.arithmetic(start, ': -')) continue;
      else if (startsCommand && this.take(/\[\[(?=\s)/y))
        this.simplify(start, ': -', /(?<=[\s)])\]\](?![^\s;&|)`])/y, true);
      else if (startsCommand && this.take(/\[(?=\s)/y)) {
        this.replace(start, ':');
        startsCommand = false;
        continue;
      } else if (startsCommand && this.take(keywordsBeforeCommand)) braces += next === '{' ? 1 : 0;
      else if (startsCommand && this.take(/(?:esac|fi|done)(?=[ \t]+(?:then|do)\b)/y))
        this.edits.push(insertion(this.at, ';'));
      else if (startsCommand && this.take(/\w+=[^\s;&|<>()`]*(?= +\d?>[ &]*[\w/]+ *(?:\|\||&&|;|\n))/y))
        this.edits.push(insertion(this.at, ' :'));
      else if (this.take(/[;&|()]/y)) parentheses += next === '(' ? 1 : next === ')' ? -1 : 0;
      else {
        this.word(closer);
        startsCommand = /^function\s/.test(this.text.slice(start, this.at + 1));
        continue;
      }
      startsCommand = true;
    }
    this.at++;
    this.depth--;
  }

  private peek(): string {
    if (this.at >= this.text.length || ++this.steps > maxPasses * this.text.length) throw new Unscannable();
    return this.text[this.at];
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0];
    this.at += taken?.length ?? 0;
    return taken;
  }

  private replace(start: number, text: string): void {
    this.edits.push({ start, end: this.at, text });
  }

  private redirection(): boolean {
    const start = this.at;
    const document = this.take(/<<-?(?!<)[ \t]*(?:'[^'\n]*'|"[^"\n]*"|[^\s;&|<>()`])+/y);
    if (document) {
      const written = document.replace(/^<<-?\s*/, '');
      this.pending.push({ delimiter: written.replace(/['"\\]/g, ''), isQuoted: /['"\\]/.test(written) });
      this.replace(start, '<x');
    } else if (this.take(/<<<|<>|\{\w+\}[<>]>?(?!&)/y)) this.replace(start, '<');
    else if (this.take(/\{\w+\}(?=[<>]&)/y)) this.replace(start, '3');
    else if (this.take(/[<>]\(/y)) this.commands(')');
    else this.take(/&?[<>][>&|]?/y);
    return this.at > start;
  }

  /** The bodies that start on this line. Each becomes a command whose argument has the body's expansions. */
  private hereDocuments(): void {
    for (const { delimiter, isQuoted } of this.pending.splice(0)) {
      const start = this.at;
      let end = start;
      while (this.take(/[^\n]*/y)?.trim() !== delimiter) {
        this.peek();
        end = ++this.at;
      }
      const after = this.at;
      this.at = start;
      if (!isQuoted && /[$`]/.test(this.text.slice(start, end))) this.simplify(start, ': -', end, false);
      const rest = this.at;
      this.at = after;
      this.replace(rest, '');
      this.take(/\n/y);
    }
  }

  private casePattern(): void {
    while (this.take(/#.*|[ \t\r]+/y) || (this.take(/\n/y) && (this.hereDocuments(), true)));
    const start = this.at;
    if (this.take(/(?=esac\b)/y) !== undefined) return;
    this.take(/\(/y);
    this.simplify(start, '"', /\)/y, true, '()', '")');
    if (/[^\\\r]\r?\n/.test(this.text.slice(start, this.at))) throw new Unscannable();
  }

  private word(closer: string): void {
    const first = this.at;
    // The subscript of an assignment, as in `sizes[$shelf/$box]=1`.
    if (this.take(/\w+\[(?=[^\s[\]]{1,200}\]\+?=)/y)) this.simplify(this.at, '"', /\]/y, true, '', '"]');
    while (this.at < this.text.length) {
      const [start, next] = [this.at, this.peek()];
      if (/[\s;&|<>()]/.test(next) || (next === '`' && closer === '`')) break;
      if (this.take(/[?*+@!]\((?!\))/y)) this.simplify(start, '-', /\)/y, true, '()');
      else if (this.take(/=\(/y)) this.array();
      else if (this.take(/"/y)) this.quoted();
      else if (!this.take(/\\[^]|'[^']*'|\$'(?:\\[^]|[^'\\])*'/y) && !this.expansion(true)) this.plain();
    }
    // White space that the shell does not split at.
    if (this.at === first) this.at++;
  }

  private array(): void {
    if (++this.depth > maxDepth) throw new Unscannable();
    while (this.peek() !== ')') if (!this.take(/\s+|#.*/y)) this.word('');
    this.at++;
    this.depth--;
  }

  private quoted(): void {
    while (this.peek() !== '"') if (!this.take(/\\[^]|[^"\\$`]+/y) && !this.expansion(false)) this.plain();
    this.at++;
  }

  /** A dollar sign that starts no expansion is text. */
  private plain(): void {
    if (this.text[this.at++] === '$') this.replace(this.at - 1, '-');
  }

  private expansion(allowsQuotes: boolean): boolean {
    const start = this.at;
    if (this.take(/\$(?:\w+|[@*#?$!-]|\{\w+\})/y)) return true;
    if (this.take(/\$\(\(/y) && this.arithmetic(start, '-')) return true;
    if (this.take(/\$\(/y)) this.commands(')');
    else if (this.take(/`/y)) this.commands('`');
    else if (this.take(/\$\{[\s|]/y)) {
      // Bash 5.3's `${ command; }`.
      this.replace(start, '$( ');
      this.commands('}');
      this.replace(this.at - 1, ')');
    } else if (this.take(/\$\{[#!]?(?=\w)/y)) {
      this.replace(start, '${');
      this.take(/\w+/y);
      this.simplify(this.at, '}', /\}/y, allowsQuotes || 'double');
    } else if (this.take(/\$\{/y)) this.simplify(start, '-', /\}/y, allowsQuotes || 'double');
    else if (this.take(/\$\[/y)) this.simplify(start, '-', /\]/y, true, '[]');
    return this.at > start;
  }

  /** After `((`. If that opens two subshells instead, it goes back to `start`. */
  private arithmetic(start: number, opening: string): boolean {
    const count = this.edits.length;
    this.simplify(start, opening, /\)/y, true, '()');
    if (this.take(/\)/y)) this.replace(this.at - 1, '-');
    else [this.at, this.edits.length] = [start, count];
    return this.at > start;
  }

  /** Makes one word of all from `start` to the closer or offset: `opening`, the expansions with dashes between, `closing`. */
  private simplify(
    start: number,
    opening: string,
    closer: RegExp | number,
    quotes: boolean | 'double',
    brackets = '',
    closing = '',
  ): void {
    let [from, text, nesting, isQuoted] = [start, opening, 0, false];
    if (++this.depth > maxDepth) throw new Unscannable();
    while (typeof closer === 'number' ? this.at < closer : isQuoted || nesting > 0 || !this.take(closer)) {
      const [end, next] = [this.at, this.peek()];
      if (this.take(/\\[^]/y)) continue;
      if (quotes && !isQuoted && this.take(quotes === true ? /\$'(?:\\[^]|[^'\\])*'|'[^']*'/y : /'[^'}\n]*'/y))
        continue;
      if (this.expansion(quotes === true && !isQuoted)) {
        this.edits.push({ start: from, end, text });
        [from, text] = [this.at, '-'];
        continue;
      }
      if (quotes && next === '"') isQuoted = !isQuoted;
      else if (!isQuoted) nesting += next === brackets[0] ? 1 : next === brackets[1] ? -1 : 0;
      this.at++;
    }
    this.replace(from, text + closing);
    this.depth--;
  }
}

function simplified(text: string): TextEdit[] {
  const scanner = new Scanner(text);
  try {
    scanner.commands();
  } catch (error) {
    if (error instanceof Unscannable) return [];
    throw error;
  }
  return scanner.edits.filter(({ start, end, text: replacement }) => text.slice(start, end) !== replacement);
}

export const respellings: Respelling[] = [{ when: 'inFile', edits: simplified }];
