import { childrenNamed, Flag, none, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { joinText } from '../kit/dynamic';
import type { Reader, Rule, Rules } from '../kit/reader';
import { skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';

/** What each module's aliases stand for. */
const aliases = new WeakMap<Decl, Map<string, string>>();
const specialForms = new Set(
  'if unless case cond with for try receive quote unquote unquote_splicing raise defstruct defexception defoverridable'.split(
    ' ',
  ),
);
const typeAttributes = new Set([
  'spec',
  'type',
  'typep',
  'opaque',
  'callback',
  'macrocallback',
  'doc',
  'moduledoc',
  'typedoc',
]);

const moduleName = (decl: Decl | undefined): string =>
  !decl ? '' : [moduleName(decl.parent), decl.kind === 'namespace' ? decl.name : ''].filter(Boolean).join('.');

function addAlias(reader: Reader, short: string, full: string): void {
  aliases.set(reader.owner, (aliases.get(reader.owner) ?? new Map<string, string>()).set(short, full));
}

function expanded(reader: Reader, written: string): string {
  const [head, ...rest] = written.split('.');
  let full = head === '__MODULE__' ? moduleName(reader.owner) : undefined;
  for (let holder: Decl | undefined = reader.owner; holder && !full; holder = holder.parent)
    full = aliases.get(holder)?.get(head);
  return [full ?? head, ...rest].join('.');
}

const readModuleName = (reader: Reader, node: SyntaxNode, written = node.text): Expr =>
  reader.member(reader.mark(reader.module(node, '.'), 'none'), node, expanded(reader, written));

const optionOf = (args: readonly SyntaxNode[], key: string): SyntaxNode | undefined =>
  args.find(({ type }) => type === 'keywords')?.children.find((pair) => pair.first?.text.trim() === `${key}:`)?.last;

function readAlias(reader: Reader, [path, ...options]: readonly SyntaxNode[]): void {
  const group = path.type === 'dot' && path.last?.type === 'tuple' ? path.last.children : undefined;
  for (const node of group ?? [path]) {
    const module = reader.mark(
      readModuleName(reader, node, group ? `${path.first?.text}.${node.text}` : node.text),
      'import',
    );
    addAlias(reader, optionOf(options, 'as')?.text ?? module.name.slice(module.name.lastIndexOf('.') + 1), module.name);
  }
}

function readDefinition(
  reader: Reader,
  node: SyntaxNode,
  keyword: string,
  [written, ...rest]: readonly SyntaxNode[],
): void {
  const hasGuard = written.child('operator')?.type === 'when';
  const head = hasGuard ? written.first : written;
  const name = head?.type === 'call' ? head.first : head;
  const body = node.ofType('do_block') ?? rest.at(0);
  const flags = (keyword.endsWith('p') ? Flag.Private : Flag.Exported) | (body ? 0 : Flag.Abstract);
  const memberOf = reader.owner.kind === 'namespace' ? reader.owner : undefined;
  const decl = reader.declare(
    /macro|guard/.test(keyword) ? 'macro' : 'function',
    name?.type === 'identifier' ? name : undefined,
    node,
    { flags, body, memberOf },
  );
  reader.within(decl, () => {
    const parameters = head?.ofType('arguments')?.children ?? none;
    for (const parameter of parameters) {
      reader.declare('parameter', undefined, parameter, {
        flags: parameter.child('operator')?.type === '\\\\' ? Flag.Optional : 0,
      });
      reader.visit(parameter);
    }
    if (hasGuard) reader.visit(written.last);
    const delegate = keyword === 'defdelegate' ? optionOf(rest, 'to') : undefined;
    if (!delegate || !name) return void reader.visit(body);
    const renamed = optionOf(rest, 'as');
    const callee = reader.member(reader.read(delegate), renamed ?? delegate, renamed?.text.slice(1) ?? name.text);
    reader.call(
      node,
      callee,
      parameters.map((parameter) => reader.expr('unknown', parameter)),
    );
  });
  // The clauses of one function.
  const clauses = childrenNamed(reader.owner, decl.name)
    .slice(-2)
    .filter((other) => parametersOf(other).length === parametersOf(decl).length);
  if (clauses.length > 1) for (const clause of clauses) clause.flags |= Flag.Partial;
}

function readCall(node: SyntaxNode, reader: Reader, piped: readonly Expr[] = none): Expr | undefined {
  const target = node.type === 'call' ? node.child('target') : node;
  const args = node.ofType('arguments')?.children ?? none;
  const keyword = target?.type === 'identifier' ? target.text : '';
  const body = node.ofType('do_block');
  if (args.length > 0 && /^def(module|protocol|impl)$/.test(keyword)) {
    const subject = keyword === 'defimpl' ? `.${optionOf(args, 'for')?.text ?? 'Any'}` : '';
    const decl = reader.declare('namespace', subject ? args[0].text + subject : args[0], node, {
      body,
      flags: Flag.Exported,
    });
    const [head] = decl.name.split('.');
    if (!subject && reader.owner.parent) addAlias(reader, head, `${moduleName(reader.owner)}.${head}`);
    return void reader.within(decl, () => reader.visit(body));
  }
  if (args.length > 0 && /^def(p|macrop?|guardp?|delegate)?$/.test(keyword))
    return void readDefinition(reader, node, keyword, args);
  if (args.length > 0 && keyword === 'alias') return void readAlias(reader, args);
  if (args.length > 0 && keyword === 'import') return void reader.import('*', node, reader.read(args[0]));
  const isRemote = target?.type === 'dot' && target.last?.type === 'identifier' && target.children.length > 2;
  // `map.field` is no call.
  const isField =
    isRemote && target.first?.type !== 'alias' && target.first?.text !== '__MODULE__' && !node.ofType('arguments');
  if (!target || isField || specialForms.has(keyword) || (!keyword && !isRemote))
    return void reader.visitChildren(node);
  const callee = isRemote && target.last ? reader.member(reader.read(target.first), target.last) : reader.name(target);
  return reader.call(node, callee, [...piped, ...reader.readAll(body ? [...args, body] : args)]);
}

const readUnary: Rule = (node, reader) => {
  const [operator, operand] = [node.child('operator')?.type, node.child('operand')];
  if (operator === '@')
    return typeAttributes.has(operand?.first?.text ?? '') ? undefined : reader.visit(operand?.ofType('arguments'));
  // `&name/2`
  const captured = operator === '&' && operand?.child('operator')?.type === '/' ? operand.first : undefined;
  const arity = Math.min(Number(operand?.last?.text) || 0, 255);
  if (captured?.type !== 'identifier' && captured?.type !== 'call') return reader.visit(operand);
  const call = readCall(
    captured,
    reader,
    Array.from({ length: arity }, () => reader.expr('unknown', node)),
  );
  if (call?.target) reader.mark(call.target, 'read');
  return undefined;
};

export const rules: Rules = {
  call: (node, reader) => readCall(node, reader),
  alias: (node, reader) => readModuleName(reader, node),
  identifier: (node, reader) =>
    node.text === '__MODULE__' ? reader.mark(readModuleName(reader, node), 'none') : undefined,
  dot: (node, reader) => (node.last?.type === 'alias' ? readModuleName(reader, node) : reader.visit(node.first)),
  atom: (node, reader) =>
    node.field === 'left' && node.parent?.type === 'dot'
      ? reader.mark(reader.module(node, node.text), 'none')
      : reader.string(node, node.text.slice(1)),
  binary_operator: (node, reader) => {
    const [left, right] = [reader.read(node.child('left')), node.child('right')];
    const isPipe = node.child('operator')?.type === '|>' && (right?.type === 'call' || right?.type === 'identifier');
    return isPipe ? readCall(right, reader, [left]) : void reader.visit(right);
  },
  unary_operator: readUnary,
  string: (node, reader) =>
    joinText(
      reader,
      node,
      node.children
        .filter(({ field }) => field === '')
        .map((part) => (part.type === 'interpolation' ? reader.read(part.first) : reader.string(part, part.text))),
    ),
  keyword: skip,
};
