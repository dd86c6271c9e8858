import type { SyntaxNode } from '../../languages/kit/syntax-node';
import type { Draft } from '../drafts';
import {
  operatorLevels,
  parenthesised,
  tightest,
  type Call,
  type Expressions,
  type Links,
  type Parameter,
  type Piece,
  type Spell,
  type Template,
} from '../inline/template';
import { holderOf, localAt } from '../locals';
import { contains, descendants, lineage, withoutParentheses, words } from '../syntax';
import { borrow, samePackage } from './borrow';
import { Initialisation } from './initialisation';
import { unexportedMembers } from './members';
import { isExportedName, namesIn, namesOf, predeclared } from './names';
import { soleDeclaration, type GoPackages } from './packages';

const binaryLevels = operatorLevels(1, ['||', '&&', '== != < <= > >=', '+ - | ^', '* / % << >> & &^']);
const unaryLevel = 6;
const defaultTypes: Record<string, string> = {
  int_literal: 'int',
  float_literal: 'float64',
  rune_literal: 'rune',
  interpreted_string_literal: 'string',
  raw_string_literal: 'string',
  true: 'bool',
  false: 'bool',
};
const interfaces = words('any error comparable');

const operatorOf = (node: SyntaxNode): string => node.child('operator')?.text ?? '';
const converted = ({ text }: Piece, type: string): Piece => ({
  text: `${/^(?:[*<]|func|chan)/.test(type) ? `(${type})` : type}(${text})`,
  precedence: tightest,
});

export class GoExpressions implements Expressions {
  readonly absent = 'nil';
  readonly localAt = localAt;
  /** The file that is being edited. */
  private current: Draft;

  /** `model` is the declaring file as it was. */
  constructor(
    private readonly packages: GoPackages,
    private readonly before: GoPackages,
    private readonly model: Draft,
  ) {
    this.current = model;
  }

  enter(draft: Draft): void {
    this.current = draft;
  }

  namesIn = (root: SyntaxNode): SyntaxNode[] => namesIn(root, (type) => this.packages.underlying(this.model, type));

  template(origin: Draft, name: string): Template {
    const { node, whole: statement } = soleDeclaration(
      origin === this.model ? this.before : this.packages,
      origin,
      name,
    );
    if (node.type === 'const_spec') {
      const expression = node.child('value')?.first;
      if (!expression || /\biota\b/.test(expression.text))
        return origin.refuse(node, 'its value depends on its place in a group');
      return { statement, expression, type: node.child('type') };
    }
    if (node.type !== 'function_declaration') origin.refuse(node, `${name} is not a constant or a function`);
    const lines =
      node.child('body')?.children.flatMap((child) => (child.type === 'statement_list' ? child.children : child)) ?? [];
    const results = lines.length === 1 && lines[0].type === 'return_statement' ? lines[0].first?.children : undefined;
    if (results?.length !== 1) return origin.refuse(node, 'its body is not a single expression');
    if (node.child('type_parameters')) origin.refuse(node, 'its type arguments cannot be told at each call');
    const [expression] = results;
    const names = this.namesIn(expression);
    const frame = names.find(({ text }) => text === 'recover' || text === 'runtime');
    if (frame) origin.refuse(frame, `${frame.text} may depend on the function that calls it`);
    const written = node.child('parameters')?.children ?? [];
    const parameters = written.flatMap((entry) =>
      (namesOf(entry).length > 0 ? namesOf(entry).map(({ text }) => text) : ['_']).map((own): Parameter => ({
        name: own,
        type: entry.child('type'),
        uses: names.filter((use) => use.text === own && !contains(expression, localAt(use, own) ?? use)),
      })),
    );
    const type = node.child('result');
    return {
      statement,
      expression,
      type,
      callable: node,
      parameters,
      isOpaque: type?.type === 'parameter_list' || written.some((entry) => entry.type.startsWith('variadic')),
    };
  }

  callOf(use: SyntaxNode): Call | undefined {
    const node = use.field === 'function' ? use.parent : undefined;
    const list = node?.child('arguments');
    if (!node || !list) return undefined;
    // These statements need a call, and evaluate its arguments long before its body.
    const isRegular = !list.ofType('variadic_argument') && !/^(?:go|defer)_statement$/.test(node.parent?.type ?? '');
    return { node, args: isRegular ? list.children.map((argument) => ({ node: argument })) : undefined };
  }

  takesExpression = ({ type }: SyntaxNode): boolean => type === 'identifier' || type === 'selector_expression';

  precedenceOf = (node: SyntaxNode): number =>
    node.type === 'binary_expression'
      ? (binaryLevels.get(operatorOf(node)) ?? 0)
      : node.type === 'unary_expression'
        ? unaryLevel
        : tightest;

