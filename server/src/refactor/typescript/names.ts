/** Which names in a TypeScript or JavaScript file are its own locals, and which reach the top level. */
import type { Decl } from '../../facts/facts';
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import { localAt } from '../locals';
import { descendants, lineage, withoutParentheses, words, type Reference } from '../syntax';

export const functionTypes = words(`function_declaration generator_function_declaration function_expression
  generator_function arrow_function method_definition`);
export const typeDeclarations = words('interface_declaration type_alias_declaration');
export const variableDeclarations = words('lexical_declaration variable_declaration');
const valueDeclarations = words('function_declaration generator_function_declaration function_signature');
const dualDeclarations = words('class_declaration abstract_class_declaration enum_declaration internal_module module');
const nameTypes = words(
  'identifier type_identifier shorthand_property_identifier shorthand_property_identifier_pattern',
);
const patternParts =
  words(`object_pattern array_pattern rest_pattern pair_pattern assignment_pattern object_assignment_pattern
  required_parameter optional_parameter formal_parameters`);
const typeContexts =
  words(`type_annotation type_arguments type_parameters type_query implements_clause interface_declaration
  type_alias_declaration function_signature method_signature abstract_method_signature`);

/** The names that a pattern or a parameter list binds. */
function boundBy(pattern: SyntaxNode | undefined): SyntaxNode[] {
  if (!pattern || nameTypes.has(pattern.type)) return pattern ? [pattern] : [];
  if (!patternParts.has(pattern.type)) return [];
  const part =
    pattern.child('pattern') ??
    pattern.child('left') ??
    (pattern.type === 'pair_pattern' ? pattern.child('value') : undefined);
  return part ? boundBy(part) : pattern.children.flatMap(boundBy);
}

/** Looks through `export` and `declare`. */
export function declarationIn(statement: SyntaxNode): SyntaxNode {
  const isWrapper = /^(?:ambient_declaration|expression_statement)$/.test(statement.type);
  const inner =
    statement.type === 'export_statement' ? statement.child('declaration') : isWrapper ? statement.first : undefined;
  return inner && (statement.type !== 'expression_statement' || inner.type === 'internal_module')
    ? declarationIn(inner)
    : statement;
}

export function declaredBy(statement: SyntaxNode): SyntaxNode[] {
  const declaration = declarationIn(statement);
  if (variableDeclarations.has(declaration.type))
    return declaration.allOfType('variable_declarator').flatMap((one) => boundBy(one.child('name')));
  const isNamed = [typeDeclarations, valueDeclarations, dualDeclarations].some((types) => types.has(declaration.type));
  return isNamed ? boundBy(declaration.child('name')) : [];
}

/** As a value or as a type, which have separate names. */
export const localOf = (at: SyntaxNode, name: string): Decl | undefined =>
  localAt(at, name) ?? localAt(at, name, 'type');

/** Every use of a name, locals included. */
export function namesIn(root: SyntaxNode): SyntaxNode[] {
  const isImport = (node: SyntaxNode): boolean =>
    node.type === 'import_statement' || (node.type === 'export_statement' && node.child('source') !== undefined);
  return [root, ...descendants(root, (node) => !isImport(node))].filter((node) => {
    const { type, field, parent } = node;
    if (!nameTypes.has(type) || !parent) return false;
    if (
      field === 'alias' ||
      (field === 'name' &&
        /_parameter$|^(?:nested_type_identifier|index_signature|class|function_expression|generator_function)$/.test(
          parent.type,
        ))
    )
      return false;
    if (field === 'name' && parent.type.startsWith('jsx_')) return !/^[a-z]/.test(node.text);
    return parent.type !== 'jsx_namespace_name';
  });
}

export function isWrite(name: SyntaxNode): boolean {
  const isInTarget = (node: SyntaxNode): boolean =>
    node.parent?.type === 'parenthesized_expression' || boundBy(node.parent).includes(name);
  const { parent, field } = lineage(name).find((node) => !isInTarget(node)) ?? name;
  if (parent?.type === 'update_expression') return true;
  return (
    field === 'left' &&
    (/assignment_expression$/.test(parent?.type ?? '') ||
      (parent?.type === 'for_in_statement' && !parent.child('kind')))
  );
}

/** A function that is called, or handed to a call, where it stands may run at once. */
function runsLater(node: SyntaxNode): boolean {
  if (/field_definition$/.test(node.type)) return !node.hasToken('static');
  if (!functionTypes.has(node.type)) return false;
  let outer = node;
  while (outer.parent && withoutParentheses(outer.parent) === node) outer = outer.parent;
  return outer.field !== 'function' && outer.parent?.type !== 'arguments';
}

export function referencesIn(root: SyntaxNode): Reference[] {
  const own = new Set(root.children.flatMap(declaredBy));
  return namesIn(root).flatMap((node): Reference[] => {
    const { text: name, start, end } = node;
    const around = lineage(node);
    const isBound =
      name === 'arguments' ||
      localAt(node, name, node.type === 'type_identifier' || node.field === 'module' ? 'type' : 'read');
    if (own.has(node) || isBound) return [];
    const isType =
      node.type === 'type_identifier' || node.field === 'module' || around.some(({ type }) => typeContexts.has(type));
    // A member's decorators and computed name are evaluated with its class.
    const withClass = around.findIndex(({ type }) => type === 'decorator' || type === 'computed_property_name');
    const member =
      withClass < 0 ? -1 : around.findIndex((outer, i) => i > withClass && outer.parent?.type === 'class_body');
    const isEager = !isType && !around.some((outer, i) => i !== member && runsLater(outer));
    return [{ name, node, start, end, isType, isWrite: isWrite(node), isEager }];
  });
}
