import { Flag } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

/** A function with a `this` of its own, unlike an arrow function. */
export const OwnThis = Flag.FirstOfLanguage;
/** A variable or function that is given members by assignment: `app.use = function () {}`. */
export const Expanded = Flag.FirstOfLanguage << 1;
/** `declare module "name" {}` in a script, which declares that module. */
export const AmbientModule = Flag.FirstOfLanguage << 2;
/** The same in a module, which adds to another. */
export const Augmentation = Flag.FirstOfLanguage << 3;
/** A component whose template sees its instance's members, and not its script's top-level names. */
export const SeesInstance = Flag.FirstOfLanguage << 4;
/** A function that is written as a wrapper's argument, and has the name of the variable that holds the result. */
export const Wrapped = Flag.FirstOfLanguage << 5;
/** A parameter that is called or rendered by the function that its own function returns. */
export const Forwarded = Flag.FirstOfLanguage << 6;
/** The name of a call signature, and that of an index signature. */
export const callName = '()';
export const indexName = '[]';

export const isUntyped = (reader: Reader): boolean =>
  reader.facts.dialect !== 'typescript' && reader.facts.dialect !== 'tsx';

const wrappers = new Set(['export_statement', 'ambient_declaration', 'expression_statement']);

/** The statement that a declaration's text starts with, `export` and `const` included. */
export function wholeStatement(node: SyntaxNode): SyntaxNode {
  if (node.type === 'variable_declarator' && node.parent?.allOfType(node.type).length === 1) node = node.parent;
  while (node.parent && wrappers.has(node.parent.type)) node = node.parent;
  return node;
}

export function exportFlag(node: SyntaxNode): number {
  const statement = node.type === 'variable_declarator' && node.parent ? node.parent : node;
  if (wholeStatement(statement).type === 'export_statement') return Flag.Exported;
  for (let outer = statement.parent; outer; outer = outer.parent)
    if (outer.type === 'ambient_declaration') return Flag.Exported;
  return 0;
}

const flagOfToken: Partial<Record<string, number>> = {
  static: Flag.Static,
  async: Flag.Async,
  abstract: Flag.Abstract,
  get: Flag.Getter,
  'static get': Flag.Static | Flag.Getter,
  set: Flag.Setter,
  '*': Flag.Generator,
  '?': Flag.Optional,
};

export function modifierFlags(node: SyntaxNode): number {
  let flags = 0;
  for (const token of node.tokens) flags |= flagOfToken[token] ?? 0;
  for (const child of node.children) {
    if (
      child.type === 'private_property_identifier' ||
      (child.type === 'accessibility_modifier' && child.hasToken('private'))
    )
      flags |= Flag.Private;
  }
  return flags;
}

const transparent = new Set([
  'parenthesized_expression',
  'non_null_expression',
  'satisfies_expression',
  'as_expression',
]);

/** The value inside parentheses and assertions. */
export function unwrapped(node: SyntaxNode | undefined): SyntaxNode | undefined {
  while (node && transparent.has(node.type)) node = node.first;
  return node;
}

export const isFunctionNode = (node: SyntaxNode | undefined): node is SyntaxNode & { isFunction: true } =>
  node?.type === 'arrow_function' || node?.type === 'function_expression' || node?.type === 'generator_function';

/** The text of a property's name, without quotes. */
export const propertyName = (node: SyntaxNode): string => (node.type === 'string' ? node.text.slice(1, -1) : node.text);
