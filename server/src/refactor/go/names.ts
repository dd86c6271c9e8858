/** Which names in a Go file are locals, and which reach the package or an import. */
import type { SyntaxNode } from '../../languages/kit/syntax-node';
import { localAt } from '../locals';
import { descendants, lineage, words, type Reference } from '../syntax';

export const functionTypes = words('function_declaration method_declaration func_literal');
const specTypes = words('var_spec const_spec type_spec type_alias');
export const predeclared =
  words(`any append bool byte cap clear close comparable complex complex128 complex64 copy delete error
  false float32 float64 imag int int16 int32 int64 int8 iota len make max min new nil panic print println real recover rune
  string true uint uint16 uint32 uint64 uint8 uintptr`);

export const isExportedName = (name: string): boolean => /^\p{Lu}/u.test(name);

/** The entries of a `var`, `const` or `type` declaration. */
export const specsOf = (declaration: SyntaxNode): SyntaxNode[] =>
  descendants(declaration, ({ type }) => type === 'var_spec_list').filter(({ type }) => specTypes.has(type));
export const namesOf = (node: SyntaxNode): SyntaxNode[] =>
  node.childrenIn('name').filter(({ type }) => type.endsWith('identifier'));

/** The type of the composite literal that these braces hold, where it is written or implied by the literal around it. */
export function literalTypeOf(
  braces: SyntaxNode,
  underlying: (type: SyntaxNode) => SyntaxNode,
): SyntaxNode | undefined {
  if (braces.parent?.type === 'composite_literal') return braces.parent.child('type');
  const outer = lineage(braces).find((node) => node !== braces && node.type === 'literal_value');
  const written = outer && literalTypeOf(outer, underlying);
  const type = written && underlying(written);
  const isKey = braces.parent?.parent?.type === 'keyed_element' && braces.parent.parent.first === braces.parent;
  const element = isKey ? type?.child('key') : (type?.child('element') ?? type?.child('value'));
  return element?.type === 'pointer_type' ? element.first : element;
}

/** `Name` in `T{Name: x}` is a field, unless `T` is a map, slice or array. */
export function isFieldKey({ parent }: SyntaxNode, underlying: (type: SyntaxNode) => SyntaxNode): boolean {
  const pair = parent?.type === 'literal_element' ? parent.parent : undefined;
  if (pair?.type !== 'keyed_element' || pair.first !== parent || !pair.parent) return false;
  const type = literalTypeOf(pair.parent, underlying);
  return !type || !/^(?:map|slice|array|implicit_length_array)_type$/.test(underlying(type).type);
}

/** Every use of a name, locals included. */
export function namesIn(root: SyntaxNode, underlying: (type: SyntaxNode) => SyntaxNode): SyntaxNode[] {
  return [root, ...descendants(root, ({ type }) => type !== 'import_declaration' && type !== 'package_clause')].filter(
    (node) =>
      /^(?:type_|package_)?identifier$/.test(node.type) && node.field !== 'name' && !isFieldKey(node, underlying),
  );
}

export function referencesIn(root: SyntaxNode, underlying: (type: SyntaxNode) => SyntaxNode): Reference[] {
  return namesIn(root, underlying).flatMap((node) => {
    const { text: name, start, end, type } = node;
    return name === '_' || localAt(node, name)
      ? []
      : { name, node, start, end, isType: type !== 'identifier', isWrite: false, isEager: false };
  });
}

/** The selection `node.Name` around a package's name. */
export function selectionAround({ parent, start }: SyntaxNode): { node: SyntaxNode; name: string } | undefined {
  const isSelection = parent?.start === start && /^(?:selector_expression|qualified_type)$/.test(parent.type);
  return isSelection && parent.last ? { node: parent, name: parent.last.text } : undefined;
}
