import { Flag, none, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as common from '../kit/rules';
import { each, firstChild, leaf, literal, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { declareParameters, readBody, readDeclaredType } from './declarations';
import { declarePattern } from './patterns';
import { query } from './queries';

// prettier-ignore
const keywordTypes: Record<string, string | undefined> = {
  bool: 'Boolean', byte: 'Byte', sbyte: 'SByte', char: 'Char', decimal: 'Decimal', double: 'Double', float: 'Single',
  int: 'Int32', uint: 'UInt32', long: 'Int64', ulong: 'UInt64', short: 'Int16', ushort: 'UInt16', nint: 'IntPtr',
  nuint: 'UIntPtr', object: 'Object', string: 'String', void: 'Void',
};
const numberSuffixes: Record<string, string | undefined> = {
  l: 'Int64',
  u: 'UInt32',
  f: 'Single',
  d: 'Double',
  m: 'Decimal',
};

const plainName = (node: SyntaxNode): string => node.text.replace(/^@/, '');

/** `Name` or `Name<T>`, alone or as a member of `target`. */
function simpleName(node: SyntaxNode | undefined, target: Expr | undefined, reader: Reader): Expr | undefined {
  const name = node?.type === 'generic_name' ? node.first : node;
  if (!node || !name) return undefined;
  const named = target
    ? reader.member(target, name, plainName(name))
    : reader.name(name, reader.scope.visible(name.text) ? name.text : plainName(name));
  return reader.apply(node, named, reader.readTypes(node.ofType('type_argument_list')?.children));
}

const argument: Rule = (node, reader) => {
  const name = node.child('name');
  const value = reader.read(node.last);
  return name && name !== node.last ? reader.expr('keyword', name, value, none, plainName(name)) : value;
};

/** `Property = value` is a `keyword`; the other items of an initialiser are a collection's. */
function readInitializer(list: SyntaxNode | undefined, whole: Expr, reader: Reader): Expr[] {
  return (list?.children ?? none).map((item) => {
    const name =
      item.type === 'with_initializer'
        ? item.first
        : item.type === 'assignment_expression'
          ? item.child('left')
          : undefined;
    if (name?.type !== 'identifier') return reader.read(item);
    const property = reader.mark(reader.member(whole, name, plainName(name)), 'write');
    if (item.last?.type === 'initializer_expression') {
      return reader.expr(
        'keyword',
        name,
        reader.literal(item, 'Array', readInitializer(item.last, property, reader)),
        none,
        property.name,
      );
    }
    const value = reader.read(item.last);
    reader.expr('assign', item, property, [value]);
    return reader.expr('keyword', name, value, none, property.name);
  });
}

/** `new T(a) { P = b }` is the `special` form `initializer`, with the `new` as its target. */
const creation: Rule = (node, reader) => {
  const type = reader.readType(node.child('type')) ?? reader.expr('name', node, undefined, none, 'new');
  const created = reader.construct(node, type, reader.readAll(node.ofType('argument_list')?.children));
  const initializer = node.ofType('initializer_expression');
  return initializer
    ? reader.expr('special', node, created, readInitializer(initializer, created, reader), 'initializer')
    : created;
};

const anonymousObject: Rule = (node, reader) => {
  const decl = reader.declare('object', undefined, node);
  reader.within(decl, () => {
    const parts = node.children;
    for (let i = 0; i < parts.length; i++) {
      const isNamed = i + 1 < parts.length && /^\s*=/.test(reader.source.slice(parts[i].end, parts[i + 1].start));
      const name = isNamed ? parts[i++] : (parts[i].child('name') ?? parts[i]);
      const value = reader.read(parts[i]);
      reader.declare('field', name.type === 'identifier' ? name : undefined, parts[i], {
        flags: Flag.Hidden,
        memberOf: decl,
      }).values = [value];
    }
  });
  return reader.declExpr(node, decl);
};

const lambda: Rule = (node, reader) => {
  const body = node.child('body') ?? node.ofType('block');
  const isAsync = node.allOfType('modifier').some((modifier) => modifier.text === 'async');
  const decl = reader.declare('function', undefined, node, { body, flags: isAsync ? Flag.Async : 0 });
  reader.within(decl, () => {
    const single = node.ofType('implicit_parameter');
    if (single) reader.declare('parameter', single, single);
    declareParameters(node.ofType('parameter_list'), reader);
    decl.type = reader.readType(node.child('type'));
    readBody(body, reader);
  });
  return reader.declExpr(node, decl);
};

const invocation: Rule = (node, reader) => {
  const callee = node.child('function');
  const values = (): readonly Expr[] => reader.readAll(node.child('arguments')?.children);
  if (callee?.text !== 'nameof') return reader.call(node, reader.read(callee), values());
  return reader.string(node, values().at(0)?.name ?? '');
};

const foreach: Rule = (node, reader) =>
  reader.block(() => {
    const left = node.child('left');
    const item = reader.expr('element', node, reader.read(node.child('right')));
    const type = readDeclaredType(node.child('type'), reader);
    if (left?.type === 'identifier') reader.variable('variable', left, left, () => ({ type, value: item }));
    else if (left) declareTargets(left, item, reader);
    reader.visit(node.child('body'));
  });

/** The left side of `var (a, b) = ...` or `(var a, b) = ...`. */
function declareTargets(node: SyntaxNode, value: Expr, reader: Reader): void {
  if (node.type === 'tuple_expression') {
    node.children.forEach((part, i) =>
      declareTargets(part.last ?? part, reader.expr('part', part, value, none, String(i)), reader),
    );
  } else if (node.type === 'declaration_expression') {
    reader.variable('variable', node.child('name'), node, () => ({
      type: readDeclaredType(node.child('type'), reader),
      value,
    }));
  } else if (node.type === 'tuple_pattern') declarePattern(node, value, reader);
  else reader.assign(node, reader.read(node), value);
}

function readCase(node: SyntaxNode, subject: Expr, reader: Reader): Expr | undefined {
  let last: Expr | undefined;
  for (const child of node.children) {
    if (child.type.endsWith('_pattern')) declarePattern(child, subject, reader);
    else last = reader.visit(child);
  }
  return last;
}

const interpolated: Rule = (node, reader) => {
  const parts = node.children.flatMap((part) => {
    if (part.type === 'interpolation')
      return reader.read(part.children.find((child) => !child.type.startsWith('interpolation')));
    return part.type === 'string_content' || part.type === 'escape_sequence'
      ? reader.string(part, unescaped(part.text))
      : [];
  });
  return reader.expr('template', node, undefined, parts);
};

const escapes: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t' };
const unescaped = (text: string): string =>
  text.replace(/\\([nrt\\"])/g, (_, letter: string) => escapes[letter] ?? letter);

/** A tuple whose parts have names is read as an object with those fields. */
function tuple(node: SyntaxNode, parts: readonly Expr[], reader: Reader): Expr {
  if (!node.children.some((part) => part.child('name'))) return reader.expr('tuple', node, undefined, parts);
  const decl = reader.declare('object', undefined, node);
  node.children.forEach((part, i) => {
    const field = reader.declare('field', part.child('name') ?? `Item${i + 1}`, part, {
      flags: Flag.Hidden,
      memberOf: decl,
    });
    if (node.type === 'tuple_type') field.type = parts[i];
    else field.values = [parts[i]];
  });
  return reader.declExpr(node, decl);
}

export const expressionRules: Rules = {
  ...each('identifier generic_name', (node, reader) => simpleName(node, undefined, reader)),
  member_access_expression: (node, reader) =>
    simpleName(node.child('name'), reader.read(node.child('expression')), reader),
  qualified_name: (node, reader) => simpleName(node.child('name'), reader.read(node.child('qualifier')), reader),
  alias_qualified_name: (node, reader) => {
    const alias = node.child('alias');
    const root = alias && alias.text !== 'global' ? reader.name(alias) : reader.expr('module', node);
    return simpleName(node.child('name'), root, reader);
  },
  conditional_access_expression: (node, reader) => {
    const target = reader.read(node.child('condition'));
    const binding = node.ofType('member_binding_expression');
    if (binding) return simpleName(binding.child('name'), target, reader);
    return reader.expr('index', node, target, reader.readAll(node.last?.children));
  },
  element_access_expression: (node, reader) =>
    reader.expr(
      'index',
      node,
      reader.read(node.child('expression')),
      reader.readAll(node.child('subscript')?.children),
    ),
  predefined_type: (node, reader) => reader.builtin(node, keywordTypes[node.text] ?? node.text),
  array_type: (node, reader) => {
    for (const size of node.child('rank')?.children ?? none) reader.readValue(size);
    return reader.builtin(node, 'Array', reader.readTypes(node.childrenIn('type')));
  },
  ...each('nullable_type pointer_type ref_type scoped_type tuple_element', common.field('type')),
  tuple_type: (node, reader) => tuple(node, reader.readAll(node.children), reader),
  tuple_expression: (node, reader) =>
    tuple(
      node,
      node.children.map((part) => reader.read(part.last)),
      reader,
    ),
  this: leaf('this'),
  base: leaf('super'),
  invocation_expression: invocation,
  ...each('argument attribute_argument', argument),
  ...each('object_creation_expression implicit_object_creation_expression', creation),
  anonymous_object_creation_expression: anonymousObject,
  with_expression: (node, reader) => {
    const original = reader.read(node.first);
    for (const item of node.allOfType('with_initializer')) {
      const value = reader.read(item.last);
      if (item.first) reader.assign(item, reader.member(original, item.first), value);
    }
    return original;
  },
  ...each('array_creation_expression stackalloc_expression', (node, reader) => {
    const items = reader.visit(node.ofType('initializer_expression'));
    return reader.expr('cast', node, items ?? reader.expr('unknown', node), reader.readTypes(node.childrenIn('type')));
  }),
  initializer_expression: common.collection('Array'),
  collection_expression: common.collection('CollectionExpression'),
  spread_element: (node, reader) => reader.expr('element', node, reader.read(node.first)),
  ...each('lambda_expression anonymous_method_expression', lambda),
  query_expression: query,
  ...each(
    'parenthesized_expression arrow_expression_clause postfix_unary_expression checked_expression ref_expression ' +
      'collection_element expression_element implicit_array_creation_expression',
    firstChild,
  ),
  prefix_unary_expression: (node, reader) => {
    const operand = reader.read(node.first);
    return node.hasToken('!') ? reader.literal(node, 'Boolean') : operand;
  },
  await_expression: common.wrap('await'),
  cast_expression: common.cast('value', 'type'),
  as_expression: common.cast('left', 'right'),
  default_expression: (node, reader) => {
    const type = reader.readType(node.child('type'));
    return type && reader.expr('instance', node, type);
  },
  ...each('typeof_expression sizeof_expression', (node, reader) => {
    reader.readType(node.child('type'));
    return reader.literal(node, node.type === 'typeof_expression' ? 'Type' : 'Int32');
  }),
  is_expression: (node, reader) => {
    reader.visit(node.child('left'));
    reader.readType(node.child('right'));
    return reader.literal(node, 'Boolean');
  },
  is_pattern_expression: (node, reader) => {
    const subject = reader.read(node.child('expression'));
    for (const pattern of node.childrenIn('pattern')) declarePattern(pattern, subject, reader);
    return reader.literal(node, 'Boolean');
  },
  declaration_expression: (node, reader) => {
    const type = readDeclaredType(node.child('type'), reader);
    // `out var x` has the type of the parameter that it is passed for.
    const passed = type
      ? reader.expr('instance', node, type)
      : reader.expr('special', node, undefined, none, 'expected type');
    reader.variable('variable', node.child('name'), node, () => ({ type, value: passed }));
    return passed;
  },
  binary_expression: (node, reader) => {
    if (node.child('operator')?.type !== '??') return common.binary(node, reader);
    return reader.expr('union', node, undefined, [reader.read(node.child('left')), reader.read(node.child('right'))]);
  },
  conditional_expression: common.conditional('condition', 'consequence', 'alternative'),
  throw_expression: (node, reader) => {
    reader.visitChildren(node);
    return reader.expr('null', node);
  },
  assignment_expression: (node, reader) => {
    const left = node.child('left');
    if (left?.type !== 'tuple_expression') return common.assignment('left', 'right')(node, reader);
    return declareTargets(left, reader.read(node.child('right')), reader);
  },
  switch_expression: (node, reader) => {
    const subject = reader.read(node.first);
    const arms = node
      .allOfType('switch_expression_arm')
      .flatMap((arm) => reader.block(() => readCase(arm, subject, reader)) ?? []);
    return reader.expr('union', node, undefined, arms);
  },
  switch_statement: (node, reader) => {
    const subject = reader.read(node.child('value'));
    reader.block(() => node.child('body')?.children.forEach((section) => readCase(section, subject, reader)));
  },
  foreach_statement: foreach,
  ...each('block for_statement using_statement fixed_statement catch_clause while_statement', common.block),
  catch_declaration: (node, reader) => {
    const type = reader.readType(node.child('type'));
    if (node.child('name')) reader.variable('variable', node.child('name'), node, () => ({ type }));
  },
  return_statement: common.returns,
  labeled_statement: (node, reader) => void reader.visit(node.last),
  ...each('goto_statement preproc_pragma attribute_target_specifier', skip),
  string_literal: (node, reader) => reader.string(node, unescaped(node.text.replace(/u8$/i, '').slice(1, -1))),
  verbatim_string_literal: (node, reader) => reader.string(node, node.text.slice(2, -1).replaceAll('""', '"')),
  raw_string_literal: (node, reader) => reader.string(node, node.ofType('raw_string_content')?.text ?? ''),
  interpolated_string_expression: interpolated,
  integer_literal: (node, reader) =>
    reader.number(node, (/[lu]$/i.test(node.text) && numberSuffixes[node.text.slice(-1).toLowerCase()]) || 'Int32'),
  real_literal: (node, reader) => reader.literal(node, numberSuffixes[node.text.slice(-1).toLowerCase()] ?? 'Double'),
  boolean_literal: literal('Boolean'),
  character_literal: literal('Char'),
  null_literal: leaf('null'),
};
