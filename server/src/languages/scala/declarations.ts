import { Flag, type DeclKind, type Expr } from '../../facts/facts';
import { Component, Extends } from '../jvm/flags';
import { declareEnumMembers, generate } from '../jvm/generated';
import { repaired } from '../jvm/repair';
import type { Reader, Rule, Rules } from '../kit/reader';
import { each } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { readArgument } from './arguments';
import { readPattern } from './patterns';
import {
  flagsOf,
  hasModifier,
  isNamed,
  nameOf,
  parametersIn,
  partsIn,
  readAnnotations,
  readParameters,
  readTypeParameters,
} from './syntax';

const inType = (reader: Reader): boolean =>
  reader.scope.kind === 'members' && reader.owner.kind !== 'module' && reader.owner.kind !== 'namespace';

/** Every parameter is a field, since the whole class can see it. */
function readConstructor(node: SyntaxNode, isCase: boolean, reader: Reader): void {
  const holder = reader.owner;
  const lists = node.childrenIn('class_parameters');
  const parameters = parametersIn(lists).map(({ node: parameter, flags }) => {
    const isComponent = isCase && parameter.parent === lists[0];
    const isMember = isComponent || parameter.hasToken('val') || parameter.hasToken('var');
    const read = () => {
      const type = reader.readType(parameter.child('type'));
      const value =
        parameter.child('default_value') && reader.block(() => reader.read(parameter.child('default_value')));
      return { type: type && flags & Flag.Rest ? reader.builtin(parameter, 'Seq', [type]) : type, value };
    };
    const own = (isMember ? flagsOf(parameter) : Flag.Private) | (isComponent ? Component : 0);
    const field = reader.variable('field', parameter.child('name'), parameter, read, { flags: own });
    field.decorators = reader.within(field, () => readAnnotations(parameter, reader));
    return { name: field.name, type: field.type, flags };
  });
  if (lists.length > 0) generate(node, reader, { kind: 'constructor', name: holder.name, origin: holder, parameters });
  if (!isCase || lists.length === 0) return;
  const optional = parameters.map((parameter) => ({ ...parameter, flags: Flag.Optional }));
  generate(node, reader, {
    name: 'copy',
    origin: holder,
    type: reader.expr('typeof', node, reader.expr('this', node)),
    parameters: optional,
  });
}

function readBases(clause: SyntaxNode | undefined, reader: Reader): Expr[] {
  const types = partsIn(clause, 'type').filter((part) => part.type !== 'arguments');
  const parts = types.flatMap((type) => (type.type === 'compound_type' ? type.children.filter(isNamed) : type));
  const bases = reader.readTypes(parts).map((base, i) => reader.mark(base, i === 0 ? 'extends' : 'implements'));
  const args = clause?.allOfType('arguments').flatMap((list) => list.children) ?? [];
  if (args.length > 0)
    reader.block(() =>
      reader.construct(
        args[0],
        reader.name(args[0], 'super'),
        args.map((argument) => readArgument(argument, reader)),
      ),
    );
  return bases;
}

/** Statements in a type's body are code, and what they declare inside is local to them. */
export function readTemplate(body: SyntaxNode | undefined, reader: Reader): void {
  for (const member of body?.children ?? []) {
    if (/_(definitions?|declaration)$|^self_type$|^package_|^ERROR$/.test(member.type)) reader.visit(member);
    else reader.block(() => reader.visit(member));
  }
}

const typeKinds: Record<string, DeclKind> = {
  class_definition: 'class',
  object_definition: 'class',
  trait_definition: 'trait',
  enum_definition: 'enum',
  full_enum_case: 'class',
};

const typeDefinition: Rule = (node, reader) => {
  const holder = reader.owner;
  const body = node.child('body');
  const isCase = node.type === 'full_enum_case';
  const flags =
    flagsOf(node) |
    (node.type === 'object_definition' ? Flag.Singleton : 0) |
    (hasModifier(node, 'abstract') ? Flag.Abstract : 0);
  const decl = reader.declare(typeKinds[node.type], node.child('name'), node, { flags, body });
  reader.within(decl, () => {
    decl.decorators = readAnnotations(node, reader);
    readTypeParameters(node.child('type_parameters'), reader);
    readConstructor(node, isCase || node.hasToken('case'), reader);
    decl.bases = readBases(node.child('extend'), reader);
    if (isCase && decl.bases.length === 0) decl.bases = [reader.declExpr(node, holder)];
    readTemplate(body, reader);
    if (decl.kind === 'enum') declareEnumMembers(node, reader);
  });
  if (!hasModifier(node, 'implicit') || node.type !== 'class_definition') return;
  for (const member of decl.children) if (member.kind === 'method') member.flags |= Extends;
};