  fitted(piece: Piece, slot: SyntaxNode): string {
    const { parent, field } = slot;
    const isAccessed = field === 'function' || (field === 'operand' && parent?.type !== 'unary_expression');
    const level = parent ? this.precedenceOf(parent) : tightest;
    const needed = isAccessed
      ? tightest
      : level === tightest
        ? 0
        : level + (field === 'right' || /^[-+&<^*]/.test(piece.text) ? 1 : 0);
    // In the header of a statement, a brace would open its block.
    const header = lineage(slot).find(({ type }) =>
      /^(?:block|argument_list|parenthesized_expression|(?:if|for|expression_switch|type_switch)_statement|\w+_case)$/.test(
        type,
      ),
    );
    const opensBlock = header?.type.endsWith('_statement') && piece.text.includes('{');
    return parenthesised(piece, piece.precedence < needed || opensBlock || (isAccessed && /^\d/.test(piece.text)));
  }

  isLiteral = (node: SyntaxNode): boolean =>
    node.type in defaultTypes ||
    node.type === 'nil' ||
    (node.type === 'unary_expression' && /^(?:int|float)_literal$/.test(node.last?.type ?? ''));

  isFixed(draft: Draft, node: SyntaxNode): boolean {
    const local = localAt(node, node.text);
    if (!local)
      return this.packages
        .declared(this.packages.packageOf(draft), node.text)
        .every((one) => one.node.type !== 'var_spec');
    const name = `(?<![\\w.])${node.text}`;
    return !new RegExp(
      `&${name}\\b|${name}(?:[.[][^\\n=(]*)?(?:, [\\w., ]+)?\\s*(?:[-+*/|&^%<>]*=(?!=)|\\+\\+|--)`,
    ).test(holderOf(node, local).text.replace(/[<>!=:]=/g, ' ~ '));
  }

  hasEffect = (node: SyntaxNode): boolean =>
    (node.type === 'call_expression' &&
      !/^(?:len|cap|string|u?int\d*|float\d+|byte|rune)$/.test(node.first?.text ?? '')) ||
    operatorOf(node) === '<-';

  isDeferred = ({ parent, field }: SyntaxNode): boolean =>
    field === 'right' && parent !== undefined && /^(?:&&|\|\|)$/.test(operatorOf(parent));

  passed(
    argument: Piece & { node?: SyntaxNode },
    { type }: Parameter,
    use: SyntaxNode | undefined,
    spell: Spell,
  ): Piece | undefined {
    const { node } = argument;
    if (!node || !type) return undefined;
    // A local that nothing reads any more does not compile.
    if (!use) return this.isLiteral(node) ? argument : undefined;
    const underlying = this.before.underlying(this.model, type);
    const isReference =
      /^(?:pointer|slice|map|channel|interface|function)_type$/.test(underlying.type) ||
      (predeclared.has(type.text) && underlying === type);
    const path = lineage(use).slice(0, lineage(use).findIndex(({ field }) => field !== 'operand') + 1);
    // The parameter is a copy, which its address or a method may change.
    const mayChangeCopy =
      path.some(
        ({ type: outer, field }) => outer === 'slice_expression' || (field === 'function' && path.length > 1),
      ) && !isReference;
    const isAssigned = use.parent?.field === 'left' || /^(?:inc|dec)_statement$/.test(use.parent?.type ?? '');
    if (
      mayChangeCopy ||
      isAssigned ||
      path.some(
        (outer) =>
          outer.type === 'unary_expression' && operatorOf(outer) === '&' && (!isReference || path.length === 2),
      )
    )
      return undefined;
    if (
      this.isLiteral(node) &&
      use.parent?.type === 'binary_expression' &&
      use.field === 'right' &&
      /^[/%]$/.test(operatorOf(use.parent)) &&
      Number(node.text) === 0
    )
      return undefined;
    const keepsType = this.mayBeUntyped(this.current, node)
      ? defaultTypes[node.type] === type.text &&
        !(use.parent?.type === 'binary_expression' && type.text === 'float64' && node.type !== 'float_literal')
      : this.isConcrete(type) && !(underlying !== type && /slice|map|function|array/.test(underlying.type));
    return keepsType ? argument : converted(argument, spell(type));
  }

