import { childrenNamed, enclosing, Flag, isCallable, none, type Expr } from '../../facts/facts';
import { assignField, assignVariable, joinText, conditionally } from '../kit/dynamic';
import { unescape } from '../kit/escapes';
import type { Reader, Rule, Rules } from '../kit/reader';
import { binary, collection, conditional, each, firstChild, lastChild, leaf, literal, skip, wrap } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { enclosingType } from './definitions';
import { continuesBody, declareWithBlock, noteMacro } from './macros';
import { describedClass, noteInclude } from './rspec';

const isVariable = (reader: Reader, name: string): boolean => {
  const decl =
    reader.scope.visible(name) ??
    childrenNamed(enclosing(reader.owner, (owner) => owner.name !== '' || !owner.parent) ?? reader.owner, name).at(0);
  return decl?.kind === 'variable' || decl?.kind === 'parameter';
};

/** `super` calls the method of the same name further up. */
function readSuper(reader: Reader, node: SyntaxNode): Expr {
  const method = enclosing(reader.owner, ({ kind, name }) => isCallable(kind) && name !== '');
  return method ? reader.member(reader.expr('super', node), node, method.name) : reader.expr('unknown', node);
}

const readCall: Rule = (node, reader) => {
  const [receiver, method, block] = [node.child('receiver'), node.child('method'), node.child('block')];
  const nodes = node.child('arguments')?.children ?? none;
  const name = method?.text ?? '';
  if (
    !receiver &&
    /^require(_relative)?$/.test(name) &&
    nodes[0]?.type === 'string' &&
    nodes[0].children.length === 1
  ) {
    return reader.module(nodes[0], (name === 'require' ? '' : './') + nodes[0].text.slice(1, -1));
  }
  if (!receiver && block && !block.child('parameters') && continuesBody(reader, name)) {
    reader.readAll(nodes);
    return void reader.visit(block.child('body'));
  }
  const target = receiver && reader.read(receiver);
  const named = (): Expr => (method?.type === 'super' ? readSuper(reader, method) : reader.name(method ?? node));
  const isNew =
    name === 'new' &&
    (!target || target.kind === 'this' || /^[A-Z]/.test(target.name) || target.name === describedClass);
  const callee = isNew
    ? (target ?? reader.expr('this', node))
    : target && method
      ? reader.member(target, method)
      : (target ?? named());
  const made = receiver ? undefined : declareWithBlock(reader, name, nodes);
  const args = (block ? [...nodes, block] : nodes).map((one) =>
    made && (one === block || one.type === 'lambda') ? reader.within(made, () => reader.read(one)) : reader.read(one),
  );
  if (/^(send|public_send|__send__|try|method)$/.test(name) && nodes[0]?.type === 'simple_symbol') {
    reader.member(target ?? reader.expr('this', node), nodes[0], nodes[0].text.slice(1));
  }
  const call = isNew ? reader.construct(node, callee, args) : reader.call(node, callee, args);
  if (!receiver) noteMacro(reader, name, nodes, call, made);
  else if (name === 'include') noteInclude(reader, node, call);
  return call;
};

function assignTo(reader: Reader, node: SyntaxNode, left: SyntaxNode | undefined, value: Expr): void {
  if (!left) return;
  const method = left.type === 'call' ? left.child('method') : undefined;
  if (left.type === 'identifier') assignVariable(reader, left, value);
  else if (method)
    reader.call(node, reader.member(reader.read(left.child('receiver')), method, `${method.text}=`), [value]);
  else if (/assignment|exception_variable/.test(left.type)) {
    for (const item of left.children)
      assignTo(reader, node, item, left.type === 'exception_variable' ? value : reader.expr('unknown', item));
  } else {
    if (left.type === 'instance_variable' || left.type === 'class_variable')
      assignField(reader, enclosingType(reader.owner), left, value);
    reader.assign(node, reader.read(left), value, true);
  }
}

const readAssignment: Rule = (node, reader) => {
  const [left, right] = [node.child('left'), node.child('right')];
  if (left?.type === 'constant' && reader.scope.kind === 'members') {
    return void reader.variable('constant', left, node, () => ({ value: reader.read(right) }), {
      flags: Flag.Exported | Flag.Static,
      body: right,
    });
  }
  const value = reader.read(right);
  const operator = node.child('operator')?.type;
  if (!operator) assignTo(reader, node, left, value);
  else if (operator === '||=') conditionally(reader, node, () => assignTo(reader, node, left, value));
  else return reader.read(left);
  return value;
};

const readText: Rule = (node, reader) => {
  const readPart = (part: SyntaxNode): Expr =>
    part.type === 'interpolation'
      ? reader.read(part.last)
      : reader.string(part, part.type === 'escape_sequence' ? unescape(part.text) : part.text);
  return joinText(reader, node, node.children.filter(({ type }) => type !== 'heredoc_end').map(readPart));
};