const extensionDefinition: Rule = (node, reader) => {
  const receiver = partsIn(node, 'parameters').find((list) => !list.hasToken('using'))?.first;
  const subject = receiver?.child('type');
  const name =
    /^[\w.]+/
      .exec(subject?.text ?? '')?.[0]
      .split('.')
      .at(-1) ?? '';
  const decl = reader.declare('extension', name || 'Any', node);
  reader.within(decl, () => {
    readTypeParameters(node.child('type_parameters'), reader);
    decl.type = reader.readType(subject);
    for (const member of partsIn(node, 'body')) {
      if (member.type === 'function_definition' || member.type === 'function_declaration')
        readFunction(member, reader, receiver);
    }
  });
};

function readFunction(node: SyntaxNode, reader: Reader, receiver?: SyntaxNode): void {
  const body = node.child('body');
  const name = node.child('name');
  const lists = node.allOfType('parameters');
  const isConstructor = name?.text === 'this';
  const isRead = lists.every((list) => list.hasToken('implicit') || list.hasToken('using'));
  const flags = flagsOf(node) | (body ? 0 : Flag.Abstract) | (isRead ? Flag.Getter : 0) | (receiver ? Extends : 0);
  const kind = isConstructor ? 'constructor' : inType(reader) ? 'method' : 'function';
  const decl = reader.declare(kind, isConstructor ? reader.owner.name : name, node, { flags, body });
  const subject = reader.owner.type;
  reader.within(decl, () => {
    decl.decorators = readAnnotations(node, reader);
    readTypeParameters(node.ofType('type_parameters'), reader);
    if (receiver)
      reader.declare('parameter', receiver.child('name'), receiver, { flags: Flag.Receiver }).type = subject;
    readParameters(lists, reader);
    decl.type = reader.readType(node.child('return_type'));
    const value = body && readArgument(body, reader);
    if (value) reader.returns(value);
  });
}

const valueDefinition: Rule = (node, reader) => {
  const pattern = node.child('pattern');
  const valueNode = node.child('value');
  const isLocal = reader.scope.kind !== 'members';
  const kind = isLocal ? 'variable' : inType(reader) ? 'field' : 'variable';
  const read = () => ({
    type: reader.readType(node.child('type')),
    value: valueNode && reader.block(() => readArgument(valueNode, reader)),
  });
  if (pattern && pattern.type !== 'identifier' && pattern.type !== 'identifiers')
    return readPattern(pattern, read().value, reader, kind);
  const names = pattern?.type === 'identifiers' ? pattern.children : pattern ? [pattern] : partsIn(node, 'name');
  let shared: ReturnType<typeof read> | undefined;
  for (const name of names) {
    const decl = reader.variable(kind, name, node, () => (shared ??= read()), {
      flags: flagsOf(node) | (valueNode ? 0 : Flag.Abstract),
    });
    if (!isLocal && name === names[0]) decl.decorators = reader.within(decl, () => readAnnotations(node, reader));
  }
};

const givenDefinition: Rule = (node, reader) => {
  const body = node.child('body');
  const isClass = body?.type === 'with_template_body';
  const types = partsIn(node, 'return_type').filter((part) => part.type !== 'arguments');
  const name = node.child('name') ?? `given_${/\w+/.exec(types.at(0)?.text ?? '')?.[0] ?? ''}`;
  const decl = reader.declare(isClass ? 'class' : inType(reader) ? 'method' : 'function', name, node, {
    flags: Flag.Exported | (isClass ? Flag.Singleton : Flag.Getter),
    body,
  });
  reader.within(decl, () => {
    readTypeParameters(node.child('type_parameters'), reader);
    if (isClass) {
      decl.bases = reader.readTypes(types).map((base) => reader.mark(base, 'extends'));
      for (const { node: parameter } of parametersIn(node.allOfType('parameters'))) {
        const read = () => ({ type: reader.readType(parameter.child('type')) });
        reader.variable('field', parameter.child('name'), parameter, read, { flags: Flag.Hidden | Flag.Private });
      }
      readTemplate(body, reader);
      return;
    }
    readParameters(node.allOfType('parameters'), reader);
    decl.type = reader.readType(types.at(0));
    if (body) reader.returns(readArgument(body, reader));
  });
};

