import { childrenNamed, has, none, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { block, each, firstChild, lastChild, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { wasWrapped } from './declarators';
import { CFlag } from './flags';

/** Reads a value of the given type. In braces, `.field = value` assigns to that type's field. */
export function readInitializer(node: SyntaxNode, type: Expr | undefined, reader: Reader): Expr | undefined {
  if (node.type !== 'initializer_list') return reader.visit(node);
  readDesignated(node, type && reader.expr('instance', node, type), reader);
  return undefined;
}

function readDesignated(list: SyntaxNode, whole: Expr | undefined, reader: Reader): void {
  for (const item of list.children) {
    let target = whole;
    const designators = item.type === 'initializer_pair' ? item.childrenIn('designator') : none;
    for (const designator of designators) {
      if (!designator.type.startsWith('field')) reader.visit(designator);
      else if (target) target = reader.member(target, designator.first ?? designator);
    }
    const value = item.type === 'initializer_pair' ? item.child('value') : item;
    if (target && target !== whole) target.use = 'write';
    if (value?.type === 'initializer_list') readDesignated(value, target, reader);
    else if (target && target !== whole) assign(item, target, reader.visit(value), reader);
    else reader.visit(value);
  }
}

/** Only a field that is given a function by name says anything about calls. */
function assign(node: SyntaxNode, target: Expr, value: Expr | undefined, reader: Reader): void {
  if (target.use !== 'none') reader.mark(target, 'write');
  if (target.kind === 'member' && value?.kind === 'name' && value.use === 'read')
    reader.expr('assign', node, target, [value]);
}

const identifier: Rule = (node, reader) => {
  if (node.end === node.start) return undefined;
  const name = reader.name(node);
  if (wasWrapped(node, reader)) {
    reader.afterFile(
      () => (name.decl = childrenNamed(reader.facts.decls[0], name.name).find((decl) => has(decl, CFlag.Wrapped))),
    );
  }
  const local = reader.scope.visible(name.name);
  // Uses of locals make no edges, and there are millions of them in a kernel.
  if (local?.kind === 'variable' || local?.kind === 'parameter') name.use = 'none';
  else if (node.parent?.type === 'ERROR' && reader.source[node.end] === '(') name.use = 'call';
  return name;
};

const callExpression: Rule = (node, reader) => {
  const callee = reader.read(node.child('function'));
  const argumentNodes = node.child('arguments')?.children ?? none;
  const values = argumentNodes.map((argument) => reader.visit(argument));
  // `(T)(x)` is far more often a cast than a call.
  const isCast =
    node.child('function')?.first?.type === 'identifier' && node.first?.type === 'parenthesized_expression';
  if (isCast && callee.use === 'read' && values.length === 1)
    return reader.expr('instance', node, reader.mark(callee, 'type'));
  // Without overloads, arguments matter only as text, such as a URL or the name of a variable.
  const matter =
    values.some((value) => value?.kind === 'string' || value?.kind === 'template') || /getenv|setopt/.test(callee.name);
  return reader.call(
    node,
    callee,
    matter ? values.map((value, i) => value ?? reader.expr('unknown', argumentNodes[i])) : none,
  );
};

export const stringLiteral: Rule = (node, reader) => {
  const { text } = node;
  return reader.string(node, text.slice(text.indexOf('"') + 1, -1));
};

export const expressionRules: Rules = {
  identifier,
  type_identifier: (node, reader) => {
    if (node.end === node.start) return undefined;
    const name = reader.name(node);
    name.use = 'type';
    return name;
  },
  ...each('attribute_specifier attribute_declaration ms_declspec_modifier type_qualifier char_literal', skip),
  ...each('compound_statement for_statement', block),
  parenthesized_expression: firstChild,
  comma_expression: lastChild,
  ...each('pointer_expression update_expression', (node, reader) => reader.visit(node.child('argument'))),
  call_expression: callExpression,
  string_literal: stringLiteral,
  concatenated_string: (node, reader) => reader.expr('template', node, undefined, reader.readAll(node.children)),
  field_expression: (node, reader) => {
    const target = reader.read(node.child('argument'));
    const field = node.child('field');
    return field && reader.member(target, field);
  },
  subscript_expression: (node, reader) => {
    const array = reader.visit(node.child('argument'));
    reader.visit(node.child('index'));
    return array;
  },
  binary_expression: (node, reader) => {
    const left = reader.visit(node.child('left'));
    reader.visit(node.child('right'));
    const operator = node.child('operator')?.type;
    return operator === '+' || operator === '-' ? left : undefined;
  },
  conditional_expression: (node, reader) => {
    const condition = reader.visit(node.child('condition'));
    const first = node.child('consequence') ? reader.visit(node.child('consequence')) : condition;
    const second = reader.visit(node.child('alternative'));
    return first && second ? reader.expr('union', node, undefined, [first, second]) : (first ?? second);
  },
  assignment_expression: (node, reader) => {
    const target = reader.read(node.child('left'));
    assign(node, target, reader.visit(node.child('right')), reader);
    return target;
  },
  cast_expression: (node, reader) => {
    const type = reader.readType(node.child('type'));
    const value = reader.visit(node.child('value'));
    return type && type.kind !== 'unknown' ? reader.expr('instance', node, type) : value;
  },
  compound_literal_expression: (node, reader) => {
    const type = reader.readType(node.child('type'));
    const value = node.child('value');
    if (value) readInitializer(value, type, reader);
    return type && reader.expr('instance', node, type);
  },
  initializer_list: (node, reader) => readInitializer(node, undefined, reader),
};
