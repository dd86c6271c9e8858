import { none, type Expr } from '../../facts/facts';
import { assume, tested, type TestRule } from '../kit/conditions';
import { assignField, assignVariable, joinText, conditionally } from '../kit/dynamic';
import { unescape } from '../kit/escapes';
import { appendToPath } from '../kit/appending';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, firstChild, leaf, list, literal, returns, skip, wrap } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { readType } from './declarations';
import { enclosingType, readName } from './names';
import { documentedType, keywordType } from './types';

const maxElements = 64;
const jumps = /^(return|continue|break|exit)_statement$/;

const typeTest: TestRule = (reader, node, test, holds) => {
  if (test.kind === 'operator' && test.name === 'instanceof')
    tested(reader, node, 'narrow', test.args[0], test.args[1], holds);
};

function readBranch(reader: Reader, body: SyntaxNode | undefined): boolean {
  reader.visit(body);
  const last = body?.type === 'compound_statement' ? body.last : body;
  return jumps.test(last?.type ?? '') || last?.first?.type === 'throw_expression';
}

const readIf: Rule = (node, reader) => {
  const first = reader.read(node.child('condition'));
  const others = node.childrenIn('alternative');
  const readClause = (clause: SyntaxNode | undefined) => (): boolean => {
    assume(reader, node, first, clause === node, typeTest);
    if (clause?.type === 'else_if_clause')
      assume(reader, clause, reader.read(clause.child('condition')), true, typeTest);
    return readBranch(reader, clause?.child('body'));
  };
  reader.branch(
    node,
    ...[node, ...others, ...(others.at(-1)?.type === 'else_clause' ? [] : [undefined])].map(readClause),
  );
};

function readMember(node: SyntaxNode, reader: Reader): Expr {
  const isConstant = node.type === 'class_constant_access_expression';
  const [holder, written] = isConstant
    ? [node.first, node.last]
    : [node.child('object') ?? node.child('scope'), node.child('name')];
  const target = reader.read(holder);
  if (holder?.type === 'relative_scope') reader.mark(target, 'none');
  const name = node.type === 'scoped_property_access_expression' ? written?.ofType('name') : written;
  if (isConstant && name?.text === 'class') return target;
  if (name?.type === 'name') return reader.member(target, name);
  reader.visit(written);
  return reader.expr('unknown', node);
}

const readArguments = (reader: Reader, node: SyntaxNode): readonly Expr[] =>
  reader.readAll(node.ofType('arguments')?.children);

/** `f(...)` and `f(1, ?)` make a closure, which a pipe calls at once. */
const isPartial = (call: SyntaxNode | undefined): boolean =>
  call?.ofType('arguments')?.children.some(({ text }) => text === '...' || text.endsWith('?')) ?? false;

function readCall(reader: Reader, node: SyntaxNode, callee: Expr): Expr {
  const call = reader.call(node, callee, readArguments(reader, node));
  const isPiped = node.field === 'right' && node.parent?.child('operator')?.type === '|>';
  return isPartial(node) && !isPiped ? reader.expr('unknown', node) : call;
}

function assignTo(reader: Reader, node: SyntaxNode, left: SyntaxNode | undefined, value: Expr): void {
  if (left?.type === 'by_ref') assignTo(reader, node, left.first, value);
  else if (left?.type === 'variable_name')
    assignVariable(reader, left, value, documentedType(reader, node, 'var', left.text));
  else if (left?.type === 'list_literal')
    for (const item of left.children) assignTo(reader, item, item, reader.expr('unknown', item));
  else {
    const name = left?.child('object')?.text === '$this' ? left.child('name') : undefined;
    const holder = enclosingType(reader);
    if (name?.type === 'name') assignField(reader, holder, name, value, holder?.bases.length === 0);
    reader.assign(node, reader.read(left), value);
  }
}

const readAssignment: Rule = (node, reader) => {
  const value = reader.read(node.child('right'));
  assignTo(reader, node, node.child('left'), value);
  return value;
};

const readText: Rule = (node, reader) => {
  const isPlain = node.type === 'string' || node.type === 'nowdoc';
  const readPart = (part: SyntaxNode): Expr => {
    if (part.type === 'escape_sequence') return reader.string(part, isPlain ? part.text.slice(1) : unescape(part.text));
    return part.type === 'string_content' || part.type === 'nowdoc_string'
      ? reader.string(part, part.text)
      : reader.read(part);
  };
  // The line ends of a heredoc are in none of its parts.
  const parts = (node.child('value') ?? node).children
    .filter(({ field }) => field === '')
    .flatMap((part, i, all) => [
      ...(i > 0 && part.line > all[i - 1].endLine ? [reader.string(part, '\n')] : []),
      readPart(part),
    ]);
  return joinText(reader, node, parts);
};

/** A key that is a class or a constant is kept as its entry's argument. */
const isNamed = ({ kind }: Expr): boolean => kind === 'name' || kind === 'member';

