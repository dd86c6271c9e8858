import type { Expr } from '../../facts/facts';
import { unescape } from '../kit/escapes';
import { appendToPath } from '../kit/appending';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as rule from '../kit/rules';
import { SyntaxNode } from '../kit/syntax-node';
import { readAnonymousClass } from './declarations';
import { ReturnsNothing, ReturnsValue } from '../jvm/flags';
import { primitive, Standard } from '../jvm/standard';
import { arrayOf, countDimensions, readParameters, typeChildOf } from './syntax';

/** `Outer.this` and `Base.super` keep the named type as their target. */
function readReceiver(node: SyntaxNode, reader: Reader): Expr | undefined {
  const object = node.child('object');
  if (!object) return undefined;
  const qualified = node.children.find((child) => child.type === 'super' && child !== object);
  return qualified
    ? reader.expr('special', qualified, reader.readType(object), undefined, 'super')
    : reader.read(object);
}

const fieldAccess: Rule = (node, reader) => {
  const field = node.child('field');
  if (field?.type === 'this')
    return reader.expr('special', field, reader.readType(node.child('object')), undefined, 'this');
  const receiver = readReceiver(node, reader);
  return receiver && field && reader.member(receiver, field);
};

/** A name, or a record pattern's qualified name, which is respelt as one word. */
const identifier: Rule = (node, reader) => {
  const { text } = node;
  if (!text.includes('.')) return reader.name(node, text);
  let named: Expr | undefined;
  let start = node.start;
  for (const word of text.split('.')) {
    const step = new SyntaxNode(reader.source, node.type, '', node, start, start + word.length, node.line, node.line);
    named = named ? reader.member(named, step) : reader.name(step);
    start = step.end + 1;
  }
  return named;
};

const methodCall: Rule = (node, reader) => {
  const receiver = readReceiver(node, reader);
  const name = node.child('name');
  if (!name) return undefined;
  // After other statements, a constructor's call is respelt as a method's.
  if (name.text === 'super' || name.text === 'this')
    return reader.construct(node, reader.name(name), reader.readAll(node.child('arguments')?.children));
  const callee = receiver ? reader.member(receiver, name) : reader.name(name);
  const typeArguments = reader.readTypes(node.child('type_arguments')?.children);
  return reader.call(
    node,
    reader.apply(node, callee, typeArguments),
    reader.readAll(node.child('arguments')?.children),
  );
};

const creation: Rule = (node, reader) => {
  const typeNode = node.child('type');
  const outer =
    node.first?.field === '' && !node.first.type.endsWith('annotation') ? reader.read(node.first) : undefined;
  const inner = typeNode?.type === 'generic_type' ? typeNode.first : typeNode;
  const type = outer && inner ? reader.member(outer, inner) : reader.readType(typeNode);
  if (!type) return undefined;
  const created = reader.construct(node, type, reader.readAll(node.child('arguments')?.children));
  const body = node.ofType('class_body');
  if (!body) return created;
  const decl = readAnonymousClass(body, type, reader);
  // Only a direct use or a `var` sees an anonymous class's own members.
  const keepsType = node.field === 'object' || node.parent?.parent?.child('type')?.text === 'var';
  return keepsType ? reader.expr('cast', node, created, [reader.declExpr(body, decl)]) : created;
};

const arrayCreation: Rule = (node, reader) => {
  const element = reader.readType(node.child('type'));
  for (const size of node.allOfType('dimensions_expr')) reader.visitChildren(size);
  const value = node.child('value') ? reader.read(node.child('value')) : reader.literal(node, Standard.array);
  return element && reader.expr('cast', node, value, [arrayOf(element, countDimensions(node), node, reader)]);
};

const statementExpressions = new Set([
  'method_invocation',
  'object_creation_expression',
  'assignment_expression',
  'update_expression',
]);

const lambda: Rule = (node, reader) => {
  const body = node.child('body');
  const decl = reader.declare('function', undefined, node, { body });
  reader.within(decl, () => {
    readParameters(node.child('parameters'), reader);
    if (body?.type === 'block') reader.visitChildren(body);
    else reader.returns(reader.read(body));
  });
  if (body?.type !== 'block') decl.flags |= statementExpressions.has(body?.type ?? '') ? 0 : ReturnsValue;
  else if (decl.values.length > 0) decl.flags |= ReturnsValue;
  else if (body.last?.type !== 'throw_statement') decl.flags |= ReturnsNothing;
  return reader.declExpr(node, decl);
};