  returned(
    piece: Piece,
    { type, expression, parameters }: Template,
    slot: SyntaxNode,
    spell: Spell,
    hasOnlyLiterals: boolean,
  ): Piece {
    const inner = withoutParentheses(expression);
    if (slot.parent?.type === 'expression_statement') return { text: `_ = ${piece.text}`, precedence: tightest };
    if (!type) return piece;
    const isUntyped =
      this.mayBeUntyped(this.model, inner) ||
      (hasOnlyLiterals &&
        parameters !== undefined &&
        inner.type === 'binary_expression' &&
        !descendants(inner).some(this.hasEffect));
    const isSame =
      inner.child('type')?.text === type.text ||
      (type.text === 'error' && /^(?:errors\.New|fmt\.Errorf)\(/.test(inner.text));
    const isNamedContainer =
      /slice|map|function|array/.test(this.before.underlying(this.model, type).type) &&
      type.type.endsWith('identifier');
    const keepsType = isUntyped
      ? /^(?:string|bool)$/.test(type.text) || (type.text === 'int' && !/[.'a-z]/i.test(piece.text))
      : isSame || (this.isConcrete(type) && !isNamedContainer);
    return keepsType ? piece : converted(piece, spell(type));
  }

  literal({ callable, type }: Template, body: string, spell: Spell): string {
    const parameters = callable?.child('parameters');
    return `func${parameters ? spell(parameters) : '()'} ${type ? `${spell(type)} ` : ''}{ return ${body} }`;
  }

  statementLedBy(call: SyntaxNode): SyntaxNode | undefined {
    const holder =
      call.parent?.type === 'expression_list' && call.parent.children.length === 1 ? call.parent.parent : undefined;
    const isLed =
      /^(?:return_statement|short_var_declaration)$/.test(holder?.type ?? '') &&
      /^(?:block|statement_list)$/.test(holder?.parent?.type ?? '');
    // A `goto` may not jump over a new variable.
    return isLed && !/\bgoto\b/.test(lineage(call).at(-2)?.text ?? '') ? holder : undefined;
  }

  variable = (_: Draft, name: string, { type }: Parameter, value: string, spell: Spell): string =>
    type ? `var ${name} ${spell(type)} = ${value}` : `${name} := ${value}`;

  /** Whatever is assignable to such a type has that very type. */
  private isConcrete(type: SyntaxNode): boolean {
    const underlying = this.before.underlying(this.model, type);
    if (underlying.type.endsWith('identifier'))
      return predeclared.has(underlying.text) && !interfaces.has(underlying.text);
    return /^(?:pointer|slice|map|struct|array|function)_type$/.test(underlying.type);
  }

  /** Constants and `nil` take their type from where they stand. */
  private mayBeUntyped(draft: Draft, node: SyntaxNode): boolean {
    if (/^(?:binary|unary|parenthesized)_expression$/.test(node.type)) {
      const operands = node.children.filter(({ field }) => field !== 'operator');
      return operands
        .slice(0, /^(?:<<|>>)$/.test(operatorOf(node)) ? 1 : 2)
        .every((operand) => this.mayBeUntyped(draft, operand));
    }
    const root = node.type === 'selector_expression' ? node.first : node;
    if (root?.type !== 'identifier') return this.isLiteral(node);
    const local = localAt(root, root.text);
    if (local) return root === node && local.kind === 'constant';
    return root === node
      ? this.packages.declared(this.packages.packageOf(draft), root.text).every((one) => one.node.type === 'const_spec')
      : this.packages.importOf(draft, { name: root.text }) !== undefined;
  }
}

export function goLinks(packages: GoPackages, before: GoPackages, model: Draft, name: string): Links {
  const home = packages.packageOf(model);
  return {
    audience() {
      const audience = isExportedName(name) ? packages.drafts.mentioning([name]) : packages.filesOf(home);
      const { node } = soleDeclaration(before, model, name);
      const [hidden] = unexportedMembers(before, model, node).filter(({ isUse }) => isUse);
      const isUnkeyed = descendants(node).some(
        ({ type, first, parent }) =>
          type === 'literal_value' &&
          first?.type === 'literal_element' &&
          unexportedMembers(before, model, before.underlying(model, parent?.first ?? first)).length > 0,
      );
      for (const draft of audience) {
        draft.assertReadable(name);
        const [use] =
          (hidden || isUnkeyed) && !samePackage(home, packages.packageOf(draft))
            ? packages.usesIn(draft, home, name)
            : [];
        if (use) draft.refuse(use, `${name} uses ${hidden?.node.text ?? 'a field'}, which its package does not export`);
      }
      return audience;
    },
    usesIn: (draft) => packages.usesIn(draft, home, name).map((node) => ({ node, start: node.start, end: node.end })),
    references: (draft) => packages.references(draft),
    borrow: (reference, draft, at, isHidden) =>
      borrow(packages, model, reference, { draft, at, isHidden }, (other) =>
        draft.refuse(at, `${name} uses ${other}, which its package does not export`),
      ),
    settle: () => packages.settle(),
    hiddenUse: () => undefined,
    forget: () => undefined,
    finish() {
      packages.prune(before);
      packages.assertNoCycle();
      new Initialisation(packages, before).keep();
    },
  };
}
