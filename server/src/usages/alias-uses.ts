import { runsTarget, type Edge, type SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';

/** After `const f = g` or `const f = memo(g)`, the edge of a call of `f` ends at `g`. These are those calls, as uses of `f`. */
export function aliasUses({ graph, program }: Codebase, symbol: SymbolRef): Edge[] {
  if (graph.kindOf(symbol) !== 'constant' && graph.kindOf(symbol) !== 'variable') return [];
  const imports = graph.edgesTo(symbol).filter(({ kind }) => kind === 'imports');
  const name = graph.nameOf(symbol);
  return [...new Set([graph.fileOf(symbol), ...imports.map(({ file }) => file)])].flatMap((file) => {
    const calls = graph
      .edgesIn(file)
      .filter((edge) => edge.name === name && edge.to >= 0 && edge.to !== symbol && runsTarget(edge));
    const facts = calls.length > 0 ? program.factsOf(file) : undefined;
    if (!facts) return [];
    const evaluator = program.evaluator(facts);
    const sites = facts.exprs.filter((expr) => expr.name === name && expr.use !== 'none');
    const own = sites.filter((site) =>
      evaluator.resolve(site)?.members.some(({ decl }) => program.symbolOf(decl) === symbol),
    );
    const offsets = new Set(own.map(({ at }) => at));
    return calls.filter(({ at }) => offsets.has(at)).map((edge) => ({ ...edge, to: symbol }));
  });
}
