import { childrenNamed, Flag, lastName, none, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, skip } from '../kit/rules';
import { SyntaxNode } from '../kit/syntax-node';
import { attributeNamed, attributesOf, readAttributes, readConditions } from './attributes';
import { isConditional } from './conditions';
import { blanket, RustFlag, wherePredicate } from './flags';
import { plainName, readBounds, readPath, referenceName } from './paths';
import { declarePattern } from './patterns';

function flagsOf(node: SyntaxNode, reader: Reader): number {
  const { owner } = reader;
  const inheritsVisibility =
    owner.kind === 'trait' || owner.kind === 'enum' || (owner.kind === 'extension' && owner.bases.length > 0);
  return node.ofType('visibility_modifier') || inheritsVisibility ? Flag.Exported : 0;
}

/** Declares an item, from its first attribute on, and reads its inside. */
function item(
  kind: DeclKind,
  name: SyntaxNode | string | undefined,
  node: SyntaxNode,
  reader: Reader,
  read: (decl: Decl) => void,
  flags = 0,
): Decl {
  const { start, line } = attributesOf(node).at(0) ?? node;
  const whole = new SyntaxNode(reader.source, node.type, '', undefined, start, node.end, line, node.endLine);
  const body = node.child('body') ?? node.child('value');
  const decl = reader.declare(kind, name, whole, { body, flags: flags | flagsOf(node, reader) });
  decl.name = decl.name.replace(/^r#/, '');
  reader.within(decl, () => {
    decl.decorators = [...readAttributes(node, reader), ...readConditions(node, reader)];
    declareGenerics(node, reader);
    read(decl);
  });
  return decl;
}

function declareGenerics(node: SyntaxNode, reader: Reader): void {
  for (const parameter of node.child('type_parameters')?.children ?? none) {
    if (parameter.type !== 'type_parameter' && parameter.type !== 'const_parameter') continue;
    const decl = reader.declare('typeParameter', parameter.child('name'), parameter);
    decl.bases = readBounds(parameter.child('bounds'), reader);
    decl.values = reader.readTypes(parameter.childrenIn('default_type'));
  }
  for (const predicate of node.ofType('where_clause')?.children ?? none) {
    const left = predicate.child('left');
    if (!left || left.type === 'lifetime') continue;
    const decl = reader.declare('typeParameter', wherePredicate, predicate);
    decl.type = reader.readType(left);
    decl.bases = readBounds(predicate.child('bounds'), reader);
  }
}

/** Declares a parameter. A pattern makes a nameless one, whose parts are variables. */
export function declareParameter(
  pattern: SyntaxNode | undefined,
  node: SyntaxNode,
  type: Expr | undefined,
  reader: Reader,
): void {
  const simple = pattern?.type === 'mut_pattern' ? pattern.last : pattern;
  const name = simple?.type === 'identifier' ? simple : undefined;
  const decl = reader.declare('parameter', name && plainName(name), name ?? node);
  decl.type = type;
  if (name || !pattern) return;
  const whole = reader.expr('name', node);
  whole.decl = decl;
  declarePattern(pattern, whole, reader);
}

function declareReceiver(node: SyntaxNode, method: Decl, reader: Reader): void {
  const self = reader.expr('name', node, undefined, none, 'Self');
  const borrows = node.hasToken('&') || node.child('type')?.type === 'reference_type';
  const type =
    reader.readType(node.child('type')) ?? (borrows ? reader.builtin(node, referenceName(node), [self]) : self);
  reader.declare('parameter', 'self', node, { flags: Flag.Receiver }).type = type;
  method.flags =
    (method.flags & ~Flag.Static) | (borrows ? RustFlag.Borrows : 0) | (lastName(type) === 'Pin' ? RustFlag.Pinned : 0);
}

const functionItem: Rule = (node, reader) => {
  const body = node.child('body');
  const isMethod = reader.owner.kind === 'extension' || reader.owner.kind === 'trait';
  const flags =
    (isMethod ? Flag.Static : 0) |
    (reader.owner.kind === 'extension' ? RustFlag.InImpl : 0) |
    (body ? 0 : Flag.Abstract) |
    (node.ofType('function_modifiers')?.hasToken('async') ? Flag.Async : 0);
  const read = (decl: Decl): void => {
    for (const parameter of node.child('parameters')?.children ?? none) {
      const pattern = parameter.child('pattern');
      if (parameter.type === 'self_parameter' || pattern?.type === 'self') declareReceiver(parameter, decl, reader);
      else if (parameter.type === 'parameter')
        declareParameter(pattern, parameter, reader.readType(parameter.child('type')), reader);
    }
    decl.type = reader.readType(node.child('return_type'));
    const result = reader.visit(body);
    if (result && decl.type) reader.returns(result);
  };
  item(isMethod ? 'method' : 'function', node.child('name'), node, reader, read, flags);
};

function readFields(decl: Decl, body: SyntaxNode | undefined, reader: Reader): void {
  if (body?.type !== 'ordered_field_declaration_list') return reader.visitChildren(body);
  decl.flags |= RustFlag.Positional;
  decl.bodyStart = decl.end;
  body.childrenIn('type').forEach((type, i) => {
    reader.declare('field', String(i), type, { flags: Flag.Hidden }).type = reader.readType(type);
  });
}

const withFields =
  (kind: DeclKind): Rule =>
  (node, reader) => {
    const isUnitVariant = node.type === 'enum_variant' && !node.child('body');
    item(isUnitVariant ? 'constant' : kind, node.child('name'), node, reader, (decl) => {
      readFields(decl, node.child('body'), reader);
      reader.visit(node.child('value'));
    });
  };

const typed =
  (kind: DeclKind): Rule =>
  (node, reader) =>
    void item(kind, node.child('name'), node, reader, (decl) => {
      decl.type = reader.readType(node.child('type'));
      decl.bases = readBounds(node.child('bounds'), reader);
      decl.values = reader.readAll(node.childrenIn('value'));
    });

/** The name under which an impl is found: that of its type, behind any reference. */
function subjectName(type: SyntaxNode | undefined, impl: SyntaxNode): string {
  while (
    type?.type === 'reference_type' ||
    type?.type === 'generic_type' ||
    type?.type === 'dynamic_type' ||
    type?.type === 'bounded_type'
  ) {
    type = type.child('type') ?? type.child('trait') ?? type.first;
  }
  if (type?.type === 'array_type') return type.child('length') ? 'array' : 'slice';
  if (type?.type === 'tuple_type' || type?.type === 'unit_type') return 'tuple';
  if (type?.type === 'pointer_type') return 'pointer';
  if (type?.type === 'function_type') return 'Fn';
  const isParameter = impl
    .child('type_parameters')
    ?.children.some((parameter) => parameter.child('name')?.text === type?.text);
  return isParameter || !type ? blanket : (type.child('name') ?? type).text;
}

const implItem: Rule = (node, reader) =>
  void item('extension', subjectName(node.child('type'), node), node, reader, (decl) => {
    decl.type = reader.readType(node.child('type'));
    decl.bases = reader.readTypes(node.childrenIn('trait')).map((trait) => reader.mark(trait, 'implements'));
    ({ line: decl.line, start: decl.at } = node.child('type') ?? node);
    reader.visitChildren(node.child('body'));
  });

const traitItem: Rule = (node, reader) =>
  void item('trait', node.child('name'), node, reader, (decl) => {
    decl.bases = readBounds(node.child('bounds'), reader).map((base) => reader.mark(base, 'extends'));
    reader.visitChildren(node.child('body'));
  });

const modItem: Rule = (node, reader) => {
  const name = node.child('name');
  const body = node.child('body');
  if (!name) return;
  if (body) return void item('namespace', name, node, reader, () => reader.visitChildren(body));
  const folders: string[] = [];
  for (let owner = reader.owner; owner.parent; owner = owner.parent)
    if (owner.kind === 'namespace') folders.unshift(owner.name);
  const path = attributeNamed(node, 'path')?.child('value')?.text.slice(1, -1);
  const specifier = [...folders, path ?? plainName(name)].join('/');
  const decl = reader.import(
    plainName(name),
    node,
    reader.module(name, specifier),
    RustFlag.FileModule | flagsOf(node, reader),
  );
  decl.decorators = readConditions(node, reader);
};

function readUse(node: SyntaxNode, prefix: Expr | undefined, flags: number, reader: Reader): void {
  if (node.type === 'use_list' || node.type === 'scoped_use_list') {
    const head = readPath(node.child('path'), reader, prefix);
    for (const entry of (node.child('list') ?? node).children) readUse(entry, head, flags, reader);
    return;
  }
  const path = node.type === 'use_wildcard' ? node.first : node.type === 'use_as_clause' ? node.child('path') : node;
  const isPrefix = !path || (path.type === 'self' && prefix !== undefined);
  const imported = isPrefix ? prefix && repeated(prefix, node, reader) : readPath(path, reader, prefix);
  if (!imported) return;
  const name = node.type === 'use_wildcard' ? '*' : (node.child('alias') ?? lastName(imported));
  reader.import(name, node, reader.mark(imported, 'import'), flags);
}

/** `self` in `a::b::{self, c}`: `b` again, since that one is the head of a path. */
function repeated(prefix: Expr, node: SyntaxNode, reader: Reader): Expr {
  return reader.expr(prefix.kind, node, prefix.target, none, prefix.name);
}

/** Items that a `cfg` chooses between share their callers. */
const sourceFile: Rule = (node, reader) => {
  reader.visitChildren(node);
  for (const decl of reader.facts.decls) {
    if (!isConditional(decl) || (decl.kind !== 'function' && decl.kind !== 'method')) continue;
    const namesakes = decl.parent
      ? childrenNamed(decl.parent, decl.name).filter(({ kind }) => kind === decl.kind)
      : none;
    if (namesakes.length > 1) for (const namesake of namesakes) namesake.flags |= Flag.Partial;
  }
};

export const declarationRules: Rules = {
  source_file: sourceFile,
  ...each('function_item function_signature_item', functionItem),
  ...each('struct_item union_item enum_variant', withFields('struct')),
  enum_item: withFields('enum'),
  field_declaration: typed('field'),
  ...each('const_item static_item', typed('constant')),
  ...each('type_item associated_type', typed('type')),
  impl_item: implItem,
  trait_item: traitItem,
  mod_item: modItem,
  use_declaration: (node, reader) => {
    const first = reader.facts.decls.length;
    for (const argument of node.childrenIn('argument')) readUse(argument, undefined, flagsOf(node, reader), reader);
    for (const decl of reader.facts.decls.slice(first)) decl.decorators = readConditions(node, reader);
  },
  extern_crate_declaration: (node, reader) => {
    const name = node.child('name');
    if (name)
      reader.import(
        node.child('alias') ?? name,
        node,
        reader.member(reader.expr('module', node), name),
        flagsOf(node, reader) | (attributeNamed(node, 'macro_use') ? RustFlag.MacroUse : 0),
      );
  },
  ...each('attribute_item inner_attribute_item', skip),
};
