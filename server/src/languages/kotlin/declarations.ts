import { Flag, type Decl, type DeclKind, type Expr } from '../../facts/facts';
import { Companion, Component } from '../jvm/flags';
import { declareEnumMembers, generate } from '../jvm/generated';
import { readQualified } from '../jvm/imports';
import { repaired } from '../jvm/repair';
import { primitive, Standard } from '../jvm/standard';
import type { DeclOptions, Reader, Rule, Rules } from '../kit/reader';
import { each, skip } from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { contextParameters } from './contexts';
import { declareVariables } from './statements';
import {
  annotationsBefore,
  flagsOf,
  isMarkedAnnotation,
  isType,
  modifiersOf,
  named,
  nameOf,
  readAnnotations,
  readParameters,
  readReceiver,
  readTypeParameters,
} from './syntax';

/** The declaration starts at its first annotation, below its comment. */
function declare(
  kind: DeclKind,
  name: SyntaxNode | undefined,
  node: SyntaxNode,
  reader: Reader,
  options: DeclOptions,
): Decl {
  const decl = named(reader.declare(kind, nameOf(name), annotationsBefore(node, reader).at(0) ?? node, options), name);
  return Object.assign(decl, { end: node.end, endLine: node.endLine, bodyStart: options.body?.start ?? node.end });
}

const readArguments = (node: SyntaxNode, reader: Reader): readonly Expr[] =>
  reader.readAll(node.ofType('value_arguments')?.children);

function readBases(node: SyntaxNode, decl: Decl, reader: Reader): Expr[] {
  return (node.ofType('delegation_specifiers')?.children ?? []).flatMap((specifier) => {
    const part = specifier.last;
    if (!part) return [];
    const isClass = part.type === 'constructor_invocation';
    const type = reader.readType(isType(part) ? part : part.first);
    const args = part.ofType('value_arguments');
    if (args) reader.construct(part, reader.name(args, 'super'), readArguments(part, reader));
    if (part.type === 'explicit_delegation') reader.visit(part.last);
    return type ? reader.mark(type, isClass || decl.kind === 'interface' ? 'extends' : 'implements') : [];
  });
}

/** A parameter that is no property is still seen by the class's initialisers, so it is a hidden field. */
function readPrimaryConstructor(node: SyntaxNode, reader: Reader): void {
  const holder = reader.owner;
  const list = node.ofType('primary_constructor')?.ofType('class_parameters');
  if (!list) return;
  const isData = modifiersOf(node).includes('data');
  const parameters = list.allOfType('class_parameter').map((parameter) => {
    const name = parameter.ofType('identifier');
    const isProperty = parameter.hasToken('val') || parameter.hasToken('var');
    const flags = (isProperty ? flagsOf(parameter) : Flag.Hidden | Flag.Private) | (isData ? Component : 0);
    const field = declare('field', name, parameter, reader, { flags });
    const isRest = modifiersOf(parameter).includes('vararg');
    reader.within(field, () => {
      field.decorators = readAnnotations(parameter, reader);
      const type = reader.readType(parameter.children.find(isType));
      field.type = type && isRest ? reader.builtin(parameter, Standard.array, [type]) : type;
      if (parameter.hasToken('=')) field.values = [reader.block(() => reader.read(parameter.last))];
    });
    return {
      name: field.name,
      type: field.type,
      flags: (isRest ? Flag.Rest : 0) | (field.values.length > 0 ? Flag.Optional : 0),
    };
  });
  generate(node, reader, { kind: 'constructor', name: holder.name, origin: holder, parameters });
  if (!isData) return;
  const optional = parameters.map((parameter) => ({ ...parameter, flags: Flag.Optional }));
  generate(node, reader, { name: 'copy', origin: holder, type: reader.declExpr(node, holder), parameters: optional });
}

