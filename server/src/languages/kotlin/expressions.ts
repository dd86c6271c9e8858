import { Flag, type Expr } from '../../facts/facts';
import { AnyArity } from '../jvm/flags';
import { primitive, Standard } from '../jvm/standard';
import { unescape } from '../kit/escapes';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as rule from '../kit/rules';
import { SyntaxNode } from '../kit/syntax-node';
import { assume, declareVariables, readStatements } from './statements';
import { isType, named, nameOf } from './syntax';

const identifier: Rule = (node, reader) => {
  const { text } = node;
  if (text === 'true' || text === 'false') return reader.literal(node, primitive('boolean'));
  if (text === 'null' || text === 'break' || text === 'continue') return reader.expr('null', node);
  const name = reader.name(node, nameOf(node));
  // After `this is Circle`, a bare name may be a circle's member.
  const narrowed = narrowedThis(name, reader);
  if (narrowed) name.args = [narrowed];
  return name;
};

const narrowedThis = (place: Expr, reader: Reader): Expr | undefined => reader.flows.of({ ...place, kind: 'this' });

const thisExpression: Rule = (node, reader) => {
  const self = reader.expr('this', node, undefined, undefined, nameOf(node.first));
  if (self.name === '') self.flow = narrowedThis(self, reader);
  return self;
};

function reference(node: SyntaxNode, receiver: Expr | undefined, name: SyntaxNode, reader: Reader): Expr {
  if (receiver && name.text === 'class') return reader.expr('special', node, receiver, undefined, '::class');
  const target = receiver ? reader.member(receiver, name, nameOf(name)) : reader.name(name, nameOf(name));
  return reader.expr('special', node, target, undefined, '::');
}

const navigation: Rule = (node, reader) => {
  const receiver = reader.read(node.first);
  if (!node.last || node.last === node.first) return undefined;
  if (node.hasToken('::')) return reference(node, receiver, node.last, reader);

  return reader.member(receiver, node.last, nameOf(node.last));
};

/** A type that `prepare` respelt as an index. */
function readIndexedType(node: SyntaxNode, reader: Reader): Expr {
  if (node.type !== 'index_expression') return reader.readTypes([node])[0];
  const [head, ...rest] = node.children.map((part) => readIndexedType(part, reader));
  return reader.apply(node, head, rest);
}

function readCallee(node: SyntaxNode, reader: Reader): Expr {
  const callee = node.first;
  const indexes = callee?.type === 'index_expression' ? callee.children.slice(1) : [];
  if (indexes.length === 1 && /^[A-Z](?![A-Z_]+$)/.test(indexes[0].text)) {
    return reader.apply(node, reader.read(callee?.first), [readIndexedType(indexes[0], reader)]);
  }
  const named = reader.read(callee);
  // A local may hold a function.
  if (named.kind === 'name') named.decl = reader.scope.visible(named.name);
  return reader.apply(node, named, reader.readTypes(node.ofType('type_arguments')?.children));
}

/** The grammar makes a second call of the lambda after `f(x)`. It is the last argument of the first. */
const call: Rule = (node, reader) => {
  const lambda = node.ofType('annotated_lambda');
  const continues =
    lambda &&
    !node.ofType('value_arguments') &&
    node.first?.type === 'call_expression' &&
    !node.first.ofType('annotated_lambda');
  const head = continues && node.first ? node.first : node;
  const callee = readCallee(head, reader);
  const args = reader.readAll(head.ofType('value_arguments')?.children);
  const result = reader.call(node, callee, lambda ? [...args, reader.read(lambda.last)] : args);
  if (lambda) result.name = 'trailing';
  if (callee.name === 'require' || callee.name === 'check')
    assume(head.ofType('value_arguments')?.first?.first, true, reader);
  return result;
};

const lambda: Rule = (node, reader) => {
  const list = node.ofType('lambda_parameters');
  const mentionsIt = !list && !node.hasToken('->') && /\bit\b/.test(node.text);
  // A lambda that is given no argument leaves `it` to the one around it.
  const outerIt = mentionsIt && reader.scope.visible('it') ? reader.name(node, 'it') : undefined;
  const decl = reader.declare('function', undefined, node, { flags: list ? 0 : AnyArity });
  reader.within(decl, () => {
    if (mentionsIt) reader.declare('parameter', 'it', node, { flags: Flag.Optional }).values = outerIt ? [outerIt] : [];
    for (const parameter of list?.children ?? []) {
      const name = parameter.ofType('identifier');
      const type = reader.readType(parameter.children.find(isType));
      const declared = named(reader.declare('parameter', nameOf(name), parameter), name);
      declared.type = type;
      if (name) continue;
      const whole = reader.expr('name', parameter);
      whole.decl = declared;
      declareVariables(parameter, whole, reader);
    }
    const result = readStatements(
      node.children.filter((child) => child !== list),
      reader,
    );
    if (result) reader.returns(result);
  });
  return reader.declExpr(node, decl);
};

/** How many dollar signs start an interpolation: as many as stand before the string, or one. */
function dollarsOf(string: SyntaxNode, reader: Reader): number {
  let count = 0;
  while (reader.original[string.start - count - 1] === '$') count++;
  return Math.max(1, count);
}

const simpleInterpolation = (dollars: number): RegExp =>
  new RegExp(String.raw`(?<!\\)[$]{${dollars}}([\p{L}_][\p{L}\d_]*)`, 'u');
const usualInterpolation = simpleInterpolation(1);

