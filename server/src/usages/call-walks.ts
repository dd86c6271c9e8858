import { Flag, isCallable } from '../facts/facts';
import type { Graph } from '../graph/graph';
import { isCall, type Edge, type SymbolRef } from '../graph/model';
import { storageOf, tiedBy } from '../graph/tables';
import {
  callsInto,
  handlerEdges,
  hopsOutOf,
  initialiserOf,
  inlineCallbackEdges,
  valueUsesOf,
} from '../graph/traversal';
import type { FoundSymbol } from '../lookup/symbols';
import type { Codebase } from '../resolve/codebase';
import { isTestPath } from '../workspace/file-roles';
import { orderSites } from './sites';

/** A call of a method such as `dispose` has hundreds of implementations, which would crowd out all else. */
const maxImplementations = 4;

/**
 * A type or a file stands for all that it holds, an abstract method for its implementations, a model for its table too,
 * and a column for its fields.
 */
export function pathEndpoints({ graph, calls }: Codebase, { symbols }: FoundSymbol): SymbolRef[] {
  const all = new Set(symbols);
  for (const symbol of all) {
    if (!isCallable(graph.kindOf(symbol))) for (const member of calls.dispatch.membersOf(symbol)) all.add(member);
  }
  return [
    ...all,
    ...symbols.flatMap((symbol) =>
      graph.kindOf(symbol) === 'column'
        ? graph.edgesTo(symbol).flatMap((edge) => tiedBy(graph, edge))
        : (storageOf(graph, symbol) ?? []),
    ),
    ...symbols.flatMap((symbol) =>
      graph.hasFlag(symbol, Flag.Abstract) ? calls.dispatch.implementationsOf(symbol) : [],
    ),
  ];
}

export function countUnprovedCalls(graph: Graph, callers: ReadonlySet<SymbolRef>): number {
  const isUnproved = (edge: Edge): boolean => edge.to < 0 && edge.external === undefined && isCall(edge);
  const files = new Set([...callers].map((symbol) => graph.fileOf(symbol)));
  return [...files].flatMap((file) => graph.edgesIn(file).filter((edge) => callers.has(edge.from) && isUnproved(edge)))
    .length;
}

/** A handler is never called by name, so where nothing calls a function the tree goes on to where it is handed over. */
export function hopsAbove(codebase: Codebase, symbol: SymbolRef): Edge[] {
  const component = initialiserOf(codebase.graph, symbol);
  const calls = [symbol, ...(component === undefined ? [] : [component])].flatMap((one) => callsInto(codebase, one));
  const hops = calls.length > 0 ? calls : [...valueUsesOf(codebase, symbol), ...inlineCallbackEdges(codebase, symbol)];
  return orderSites([...hops, ...handlerEdges(codebase.graph, symbol)]);
}

export function hopsBelow(codebase: Codebase, symbol: SymbolRef): Edge[] {
  const hops = hopsOutOf(codebase, symbol);
  // A container's binding says more than dispatch to the same method does.
  const wired = new Set(hops.flatMap(({ framework, at, to }) => (framework ? `${at} ${to}` : [])));
  const edges = hops.filter(({ via, at, to }) => via !== 'dispatch' || !wired.has(`${at} ${to}`));
  const choices = new Map<number, Edge[]>();
  for (const edge of edges) {
    if (edge.via === 'dispatch' && !choices.get(edge.at)?.push(edge)) choices.set(edge.at, [edge]);
  }
  const isTest = (edge: Edge): boolean => isTestPath(codebase.graph.fileOf(edge.to).path);
  const followed = new Set(
    [...choices.values()].flatMap((all) => {
      const real = all.filter((edge) => !isTest(edge) || isTestPath(edge.file.path));
      return (real.length > 0 ? real : all).slice(0, maxImplementations);
    }),
  );
  return edges.filter((edge) => edge.via !== 'dispatch' || followed.has(edge));
}
