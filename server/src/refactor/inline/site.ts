/** What one use becomes. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import { indentAt, inserting, replacing, startsLine } from '../layout';
import { needsLiteral, applyEdits, type Edit } from '../plan';
import { contains, descendants, freeName, lineage, withoutParentheses } from '../syntax';
import {
  parenthesised,
  tightest,
  type Call,
  type Expressions,
  type Links,
  type Parameter,
  type Piece,
  type Template,
} from './template';

/** A parameter with what the call gives it. */
interface Binding {
  parameter: Parameter;
  /** Absent where the call leaves it out. */
  node?: SyntaxNode;
}

export class Site {
  /** Variables made for arguments, which hide any other meaning of their names. */
  private readonly variables = new Map<Parameter, string>();

  constructor(
    private readonly syntax: Expressions,
    private readonly links: Links,
    private readonly model: Draft,
    private readonly template: Template,
    private readonly draft: Draft,
    private readonly slot: SyntaxNode,
    /** The variables made for other uses in this file. */
    private readonly taken: Set<string>,
    private readonly allowsLiteral: boolean,
  ) {}

  /** Tries the plainest form first: arguments in place, then in variables, then passed to a function literal. */
  replacement(call: Call | undefined): { text: string; before: Edit[] } {
    const { syntax, template, draft, slot } = this;
    const bindings = call ? this.bindingsOf(call) : [];
    const statement = call && syntax.statementLedBy(slot);
    let before: Edit[] = [];
    let piece = bindings && this.keepsOrder(bindings) ? this.substituted(bindings) : undefined;
    if (!piece && bindings && statement && startsLine(draft.text, statement.start)) {
      const lines = bindings.flatMap((binding) => this.variableFor(binding) ?? []);
      piece = bindings.every(({ parameter }) => parameter.uses.length > 0) ? this.substituted(bindings) : undefined;
      if (piece)
        before = [
          inserting(statement.start, lines.map((line) => `${line}\n${indentAt(draft.text, statement.start)}`).join('')),
        ];
    }
    if (!piece && call) {
      if (!this.allowsLiteral) draft.refuse(slot, needsLiteral);
      const callee = call.node.children[0];
      const literal = syntax.literal(template, this.spell(template.expression), this.spell);
      piece = {
        text: literal + draft.text.slice(callee.end, call.node.end),
        precedence: syntax.precedenceOf(call.node),
      };
    }
    const text = piece && syntax.fitted(piece, slot);
    return text === undefined ? draft.refuse(slot, 'the expression cannot be written at this place') : { text, before };
  }

  private spell = (node: SyntaxNode, more: Edit[] = []): string => {
    const { syntax, links, model, draft, slot } = this;
    const borrowed = links
      .references(model)
      .filter((reference) => contains(node, reference))
      .flatMap((reference) => {
        const isHidden = (name: string): boolean =>
          syntax.localAt(slot, name) !== undefined ||
          (name !== reference.name && syntax.localAt(reference.node, name) !== undefined);
        return links.borrow(reference, draft, slot, isHidden);
      });
    // The lines of a long expression keep their shape at the new depth, except inside strings.
    const strings = [node, ...descendants(node)].filter(({ type }) => /string/.test(type));
    const [from, to] = [indentAt(model.text, node.start), indentAt(draft.text, slot.start)];
    const indents = [...node.text.matchAll(/(?<=\n)[ \t]*(?=\S)/g)]
      .map(({ 0: space, index }) => ({
        start: node.start + index,
        end: node.start + index + Math.min(space.length, from.length),
        text: to,
      }))
      .filter((edit) => ![...strings, ...borrowed].some((span) => span.start < edit.start && edit.start < span.end));
    return applyEdits(node.text, [...indents, ...borrowed, ...more], node.start);
  };

  private bindingsOf({ args }: Call): Binding[] | undefined {
    const { parameters = [], isOpaque } = this.template;
    if (!args || isOpaque) return undefined;
    const given = args.map(({ node, keyword }, i) => ({
      node,
      parameter: keyword ? parameters.find(({ name }) => name === keyword) : parameters.at(i),
    }));
    const missing = parameters.filter((parameter) => !given.some((one) => one.parameter === parameter));
    const isMatched = (one: (typeof given)[number]): one is Required<Binding> => one.parameter !== undefined;
    const mayFallBack = given.some(
      ({ parameter, node }) => parameter?.fallback && this.syntax.mayCountAsMissing?.(node),
    );
    const isFilled = ({ fallback, isOptional }: Parameter): boolean =>
      fallback ? this.syntax.isLiteral(fallback) : (isOptional ?? false);
    return given.every(isMatched) && missing.every(isFilled) && !mayFallBack
      ? [...given, ...missing.map((parameter) => ({ parameter }))]
      : undefined;
  }

  private isTimeless({ node }: Binding): boolean {
    return (
      !node || this.syntax.isLiteral(node) || (node.type === 'identifier' && this.syntax.isFixed(this.draft, node))
    );
  }

