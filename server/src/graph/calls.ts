import { groupBy } from '../protocol/group-by';
import { Dispatch, type Builds } from './dispatch';
import type { Graph } from './graph';
import { runsTarget, type Edge, type SymbolRef } from './model';

/** Edges that are derived from the whole graph, as contracts' links are, and so are not stored with a file. */
export interface LinkSource {
  /** The same array until the links change, so that it can key a cache. Empty while they are out of date. */
  readonly links: readonly Edge[];
}

/** Who calls what, with dispatch and contract links added to the proved calls. */
export class Calls {
  readonly dispatch: Dispatch;
  private readonly sources: LinkSource[] = [];
  private readonly grouped = new WeakMap<readonly Edge[], Record<'to' | 'from', Map<SymbolRef, Edge[]>>>();

  constructor(
    private readonly graph: Graph,
    currentBuilds: () => Builds,
  ) {
    this.dispatch = new Dispatch(graph, currentBuilds);
  }

  addLinkSource(source: LinkSource): void {
    this.sources.push(source);
  }

  callersOf(symbol: SymbolRef): Edge[] {
    const { graph } = this;
    const direct = this.dispatch.sameCallee(symbol).flatMap((callee) => graph.edgesTo(callee).filter(runsTarget));
    const dispatched = this.dispatch
      .overriddenBy(symbol)
      .flatMap((base) => this.dispatch.virtualCallsOf(base))
      .map((edge) => dispatchEdge(edge, symbol));
    return [...direct, ...dispatched, ...this.linksAt('to', symbol)];
  }

  calleesOf(symbol: SymbolRef): Edge[] {
    const direct = this.graph.edgesFrom(symbol).filter((edge) => edge.to >= 0 && runsTarget(edge));
    return [
      ...direct.flatMap((edge) => [edge, ...this.dispatchedFrom(edge)]),
      ...this.linksAt('from', symbol).filter(runsTarget),
    ];
  }

  /** The extra edges from a call of an interface or base method to its implementations. */
  dispatchedFrom(edge: Edge): Edge[] {
    if (!this.dispatch.isVirtual(edge)) return [];
    return this.dispatch.implementationsOf(edge.to).map((implementation) => dispatchEdge(edge, implementation));
  }

  private linksAt(end: 'to' | 'from', symbol: SymbolRef): Edge[] {
    return this.sources.flatMap(({ links }) => {
      let grouped = this.grouped.get(links);
      if (!grouped)
        this.grouped.set(
          links,
          (grouped = { to: groupBy(links, ({ to }) => to), from: groupBy(links, ({ from }) => from) }),
        );
      return grouped[end].get(symbol) ?? [];
    });
  }
}

/**
 * How results say that an edge came about. A container that leads a call from an interface's method to the bound class's
 * only narrows the dispatch, and the edge is reported as that.
 */
export function originOfEdge(graph: Graph, edge: Edge): { via?: string; framework?: string } {
  const { via, framework, file, at, to } = edge;
  if (via || !framework) return { via };
  const isWritten = (other: Edge): boolean =>
    !other.framework && other.kind === 'calls' && other.to >= 0 && graph.nameOf(other.to) === graph.nameOf(to);
  const narrowsDispatch = edge.kind === 'calls' && to >= 0 && graph.edgesAt(file, at).some(isWritten);
  return { via: narrowsDispatch ? 'dispatch' : framework, framework };
}

/** Copies field by field: object spread is many times slower, and one query may make tens of thousands of these. */
function dispatchEdge({ kind, from, name, file, line, at, writes, direct, external }: Edge, to: SymbolRef): Edge {
  return { kind, from, to, name, file, line, at, confidence: 'inferred', writes, direct, external, via: 'dispatch' };
}
