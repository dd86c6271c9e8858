import { dottedName, type Expr } from '../../facts/facts';
import type { Reader } from './reader';
import type { SyntaxNode } from './syntax-node';

/** Notes what one test, such as `x instanceof T`, says of its subject when it holds or fails. */
export type TestRule = (reader: Reader, node: SyntaxNode, test: Expr, holds: boolean) => void;

/** From here on the condition is known to hold, or to fail. */
export function assume(reader: Reader, node: SyntaxNode, condition: Expr, holds: boolean, rule: TestRule): void {
  const operator = condition.kind === 'operator' ? condition.name : '';
  if (operator === '!' || operator === 'not') assume(reader, node, condition.args[0], !holds, rule);
  else if (operator === '&&' || operator === 'and' || operator === '||' || operator === 'or') {
    const needsBoth = (operator === '&&' || operator === 'and') === holds;
    if (needsBoth) for (const side of condition.args) assume(reader, node, side, holds, rule);
    else if (holds) reader.branch(node, ...condition.args.map((side) => () => assume(reader, node, side, holds, rule)));
  } else rule(reader, node, condition, holds);
}

/** `subject` passed or failed a test: a `narrow` by a type, or a `guard` by a call that may be a type predicate. */
export function tested(
  reader: Reader,
  node: SyntaxNode,
  kind: 'narrow' | 'guard',
  subject: Expr | undefined,
  test: Expr,
  holds: boolean,
): void {
  if (subject?.kind === 'assign') subject = subject.target;
  if (subject && dottedName(subject))
    reader.flows.narrow(subject, reader.expr(kind, node, subject, [test], holds ? '' : '!'));
}
