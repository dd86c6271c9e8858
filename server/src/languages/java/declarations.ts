import { Flag, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { declareEnumMembers } from '../jvm/generated';
import { readQualified } from '../jvm/imports';
import { declareLombokMembers, declareRecordMembers } from './generated';
import { Standard } from '../jvm/standard';
import {
  flagsOf,
  readAnnotations,
  readDeclaredType,
  readParameters,
  readTypeParameters,
  withDimensions,
} from './syntax';

const typeKinds: Record<string, DeclKind> = {
  class_declaration: 'class',
  record_declaration: 'class',
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
  enum_declaration: 'enum',
};

function readBases(node: SyntaxNode, decl: Decl, reader: Reader): Expr[] {
  const listed = (types: readonly SyntaxNode[] | undefined, use: 'extends' | 'implements'): Expr[] =>
    reader.readTypes(types).map((type) => reader.mark(type, use));
  return [
    ...(decl.kind === 'enum' ? [reader.builtin(node, Standard.enum, [reader.declExpr(node, decl)])] : []),
    ...(node.type === 'record_declaration' ? [reader.builtin(node, Standard.record)] : []),
    ...listed(node.child('superclass')?.children, 'extends'),
    ...listed(node.ofType('extends_interfaces')?.first?.children, 'extends'),
    ...listed(node.child('interfaces')?.first?.children, 'implements'),
  ];
}

const typeDeclaration: Rule = (node, reader) => {
  const body = node.child('body');
  const isInner = node.type === 'class_declaration' && reader.owner.kind !== 'interface';
  const flags = flagsOf(node, reader.owner) | (isInner || !reader.owner.parent ? 0 : Flag.Static);
  const decl = reader.declare(typeKinds[node.type], node.child('name'), node, { flags, body });
  reader.within(decl, () => {
    decl.decorators = readAnnotations(node, reader);
    readTypeParameters(node, reader);
    decl.bases = readBases(node, decl, reader);
    reader.readTypes(node.child('permits')?.first?.children);
    if (node.type === 'record_declaration') declareRecordMembers(node, reader);
    reader.visitChildren(body);
    if (decl.kind === 'enum') declareEnumMembers(node, reader);
    declareLombokMembers(node, reader);
  });
};

/** The body after `new Base()` or an enum's constant. */
export function readAnonymousClass(body: SyntaxNode, base: Expr, reader: Reader): Decl {
  const decl = reader.block(() => reader.declare('class', undefined, body));
  decl.bases = [base];
  reader.within(decl, () => reader.visitChildren(body));
  return decl;
}

const method: Rule = (node, reader) => {
  const body = node.child('body');
  const kind = node.type.includes('constructor') ? 'constructor' : 'method';
  const isAbstract = !body && reader.owner.kind === 'interface';
  const flags = flagsOf(node, reader.owner) | (isAbstract ? Flag.Abstract : 0);
  const decl = reader.declare(kind, node.child('name'), node, { flags, body });
  reader.within(decl, () => {
    decl.decorators = readAnnotations(node, reader);
    readTypeParameters(node, reader);
    decl.type = withDimensions(reader.readType(node.child('type')), node, reader);
    if (node.type === 'compact_constructor_declaration') copyComponents(node, reader);
    else readParameters(node.child('parameters'), reader);
    reader.readTypes(node.ofType('throws')?.children);
    reader.visitChildren(body);
    if (node.child('value')) reader.addValue(decl, reader.read(node.child('value')));
  });
};

/** A compact constructor has the record's components as its parameters. */
function copyComponents(node: SyntaxNode, reader: Reader): void {
  const components = node.parent?.parent?.child('parameters');
  for (const field of reader.owner.parent?.children ?? []) {
    if (field.kind !== 'field' || !components || field.start > components.end) continue;
    const flags = field.flags & Flag.Rest;
    reader.declare('parameter', field.name, node, { flags }).type = flags ? field.type?.args[0] : field.type;
  }
}

const fields: Rule = (node, reader) => {
  const inInterface = reader.owner.kind === 'interface';
  const flags = flagsOf(node, reader.owner) | (inInterface ? Flag.Static : 0);
  const isConstant = inInterface || ((flags & Flag.Static) !== 0 && node.ofType('modifiers')?.hasToken('final'));
  let shared: { type: Expr | undefined; decorators: readonly Expr[] } | undefined;
  for (const declarator of node.childrenIn('declarator')) {
    const initialiser = declarator.child('value');
    const read = () => {
      shared ??= { decorators: readAnnotations(node, reader), type: reader.readType(node.child('type')) };
      const value = initialiser && reader.block(() => reader.read(initialiser));
      return { type: withDimensions(shared.type, declarator, reader), value };
    };
    const decl = reader.variable(isConstant ? 'constant' : 'field', declarator.child('name'), node, read, { flags });
    decl.decorators = shared?.decorators ?? [];
  }
};

const locals: Rule = (node, reader) => {
  readAnnotations(node, reader);
  const type = readDeclaredType(node.child('type'), reader);
  for (const declarator of node.childrenIn('declarator')) {
    const initialiser = declarator.child('value');
    reader.variable('variable', declarator.child('name'), node, () => ({
      type: withDimensions(type, declarator, reader),
      value: initialiser && reader.read(initialiser),
    }));
  }
};

const enumConstant: Rule = (node, reader) => {
  const self = reader.declExpr(node, reader.owner);
  const name = node.child('name');
  const args = node.child('arguments');
  const body = node.child('body');
  const read = () => {
    // The constant's name stands where `this` would in a constructor's call.
    const value = name && args && reader.construct(node, reader.name(name, 'this'), reader.readAll(args.children));
    if (body) readAnonymousClass(body, self, reader);
    return { type: self, value };
  };
  const decl = reader.variable('constant', name, node, read, { flags: Flag.Static | Flag.Exported, body });
  decl.decorators = reader.within(decl, () => readAnnotations(node, reader));
};

const stepsOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.type === 'scoped_identifier'
    ? [...stepsOf(node.child('scope')), ...stepsOf(node.child('name'))]
    : node
      ? [node]
      : [];

const importDeclaration: Rule = (node, reader) => {
  const steps = stepsOf(node.first);
  const name = node.ofType('asterisk') ? '*' : steps.at(-1);
  if (!name || steps.length === 0) return;
  const isStatic = node.hasToken('static');
  const members = (name === '*' ? 0 : 1) + (isStatic ? 1 : 0);
  reader.import(name, node, readQualified(steps, members, reader), isStatic ? Flag.Static : 0);
};

const annotation: Rule = (node, reader) => {
  const { inType } = reader;
  reader.inType = true;
  const type = reader.read(node.child('name'));
  reader.inType = false;
  const args = reader.readAll(node.child('arguments')?.children);
  reader.inType = inType;
  return reader.expr('call', node, type, args);
};

export const declarationRules: Rules = {
  package_declaration: (node, reader) => {
    reader.facts.namespace = stepsOf(node.last)
      .map((step) => step.text)
      .join('.');
  },
  import_declaration: importDeclaration,
  ...each('requires_module_directive exports_module_directive opens_module_directive', skip),
  module_declaration: (node, reader) => reader.visitChildren(node.child('body')),
  ...each(Object.keys(typeKinds).join(' '), typeDeclaration),
  ...each('method_declaration annotation_type_element_declaration', method),
  ...each('constructor_declaration compact_constructor_declaration', method),
  ...each('field_declaration constant_declaration', fields),
  local_variable_declaration: locals,
  enum_constant: enumConstant,
  ...each('annotation marker_annotation', annotation),
  element_value_pair: (node, reader) =>
    reader.expr('keyword', node, reader.read(node.child('value')), undefined, node.child('key')?.text),
};
