import { Flag, none, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as common from '../kit/rules';
import { each, firstChild, lastChild, leaf, literal } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { declareParameter } from './declarations';
import { plainName, readTypeArguments } from './paths';
import { declarePattern } from './patterns';

const special = (name: string, node: SyntaxNode, operand: Expr, reader: Reader): Expr =>
  reader.expr('special', node, operand, none, name);
const valuesIn = (node: SyntaxNode | undefined, reader: Reader): readonly Expr[] =>
  reader.readAll(node?.children.filter((child) => child.type !== 'attribute_item'));

/** A block's value is its last expression, unless a semicolon follows. */
const block: Rule = (node, reader) =>
  reader.block(() => {
    let value: Expr | undefined;
    for (const child of node.children) {
      const isStatement = child.type === 'expression_statement';
      value = reader.visit(isStatement ? child.first : child);
      if (isStatement && reader.source[child.end - 1] === ';' && value?.kind !== 'null') value = undefined;
    }
    return value;
  });

const letBinding: Rule = (node, reader) => {
  const pattern = node.child('pattern');
  const type = reader.readType(node.child('type'));
  const value = node.child('value') && reader.read(node.child('value'));
  reader.visit(node.child('alternative'));
  if (pattern?.type === 'identifier' && !/^[A-Z]/.test(pattern.text)) {
    reader.variable('variable', pattern, node, () => ({ type, value }));
    return;
  }
  const subject = value ?? reader.expr('unknown', node);
  declarePattern(pattern, type ? reader.expr('cast', node, subject, [type]) : subject, reader);
};

const call: Rule = (node, reader) => {
  const calleeNode = node.child('function');
  const callee = reader.read(calleeNode);
  // `(a.f)()` calls what the field holds, never a method.
  const called =
    calleeNode?.type === 'parenthesized_expression' ? reader.expr('union', node, undefined, [callee]) : callee;
  return reader.call(node, called, valuesIn(node.child('arguments'), reader));
};

const structExpression: Rule = (node, reader) => {
  const type = reader.readType(node.child('name')) ?? reader.expr('unknown', node);
  const whole = special('fields', node, type, reader);
  const fields = (node.child('body')?.children ?? none).flatMap((initializer) => {
    if (initializer.type === 'base_field_initializer')
      return reader.expr('spread', initializer, reader.read(initializer.first));
    const name = initializer.child('field') ?? initializer.ofType('identifier');
    if (!name) return [];
    reader.mark(reader.member(whole, name, plainName(name)), 'write');
    return reader.expr('keyword', name, reader.read(initializer.child('value') ?? name), none, plainName(name));
  });
  return reader.construct(node, type, fields);
};

const closure: Rule = (node, reader) => {
  const body = node.child('body');
  const decl = reader.declare('function', undefined, node, { body, flags: node.hasToken('async') ? Flag.Async : 0 });
  reader.within(decl, () => {
    const list = node.child('parameters');
    let end = list?.start ?? 0;
    for (const parameter of list?.children ?? none) {
      // `_` is no node, but it takes a position.
      const skipped = reader.source.slice(end, parameter.start).split('_').length - 1;
      for (let i = 0; i < skipped; i++) reader.declare('parameter', undefined, parameter);
      end = parameter.end;
      const isTyped = parameter.type === 'parameter';
      declareParameter(
        isTyped ? parameter.child('pattern') : parameter,
        parameter,
        isTyped ? reader.readType(parameter.child('type')) : undefined,
        reader,
      );
    }
    decl.type = reader.readType(node.child('return_type'));
    reader.returns(reader.read(body));
  });
  return reader.declExpr(node, decl);
};

const matchExpression: Rule = (node, reader) => {
  const subject = reader.read(node.child('value'));
  const arms = (node.child('body')?.allOfType('match_arm') ?? none).flatMap((arm) =>
    reader.block(() => {
      for (const part of arm.child('pattern')?.children ?? none) {
        if (part.field === 'condition') reader.visit(part);
        else declarePattern(part, subject, reader);
      }
      return reader.visit(arm.child('value')) ?? [];
    }),
  );
  return reader.expr('union', node, undefined, arms);
};

const ifExpression: Rule = (node, reader) => {
  const consequence = reader.block(() => {
    reader.visit(node.child('condition'));
    return reader.visit(node.child('consequence'));
  });
  const alternative = reader.visit(node.child('alternative')?.first);
  return consequence && alternative ? reader.expr('union', node, undefined, [consequence, alternative]) : undefined;
};

const range: Rule = (node, reader) => {
  const ends = reader.readAll(node.children);
  const isOpen = node.text.startsWith('..') ? 'RangeTo' : node.text.endsWith('..') ? 'RangeFrom' : 'Range';
  return reader.literal(node, isOpen === 'Range' && node.hasToken('..=') ? 'RangeInclusive' : isOpen, ends);
};

const stringLiteral: Rule = (node, reader) => {
  const { text } = node;
  if (text.startsWith('b'))
    return special('&', node, reader.literal(node, 'array', [reader.literal(node, 'u8')]), reader);
  return reader.string(node, text.slice(text.indexOf('"') + 1, text.lastIndexOf('"')));
};

const leaves: Rule = (node, reader) => {
  const value = reader.visit(node.last);
  if (value && node.type === 'return_expression') reader.returns(value);
  return reader.expr('null', node);
};

export const expressionRules: Rules = {
  block,
  ...each('unsafe_block const_block', lastChild),
  async_block: (node, reader) => reader.literal(node, 'Future', reader.readAll(node.children)),
  ...each('let_declaration let_condition', letBinding),
  self: leaf('this'),
  call_expression: call,
  generic_function: (node, reader) => {
    const callee = reader.read(node.child('function'));
    return reader.apply(node, callee, readTypeArguments(node.child('type_arguments'), reader));
  },
  field_expression: (node, reader) => {
    const target = reader.read(node.child('value'));
    const name = node.child('field');
    if (name?.type === 'integer_literal') return reader.expr('part', name, target, none, name.text);
    return name && reader.member(target, name, plainName(name));
  },
  index_expression: (node, reader) =>
    reader.expr('index', node, reader.read(node.first), reader.readAll(node.children.slice(1))),
  struct_expression: structExpression,
  closure_expression: closure,
  match_expression: matchExpression,
  if_expression: ifExpression,
  while_expression: common.block,
  for_expression: (node, reader) =>
    reader.block(() => {
      declarePattern(node.child('pattern'), reader.expr('element', node, reader.read(node.child('value'))), reader);
      reader.visit(node.child('body'));
    }),
  ...each('return_expression break_expression continue_expression', leaves),
  parenthesized_expression: firstChild,
  reference_expression: (node, reader) =>
    special(node.ofType('mutable_specifier') ? '&mut' : '&', node, reader.read(node.child('value')), reader),
  unary_expression: (node, reader) =>
    node.hasToken('*') ? special('*', node, reader.read(node.first), reader) : reader.read(node.first),
  try_expression: (node, reader) => special('?', node, reader.read(node.first), reader),
  await_expression: common.wrap('await'),
  type_cast_expression: common.cast('value', 'type'),
  binary_expression: common.binary,
  ...each('assignment_expression compound_assignment_expr', (node, reader) => {
    const value = reader.read(node.child('right'));
    const target = reader.read(node.child('left'));
    // `let x;` takes its type from its first assignment.
    const local = target.kind === 'name' ? reader.scope.visible(target.name) : undefined;
    if (local?.kind === 'variable' && node.type === 'assignment_expression') reader.addValue(local, value);
    return reader.assign(node, target, value);
  }),
  range_expression: range,
  ...each('tuple_expression unit_expression', (node, reader) =>
    reader.expr('tuple', node, undefined, valuesIn(node, reader)),
  ),
  array_expression: (node, reader) => reader.literal(node, 'array', valuesIn(node, reader)),
  ...each('string_literal raw_string_literal', stringLiteral),
  integer_literal: (node, reader) => reader.number(node, /[iu](\d+|size)$/.exec(node.text)?.[0] ?? 'integer'),
  float_literal: (node, reader) => reader.literal(node, node.text.endsWith('f32') ? 'f32' : 'f64'),
  boolean_literal: literal('bool'),
  char_literal: (node, reader) => reader.literal(node, node.text.startsWith('b') ? 'u8' : 'char'),
};
