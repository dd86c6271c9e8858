import { addExpr } from '../../facts/create';
import type { Decl, Expr } from '../../facts/facts';

// Other files may read only what is in a declaration's surface, which a class's statements and a typed function's
// body are not. An attachment puts an expression there.

export function attach(holder: Decl, tag: string, exprs: readonly Expr[]): void {
  const links = exprs.map((flow) => Object.assign(addExpr(holder, 'special', tag, flow.line, flow.at), { flow }));
  holder.decorators = [...holder.decorators, ...links];
}

export const attachedTo = (holder: Decl, tag: string): Expr[] =>
  holder.decorators.flatMap(({ kind, name, flow }) => (kind === 'special' && name === tag && flow) || []);
