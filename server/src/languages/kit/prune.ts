import type { Decl, Expr, FileFacts } from '../../facts/facts';

const isSite = (expr: Expr): boolean =>
  expr.use !== 'none' && (expr.decl?.kind !== 'parameter' || expr.use === 'call' || expr.use === 'render');
const hasEffect = ({ kind }: Expr): boolean =>
  kind === 'call' || kind === 'new' || kind === 'decl' || kind === 'assign' || kind === 'index';

/** Conditions for a query are gathered with these. */
const combines = ({ kind, name }: Expr): boolean => kind === 'operator' && (name === '|=' || name === '&=');

/** Drops the expressions that no query can reach, and links the rest to what holds them. */
export function pruneExprs(facts: FileFacts): void {
  const { exprs } = facts;
  const kept = new Uint8Array(exprs.length);
  for (const decl of facts.decls) {
    if (decl.type) kept[decl.type.index] = 1;
    keepHeld(decl.values, decl);
    keepHeld(decl.bases, decl);
    keepHeld(decl.decorators, decl);
  }
  for (let index = exprs.length - 1; index >= 0; index--) {
    const expr = exprs[index];
    // A comparison with a string is kept: handlers choose by `method === 'POST'`.
    const compares = expr.kind === 'operator' && expr.args.some((side) => side.kind === 'string');
    if (!kept[index] && !isSite(expr) && !hasEffect(expr) && !compares && !combines(expr)) continue;
    kept[index] = 1;
    if (expr.flow) kept[expr.flow.index] = 1;
    if (expr.target) keepPart(expr.target, expr);
    for (let i = 0; i < expr.args.length; i++) keepPart(expr.args[i], expr);
  }
  let size = 0;
  for (const expr of exprs) if (kept[expr.index] === 1) exprs[(expr.index = size++)] = expr;
  exprs.length = size;

  function keepHeld(held: readonly Expr[], holder: Decl): void {
    for (let i = 0; i < held.length; i++) {
      kept[held[i].index] = 1;
      held[i].holder ??= holder;
    }
  }

  function keepPart(part: Expr, whole: Expr): void {
    kept[part.index] = 1;
    part.parent = whole;
  }
}