const readHeredocs = new WeakSet<SyntaxNode>();

/** A heredoc's body stands in the tree after the line that opens it, and is read where it is used. */
const readHeredoc: Rule = (node, reader) => {
  const isBody = (other: SyntaxNode): boolean =>
    other.line === node.line && other.type === 'heredoc_body' && !readHeredocs.has(other);
  for (let outer = node.parent; outer; outer = outer.parent) {
    const body = outer.children.find(isBody);
    if (!body) continue;
    readHeredocs.add(body);
    return readText(body, reader);
  }
  return undefined;
};

/** An `if`, `case` or the like, which gives the value of the branch that runs. */
const readChoice: Rule = (node, reader) => {
  reader.visit(node.child('condition') ?? node.child('value'));
  const values = node.children
    .filter(({ field }) => field !== 'condition' && field !== 'value')
    .map((branch) => conditionally(reader, node, () => reader.read(branch)));
  return reader.expr('union', node, undefined, values);
};

const readStatements: Rule = (node, reader) => {
  const values = node.children.map((child) =>
    child.type === 'rescue' || child.type === 'ensure'
      ? void conditionally(reader, node, () => reader.visit(child))
      : (reader.visit(child) ?? null),
  );
  return values.findLast((value) => value !== undefined) ?? undefined;
};

export const expressionRules: Rules = {
  identifier: (node, reader) => {
    if (isVariable(reader, node.text)) return reader.mark(reader.name(node), 'none');
    // It stands for a constant, unless the spec defines its own.
    if (node.text === describedClass && !reader.scope.visible(node.text)) return reader.name(node);
    // A block's parameters when it names none.
    if (reader.owner.name === '' && reader.owner.parent && /^(it|_\d)$/.test(node.text)) return undefined;
    return node.text === 'new'
      ? reader.construct(node, reader.expr('this', node), none)
      : reader.call(node, reader.name(node), none);
  },
  constant: (node, reader) => reader.name(node),
  scope_resolution: (node, reader) => {
    const [scope, name] = [node.child('scope'), node.child('name')];
    return name && reader.member(scope ? reader.read(scope) : reader.mark(reader.module(node, '::'), 'none'), name);
  },
  ...each('instance_variable class_variable', (node, reader) => reader.member(reader.expr('this', node), node)),
  self: leaf('this'),
  nil: leaf('null'),
  super: (node, reader) => reader.call(node, readSuper(reader, node), none),
  call: readCall,
  ...each('assignment operator_assignment', readAssignment),
  element_reference: (node, reader) =>
    reader.expr('index', node, reader.read(node.first), reader.readAll(node.children.slice(1))),
  pair: (node, reader) => {
    const [key, value] = [node.child('key'), node.child('value')];
    const name = key?.type === 'hash_key_symbol' ? key.text : reader.read(key).name;
    return reader.expr('keyword', node, value ? reader.read(value) : undefined, none, name);
  },
  // `&:name` calls that method on whatever the block is given.
  block_argument: (node, reader) =>
    node.first?.type === 'simple_symbol'
      ? reader.call(node, reader.member(reader.expr('unknown', node), node.first, node.first.text.slice(1)), none)
      : reader.visit(node.first),
  ...each('splat_argument hash_splat_argument', wrap('spread')),
  ...each('string delimited_symbol bare_string bare_symbol', readText),
  heredoc_beginning: readHeredoc,
  heredoc_body: (node, reader) => (readHeredocs.has(node) ? undefined : readText(node, reader)),
  simple_symbol: (node, reader) => reader.string(node, node.text.slice(1)),
  ...each('array string_array symbol_array', collection('Array')),
  hash: collection('Hash'),
  integer: (node, reader) => reader.number(node, 'Object'),
  ...each('float true false', literal('Object')),
  binary,
  conditional: conditional('condition', 'consequence', 'alternative'),
  ...each('if unless elsif case if_modifier unless_modifier while until while_modifier until_modifier', readChoice),
  ...each('body_statement block_body then else begin parenthesized_statements', readStatements),
  when: lastChild,
  in: firstChild,
  for: (node, reader) => {
    assignTo(reader, node, node.child('pattern'), reader.expr('element', node, reader.read(node.child('value'))));
    conditionally(reader, node, () => reader.visit(node.child('body')));
  },
  rescue: (node, reader) => {
    const types = reader.readAll(node.child('exceptions')?.children);
    assignTo(
      reader,
      node,
      node.child('variable'),
      reader.expr('instance', node, reader.expr('union', node, undefined, types)),
    );
    reader.visit(node.child('body'));
  },
  return: (node, reader) =>
    reader.returns(
      node.first ? (reader.readAll(node.first.children).at(0) ?? reader.expr('null', node)) : reader.expr('null', node),
    ),
  undef: skip,
};
