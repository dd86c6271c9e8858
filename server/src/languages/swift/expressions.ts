import { Flag, none, type Expr } from '../../facts/facts';
import { joinText } from '../kit/dynamic';
import type { Reader, Rule, Rules } from '../kit/reader';
import {
  assignment,
  block,
  collection,
  conditional,
  each,
  firstChild,
  lastChild,
  leaf,
  list,
  literal,
  skip,
} from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { isType, typeIn } from './types';

/** What `\.name` is a member of. */
export const keyPathRoot = 'key path';

/** A body of one expression returns it. */
export function readStatements(reader: Reader, body: SyntaxNode | undefined): void {
  const statements = body?.ofType('statements')?.children;
  const only = statements?.length === 1 ? reader.visit(statements[0]) : void reader.visitChildren(body);
  if (only) reader.returns(only);
}

export function bindPattern(reader: Reader, pattern: SyntaxNode, value: Expr, binds = false): void {
  const isBinding = binds || pattern.ofType('value_binding_pattern') !== undefined;
  const parts = pattern.allOfType('pattern');
  const name = pattern.child('bound_identifier') ?? pattern.allOfType('simple_identifier').at(-1);
  const type = pattern.hasToken('as') ? typeIn(reader, pattern) : undefined;
  const whole = type ? reader.expr('cast', pattern, value, [type]) : value;
  const isCase = name && pattern.hasToken('.');
  if (name && !isCase && (isBinding || name.field !== '')) reader.declare('variable', name, name).values = [whole];
  const source = isCase ? reader.expr('special', name, reader.member(whole, name), none, 'payload') : whole;
  parts.forEach((part, i) =>
    bindPattern(
      reader,
      part,
      isCase || parts.length > 1 ? reader.expr('part', part, source, none, String(i)) : source,
      isBinding,
    ),
  );
}

/** The conditions of `if`, `guard` and `while`, which may bind names, and the code that they guard. */
const readConditions: Rule = (node, reader) => {
  const { children } = node;
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    const equals = children.findIndex((other, j) => j > i && other.type === '=');
    const isPattern = child.field === 'bound_identifier' || child.type === 'pattern';
    const isOwn = equals > 0 && !reader.source.slice(child.end, children[equals].start).includes(',');
    if (child.field === 'bound_identifier') {
      const value = isOwn ? reader.read(children[equals + 1]) : reader.name(child);
      const isWhole = !isOwn || !reader.source.slice(child.end, children[equals].start).includes(')');
      reader.declare('variable', child, child).values = isWhole ? [value] : none;
      if (isOwn) i = equals + 1;
    } else if (isPattern) bindPattern(reader, child, reader.expr('unknown', child), true);
    else if (child.type !== 'simple_identifier' || reader.source[child.start - 1] !== '.') reader.visit(child);
  }
};

/** The grammar reads `a + b.c()` as `(a + b).c()`, and `!a.b` as `(!a).b`. */
function readOperand(reader: Reader, node: SyntaxNode | undefined): Expr {
  const right =
    node?.child('rhs') ??
    (node?.type === 'prefix_expression' && node.first?.type !== '.' ? node.child('target') : undefined);
  if (!right) return reader.read(node);
  reader.visit(node?.child('lhs'));
  return readOperand(reader, right);
}

/** In `#selector(move(_:to:))` one node holds the labels of all the arguments. */
function readArgument(reader: Reader, node: SyntaxNode): Expr[] {
  const labels = node.childrenIn('reference_specifier');
  if (labels.length === 0) return [reader.read(node)];
  return labels.map((label) => {
    const value = reader.expr('unknown', label);
    return label.text === '_' ? value : reader.expr('keyword', label, value, none, label.text);
  });
}

const readCall: Rule = (node, reader) => {
  const callee = node.type === 'constructor_expression' ? reader.readType(node.first) : readOperand(reader, node.first);
  const suffix = node.last?.children ?? none;
  const args = suffix.flatMap((part) =>
    part.type === 'value_arguments'
      ? part.children.flatMap((argument) => readArgument(reader, argument))
      : part.type === 'lambda_literal'
        ? [reader.read(part)]
        : [],
  );
  if (!callee) return undefined;
  return suffix[0]?.hasToken('[') ? reader.expr('index', node, callee, args) : reader.call(node, callee, args);
};

