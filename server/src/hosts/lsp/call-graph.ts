import type { Engine } from '../../engine/engine';
import { isCall, type Edge, type SymbolRef } from '../../graph/model';
import { callsInto, callsOutOf, findCallPath, valueUsesOf } from '../../graph/traversal';
import { groupBy } from '../../protocol/group-by';
import {
  sideKey,
  type CallEdge,
  type CallGraph,
  type CallGraphQuery,
  type CallNode,
  type CallStyle,
  type Side,
} from '../../protocol/messages-explorer';
import { contractIndexOf } from '../../tools/contracts/service';
import { plural } from '../../tools/shared/answer-writer';
import { orderSites, possibleCalls } from '../../usages/sites';
import { fold } from './folds';
import { marksOf } from './marks';
import { spotOf, summaryOf } from './places';
import { Renames } from './renames';
import { gapsNote } from './symbols';

/** Past this, the depth opens nothing more; a side that is opened by hand still does. Layout time sets it. */
const mostNodesOpened = 80;
const mostSitesListed = 20;

interface Neighbour {
  symbol: SymbolRef;
  /** Of its file's key. */
  steps: string[];
  sites: Edge[];
  /** For a callee that is reached only by dispatch: the method's name. */
  implemented?: string;
}

const createRenames = (engine: Engine): Renames => new Renames(engine);

/** The picture around a symbol, or the path between two. */
export function callGraphOf(engine: Engine, query: CallGraphQuery): CallGraph {
  const ids = query.to === undefined ? [query.root] : [query.root, query.to];
  const renames = engine.service(createRenames);
  const symbols: SymbolRef[] = [];
  for (const id of ids) {
    const symbol = engine.graph.byId(id);
    if (symbol === undefined) return withoutSymbol(engine, id, renames.successorOf(id));
    renames.note(symbol);
    symbols.push(symbol);
  }
  const [root, goal] = [symbols[0], symbols.at(1)];
  const drawing = new Drawing(engine, query);
  if (goal === undefined) drawing.surround(root);
  else drawing.join(root, goal);
  return drawing.finish();
}

function withoutSymbol(engine: Engine, id: string, successor: SymbolRef | undefined): CallGraph {
  const notes = [`${id} is no longer in the index. It may have been removed.`];
  const renamed = successor === undefined ? undefined : { from: id, to: summaryOf(engine, successor) };
  return { nodes: [], edges: [], notes, renamed };
}

function styleOf(edge: Edge): CallStyle {
  if (edge.via === 'dispatch' || edge.via === 'contract') return edge.via;
  return edge.confidence === 'exact' && isCall(edge) ? 'exact' : 'inferred';
}

class Drawing {
  private readonly nodes = new Map<string, CallNode>();
  private readonly edges = new Map<string, CallEdge>();
  private readonly notes = new Set<string>();
  private readonly hidden = { test: new Set<SymbolRef>(), generated: new Set<SymbolRef>() };

  constructor(
    private readonly engine: Engine,
    private readonly query: CallGraphQuery,
  ) {}

  surround(root: SymbolRef): void {
    const { direction } = this.query;
    const centre = this.addNode(root, 0);
    const sides = direction === 'both' ? (['callers', 'callees'] as const) : [direction];
    const queue = sides.map((side) => ({ node: centre, symbol: root, side }));
    for (const { node, symbol, side } of queue) {
      for (const added of this.open(node, symbol, side)) queue.push({ ...added, side });
    }
    if (sides.includes('callers')) this.noteUnproved(root);
  }

  join(start: SymbolRef, goal: SymbolRef): void {
    const { engine } = this;
    const forward = findCallPath(engine, [start], [goal]);
    const search = forward.path ? forward : findCallPath(engine, [goal], [start]);
    if (!search.path) {
      this.addNode(start, 0);
      this.addNode(goal, 0);
      const why = forward.complete && search.complete ? 'No proved path joins them' : 'The search stopped at its limit';
      this.notes.add(`${why}, in either direction. Calls that Clew cannot prove are not followed.`);
      return;
    }
    if (search !== forward) this.notes.add('The calls run the other way.');
    let previous = this.addNode(search === forward ? start : goal, 0);
    for (const hop of search.path) {
      const next = this.nodes.get(engine.graph.idOf(hop.to)) ?? this.addNode(hop.to, previous.layer + 1, previous.id);
      this.addEdge(previous.id, next.id, [hop]);
      if (!isCall(hop)) this.notes.add(`${previous.name} passes ${next.name} on instead of calling it.`);
      previous = next;
    }
  }

  finish(): CallGraph {
    const { test, generated } = this.hidden;
    if (test.size > 0) this.notes.add(`${plural(test.size, 'symbol')} in tests hidden.`);
    if (generated.size > 0) this.notes.add(`${plural(generated.size, 'symbol')} in generated code hidden.`);
    return { nodes: [...this.nodes.values()], edges: [...this.edges.values()], notes: [...this.notes] };
  }

