import { childrenNamed, Flag, has, isCallable, none, type Decl, type Expr } from '../../facts/facts';
import { appendToPath } from '../kit/appending';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { readTypeComment } from './annotations';
import { visibility } from './definitions';

/** The names that a function has declared `global` or `nonlocal`. */
const borrowed = new WeakMap<Decl, Set<string>>();
const isVariable = ({ kind }: Decl): boolean => kind === 'variable' || kind === 'field' || kind === 'constant';
const sequences = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list']);

/** Assigns to a name, an attribute or a pattern of them, declaring what is new. */
export function assignTo(
  reader: Reader,
  target: SyntaxNode | undefined,
  value: Expr | undefined,
  type?: Expr,
  statement = target,
): void {
  if (!target || !statement) return;
  if (target.type === 'identifier') return assignName(reader, target, statement, value, type);
  const whole = value ?? reader.expr('unknown', target);
  if (sequences.has(target.type)) {
    const star = target.children.findIndex((item) => item.type.startsWith('list_splat'));
    target.children.forEach((item, i) => {
      const position = star >= 0 && i > star ? i - target.children.length : i;
      const direct = whole.kind === 'tuple' && star < 0 ? whole.args[i] : undefined;
      if (i === star) assignTo(reader, item.first, reader.literal(item, 'list', [reader.expr('element', item, whole)]));
      else assignTo(reader, item, direct ?? reader.expr('part', item, whole, none, String(position)));
    });
  } else if (target.type === 'as_pattern_target' || target.type === 'parenthesized_expression')
    assignTo(reader, target.first, value);
  else {
    if (target.type === 'attribute') noteField(reader, target, statement, value, type);
    reader.assign(statement, reader.read(target), whole, value !== undefined);
  }
}

function assignName(
  reader: Reader,
  name: SyntaxNode,
  statement: SyntaxNode,
  value: Expr | undefined,
  type: Expr | undefined,
): void {
  const { text } = name;
  const { owner, scope } = reader;
  if (borrowed.get(owner)?.has(text)) {
    if (!value) return;
    if (!scope.visible(text))
      reader.afterFile(() =>
        childrenNamed(reader.facts.decls[0], text)
          .filter(isVariable)
          .forEach((decl) => reader.addValue(decl, value)),
      );
    return void reader.assign(statement, reader.name(name), value, true);
  }
  const isMember = scope.kind === 'members';
  const namesakes = isMember ? childrenNamed(owner, text) : [scope.own(text)];
  let decl = namesakes.findLast((other) => other && (isVariable(other) || other.kind === 'parameter'));
  if (decl && isMember) reader.mark(reader.name(name), 'write');
  const kind =
    owner.kind === 'class' && isMember ? 'field' : isMember && /^[A-Z][A-Z\d_]+$/.test(text) ? 'constant' : 'variable';
  // `f = decorate(f)` leaves the definition as what the name means.
  if (!decl && isMember && namesakes.some((other) => other && other.kind !== 'import')) return;
  decl ??= reader.declare(kind, name, statement, {
    flags: isMember ? visibility(text) : 0,
    body: statement.child('right'),
  });
  decl.type ??= type;
  if (value) reader.addValue(decl, value);
  reader.flows.assign(text, isMember && decl.values.length < 2 ? undefined : value);
}

/** `self.name = value` declares a field, unless the class has that member. */
function noteField(
  reader: Reader,
  target: SyntaxNode,
  statement: SyntaxNode,
  value: Expr | undefined,
  type: Expr | undefined,
): void {
  const [object, name] = [target.child('object'), target.child('attribute')];
  const receiver = object?.type === 'identifier' ? reader.scope.visible(object.text) : undefined;
  const holder = receiver && has(receiver, Flag.Receiver) ? receiver.parent?.parent : undefined;
  if (!holder || !name) return;
  const options = { memberOf: holder, flags: visibility(name.text), body: statement.child('right') };
  reader.afterFile(() => {
    const field = childrenNamed(holder, name.text).at(0) ?? reader.declare('field', name, statement, options);
    if (field.kind !== 'field') return;
    field.type ??= type;
    if (value) reader.addValue(field, value);
  });
}

function readTypeVariable(reader: Reader, name: SyntaxNode, list: SyntaxNode | undefined): void {
  const limit = list?.allOfType('keyword_argument').find((argument) => argument.child('name')?.text === 'bound');
  reader.declare('typeParameter', name, name).type = reader.readType(limit?.child('value'));
}

const readAssignment: Rule = (node, reader) => {
  const [left, right, annotation] = [node.child('left'), node.child('right'), node.child('type')];
  const isNew =
    left?.type === 'identifier' &&
    reader.scope.kind === 'members' &&
    childrenNamed(reader.owner, left.text).length === 0;
  const callee = right?.type === 'call' ? right.child('function')?.text : undefined;
  if (isNew && callee && /(^|\.)TypeVar$/.test(callee))
    return readTypeVariable(reader, left, right?.child('arguments'));
  const isAlias = annotation !== undefined && /(^|\.)TypeAlias$/.test(annotation.text);
  const read = (): { type?: Expr; value?: Expr } =>
    isAlias
      ? { value: reader.readType(right) }
      : { type: reader.readType(annotation) ?? readTypeComment(reader, node), value: right && reader.read(right) };
  if (isNew && right?.type !== 'assignment') {
    // The uses in a member's first value are that member's.
    assignTo(reader, left, undefined, undefined, node);
    const [decl] = childrenNamed(reader.owner, left.text);
    const { type, value } = reader.within(decl, read);
    Object.assign(decl, { type, values: value ? [value] : none });
    return value;
  }
  const { type, value } = read();
  assignTo(reader, left, value, type, node);
  return value;
};

export const assignmentRules: Rules = {
  assignment: readAssignment,
  named_expression: (node, reader) => {
    const [name, value] = [node.child('name'), reader.read(node.child('value'))];
    if (!name) return value;
    const { scope } = reader;
    // In a comprehension it binds outside.
    while (reader.scope.kind === 'block' && reader.scope.outer?.kind !== 'members' && reader.scope.outer)
      reader.scope = reader.scope.outer;
    if (reader.owner.kind !== 'field' || reader.scope.kind !== 'members') assignTo(reader, name, value);
    reader.scope = scope;
    return reader.expr('assign', node, reader.name(name), [value]);
  },
  augmented_assignment: (node, reader) => {
    const [target, value] = [reader.mark(reader.read(node.child('left')), 'write'), reader.read(node.child('right'))];
    if (target.name === '__all__')
      for (const decl of childrenNamed(reader.owner, target.name)) reader.addValue(decl, value);
    // An operator that stands alone is not kept, and with it would go which list gets these objects.
    if (target.kind === 'name' && value.kind === 'literal' && value.args.some(({ kind }) => kind === 'call'))
      return reader.expr('assign', node, target, [value]);
    return (
      appendToPath(reader, node, target, value) ??
      reader.expr('operator', node, undefined, [target, value], node.child('operator')?.type)
    );
  },
  ...each('global_statement nonlocal_statement', (node, reader) => {
    const { owner } = reader;
    if (isCallable(owner.kind))
      borrowed.set(owner, new Set([...(borrowed.get(owner) ?? []), ...node.children.map(({ text }) => text)]));
  }),
};
