import { enclosing, Flag, has, none, type Decl, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, firstChild, leaf } from '../kit/rules';
import type { Scope } from '../kit/scope';
import type { SyntaxNode } from '../kit/syntax-node';
import { readMembers } from './classes';
import { keywordType } from './keyword-types';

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
    // `{ [K in keyof T]: T[K] }` has the members of T.
    if (
      mapped?.type === 'index_type_query' &&
      /^\??:\s*(Readonly<|Partial<|Deep\w+<)?\w+\[\w+\]/.test(node.first?.child('type')?.text ?? '')
    )
      object.bases = reader.readTypes(mapped.children);
    readMembers(reader, node, isNamed);
  });
  return reader.declExpr(node, object);
};

const scopes = new WeakMap<Decl, Scope>();

/** The parts of `T[K]` or `T extends U ? A : B`, which are put together when they are known. */
function readDeferred(reader: Reader, node: SyntaxNode): Expr {
  const decl = reader.declare('type', undefined, node, { flags: Flag.Deferred });
  reader.within(decl, () => {
    scopes.set(decl, reader.scope);
    decl.values = reader.readAll(node.children);
  });
  const isWhole = decl.values.length === (node.type === 'lookup_type' ? 2 : 4);
  return isWhole ? reader.declExpr(node, decl) : reader.expr('unknown', node);
}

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
  union_type: (node, reader) => reader.expr('union', node, undefined, reader.readAll(flattened(node))),
  intersection_type: (node, reader) => {
    // `Omit` keeps all members here, and the first part that has one wins. What is omitted is usually declared anew.
    const omits = (part: Expr): number => Number(part.kind === 'apply' && part.target?.name === 'Omit');
    return reader.expr(
      'intersection',
      node,
      undefined,
      reader.readAll(flattened(node)).toSorted((a, b) => omits(a) - omits(b)),
    );
  },
  object_type: readObjectType,
  this_type: leaf('this'),
  type_query: (node, reader) => reader.expr('typeof', node, reader.readValue(node.first)),
  ...each('index_type_query template_literal_type', (node, reader) => {
    reader.visitChildren(node);
    return reader.builtin(node, 'String');
  }),
  ...each('lookup_type conditional_type', (node, reader) => readDeferred(reader, node)),
  infer_type: (node, reader) => {
    const conditional = enclosing(reader.owner, (decl) => has(decl, Flag.Deferred));
    if (!conditional || !node.first) return undefined;
    const { owner, scope } = reader;
    // It is visible in the whole conditional type, wherever it stands in the test.
    [reader.owner, reader.scope] = [conditional, scopes.get(conditional) ?? scope];
    const inferred = reader.declare('typeParameter', node.first, node);
    [reader.owner, reader.scope] = [owner, scope];
    inferred.type = node.children.length > 1 ? reader.read(node.last) : undefined;
    return reader.name(node.first);
  },
};
