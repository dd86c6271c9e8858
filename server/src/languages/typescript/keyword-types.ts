import type { Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

const standardNames: Partial<Record<string, string>> = {
  string: 'String',
  number: 'Number',
  boolean: 'Boolean',
  symbol: 'Symbol',
  bigint: 'Number',
};
const emptyTypes = new Set(['void', 'never', 'undefined', 'null']);
const openTypes = new Set(['any', 'unknown', 'object', 'Object']);

export const isKeywordType = (word: string): boolean =>
  Object.hasOwn(standardNames, word) || emptyTypes.has(word) || (openTypes.has(word) && word !== 'Object');

/** The type that a keyword such as `string` names. */
export function keywordType(reader: Reader, node: SyntaxNode, word: string): Expr | undefined {
  const standard = Object.hasOwn(standardNames, word) && standardNames[word];
  if (standard) return reader.builtin(node, standard);
  return emptyTypes.has(word)
    ? reader.expr('null', node)
    : openTypes.has(word)
      ? reader.expr('unknown', node)
      : undefined;
}
