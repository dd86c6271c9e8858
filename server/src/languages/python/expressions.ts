import { enclosing, Flag, has, isCallable, lastName, none, type Expr } from '../../facts/facts';
import { assume } from '../kit/conditions';
import { unescape } from '../kit/escapes';
import type { Reader, Rule, Rules } from '../kit/reader';
import { collection, each, firstChild, leaf, list, literal, member, name, number, wrap } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { readQuotedType } from './annotations';
import { assignTo } from './assignments';
import { typeTest } from './statements';

/** Entries of a dictionary that are kept by their keys. */
const maxEntries = 64;

/** What a call makes, if its keywords are that class's fields, as for a dataclass. */
export const recordName = 'record';

const readCall: Rule = (node, reader) => {
  const [callee, written] = [node.child('function'), node.child('arguments')];
  const nodes = written?.type === 'argument_list' ? written.children : written ? [written] : none;
  const calleeText = callee && callee.end - callee.start < 12 ? callee.text : '';
  if (calleeText === 'super') return reader.expr('super', node, undefined, reader.readAll(nodes));
  if (/^((typing|t)\.)?cast$/.test(calleeText) && nodes.length === 2) {
    const types = reader.readTypes(nodes.slice(0, 1));
    return reader.expr('cast', node, reader.read(nodes[1]), types);
  }
  const target = reader.readValue(callee);
  const args = nodes.map((argument) => reader.readValue(argument));
  const call = reader.call(node, target, args);
  const attribute =
    /^(get|set|has)attr$/.test(calleeText) && args[1]?.kind === 'string'
      ? nodes[1].ofType('string_content')
      : undefined;
  if (attribute) reader.mark(reader.member(args[0], attribute), calleeText === 'setattr' ? 'write' : 'read');
  const keywords = /^[A-Z]/.test(target.name)
    ? nodes.flatMap((argument) => (argument.type === 'keyword_argument' && argument.first) || [])
    : none;
  const record = keywords.length > 0 ? reader.expr('special', node, call, none, recordName) : call;
  for (const keyword of keywords) reader.mark(reader.member(record, keyword), 'write');
  return call;
};

function stringParts(reader: Reader, node: SyntaxNode): Expr[] {
  if (node.type === 'concatenated_string') return node.children.flatMap((part) => stringParts(reader, part));
  const isRaw = /r/i.test(node.first?.text ?? '');
  return node.children.flatMap((part) => {
    if (part.type === 'string_content') return reader.string(node, isRaw ? part.text : unescape(part.text));
    if (part.type !== 'interpolation') return [];
    reader.visit(part.child('format_specifier'));
    return reader.read(part.child('expression'));
  });
}

const readString: Rule = (node, reader) => {
  if (reader.inType) return readQuotedType(reader, node);
  if (node.parent?.type === 'expression_statement' && !node.ofType('interpolation')) return undefined;
  const parts = stringParts(reader, node);
  if (!parts.every(({ kind }) => kind === 'string')) return reader.expr('template', node, undefined, parts);
  return parts.length === 1 ? parts[0] : reader.string(node, parts.map((part) => part.name).join(''));
};

const dictionaryOf = (reader: Reader, node: SyntaxNode, keys: Expr[], values: Expr[]): Expr => {
  const typeOf = (parts: Expr[]): Expr =>
    reader.expr('typeof', node, reader.expr('union', node, undefined, parts.slice(0, 8)));
  return reader.expr(
    'instance',
    node,
    reader.builtin(node, 'dict', keys.length > 0 ? [typeOf(keys), typeOf(values)] : none),
  );
};

const readDictionary: Rule = (node, reader) => {
  const pairs = node.allOfType('pair');
  for (const splat of node.allOfType('dictionary_splat')) reader.visit(splat.first);
  const keyOf = (pair: SyntaxNode): SyntaxNode | undefined =>
    pair.first?.children.length === 3 ? pair.first.ofType('string_content') : undefined;
  if (pairs.length === 0 || pairs.length > maxEntries || !pairs.every(keyOf)) {
    return dictionaryOf(
      reader,
      node,
      pairs.map((pair) => reader.read(pair.first)),
      pairs.map((pair) => reader.read(pair.last)),
    );
  }
  const object = reader.declare('object', undefined, node);
  for (const pair of pairs) {
    const value = reader.read(pair.last);
    reader.declare('field', keyOf(pair), pair, { memberOf: object, flags: Flag.Hidden }).values = [value];
  }
  return reader.declExpr(node, object);
};

