import type { Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';
import { readArgument, readArguments } from './arguments';
import { nameOf, partsIn } from './syntax';

/** An operator binds by its first character; later here is tighter, and any other symbol is tightest. */
const levels = ['|', '^', '&', '=!', '<>', ':', '+-', '*/%'];
const plainOperators = new Set(['==', '!=', '&&', '||']);

function precedenceOf(operator: string): number {
  if (/^(?![<>!]=$|=).+=$/.test(operator) && !/^\w/.test(operator)) return -2;
  if (/^[\p{L}_$`]/u.test(operator)) return -1;
  const level = levels.findIndex((characters) => characters.includes(operator[0]));
  return level < 0 ? levels.length : level;
}

/** An operator is a method, of its right side if its name ends in a colon. */
function applied(operator: SyntaxNode, left: Expr, right: readonly Expr[], reader: Reader): Expr {
  const name = operator.text;
  const sides = [left, ...right];
  const isText = (side: Expr): boolean =>
    side.kind === 'string' || side.kind === 'template' || (side.kind === 'operator' && side.name === '+');
  if (plainOperators.has(name) || (name === '+' && isText(left)))
    return reader.expr('operator', operator, undefined, sides, name);
  if (name === '->') return reader.expr('tuple', operator, undefined, sides);
  if (name === 'with' || right.length === 0) return left;
  const [receiver, args] = name.endsWith(':') ? [right[0], [left]] : [left, right];
  return reader.call(operator, reader.member(receiver, operator, nameOf(operator)), args);
}

function readOperand(node: SyntaxNode | undefined, operator: SyntaxNode, reader: Reader): readonly Expr[] {
  if (node?.type === 'colon_argument') return readArguments(node, reader);
  const isList = node?.type === 'tuple_expression' && operator.type === 'identifier';
  return isList ? node.children.map((part) => readArgument(part, reader)) : [reader.read(node)];
}

/** The grammar groups a chain of operators from the left, whatever they are. */
export function readInfix(node: SyntaxNode, reader: Reader): Expr {
  const chain: SyntaxNode[] = [];
  for (let link: SyntaxNode | undefined = node; link?.type === 'infix_expression'; link = link.child('left'))
    chain.unshift(link);
  const operands: (readonly Expr[])[] = [[reader.read(chain[0].child('left'))]];
  const waiting: SyntaxNode[] = [];
  const applyWhile = (test: (operator: string) => boolean): void => {
    for (let last = waiting.at(-1); last && test(last.text); last = waiting.at(-1)) {
      const [[left], right] = operands.splice(-2);
      operands.push([applied(last, left ?? reader.expr('unknown', last), right, reader)]);
      waiting.pop();
    }
  };
  for (const link of chain) {
    const operator = link.child('operator') ?? link;
    const own = precedenceOf(operator.text) + (operator.text.endsWith(':') ? 0.5 : 0);
    applyWhile((earlier) => precedenceOf(earlier) >= own);
    waiting.push(operator);
    operands.push(readOperand(partsIn(link, 'right').at(0), operator, reader));
  }
  applyWhile(() => true);
  return operands[0][0];
}