/** To other code an opaque type is one of its own. What it hides is its member `opaque`. */
const typeAlias: Rule = (node, reader) => {
  const isOpaque = node.ofType('opaque_modifier') !== undefined;
  const decl = reader.declare(isOpaque ? 'class' : 'type', node.child('name'), node, { flags: flagsOf(node) });
  reader.within(decl, () => {
    readTypeParameters(node.child('type_parameters'), reader);
    const type = reader.readType(node.child('type') ?? node.ofType('upper_bound')?.child('type'));
    if (!isOpaque) decl.type = type;
    else if (type) reader.declare('type', 'opaque', node, { flags: Flag.Hidden }).type = type;
  });
};

function readSelector(selector: SyntaxNode, path: () => Expr, node: SyntaxNode, reader: Reader): void {
  const flags = node.type === 'export_declaration' ? Flag.Exported : 0;
  if (selector.type === 'namespace_wildcard') {
    if (selector.text !== 'given') reader.import('*', node, path(), flags);
    return;
  }
  const name = selector.child('name') ?? selector;
  const alias = selector.child('alias') ?? name;
  if (alias.type === 'wildcard' || !name.type.endsWith('identifier')) return;
  const value = reader.member(path(), name, nameOf(name));
  // Only what is listed can be a member of a package.
  if (flags === 0 || reader.owner.parent) reader.import(alias, node, value, flags);
  else reader.variable('constant', alias, node, () => ({ value }), { flags });
}

/** A path starts at any name in scope, which may be a package. One clause may hold several paths. */
const importDeclaration: Rule = (node, reader) => {
  let steps: SyntaxNode[] = [];
  const path = (): Expr =>
    steps
      .slice(1)
      .reduce((target, step) => reader.member(target, step, nameOf(step)), reader.name(steps[0], nameOf(steps[0])));
  const parts = node.children.filter(isNamed);
  parts.forEach((part, i) => {
    const continues = i + 1 < parts.length && !reader.source.slice(part.end, parts[i + 1].start).includes(',');
    if (continues) return void steps.push(part);
    const selectors = part.type === 'namespace_selectors' ? part.children : [part];
    if (steps.length > 0) for (const selector of selectors) readSelector(selector, path, node, reader);
    steps = [];
  });
};

function readNamespace(names: readonly SyntaxNode[], node: SyntaxNode, reader: Reader): void {
  const body = node.child('body');
  if (names.length === 0) return readTemplate(body, reader);
  const decl = reader.declare('namespace', names[0], node, { flags: Flag.Partial, body });
  reader.within(decl, () => readNamespace(names.slice(1), node, reader));
}

/** After `package a` and `package b`, the members of `a` are in scope too. */
const packageClause: Rule = (node, reader) => {
  const names = node.child('name')?.children ?? [];
  if (node.child('body')) return readNamespace(names, node, reader);
  const outer = reader.facts.namespace;
  if (outer !== '') reader.import('*', node, reader.expr('module', node, undefined, undefined, outer));
  reader.facts.namespace = [...(outer === '' ? [] : [outer]), ...names.map(nameOf)].join('.');
};

export const declarationRules: Rules = {
  ...each('compilation_unit ERROR', (node, reader) =>
    readTemplate(node === reader.tree.root ? repaired(node, 'def', reader) : node, reader),
  ),
  package_clause: packageClause,
  package_object: (node, reader) => readNamespace(node.childrenIn('name'), node, reader),
  ...each('import_declaration export_declaration', importDeclaration),
  ...each(Object.keys(typeKinds).join(' '), typeDefinition),
  simple_enum_case: (node, reader) => {
    const type = reader.declExpr(node, reader.owner);
    const read = () => (readBases(node.child('extend'), reader), { type });
    reader.variable('constant', node.child('name'), node, read, { flags: Flag.Static | Flag.Exported });
  },
  extension_definition: extensionDefinition,
  ...each('function_definition function_declaration', (node, reader) => readFunction(node, reader)),
  ...each('val_definition var_definition val_declaration var_declaration', valueDefinition),
  given_definition: givenDefinition,
  type_definition: typeAlias,
  // `self: Store =>` gives the body the members of `Store`, though the type does not extend it.
  self_type: (node, reader) => {
    const type = node.children.length > 1 ? reader.readType(node.last) : undefined;
    if (type) reader.owner.values = type.kind === 'intersection' ? type.args : [type];
    if (node.first?.type !== 'identifier' || node.first.text === 'this') return;
    reader.variable('field', node.first, node, () => ({ value: reader.expr('this', node) }), {
      flags: Flag.Hidden | Flag.Private,
    });
  },
};
