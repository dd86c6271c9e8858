import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import {
  operatorLevels,
  parenthesised,
  tightest,
  type Call,
  type Expressions,
  type Parameter,
  type Piece,
  type Spell,
  type Template,
} from '../inline/template';
import { holderOf } from '../locals';
import { meaningOf } from '../modules/meanings';
import type { ModuleSyntax } from '../modules/modules';
import { assignmentFromOutside } from '../modules/reassignment';
import { contains, descendants, lineage, words } from '../syntax';
import { isDocstring } from './imports';
import { comprehensions, isBinding, localOf, namesIn, parameterName } from './names';

const Level = {
  tuple: 0,
  lambda: 1,
  conditional: 2,
  or: 3,
  not: 5,
  comparison: 6,
  unary: 13,
  power: 14,
  await: 15,
} as const;
const binaryLevels = new Map([
  ...operatorLevels(Level.or, ['or', 'and']),
  ...operatorLevels(7, ['|', '^', '&', '<< >>', '+ -', '* @ / // %']),
  ['**', Level.power],
]);
const levels: Record<string, number> = {
  expression_list: Level.tuple,
  named_expression: Level.tuple,
  lambda: Level.lambda,
  conditional_expression: Level.conditional,
  not_operator: Level.not,
  comparison_operator: Level.comparison,
  unary_operator: Level.unary,
  await: Level.await,
};
const literals = words('integer float true false none ellipsis');
const constantParts =
  words(`integer float true false none string concatenated_string string_start string_content string_end
  escape_sequence escape_interpolation interpolation tuple expression_list identifier binary_operator unary_operator parenthesized_expression`);

const operatorOf = (node: SyntaxNode): string => node.child('operator')?.text ?? '';

export class PythonExpressions implements Expressions {
  readonly absent = 'None';
  readonly namesIn = namesIn;
  readonly localAt = localOf;

  constructor(private readonly modules: ModuleSyntax) {}

  template(origin: Draft, name: string): Template {
    const { statements } =
      this.modules.declarations(origin).get(name) ??
      origin.refuse(undefined, `${name} is not a constant or a function`);
    const [statement] = statements;
    if (statements.length > 1) origin.refuse(statements[1], `${name} is bound more than once`);
    if (statement.type === 'decorated_definition') origin.refuse(statement, 'its decorator would be lost');
    if (statement.type === 'function_definition') return this.functionTemplate(origin, statement, statement);
    const expression = statement.first?.child('left')?.text === name ? statement.first.child('right') : undefined;
    if (!expression || /^__\w+__$/.test(name))
      return origin.refuse(statement, `${name} is not a plain constant or function`);
    if (expression.type === 'lambda') return this.functionTemplate(origin, statement, expression);
    const odd = this.variablePart(origin, expression);
    return odd
      ? origin.refuse(odd, `evaluating ${name} at each use could give another value or object each time`)
      : { statement, expression };
  }

  callOf(use: SyntaxNode): Call | undefined {
    const node = use.field === 'function' ? use.parent : undefined;
    const list = node?.child('arguments');
    if (!node || !list) return undefined;
    const args = (list.type === 'argument_list' ? list.children : [list]).map((argument) => ({
      node: argument.type === 'keyword_argument' ? (argument.child('value') ?? argument) : argument,
      keyword: argument.type === 'keyword_argument' ? argument.first?.text : undefined,
    }));
    return { node, args: list.children.some(({ type }) => type.endsWith('_splat')) ? undefined : args };
  }

  /** `f"{x=}"` prints the name, and `is` compares objects, which equal literals need not share. */
  takesExpression = (use: SyntaxNode): boolean =>
    !lineage(use).some(({ type }) => type === 'case_pattern' || type === 'type') &&
    !(use.parent?.type === 'interpolation' && use.parent.hasToken('=')) &&
    !use.parent?.childrenIn('operators').some(({ text }) => text.startsWith('is'));

  precedenceOf = (node: SyntaxNode): number =>
    (/^(?:binary|boolean)_operator$/.test(node.type) ? binaryLevels.get(operatorOf(node)) : levels[node.type]) ??
    tightest;