function readClass(node: SyntaxNode, reader: Reader): Decl {
  const body = node.ofType('class_body') ?? node.ofType('enum_class_body');
  const modifiers = modifiersOf(node);
  const kind = node.hasToken('interface') ? 'interface' : modifiers.includes('enum') ? 'enum' : 'class';
  const isCompanion = node.type === 'companion_object';
  const isNested = reader.scope.kind === 'members' && reader.owner.parent !== undefined && !modifiers.includes('inner');
  const flags =
    flagsOf(node) |
    (isNested ? Flag.Static : 0) |
    (isCompanion ? Companion : 0) |
    (isCompanion || node.type === 'object_declaration' ? Flag.Singleton : 0);
  const name = node.child('name');
  const decl =
    isCompanion && !name
      ? reader.declare(kind, 'Companion', node, { flags, body })
      : declare(kind, name, node, reader, { flags, body });
  // A companion with a name of its own is found under the usual one too.
  if (isCompanion && decl.name !== 'Companion') {
    reader.declare('type', 'Companion', node, { flags: Companion | Flag.Hidden }).type = reader.declExpr(node, decl);
  }
  reader.within(decl, () => {
    decl.decorators = readAnnotations(node, reader);
    readTypeParameters(node, reader);
    readPrimaryConstructor(node, reader);
    const implied = kind === 'enum' ? [reader.builtin(node, Standard.enum, [reader.declExpr(node, decl)])] : [];
    decl.bases = [...implied, ...reader.block(() => readBases(node, decl, reader))];
    reader.visitChildren(body);
    if (kind !== 'enum') return;
    declareEnumMembers(node, reader);
    const type = reader.builtin(node, 'java.util.List', [reader.declExpr(node, decl)]);
    generate(node, reader, { kind: 'constant', name: 'entries', origin: decl, type, flags: Flag.Static });
  });
  return decl;
}

const enumEntry: Rule = (node, reader) => {
  const self = reader.declExpr(node, reader.owner);
  const name = node.ofType('identifier');
  const body = node.ofType('class_body');
  const decl = declare('constant', name, node, reader, { flags: Flag.Static | Flag.Exported, body });
  decl.type = self;
  reader.within(decl, () =>
    reader.block(() => {
      if (name && node.ofType('value_arguments'))
        decl.values = [reader.construct(node, reader.name(name, 'this'), readArguments(node, reader))];
      if (!body) return;
      const subclass = reader.declare('class', undefined, body);
      subclass.bases = [self];
      reader.within(subclass, () => reader.visitChildren(body));
    }),
  );
};

/** Gives the value of a body that is one expression. */
function readBody(body: SyntaxNode | undefined, reader: Reader): Expr | undefined {
  if (body?.hasToken('=')) return reader.read(body.first);
  reader.visitChildren(body?.first);
  return undefined;
}

/** Callers do not pass context parameters, so to the graph they are locals. */
function declareContext(decl: Decl, reader: Reader): void {
  for (const parameter of contextParameters(decl.start, decl.at, reader))
    declareVariables(parameter, undefined, reader);
}

function readFunction(node: SyntaxNode, reader: Reader): Decl {
  const body = node.ofType('function_body');
  const isMember =
    reader.scope.kind === 'members' && reader.owner.parent !== undefined && node.type === 'function_declaration';
  const flags = flagsOf(node) | (!body && reader.owner.kind === 'interface' ? Flag.Abstract : 0);
  const decl = declare(isMember ? 'method' : 'function', node.child('name'), node, reader, { flags, body });
  const parameters = node.ofType('function_value_parameters');
  const types = node.children.filter(isType);
  const boundary = parameters?.start ?? node.end;
  reader.within(decl, () => {
    decl.decorators = readAnnotations(node, reader);
    readTypeParameters(node, reader);
    readReceiver(
      types.find((type) => type.start < boundary),
      reader,
    );
    declareContext(decl, reader);
    readParameters(parameters, reader);
    decl.type = reader.readType(types.find((type) => type.start > boundary));
    if (!body?.hasToken('=')) decl.type ??= reader.builtin(node, primitive('void'));
    const value = readBody(body, reader);
    if (value) reader.returns(value);
  });
  return decl;
}

const secondaryConstructor: Rule = (node, reader) => {
  const body = node.ofType('block');
  const decl = reader.declare('constructor', reader.owner.name, node, { flags: flagsOf(node), body });
  reader.within(decl, () => {
    decl.decorators = readAnnotations(node, reader);
    readParameters(node.ofType('function_value_parameters'), reader);
    const delegation = node.ofType('constructor_delegation_call');
    if (delegation)
      reader.construct(delegation, reader.name(delegation, delegation.tokens.at(0)), readArguments(delegation, reader));
    reader.visitChildren(body);
  });
};

