import { childrenNamed, Flag, isClassLike, none, type Decl, type Expr } from '../../facts/facts';
import type { DeclOptions, Reader, Rules } from '../kit/reader';
import { each } from '../kit/rules';
import { SyntaxNode } from '../kit/syntax-node';
import {
  AmbientModule,
  Augmentation,
  callName,
  exportFlag,
  indexName,
  isFunctionNode,
  isUntyped,
  modifierFlags,
  wholeStatement,
} from './flags';
import { declareNamed, readDecorators, readFunction } from './functions';
import { docOf } from './jsdoc';

export function readClass(
  reader: Reader,
  name: SyntaxNode | string | undefined,
  node: SyntaxNode,
  extent: SyntaxNode,
  options: DeclOptions = {},
): Decl {
  const body = node.child('body');
  const decl = reader.declare('class', name, extent, {
    ...options,
    flags: (options.flags ?? 0) | modifierFlags(node),
    body,
  });
  if (decl.parent && childrenNamed(decl.parent, decl.name).some(({ kind }) => kind === 'interface'))
    decl.flags |= Flag.Partial;
  reader.within(decl, () => {
    // A class expression's own name is visible only inside it.
    const ownName = node.type === 'class' ? node.child('name') : undefined;
    if (ownName) reader.scope.bind(decl, 0, ownName.text);
    const doc = isUntyped(reader) ? docOf(reader, extent) : undefined;
    doc?.declareTemplates();
    decl.decorators = readDecorators(reader, [
      ...(extent === node ? [] : extent.childrenIn('decorator')),
      ...node.childrenIn('decorator'),
    ]);
    reader.visit(node.child('type_parameters'));
    decl.bases = (node.ofType('class_heritage')?.children ?? none).flatMap((clause) => readHeritage(reader, clause));
    readMembers(reader, body, true);
  });
  return decl;
}

function readHeritage(reader: Reader, clause: SyntaxNode): readonly Expr[] {
  if (clause.type === 'implements_clause')
    return reader.readTypes(clause.children).map((type) => reader.mark(type, 'implements'));
  const base = reader.read(clause.type === 'extends_clause' ? clause.child('value') : clause);
  const typeArguments =
    clause.type === 'extends_clause' ? reader.readTypes(clause.child('type_arguments')?.children) : none;
  return [reader.mark(reader.apply(clause, base, typeArguments), 'extends')];
}

/** The members of a class, an interface or an object type. Unless `listsAll`, plain data is left out of the symbols. */
export function readMembers(reader: Reader, body: SyntaxNode | undefined, listsAll: boolean): void {
  let decorators: SyntaxNode[] = [];
  for (const node of body?.children ?? none) {
    if (node.type === 'decorator') {
      decorators.push(node);
      continue;
    }
    const [first] = decorators;
    const extent = first
      ? new SyntaxNode(reader.source, node.type, '', body, first.start, node.end, first.line, node.endLine)
      : node;
    readMember(reader, node, extent, [...decorators, ...node.childrenIn('decorator')], listsAll);
    decorators = [];
  }
}

function readMember(
  reader: Reader,
  node: SyntaxNode,
  extent: SyntaxNode,
  decorators: SyntaxNode[],
  listsAll: boolean,
): void {
  const name = node.child('name') ?? node.child('property');
  const isField = node.type.endsWith('field_definition') || node.type === 'property_signature';
  if (name?.type === 'computed_property_name' && !isField) reader.readValue(name.first);
  switch (node.type) {
    case 'method_definition':
    case 'method_signature':
    case 'abstract_method_signature': {
      const isConstructor = name?.text === 'constructor' && reader.owner.kind === 'class';
      return void readFunction(reader, isConstructor ? 'constructor' : 'method', name, node, { extent, decorators });
    }
    case 'call_signature':
      return void readFunction(reader, 'method', callName, node, { flags: Flag.Hidden });
    case 'construct_signature':
      return void readFunction(reader, 'constructor', callName, node, { flags: Flag.Hidden });
    case 'index_signature': {
      const decl = reader.declare('method', indexName, node, { flags: Flag.Hidden | Flag.Abstract });
      return reader.within(decl, () => {
        const mapped = node.ofType('mapped_type_clause');
        if (mapped)
          reader.declare('typeParameter', mapped.child('name'), mapped).type = reader.readType(mapped.child('type'));
        decl.type = reader.readType(node.child('type'));
      });
    }
    case 'class_static_block': {
      const decl = reader.declare('method', undefined, node, { flags: Flag.Static });
      return reader.within(decl, () => reader.visitChildren(node));
    }
    case 'public_field_definition':
    case 'field_definition':
    case 'property_signature':
      return readField(reader, node, name, decorators, listsAll);
    default:
      reader.visit(node);
  }
}

