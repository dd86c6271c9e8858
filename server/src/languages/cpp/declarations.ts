import { Flag, isClassLike, lastName, none, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import { declareType, isStatic, readAnonymousMembers, readExtras, typedefName, typeReader } from '../c/declarations';
import { hasSpecifier, unwrap, type Declarator } from '../c/declarators';
import { readInitializer } from '../c/expressions';
import { CFlag } from '../c/flags';
import { macroFunctionAt } from '../c/macros';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { nameText, readQualified, readScopes, splitName, withoutArguments } from './names';

const isAuto = (node: SyntaxNode): boolean => node.child('type')?.type === 'placeholder_type_specifier';
const autoOr = (node: SyntaxNode, reader: Reader): (() => Expr | undefined) =>
  isAuto(node) ? () => undefined : typeReader(node, reader);

function templateListsOf(node: SyntaxNode): SyntaxNode[] {
  const lists: SyntaxNode[] = [];
  for (let at = node.parent; at?.type === 'template_declaration' || at?.type === 'friend_declaration'; at = at.parent) {
    lists.unshift(...at.childrenIn('parameters'));
  }
  return lists;
}

export function declareTemplateParameters(lists: readonly SyntaxNode[], reader: Reader): void {
  for (const parameter of lists.flatMap((list) => list.children)) {
    const inner =
      parameter.type === 'template_template_parameter_declaration' ? (parameter.last ?? parameter) : parameter;
    const name = inner.type.includes('type_parameter')
      ? inner.ofType('type_identifier')
      : unwrap(inner.child('declarator')).name;
    reader.declare('typeParameter', name, parameter).values = reader.readTypes(inner.childrenIn('default_type'));
  }
}

export function declareParameters(list: SyntaxNode | undefined, reader: Reader): void {
  for (const parameter of list?.children ?? none) {
    if (parameter.text === 'void') continue;
    const declarator = unwrap(parameter.child('declarator'));
    const type = isAuto(parameter) ? undefined : reader.readType(parameter.child('type'));
    const initial = parameter.child('default_value');
    reader.visit(initial);
    const flags =
      (initial ? Flag.Optional : 0) |
      (parameter.type.startsWith('variadic') ? Flag.Rest : 0) |
      (declarator.isPointer ? CFlag.Pointer : 0) |
      (hasSpecifier(parameter, 'const') && /[*&]/.test(parameter.child('declarator')?.text ?? '') ? CFlag.Const : 0);
    reader.declare('parameter', declarator.name, parameter, { flags }).type = type;
  }
  if (list?.hasToken('...')) reader.declare('parameter', undefined, list, { flags: Flag.Rest });
}

/** Reads `A::B::name`, defined outside its class or namespace, inside an extension of `A::B`. */
function inScopeOf(
  name: SyntaxNode,
  node: SyntaxNode,
  reader: Reader,
  read: (last: SyntaxNode, templates: SyntaxNode[]) => void,
): void {
  const { scopes, last } = splitName(name);
  const templates = templateListsOf(node);
  const scope = scopes.at(-1);
  if (!scope) return read(last, templates);
  const extension = reader.declare(
    'extension',
    scopes.flatMap((part) => (part ? withoutArguments(part).text : [])).join('.'),
    node,
  );
  reader.within(extension, () => {
    declareTemplateParameters(
      templates.splice(0, scopes.filter((part) => part?.type === 'template_type').length),
      reader,
    );
    extension.type = readScopes(scopes, name, reader);
    read(last, templates);
  });
}

function readFunction(node: SyntaxNode, name: SyntaxNode, signature: SyntaxNode | undefined, reader: Reader): void {
  const body = node.child('body') ?? node.ofType('try_statement');
  const isPure = node.child('default_value') !== undefined || node.ofType('pure_virtual_clause') !== undefined;
  const isDefined = node.type === 'function_definition' && !isPure;
  inScopeOf(name, node, reader, (last, templates) => {
    const { owner } = reader;
    const nameNode = withoutArguments(last);
    const inType = isClassLike(owner.kind) || owner.kind === 'extension';
    const kind: DeclKind = !inType
      ? 'function'
      : nameNode.text === owner.name.split('.').at(-1) && !node.child('type')
        ? 'constructor'
        : 'method';
    const flags =
      (isPure ? Flag.Abstract : isDefined ? 0 : Flag.Prototype) |
      (owner.kind === 'extension' ? CFlag.OutOfLine : 0) |
      (isStatic(node, name, reader) ? (inType ? Flag.Static : Flag.Private) : 0) |
      (!inType && isInUnnamedNamespace(node) ? Flag.Private : 0) |
      (node.hasToken('virtual') || signature?.ofType('virtual_specifier') ? CFlag.Virtual : 0) |
      (signature && hasSpecifier(signature, 'const') ? CFlag.Const : 0) |
      (last === nameNode && !templates.some((list) => list.children.length === 0) ? 0 : CFlag.Specialised);
    const whole = node.parent?.type === 'template_declaration' ? node.parent : node;
    const decl = reader.declare(kind, nameNode, whole, {
      body,
      flags: flags | (flags & Flag.Private ? 0 : Flag.Exported),
    });
    decl.name = nameText(nameNode);
    reader.within(decl, () => {
      declareTemplateParameters(templates, reader);
      declareParameters(signature?.child('parameters'), reader);
      const trailing = signature?.ofType('trailing_return_type')?.first;
      decl.type = trailing ? reader.readType(trailing) : autoOr(last.type === 'operator_cast' ? last : node, reader)();
      reader.visit(node.ofType('field_initializer_list'));
      reader.visit(body);
    });
  });
}

function isInUnnamedNamespace(node: SyntaxNode): boolean {
  for (let at = node.parent; at; at = at.parent)
    if (at.type === 'namespace_definition' && !at.child('name')) return true;
  return false;
}

const signatureOf = ({ name, signature }: Declarator): SyntaxNode | undefined => {
  const last = name && splitName(name).last;
  if (last?.type !== 'operator_cast') return signature;
  let inner = last.child('declarator');
  while (inner && !inner.child('parameters')) inner = inner.child('declarator') ?? inner.first;
  return inner;
};

const functionDefinition: Rule = (node, reader) => {
  const isMacro = macroFunctionAt(node, reader, (use, read) => {
    // The body of a test with a fixture is a method of that fixture.
    if (!/^(TEST_[FP]|TYPED_TEST(_P)?|TEST_CASE_METHOD)$/.test(use.name) || use.words.length === 0) return read();
    const fixture = reader.declare('extension', use.words[0], node);
    reader.within(fixture, () => {
      fixture.type = reader.mark(reader.name(node, use.words[0]), 'type');
      read();
    });
  });
  if (isMacro) return;
  const declarator = unwrap(node.child('declarator'));
  const signature = signatureOf(declarator);
  if (declarator.name && signature) readFunction(node, declarator.name, signature, reader);
  else reader.block(() => reader.visitChildren(node));
};

/** Declares the names of `auto [a, b] = value`. */
export function declareBindings(list: SyntaxNode, value: Expr | undefined, reader: Reader): void {
  list.children.forEach((name, i) => {
    reader.variable('variable', name, name, () => ({
      value: value && reader.expr('part', name, value, none, String(i)),
    }));
  });
}

/** In a function, `T x(a, b);` makes a variable, although it is parsed as a prototype. */
function argumentsMistakenForParameters(signature: SyntaxNode, reader: Reader): Expr[] {
  return (signature.child('parameters')?.children ?? none).map((parameter) => {
    const name = parameter.child('type');
    const isName = name && ['type_identifier', 'qualified_identifier', 'template_type'].includes(name.type);
    const value = isName ? readQualified(name, undefined, reader) : reader.expr('unknown', parameter);
    const inner = parameter.child('declarator');
    return inner?.type === 'abstract_function_declarator'
      ? reader.call(parameter, value, argumentsMistakenForParameters(inner, reader))
      : value;
  });
}

function readVariable(
  node: SyntaxNode,
  declarator: Declarator,
  readType: () => Expr | undefined,
  reader: Reader,
): void {
  const { name, signature, isPointer } = declarator;
  const initial = declarator.value ?? node.child('default_value') ?? node.child('value');
  if (!name) return;
  if (name.type === 'structured_binding_declarator') return declareBindings(name, reader.visit(initial), reader);
  const isLocal = reader.scope.kind !== 'members';
  const read = (): { type?: Expr; value?: Expr } => {
    const type = readType();
    readExtras(declarator, reader);
    const isDesignated = initial?.ofType('initializer_pair') !== undefined;
    const list =
      initial?.type === 'argument_list' || (initial?.type === 'initializer_list' && !isDesignated)
        ? initial
        : undefined;
    const given = signature ? argumentsMistakenForParameters(signature, reader) : list && reader.readAll(list.children);
    const isObject = type && !isPointer && type.kind !== 'special' && !/^&/.test(name.parent?.text ?? '');
    if (isObject && (given || (!initial && isLocal)))
      return { type, value: reader.construct(name, type, given ?? none) };
    return { type, value: given ? given.at(0) : initial && readInitializer(initial, type, reader) };
  };
  inScopeOf(name, node, reader, (last) => {
    const inType = isClassLike(reader.owner.kind) || reader.owner.kind === 'extension';
    const flags =
      (!isLocal && hasSpecifier(node, 'static') ? (inType ? Flag.Static : Flag.Private) : 0) |
      (!isLocal && !inType && isInUnnamedNamespace(node) ? Flag.Private : 0) |
      (hasSpecifier(node, 'extern') && !initial ? Flag.Prototype : 0) |
      (hasSpecifier(node, 'const') ? CFlag.Const : 0) |
      (isPointer ? CFlag.Pointer : 0);
    reader.variable(inType ? 'field' : 'variable', withoutArguments(last), node, read, { flags, body: initial });
  });
}

const declaration: Rule = (node, reader) => {
  if (node.type === 'field_declaration' && readAnonymousMembers(node, reader)) return;
  const readType = autoOr(node, reader);
  for (const child of node.childrenIn('declarator')) {
    const declarator = unwrap(child);
    const signature = signatureOf(declarator);
    if (declarator.name && signature && reader.scope.kind === 'members')
      readFunction(node, declarator.name, signature, reader);
    else readVariable(node, declarator, readType, reader);
  }
};

const classSpecifier: Rule = (node, reader) => {
  const name = node.child('name') ?? typedefName(node);
  const body = node.child('body');
  if (!body) return name && (node.field === 'type' ? reader.readType(name) : undefined);
  let decl: Decl | undefined;
  const read = (last: SyntaxNode | undefined, templates: SyntaxNode[]): void => {
    const nameNode = last && withoutArguments(last);
    const flags = (nameNode === last ? 0 : CFlag.Specialised) | (isInUnnamedNamespace(node) ? Flag.Private : 0);
    const type = (decl = declareType(
      node.type === 'class_specifier' ? 'class' : 'struct',
      nameNode,
      node,
      reader,
      flags,
    ));
    reader.within(type, () => {
      declareTemplateParameters(templates, reader);
      const bases = node
        .ofType('base_class_clause')
        ?.children.filter((base) => /identifier|template_type/.test(base.type));
      type.bases = reader.readTypes(bases).map((base) => reader.mark(base, 'extends'));
      reader.visitChildren(body);
    });
  };
  if (name) inScopeOf(name, node, reader, read);
  else read(undefined, []);
  return decl && reader.declExpr(node, decl);
};

function readNamespace(names: string[], node: SyntaxNode, reader: Reader): void {
  if (names.length === 0) return reader.visitChildren(node.child('body'));
  const decl = reader.declare('namespace', names[0], node, { body: node.child('body'), flags: Flag.Partial });
  reader.within(decl, () => readNamespace(names.slice(1), node, reader));
}

const usingDeclaration: Rule = (node, reader) => {
  const imported = node.last && readQualified(node.last, undefined, reader);
  const bringsAll = node.hasToken('namespace') || node.hasToken('enum');
  if (imported) reader.import(bringsAll ? '*' : lastName(imported), node, imported);
};

export const declarationRules: Rules = {
  function_definition: functionDefinition,
  ...each('declaration field_declaration', declaration),
  ...each('class_specifier struct_specifier union_specifier', classSpecifier),
  template_declaration: (node, reader) => void reader.visit(node.last),
  // The members of a nameless or inline namespace are visible in the one around it.
  namespace_definition: (node, reader) =>
    readNamespace(node.hasToken('inline') ? [] : (node.child('name')?.text.match(/\w+/g) ?? []), node, reader),
  namespace_alias_definition: (node, reader) =>
    void reader.import(node.child('name') ?? '', node, reader.read(node.last)),
  using_declaration: usingDeclaration,
  alias_declaration: (node, reader) => {
    const decl = reader.declare('type', node.child('name'), node, { flags: Flag.Exported });
    reader.within(decl, () => {
      declareTemplateParameters(templateListsOf(node), reader);
      decl.type = reader.readType(node.child('type'));
    });
  },
  concept_definition: (node, reader) => void reader.declare('type', node.child('name'), node, { flags: Flag.Exported }),
  friend_declaration: (node, reader) => void reader.visit(node.ofType('function_definition')),
  field_initializer: (node, reader) => {
    const values = reader.readAll(node.last?.children);
    const name = node.first && node.first !== node.last ? readQualified(node.first, undefined, reader) : undefined;
    if (!name) return;
    // Only convention tells a base class from a field.
    if (name.kind !== 'name' || /^[A-Z]\w*[^_]$/.test(name.name) || name.name === reader.owner.name)
      reader.call(node, name, values);
    else reader.expr('assign', node, reader.mark(name, 'write'), values.slice(0, 1));
  },
  ...each('template_instantiation requires_clause requires_expression', skip),
};
