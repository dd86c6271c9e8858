import { groupBy } from '../protocol/group-by';
import { Dispatch, type CanMeet } from './dispatch';
import type { Graph } from './graph';
import { isCall, type Edge, type SymbolRef } from './model';

/** Who calls what, with dispatch and contract links added to the proved calls. */
export class Calls {
  readonly dispatch: Dispatch;
  private links: { version: number; to: Map<SymbolRef, Edge[]>; from: Map<SymbolRef, Edge[]> } | undefined;

  constructor(
    private readonly graph: Graph,
    canMeet: CanMeet,
  ) {
    this.dispatch = new Dispatch(graph, canMeet);
  }

  /** Replaces the edges with `via: 'contract'`. They count until the graph next changes. */
  setLinks(links: Edge[]): void {
    const [to, from] = [groupBy(links, (link) => link.to), groupBy(links, (link) => link.from)];
    this.links = { version: this.graph.version, to, from };
  }

  callersOf(symbol: SymbolRef): Edge[] {
    const { graph } = this;
    const direct = this.dispatch.sameCallee(symbol).flatMap((callee) => graph.edgesTo(callee).filter(isCall));
    const dispatched = this.dispatch
      .overriddenBy(symbol)
      .flatMap((base) => this.dispatch.virtualCallsOf(base))
      .map((edge) => dispatchEdge(edge, symbol));
    return [...direct, ...dispatched, ...this.linksAt('to', symbol)];
  }

  calleesOf(symbol: SymbolRef): Edge[] {
    const direct = this.graph.edgesFrom(symbol).filter((edge) => edge.to >= 0 && isCall(edge));
    return [...direct.flatMap((edge) => [edge, ...this.dispatchedFrom(edge)]), ...this.linksAt('from', symbol)];
  }

  /** The extra edges from a call of an interface or base method to its implementations. */
  dispatchedFrom(edge: Edge): Edge[] {
    if (!this.dispatch.isVirtual(edge)) return [];
    return this.dispatch.implementationsOf(edge.to).map((implementation) => dispatchEdge(edge, implementation));
  }

  private linksAt(end: 'to' | 'from', symbol: SymbolRef): Edge[] {
    return (this.links?.version === this.graph.version && this.links[end].get(symbol)) || [];
  }
}

/** Spelled out, since spreading an edge takes many times as long and one answer may make tens of thousands. */
function dispatchEdge({ kind, from, name, file, line, at, writes, direct, external }: Edge, to: SymbolRef): Edge {
  return { kind, from, to, name, file, line, at, confidence: 'inferred', writes, direct, external, via: 'dispatch' };
}
