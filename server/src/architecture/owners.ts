import type { Site } from '../contracts/model';
import type { Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { firstDeclarationOf } from '../graph/tables';
import { cached } from '../protocol/cached';
import type { Part } from '../protocol/messages-architecture';
import { contractLabel } from '../protocol/messages-explorer';
import { spotOfSymbol, type Holder } from './divide';
import { holderOf, type Scope } from './scope';

/** A migration that adds a column holds it in a symbol of its own, whose name leads to the table. */
function tableOf(graph: Graph, symbol: SymbolRef): SymbolRef {
  const { file, at } = graph.info(symbol);
  const named = graph.isListed(symbol) ? [] : graph.edgesAt(file, at).map(({ to }) => to);
  return firstDeclarationOf(graph, named.find((to) => to >= 0 && graph.kindOf(to) === 'table') ?? symbol);
}

/** The part that each symbol and site belongs to, at one level. */
export class Owners {
  private readonly parts: Part[] = [];
  private readonly bySymbol: Int32Array;
  private readonly byId = new Map<string, Part>();
  private readonly holders: Holder[];

  constructor(
    private readonly graph: Graph,
    { inside, outside, files }: Scope,
  ) {
    this.bySymbol = new Int32Array(graph.symbols.limit).fill(-1);
    this.holders = [...outside, ...inside];
    for (const { part } of outside) part.outside = true;
    for (const { part, files: held, symbol } of this.holders) {
      const index = this.add(part);
      for (const { symbols } of held) for (let i = 0; i < symbols.length; i++) this.bySymbol[symbols[i]] = index;
      if (symbol !== undefined) this.assign(symbol, index);
    }
    // A table belongs to no folder, wherever its migration lies.
    const tables = new Map<SymbolRef, number>();
    const repos = new Set(files.map(({ repo }) => repo));
    for (const { symbols } of graph.files().filter(({ repo }) => repos.has(repo)))
      for (const symbol of symbols) {
        if (graph.kindOf(symbol) !== 'table') continue;
        const first = tableOf(graph, symbol);
        const [id, name, spot] = [`table::${graph.idOf(first)}`, graph.nameOf(first), spotOfSymbol(graph, first)];
        this.assign(
          symbol,
          cached(tables, first, () => this.add({ id, name, kind: 'table', size: 0, spot })),
        );
      }
  }

  /** Undefined for what is hidden, and for the code of a scope that lies between its symbols. */
  of(symbol: SymbolRef): Part | undefined {
    const index = this.bySymbol[symbol];
    return index >= 0 ? this.parts[index] : undefined;
  }

  /** A site may be in a file that is no source, such as an OpenAPI document. */
  at({ key }: Site, symbol: SymbolRef): Part | undefined {
    if (symbol >= 0) return this.of(symbol);
    const module = this.graph.file(key)?.symbols.at(0);
    return module === undefined ? holderOf(this.holders, key)?.part : this.of(module);
  }

  withId(id: string): Part | undefined {
    return this.byId.get(id);
  }

  topic(id: string): Part {
    return cached(this.byId, id, () => ({ id, name: contractLabel(id), kind: 'topic', size: 0 }));
  }

  private add(part: Part): number {
    this.byId.set(part.id, part);
    return this.parts.push(part) - 1;
  }

  private assign(symbol: SymbolRef, index: number): void {
    this.bySymbol[symbol] = index;
    for (const child of this.graph.childrenOf(symbol)) this.assign(child, index);
  }
}
