import { childrenNamed, lastName, none, type Expr } from '../../facts/facts';
import { appendToPath } from '../kit/appending';
import { assume } from '../kit/conditions';
import { unescape } from '../kit/escapes';
import type { Reader, Rule, Rules } from '../kit/reader';
import { isInserted } from '../kit/respelling';
import { each, lastChild, leaf, literal, number, skip, wrap } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { isUntyped } from './flags';
import { readCommonExport, readOwnExports, readSpecifier } from './imports';
import { docOf } from './jsdoc';
import { formProps, giveProp, propsOfTag } from './props';
import { noteFieldAssignment, noteInheritance, readMemberDefinition } from './prototypes';
import { typeTest } from './statements';
import { readDollarName } from './svelte-template';

/** `import('a')` in a type is respelt as a name. */
const readName: Rule = (node, reader) => {
  const { text } = node;
  if (text.startsWith('$') && reader.facts.dialect === 'svelte') return readDollarName(reader, node);
  return text.endsWith(')') ? reader.module(node, text.split(/['"]/)[1] ?? '') : reader.name(node, text);
};

const readMember: Rule = (node, reader) => {
  const [object, property] = [node.child('object'), node.child('property')];
  const target = readOwnExports(reader, object) ?? reader.read(object);
  return property && reader.member(target, property);
};

const withTypeArguments = (reader: Reader, node: SyntaxNode, callee: Expr): Expr =>
  reader.apply(node, callee, reader.readTypes(node.child('type_arguments')?.children));

/** The grammar reads `a - b!` as `(a - b)!`, and `!f<T>()` as `(!f)<T>()`. */
function readOperand(reader: Reader, node: SyntaxNode | undefined): Expr {
  if (node?.type !== 'binary_expression' && node?.type !== 'unary_expression') return reader.read(node);
  reader.visit(node.child('left'));
  return readOperand(reader, node.last);
}

const readCall: Rule = (node, reader) => {
  const list = node.child('arguments');
  // A tag with type arguments is respelt as a call, whose result is the tag.
  const tag = list?.type === 'template_string' ? node.child('function') : undefined;
  const head = tag && isInserted(tag.child('arguments')) ? tag : node;
  const callee = head.child('function');
  if (
    list?.first?.type === 'string' &&
    (callee?.type === 'import' || (callee?.type === 'identifier' && callee.text === 'require'))
  ) {
    const module = readSpecifier(reader, list.first);
    return callee.type === 'import' && !reader.inType ? reader.literal(node, 'Promise', [module]) : module;
  }
  // The grammar reads `await (x).f()` as a call of a function called await, and `await f<T>()` as one of `await f`.
  if (callee?.type === 'identifier' && callee.text === 'await')
    return reader.expr('await', node, reader.read(list?.first));
  const isAwaited = callee?.type === 'await_expression';
  const written = readOperand(reader, isAwaited ? callee.first : callee);
  let named = written;
  while (named.kind === 'cast' && named.target) named = reader.mark(named.target, 'call');
  const target = withTypeArguments(reader, head, written);
  const args = list?.type === 'template_string' ? [reader.read(list)] : reader.readAll(list?.children);
  if (list && isUntyped(reader)) noteInheritance(reader, list, lastName(target), args);
  const call = reader.call(node, target, args);
  return isAwaited ? reader.expr('await', node, call) : call;
};

const readAssignment: Rule = (node, reader) => {
  const [left, right] = [node.child('left'), node.child('right')];
  if (!left || !right) return reader.visitChildren(node);
  const isMember = left.type === 'member_expression';
  const defined =
    isMember && (readCommonExport(reader, node, left, right) ?? readMemberDefinition(reader, node, left, right));
  if (defined) return defined;
  const value = reader.read(right);
  const property = isMember && left.first?.type === 'this' ? left.child('property') : undefined;
  if (property) noteFieldAssignment(reader, node, property, value);
  const target = reader.read(left);
  if (target.kind === 'name' && !reader.scope.visible(target.name)) noteTopLevelAssignment(reader, target.name, value);
  return reader.assign(node, target, value, true);
};

function noteTopLevelAssignment(reader: Reader, name: string, value: Expr): void {
  reader.afterFile(() => {
    const variable = childrenNamed(reader.facts.decls[0], name).find(({ kind }) => kind === 'variable');
    if (variable && !variable.type) reader.addValue(variable, value);
  });
}

const readBinary: Rule = (node, reader) => {
  const operator = node.child('operator')?.type ?? '';
  const left = reader.read(node.child('left'));
  const readRight = (): Expr => {
    assume(reader, node, left, operator === '&&', typeTest);
    return reader.read(node.child('right'));
  };
  const right =
    operator === '&&' || operator === '||' ? reader.flows.apart(readRight) : reader.read(node.child('right'));
  return reader.expr('operator', node, undefined, [left, right], operator);
};

const readTernary: Rule = (node, reader) => {
  const condition = reader.read(node.child('condition'));
  const side = (field: string, holds: boolean): Expr =>
    reader.flows.apart(() => {
      assume(reader, node, condition, holds, typeTest);
      return reader.read(node.child(field));
    });
  return reader.expr('union', node, undefined, [side('consequence', true), side('alternative', false)]);
};

const readTemplate: Rule = (node, reader) => {
  const parts: Expr[] = [];
  let from = node.start + 1;
  const addText = (to: number): void =>
    void (to > from && parts.push(reader.string(node, unescape(reader.original.slice(from, to)))));
  for (const substitution of node.allOfType('template_substitution')) {
    addText(substitution.start);
    parts.push(reader.read(substitution.first));
    from = substitution.end;
  }
  addText(node.end - 1);
  const isPlain = parts.length === 1 && from === node.start + 1 && node.field !== 'arguments';
  return isPlain ? parts[0] : reader.expr('template', node, undefined, parts);
};

const readAssertion: Rule = (node, reader) => {
  const value = reader.read(node.first);
  // `as const` has no type node.
  return node.children.length < 2 ? value : reader.expr('cast', node, value, reader.readTypes(node.children.slice(1)));
};

const readTag: Rule = (node, reader) => {
  const name = node.child('name');
  const isComponent = name && (name.type === 'member_expression' || /^[A-Z_$]/.test(name.text));
  const props = isComponent ? propsOfTag(reader, node, reader.mark(reader.read(name), 'render')) : undefined;
  reader.readTypes(node.child('type_arguments')?.children);
  const form = name?.text === 'form' ? formProps(reader, name) : undefined;
  for (const attribute of node.childrenIn('attribute')) {
    const [key, value] = attribute.children;
    if (form && value)
      giveProp(reader, form, key, key.text, reader.read(value.type === 'jsx_expression' ? value.first : value));
    else if (!props || key?.type !== 'property_identifier') reader.visit(attribute);
    else
      reader.assign(
        attribute,
        reader.member(props, key),
        reader.read(value?.type === 'jsx_expression' ? value.first : value?.type === 'string' ? value : undefined),
      );
  }
};

const readSubscript: Rule = (node, reader) => {
  const [target, key] = [reader.read(node.child('object')), node.child('index')];
  const index = reader.expr('index', node, target, [reader.read(key)]);
  // `cart['total']` is a use of that member too.
  const name = key?.type === 'string' && key.children.length === 1 ? key.first : undefined;
  if (name && /^[A-Za-z_$][\w$]*$/.test(name.text))
    reader.mark(reader.member(target, name), node.field === 'function' ? 'call' : 'read');
  return index;
};

export const expressionRules: Rules = {
  ...each('identifier shorthand_property_identifier_pattern', readName),
  ...each('member_expression nested_identifier', readMember),
  call_expression: readCall,
  new_expression: (node, reader) =>
    reader.construct(
      node,
      withTypeArguments(reader, node, reader.read(node.child('constructor'))),
      reader.readAll(node.child('arguments')?.children),
    ),
  instantiation_expression: (node, reader) => withTypeArguments(reader, node, reader.read(node.first)),
  subscript_expression: readSubscript,
  assignment_expression: readAssignment,
  augmented_assignment_expression: (node, reader) => {
    if (/^(\|\||\?\?)=$/.test(node.child('operator')?.type ?? '')) return readAssignment(node, reader);
    const target = reader.mark(reader.read(node.child('left')), 'write');
    const value = reader.read(node.child('right'));
    return (
      appendToPath(reader, node, target, value) ??
      reader.expr('operator', node, undefined, [target, value], node.child('operator')?.type)
    );
  },
  update_expression: (node, reader) => reader.mark(reader.read(node.child('argument')), 'write'),
  binary_expression: readBinary,
  unary_expression: (node, reader) => {
    const operator = node.child('operator')?.type;
    const operand = reader.read(node.child('argument'));
    if (operator === 'void') return reader.expr('null', node);
    return operator === '!' || operator === 'typeof'
      ? reader.expr('operator', node, undefined, [operand], operator)
      : reader.literal(node, 'Number');
  },
  ternary_expression: readTernary,
  parenthesized_expression: (node, reader) => {
    const value = reader.read(node.first);
    const type = isUntyped(reader) ? docOf(reader, node, 'inline')?.typeOf('type') : undefined;
    return type ? reader.expr('cast', node, value, [type]) : value;
  },
  non_null_expression: (node, reader) => readOperand(reader, node.first),
  sequence_expression: lastChild,
  await_expression: wrap('await'),
  spread_element: wrap('spread'),
  as_expression: readAssertion,
  satisfies_expression: (node, reader) =>
    reader.expr('special', node, reader.read(node.first), reader.readTypes(node.children.slice(1)), 'satisfies'),
  type_assertion: (node, reader) => {
    const types = node.first?.text === '<const>' ? none : reader.readTypes(node.first?.children);
    const value = reader.read(node.last);
    return types.length > 0 ? reader.expr('cast', node, value, types) : value;
  },
  this: leaf('this'),
  super: leaf('super'),
  ...each('null undefined', leaf('null')),
  ...each('true false', (node, reader) =>
    reader.expr('literal', node, reader.string(node, node.type), none, 'Boolean'),
  ),
  number: number('Number'),
  regex: literal('RegExp'),
  string: (node, reader) => reader.string(node, unescape(node.text.slice(1, -1))),
  template_string: readTemplate,
  meta_property: (node, reader) => reader.name(node),
  ...each('jsx_opening_element jsx_self_closing_element', readTag),
  ...each('jsx_closing_element jsx_namespace_name', skip),
};
