import { Flag, isCallable, isClassLike } from '../facts/facts';
import { isTestPath } from '../workspace/file-roles';
import type { Calls } from './calls';
import type { Graph } from './graph';
import { callsThroughFields, functionsHeldBy, type FactSource } from './held-functions';
import { isCall, runsTarget, type Edge, type SymbolRef } from './model';
import { asQuery, queriesInto, queriesOutOf } from './tables';

/** Symbols that one search for a path may visit; each costs a scan of its file's edges. */
const maxVisitedSymbols = 200_000;
/** A function that is passed as a value may never run, so any path of real calls beats one with such a hop. */
const valueHopCost = 1000;
/** A test double implements the same interface as the real thing, and is rarely the route that was asked for. */
const testHopCost = 50;

export interface CallGraph {
  graph: Graph;
  calls: Calls;
  program: FactSource;
}

export type Direction = 'up' | 'down';

/** The calls that run a symbol. Creating an instance of a class runs its constructor. */
export function callsInto({ graph, calls, program }: CallGraph, symbol: SymbolRef): Edge[] {
  const owner = graph.kindOf(symbol) === 'constructor' ? calls.dispatch.ownerOf(symbol) : -1;
  return [
    ...calls.callersOf(symbol),
    ...(owner < 0 ? [] : graph.edgesTo(owner).filter(isCall)),
    ...callsThroughFields(graph, program, owner < 0 ? symbol : owner),
    ...queriesInto(graph, symbol),
  ];
}

/** The calls that running a symbol makes. For a class or a component, those of its initialisers and constructors. */
export function callsOutOf({ graph, calls }: CallGraph, symbol: SymbolRef): Edge[] {
  const siblings = graph.hasFlag(symbol, Flag.Component) ? graph.childrenOf(graph.parentOf(symbol)) : [];
  const variables = siblings.filter((sibling) => initialiserOf(graph, sibling) === symbol);
  return [...calls.dispatch.sameCallee(symbol), ...variables].flatMap((part) => calls.calleesOf(part));
}

/** The single-file component that initialises a top-level variable. */
export function initialiserOf(graph: Graph, symbol: SymbolRef): SymbolRef | undefined {
  const [module, first] = graph.fileOf(symbol).symbols;
  const isVariable = graph.kindOf(symbol) === 'constant' || graph.kindOf(symbol) === 'variable';
  return isVariable && graph.parentOf(symbol) === module && graph.hasFlag(first, Flag.Component) ? first : undefined;
}

/** An edge from a function to a method of an object literal that it passes on, as in `run({ onDone() {} })`. */
export function inlineCallbackEdges({ graph, program }: CallGraph, method: SymbolRef): Edge[] {
  const from = graph.parentOf(method);
  if (!isCallable(graph.kindOf(method)) || !(isCallable(graph.kindOf(from)) || graph.kindOf(from) === 'field'))
    return [];
  const object = program.declOf(method)?.parent;
  if (object?.kind !== 'object' || (graph.kindOf(from) === 'field' && object.expr?.parent?.kind !== 'call')) return [];
  const { name, file, line, at } = graph.info(method);
  return [
    {
      kind: 'references',
      from,
      to: method,
      name,
      file,
      line,
      at,
      confidence: 'inferred',
      writes: false,
      direct: false,
    },
  ];
}

/** The edge to an inline handler from the code that registers it. */
export const handlerEdges = (graph: Graph, symbol: SymbolRef): Edge[] =>
  graph.hasFlag(symbol, Flag.Handler) ? graph.edgesTo(symbol).filter(({ kind }) => kind === 'references') : [];

/** The next hops from a symbol: its calls, queries and inline callbacks or, for a field, the functions that it holds. */
export function hopsOutOf(callGraph: CallGraph, symbol: SymbolRef): Edge[] {
  const { graph, program } = callGraph;
  return [
    ...callsOutOf(callGraph, symbol),
    ...graph
      .childrenOf(symbol)
      .flatMap((child) => [...inlineCallbackEdges(callGraph, child), ...handlerEdges(graph, child)]),
    ...functionsHeldBy(graph, program, symbol),
    ...queriesOutOf(graph, symbol),
  ];
}

const isValueUse = (edge: Edge): boolean => edge.kind === 'references' && !edge.writes && !edge.renders;

/** The sites that use a function as a value, such as a callback, rather than call it. */
export function valueUsesOf({ graph, calls }: CallGraph, symbol: SymbolRef): Edge[] {
  if (!isCallable(graph.kindOf(symbol))) return [];
  return calls.dispatch
    .sameCallee(symbol)
    .flatMap((part) => graph.edgesTo(part))
    .filter(isValueUse);
}

function valueUsesIn({ graph, calls }: CallGraph, symbol: SymbolRef): Edge[] {
  return graph
    .edgesFrom(symbol)
    .filter((edge) => isValueUse(edge) && edge.to >= 0 && isCallable(graph.kindOf(edge.to)))
    .flatMap((edge) => [edge, ...calls.dispatch.implementationsOf(edge.to).map((to) => asDispatch(edge, to))]);
}

const asDispatch = (edge: Edge, to: SymbolRef): Edge => ({ ...edge, to, via: 'dispatch', confidence: 'inferred' });

