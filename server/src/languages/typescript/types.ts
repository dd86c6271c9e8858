import { Flag, none, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, firstChild, leaf } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { readMembers } from './classes';

const standardNames: Partial<Record<string, string>> = {
  string: 'String',
  number: 'Number',
  boolean: 'Boolean',
  symbol: 'Symbol',
  bigint: 'Number',
};
const emptyTypes = new Set(['void', 'never', 'undefined', 'null']);
const openTypes = new Set(['any', 'unknown', 'object', 'Object']);

/** The type that a keyword such as `string` names. */
export function keywordType(reader: Reader, node: SyntaxNode, word: string): Expr | undefined {
  const standard = Object.hasOwn(standardNames, word) && standardNames[word];
  if (standard) return reader.builtin(node, standard);
  return emptyTypes.has(word)
    ? reader.expr('null', node)
    : openTypes.has(word)
      ? reader.expr('unknown', node)
      : undefined;
}

/** The grammar nests `A | B | C` in pairs. */
function flattened(node: SyntaxNode): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  let rest: SyntaxNode | undefined = node;
  for (; rest?.type === node.type; rest = rest.first) parts.push(...rest.children.slice(1).reverse());
  return [...parts, ...(rest ? [rest] : [])].reverse();
}

const readObjectType: Rule = (node, reader) => {
  const mapped = node.first?.ofType('mapped_type_clause')?.child('type');
  const isNamed = reader.owner.kind === 'type';
  const object = reader.declare('object', undefined, node);
  reader.within(object, () => {
    // `{ [K in keyof T]: … }` has the members of T.
    if (mapped?.type === 'index_type_query') object.bases = reader.readTypes(mapped.children);
    readMembers(reader, node, isNamed);
  });
  return reader.declExpr(node, object);
};

export const typeRules: Rules = {
  ...each(
    'type_identifier predefined_type',
    (node, reader) => keywordType(reader, node, node.text) ?? reader.name(node),
  ),
  nested_type_identifier: (node, reader) => {
    const [target, name] = [reader.readValue(node.child('module')), node.child('name')];
    return name && reader.member(target, name);
  },
  generic_type: (node, reader) =>
    reader.apply(node, reader.read(node.child('name')), reader.readAll(node.child('type_arguments')?.children)),
  ...each('type_annotation opting_type_annotation omitting_type_annotation adding_type_annotation', firstChild),
  ...each(
    'type_predicate_annotation asserts_annotation parenthesized_type readonly_type optional_type literal_type',
    firstChild,
  ),
  asserts: (node, reader) =>
    node.first?.type === 'type_predicate' ? reader.read(node.first) : reader.expr('null', node),
  type_predicate: (node, reader) => reader.expr('special', node, undefined, [reader.read(node.child('type'))], 'is'),
  array_type: (node, reader) => reader.builtin(node, 'Array', [reader.read(node.first)]),
  tuple_type: (node, reader) =>
    reader.expr(
      'tuple',
      node,
      undefined,
      node.children.map((item) => reader.read(item.child('type') ?? item)),
    ),
  rest_type: (node, reader) => reader.expr('special', node, reader.read(node.first), none, 'element'),
  union_type: (node, reader) => reader.expr('either', node, undefined, reader.readAll(flattened(node))),
  intersection_type: (node, reader) => reader.expr('both', node, undefined, reader.readAll(flattened(node))),
  object_type: readObjectType,
  this_type: leaf('this'),
  type_query: (node, reader) => reader.expr('typeof', node, reader.readValue(node.first)),
  ...each('index_type_query template_literal_type', (node, reader) => {
    reader.visitChildren(node);
    return reader.builtin(node, 'String');
  }),
  lookup_type: (node, reader) =>
    reader.expr('special', node, reader.read(node.first), [reader.read(node.last)], 'lookup'),
  conditional_type: (node, reader) =>
    reader.block(() => {
      reader.visit(node.child('left'));
      reader.visit(node.child('right'));
      return reader.expr('either', node, undefined, [
        reader.read(node.child('consequence')),
        reader.read(node.child('alternative')),
      ]);
    }),
  infer_type: (node, reader) => {
    // An alias rather than a type parameter, which would count among those of the declaration around it.
    const inferred = reader.declare('type', node.first, node, { flags: Flag.Hidden });
    inferred.type = node.children.length > 1 ? reader.read(node.last) : undefined;
  },
};
