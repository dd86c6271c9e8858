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
import { holderOf, localAt } from '../locals';
import { meaningOf } from '../modules/meanings';
import type { ModuleSyntax } from '../modules/modules';
import { contains, descendants, lineage, withoutParentheses, words } from '../syntax';
import { declarationIn, declaredBy, functionTypes, isWrite, namesIn } from './names';
import { isTypeScript } from './specifiers';

const Level = { sequence: 0, assignment: 1, conditional: 2, relation: 10, unary: 16, postfix: 17, access: 18 } as const;
const binaryLevels = operatorLevels(3, [
  '??',
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== != === !==',
  '< > <= >= in instanceof',
  '<< >> >>>',
  '+ -',
  '* / %',
  '**',
]);
const levels: Record<string, number> = {
  sequence_expression: Level.sequence,
  assignment_expression: Level.assignment,
  augmented_assignment_expression: Level.assignment,
  arrow_function: Level.assignment,
  yield_expression: Level.assignment,
  ternary_expression: Level.conditional,
  as_expression: Level.relation,
  satisfies_expression: Level.relation,
  unary_expression: Level.unary,
  await_expression: Level.unary,
  type_assertion: Level.unary,
  update_expression: Level.unary,
};
const literals = words('string number true false null undefined');
const effects = words(`call_expression new_expression await_expression yield_expression assignment_expression
  augmented_assignment_expression update_expression spread_element`);
const constantParts = words(`string string_fragment escape_sequence number true false null undefined template_string
  template_substitution identifier property_identifier member_expression binary_expression unary_expression
  ternary_expression parenthesized_expression`);
const primitive = /^(?:string|number|boolean|bigint|void)$/;

const operatorOf = (node: SyntaxNode): string => node.child('operator')?.text ?? '';
const annotated = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.type === 'type_annotation' ? node.first : node;
const cast = (piece: Piece, type: string): Piece => ({
  text: `${parenthesised(piece, piece.precedence < Level.unary)} as ${type}`,
  precedence: Level.conditional + 0.5,
});

export class TypeScriptExpressions implements Expressions {
  readonly absent = 'undefined';
  readonly namesIn = namesIn;
  readonly localAt = localAt;
  /** The file that is being edited, for whether it takes types. */
  private isTyped = true;

  constructor(private readonly modules: ModuleSyntax) {}

  enter(draft: Draft): void {
    this.isTyped = isTypeScript(draft.key);
  }

  template(origin: Draft, name: string): Template {
    const { statements, isMutable } =
      this.modules.declarations(origin).get(name) ??
      origin.refuse(undefined, `${name} is not a constant or a function`);
    const [statement] = statements;
    if (statements.length > 1 || declaredBy(statement).length > 1)
      origin.refuse(statement, `${name} has overloads, or shares its name or its statement`);
    if (isMutable) origin.refuse(statement, `${name} is a variable, not a constant`);
    const declaration = declarationIn(statement);
    const declarator = declaration.ofType('variable_declarator');
    const value = declarator?.child('name')?.type === 'identifier' ? declarator.child('value') : undefined;
    const subject = value ? withoutParentheses(value) : declaration;
    if (functionTypes.has(subject.type))
      return this.functionTemplate(origin, statement, subject, declarator?.child('type') !== undefined);
    if (!value) return origin.refuse(statement, `${name} is not a constant or a function`);
    const isTyping = (node: SyntaxNode): boolean => node.parent?.type === 'as_expression' && node.parent.first !== node;
    const parts = [value, ...descendants(value, (node) => !isTyping(node))].filter(
      (node) => !isTyping(node) && node.field !== 'operator' && node.type !== 'as_expression',
    );
    const odd = parts.find(
      (node) => !constantParts.has(node.type) || (node.type === 'identifier' && !this.isConstant(origin, node)),
    );
    if (odd) origin.refuse(odd, `evaluating ${name} at each use could give another value or object each time`);
    return { statement, expression: value, type: annotated(declarator?.child('type')) };
  }

  callOf(use: SyntaxNode): Call | undefined {
    const node = use.field === 'function' ? use.parent : undefined;
    const list = node?.child('arguments');
    if (!node || list?.type !== 'arguments') return undefined;
    const isRegular =
      !node.child('type_arguments') &&
      !list.ofType('spread_element') &&
      !node.hasToken('?.') &&
      !node.child('optional_chain');
    return { node, args: isRegular ? list.children.map((argument) => ({ node: argument })) : undefined };
  }

