import { Flag, has, none, parametersOf, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { CSharpFlag, globalUsings } from './flags';
import { declarePattern } from './patterns';

const modifierFlags = new Map<string, number>([
  ['public', Flag.Exported],
  ['private', Flag.Private],
  ['file', Flag.Private],
  ['static', Flag.Static],
  ['const', Flag.Static],
  ['abstract', Flag.Abstract],
  ['async', Flag.Async],
  ['partial', Flag.Partial],
]);

const modifiersOf = (node: SyntaxNode): string[] => node.allOfType('modifier').map((modifier) => modifier.text);

function flagsOf(node: SyntaxNode, reader: Reader): number {
  const modifiers = modifiersOf(node);
  const flags = modifiers.reduce((all, modifier) => all | (modifierFlags.get(modifier) ?? 0), 0);
  if (modifiers.includes('protected')) return flags & ~Flag.Private;
  return reader.owner.kind === 'interface' && !modifiers.includes('private') ? flags | Flag.Exported : flags;
}

function readAttributes(node: SyntaxNode, reader: Reader): readonly Expr[] {
  const attributes = node.allOfType('attribute_list').flatMap((list) => list.allOfType('attribute'));
  return reader.readAll(attributes);
}

const attribute: Rule = (node, reader) => {
  const name = reader.readType(node.child('name'));
  return name && reader.expr('call', node, name, reader.readAll(node.ofType('attribute_argument_list')?.children));
};

function declareTypeParameters(node: SyntaxNode, reader: Reader): void {
  const parameters = node.ofType('type_parameter_list')?.allOfType('type_parameter') ?? none;
  const decls = parameters.map((parameter) => reader.declare('typeParameter', parameter.child('name'), parameter));
  for (const clause of node.allOfType('type_parameter_constraints_clause')) {
    const bounds = reader.readTypes(
      clause.allOfType('type_parameter_constraint').flatMap((bound) => bound.childrenIn('type')),
    );
    const decl = decls.find(({ name }) => name === clause.ofType('identifier')?.text);
    if (decl && bounds.length > 0)
      decl.type = bounds.length === 1 ? bounds[0] : reader.expr('intersection', clause, undefined, bounds);
  }
}

export function declareParameters(list: SyntaxNode | undefined, reader: Reader): void {
  for (const parameter of list?.allOfType('parameter') ?? none) {
    const modifiers = modifiersOf(parameter);
    if (modifiers.includes('params')) declareRest(parameter, reader);
    else declareParameter(parameter, reader);
    if (modifiers.includes('this')) markExtensionMethod(reader.owner);
  }
  // The grammar puts a `params` parameter directly into the list.
  if (list?.child('name')) declareRest(list, reader);
}

function declareParameter(node: SyntaxNode, reader: Reader): void {
  const decorators = readAttributes(node, reader);
  const type = readDeclaredType(node.child('type'), reader);
  const initial = node.hasToken('=') ? reader.read(node.last) : undefined;
  const decl = reader.declare('parameter', node.child('name'), node, { flags: initial ? Flag.Optional : 0 });
  Object.assign(decl, { type, decorators, values: initial ? [initial] : none });
}

function declareRest(node: SyntaxNode, reader: Reader): void {
  const collection = reader.readType(node.child('type'));
  const item = collection?.kind === 'apply' ? collection.args[0] : undefined;
  reader.declare('parameter', node.child('name'), node, { flags: Flag.Rest }).type = item;
}

/** Undefined for `var`. */
export const readDeclaredType = (node: SyntaxNode | undefined, reader: Reader): Expr | undefined =>
  node?.type === 'implicit_type' ? undefined : reader.readType(node);

export function readBody(body: SyntaxNode | undefined, reader: Reader): void {
  if (body?.type === 'block') reader.visit(body);
  else if (body) reader.returns(reader.read(body));
}

const typeDeclaration =
  (kind: DeclKind): Rule =>
  (node, reader) => {
    const name = node.child('name');
    const body = node.child('body');
    const decl = reader.declare(node.hasToken('struct') ? 'struct' : kind, name, node, {
      body,
      flags: flagsOf(node, reader),
    });
    reader.within(decl, () => {
      declareTypeParameters(node, reader);
      decl.decorators = readAttributes(node, reader);
      const bases = node.ofType('base_list')?.children ?? none;
      const types = bases.filter((base) => base.type !== 'argument_list').map((base) => base.child('type') ?? base);
      decl.bases = kind === 'enum' ? none : reader.readTypes(types).map((base, i) => markBase(base, i, kind, reader));
      declarePrimaryConstructor(node, bases, reader);
      reader.visitChildren(body);
    });
  };

/** The syntax does not say whether the first base is a class, but the `I` of interfaces is universal. */
function markBase(base: Expr, position: number, kind: DeclKind, reader: Reader): Expr {
  const name = (base.kind === 'apply' ? base.target?.name : base.name) ?? '';
  const isClass = kind === 'class' && position === 0 && !/^I[A-Z]/.test(name);
  return reader.mark(base, isClass || kind === 'interface' ? 'extends' : 'implements');
}

/** Its parameters are visible in the whole type, as fields are. */
function declarePrimaryConstructor(node: SyntaxNode, bases: readonly SyntaxNode[], reader: Reader): void {
  const list = node.ofType('parameter_list');
  if (!list) return;
  const constructor = reader.declare('constructor', node.child('name'), list, { flags: Flag.Exported });
  reader.within(constructor, () => {
    declareParameters(list, reader);
    for (const base of bases) {
      const given = base.type === 'argument_list' ? base : base.ofType('argument_list');
      if (given)
        reader.call(given, reader.expr('name', given, undefined, none, 'base'), reader.readAll(given.children));
    }
  });
  const flags = node.type === 'record_declaration' ? Flag.Exported : Flag.Private;
  for (const parameter of list.allOfType('parameter')) {
    const declared = constructor.children.find(({ name }) => name === parameter.child('name')?.text);
    reader.declare('field', parameter.child('name'), parameter, { flags }).type = declared?.type;
  }
}

function readSignature(decl: Decl, node: SyntaxNode, reader: Reader): void {
  decl.decorators = readAttributes(node, reader);
  declareParameters(node.child('parameters'), reader);
  decl.type = reader.readType(node.child('returns') ?? node.child('type'));
}

const callable =
  (
    kind: DeclKind,
    nameOf: (node: SyntaxNode) => SyntaxNode | string | undefined = (node) => node.child('name'),
  ): Rule =>
  (node, reader) => {
    const body = node.child('body') ?? node.child('value');
    const accessors = node.child('accessors');
    const flags =
      flagsOf(node, reader) |
      (body || accessors ? 0 : Flag.Abstract) |
      (node.type === 'property_declaration' ? Flag.Getter : 0);
    // The declaring half of a partial method is not abstract, and overloads are never merged.
    const decl = reader.declare(kind, nameOf(node), node, { body: body ?? accessors, flags: flags & ~Flag.Partial });
    reader.within(decl, () => {
      declareTypeParameters(node, reader);
      readExtensionReceiver(node, reader);
      readSignature(decl, node, reader);
      reader.readType(node.ofType('explicit_interface_specifier')?.first);
      reader.visit(node.ofType('constructor_initializer'));
      readAccessors(accessors, decl, reader);
      readBody(body, reader);
    });
  };

/** A member of `extension(T receiver) { ... }` is an extension method with that first parameter. */
function readExtensionReceiver(node: SyntaxNode, reader: Reader): void {
  const extension = node.parent?.type === 'extension_body' ? node.parent.parent : undefined;
  const receiver = extension?.ofType('receiver_parameter');
  if (!extension || !receiver) return;
  if (has(reader.owner, Flag.Static)) reader.owner.flags |= CSharpFlag.ExtendsType;
  declareTypeParameters(extension, reader);
  declareParameter(receiver, reader);
  markExtensionMethod(reader.owner);
}

function markExtensionMethod(method: Decl): void {
  method.flags |= CSharpFlag.ExtensionMethod | Flag.Static;
  parametersOf(method)[0].flags |= Flag.Receiver;
}

function readAccessors(list: SyntaxNode | undefined, property: Decl, reader: Reader): void {
  for (const accessor of list?.children ?? none) {
    const body = accessor.child('body');
    if (!body) continue;
    reader.within(reader.declare('function', undefined, accessor, { body }), () => {
      reader.owner.type = property.type;
      if (accessor.child('name')?.text !== 'get') reader.declare('parameter', 'value', accessor).type = property.type;
      if (/\bfield\b/.test(body.text) && !hasMemberCalledField(list?.parent?.parent))
        reader.declare('variable', 'field', accessor).type = property.type;
      readBody(body, reader);
    });
  }
}

const membersCalledField = new WeakMap<SyntaxNode, boolean>();

/** In an accessor `field` is the property's own storage, except in code from before that was a keyword. */
function hasMemberCalledField(members: SyntaxNode | undefined): boolean {
  if (!members) return false;
  const isField = (member: SyntaxNode): boolean =>
    member.ofType('variable_declaration')?.children.some((part) => part.child('name')?.text === 'field') === true;
  if (!membersCalledField.has(members)) membersCalledField.set(members, members.children.some(isField));
  return membersCalledField.get(members) === true;
}

const property: Rule = (node, reader) => {
  // An extension property has a receiver, which only a method can hold.
  if (node.parent?.type === 'extension_body') return callable('method')(node, reader);
  const accessors = node.child('accessors');
  const value = node.child('value');
  const decl = reader.declare('field', node.child('name'), node, {
    flags: flagsOf(node, reader),
    body: accessors ?? value,
  });
  reader.within(decl, () => {
    decl.decorators = readAttributes(node, reader);
    decl.type = reader.readType(node.child('type'));
    readAccessors(accessors, decl, reader);
    if (value) reader.block(() => (decl.values = [reader.read(value)]));
  });
};

const delegate: Rule = (node, reader) => {
  const decl = reader.declare('interface', node.child('name'), node, {
    flags: flagsOf(node, reader) | CSharpFlag.Delegate,
  });
  reader.within(decl, () => {
    declareTypeParameters(node, reader);
    const invoke = reader.declare('method', 'Invoke', node, { flags: Flag.Abstract | Flag.Hidden });
    reader.within(invoke, () => readSignature(invoke, node, reader));
  });
};

const variables: Rule = (node, reader) => {
  const statement = node.parent ?? node;
  const isField = statement.type.endsWith('field_declaration');
  const kind = modifiersOf(statement).includes('const') ? 'constant' : isField ? 'field' : 'variable';
  let type: Expr | undefined;
  for (const declarator of node.allOfType('variable_declarator')) {
    const initial = declarator.hasToken('=') ? declarator.last : undefined;
    const pattern = declarator.ofType('tuple_pattern');
    if (pattern) {
      declarePattern(pattern, reader.read(initial), reader);
      continue;
    }
    const read = (): { type?: Expr; value?: Expr } => {
      if (isField) reader.owner.decorators = readAttributes(statement, reader);
      return { type: (type ??= readDeclaredType(node.child('type'), reader)), value: initial && reader.read(initial) };
    };
    reader.variable(kind, declarator.child('name'), isField ? statement : declarator, read, {
      flags: flagsOf(statement, reader),
    });
  }
};

const dotted = (node: SyntaxNode | undefined): string => node?.text.replace(/\s+|^global::|@/g, '') ?? '';

const usingDirective: Rule = (node, reader) => {
  const alias = node.child('name');
  const imported = node.last;
  if (!imported) return;
  const read = (): void => {
    const isType = node.hasToken('static') || (alias && alias !== imported);
    const value = isType ? reader.readType(imported) : reader.module(imported, dotted(imported));
    if (value) reader.import(alias && alias !== imported ? alias : '*', node, value);
  };
  if (!node.hasToken('global')) return read();
  const holder =
    reader.facts.decls.find((decl) => decl.name === globalUsings) ?? reader.declare('extension', globalUsings, node);
  reader.within(holder, read);
};

function readNamespace(segments: string[], node: SyntaxNode, reader: Reader): void {
  if (segments.length === 0) return reader.visitChildren(node.child('body'));
  const decl = reader.declare('namespace', segments[0], node, { body: node.child('body'), flags: Flag.Partial });
  reader.within(decl, () => readNamespace(segments.slice(1), node, reader));
}

const compilationUnit: Rule = (node, reader) => {
  const namespaces = node.allOfType('namespace_declaration');
  const hasOthers = node.children.some(
    (child) => child.type === 'global_statement' || /^(?!namespace).*_declaration$/.test(child.type),
  );
  // A file that is all one namespace is read like one with `namespace N;`.
  const sole = namespaces.length === 1 && !hasOthers ? namespaces[0] : undefined;
  reader.facts.namespace = dotted((sole ?? node.ofType('file_scoped_namespace_declaration'))?.child('name'));
  const statements = node.allOfType('global_statement');
  for (const child of node.children) {
    if (child === sole) reader.visitChildren(child.child('body'));
    else if (child === statements[0]) reader.block(() => reader.readAll(statements));
    else if (child.type !== 'global_statement') reader.visit(child);
  }
  // `@event` is how a keyword is used as a name.
  for (const decl of reader.facts.decls) if (decl.name.startsWith('@')) decl.name = decl.name.slice(1);
};

export const declarationRules: Rules = {
  compilation_unit: compilationUnit,
  namespace_declaration: (node, reader) => readNamespace(dotted(node.child('name')).split('.'), node, reader),
  ...each('file_scoped_namespace_declaration extern_alias_directive receiver_parameter type_parameter_list', skip),
  using_directive: usingDirective,
  ...each('class_declaration record_declaration', typeDeclaration('class')),
  struct_declaration: typeDeclaration('struct'),
  interface_declaration: typeDeclaration('interface'),
  enum_declaration: typeDeclaration('enum'),
  enum_member_declaration: (node, reader) => {
    const type = reader.declExpr(node, reader.owner);
    const read = (): { type: Expr; value?: Expr } => ({ type, value: reader.visit(node.child('value')) });
    reader.variable('constant', node.child('name'), node, read, { flags: Flag.Static | Flag.Exported });
  },
  delegate_declaration: delegate,
  method_declaration: callable('method'),
  local_function_statement: callable('function'),
  constructor_declaration: callable('constructor'),
  destructor_declaration: callable('method', (node) => `~${node.child('name')?.text}`),
  operator_declaration: callable('method', (node) => `operator ${node.child('operator')?.text}`),
  conversion_operator_declaration: callable('method', (node) =>
    node.hasToken('implicit') ? 'implicit operator' : 'explicit operator',
  ),
  indexer_declaration: callable('method', () => 'this[]'),
  ...each('property_declaration event_declaration', property),
  ...each('field_declaration event_field_declaration', (node, reader) =>
    reader.visit(node.ofType('variable_declaration')),
  ),
  variable_declaration: variables,
  attribute,
  constructor_initializer: (node, reader) => {
    const keyword = reader.expr('name', node, undefined, none, node.hasToken('base') ? 'base' : 'this');
    reader.call(node, keyword, reader.readAll(node.ofType('argument_list')?.children));
  },
};
