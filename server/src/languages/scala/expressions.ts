import { Flag, type Decl, type Expr } from '../../facts/facts';
import { AnyArity } from '../jvm/flags';
import { primitive, Standard } from '../jvm/standard';
import { unescape } from '../kit/escapes';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as rule from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { hasPlaceholder, isPlaceholder, readArgument, readArguments, readLambda, readNamedLambda } from './arguments';
import { readTemplate } from './declarations';
import { readInfix } from './operators';
import { readCases, readPattern } from './patterns';
import { isNamed, nameOf, partsIn } from './syntax';

function useOf(parameter: Decl, node: SyntaxNode, reader: Reader): Expr {
  const use = reader.expr('name', node);
  use.decl = parameter;
  return use;
}

function readStatements(nodes: readonly SyntaxNode[], reader: Reader): Expr | undefined {
  // In `{ x => a; b }` the grammar may end the lambda after `a`.
  if (nodes.at(0)?.type === 'lambda_expression' && nodes.length > 1)
    return readNamedLambda(nodes[0], 'parameters', nodes.slice(1), reader);
  return nodes.map((node) => (hasPlaceholder(node) ? readArgument(node, reader) : reader.visit(node))).at(-1);
}

/** Cases without a `match` are a function of one value, or of several taken as a tuple. */
const casesAsFunction: Rule = (node, reader) =>
  readLambda(
    node,
    reader,
    () => readCases(node.children, useOf(reader.declare('parameter', undefined, node), node, reader), node, reader),
    AnyArity,
  );

/** `f(a)(b)` is one call with all the arguments. Its `name` has the number in each list. */
const call: Rule = (node, reader) => {
  const method = node.child('function');
  // `value.match` is respelt as a method's call.
  if (method?.child('field')?.text === 'match') {
    const cases = node.child('arguments');
    const subject = reader.read(method.child('value'));
    return readCases((cases?.type === 'colon_argument' ? cases.last : cases)?.children ?? [], subject, node, reader);
  }
  const lists: (SyntaxNode | undefined)[] = [];
  let head: SyntaxNode | undefined = node;
  for (; head?.type === 'call_expression'; head = head.child('function')) lists.unshift(head.child('arguments'));
  const delegates = head?.text === 'this' && reader.owner.kind === 'constructor';
  const named = head && delegates ? reader.name(head) : reader.read(head);
  const callee = head && named.kind === 'this' ? reader.member(named, head, 'apply') : named;
  // A local may hold a function.
  if (callee.kind === 'name') callee.decl ??= reader.scope.visible(callee.name);
  const args = lists.map((list) => readArguments(list, reader));
  if (callee.kind === 'new') return callee;
  const result = delegates ? reader.construct(node, callee, args.flat()) : reader.call(node, callee, args.flat());
  if (args.length > 1) result.name = args.map((list) => list.length).join();
  return result;
};

const creation: Rule = (node, reader) => {
  const written = node.children.find((child) => child.type !== 'arguments' && child.type !== 'template_body');
  const types = reader.readTypes(
    written?.type === 'compound_type' ? written.children.filter(isNamed) : written && [written],
  );
  const args = node.allOfType('arguments').flatMap((list) => readArguments(list, reader));
  const created = types.length > 0 ? reader.construct(node, types[0], args) : undefined;
  const body = node.ofType('template_body');
  if (!body && types.length < 2) return created;
  const decl = reader.block(() => reader.declare('class', undefined, body ?? node));
  decl.bases = types;
  reader.within(decl, () => readTemplate(body, reader));
  return reader.expr('cast', node, created, [reader.declExpr(node, decl)]);
};

const fieldExpression: Rule = (node, reader) => {
  const [value, field] = [node.child('value'), node.child('field')];
  if (field?.text === 'this') return reader.expr('special', field, reader.readType(value), undefined, 'this');
  const receiver = reader.read(value);
  return field && reader.member(receiver, field, nameOf(field));
};

const genericFunction: Rule = (node, reader) => {
  const callee = node.child('function');
  const readTypes = () => reader.readTypes(node.child('type_arguments')?.children);
  if (callee?.text === 'super') return reader.expr('special', node, readTypes().at(0), undefined, 'super');
  if (callee?.text === 'classOf')
    return reader.expr('instance', node, reader.builtin(node, Standard.class, readTypes()));
  if (callee?.child('field')?.text === 'asInstanceOf')
    return reader.expr('cast', node, reader.read(callee.child('value')), readTypes());
  return reader.apply(node, reader.read(callee), readTypes());
};