  takesExpression = (use: SyntaxNode): boolean =>
    !lineage(use)
      .slice(1, 3)
      .some(({ type }) => type === 'decorator') && !(use.field === 'name' && use.parent?.type.startsWith('jsx_'));

  precedenceOf(node: SyntaxNode): number {
    if (node.type === 'new_expression' && !node.child('arguments')) return Level.postfix;
    return node.type === 'binary_expression'
      ? (binaryLevels.get(operatorOf(node)) ?? 0)
      : (levels[node.type] ?? tightest);
  }

  fitted(piece: Piece, slot: SyntaxNode): string | undefined {
    const { parent, field, type } = slot;
    const { text } = piece;
    if (!parent) return undefined;
    if (type === 'shorthand_property_identifier')
      return text === slot.text ? text : `${slot.text}: ${parenthesised(piece, piece.precedence === Level.sequence)}`;
    const leads = lineage(slot).filter(({ start }) => start === slot.start);
    const startsStatement = leads.some((node) => node.type === 'expression_statement');
    const looksLikeBlock =
      /^(?:\{|(?:async )?function\b|class\b)/.test(text) &&
      (startsStatement || leads.some((node) => node.field === 'body' || node.parent?.type === 'export_statement'));
    const isAccessed = field === 'object' || field === 'function' || field === 'constructor';
    // `a?.b` would skip what follows it, and a method would be called on its object.
    const changesAccess =
      isAccessed && (text.includes('?.') || /^\d/.test(text) || (field === 'constructor' && text.includes('(')));
    const isMethod = field === 'function' && /[\w$\]]\??\.[\w$]+$|\]$/.test(text) && piece.precedence === tightest;
    const written = isMethod
      ? `(0, ${text})`
      : parenthesised(piece, piece.precedence < this.neededAt(slot, piece) || looksLikeBlock || changesAccess);
    const previous = startsStatement
      ? leads
          .find((node) => node.type === 'expression_statement')
          ?.parent?.children.findLast(({ end }) => end <= slot.start)
      : undefined;
    // Without a semicolon, the line before would run on into this one.
    const runsOn =
      previous &&
      /^(?:expression_statement|(?:lexical|variable)_declaration|(?:im|ex)port_statement)$/.test(previous.type) &&
      !previous.text.endsWith(';');
    return runsOn && /^[([`+\-/<]/.test(written) ? `;${written}` : written;
  }

  isLiteral = (node: SyntaxNode): boolean =>
    literals.has(node.type) ||
    (node.type === 'template_string' && !node.text.includes('${')) ||
    (node.type === 'unary_expression' && node.last?.type === 'number');

  mayCountAsMissing = (argument: SyntaxNode): boolean => !this.isLiteral(argument) || argument.text === 'undefined';

  isFixed(draft: Draft, node: SyntaxNode): boolean {
    const local = localAt(node, node.text);
    if (local) return !namesIn(holderOf(node, local)).some((other) => other.text === node.text && isWrite(other));
    const meaning = meaningOf(this.modules, draft, node.text);
    if (!meaning?.name || !this.modules.drafts.has(meaning.module)) return true;
    return !this.modules.declarations(this.modules.drafts.get(meaning.module)).get(meaning.name)?.isMutable;
  }

  hasEffect = (node: SyntaxNode): boolean => effects.has(node.type) || operatorOf(node) === 'delete';

  isDeferred({ parent, field }: SyntaxNode): boolean {
    if (parent?.type === 'ternary_expression') return field !== 'condition';
    if (parent?.type === 'binary_expression') return field === 'right' && /^(?:&&|\|\||\?\?)$/.test(operatorOf(parent));
    return (field === 'arguments' || field === 'index') && (parent?.text.includes('?.') ?? false);
  }

  passed(
    argument: Piece & { node?: SyntaxNode },
    { type, isOptional }: Parameter,
    use: SyntaxNode | undefined,
    spell: Spell,
  ): Piece | undefined {
    const { node } = argument;
    if (!use) return argument;
    if (
      isWrite(use) ||
      lineage(use).some((outer) => outer.type === 'type_query') ||
      (use.field === 'name' && use.type === 'identifier')
    )
      return undefined;
    if (!type || !this.isTyped) return argument;
    const isLiteral = !node || this.isLiteral(node);
    const holder = use.parent?.type ?? '';
    const isTested =
      /^(?:ternary|unary)_expression$/.test(holder) ||
      (holder === 'binary_expression' && !/^[-+*/%<>]|^[&|^]$/.test(operatorOf(use.parent ?? use)));
    const isLoose = /^(?:any|unknown)$/.test(type.text);
    const needsContext =
      !node || /^(?:object|array|arrow_function|function_expression|null|undefined|new_expression)$/.test(node.type);
    const mayBeAbsent = isOptional && !isLoose;
    const isOnlyHandedOn = holder === 'arguments' || holder === 'template_substitution';
    const needsType = isLoose
      ? !isOnlyHandedOn || type.text === 'any'
      : needsContext || ((isLiteral || type.type === 'union_type') && isTested);
    // A cast hides the narrowing that a test of the parameter gave.
    if (needsType && !isLoose && isTested && !isLiteral) return undefined;
    return needsType ? (mayBeAbsent || type.text === 'unknown' ? undefined : cast(argument, spell(type))) : argument;
  }

  returned(piece: Piece, { type, expression }: Template, slot: SyntaxNode, spell: Spell): Piece {
    if (
      !type ||
      !this.isTyped ||
      type.type === 'type_predicate_annotation' ||
      slot.parent?.type === 'expression_statement'
    )
      return piece;
    const inner = withoutParentheses(expression);
    const isCompared =
      this.isLiteral(inner) && slot.parent?.type === 'binary_expression' && /^[=!]=/.test(operatorOf(slot.parent));
    const isEvident =
      (primitive.test(type.text) && !isCompared) ||
      (inner.type === 'new_expression' && inner.child('constructor')?.text === type.text);
    return isEvident ? piece : cast(piece, spell(type));
  }

  literal({ callable }: Template, body: string, spell: Spell): string {
    const partOf = (field: string): string =>
      [callable?.child(field) ?? []]
        .flat()
        .map((node) => spell(node))
        .join('');
    const parameters = callable?.child('parameters');
    const untyped = (): string =>
      `(${parameters?.children
        .map((one) =>
          [one.child('pattern') ?? one, one.child('value') ?? []]
            .flat()
            .map((node) => spell(node))
            .join(' = '),
        )
        .join(', ')})`;
    const list = !parameters ? `(${partOf('parameter')})` : this.isTyped ? spell(parameters) : untyped();
    const signature = this.isTyped ? partOf('type_parameters') + list + partOf('return_type') : list;
    return `(${callable?.hasToken('async') ? 'async ' : ''}${signature} => ${body.startsWith('{') ? `(${body})` : body})`;
  }

  statementLedBy(call: SyntaxNode): SyntaxNode | undefined {
    const holder =
      call.parent?.type === 'variable_declarator' && call.parent.parent?.allOfType('variable_declarator').length === 1
        ? call.parent.parent
        : call.parent;
    const isLed = /^(?:return_statement|expression_statement|lexical_declaration)$/.test(holder?.type ?? '');
    return isLed && holder?.parent?.type === 'statement_block' ? holder : undefined;
  }

  variable(draft: Draft, name: string, { type, isOptional }: Parameter, value: string, spell: Spell): string {
    const annotation =
      type && this.isTyped && !primitive.test(type.text) ? `: ${spell(type)}${isOptional ? ' | undefined' : ''}` : '';
    return `const ${name}${annotation} = ${value}${/;\s*$/m.test(draft.text) ? ';' : ''}`;
  }

  private neededAt(slot: SyntaxNode, { text, precedence }: Piece): number {
    const { parent, field } = slot;
    if (
      !parent ||
      /^(?:parenthesized_expression|expression_statement|return_statement|template_substitution)$/.test(parent.type)
    )
      return Level.sequence;
    if (
      /^(?:object|function|constructor)$/.test(field) ||
      /^(?:non_null_expression|extends_clause|class_heritage)$/.test(parent.type)
    )
      return Level.access;
    if (parent.type === 'ternary_expression') return field === 'condition' ? Level.conditional + 1 : Level.assignment;
    if (parent.type === 'as_expression' || parent.type === 'satisfies_expression') return Level.unary;
    if (levels[parent.type] === Level.unary) return /^[-+]/.test(text) ? tightest : Level.unary;
    if (parent.type !== 'binary_expression') return Level.assignment;
    const operator = operatorOf(parent);
    const level = binaryLevels.get(operator) ?? tightest;
    if (operator === '**') return field === 'left' ? Level.postfix : level;
    if (field === 'right' && /^[-+]$/.test(operator) && text.startsWith(operator)) return tightest;
    // `??` does not mix with `||` and `&&`.
    const isMixed = operator === '??' && precedence > level && precedence <= level + 2;
    return isMixed ? tightest : level + (field === 'right' ? 1 : 0);
  }

  /** An object's properties may change, so only those of globals, enums and namespaces count. */
  private isConstant(origin: Draft, node: SyntaxNode): boolean {
    const meaning = meaningOf(this.modules, origin, node.text);
    const declaration =
      meaning?.name && this.modules.drafts.has(meaning.module)
        ? this.modules.declarations(this.modules.drafts.get(meaning.module)).get(meaning.name)
        : undefined;
    if (!meaning) return /^(?:Math|Number|Symbol|Object|Array|Infinity|NaN)$/.test(node.text);
    if (node.field !== 'object') return !declaration?.isMutable;
    return declaration?.statements.every((one) => declarationIn(one).type === 'enum_declaration') ?? false;
  }

  private functionTemplate(origin: Draft, statement: SyntaxNode, callable: SyntaxNode, hasOwnType: boolean): Template {
    const body = callable.child('body');
    const only = body?.type === 'statement_block' && body.children.length === 1 ? body.first : undefined;
    const expression =
      body?.type === 'statement_block' ? (only?.type === 'return_statement' ? only.first : undefined) : body;
    if (!expression || callable.type.startsWith('generator'))
      return origin.refuse(callable, 'its body is not a single expression');
    if (hasOwnType)
      origin.refuse(statement, 'its parameters take their types from its annotation, which would be lost');
    const isOwn = (node: SyntaxNode): boolean =>
      !lineage(node).some(
        (outer) =>
          outer !== callable &&
          contains(callable, outer) &&
          (outer.type === 'class_body' || (functionTypes.has(outer.type) && outer.type !== 'arrow_function')),
      );
    const selfName = callable.type === 'function_expression' ? callable.child('name')?.text : undefined;
    const bound = descendants(callable).find(
      (node) =>
        (/^(?:this|arguments|new\.target|import\.meta|__dirname|__filename|exports|module\.exports)$/.test(node.text) &&
          (isOwn(node) || !/^(?:this|arguments|new\.target)$/.test(node.text)) &&
          node.type !== 'property_identifier' &&
          !/string|^arguments$/.test(node.type)) ||
        (node.text === selfName && contains(expression, node)),
    );
    if (bound) origin.refuse(bound, `${bound.text} would mean something else at a call`);
    const path = descendants(callable).find(
      ({ text, type }) => type === 'call_expression' && /^(?:import|require)\(['"`]\./.test(text),
    );
    if (path) origin.refuse(path, 'this relative path depends on the file that it is in');
    const written = callable.child('parameters')?.children ?? callable.childrenIn('parameter');
    const names = namesIn(expression);
    const parameters = written.map((node): Parameter => {
      const name = (node.child('pattern') ?? node.child('left') ?? node).text;
      const uses = names.filter(
        (use) =>
          use.text === name && use.type !== 'type_identifier' && !contains(expression, localAt(use, name) ?? use),
      );
      const type = annotated(node.child('type'));
      return {
        name,
        uses,
        type,
        fallback: node.child('value') ?? node.child('right'),
        isOptional: node.type === 'optional_parameter' || !isTypeScript(origin.key),
      };
    });
    const type = annotated(callable.child('return_type'));
    // A type guard narrows at its calls; its bare body does so only if it is itself such a test.
    const isPlainTest = /^(?:typeof [\w$]+ ===? (['"])(?:string|number|boolean)\1|[\w$]+ instanceof [\w$]+)$/.test(
      expression.text,
    );
    const isGuard =
      type !== undefined &&
      /^(?:type_predicate|asserts)_annotation$/.test(type.type) &&
      !(isPlainTest && parameters.every((one) => one.type?.text !== 'any'));
    const isOpaque =
      isGuard ||
      callable.hasToken('async') ||
      callable.child('type_parameters') !== undefined ||
      parameters.some(({ name }) => !/^[\w$]+$/.test(name));
    return { statement, expression, type, callable, parameters, isOpaque };
  }
}