/** The grammar leaves `$name` in a string as text. */
function readText(start: number, end: number, part: SyntaxNode, isRaw: boolean, reader: Reader): Expr[] {
  const dollars = dollarsOf(part, reader);
  const pieces = reader.original
    .slice(start, end)
    .split(dollars === 1 ? usualInterpolation : simpleInterpolation(dollars));
  let at = start;
  return pieces.flatMap((piece, i) => {
    const from = at;
    at += piece.length + (i % 2 === 0 ? dollars : 0);
    if (i % 2 === 0) return piece === '' ? [] : reader.string(part, isRaw ? piece : unescape(piece));
    const name = new SyntaxNode(reader.source, 'identifier', '', part, from, at, part.line, part.line);
    return piece === 'this' ? reader.expr('this', name) : reader.name(name);
  });
}

const string: Rule = (node, reader) => {
  const isRaw = node.type === 'multiline_string_literal';
  const quote = isRaw ? 3 : 1;
  const parts: Expr[] = [];
  let start = node.start + quote;
  for (const interpolation of node.allOfType('interpolation')) {
    const end = interpolation.start - dollarsOf(node, reader) + 1;
    parts.push(...readText(start, end, node, isRaw, reader), reader.read(interpolation.first));
    start = interpolation.end;
  }
  parts.push(...readText(start, node.end - quote, node, isRaw, reader));
  if (parts.length === 0) return reader.string(node, '');
  return parts.length === 1 && parts[0].kind === 'string' ? parts[0] : reader.expr('template', node, undefined, parts);
};

const binary: Rule = (node, reader) => {
  const operator = node.child('operator')?.text;
  const [leftNode, rightNode] = [node.child('left'), node.child('right')];
  // `Box<Shop>(shop)` comes as two comparisons.
  if (operator === '>' && leftNode?.child('operator')?.text === '<' && rightNode?.type === 'parenthesized_expression') {
    const callee = reader.apply(
      node,
      reader.read(leftNode.child('left')),
      reader.readTypes(leftNode.childrenIn('right')),
    );
    return reader.call(node, callee, [reader.read(rightNode)]);
  }
  const left = reader.read(leftNode);
  const right = reader.flows.apart(() => {
    if (operator === '&&' || operator === '||') assume(leftNode, operator === '&&', reader);
    return reader.read(rightNode);
  });
  return reader.expr(operator === '?:' ? 'union' : 'operator', node, undefined, [left, right], operator);
};

/** The grammar binds `!` in `!a.b()` to `a`; every unary operator leaves the type as it is. */
const unary: Rule = (node, reader) => {
  const operand = reader.read(node.child('argument'));
  const operator = node.child('operator')?.text;
  return operator === '++' || operator === '--' ? reader.mark(operand, 'write') : operand;
};

const cast: Rule = (node, reader) => {
  const value = reader.read(node.child('left'));
  const types = reader.readTypes(node.childrenIn('right'));
  if (node.hasToken('as') && types.length > 0) reader.narrow(node, value, types[0]);
  return reader.expr('cast', node, value, types);
};

const assignment: Rule = (node, reader) => {
  const value = reader.read(node.child('right'));
  const target = reader.read(node.child('left'));
  const operator = node.child('operator')?.text.slice(0, -1);
  return reader.assign(
    node,
    target,
    operator ? reader.expr('operator', node, undefined, [target, value], operator) : value,
  );
};

const infix: Rule = (node, reader) => {
  const [left, name, right] = node.children as (SyntaxNode | undefined)[];
  const receiver = reader.read(left);
  return name && reader.call(node, reader.member(receiver, name, nameOf(name)), [reader.read(right)]);
};

const resultOf =
  (type: string): Rule =>
  (node, reader) => {
    reader.visitChildren(node);
    return reader.literal(node, type);
  };

export const expressionRules: Rules = {
  identifier,
  navigation_expression: navigation,
  callable_reference: (node, reader) =>
    node.last && reference(node, reader.readType(node.children.find(isType)), node.last, reader),
  call_expression: call,
  value_argument: (node, reader) =>
    node.hasToken('=')
      ? reader.expr('keyword', node, reader.read(node.last), undefined, nameOf(node.first))
      : reader.read(node.last),
  lambda_literal: lambda,
  infix_expression: infix,
  index_expression: (node, reader) =>
    reader.expr('index', node, reader.read(node.first), reader.readAll(node.children.slice(1))),
  binary_expression: binary,
  unary_expression: unary,
  as_expression: cast,
  assignment,
  in_expression: resultOf(primitive('boolean')),
  range_expression: (node, reader) => reader.literal(node, 'IntRange', reader.readAll(node.children)),
  spread_expression: rule.wrap('spread'),
  collection_literal: rule.collection(Standard.array),
  ...rule.each('parenthesized_expression annotated_expression labeled_expression', rule.lastChild),
  this_expression: thisExpression,
  super_expression: (node, reader) => {
    const base = reader.readType(node.children.find(isType));
    return base ? reader.expr('special', node, base, undefined, 'super') : reader.expr('super', node);
  },
  ...rule.each('string_literal multiline_string_literal', string),
  number_literal: (node, reader) => reader.number(node, primitive(node.text.endsWith('L') ? 'long' : 'int')),
  float_literal: (node, reader) => reader.literal(node, primitive(/f$/i.test(node.text) ? 'float' : 'double')),
  character_literal: rule.literal(primitive('char')),
};
