import { isCallable, type Decl, type Expr, type FileFacts } from '../facts/facts';
import type { Graph } from './graph';
import { isCall, type Edge, type SourceFile, type SymbolRef } from './model';

export interface FactSource {
  factsOf(file: SourceFile): FileFacts | undefined;
  declOf(symbol: SymbolRef): Decl | undefined;
}

/**
 * The named functions that a field or variable is given, as in `this.save = this.write`: a call of it may run them.
 * Each edge goes from the holder, and sits at the function's name in the assignment.
 */
export function functionsHeldBy(graph: Graph, program: FactSource, holder: SymbolRef): Edge[] {
  if (!['field', 'variable', 'constant'].includes(graph.kindOf(holder))) return [];
  const home = graph.fileOf(holder);
  const writes = graph.edgesTo(holder).filter((edge) => edge.writes);
  return [...new Set([home, ...writes.map((edge) => edge.file)])].flatMap((file) => {
    const facts = program.factsOf(file);
    if (!facts) return [];
    const written = new Set(writes.flatMap((edge) => (edge.file === file ? [edge.at] : [])));
    const assignments = facts.exprs.filter(({ kind, target }) => kind === 'assign' && target && written.has(target.at));
    const values: Expr[] = [
      ...(file === home ? (program.declOf(holder)?.values ?? []) : []),
      ...assignments.flatMap(({ args }) => args),
    ];
    const offsets = new Set(values.flatMap(({ kind, at }) => (kind === 'name' || kind === 'member' ? [at] : [])));
    return graph
      .edgesIn(file)
      .filter(({ kind, at, to }) => kind === 'references' && offsets.has(at) && to >= 0 && isCallable(graph.kindOf(to)))
      .map((edge): Edge => ({ ...edge, from: holder, kind: 'calls', via: 'assignment', confidence: 'inferred' }));
  });
}

/** The calls of the fields that start out as a function or class, as `self.kind()` is one after `kind = Cart`. */
export function callsThroughFields(graph: Graph, program: FactSource, held: SymbolRef): Edge[] {
  return graph.edgesTo(held).flatMap(({ kind, from, at }) => {
    const calls = kind === 'references' && graph.kindOf(from) === 'field' ? graph.edgesTo(from).filter(isCall) : [];
    const value = calls.length > 0 ? program.declOf(from)?.values.at(0) : undefined;
    if (value?.at !== at || (value.kind !== 'name' && value.kind !== 'member')) return [];
    return calls.map((call): Edge => ({ ...call, to: held, via: 'dispatch', confidence: 'inferred' }));
  });
}
