import { Flag, isCallable } from '../facts/facts';
import type { Graph } from '../graph/graph';
import type { Edge, SymbolRef } from '../graph/model';
import { callsInto, type CallGraph } from '../graph/traversal';

/** Beyond the first step, a base method with more implementations than this leads everywhere, as `dispose` does. */
export const maxFollowedImplementations = 12;

export interface Dependant {
  symbol: SymbolRef;
  distance: number;
  /** Its first site that leads towards the change. */
  edge: Edge;
  /** The dependant that the edge leads to; none at distance 1. */
  through?: Dependant;
}

export interface Dependants {
  /** Nearest first. */
  found: Dependant[];
  /** False if the limit on their number ended the walk. */
  complete: boolean;
  /** Base methods whose callers were left out, because few of them can reach the change. */
  unfollowed: SymbolRef[];
}

const handlersIn = (graph: Graph, symbol: SymbolRef): SymbolRef[] =>
  graph.childrenOf(symbol).filter((child) => graph.hasFlag(child, Flag.Handler));

/** A symbol and all that is declared in it. */
export function withMembers({ graph, calls }: CallGraph, symbol: SymbolRef): SymbolRef[] {
  const all = new Set([symbol]);
  for (const one of all) {
    const members = isCallable(graph.kindOf(one)) ? handlersIn(graph, one) : calls.dispatch.membersOf(one);
    for (const member of members) all.add(member);
  }
  return [...all];
}

/** The sites that use a symbol, calls through dispatch and contracts included. An import counts only for a module. */
export function usesOf(callGraph: CallGraph, symbol: SymbolRef): Edge[] {
  const { graph } = callGraph;
  const isModule = graph.kindOf(symbol) === 'module';
  const others = graph.edgesTo(symbol).filter(({ kind }) => {
    return kind === 'imports' ? isModule : kind !== 'calls' && kind !== 'instantiates' && kind !== 'belongs';
  });
  // A call of a type's constructor is a use of the constructor, and of the type.
  return [...callsInto(callGraph, symbol), ...others];
}

/** Whether a symbol is part of the code around it. A handler has callers of its own, as has `exports.f = () => {}`. */
export const isLocalHelper = (graph: Graph, symbol: SymbolRef): boolean =>
  graph.hasFlag(symbol, Flag.Local) &&
  !graph.hasFlag(symbol, Flag.Handler) &&
  !(graph.hasFlag(symbol, Flag.Exported) && graph.kindOf(graph.parentOf(symbol)) === 'module');

/** A function's local helpers count as the function. */
export function outermost(graph: Graph, symbol: SymbolRef): SymbolRef {
  while (graph.parentOf(symbol) >= 0 && isLocalHelper(graph, symbol)) symbol = graph.parentOf(symbol);
  return symbol;
}

/** What uses the symbols, what uses that, and so on. */
export function dependantsOf(
  callGraph: CallGraph,
  changed: SymbolRef[],
  { maxDistance, maxCount }: { maxDistance: number; maxCount: number },
): Dependants {
  const { graph, calls } = callGraph;
  const seen = new Set(changed);
  const found: Dependant[] = [];
  const wideBases = new Set<SymbolRef>();
  const expand = (symbol: SymbolRef, through?: Dependant): void => {
    const bases = through && isCallable(graph.kindOf(symbol)) ? calls.dispatch.overriddenBy(symbol) : [];
    const wide = bases.filter((base) => calls.dispatch.implementationsOf(base).length > maxFollowedImplementations);
    for (const base of wide) wideBases.add(base);
    for (const edge of usesOf(callGraph, symbol)) {
      const user = outermost(graph, edge.from);
      // An override does not run the code of the method that it replaces.
      const isLost = (wide.length > 0 && edge.via === 'dispatch') || (through && edge.kind === 'overrides');
      if (seen.has(user) || isLost) continue;
      seen.add(user);
      found.push({ symbol: user, distance: (through?.distance ?? 0) + 1, edge, through });
    }
  };
  for (const symbol of changed) expand(symbol);
  let complete = true;
  for (const dependant of found) {
    if (dependant.distance >= maxDistance) break;
    if (!(complete = found.length < maxCount)) break;
    // Importing a file does not make code depend on all that the file's top level does, and only a subtype inherits.
    if (graph.kindOf(dependant.symbol) !== 'module' && dependant.edge.kind !== 'overrides')
      expand(dependant.symbol, dependant);
  }
  const unfollowed = [...wideBases].filter((base) => graph.edgesTo(base).some((edge) => edge.kind === 'calls'));
  return { found, complete, unfollowed };
}