/** `Type::method` is a member that is read, though it names a method; `Type::new` names the type. */
const methodReference: Rule = (node, reader) => {
  if (node.hasToken('new') || !node.last || node.last === node.first) {
    return reader.expr('special', node, reader.readType(node.first), undefined, '::new');
  }
  const isType = node.first?.type.includes('type');
  const receiver = (isType ? reader.readType(node.first) : undefined) ?? reader.read(node.first);
  return reader.expr('special', node, reader.member(receiver, node.last), undefined, '::');
};

const string: Rule = (node, reader) => {
  const { text } = node;
  return reader.string(node, unescape(text.startsWith('"""') ? text.slice(3, -3).trim() : text.slice(1, -1)));
};

const cast: Rule = (node, reader) => {
  const types = reader.readTypes(node.childrenIn('type'));
  const type = types.length === 1 ? types : [reader.expr('intersection', node, undefined, types)];
  return reader.expr('cast', node, reader.read(node.child('value')), type);
};

const assignment: Rule = (node, reader) => {
  const left = node.child('left');
  const target = reader.read(left);
  const operator = node.child('operator')?.text.slice(0, -1) ?? '';
  const right = reader.read(node.child('right'));
  const appended = appendToPath(reader, node, target, right);
  if (appended) return appended;
  const value = operator === '' ? right : reader.expr('operator', node, undefined, [target, right], operator);
  const local = left?.type === 'identifier' ? reader.scope.visible(left.text) : undefined;
  if (local?.kind === 'variable' && local.type && operator === '') reader.addValue(local, value);
  return reader.assign(node, target, value);
};

const classLiteral: Rule = (node, reader) =>
  reader.expr('instance', node, reader.builtin(node, Standard.class, reader.readTypes(node.children)));

const scopedType: Rule = (node, reader) => {
  const scope = reader.read(node.first);
  return node.last && reader.member(scope, node.last);
};

const numberOf =
  (suffix: RegExp, withSuffix: string, without: string): Rule =>
  (node, reader) =>
    reader.number(node, primitive(suffix.test(node.text) ? withSuffix : without));

export const expressionRules: Rules = {
  ...rule.each('identifier type_identifier', identifier),
  ...rule.each('scoped_identifier scoped_type_identifier', scopedType),
  this: rule.leaf('this'),
  super: rule.leaf('super'),
  field_access: fieldAccess,
  method_invocation: methodCall,
  object_creation_expression: creation,
  explicit_constructor_invocation: (node, reader) => {
    reader.visit(node.child('object'));
    const keyword = node.child('constructor');
    return keyword && reader.construct(node, reader.name(keyword), reader.readAll(node.child('arguments')?.children));
  },
  array_creation_expression: arrayCreation,
  ...rule.each('array_initializer element_value_array_initializer', rule.collection(Standard.array)),
  array_access: rule.index('array', 'index'),
  lambda_expression: lambda,
  method_reference: methodReference,
  cast_expression: cast,
  assignment_expression: assignment,
  update_expression: (node, reader) => reader.mark(reader.read(node.first), 'write'),
  binary_expression: rule.binary,
  unary_expression: (node, reader) =>
    reader.expr('operator', node, undefined, [reader.read(node.child('operand'))], node.child('operator')?.text),
  ternary_expression: rule.conditional('condition', 'consequence', 'alternative'),
  parenthesized_expression: rule.firstChild,
  class_literal: classLiteral,
  string_literal: string,
  ...rule.each(
    'decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal',
    numberOf(/l$/i, 'long', 'int'),
  ),
  ...rule.each('decimal_floating_point_literal hex_floating_point_literal', numberOf(/f$/i, 'float', 'double')),
  character_literal: rule.literal(primitive('char')),
  ...rule.each('true false', rule.literal(primitive('boolean'))),
  null_literal: rule.leaf('null'),

  ...rule.each('integral_type floating_point_type boolean_type void_type', (node, reader) =>
    reader.builtin(node, primitive(node.text || 'void')),
  ),
  generic_type: (node, reader) =>
    reader.apply(node, reader.read(node.first), reader.readTypes(node.ofType('type_arguments')?.children)),
  array_type: (node, reader) => arrayOf(reader.read(node.child('element')), countDimensions(node), node, reader),
  annotated_type: rule.lastChild,
  wildcard: (node, reader) =>
    typeChildOf(node) ? reader.read(node.last) : reader.expr('special', node, undefined, undefined, '?'),
};