export interface CallNode {
  symbol: SymbolRef;
  depth: number;
  parent?: CallNode;
  /** The sites that join it to its parent, in source order. */
  edges: Edge[];
  /** The symbol is expanded at another node of the tree. */
  repeated: boolean;
}

export interface CallTree {
  /** Breadth first, the starting symbols first. */
  nodes: CallNode[];
  /** False if the node limit ended the walk. */
  complete: boolean;
}

/** The callers or callees of some symbols, and theirs, to a depth. `edgesOf` gives the edges to follow from a symbol. */
export function walkCalls(
  starts: SymbolRef[],
  direction: Direction,
  edgesOf: (symbol: SymbolRef) => Edge[],
  { maxDepth, maxNodes }: { maxDepth: number; maxNodes: number },
): CallTree {
  const nodes: CallNode[] = starts.map((symbol) => ({ symbol, depth: 0, edges: [], repeated: false }));
  const seen = new Set(starts);
  for (const parent of nodes) {
    if (parent.repeated || parent.depth >= maxDepth) continue;
    if (parent.depth > 0 && nodes.length >= maxNodes) return { nodes, complete: false };
    const children = new Map<SymbolRef, CallNode>();
    for (const edge of edgesOf(parent.symbol)) {
      const symbol = direction === 'up' ? edge.from : edge.to;
      let child = children.get(symbol);
      if (!child) {
        child = { symbol, depth: parent.depth + 1, parent, edges: [], repeated: seen.has(symbol) };
        children.set(symbol, child);
        nodes.push(child);
        seen.add(symbol);
      }
      child.edges.push(edge);
    }
  }
  return { nodes, complete: true };
}

export interface PathSearch {
  /** The hops in order. One of kind `references` passes a function as a value instead of calling it. */
  path?: Edge[];
  /** Without a path: every symbol that the starts were found to reach. */
  reached: ReadonlySet<SymbolRef>;
  /** False if the search stopped at a limit. */
  complete: boolean;
}

interface Route {
  symbol: SymbolRef;
  hops: number;
  edge?: Edge;
  previous?: Route;
}

/** The most direct route of at least one hop from any start to any goal: few hops, and few implementations to choose from at each. */
export function findCallPath(
  callGraph: CallGraph,
  starts: SymbolRef[],
  goals: SymbolRef[],
  maxHops = Infinity,
): PathSearch {
  // The cheapest route may be longer than the limit while a dearer one is within it.
  const best = search(callGraph, starts, goals, Infinity, weigh);
  if (!best.path || best.path.length <= maxHops) return best;
  return search(callGraph, starts, goals, maxHops, () => 1);
}

function weigh(graph: Graph, edge: Edge, choices: number): number {
  const entersTest = isTestPath(graph.fileOf(edge.to).path) && !isTestPath(edge.file.path);
  const dispatchCost = edge.via === 'dispatch' ? Math.ceil(Math.log2(choices)) : 0;
  return 1 + dispatchCost + (entersTest ? testHopCost : 0) + (runsTarget(edge) ? 0 : valueHopCost);
}

function search(
  callGraph: CallGraph,
  starts: SymbolRef[],
  goals: SymbolRef[],
  maxHops: number,
  costOf: typeof weigh,
): PathSearch {
  const { graph, calls } = callGraph;
  const wanted = new Set(goals);
  const isGoal = (symbol: SymbolRef): boolean =>
    wanted.has(symbol) ||
    (isClassLike(graph.kindOf(symbol)) && calls.dispatch.sameCallee(symbol).some((part) => wanted.has(part)));
  const endsAtColumn = goals.length > 0 && graph.kindOf(goals[0]) === 'column';
  const reached = new Set<SymbolRef>();
  let complete = true;
  // Costs are small whole numbers, so a list of routes for each cost serves as the priority queue.
  const byCost: (Route[] | undefined)[] = [starts.map((symbol) => ({ symbol, hops: 0 }))];
  for (let cost = 0; cost < byCost.length; cost++) {
    for (const route of byCost[cost] ?? []) {
      if (route.edge && isGoal(route.symbol)) return { path: edgesOf(route), reached, complete };
      if (reached.has(route.symbol)) continue;
      if (reached.size >= maxVisitedSymbols) return { reached, complete: false };
      reached.add(route.symbol);
      if (route.hops >= maxHops) {
        complete = false;
        continue;
      }
      const edges = [...hopsOutOf(callGraph, route.symbol), ...valueUsesIn(callGraph, route.symbol)];
      if (endsAtColumn)
        edges.push(
          ...graph
            .edgesFrom(route.symbol)
            .filter(({ to }) => wanted.has(to))
            .map(asQuery),
        );
      const choices = new Map<number, number>();
      for (const { at } of edges) choices.set(at, (choices.get(at) ?? 0) + 1);
      for (const edge of edges) {
        if (reached.has(edge.to) && !wanted.has(edge.to)) continue;
        const next = { symbol: edge.to, hops: route.hops + 1, edge, previous: route };
        (byCost[cost + costOf(graph, edge, choices.get(edge.at) ?? 1)] ??= []).push(next);
      }
    }
    byCost[cost] = undefined;
  }
  return { reached, complete };
}

function edgesOf(route: Route): Edge[] {
  const edges: Edge[] = [];
  for (let step: Route | undefined = route; step?.edge; step = step.previous) edges.push(step.edge);
  return edges.reverse();
}
