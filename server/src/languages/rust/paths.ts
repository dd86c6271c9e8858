import { none, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, field, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

// What comes before `::` keeps the use `type`. That tells `a::b` from `a.b`, and keeps a variable `a` out of it.

export const plainName = (node: SyntaxNode): string => node.text.replace(/^r#/, '');

export function step(head: Expr | undefined, node: SyntaxNode, reader: Reader): Expr {
  if (!head) return reader.name(node, plainName(node));
  const member = reader.member(head, node, plainName(node));
  if (head.kind === 'name' || head.kind === 'member') head.use = 'type';
  return member;
}

export const isPath = ({ target }: Expr): boolean =>
  target !== undefined &&
  (target.use === 'type' ||
    ['apply', 'builtin', 'module'].includes(target.kind) ||
    (target.kind === 'special' && target.name === 'as'));

export function readPath(node: SyntaxNode | undefined, reader: Reader, prefix?: Expr): Expr | undefined {
  if (!node) return prefix;
  if (node.type === 'generic_type' || node.type === 'bracketed_type') return reader.readType(node);
  const name = node.child('name');
  if (!name) return step(prefix, node, reader);
  const head = node.child('path')
    ? readPath(node.child('path'), reader, prefix)
    : (prefix ?? reader.expr('module', node));
  return step(head, name, reader);
}

export function readTypeArguments(list: SyntaxNode | undefined, reader: Reader): readonly Expr[] {
  return reader.readTypes(list?.children.filter((child) => child.type !== 'lifetime' && child.type !== 'trait_bounds'));
}

export function readBounds(list: SyntaxNode | undefined, reader: Reader): readonly Expr[] {
  return reader.readTypes(
    list?.children.filter((child) => !['lifetime', 'removed_trait_bound', 'use_bounds'].includes(child.type)),
  );
}

export const referenceName = (node: SyntaxNode): string => (node.ofType('mutable_specifier') ? 'RefMut' : 'Ref');

const generic: Rule = (node, reader) => {
  const base = reader.read(node.child('type'));
  return reader.apply(node, base, readTypeArguments(node.child('type_arguments'), reader));
};

/** `fn(A) -> R` and the three closure traits are all the prelude's `Fn<(A,), R>`. */
const functionType: Rule = (node, reader) => {
  const inputs = (node.child('parameters')?.children ?? none).map((input) =>
    reader.read(input.type === 'parameter' ? input.child('type') : input),
  );
  const output = reader.visit(node.child('return_type')) ?? reader.expr('tuple', node);
  return reader.builtin(node, 'Fn', [reader.expr('tuple', node, undefined, inputs), output]);
};

export const pathRules: Rules = {
  ...each('identifier type_identifier scoped_identifier scoped_type_identifier', (node, reader) =>
    readPath(node, reader),
  ),
  ...each('generic_type generic_type_with_turbofish', generic),
  primitive_type: (node, reader) => (reader.inType ? reader.builtin(node, node.text) : reader.name(node)),
  reference_type: (node, reader) => reader.builtin(node, referenceName(node), reader.readAll(node.childrenIn('type'))),
  pointer_type: (node, reader) => reader.builtin(node, 'pointer', reader.readAll(node.childrenIn('type'))),
  array_type: (node, reader) => {
    const length = node.child('length') && reader.readValue(node.child('length'));
    return reader.builtin(node, length ? 'array' : 'slice', reader.readAll(node.childrenIn('element')));
  },
  ...each('tuple_type unit_type', (node, reader) => {
    const parts = reader.readAll(node.children);
    return parts.length === 1 && !/,\s*\)$/.test(node.text) ? parts[0] : reader.expr('tuple', node, undefined, parts);
  }),
  function_type: functionType,
  ...each('abstract_type dynamic_type', field('trait')),
  higher_ranked_trait_bound: field('type'),
  bounded_type: (node, reader) => {
    const bounds = readBounds(node, reader);
    return bounds.length === 1 ? bounds[0] : reader.expr('intersection', node, undefined, bounds);
  },
  type_binding: (node, reader) =>
    reader.expr('keyword', node, reader.read(node.child('type')), none, node.child('name')?.text),
  bracketed_type: (node, reader) => {
    const qualified = node.ofType('qualified_type');
    const subject = reader.read(qualified ? qualified.child('type') : node.first);
    return reader.expr('special', node, subject, reader.readAll(qualified?.childrenIn('alias')), 'as');
  },
  ...each('lifetime label visibility_modifier', skip),
};