const readLambda: Rule = (node, reader) => {
  const decl = reader.declare('function', undefined, node);
  reader.within(decl, () => {
    const named = node.child('type')?.ofType('lambda_function_type_parameters')?.children;
    for (const parameter of named ?? none)
      reader.declare('parameter', parameter.first, parameter).type = typeIn(reader, parameter);
    const count = named ? 0 : node.text.includes('$1') ? 2 : 1;
    for (let i = 0; i < count; i++) reader.declare('parameter', `$${i}`, node, { flags: Flag.Optional });
    const statements = node.ofType('statements')?.children ?? none;
    const values = statements.map((statement) => reader.visit(statement));
    if (values.length === 1 && values[0]) reader.returns(values[0]);
  });
  return reader.declExpr(node, decl);
};

export const expressionRules: Rules = {
  simple_identifier: (node, reader) => (node.text === 'Self' ? reader.expr('this', node) : reader.name(node)),
  self_expression: leaf('this'),
  super_expression: leaf('super'),
  navigation_expression: (node, reader) => {
    const [target, name] = [readOperand(reader, node.child('target')), node.child('suffix')?.child('suffix')];
    if (name?.type === 'integer_literal') return reader.expr('part', node, target, none, name.text);
    return !name || name.text === 'self' ? target : reader.member(target, name);
  },
  // `.name` is a member of whatever type is expected.
  prefix_expression: (node, reader) => {
    const operand = node.child('target');
    if (node.first?.type !== '.' || operand?.type !== 'simple_identifier') return reader.visit(operand);
    return reader.member(reader.expr('special', node, undefined, none, 'expected'), operand);
  },
  ...each('call_expression constructor_expression', readCall),
  value_argument: (node, reader) => {
    const [label, value] = [node.child('name'), reader.read(node.child('value'))];
    return label ? reader.expr('keyword', node, value, none, label.text) : value;
  },
  lambda_literal: readLambda,
  ...each('postfix_expression directly_assignable_expression', firstChild),
  ...each('try_expression await_expression', lastChild),
  tuple_expression: (node, reader) => {
    const values = reader.readAll(node.childrenIn('value'));
    return values.length === 1 ? values[0] : reader.expr('tuple', node, undefined, values);
  },
  as_expression: (node, reader) =>
    reader.expr('cast', node, reader.read(node.first), reader.readTypes(node.children.filter(isType))),
  nil_coalescing_expression: list('union'),
  ternary_expression: conditional('condition', 'if_true', 'if_false'),
  assignment: assignment('target', 'result'),
  array_literal: collection('Array'),
  line_string_literal: (node, reader) =>
    joinText(
      reader,
      node,
      node.children.map((part) =>
        part.field === 'interpolation' ? reader.read(part.child('value')) : reader.string(part, part.text),
      ),
    ),
  integer_literal: (node, reader) => reader.number(node, 'Int'),
  real_literal: literal('Double'),
  boolean_literal: literal('Bool'),
  control_transfer_statement: (node, reader) =>
    node.child('result') && node.hasToken('return')
      ? reader.returns(reader.read(node.child('result')))
      : reader.visitChildren(node),
  guard_statement: readConditions,
  ...each('if_statement while_statement', (node, reader) => reader.block(() => readConditions(node, reader))),
  statements: block,
  for_statement: (node, reader) =>
    reader.block(() => {
      const element = reader.expr('element', node, reader.read(node.child('collection')));
      const item = node.child('item');
      if (item) bindPattern(reader, item, element, true);
      for (const child of node.children) if (child.field === '') reader.visit(child);
    }),
  switch_statement: (node, reader) => {
    const subject = reader.read(node.child('expr'));
    for (const entry of node.allOfType('switch_entry')) {
      reader.block(() =>
        entry.children.forEach((part) =>
          part.type === 'switch_pattern' && part.first ? bindPattern(reader, part.first, subject) : reader.visit(part),
        ),
      );
    }
  },
  catch_block: (node, reader) =>
    reader.block(() => {
      const pattern = node.child('error');
      if (pattern) bindPattern(reader, pattern, reader.expr('unknown', node));
      else reader.declare('variable', 'error', node);
      reader.visit(node.ofType('statements'));
    }),
  key_path_expression: (node, reader) =>
    node.first?.type === 'type_identifier'
      ? reader.expr('instance', node, reader.mark(reader.name(node.first), 'type'))
      : reader.expr('special', node, undefined, none, keyPathRoot),
  capture_list: skip,
};