  fitted(piece: Piece, slot: SyntaxNode): string | undefined {
    const quotes = lineage(slot).flatMap((node) =>
      node.type === 'interpolation' ? (node.parent?.text.at(-1) ?? []) : [],
    );
    // Before Python 3.12, code in an f-string cannot hold its quote, a backslash or a line end.
    const other = quotes[0] === '"' ? "'" : '"';
    const text =
      quotes.length === 1 && !piece.text.includes(other) ? piece.text.replaceAll(quotes[0], other) : piece.text;
    if (quotes.length > 0 && (quotes.some((quote) => text.includes(quote)) || /[\\\n#]/.test(text))) return undefined;
    const isRisky = (quotes.length > 0 && /^\{|^lambda/.test(text)) || (slot.field === 'object' && /^\d+$/.test(text));
    return parenthesised({ ...piece, text }, piece.precedence < this.neededAt(slot) || isRisky);
  }

  isLiteral = (node: SyntaxNode): boolean =>
    literals.has(node.type) ||
    (node.type === 'string' && !node.ofType('interpolation') && node.line === node.endLine) ||
    (node.type === 'unary_operator' && literals.has(node.last?.type ?? ''));

  isFixed(draft: Draft, node: SyntaxNode): boolean {
    const local = localOf(node, node.text);
    if (local) {
      const scope = holderOf(node, local);
      const isInLoop = lineage(node).some(
        ({ type }) => /^(?:for|while)_statement$/.test(type) || comprehensions.has(type),
      );
      const bindings = namesIn(scope).filter((other) => other.text === node.text && isBinding(other));
      return (
        !/\bnonlocal\b/.test(scope.text) &&
        (bindings.length === 0 ||
          (!isInLoop &&
            bindings.every(({ start }) => start < node.start) &&
            !bindings.some(({ parent }) => parent && parent.end >= node.end)))
      );
    }
    const meaning = meaningOf(this.modules, draft, node.text);
    if (!meaning?.name || !this.modules.drafts.has(meaning.module)) return true;
    if (assignmentFromOutside(this.modules, meaning.module, meaning.name)) return false;
    return !this.modules
      .references(this.modules.drafts.get(meaning.module))
      .some(({ name, isWrite }) => isWrite && name === meaning.name);
  }

  hasEffect = ({ type }: SyntaxNode): boolean =>
    /^(?:call|await|yield|named_expression|list_splat)$/.test(type) || comprehensions.has(type);

  isDeferred(child: SyntaxNode): boolean {
    const { parent } = child;
    if (parent?.type === 'conditional_expression') return true;
    if (parent?.type === 'comparison_operator')
      return parent.children.filter(({ field }) => field !== 'operators').indexOf(child) > 1;
    return parent?.type === 'boolean_operator' && child.field === 'right';
  }

  /** `1 is None` draws a warning, and a class's body hides its names from the functions in it. */
  passed(argument: Piece & { node?: SyntaxNode }, _: Parameter, use: SyntaxNode | undefined): Piece | undefined {
    const { node } = argument;
    const isClassLevel =
      node &&
      lineage(node).find(({ type }) => /_definition$/.test(type))?.type === 'class_definition' &&
      !this.isLiteral(node);
    const isNested =
      use &&
      lineage(use).some(
        ({ type, parent }) =>
          comprehensions.has(type) || (type === 'lambda' && parent?.field !== '' && parent?.type !== 'assignment'),
      );
    const isNamed = node?.type === 'identifier' || node?.type === 'attribute';
    return (use && !this.takesExpression(use) && !isNamed) || (isClassLevel && isNested) ? undefined : argument;
  }

  returned = (piece: Piece): Piece => piece;

  literal({ callable, expression }: Template, body: string, spell: Spell): string {
    const parameters = (callable?.child('parameters')?.children ?? []).map((node) => {
      const [name, value] = [node.type.includes('parameter') ? node.first : node, node.child('value')];
      return value ? `${name?.text}=${spell(value)}` : name?.text;
    });
    return `(lambda${parameters.map((one) => ` ${one}`).join(',')}: ${this.precedenceOf(expression) > Level.tuple ? body : `(${body})`})`;
  }

  statementLedBy(call: SyntaxNode): SyntaxNode | undefined {
    const holder = call.parent?.type === 'assignment' && call.field === 'right' ? call.parent.parent : call.parent;
    const isInFunction = lineage(call).find(({ type }) => /_definition$/.test(type))?.type === 'function_definition';
    return isInFunction && /^(?:return|expression)_statement$/.test(holder?.type ?? '') && holder?.children.length === 1
      ? holder
      : undefined;
  }

  variable = (_: Draft, name: string, _parameter: Parameter, value: string): string =>
    `${name} = ${value.includes('\n') && !/^[\w.]*[([{][^]*[)\]}]$/.test(value) ? `(${value})` : value}`;

  private neededAt(slot: SyntaxNode): number {
    const { parent, field } = slot;
    if (!parent || parent.type === 'parenthesized_expression') return Level.tuple;
    if (
      field === 'object' ||
      field === 'function' ||
      (field === 'value' && parent.type === 'subscript') ||
      parent.type === 'await'
    )
      return tightest;
    if (parent.type === 'conditional_expression') return parent.last === slot ? Level.lambda : Level.or;
    if (/^(?:for_in_clause|if_clause)$/.test(parent.type)) return Level.or;
    if (parent.type.endsWith('_splat')) return Level.comparison + 1;
    const level = this.precedenceOf(parent);
    if (level === tightest || level < Level.or) return Level.lambda;
    const bindsRight = level === Level.power ? field === 'left' : field === 'right' || level === Level.comparison;
    return level + (bindsRight ? 1 : 0);
  }

  /** A part whose value or identity may differ from one evaluation to the next. */
  private variablePart(draft: Draft, expression: SyntaxNode, depth = 0): SyntaxNode | undefined {
    return [expression, ...descendants(expression)].find((node) => {
      if (node.type !== 'identifier') return !constantParts.has(node.type) && node.field !== 'operator';
      const meaning = meaningOf(this.modules, draft, node.text);
      if (!meaning?.name || !this.modules.drafts.has(meaning.module))
        return node.text.startsWith('__') || (meaning !== undefined && node.parent?.type === 'binary_operator');
      const home = this.modules.drafts.get(meaning.module);
      const declaration = this.modules.declarations(home).get(meaning.name);
      const value = declaration?.isValue ? declaration.statements[0].first?.child('right') : undefined;
      return (
        !this.isFixed(draft, node) ||
        (declaration?.isValue && (!value || depth > 8 || this.variablePart(home, value, depth + 1) !== undefined))
      );
    });
  }

  private functionTemplate(origin: Draft, statement: SyntaxNode, callable: SyntaxNode): Template {
    const body = callable.child('body');
    const lines = body?.children.slice(isDocstring(body.first) ? 1 : 0) ?? [];
    const expression =
      callable.type === 'lambda'
        ? body
        : lines.length === 1 && lines[0].type === 'return_statement'
          ? lines[0].first
          : undefined;
    if (!expression || callable.hasToken('async'))
      return origin.refuse(callable, 'its body is not a single expression that runs at once');
    if (/\bType(?:Guard|Is)\b/.test(callable.child('return_type')?.text ?? ''))
      origin.refuse(callable, 'type checkers narrow by it, which its body alone would not do');
    const bound = descendants(callable).find(
      (node) =>
        /^(?:yield|named_expression)$/.test(node.type) ||
        (node.type === 'identifier' &&
          /^(?:locals|globals|vars|eval|_getframe|__name__|__file__|__package__)$|^__(?!.*__$)/.test(node.text) &&
          node.text !== '__' &&
          !(node.field === 'attribute' && node.text.endsWith('__'))),
    );
    if (bound)
      origin.refuse(bound, `${bound.type === 'identifier' ? bound.text : 'this'} would mean something else at a call`);
    const written = callable.child('parameters')?.children.filter(({ type }) => !type.endsWith('_separator')) ?? [];
    const shared = written
      .map((node) => node.child('value'))
      .find((value) => value && this.variablePart(origin, value));
    if (shared) origin.refuse(shared, 'this default is evaluated once and shared by all calls');
    const names = namesIn(expression);
    const parameters = written.map((node): Parameter => {
      const name = parameterName(node)?.text ?? '';
      return {
        name,
        fallback: node.child('value'),
        uses: names.filter((use) => use.text === name && !contains(expression, localOf(use, name) ?? use)),
      };
    });
    return { statement, expression, callable, parameters, isOpaque: written.some(({ text }) => text.startsWith('*')) };
  }
}