/** With `yield`, the result is the first generator's kind of container, holding the body's values. */
const forExpression: Rule = (node, reader) =>
  reader.block(() => {
    let source: Expr | undefined;
    for (const enumerator of node.ofType('enumerators')?.children ?? []) {
      const isGenerator = enumerator.hasToken('<-');
      const parts = enumerator.children.filter((child) => child.type !== 'guard');
      const value = parts.length > 1 ? reader.read(parts[1]) : undefined;
      if (isGenerator) source ??= value;
      readPattern(parts.at(0), value && isGenerator ? reader.expr('element', enumerator, value) : value, reader);
      for (const guard of enumerator.allOfType('guard')) reader.visit(guard);
    }
    const body = reader.read(node.child('body'));
    return node.hasToken('yield') && source ? reader.expr('special', node, source, [body], 'yield') : undefined;
  });

const interpolated: Rule = (node, reader) => {
  const text = node.ofType('interpolated_string');
  if (!text) return undefined;
  const quote = text.text.startsWith('"""') ? 3 : 1;
  const parts: Expr[] = [];
  let start = text.start + quote;
  for (const interpolation of text.allOfType('interpolation')) {
    parts.push(
      reader.string(text, unescape(reader.source.slice(start, interpolation.start))),
      reader.read(interpolation.first),
    );
    start = interpolation.end;
  }
  parts.push(reader.string(text, unescape(reader.source.slice(start, text.end - quote))));
  const isText = ['s', 'f', 'raw'].includes(node.child('interpolator')?.text ?? '');
  const template = reader.expr('template', node, undefined, parts);
  // Any other interpolator, such as `sql`, is a function of the text.
  return isText ? template : reader.expr('call', node, reader.expr('unknown', node), [template]);
};

const leavesWith: Rule = (node, reader) => {
  reader.visitChildren(node);
  return reader.expr('null', node);
};

export const expressionRules: Rules = {
  ...rule.each('identifier operator_identifier', (node, reader) => {
    const { text } = node;
    if (text === '???') return reader.expr('null', node);
    return text === 'this' || text === 'super' ? reader.expr(text, node) : reader.name(node, nameOf(node));
  }),
  wildcard: (node, reader) => {
    const { owner } = reader;
    if (reader.inType || owner.kind !== 'function' || owner.name !== '') return undefined;
    return useOf(reader.declare('parameter', undefined, node, { memberOf: owner, flags: Flag.Local }), node, reader);
  },
  field_expression: fieldExpression,
  call_expression: call,
  instance_expression: creation,
  generic_function: genericFunction,
  infix_expression: readInfix,
  postfix_expression: (node, reader) => {
    const receiver = reader.read(node.first);
    if (!node.last || node.last.text === '_') return receiver;
    return node.last.text === '*' ? reader.expr('spread', node, receiver) : reader.member(receiver, node.last);
  },
  prefix_expression: rule.firstChild,
  parenthesized_expression: (node, reader) =>
    node.first && (isPlaceholder(node) ? reader.read(node.first) : readArgument(node.first, reader)),
  ascription_expression: (node, reader) => {
    const value = reader.read(node.first);
    if (node.last?.type === 'repeated_parameter_type') return reader.expr('spread', node, value);
    return node.last?.type === 'annotation'
      ? value
      : reader.expr('cast', node, value, reader.readTypes(node.children.slice(1)));
  },
  assignment_expression: rule.assignment('left', 'right'),
  tuple_expression: rule.list('tuple'),
  lambda_expression: (node, reader) => readNamedLambda(node, 'parameters', [], reader),
  ...rule.each('case_block indented_cases', casesAsFunction),
  ...rule.each('block indented_block', (node, reader) => reader.block(() => readStatements(node.children, reader))),
  match_expression: (node, reader) =>
    readCases(node.child('body')?.children ?? [], reader.read(node.child('value')), node, reader),
  if_expression: (node, reader) => {
    for (const condition of partsIn(node, 'condition')) reader.visit(condition);
    return reader.expr(
      'union',
      node,
      undefined,
      reader.readAll([...partsIn(node, 'consequence'), ...partsIn(node, 'alternative')]),
    );
  },
  for_expression: forExpression,
  try_expression: (node, reader) => {
    const [value] = reader.readAll(node.children);
    return value;
  },
  catch_clause: (node, reader) =>
    node.child('pattern') ? readCases([node], undefined, node, reader) : reader.read(node.first),
  ...rule.each('throw_expression return_expression', leavesWith),
  string: (node, reader) =>
    reader.string(node, node.text.startsWith('"""') ? node.text.slice(3, -3) : unescape(node.text.slice(1, -1))),
  interpolated_string_expression: interpolated,
  integer_literal: (node, reader) => reader.number(node, primitive(/l$/i.test(node.text) ? 'long' : 'int')),
  floating_point_literal: (node, reader) => reader.literal(node, primitive(/f$/i.test(node.text) ? 'float' : 'double')),
  boolean_literal: rule.literal(primitive('boolean')),
  character_literal: rule.literal(primitive('char')),
  unit: rule.literal(primitive('void')),
  null_literal: rule.leaf('null'),
};
