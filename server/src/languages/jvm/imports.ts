import type { Expr } from '../../facts/facts';
import type { Reader } from '../kit/reader';
import type { SyntaxNode } from '../kit/syntax-node';

/** A qualified name as its package and the members from there. The last `members` steps are certainly not packages. */
export function readQualified(steps: readonly SyntaxNode[], members: number, reader: Reader): Expr {
  const firstType = steps.findIndex((step) => /^\p{Lu}/u.test(step.text));
  const split = Math.max(1, Math.min(steps.length - members, firstType < 0 ? steps.length : firstType));
  const specifier = steps.slice(0, split).map((step) => step.text.replaceAll('`', ''));
  const module = reader.module(steps[0], specifier.join('.'));
  if (split < steps.length) module.use = 'none';
  return steps
    .slice(split)
    .reduce((target, step) => reader.member(target, step, step.text.replaceAll('`', '')), module);
}
