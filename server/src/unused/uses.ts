/** Turns a file's edges into arcs, and follows the modules that it uses as values. */
import { isClassLike, type Expr } from '../facts/facts';
import type { Graph } from '../graph/graph';
import type { Edge, SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { reflection } from './conventions';
import type { Source } from './declarations';
import type { Reach } from './reach';

export function linkEdges(graph: Graph, reach: Reach, edges: Edge[]): void {
  const proved = edges.filter(({ to }) => to >= 0);
  const uses = proved.filter(({ kind }) => kind !== 'imports');
  const used = new Set(uses.map(({ to }) => to));
  // A use that has no edge is found by its name, which an alias hides.
  for (const { to, name } of uses) if (name !== graph.nameOf(to)) used.delete(to);
  for (const { kind, from, to, file, framework } of proved) {
    // An import lasts only as long as its uses do. One without a use passes the name on.
    const servesUses = kind === 'imports' && used.has(to) && !file.path.endsWith('__init__.py');
    reach.link(from, servesUses ? graph.fileOf(to).symbols[0] : to);
    // A framework that is given a module reads what it likes from it.
    if (framework && graph.kindOf(to) === 'module') reach.link(from, reach.whole(to));
    if (kind === 'overrides') reach.link(graph.parentOf(from), from);
  }
}

/** A module that is passed on, indexed or loaded at run time may have any of its exports used. */
export function linkModuleValues({ graph, program }: Codebase, reach: Reach, source: Source): void {
  const { file, facts, text } = source;
  const moduleAt = ({ at }: Expr): SymbolRef | undefined =>
    graph.edgesAt(file, at).find(({ to }) => to >= 0 && graph.kindOf(to) === 'module')?.to;
  const own = reach.whole(file.symbols[0]);
  const bound = new Map<string, SymbolRef>();
  const declared = new Set<Expr>();
  for (const { kind, name, values } of facts.decls) {
    const [value] = values;
    if (!value || (kind !== 'import' && kind !== 'export')) continue;
    const module = value.kind === 'member' && file.language !== 'python' ? undefined : moduleAt(value);
    if (kind === 'import' || name === '*') declared.add(value);
    if (module !== undefined && name === '*') reach.link(own, reach.whole(module));
    else if (module !== undefined && kind === 'import') bound.set(name, module);
    else for (const { to } of graph.edgesAt(file, value.at)) if (to >= 0) reach.link(own, reach.whole(to));
  }
  for (const expr of facts.exprs) {
    if (declared.has(expr) || (expr.parent?.kind === 'member' && expr.parent.target === expr && !isThen(expr)))
      continue;
    if (expr.kind !== 'module' && expr.kind !== 'name' && expr.kind !== 'member') continue;
    if (expr.kind === 'module' && /\b(import|from)\s*["']?$/.test(text.slice(Math.max(0, expr.at - 12), expr.at)))
      continue;
    const module = (expr.kind === 'name' ? bound.get(expr.name) : undefined) ?? moduleAt(expr);
    if (module !== undefined) reach.link(program.symbolAround(expr.owner), reach.whole(module));
  }
}

const isThen = ({ parent }: Expr): boolean => /^(then|catch|__dict__)$/.test(parent?.name ?? '');

/** Code that computes a member's name may mean any method of its own type, or of a type that it names. */
export function keepReflected({ graph, program }: Codebase, reach: Reach, { file, facts, text }: Source): void {
  const found = [...text.matchAll(reflection)];
  if (found.length === 0) return;
  if (found.some(([word]) => /^(globals|locals|vars|eval|dir)\b/.test(word)) || text.includes('sys.modules['))
    for (const symbol of file.symbols) reach.link(file.symbols[0], symbol);
  for (const decl of facts.decls) {
    const symbol = program.symbolOf(decl);
    if (symbol < 0 || !holdsAny(found, decl.start, decl.end)) continue;
    const isType = isClassLike(decl.kind);
    if (isType) for (const member of graph.childrenOf(symbol)) reach.link(symbol, member);
    const named = [symbol, ...graph.edgesFrom(symbol).map(({ to }) => to)];
    for (const type of isType ? [symbol] : named)
      if (type >= 0 && isClassLike(graph.kindOf(type))) reach.keep(reach.methods(type), 'framework');
  }
}

function holdsAny(matches: { index: number }[], start: number, end: number): boolean {
  let [low, high] = [0, matches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (matches[middle].index < start) low = middle + 1;
    else high = middle;
  }
  return low < matches.length && matches[low].index < end;
}