const dataTypes = new Set(['predefined_type', 'literal_type', 'array_type', 'object_type']);

function readField(
  reader: Reader,
  node: SyntaxNode,
  name: SyntaxNode | undefined,
  decorators: SyntaxNode[],
  listsAll: boolean,
): void {
  const [type, value] = [node.child('type'), node.child('value')];
  const flags =
    modifierFlags(node) | (!listsAll && dataTypes.has(type?.first?.type ?? 'predefined_type') ? Flag.Hidden : 0);
  if (isFunctionNode(value))
    return void readFunction(reader, 'method', name, value, { extent: node, flags, declaredAs: type, decorators });
  const decl = declareNamed(reader, 'field', name, node, { flags, body: value });
  reader.within(decl, () => {
    // A field has no bases, so they hold its computed key.
    if (name?.type === 'computed_property_name') decl.bases = [reader.readValue(name.first)];
    decl.decorators = readDecorators(reader, decorators);
    decl.type = reader.readType(type) ?? (isUntyped(reader) ? docOf(reader, node)?.typeOf('type') : undefined);
    if (value) decl.values = [reader.read(value)];
  });
}

function readNamespace(reader: Reader, node: SyntaxNode, names: SyntaxNode[], flags: number): void {
  const [name, ...inner] = names;
  const body = node.child('body') ?? node.ofType('statement_block');
  const decl = declareNamed(reader, 'namespace', name ?? 'global', wholeStatement(node), {
    flags: flags | Flag.Partial,
    body,
  });
  reader.within(decl, () =>
    inner.length > 0 ? readNamespace(reader, node, inner, Flag.Exported) : reader.visitChildren(body),
  );
}

function moduleFlag(node: SyntaxNode): number {
  const file = node.child('name')?.type === 'string' ? wholeStatement(node).parent : undefined;
  if (!file) return 0;
  return file.ofType('import_statement') || file.ofType('export_statement') ? Augmentation : AmbientModule;
}

const dottedParts = (node: SyntaxNode | undefined): SyntaxNode[] =>
  !node
    ? []
    : node.child('object')
      ? [...dottedParts(node.child('object')), ...dottedParts(node.child('property'))]
      : [node];

export const classRules: Rules = {
  ...each('class_declaration abstract_class_declaration', (node, reader) => {
    readClass(reader, node.child('name'), node, wholeStatement(node), { flags: exportFlag(node) });
  }),
  class: (node, reader) =>
    reader.declExpr(
      node,
      reader.block(() => readClass(reader, node.child('name'), node, node)),
    ),
  interface_declaration: (node, reader) => {
    const body = node.child('body');
    const decl = reader.declare('interface', node.child('name'), wholeStatement(node), {
      flags: exportFlag(node) | Flag.Partial,
      body,
    });
    for (const other of decl.parent ? childrenNamed(decl.parent, decl.name) : none)
      if (isClassLike(other.kind)) other.flags |= Flag.Partial;
    reader.within(decl, () => {
      reader.visit(node.child('type_parameters'));
      decl.bases = reader
        .readTypes(node.ofType('extends_type_clause')?.children)
        .map((type) => reader.mark(type, 'extends'));
      readMembers(reader, body, true);
    });
  },
  type_alias_declaration: (node, reader) => {
    const decl = reader.declare('type', node.child('name'), wholeStatement(node), { flags: exportFlag(node) });
    reader.within(decl, () => {
      reader.visit(node.child('type_parameters'));
      decl.type = reader.readType(node.child('value'));
    });
  },
  enum_declaration: (node, reader) => {
    const body = node.child('body');
    const decl = reader.declare('enum', node.child('name'), wholeStatement(node), { flags: exportFlag(node), body });
    reader.within(decl, () => {
      for (const item of body?.children ?? none) {
        const member = declareNamed(reader, 'constant', item.child('name') ?? item, item, { flags: Flag.Static });
        const value = item.child('value');
        if (value) member.values = [reader.within(member, () => reader.read(value))];
      }
    });
  },
  ...each('module internal_module', (node, reader) =>
    readNamespace(reader, node, dottedParts(node.child('name')), exportFlag(node) | moduleFlag(node)),
  ),
  ambient_declaration: (node, reader) =>
    node.hasToken('global') ? readNamespace(reader, node, [], Flag.Exported) : reader.visitChildren(node),
};
