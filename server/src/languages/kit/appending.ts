import type { Expr } from '../../facts/facts';
import type { Reader } from './reader';
import type { SyntaxNode } from './syntax-node';

/** Names an assignment that runs whenever its function does. */
export const unconditional = 'always';

const startOf = (expr: Expr | undefined): Expr | undefined =>
  expr?.kind === 'template' || expr?.kind === 'operator' ? startOf(expr.args.at(0)) : expr;
const hasSlash = (expr: Expr): boolean =>
  expr.kind === 'string' ? expr.name.includes('/') : expr.kind !== 'call' && expr.args.some(hasSlash);

function isConditional(node: SyntaxNode): boolean {
  for (let outer = node.parent; outer && !/function|method|lambda/.test(outer.type); outer = outer.parent)
    if (/^(if|for|foreach|enhanced_for|while|do|switch|match|try)_|_(case|clause)$/.test(outer.type)) return true;
  return false;
}

/**
 * `url += '/more'` as an assignment, if it makes a path longer. Sums and other texts need none, and each append doubles
 * the values that a variable may have.
 */
export function appendToPath(reader: Reader, node: SyntaxNode, target: Expr, value: Expr): Expr | undefined {
  const operator = node.child('operator')?.type;
  const start = startOf(value);
  if ((operator !== '+=' && operator !== '.=') || target.kind !== 'name' || !hasSlash(value)) return undefined;
  if (start?.kind === 'string' && /^[?&<\s]/.test(start.name)) return undefined;
  const assignment = reader.assign(node, target, reader.expr('operator', node, undefined, [target, value], '+'));
  return Object.assign(assignment, { name: isConditional(node) ? '' : unconditional });
}
