import { Flag, type Decl, type Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { Protected } from '../jvm/flags';
import { Standard } from '../jvm/standard';

const modifierFlags: Partial<Record<string, number>> = {
  public: Flag.Exported,
  protected: Protected,
  private: Flag.Private,
  static: Flag.Static,
  abstract: Flag.Abstract,
};

export function flagsOf(node: SyntaxNode, holder: Decl): number {
  const flags = (node.ofType('modifiers')?.tokens ?? []).reduce((all, token) => all | (modifierFlags[token] ?? 0), 0);
  return holder.kind === 'interface' && (flags & Flag.Private) === 0 ? flags | Flag.Exported : flags;
}

export const readAnnotations = (node: SyntaxNode, reader: Reader): readonly Expr[] =>
  reader.readAll(node.ofType('modifiers')?.children);

export function arrayOf(element: Expr, dimensions: number, node: SyntaxNode, reader: Reader): Expr {
  return dimensions > 0
    ? arrayOf(reader.builtin(node, Standard.array, [element]), dimensions - 1, node, reader)
    : element;
}

export const countDimensions = (node: SyntaxNode): number =>
  node
    .childrenIn('dimensions')
    .reduce((count, part) => count + Math.max(1, part.tokens.filter((token) => token === '[').length), 0);

/** The type, with the brackets that may follow a declared name. */
export const withDimensions = (type: Expr | undefined, node: SyntaxNode, reader: Reader): Expr | undefined =>
  type && arrayOf(type, countDimensions(node), node, reader);

/** A declared type; `var` and Lombok's `val` have none. */
export function readDeclaredType(node: SyntaxNode | undefined, reader: Reader): Expr | undefined {
  return node?.type === 'type_identifier' && /^va[rl]$/.test(node.text) ? undefined : reader.readType(node);
}

/** The type among a node's children where the grammar gives it no field. */
export const typeChildOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.child('type') ?? node.children.find((child) => child.type !== 'modifiers' && !child.type.endsWith('annotation'));

export function readParameters(list: SyntaxNode | undefined, reader: Reader): Decl[] {
  const nodes = list?.type === 'identifier' ? [list] : (list?.children ?? []);
  return nodes.flatMap((node) => {
    if (node.type === 'receiver_parameter' || node.type === 'ERROR') return [];
    if (node.type === 'identifier') return reader.declare('parameter', node, node);
    const isRest = node.type === 'spread_parameter';
    const decorators = readAnnotations(node, reader);
    const type = withDimensions(readDeclaredType(typeChildOf(node), reader), node, reader);
    const name = (node.ofType('variable_declarator') ?? node).child('name');
    const decl = reader.declare('parameter', name, node, { flags: isRest ? Flag.Rest : 0 });
    decl.type = type;
    decl.decorators = decorators;
    return decl;
  });
}

export function readTypeParameters(node: SyntaxNode, reader: Reader): void {
  for (const parameter of node.child('type_parameters')?.children ?? []) {
    const decl = reader.declare('typeParameter', parameter.ofType('type_identifier'), parameter);
    const bounds = reader.readTypes(parameter.ofType('type_bound')?.children);
    decl.type =
      bounds.length > 1
        ? reader.expr('intersection', parameter, undefined, bounds)
        : (bounds.at(0) ?? reader.builtin(parameter, Standard.object));
  }
}
