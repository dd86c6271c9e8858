import { childrenNamed, Flag, isCallable, none, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { joinText } from '../kit/dynamic';
import type { Reader, Rule, Rules } from '../kit/reader';
import { collection, each, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { CallbackFlag, isModuleName, moduleAround, moduleName, tagOf, type Directive } from './modules';

/** What each module's aliases stand for. */
const aliases = new WeakMap<Decl, Map<string, string>>();
/** The module attributes that are strings, which the compiler writes out where they are used. */
const textAttributes = new WeakMap<Decl, Map<string, string>>();
const specialForms = new Set(
  'if unless case cond with for try receive quote unquote unquote_splicing raise defstruct defexception defoverridable'.split(
    ' ',
  ),
);
const typeAttributes = new Set(['spec', 'type', 'typep', 'opaque', 'doc', 'moduledoc', 'typedoc']);
/** Functions that are given a module, a function's name and its arguments. */
const takesMfa = /^(apply(_after|_interval)?|spawn(_link|_monitor)?|async(_nolink)?|start(_link|_child)?|call|cast)$/;

function addDirective(
  reader: Reader,
  kind: Directive,
  node: SyntaxNode,
  target: Expr,
  args: readonly Expr[] = none,
): void {
  reader.owner.decorators = [...reader.owner.decorators, reader.expr('special', node, target, args, kind)];
}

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
    const short = optionOf(options, 'as')?.text ?? module.name.slice(module.name.lastIndexOf('.') + 1);
    addAlias(reader, short, module.name);
    if (isCallable(reader.owner.kind)) addDirective(reader, 'alias', node, module, [reader.string(node, short)]);
  }
}

/** `import` and `use`. An import in a function is most often quoted, for the modules that use this one. */
function readDirective(
  reader: Reader,
  node: SyntaxNode,
  kind: Directive,
  [path, ...rest]: readonly SyntaxNode[],
): void {
  const module = reader.mark(reader.read(path), 'import');
  if (kind === 'import' && !isCallable(reader.owner.kind)) reader.import('*', node, module);
  else addDirective(reader, kind, node, module, reader.readAll(rest));
}

function declareParameters(reader: Reader, head: SyntaxNode | undefined, read: boolean): readonly SyntaxNode[] {
  const nodes = head?.ofType('arguments')?.children ?? none;
  for (const node of nodes) {
    const flags = node.child('operator')?.type === '\\\\' ? Flag.Optional : 0;
    const parameter = reader.declare('parameter', undefined, node, { flags });
    const tag = read ? tagOf(reader.visit(node)) : undefined;
    if (tag) parameter.values = [tag];
  }
  return nodes;
}

