import type { Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { nameOf, partsIn } from './syntax';

// Arguments, and the lambdas that they may be, whether written out or made by a `_` placeholder.

export function readLambda(node: SyntaxNode, reader: Reader, readInside: () => Expr | undefined, flags = 0): Expr {
  const decl = reader.declare('function', undefined, node, { flags });
  reader.within(decl, () => {
    const result = readInside();
    if (result) reader.returns(result);
  });
  return reader.declExpr(node, decl);
}

export const isPlaceholder = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'wildcard' ||
  (node?.type === 'parenthesized_expression' &&
    isPlaceholder(node.first?.first) &&
    node.first?.type === 'ascription_expression');

/** Whether a `_` in this expression makes a function of it, as in `_.price + 1` and `total(_)`. */
export function hasPlaceholder(node: SyntaxNode): boolean {
  if (node.type === 'postfix_expression' && node.last?.text === '_') return false;
  if (node.type === 'arguments' || node.type === 'tuple_expression') return node.children.some(isPlaceholder);
  if (!/^(field|call|infix|prefix|postfix|match|instance)_expression$|^generic_function$/.test(node.type)) return false;
  return node.children.some((child) => isPlaceholder(child) || hasPlaceholder(child));
}

/** Reads a whole expression, the smallest unit that placeholders can make a function of. */
export function readArgument(node: SyntaxNode, reader: Reader): Expr {
  if (
    node.type === 'assignment_expression' &&
    node.parent?.type === 'arguments' &&
    node.first?.type === 'identifier' &&
    node.last
  ) {
    return reader.expr('keyword', node, readArgument(node.last, reader), undefined, nameOf(node.first));
  }
  return hasPlaceholder(node) ? readLambda(node, reader, () => reader.read(node)) : reader.read(node);
}

export function readNamedLambda(node: SyntaxNode, field: string, more: readonly SyntaxNode[], reader: Reader): Expr {
  return readLambda(node, reader, () => {
    for (const parameter of partsIn(node, field).flatMap((part) => (part.type === 'bindings' ? part.children : part))) {
      if (parameter.text === 'implicit') continue;
      const type = reader.readType(parameter.child('type'));
      reader.declare('parameter', parameter.child('name') ?? parameter, parameter).type = type;
    }
    const own = node.children.filter((child) => child.field === '').map((body) => readArgument(body, reader));
    return [...own, ...more.map((statement) => reader.visit(statement))].at(-1);
  });
}

export function readArguments(list: SyntaxNode | undefined, reader: Reader): Expr[] {
  if (list?.type === 'arguments') return list.children.map((argument) => readArgument(argument, reader));
  if (list?.child('lambda_start')) return [readNamedLambda(list, 'lambda_start', [], reader)];
  return list ? [reader.read(list.type === 'colon_argument' ? list.last : list)] : [];
}