const comprehension =
  (typeName: string): Rule =>
  (node, reader) =>
    reader.flows.apart(() => {
      // The first source is evaluated outside, as in `[x for x in x]`.
      const clauses = node.children.filter((child) => child.field !== 'body');
      const sourceOf = (clause: SyntaxNode | undefined): Expr => reader.read(clause?.child('right'));
      const firstSource = sourceOf(clauses[0]);
      return reader.block(() => {
        for (const clause of clauses) {
          if (clause.type !== 'for_in_clause') assume(reader, clause, reader.read(clause.first), true, typeTest);
          else
            assignTo(
              reader,
              clause.child('left'),
              reader.expr('element', clause, clause === clauses[0] ? firstSource : sourceOf(clause)),
            );
        }
        const body = node.child('body');
        // The grammar reads the star of `[*a.b() for a in c]` as a part of `a`.
        if (body && body.type !== 'pair' && reader.source[body.start] === '*') {
          const items = reader.read(body.type === 'list_splat' ? body.first : body);
          return reader.literal(node, typeName, [reader.expr('element', node, items)]);
        }
        // `{**a for a in b}` is respelt as a pair.
        if (body?.text.startsWith('**')) return reader.read(body.last);
        return body?.type === 'pair'
          ? dictionaryOf(reader, node, [reader.read(body.first)], [reader.read(body.last)])
          : reader.literal(node, typeName, [reader.read(body)]);
      });
    });

const readSubscript: Rule = (node, reader) => {
  const target = reader.read(node.first);
  const keys = node.type === 'generic_type' ? (node.last?.children ?? none) : node.childrenIn('subscript');
  if (!reader.inType)
    return keys[0]?.type === 'slice'
      ? (reader.readAll(keys), reader.expr('union', node, undefined, [target]))
      : reader.expr('index', node, target, reader.readAll(keys));
  const firstValue = lastName(target) === 'Literal' ? 0 : lastName(target) === 'Annotated' ? 1 : keys.length;
  return reader.apply(
    node,
    target,
    keys.map((key, i) => (i < firstValue ? reader.read(key) : reader.readValue(key))),
  );
};

const readYield: Rule = (node, reader) => {
  const value = node.first ? reader.read(node.first) : reader.expr('null', node);
  const generator = enclosing(reader.owner, ({ kind }) => isCallable(kind));
  if (generator && has(generator, Flag.Async)) generator.flags |= Flag.Generator;
  reader.returns(
    reader.literal(node, 'Iterator', [node.hasToken('from') ? reader.expr('element', node, value) : value]),
  );
};

const readOperator: Rule = (node, reader) => {
  const operator = (node.child('operator') ?? node.child('operators'))?.type ?? '';
  const operands = node.children.filter((child) => !child.field.startsWith('operator'));
  const left = reader.read(operands[0]);
  const rest = reader.flows.apart(() => {
    if (node.type === 'boolean_operator') assume(reader, node, left, operator === 'and', typeTest);
    return reader.readAll(operands.slice(1));
  });
  return reader.expr(
    'operator',
    node,
    undefined,
    [left, ...rest],
    operator === 'is not' || operator === 'not in' ? '!=' : operator,
  );
};

export const expressionRules: Rules = {
  identifier: name,
  attribute: member('object', 'attribute'),
  member_type: (node, reader) => node.last && reader.member(reader.read(node.first), node.last),
  call: readCall,
  ...each('subscript generic_type', readSubscript),
  keyword_argument: (node, reader) =>
    reader.expr('keyword', node, reader.read(node.child('value')), none, node.child('name')?.text),
  ...each('list_splat dictionary_splat', (node, reader) =>
    ['object', 'function', 'value'].includes(node.field) ? reader.read(node.first) : wrap('spread')(node, reader),
  ),
  ...each('type parenthesized_expression', firstChild),
  union_type: list('union'),
  ...each('string concatenated_string', readString),
  ...each('tuple expression_list', list('tuple')),
  list: collection('list'),
  set: collection('set'),
  dictionary: readDictionary,
  ...each('list_comprehension dictionary_comprehension', comprehension('list')),
  set_comprehension: comprehension('set'),
  generator_expression: comprehension('Iterator'),
  integer: number('int'),
  float: literal('float'),
  ...each('true false', literal('bool')),
  none: leaf('null'),
  ellipsis: (node, reader) => reader.expr('special', node, undefined, none, '...'),
  await: wrap('await'),
  yield: readYield,
  ...each('binary_operator boolean_operator comparison_operator unary_operator', readOperator),
  not_operator: (node, reader) => reader.expr('operator', node, undefined, [reader.read(node.first)], 'not'),
  conditional_expression: (node, reader) => {
    const [whenTrue, test, whenFalse] = node.children;
    const condition = reader.read(test);
    const side = (value: SyntaxNode, holds: boolean): Expr =>
      reader.flows.apart(() => {
        assume(reader, node, condition, holds, typeTest);
        return reader.read(value);
      });
    return reader.expr('union', node, undefined, [side(whenTrue, true), side(whenFalse, false)]);
  },
};