/** It is declared last, so that a function of the same name keeps the plain id. */
function readCallback(reader: Reader, node: SyntaxNode, head: SyntaxNode | undefined): void {
  while (head?.type === 'binary_operator') head = head.first;
  const [name, memberOf] = [head?.type === 'call' ? head.first : head, reader.owner];
  if (name?.type !== 'identifier' || memberOf.kind !== 'namespace') return;
  reader.afterFile(() => {
    const flags = Flag.Exported | Flag.Abstract | CallbackFlag;
    reader.within(reader.declare('function', name, node, { flags, memberOf }), () =>
      declareParameters(reader, head, false),
    );
  });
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
  // One that a function quotes is no local: other modules get it through `use`.
  const memberOf = reader.owner.parent && reader.owner;
  const decl = reader.declare(
    /macro|guard/.test(keyword) ? 'macro' : 'function',
    name?.type === 'identifier' ? name : undefined,
    node,
    { flags, body, memberOf },
  );
  reader.within(decl, () => {
    const parameters = declareParameters(reader, head, true);
    if (hasGuard) reader.visit(written.last);
    const delegate = keyword === 'defdelegate' ? optionOf(rest, 'to') : undefined;
    // A function that is only a string, as the name of a topic often is, gives that.
    const results = body?.children.map((one) => (one.type === 'pair' ? one.last : one)) ?? none;
    if (results.length === 1 && (results[0]?.type === 'string' || results[0]?.text.startsWith('@')))
      return reader.returns(reader.read(results[0]));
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

/** `Module, :name, [arguments]` among these parts names a function. */
function readMfa(reader: Reader, node: SyntaxNode, parts: readonly Expr[]): Expr | undefined {
  const [module, name, list] = parts.slice(-3);
  if (parts.length < 3 || !isModuleName(module) || name.kind !== 'string' || list.name !== 'List') return undefined;
  const callee = Object.assign(reader.member(module, node, name.name), { line: name.line, at: name.at + 1 });
  reader.call(node, callee, list.args);
  return callee;
}

/** `unquote(__MODULE__)` is the module that quotes, and `unquote(part())` on its own line splices in other code. */
function readUnquote(reader: Reader, node: SyntaxNode, argument: SyntaxNode): Expr | undefined {
  const value = reader.read(argument);
  if (value.kind === 'call' && value.target && node.parent?.type === 'do_block')
    addDirective(reader, 'unquote', node, value.target);
  return isModuleName(value) ? value : undefined;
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
    return void reader.within(decl, () => {
      if (subject) addDirective(reader, 'behaviour', node, reader.mark(readModuleName(reader, args[0]), 'implements'));
      reader.visitChildren(body);
    });
  }
  if (args.length > 0 && /^def(p|macrop?|guardp?|delegate)?$/.test(keyword))
    return void readDefinition(reader, node, keyword, args);
  if (args.length > 0 && keyword === 'alias') return void readAlias(reader, args);
  if (args.length > 0 && (keyword === 'import' || keyword === 'use'))
    return void readDirective(reader, node, keyword, args);
  if (args.length === 1 && keyword === 'unquote') return readUnquote(reader, node, args[0]);
  // A test case template writes its `__using__` as a block.
  if (body && keyword === 'using' && reader.owner.kind === 'namespace')
    return void reader.within(reader.declare('macro', '__using__', node, { flags: Flag.Hidden }), () =>
      reader.visit(body),
    );
  const isRemote = target?.type === 'dot' && target.last?.type === 'identifier' && target.children.length > 2;
  // `map.field` is no call.
  const isField =
    isRemote && target.first?.type !== 'alias' && target.first?.text !== '__MODULE__' && !node.ofType('arguments');
  if (!target || isField || specialForms.has(keyword) || (!keyword && !isRemote))
    return void reader.visitChildren(node);
  const callee = isRemote && target.last ? reader.member(reader.read(target.first), target.last) : reader.name(target);
  const given = [...piped, ...reader.readAll(args)];
  if (takesMfa.test(callee.name)) readMfa(reader, node, given);
  // A macro's block holds its statements, so that what is nested in it can be told.
  if (body)
    given.push(
      reader.expr(
        'special',
        body,
        undefined,
        body.children.flatMap((one) => reader.visit(one) ?? []),
        'do',
      ),
    );
  return reader.call(node, callee, given);
}

function readAttribute(reader: Reader, node: SyntaxNode, attribute: SyntaxNode | undefined): void {
  const [name, args] = [attribute?.first?.text ?? '', attribute?.ofType('arguments')];
  if (name === 'callback' || name === 'macrocallback') readCallback(reader, node, args?.first);
  else if (name === 'behaviour' && args?.first)
    addDirective(reader, 'behaviour', node, reader.mark(reader.read(args.first), 'implements'));
  else if (args?.first?.type === 'string' && !typeAttributes.has(name)) {
    const value = reader.read(args.first);
    const known = textAttributes.get(reader.owner) ?? new Map<string, string>();
    if (value.kind === 'string') textAttributes.set(reader.owner, known.set(name, value.name));
  } else if (!typeAttributes.has(name)) reader.visit(args);
}

const readUnary: Rule = (node, reader) => {
  const [operator, operand] = [node.child('operator')?.type, node.child('operand')];
  if (operator === '@' && operand?.type === 'identifier') {
    const text = textAttributes.get(moduleAround(reader.owner) ?? reader.owner)?.get(operand.text);
    return text === undefined ? undefined : reader.string(node, text);
  }
  if (operator === '@') return readAttribute(reader, node, operand);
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

const readText: Rule = (node, reader) =>
  joinText(
    reader,
    node,
    node.children
      .filter(({ field, type }) => field === '' && !type.startsWith('sigil'))
      .map((part) => (part.type === 'interpolation' ? reader.read(part.first) : reader.string(part, part.text))),
  );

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
    if (isPipe) return readCall(right, reader, [left]);
    if (node.child('operator')?.type === '<>')
      return reader.expr('template', node, undefined, [left, reader.read(right)]);
    const value = reader.visit(right);
    if (node.child('operator')?.type === 'when') return left;
    // A pattern may be bound to a name on either side.
    return node.child('operator')?.type === '=' ? [left, value].find((side) => side?.kind === 'tuple') : undefined;
  },
  unary_operator: readUnary,
  string: readText,
  // Phoenix's `~p` is a path.
  sigil: (node, reader) =>
    node.ofType('sigil_name')?.text === 'p' ? readText(node, reader) : reader.visitChildren(node),
  tuple: (node, reader) => {
    const parts = reader.readAll(node.children);
    const callee = parts.length === 3 ? readMfa(reader, node, parts) : undefined;
    if (callee) reader.mark(callee, 'read');
    return reader.expr('tuple', node, undefined, parts);
  },
  list: collection('List'),
  keywords: collection('Keyword'),
  pair: (node, reader) =>
    reader.expr('keyword', node, reader.read(node.last), none, node.first?.text.trim().slice(0, -1)),
  ...each('boolean integer', (node, reader) => reader.expr('special', node, undefined, none, node.text)),
  keyword: skip,
};
