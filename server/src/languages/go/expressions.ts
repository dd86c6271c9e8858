import type { Expr } from '../../facts/facts';
import { unescape } from '../kit/escapes';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as rule from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

/** The prelude's names for the types that Go writes with keywords and brackets. */
export const Container = { slice: 'slice', map: 'table', channel: 'channel' } as const;

export function stringValue(node: SyntaxNode): string {
  const inner = node.text.slice(1, -1);
  return node.type === 'raw_string_literal' ? inner : unescape(inner);
}

/** One value for each of `count` names, also from a call with several results or a `value, ok` form. */
export function valuesFor(count: number, nodes: readonly SyntaxNode[] | undefined, reader: Reader): readonly Expr[] {
  const values = reader.readAll(nodes);
  if (!nodes || count < 2 || values.length !== 1) return values;
  const [whole] = values;
  if (whole.kind !== 'call') return [whole, reader.literal(nodes[0], 'bool')];
  return Array.from({ length: count }, (_, i) => reader.expr('part', nodes[0], whole, undefined, String(i)));
}

const container =
  (name: string, ...fields: string[]): Rule =>
  (node, reader) =>
    reader.builtin(node, name, reader.readTypes(fields.flatMap((field) => node.child(field) ?? [])));

const containerName = (type: Expr): string => (type.target?.kind === 'builtin' ? type.target.name : '');

/** Nested literals may leave out their type, which is then the outer one's key or element type. */
function readLiteral(body: SyntaxNode, type: Expr, reader: Reader): Expr {
  const isContainer = containerName(type) !== '';
  const part = (element: SyntaxNode | undefined, role: 'key' | 'value'): Expr => {
    const node = element?.type === 'literal_element' ? element.first : element;
    if (node?.type !== 'literal_value') return reader.read(node);
    const written = isContainer ? type.args.at(role === 'key' ? 0 : -1) : undefined;
    return readLiteral(node, written ?? reader.expr('special', node, type, undefined, `${role} type`), reader);
  };
  let self: Expr | undefined;
  const args = body.children.map((element) => {
    const keyNode = element.child('key')?.first;
    if (!keyNode) return part(element, 'value');
    if (keyNode.type === 'identifier' && !isContainer) {
      self ??= reader.expr('instance', body, type);
      reader.mark(reader.expr('member', keyNode, self, undefined, keyNode.text), 'write');
      return reader.expr('keyword', keyNode, part(element.child('value'), 'value'), undefined, keyNode.text);
    }
    const key = part(keyNode, 'key');
    return reader.expr(
      'keyword',
      keyNode,
      part(element.child('value'), 'value'),
      [key],
      key.kind === 'string' ? key.name : '',
    );
  });
  return reader.construct(body.parent?.type === 'composite_literal' ? body.parent : body, type, args);
}

const compositeLiteral: Rule = (node, reader) => {
  const type = reader.readType(node.child('type'));
  const body = node.child('body');
  return type && body && readLiteral(body, type, reader);
};

/** Whether this is certainly a value: the grammar cannot tell `table[key](x)` from `generic[Type](x)`. */
function isValue(node: SyntaxNode | undefined, reader: Reader): boolean {
  switch (node?.type) {
    case 'identifier':
    case 'type_identifier':
    case 'package_identifier': {
      const kind = reader.scope.visible(node.text)?.kind;
      return kind === 'variable' || kind === 'parameter' || kind === 'constant';
    }
    case 'selector_expression':
      return node.first?.type !== 'identifier' || isValue(node.first, reader);
    case 'unary_expression':
      return node.child('operator')?.text !== '*' || isValue(node.child('operand'), reader);
    case 'qualified_type':
    case 'type_elem':
    case 'pointer_type':
    case 'generic_type':
      return isValue(node.first, reader);
    default:
      return node !== undefined && !node.type.endsWith('_type');
  }
}

/** `head[inside]` in front of arguments. */
function readSubscripted(
  node: SyntaxNode,
  head: SyntaxNode | undefined,
  inside: readonly SyntaxNode[],
  reader: Reader,
): Expr {
  const target = reader.read(head);
  if (isValue(head, reader) || inside.some((part) => isValue(part, reader))) {
    return reader.expr('index', node, target, reader.readAll(inside));
  }
  return reader.apply(node, target, reader.readTypes(inside));
}

