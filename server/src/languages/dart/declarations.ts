import { Flag, isClassLike, none, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { isInserted } from '../kit/respelling';
import { each, skip } from '../kit/rules';
import { SyntaxNode } from '../kit/syntax-node';
import { readTypeList, readValues, siblingsAfter } from './expressions';
import { isPattern, readDestructuring } from './patterns';

/** The import by which a part reaches its library. */
export const libraryName = 'part of';

const typeIn = (reader: Reader, nodes: readonly SyntaxNode[]): Expr | undefined => readTypeList(reader, nodes).at(0);

function readParameters(reader: Reader, list: SyntaxNode | undefined, flags = 0): void {
  for (const node of list?.children ?? none) {
    if (node.type === 'optional_formal_parameters') readParameters(reader, node, Flag.Optional);
    else if (node.type !== 'formal_parameter') reader.visit(node);
    else {
      const field = node.ofType('constructor_param') ?? node.ofType('super_formal_parameter');
      const name = (field ?? node).ofType('identifier');
      const decl = reader.declare('parameter', name, node, { flags });
      decl.type =
        field && name
          ? reader.expr('typeof', node, reader.mark(reader.member(reader.expr('this', node), name), 'write'))
          : typeIn(reader, node.children);
    }
  }
}

function readParameterTypes(reader: Reader, list: SyntaxNode | undefined, flags = 0): void {
  for (const node of list?.children ?? none) {
    if (node.type.endsWith('_parameter_types')) readParameterTypes(reader, node, Flag.Optional);
    else {
      const written = node.ofType('typed_identifier') ?? node;
      const type = typeIn(reader, written.children);
      reader.declare('parameter', written.ofType('identifier'), node, { flags }).type = type;
    }
  }
}

function readBody(reader: Reader, body: SyntaxNode | undefined): void {
  if (body?.hasToken('=>')) reader.returns(reader.read(body.first));
  else reader.visitChildren(body);
}

/** A constructor's initialisers, and the body of any function. */
function readImplementation(reader: Reader, signature: SyntaxNode): void {
  for (const entry of signature.ofType('initializers')?.children ?? none) {
    const values =
      entry.first?.type === 'field_initializer' ? entry.first.children.slice(entry.first.ofType('this') ? 2 : 1) : [];
    for (const value of values) reader.visit(value);
    readValues(reader, entry.ofType('arguments'));
  }
  readBody(reader, bodyAfter(signature));
}

const bodyAfter = (signature: SyntaxNode): SyntaxNode | undefined =>
  siblingsAfter(signature, ({ type }) => type === 'function_body').at(0);

/** A class with a primary constructor is respelt as two: its header, and one without a name that has the rest. */
const restOf = (type: SyntaxNode | undefined): SyntaxNode | undefined =>
  type && siblingsAfter(type, (next) => next.type === type.type && isInserted(next.ofType('identifier'))).at(0);

/** `this : initialisers { body }`, which belongs to the primary constructor. */
const isPrimaryBody = (member: SyntaxNode): boolean => member.ofType('constructor_signature')?.first?.text === 'this';

const readSignature: Rule = (node, reader) => {
  const outer = node.parent?.type === 'method_signature' || node.parent?.type === 'declaration' ? node.parent : node;
  if (isPrimaryBody(outer)) return;
  const body = bodyAfter(outer);
  const names = node.allOfType('identifier');
  const isConstructor = node.type.endsWith('constructor_signature');
  const isMember = isClassLike(reader.owner.kind) || reader.owner.kind === 'extension';
  // A constructor may leave out the name of its class, as in `new()` and `factory parse()`.
  const isUnnamed = isConstructor && names.length === 1 && ['', 'new', reader.owner.name].includes(names[0].text);
  const kind = isUnnamed ? 'constructor' : isMember ? 'method' : 'function';
  const accessor = node.type === 'getter_signature' ? Flag.Getter : node.type === 'setter_signature' ? Flag.Setter : 0;
  const isStatic = outer.hasToken('static') || (isConstructor && !isUnnamed);
  const flags = Flag.Exported | accessor | (isStatic ? Flag.Static : 0) | (body || isConstructor ? 0 : Flag.Abstract);
  const extent = new SyntaxNode(
    reader.source,
    '',
    '',
    undefined,
    outer.start,
    (body ?? outer).end,
    outer.line,
    (body ?? outer).endLine,
  );
  const written = (isConstructor ? names.at(-1) : names.at(0)) ?? 'operator';
  const decl = reader.declare(
    kind,
    isUnnamed && names[0].text !== reader.owner.name ? reader.owner.name : written,
    extent,
    {
      flags,
      body,
    },
  );
  reader.within(decl, () => {
    reader.visit(node.ofType('type_parameters'));
    decl.type = isConstructor
      ? kind === 'method'
        ? reader.expr('this', node)
        : undefined
      : typeIn(reader, node.children);
    readParameters(reader, node.ofType('formal_parameter_list'));
    const rest = restOf(outer.parent?.parent);
    readImplementation(reader, rest?.child('body')?.children.find(isPrimaryBody) ?? outer);
  });
};

/** A primary constructor's parameters with `final` or `var` are fields too, as is an extension type's one parameter. */
function declareFields(reader: Reader, node: SyntaxNode): void {
  const isField =
    node.type === 'representation_declaration' || node.ofType('final_builtin') || node.ofType('inferred_type');
  if (!isField) return node.children.forEach((part) => declareFields(reader, part));
  const read = () => ({ type: typeIn(reader, node.children) });
  reader.variable('field', node.ofType('identifier'), node, read, { flags: Flag.Exported });
}

function readTypeDeclaration(kind: DeclKind): Rule {
  return (node, reader) => {
    if (isInserted(node.ofType('identifier'))) return;
    const rest = restOf(node) ?? node;
    const body = rest.child('body') ?? rest.ofType('class_body');
    const subject =
      kind === 'extension'
        ? node.childrenIn('class').findLast(({ type }) => type === 'type_identifier')
        : node.ofType('identifier');
    const decl = reader.declare(kind, subject, node, { flags: Flag.Exported, body });
    [decl.end, decl.endLine] = [rest.end, rest.endLine];
    const marked = (list: SyntaxNode | undefined, use: 'extends' | 'implements'): Expr[] =>
      readTypeList(reader, list?.children ?? none).map((type) => reader.mark(type, use));
    reader.within(decl, () => {
      reader.visit(node.ofType('type_parameters'));
      const superclass = rest.child('superclass');
      if (kind === 'extension') decl.type = typeIn(reader, node.children);
      else
        decl.bases = [
          ...marked(superclass?.ofType('mixins'), 'extends').reverse(),
          ...marked(superclass ?? node, 'extends'),
          ...marked(rest.ofType('interfaces'), 'implements'),
        ];
      const header = rest === node ? node.child('representation') : node.child('body')?.last;
      if (header) declareFields(reader, header);
      if (rest !== node) reader.visit(header);
      reader.visitChildren(body);
    });
  };
}

/** The type of a list of variables stands before it. */
const readVariables: Rule = (node, reader) => {
  const before: SyntaxNode[] = [];
  const siblings = node.parent?.children ?? none;
  for (
    let i = siblings.indexOf(node) - 1;
    i >= 0 && /type|builtin/.test(siblings[i].type) && siblings[i].type !== 'type_alias';
    i--
  )
    before.unshift(siblings[i]);
  for (const item of node.children) {
    const read = () => ({
      type: typeIn(reader, before),
      value: item.children.length > 1 ? reader.read(item.children[1]) : undefined,
    });
    const flags = Flag.Exported | (node.parent?.hasToken('static') ? Flag.Static : 0);
    reader.variable(reader.owner.parent ? 'field' : 'variable', item.first ?? item, item, read, {
      flags,
      body: item.children[1],
    });
  }
};

const readDirective: Rule = (node, reader) => {
  const uri = node.ofType('uri') ?? node.ofType('configurable_uri')?.first;
  if (!uri) return;
  const module = reader.module(uri, uri.text.slice(1, -1));
  const bind = (name: SyntaxNode | string, value: Expr): Decl =>
    reader.import(name, node, value, node.type === 'import_specification' ? 0 : Flag.Exported);
  const listed = (word: string) =>
    node.allOfType('combinator').flatMap((list) => (list.hasToken(word) ? list.children : none));
  const shown = listed('show');
  const prefix = node.ofType('identifier');
  if (node.type === 'part_of_directive') reader.import(libraryName, node, module);
  else if (prefix || shown.length === 0)
    bind(prefix ?? '*', module).decorators = listed('hide').map((name) => reader.string(name, name.text));
  else for (const name of shown) bind(name, reader.member(module, name));
};

export const declarationRules: Rules = {
  ...each('class_definition extension_type_declaration', readTypeDeclaration('class')),
  mixin_declaration: readTypeDeclaration('trait'),
  enum_declaration: readTypeDeclaration('enum'),
  extension_declaration: readTypeDeclaration('extension'),
  enum_constant: (node, reader) =>
    void (reader.declare('constant', node.child('name'), node, { flags: Flag.Static }).type = reader.expr(
      'this',
      node,
    )),
  type_alias: (node, reader) => {
    const decl = reader.declare('type', node.ofType('type_identifier'), node, { flags: Flag.Exported });
    reader.within(decl, () => {
      reader.visit(node.ofType('type_parameters'));
      decl.type = typeIn(reader, node.children.slice(1));
    });
  },
  function_type: (node, reader) => {
    const decl = reader.declare('function', undefined, node, { flags: Flag.Abstract });
    reader.within(decl, () => {
      reader.visit(node.ofType('type_parameters'));
      decl.type = typeIn(reader, node.children);
      readParameterTypes(reader, node.ofType('parameter_type_list'));
    });
    return reader.declExpr(node, decl);
  },
  type_parameter: (node, reader) =>
    void (reader.declare('typeParameter', node.first, node).type = typeIn(
      reader,
      node.ofType('type_bound')?.children ?? none,
    )),
  ...each(
    'function_signature getter_signature setter_signature operator_signature constructor_signature',
    readSignature,
  ),
  ...each(
    'factory_constructor_signature constant_constructor_signature redirecting_factory_constructor_signature',
    readSignature,
  ),
  ...each('function_body initializers library_name', skip),
  ...each('static_final_declaration_list initialized_identifier_list', readVariables),
  ...each('initialized_variable_definition for_loop_parts', (node, reader) => {
    const [name, written] = [node.child('name'), node.child('value')];
    if (!name) return node.children.some(isPattern) ? readDestructuring(node, reader) : reader.visitChildren(node);
    const read = () => {
      const value = written && reader.read(written);
      return {
        type: typeIn(reader, node.children),
        value: value && node.type === 'for_loop_parts' ? reader.expr('element', node, value) : value,
      };
    };
    reader.variable('variable', name, node, read);
  }),
  catch_parameters: (node, reader) => node.children.forEach((name) => reader.declare('variable', name, name)),
  function_expression: (node, reader) => {
    const decl = reader.declare('function', undefined, node);
    reader.within(decl, () => {
      readParameters(reader, node.ofType('formal_parameter_list'));
      readBody(reader, node.child('body'));
    });
    return reader.declExpr(node, decl);
  },
  ...each('import_specification library_export part_directive part_of_directive', readDirective),
};