  /** Counts one side of a node, and draws it if it is open. Returns the symbols that are new to the picture. */
  private open(node: CallNode, symbol: SymbolRef, side: Side): { node: CallNode; symbol: SymbolRef }[] {
    const { graph } = this.engine;
    const neighbours = this.neighboursOf(symbol, side);
    const key = sideKey(side, node.id);
    const byHand = this.query.expanded[key] as boolean | undefined;
    const byDepth = Math.abs(node.layer) < this.query.depth && neighbours.length > 0;
    const hasRoom = this.nodes.size < mostNodesOpened;
    if (byHand === undefined && byDepth && !hasRoom)
      this.notes.add('Some branches start closed, to keep this readable.');
    const open = byHand ?? (byDepth && hasRoom);
    node.sides[side] = { count: neighbours.length, open };
    if (!open) return [];

    const layer = node.layer + (side === 'callers' ? -1 : 1);
    const connect = (other: string, sites: Edge[]): void =>
      side === 'callers' ? this.addEdge(other, node.id, sites) : this.addEdge(node.id, other, sites);
    const unseen = neighbours.filter((neighbour) => !this.nodes.has(graph.idOf(neighbour.symbol)));
    const { shown, folds } = fold(unseen, key, new Set(this.query.unfolded));
    const added = shown.map(({ symbol }) => ({ symbol, node: this.addNode(symbol, layer, node.id) }));
    for (const { symbol, sites } of neighbours)
      if (this.nodes.has(graph.idOf(symbol))) connect(graph.idOf(symbol), sites);
    for (const { members, ...made } of folds) {
      const services = new Set(members.map(({ symbol }) => this.serviceOf(symbol)));
      const service = services.size === 1 ? [...services][0] : undefined;
      const { remote } = marksOf(this.engine, { repo: made.repo, path: '' });
      const roles = new Set(members.map(({ symbol }) => marksOf(this.engine, graph.fileOf(symbol)).role));
      const marks = { service, remote, role: roles.size === 1 ? [...roles][0] : undefined };
      this.nodes.set(made.id, { ...made, ...marks, layer, parent: node.id, folded: members.length, sides: {} });
      connect(
        made.id,
        members.flatMap(({ sites }) => sites),
      );
    }
    return added;
  }

  private neighboursOf(symbol: SymbolRef, side: Side): Neighbour[] {
    const { engine } = this;
    const edges = side === 'callers' ? orderSites(callsInto(engine, symbol)) : callsOutOf(engine, symbol);
    return [...groupBy(edges, (edge) => (side === 'callers' ? edge.from : edge.to))].flatMap(([other, sites]) => {
      const file = engine.graph.fileOf(other);
      const implemented =
        side === 'callees' && sites.every(({ via }) => via === 'dispatch') ? sites[0].name : undefined;
      const { role } = marksOf(engine, file);
      if (!role || !(role === 'test' ? this.query.hideTests : this.query.hideGenerated))
        return { symbol: other, steps: file.key.split('/'), sites, implemented };
      this.hidden[role].add(other);
      return [];
    });
  }

  private noteUnproved(root: SymbolRef): void {
    const { engine } = this;
    const possible = possibleCalls(engine, { symbol: root, symbols: [root] }).length;
    const asValue = valueUsesOf(engine, root).length;
    if (possible > 0) this.notes.add(`Not drawn: ${plural(possible, 'unproved call')} with this name.`);
    if (asValue > 0) this.notes.add(`Also used as a value in ${plural(asValue, 'place')}.`);
    if (callsInto(engine, root).length === 0) this.notes.add(`No proved callers. ${gapsNote(engine)}`.trim());
  }

  private serviceOf(symbol: SymbolRef): string {
    const { key, repo } = this.engine.graph.fileOf(symbol);
    return contractIndexOf(this.engine).topology?.services.nameOf(key) ?? repo;
  }

  private addNode(symbol: SymbolRef, layer: number, parent?: string): CallNode {
    const summary = summaryOf(this.engine, symbol);
    const home = { repo: summary.spot.repo, service: this.serviceOf(symbol) };
    const node = { ...summary, ...marksOf(this.engine, summary.spot), ...home, layer, parent, sides: {} };
    this.nodes.set(node.id, node);
    return node;
  }

  private addEdge(from: string, to: string, sites: Edge[]): void {
    const strongest = sites.find((site) => styleOf(site) === 'exact') ?? sites[0];
    this.edges.set(JSON.stringify([from, to]), {
      from,
      to,
      style: styleOf(strongest),
      contract: sites.every((site) => site.contract === strongest.contract) ? strongest.contract : undefined,
      sites: sites.slice(0, mostSitesListed).map(spotOf),
      count: sites.length,
    });
  }
}