  /** Whether the body, with the arguments written into it, evaluates each once and in the order of the call. */
  private keepsOrder(bindings: Binding[]): boolean {
    const { syntax, model } = this;
    const { expression } = this.template;
    const timed = bindings.filter((binding) => !this.isTimeless(binding));
    const inside = descendants(expression);
    const hasEffects = timed.some(
      ({ node }) => node && [node, ...descendants(node)].some((inner) => syntax.hasEffect(inner)),
    );
    const fixed = new Set(bindings.flatMap(({ parameter }) => parameter.uses));
    // Once an argument has effects, what the body reads before it may be what it changes.
    const reads = (node: SyntaxNode): boolean =>
      /^(?:member|subscript|selector|index)_expression$|^(?:attribute|subscript)$/.test(node.type)
        ? node.field !== 'function'
        : node.type === 'identifier' && !fixed.has(node) && node.field !== 'attribute' && !syntax.isFixed(model, node);
    const barrier = Math.min(
      ...inside.filter((node) => syntax.hasEffect(node) || (hasEffects && reads(node))).map(({ end }) => end),
    );
    const isDeferred = (use: SyntaxNode): boolean =>
      lineage(use).some((node) => node !== expression && contains(expression, node) && syntax.isDeferred(node));
    const isInClosure = (use: SyntaxNode): boolean =>
      lineage(use).some(
        (node) =>
          contains(expression, node) &&
          /function|lambda|func_literal|comprehension|generator|method|class/.test(node.type),
      );
    return timed.every(({ node, parameter: { uses } }, i) => {
      if (uses.some((use) => use.start >= barrier || isInClosure(use))) return false;
      if (node?.type === 'identifier' && !hasEffects) return true;
      const previous = timed[i - 1]?.parameter.uses[0];
      return uses.length === 1 && !isDeferred(uses[0]) && (!hasEffects || !previous || previous.start < uses[0].start);
    });
  }

  private variableFor(binding: Binding): string | undefined {
    const { syntax, draft, model, taken } = this;
    const { parameter, node } = binding;
    if (!node || (this.isTimeless(binding) && this.argumentEdits(binding))) return undefined;
    const isTaken = (name: string): boolean =>
      taken.has(name) ||
      new RegExp(`(?<![\\w$.])${name.replaceAll('$', '\\$')}(?![\\w$])`).test(this.surroundings()) ||
      this.links.references(draft).some((one) => one.name === name) ||
      this.links.references(model).some((one) => one.name === name) ||
      (name !== parameter.name && this.template.expression.text.includes(name));
    const name = freeName(parameter.name, isTaken);
    taken.add(name);
    this.variables.set(parameter, name);
    return syntax.variable(
      draft,
      name,
      parameter,
      syntax.precedenceOf(node) > 0 ? node.text : `(${node.text})`,
      this.spell,
    );
  }

  /** The top-level statement around the use. */
  private surroundings(): string {
    return lineage(this.slot).at(-2)?.text ?? '';
  }

  /** Undefined if the argument cannot be written into the body. */
  private argumentEdits({ parameter, node }: Binding): Edit[] | undefined {
    const { syntax, template } = this;
    const variable = this.variables.get(parameter);
    const value = node ?? parameter.fallback;
    const piece = {
      node: value,
      text: value?.text ?? syntax.absent,
      precedence: value ? syntax.precedenceOf(value) : tightest,
    };
    if (!variable && parameter.uses.length === 0 && !syntax.passed(piece, parameter, undefined, this.spell))
      return undefined;
    const names = variable ? [variable] : node ? syntax.namesIn(node).map(({ text }) => text) : [];
    const edits = parameter.uses.map((use) => {
      const isCaptured = names.some((name) =>
        [syntax.localAt(use, name) ?? []].flat().some((local) => contains(template.expression, local)),
      );
      const typed = variable
        ? { text: variable, precedence: tightest }
        : syntax.passed(piece, parameter, use, this.spell);
      if (isCaptured || !typed) return undefined;
      const isWhole = use === withoutParentheses(template.expression);
      const text = isWhole ? parenthesised(typed, typed.precedence < tightest) : syntax.fitted(typed, use);
      return text === undefined ? undefined : replacing(use, text);
    });
    return edits.every((edit) => edit !== undefined) ? edits : undefined;
  }

  private substituted(bindings: Binding[]): Piece | undefined {
    const { syntax, template, slot } = this;
    const edits = bindings.map((binding) => this.argumentEdits(binding));
    if (!edits.every((one) => one !== undefined)) return undefined;
    // An expression that spans lines may need its parentheses to hold together.
    const { expression } = template;
    const bare = expression.line < expression.endLine ? expression : withoutParentheses(expression);
    const isLiteral = bindings.every(
      ({ node, parameter }) => !this.variables.has(parameter) && (!node || syntax.isLiteral(node)),
    );
    return syntax.returned(
      { text: this.spell(bare, edits.flat()), precedence: syntax.precedenceOf(bare) },
      template,
      slot,
      this.spell,
      isLiteral,
    );
  }
}
