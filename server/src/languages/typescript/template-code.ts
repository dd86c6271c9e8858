import type { Expr } from '../../facts/facts';
import { Fragments } from '../kit/fragments';
import type { Reader } from '../kit/reader';
import { Scope } from '../kit/scope';
import type { SyntaxNode } from '../kit/syntax-node';
import type { Attribute, Span } from './markup';
import { bindPattern } from './patterns';
import { formProps, giveProp, propsOfTag } from './props';

/** Longer code is data, or follows a brace that was never closed. */
const maxCodeLength = 10_000;
/** Blocks nested deeper share a scope, which keeps lookups short in markup that never closes them. */
const maxDepth = 100;

export const camelCase = (name: string): string =>
  name.replace(/[-_]+(\w)/g, (_, first: string) => first.toUpperCase());
export const pascalCase = (name: string): string => camelCase(name).replace(/^\w/, (first) => first.toUpperCase());

/** Reads the pieces of code in a component's markup by the language's own rules, in the scopes of its blocks. */
export class TemplateCode {
  private readonly fragments: Fragments;
  private readonly blocks: { name: string; scope: Scope }[] = [];

  constructor(private readonly reader: Reader) {
    this.fragments = new Fragments(reader.original);
  }

  textOf({ start, end }: Span): string {
    return end - start > maxCodeLength ? '' : this.reader.original.slice(start, end);
  }

  /** The named groups of a pattern that has the `d` flag. */
  split(span: Span, pattern: RegExp): Partial<Record<string, Span>> {
    const groups = Object.entries<number[] | undefined>(pattern.exec(this.textOf(span))?.indices?.groups ?? {});
    return Object.fromEntries(
      groups.map(([name, at]) => [name, at && { start: span.start + at[0], end: span.start + at[1] }]),
    );
  }

  expression(span: Span | undefined): Expr | undefined {
    const name = span && /^\s*([A-Za-z_][\w$]*)\s*$/d.exec(this.textOf(span));
    if (span && name && !/^(true|false|null|undefined|this)$/.test(name[1]))
      return this.name(span.start + (name.indices?.[1]?.[0] ?? 0), name[1]);
    return this.reader.visit(this.parse('(', span, ')')?.first?.first?.first);
  }

  statements(span: Span | undefined, before = ''): void {
    this.reader.visitChildren(this.parse(before, span, ''));
  }

  /** Declares the names in a list of parameters. The first is given `value`, and the others their declared types. */
  bind(span: Span | undefined, value?: Expr): void {
    const { reader } = this;
    const parameters = this.parse('(', span, ')=>0')?.first?.first?.child('parameters')?.children ?? [];
    parameters.forEach((parameter, i) => {
      const type = reader.readType(parameter.child('type'));
      const given = type ? reader.expr('instance', parameter, type) : i === 0 && value;
      bindPattern(
        reader,
        parameter.child('pattern') ?? parameter,
        given || reader.expr('unknown', parameter),
        'variable',
      );
    });
  }

  /** One item of a list, or the result of a promise. */
  contentOf(kind: 'element' | 'await', holder: Expr | undefined): Expr | undefined {
    return holder && this.reader.expr(kind, this.node(holder.at, 0), holder);
  }

  node(at: number, length: number): SyntaxNode {
    return this.fragments.node(at, at + length);
  }

  name(at: number, name: string): Expr {
    return this.reader.name(this.node(at, name.length), name);
  }

  /** `<Menu.Item>` and `<menu-item>`. */
  tag(at: number, written: string): Expr {
    const [first, ...members] = written.split('.');
    let expr = this.reader.name(this.node(at, first.length), members.length > 0 ? first : pascalCase(first));
    at += first.length + 1;
    for (const member of members) {
      expr = this.reader.member(expr, this.node(at, member.length));
      at += member.length + 1;
    }
    return this.reader.mark(expr, 'render');
  }

  /** What takes the attributes of a component's tag, or else of a form. */
  props(at: number, name: string, tag: Expr | undefined): Expr | undefined {
    const node = this.node(at, name.length);
    return tag ? propsOfTag(this.reader, node, tag) : name === 'form' ? formProps(this.reader, node) : undefined;
  }

  /** An attribute without code gives its text. */
  give(props: Expr, { name, at, value }: Attribute, code: Expr | undefined): void {
    const [, binder, prop] = /^(:|v-bind:)?([a-z][\w-]*)$/i.exec(name) ?? [];
    if (!prop || !value || prop.startsWith('v-')) return;
    const node = this.node(at, name.length);
    const given = code ?? (binder ? undefined : this.reader.string(node, this.textOf(value)));
    giveProp(this.reader, props, node, camelCase(prop), given);
  }

  open(name: string): void {
    const { reader, blocks } = this;
    if (blocks.length === maxDepth) return;
    blocks.push({ name, scope: reader.scope });
    reader.scope = new Scope(reader.scope, 'block');
  }

  /** Also closes the blocks that were left open inside it. */
  close(name: string): void {
    const position = this.blocks.findLastIndex((block) => block.name === name);
    if (position >= 0) this.reader.scope = this.blocks.splice(position)[0].scope;
  }

  private parse(before: string, span: Span | undefined, after: string): SyntaxNode | undefined {
    const text = span ? this.textOf(span) : '';
    if (!span || text.trim() === '') return undefined;
    const offset = span.start - before.length;
    return this.fragments.placed(this.reader.parse(before + text + after).root, offset);
  }
}