function readCallee(node: SyntaxNode, reader: Reader): Expr {
  const callee = node.child('function');
  const typeArguments = node.child('type_arguments');
  if (typeArguments) return readSubscripted(node, callee, typeArguments.children, reader);
  if (callee?.type !== 'index_expression') return reader.read(callee);
  return readSubscripted(callee, callee.child('operand'), callee.childrenIn('index'), reader);
}

const call: Rule = (node, reader) => {
  const args = node.child('arguments')?.children ?? [];
  const callee = node.child('function');
  const name = callee?.type === 'identifier' ? callee.text : '';
  if ((name === 'new' || name === 'make') && args.length > 0 && !reader.scope.visible(name)) {
    if (isValue(args[0], reader)) return reader.read(args[0]);
    const [type] = reader.readTypes([args[0]]);
    reader.readAll(args.slice(1));
    return reader.construct(node, type, []);
  }
  return reader.call(node, readCallee(node, reader), reader.readAll(args));
};

const conversion: Rule = (node, reader) => {
  const type = node.child('type');
  if (type?.type !== 'generic_type') return rule.cast('operand', 'type')(node, reader);
  const callee = readSubscripted(type, type.child('type'), type.child('type_arguments')?.children ?? [], reader);
  return reader.call(node, callee, [reader.read(node.child('operand'))]);
};

const unary: Rule = (node, reader) => {
  const operator = node.child('operator')?.text ?? '';
  const operand = reader.read(node.child('operand'));
  // A pointer has the members of what it points to.
  if (operator === '&' || operator === '*') return operand;
  return operator === '<-'
    ? reader.expr('element', node, operand)
    : reader.expr('operator', node, undefined, [operand], operator);
};

const typeUnion: Rule = (node, reader) =>
  node.children.length === 1 ? reader.read(node.first) : rule.list('union')(node, reader);

export const expressionRules: Rules = {
  ...rule.each('identifier type_identifier package_identifier', (node, reader) => {
    const { text } = node;
    return text === '_' ? undefined : reader.name(node, text);
  }),
  selector_expression: rule.member('operand', 'field'),
  qualified_type: rule.member('package', 'name'),
  call_expression: call,
  type_conversion_expression: conversion,
  type_assertion_expression: rule.cast('operand', 'type'),
  composite_literal: compositeLiteral,
  index_expression: rule.index('operand', 'index'),
  slice_expression: (node, reader) =>
    reader.expr('operator', node, undefined, reader.readAll(node.children).slice(0, 1), '[:]'),
  unary_expression: unary,
  binary_expression: rule.binary,
  variadic_argument: rule.wrap('spread'),
  ...rule.each('parenthesized_expression parenthesized_type pointer_type negated_type', rule.firstChild),
  ...rule.each('interpreted_string_literal raw_string_literal', (node, reader) =>
    reader.string(node, stringValue(node)),
  ),
  int_literal: rule.number('int'),
  ...rule.each('iota rune_literal', rule.literal('int')),
  ...rule.each('float_literal imaginary_literal', rule.literal('float64')),
  ...rule.each('true false', rule.literal('bool')),
  nil: rule.leaf('null'),

  // Outside a type, this is `new(items[i])`.
  generic_type: (node, reader) =>
    reader.inType
      ? reader.apply(node, reader.read(node.child('type')), reader.readTypes(node.child('type_arguments')?.children))
      : readSubscripted(node, node.child('type'), node.child('type_arguments')?.children ?? [], reader),
  type_instantiation_expression: (node, reader) => readSubscripted(node, node.first, node.children.slice(1), reader),
  ...rule.each('type_elem type_constraint', typeUnion),
  ...rule.each('slice_type implicit_length_array_type', container(Container.slice, 'element')),
  array_type: (node, reader) => {
    reader.readValue(node.child('length'));
    return container(Container.slice, 'element')(node, reader);
  },
  map_type: container(Container.map, 'key', 'value'),
  channel_type: container(Container.channel, 'value'),
};
