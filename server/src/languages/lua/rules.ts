import { childrenNamed, Flag, none, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import { conditionally } from '../kit/dynamic';
import type { DeclOptions, Reader, Rule, Rules } from '../kit/reader';
import { binary, block, each, firstChild, index, leaf, member, name, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

function readFunction(
  reader: Reader,
  kind: DeclKind,
  named: SyntaxNode | undefined,
  node: SyntaxNode,
  extent: SyntaxNode,
  options: DeclOptions = {},
): Decl {
  const parameters = node.child('parameters');
  const decl = reader.declare(kind, named, extent, { body: node.child('body'), ...options });
  reader.within(decl, () => {
    if (named?.field === 'method') reader.declare('parameter', 'self', named, { flags: Flag.Receiver });
    for (const parameter of parameters?.childrenIn('name') ?? none) {
      reader.declare('parameter', parameter, parameter, {
        flags: kind === 'method' && parameter.text === 'self' ? Flag.Receiver : 0,
      });
    }
    reader.visitChildren(node.child('body'));
  });
  return decl;
}

const variableNamed = (reader: Reader, text: string): Decl | undefined =>
  reader.scope.visible(text) ?? childrenNamed(reader.facts.decls[0], text).at(-1);

/** The table that a name or a path of names holds, made for it if it was computed. */
function tableOf(reader: Reader, node: SyntaxNode | undefined): Decl | undefined {
  const outer = node?.type === 'dot_index_expression' ? tableOf(reader, node.child('table')) : undefined;
  const holder = outer
    ? childrenNamed(outer, node?.last?.text ?? '').at(0)
    : node?.type === 'identifier'
      ? variableNamed(reader, node.text)
      : undefined;
  if (!node || (holder?.kind !== 'variable' && holder?.kind !== 'field')) return undefined;
  const [value] = holder.values;
  if (value?.kind === 'decl' && value.decl?.kind === 'object') return value.decl;
  const table = reader.declare('object', undefined, node, { memberOf: holder });
  table.bases = value ? [reader.expr('typeof', node, value)] : none;
  holder.values = [reader.declExpr(node, table)];
  reader.flows.assign(node.text, undefined);
  return table;
}

/** `function M.f()`, `M.f = function ()`, or the same for a plain name. */
function defineFunction(
  reader: Reader,
  target: SyntaxNode,
  node: SyntaxNode,
  extent: SyntaxNode,
  isLocal: boolean,
): void {
  if (isLocal) return void readFunction(reader, 'function', target, node, extent, { flags: Flag.Private });
  const isMember = target.type !== 'identifier';
  const table = isMember ? tableOf(reader, target.child('table')) : undefined;
  if (table)
    return void readFunction(reader, 'method', target.last, node, extent, { memberOf: table, flags: Flag.Exported });
  const announced = isMember ? undefined : variableNamed(reader, target.text);
  if (!isMember && !announced)
    return void readFunction(reader, 'function', target, node, extent, {
      memberOf: reader.facts.decls[0],
      flags: Flag.Exported,
    });
  if (isMember) reader.visit(target.child('table'));
  // A scope of its own keeps the name from meaning anything else.
  const decl = reader.block(() => readFunction(reader, 'function', isMember ? target.last : target, node, extent));
  if (announced?.kind === 'variable') reader.addValue(announced, reader.declExpr(node, decl));
}

function readAssignment(node: SyntaxNode, reader: Reader): void {
  const isLocal = node.parent?.type === 'variable_declaration';
  const extent = isLocal && node.parent ? node.parent : node;
  const values = node.ofType('expression_list')?.children ?? none;
  (node.ofType('variable_list')?.childrenIn('name') ?? none).forEach((target, i) => {
    const value = values.at(i);
    const read = (): { value?: Expr } => ({ value: value ? reader.read(value) : reader.expr('unknown', target) });
    if (value?.type === 'function_definition' && target.type !== 'bracket_index_expression')
      return defineFunction(reader, target, value, extent, isLocal);
    if (isLocal && /^require\b[\s(]*['"][^'"]+['"]\)?(\.\w+)?$/.test(value?.text ?? ''))
      return void reader.import(target, extent, reader.read(value));
    if (isLocal) return void reader.variable('variable', target, extent, read, { flags: Flag.Private, body: value });
    const isTopLevel = !reader.owner.parent && reader.scope.kind === 'members';
    if (isTopLevel && target.type === 'identifier' && !variableNamed(reader, target.text))
      return void reader.variable('variable', target, extent, read, { body: value });
    const table =
      isTopLevel && target.type === 'dot_index_expression' ? tableOf(reader, target.child('table')) : undefined;
    if (table && childrenNamed(table, target.last?.text ?? '').length === 0)
      return void reader.variable('field', target.last, extent, read, { memberOf: table, body: value });
    const assigned = reader.read(value);
    const topLevel =
      target.type === 'identifier' && !reader.scope.visible(target.text)
        ? variableNamed(reader, target.text)
        : undefined;
    if (topLevel?.kind === 'variable') reader.addValue(topLevel, assigned);
    reader.assign(node, reader.read(target), assigned, true);
  });
}

const readTable: Rule = (node, reader) => {
  const table = reader.declare('object', undefined, node);
  reader.within(table, () => {
    for (const field of node.children) {
      const [key, value] = [field.child('name'), field.child('value')];
      if (key?.type !== 'identifier' || field.hasToken('[')) reader.visitChildren(field);
      else if (value?.type === 'function_definition') readFunction(reader, 'method', key, value, field);
      else reader.variable('field', key, field, () => ({ value: reader.read(value) }), { flags: Flag.Hidden });
    }
  });
  return reader.declExpr(node, table);
};

export const rules: Rules = {
  function_declaration: (node, reader) => {
    const target = node.child('name');
    if (target) defineFunction(reader, target, node, node, node.hasToken('local'));
  },
  function_definition: (node, reader) => reader.declExpr(node, readFunction(reader, 'function', undefined, node, node)),
  assignment_statement: readAssignment,
  variable_list: (node, reader) => {
    for (const variable of node.childrenIn('name'))
      reader.declare('variable', variable, variable, { flags: Flag.Private });
  },
  for_statement: (node, reader) =>
    reader.block(() => {
      const clause = node.child('clause');
      for (const part of clause?.children.toReversed() ?? none) {
        if (part.field === 'name') reader.declare('variable', part, part);
        else reader.visit(part);
      }
      reader.visit(node.child('body'));
    }),
  block: (node, reader) => conditionally(reader, node, () => block(node, reader)),
  return_statement: (node, reader) => {
    const [value = reader.expr('null', node)] = reader.readAll(node.first?.children);
    if (node.parent?.type === 'chunk') reader.declare('export', '=', node).values = [value];
    else reader.returns(value);
  },
  function_call: (node, reader) => {
    const [callee, args] = [node.child('name'), node.child('arguments')?.children ?? none];
    if (callee?.type === 'identifier' && callee.text === 'require' && args[0]?.type === 'string')
      return reader.module(args[0], args[0].child('content')?.text ?? '');
    return reader.call(node, reader.read(callee), reader.readAll(args));
  },
  table_constructor: readTable,
  identifier: name,
  dot_index_expression: member('table', 'field'),
  method_index_expression: member('table', 'method'),
  bracket_index_expression: index('table', 'field'),
  binary_expression: binary,
  parenthesized_expression: firstChild,
  string: (node, reader) => reader.string(node, node.child('content')?.text ?? ''),
  nil: leaf('null'),
  ...each('goto_statement label_statement attribute', skip),
};
