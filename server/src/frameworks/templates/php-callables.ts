import type { Expr } from '../../facts/facts';

/** The expression that names the function of a closure, of `[$object, 'method']` or of `$object->method(...)`. */
export function callableOf(written: Expr | undefined): Expr | undefined {
  if (written?.kind === 'decl') return written;
  if (written?.kind !== 'literal' && written?.kind !== 'unknown') return undefined;
  // The reader makes the member just before the callable itself.
  const before = written.owner.file.exprs[written.index - 1];
  const named = written.kind === 'unknown' && before.kind === 'call' ? before.target : before;
  return named?.kind === 'member' || named?.kind === 'name' ? named : undefined;
}