const readArray: Rule = (node, reader) => {
  const items = node.children.map((item) => {
    const key = item.children.length > 1 ? reader.read(item.first) : undefined;
    const value = reader.read(item.last);
    return key ? reader.expr('keyword', item, value, isNamed(key) ? [key] : none, key.name) : value;
  });
  // `[$object, 'method']` is a callable. The `typeof` tells it from a property.
  const [holder, method] = node.children.map(({ first }) => first);
  const isCallable =
    items.length === 2 && method?.type === 'string' && (holder?.text === '$this' || holder?.text.endsWith('::class'));
  if (isCallable && method.first) reader.member(reader.expr('typeof', node, items[0]), method.first);
  return reader.literal(
    node,
    '__Array',
    items.filter(({ kind, args }, i) => i < maxElements || (kind === 'keyword' && args.length > 0)),
  );
};

export const expressionRules: Rules = {
  ...each(
    'name qualified_name relative_name relative_scope',
    (node, reader) => (reader.inType ? keywordType(reader, node) : undefined) ?? readName(reader, node),
  ),
  primitive_type: (node, reader) => keywordType(reader, node) ?? readName(reader, node),
  ...each(
    'named_type optional_type parenthesized_expression clone_expression error_suppression_expression by_ref',
    firstChild,
  ),
  ...each('union_type type_list', list('union')),
  intersection_type: list('intersection'),
  variable_name: (node, reader) =>
    node.text === '$this' ? reader.expr('this', node) : reader.mark(reader.name(node), 'none'),
  ...each(
    'member_access_expression nullsafe_member_access_expression scoped_property_access_expression class_constant_access_expression',
    readMember,
  ),
  ...each('member_call_expression nullsafe_member_call_expression scoped_call_expression', (node, reader) =>
    readCall(reader, node, readMember(node, reader)),
  ),
  function_call_expression: (node, reader) =>
    node.child('function')?.text === 'clone'
      ? readArguments(reader, node).at(0)
      : readCall(reader, node, reader.read(node.child('function'))),
  object_creation_expression: (node, reader) => {
    const anonymous = node.ofType('anonymous_class');
    const type = anonymous ? reader.declExpr(node, readType(reader, 'class', anonymous)) : reader.read(node.first);
    return reader.construct(node, type, readArguments(reader, anonymous ?? node));
  },
  argument: (node, reader) => {
    const [name, value] = [node.child('name'), reader.read(node.last)];
    return name ? reader.expr('keyword', node, value, none, name.text) : value;
  },
  variadic_unpacking: wrap('spread'),
  subscript_expression: (node, reader) =>
    reader.expr('index', node, reader.read(node.first), reader.readAll(node.children.slice(1))),
  ...each('assignment_expression reference_assignment_expression', readAssignment),
  augmented_assignment_expression: (node, reader) =>
    node.child('operator')?.type === '??='
      ? conditionally(reader, node, () => readAssignment(node, reader))
      : appendToPath(reader, node, reader.read(node.child('left')), reader.read(node.child('right'))),
  binary_expression: (node, reader) => {
    const written = node.child('operator')?.type ?? '';
    const operator = { '.': '+', '+': 'plus', and: '&&', or: '||' }[written] ?? written;
    const left = reader.read(node.child('left'));
    const right = reader.flows.apart(() => {
      if (operator === '&&' || operator === '||') assume(reader, node, left, operator === '&&', typeTest);
      return reader.read(node.child('right'));
    });
    if (operator === '|>') return isPartial(node.child('right')) ? right : reader.call(node, right, [left]);
    return reader.expr('operator', node, undefined, [left, right], operator);
  },
  unary_op_expression: (node, reader) =>
    reader.expr('operator', node, undefined, [reader.read(node.child('argument'))], node.child('operator')?.type),
  conditional_expression: (node, reader) => {
    const condition = reader.read(node.child('condition'));
    const side = (value: SyntaxNode | undefined, holds: boolean): Expr =>
      reader.flows.apart(() => {
        assume(reader, node, condition, holds, typeTest);
        return value ? reader.read(value) : condition;
      });
    return reader.expr('union', node, undefined, [
      side(node.child('body'), true),
      side(node.child('alternative'), false),
    ]);
  },
  ...each('string encapsed_string heredoc nowdoc', readText),
  array_creation_expression: readArray,
  integer: (node, reader) => reader.number(node, 'string'),
  ...each('float boolean', literal('string')),
  null: leaf('null'),
  return_statement: returns,
  if_statement: readIf,
  ...each('while_statement for_statement case_statement default_statement', (node, reader) =>
    conditionally(reader, node, () => reader.visitChildren(node)),
  ),
  foreach_statement: (node, reader) => {
    const [source, item] = node.children;
    const element = reader.expr('element', node, reader.read(source));
    conditionally(reader, node, () => {
      if (item?.type === 'pair')
        assignTo(reader, item, item.first, reader.expr('unknown', item, element.target, undefined, 'foreachKey'));
      assignTo(reader, node, item?.type === 'pair' ? item.last : item, element);
      reader.visit(node.child('body'));
    });
  },
  catch_clause: (node, reader) =>
    reader.branch(
      node,
      () => {
        const caught = reader.expr('instance', node, reader.readType(node.child('type')));
        if (node.child('name')) assignTo(reader, node, node.child('name'), caught);
        return readBranch(reader, node.child('body'));
      },
      () => false,
    ),
  ...each('declare_statement named_label_statement goto_statement', skip),
};