/** A property's initialiser, or what its delegate holds. */
function readInitialiser(node: SyntaxNode, variable: SyntaxNode, reader: Reader): Expr | undefined {
  const delegate = node.ofType('property_delegate');
  if (delegate) return reader.expr('special', delegate, reader.read(delegate.first), undefined, 'delegated');
  const after = node.children.filter((child) => child.start >= variable.end && child.type !== 'type_constraints');
  return node.hasToken('=') ? reader.read(after.at(0)) : undefined;
}

function readAccessors(node: SyntaxNode, decl: Decl, reader: Reader): void {
  for (const accessor of [...node.allOfType('getter'), ...node.allOfType('setter')]) {
    reader.block(() => {
      declareContext(decl, reader);
      const own = () => ({ type: decl.type, value: decl.values.at(0) });
      reader.variable('variable', 'field', accessor, own);
      if (accessor.ofType('identifier')) reader.variable('variable', accessor.ofType('identifier'), accessor, own);
      const value = readBody(accessor.ofType('function_body'), reader);
      if (value && accessor.type === 'getter') reader.addValue(decl, value);
    });
  }
}

const property: Rule = (node, reader) => {
  const variable = node.ofType('variable_declaration') ?? node.ofType('multi_variable_declaration');
  if (!variable) return reader.visitChildren(node);
  if (reader.scope.kind !== 'members' || variable.type !== 'variable_declaration') {
    return declareVariables(variable, readInitialiser(node, variable, reader), reader, node);
  }
  const receiver = node.children.find(isType);
  const isMember = reader.owner.parent !== undefined;
  const plainKind = modifiersOf(node).includes('const') ? 'constant' : isMember ? 'field' : 'variable';
  // An extension property has a receiver, which only a function can hold.
  const kind = receiver ? (isMember ? 'method' : 'function') : plainKind;
  const flags = flagsOf(node) | (receiver ? Flag.Getter : 0);
  const decl = declare(kind, variable.ofType('identifier'), node, reader, { flags, body: node.ofType('getter') });
  reader.within(decl, () => {
    decl.decorators = readAnnotations(node, reader);
    readTypeParameters(node, reader);
    readReceiver(receiver, reader);
    decl.type = reader.readType(variable.children.find(isType));
    const value = reader.block(() => readInitialiser(node, variable, reader));
    if (value) decl.values = [value];
    readAccessors(node, decl, reader);
  });
};

const importHeader: Rule = (node, reader) => {
  const steps = node.ofType('qualified_identifier')?.children ?? [];
  const name = node.hasToken('*') ? undefined : (node.ofType('identifier') ?? steps.at(-1));
  if (steps.length > 0)
    named(reader.import(name ? nameOf(name) : '*', node, readQualified(steps, name ? 1 : 0, reader)), name);
};

export const declarationRules: Rules = {
  source_file: (node, reader) => {
    for (const child of repaired(node, 'fun', reader).children)
      if (!isMarkedAnnotation(child, reader)) reader.visit(child);
  },
  package_header: (node, reader) => void (reader.facts.namespace = (node.first?.children ?? []).map(nameOf).join('.')),
  import: importHeader,
  file_annotation: skip,
  ...each('class_declaration object_declaration companion_object', (node, reader) => void readClass(node, reader)),
  object_literal: (node, reader) =>
    reader.expr(
      'instance',
      node,
      reader.declExpr(
        node,
        reader.block(() => readClass(node, reader)),
      ),
    ),
  enum_entry: enumEntry,
  function_declaration: (node, reader) => void readFunction(node, reader),
  anonymous_function: (node, reader) => reader.declExpr(node, readFunction(node, reader)),
  secondary_constructor: secondaryConstructor,
  property_declaration: property,
  type_alias: (node, reader) => {
    const decl = declare('type', node.child('type'), node, reader, { flags: flagsOf(node) });
    reader.within(decl, () => {
      readTypeParameters(node, reader);
      decl.type = reader.readType(node.children.find(isType));
    });
  },
};
