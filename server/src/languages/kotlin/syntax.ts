import { Flag, type Decl, type Expr } from '../../facts/facts';
import { Protected } from '../jvm/flags';
import { Standard } from '../jvm/standard';
import type { Reader, Rule, Rules } from '../kit/reader';
import * as rule from '../kit/rules';
import type { SyntaxNode } from '../kit/syntax-node';
import { annotationMark } from './prepare';

const typeNodes = new Set(['user_type', 'nullable_type', 'non_nullable_type', 'function_type', 'parenthesized_type']);
export const isType = (node: SyntaxNode): boolean => typeNodes.has(node.type);

/** A name without its backticks, as it was before `prepare`. */
export const nameOf = (node: SyntaxNode | undefined): string =>
  node?.text.replace(/^[`ª]|`$/g, '').replace(/^[ａ-ｚ]/, (letter) => letter.normalize('NFKC')) ?? '';

/** Declares under the name without backticks, at the name's place. */
export function named(decl: Decl, name: SyntaxNode | undefined): Decl {
  if (name) Object.assign(decl, { line: name.line, at: name.start });
  return decl;
}

export const modifiersOf = (node: SyntaxNode): string[] =>
  (node.ofType('modifiers')?.children ?? []).flatMap((modifier) =>
    modifier.type === 'annotation' ? [] : modifier.text,
  );

const modifierFlags: Partial<Record<string, number>> = {
  abstract: Flag.Abstract,
  expect: Flag.Prototype,
  suspend: Flag.Async,
};

export function flagsOf(node: SyntaxNode): number {
  const modifiers = modifiersOf(node);
  const visibility = modifiers.includes('private')
    ? Flag.Private
    : modifiers.includes('protected')
      ? Protected
      : Flag.Exported;
  return modifiers.reduce((flags, modifier) => flags | (modifierFlags[modifier] ?? 0), visibility);
}

export const isMarkedAnnotation = (node: SyntaxNode, reader: Reader): boolean =>
  reader.source[node.start] === annotationMark;

/** The annotations in front of a top-level declaration, which `prepare` made statements of. */
export function annotationsBefore(node: SyntaxNode, reader: Reader): SyntaxNode[] {
  const siblings = node.parent?.type === 'source_file' ? node.parent.children : [];
  const end = siblings.indexOf(node);
  let start = end;
  while (start > 0 && isMarkedAnnotation(siblings[start - 1], reader)) start--;
  return siblings.slice(start, end);
}

export function readAnnotations(node: SyntaxNode, reader: Reader): Expr[] {
  const before = annotationsBefore(node, reader).map((statement) => {
    const isCall = statement.type === 'call_expression';
    const type = reader.readType(isCall ? statement.first : statement);
    return reader.expr('call', statement, type, reader.readAll(statement.ofType('value_arguments')?.children));
  });
  return [...before, ...reader.readAll(node.ofType('modifiers')?.allOfType('annotation'))];
}

export function readTypeParameters(node: SyntaxNode, reader: Reader): void {
  for (const parameter of node.ofType('type_parameters')?.children ?? []) {
    const decl = reader.declare('typeParameter', parameter.ofType('identifier'), parameter);
    const constraints =
      node.ofType('type_constraints')?.children.filter((other) => other.first?.text === decl.name) ?? [];
    const bounds = reader.readTypes([parameter, ...constraints].flatMap((holder) => holder.children.filter(isType)));
    decl.type =
      bounds.length > 1
        ? reader.expr('intersection', parameter, undefined, bounds)
        : (bounds.at(0) ?? reader.builtin(parameter, Standard.object));
  }
}

/** What `this` is in an extension, or in a function type such as `Builder.() -> Unit`. */
export function readReceiver(type: SyntaxNode | undefined, reader: Reader): void {
  if (type) reader.declare('parameter', 'this', type, { flags: Flag.Receiver }).type = reader.readType(type);
}

/** In the grammar a parameter's modifiers and default are its siblings. */
export function readParameters(list: SyntaxNode | undefined, reader: Reader): void {
  let modifiers: SyntaxNode | undefined;
  let decl: Decl | undefined;
  for (const node of list?.children ?? []) {
    if (node.type === 'parameter_modifiers') modifiers = node;
    else if (node.type === 'parameter' || isType(node)) {
      const decorators = reader.readAll(modifiers?.allOfType('annotation'));
      const type = reader.readType(isType(node) ? node : node.children.find(isType));
      const name = isType(node) ? undefined : node.first;
      const isRest = modifiers?.children.some((modifier) => modifier.text === 'vararg');
      decl = named(reader.declare('parameter', nameOf(name), node, { flags: isRest ? Flag.Rest : 0 }), name);
      Object.assign(decl, { type, decorators });
      modifiers = undefined;
    } else if (decl && node.type !== 'ERROR') {
      decl.flags |= Flag.Optional;
      decl.values = [reader.read(node)];
    }
  }
}

const userType: Rule = (node, reader) => {
  let type: Expr | undefined;
  for (const part of node.children) {
    if (part.type === 'identifier')
      type = type ? reader.member(type, part, nameOf(part)) : reader.name(part, nameOf(part));
    else if (part.type === 'type_arguments' && type) type = reader.apply(node, type, reader.readTypes(part.children));
  }
  return type;
};

const functionType: Rule = (node, reader) => {
  const decl = reader.declare('function', undefined, node);
  reader.within(decl, () => {
    readReceiver(node.children.slice(0, -1).find(isType), reader);
    readParameters(node.ofType('function_type_parameters'), reader);
    decl.type = reader.readType(node.last);
  });
  return reader.declExpr(node, decl);
};

export const typeRules: Rules = {
  user_type: userType,
  function_type: functionType,
  ...rule.each('nullable_type parenthesized_type', rule.lastChild),
  non_nullable_type: (node, reader) => reader.read(node.children.find(isType)),
  type_projection: (node, reader) =>
    node.last ? reader.read(node.last) : reader.expr('special', node, undefined, undefined, '?'),
  annotation: (node, reader) => {
    const invocation = node.ofType('constructor_invocation');
    const type = reader.readType((invocation ?? node).children.find(isType));
    const args = (invocation?.ofType('value_arguments')?.children ?? []).map((argument) => reader.readValue(argument));
    return reader.expr('call', node, type, args);
  },
};
