import { addDecl, addExpr } from '../../facts/create';
import { Flag, none, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { Fragments } from '../../languages/kit/fragments';
import { maxTemplateDepth } from '../../languages/kit/template-text';
import type { Variable } from './renderings';

// Jinja, Twig, Go's templates and Angular have small expression languages of their own, which differ in little but
// keywords. One lenient reader serves them: it finds the chains of names, and passes over whatever joins them.

/**
 * `item` is one element of its target, `entry` a name with its value, and `renders` the use of another template. A
 * `function`, `filter`, `test` or `tag` is a helper, and an `element` or `attribute` may be a selector.
 */
// prettier-ignore
export type NodeKind =
  | 'variable' | 'member' | 'write' | 'call' | 'item' | 'entry' | 'group' | 'either' | 'renders'
  | 'function' | 'filter' | 'test' | 'tag' | 'element' | 'attribute';

/** Nodes are `special` expressions, so the language of a file that also has scripts passes over them. */
const prefix = 'template:';

export function nodeOf(expr: Expr | undefined): { kind: NodeKind | undefined; name: string } {
  if (expr?.kind !== 'special' || !expr.name.startsWith(prefix)) return { kind: undefined, name: '' };
  const cut = expr.name.indexOf(' ');
  return { kind: expr.name.slice(prefix.length, cut) as NodeKind, name: expr.name.slice(cut + 1) };
}

export const nodesOf = (facts: FileFacts, kind: NodeKind): Expr[] => {
  const start = `${prefix}${kind} `;
  return facts.exprs.filter((expr) => expr.kind === 'special' && expr.name.startsWith(start));
};

/** The named values among some nodes, and in the maps among them. */
export const variablesOf = (nodes: readonly Expr[]): Variable[] =>
  nodes.flatMap((node) => {
    const { kind, name } = nodeOf(node);
    return kind === 'group'
      ? variablesOf(node.args)
      : kind === 'entry' && node.target
        ? { name, value: node.target }
        : [];
  });

export interface Syntax {
  keywords: RegExp;
  /** `.name` is a member of the current value, a bare name is a function, and spaces separate its arguments. */
  hasDot?: boolean;
  /** `name = value` assigns, rather than naming an argument. */
  assigns?: boolean;
}

export interface Token {
  kind: 'name' | 'string' | 'other';
  text: string;
  at: number;
}

const tokenPattern =
  /([\p{L}_$][\p{L}\d_$]*)|("(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?|`[^`]*`?)|\d\w*|\?\.|\.\.+|\|\||\?\?|[:=!<>]==?|=>|\S/gu;
/** Longer tags hold data, and a pattern could run out of stack on their strings. */
const maxTagLength = 20_000;
const closers: Partial<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

export class TemplateReader {
  owner: Decl;
  /** The template's own variables, innermost last. */
  readonly scopes = [new Map<string, Expr>()];
  private tokens: Token[] = [];
  private next = 0;
  private depth = 0;
  private readonly fragments: Fragments;

  constructor(
    readonly facts: FileFacts,
    readonly text: string,
    private readonly syntax: Syntax,
  ) {
    this.owner = facts.decls[0];
    this.fragments = new Fragments(text);
  }

  /** Goes on to the code between two offsets. */
  open(start: number, end: number): this {
    const code = this.text.slice(start, Math.min(end, start + maxTagLength));
    this.tokens = Array.from(code.matchAll(tokenPattern), ({ 0: text, 1: name, 2: string, index }) => ({
      kind: name ? 'name' : string ? 'string' : 'other',
      text,
      at: start + index,
    }));
    this.next = 0;
    return this;
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.next + ahead];
  }

  take(): Token | undefined {
    return this.tokens[this.next++];
  }

  accept(text: string): boolean {
    return this.peek()?.text === text && this.take() !== undefined;
  }

  /** The names up to the token `until`, which is taken too. */
  namesBefore(until: string): string[] {
    const names: string[] = [];
    for (let token = this.take(); token && token.text !== until; token = this.take())
      if (token.kind === 'name') names.push(token.text);
    return names;
  }

  has(text: string): boolean {
    return this.tokens.some((token, i) => i >= this.next && token.text === text);
  }

  node(kind: NodeKind, name: string, at: number, target?: Expr, args: readonly Expr[] = none): Expr {
    return Object.assign(this.expr('special', `${prefix}${kind} ${name}`, at), { target, args });
  }

  unknown(at: number): Expr {
    return this.expr('unknown', '', at);
  }

  bind(name: string, value: Expr): void {
    this.scopes[this.scopes.length - 1].set(name, value);
  }

  /** Scopes that are never closed share the innermost one past the limit. */
  enter(): void {
    if (this.scopes.length < maxTemplateDepth) this.scopes.push(new Map());
  }

  leave(): void {
    if (this.scopes.length > 1) this.scopes.pop();
  }

  local(name: string): Expr | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  /** Starts a macro or a named block. It is local, so that no script of the page takes it for a global. */
  beginBlock(name: string, at: number, start: number, bodyStart: number): Decl {
    const [line, startLine] = [at, start].map((offset) => this.lineAt(offset));
    const block = addDecl(this.facts, 'macro', name, Flag.Local, this.facts.decls[0]);
    Object.assign(block, { at, line, start, docStart: start, startLine, bodyStart, end: bodyStart, endLine: line });
    return (this.owner = block);
  }

  endBlock(end: number): void {
    if (this.owner.kind === 'macro') Object.assign(this.owner, { end, endLine: this.lineAt(end) });
    this.owner = this.facts.decls[0];
  }

  /** The operands and named values up to one of the `stops`, which is not taken. */
  operands(...stops: string[]): Expr[] {
    const operands: Expr[] = [];
    for (let token = this.peek(); token && !stops.includes(token.text); token = this.peek()) {
      const isKey = token.kind !== 'other' && this.peek(1)?.text === ':' && stops[0] === '}';
      if (isKey || (token.kind === 'name' && this.peek(1)?.text === '=' && !this.syntax.assigns)) {
        this.next += 2;
        const value = isKey ? this.value(',', ...stops) : this.operand();
        operands.push(
          this.node('entry', token.kind === 'string' ? token.text.slice(1, -1) : token.text, token.at, value),
        );
      } else if (token.text === '|' && this.syntax.hasDot) {
        this.next++;
        operands.length = 0;
      } else {
        const operand = this.operand();
        if (operand) operands.push(operand);
      }
    }
    return operands;
  }

  /** The value of the code up to one of the `stops`. An operator's is unknown, unless it chooses among its operands. */
  value(...stops: string[]): Expr {
    const [from, at] = [this.next, this.peek()?.at ?? this.tokens.at(-1)?.at ?? 0];
    const operands = this.operands(...stops);
    if (this.syntax.hasDot && nodeOf(operands[0]).kind === 'function')
      return this.node('call', '', at, operands[0], operands.slice(1));
    const isNegated = /^(!|not)$/.test(this.tokens[from]?.text ?? '');
    if (!isNegated && (operands.length === 1 || (this.syntax.hasDot && operands.length > 0))) return operands[0];
    const chooses =
      operands.length === 2 && this.tokens.slice(from, this.next).some(({ text }) => /^(\|\||\?\?|or)$/.test(text));
    return chooses ? this.node('either', '', at, undefined, operands) : this.unknown(at);
  }

  /** One chain of names, calls and filters. Any other token is passed over. */
  operand(): Expr | undefined {
    let value = this.primary();
    for (let token = this.peek(); value && token; token = this.peek()) {
      const name = this.peek(1)?.kind === 'name' ? this.peek(1) : undefined;
      const isApart = /\s/.test(this.text[token.at - 1]);
      if (this.syntax.hasDot && (isApart || token.text !== '.')) break;
      if (token.text === '.' || token.text === '?.') {
        this.next += name || /^\d/.test(this.peek(1)?.text ?? '') ? 2 : 1;
        if (name) value = this.node(this.isAssigned() ? 'write' : 'member', name.text, name.at, value);
        else if (token.text === '.') value = this.node('item', '', token.at, value);
      } else if (token.text === '|' && name) {
        this.next += 2;
        value = this.node('filter', name.text, name.at, value, this.filterArguments());
      } else if (token.text === '(' || token.text === '[') {
        this.next++;
        value = this.node(token.text === '(' ? 'call' : 'item', '', token.at, value, this.inBrackets(token));
      } else if (token.text === '!' && !isApart) this.next++;
      else break;
    }
    return value;
  }

  private primary(): Expr | undefined {
    const token = this.take();
    if (!token) return undefined;
    const { kind, text, at } = token;
    if (kind === 'string') return this.expr('string', text.slice(1, -1), at);
    if (text === '(') return this.nested(at, ')', () => this.value(')'));
    if (text === '[' || text === '{') return this.node('group', '', at, undefined, this.inBrackets(token));
    if (text === '.' && this.syntax.hasDot) {
      const name = this.peek()?.kind === 'name' && this.peek()?.at === at + 1 ? this.take() : undefined;
      const dot = this.local('.');
      return name
        ? this.node(dot ? 'member' : 'variable', name.text, name.at, dot)
        : (dot ?? this.node('variable', '.', at));
    }
    if (kind !== 'name') return /^\d/.test(text) ? this.unknown(at) : undefined;
    if (this.syntax.keywords.test(text)) return text === 'is' ? this.test() : undefined;
    const local = this.local(text);
    if (local) return local;
    if (this.syntax.hasDot && text === '$') {
      const name = this.accept('.') ? this.take() : undefined;
      return this.node('variable', name?.text ?? '.', name?.at ?? at);
    }
    if (this.syntax.hasDot) return text.startsWith('$') ? this.unknown(at) : this.node('function', text, at);
    return this.node(this.isAssigned() ? 'write' : 'variable', text, at);
  }

  private test(): Expr | undefined {
    this.accept('not');
    const name = this.peek()?.kind === 'name' ? this.take() : undefined;
    return name && this.node('test', name.text, name.at);
  }

  private isAssigned(): boolean {
    return this.syntax.assigns === true && this.peek()?.text === '=';
  }

  /** In brackets, or after colons. Their own filters belong to the chain around them. */
  private filterArguments(): Expr[] {
    const bracket = this.peek()?.text === '(' ? this.take() : undefined;
    if (bracket) return this.inBrackets(bracket);
    const args: Expr[] = [];
    while (this.accept(':')) {
      let value = this.primary();
      for (; value && /^\??\.$/.test(this.peek()?.text ?? '') && this.peek(1)?.kind === 'name'; this.next += 2)
        value = this.node('member', this.tokens[this.next + 1].text, this.tokens[this.next + 1].at, value);
      if (value) args.push(value);
    }
    return args;
  }

  private inBrackets({ text, at }: Token): Expr[] {
    const closer = closers[text] ?? '';
    let operands: Expr[] = [];
    this.nested(at, closer, () => void (operands = this.operands(closer)));
    return operands;
  }

  private nested(at: number, closer: string, read: () => Expr | undefined): Expr | undefined {
    if (this.depth >= maxTemplateDepth) return this.unknown(at);
    this.depth++;
    const value = read();
    this.depth--;
    this.accept(closer);
    return value;
  }

  private lineAt(at: number): number {
    return this.fragments.node(at, at).line;
  }

  private expr(kind: 'special' | 'string' | 'unknown', name: string, at: number): Expr {
    return addExpr(this.owner, kind, name.slice(0, 400), this.lineAt(at), at);
  }
}
