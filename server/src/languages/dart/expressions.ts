import { none, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { isInserted } from '../kit/respelling';
import { block, each, firstChild, leaf, returns, skip, wrap } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

// The grammar puts an expression's selectors beside it rather than around it, so each head reads those that follow.

export function siblingsAfter(node: SyntaxNode, test: (sibling: SyntaxNode) => boolean): SyntaxNode[] {
  const siblings = node.parent?.children ?? none;
  let [low, high] = [0, siblings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    // An inserted node is empty, so it starts where the next one does.
    if (siblings[middle].start < node.start || siblings[middle].end <= node.end) low = middle + 1;
    else high = middle;
  }
  while (high < siblings.length && test(siblings[high])) high++;
  return siblings.slice(low, high);
}

export const isSelector = ({ type }: SyntaxNode): boolean => type.endsWith('selector') || type === 'cascade_section';
export const readValues = (reader: Reader, list: SyntaxNode | undefined): readonly Expr[] =>
  reader.readAll(list?.children.filter((node) => !isSelector(node)));

function select(reader: Reader, value: Expr, step: SyntaxNode): Expr {
  switch (step.type) {
    case 'identifier':
      return reader.member(value, step);
    case 'arguments':
      return reader.call(step, value, readValues(reader, step));
    case 'index_selector':
      return reader.expr('index', step, value, readValues(reader, step));
    case 'type_arguments':
      return reader.apply(step, value, readTypeList(reader, step.children));
    case 'cascade_section': {
      const assigned = step.hasToken('=')
        ? step.children.findIndex((part) => !isSelector(part) && part.type !== 'argument_part')
        : -1;
      step.children.reduce(
        (target, part, i) =>
          assigned >= 0 && i >= assigned ? (reader.visit(part), target) : select(reader, target, part),
        value,
      );
      return value;
    }
    default:
      return step.children.reduce((target, part) => select(reader, target, part), value);
  }
}

/** What stands before a leading dot, as in `.red`: the type that the place expects. */
export const expectedHead = 'expected type';
const readName = (reader: Reader, node: SyntaxNode): Expr =>
  isInserted(node) ? reader.expr('special', node, undefined, none, expectedHead) : reader.name(node);

const head =
  (rule: Rule): Rule =>
  (node, reader) =>
    siblingsAfter(node, isSelector).reduce(
      (value, step) => select(reader, value, step),
      rule(node, reader) ?? reader.expr('unknown', node),
    );

/** The types among these nodes, where `a.B<C>` is three of them. */
export function readTypeList(reader: Reader, nodes: readonly SyntaxNode[]): Expr[] {
  const types: Expr[] = [];
  for (const node of nodes) {
    const last = types.length - 1;
    if (node.type === 'type_arguments' && last >= 0)
      types[last] = reader.apply(node, types[last], readTypeList(reader, node.children));
    else if (node.type === 'function_type' || node.type === 'record_type')
      types.push(reader.readType(node) ?? reader.expr('unknown', node));
    else if (node.type !== 'type_identifier') continue;
    else if (last >= 0 && reader.source[node.start - 1] === '.')
      types[last] = reader.mark(reader.member(types[last], node), 'type');
    else
      types.push(node.text === 'dynamic' ? reader.expr('unknown', node) : reader.mark(readName(reader, node), 'type'));
  }
  return types;
}

const readCreation: Rule = (node, reader) => {
  const [type = reader.expr('unknown', node)] = readTypeList(reader, node.children);
  const [named, args] = [node.ofType('identifier'), readValues(reader, node.ofType('arguments'))];
  return named ? reader.call(node, reader.member(type, named), args) : reader.construct(node, type, args);
};

const readString: Rule = (node, reader) => {
  const substitutions = node.children.filter(({ type }) => type === 'template_substitution');
  // Strings that stand side by side are one.
  const written = (start: number, end: number): string => reader.source.slice(start, end).replace(/['"]\s+['"]/g, '');
  const texts = [node.start, ...substitutions.map(({ end }) => end)].map((start, i) =>
    written(start, substitutions.at(i)?.start ?? node.end),
  );
  texts[0] = texts[0].replace(/^r?['"]+/, '');
  texts[substitutions.length] = texts[substitutions.length].replace(/['"]+$/, '');
  if (substitutions.length === 0) return reader.string(node, texts[0]);
  const parts = texts.flatMap((text, i) => [
    ...(text === '' ? [] : [reader.string(node, text)]),
    ...readValues(reader, substitutions.at(i)),
  ]);
  return reader.expr('template', node, undefined, parts);
};

export const expressionRules: Rules = {
  ...each(
    'identifier identifier_dollar_escaped',
    head((node, reader) => readName(reader, node)),
  ),
  dot_shorthand: head((node, reader) =>
    reader.member(
      reader.expr('special', node, undefined, none, expectedHead),
      node.first ?? node,
      node.first?.text ?? 'new',
    ),
  ),
  qualified: (node, reader) =>
    node.children.slice(1).reduce((target, name) => reader.member(target, name), reader.read(node.first)),
  type_identifier: (node, reader) => reader.mark(readName(reader, node), 'type'),
  this: head(leaf('this')),
  super: head(leaf('super')),
  ...each('parenthesized_expression postfix_expression', head(firstChild)),
  ...each('new_expression const_object_expression constructor_invocation', head(readCreation)),
  string_literal: head(readString),
  ...each(
    'list_literal set_or_map_literal',
    head((node, reader) =>
      reader.literal(node, node.type === 'list_literal' ? 'List' : 'Map', readValues(reader, node).slice(0, 8)),
    ),
  ),
  ...each(
    'decimal_integer_literal decimal_floating_point_literal',
    head((node, reader) => reader.number(node, 'num')),
  ),
  null_literal: leaf('null'),
  ...each('selector unconditional_assignable_selector conditional_assignable_selector cascade_section label', skip),
  ...each('argument assignable_expression', firstChild),
  unary_expression: (node, reader) =>
    node.first?.type === 'await_expression' ? reader.read(node.first) : reader.visitChildren(node),
  await_expression: wrap('await'),
  named_argument: (node, reader) =>
    reader.expr('keyword', node, reader.read(node.children[1]), none, node.first?.first?.text),
  assignment_expression: (node, reader) => {
    const value = reader.read(node.child('right'));
    return reader.assign(node, reader.read(node.child('left')), value);
  },
  type_cast_expression: (node, reader) =>
    reader.expr('cast', node, reader.read(node.first), readTypeList(reader, node.last?.children ?? none)),
  additive_expression: (node, reader) => {
    const operands = reader.readAll(
      node.children.filter((part) => !isSelector(part) && part.type !== 'additive_operator'),
    );
    // Only a sum with a string in it has a known type, whatever its other operands are.
    const isText = operands.some(({ kind }) => kind === 'string' || kind === 'template');
    return isText ? reader.expr('template', node, undefined, operands) : undefined;
  },
  if_null_expression: (node, reader) => reader.expr('union', node, undefined, readValues(reader, node)),
  return_statement: returns,
  ...each('block for_statement for_element try_statement', block),
};
