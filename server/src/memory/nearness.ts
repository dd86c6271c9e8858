/** How close a memory's anchors are, in the graph, to the code that someone is looking at. */
import type { SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import type { Followed } from './anchors';

export interface Nearness {
  /** 1 for the anchored code itself, down to 0. */
  score: number;
  why: string;
}

/** Only so many symbols of a large change have their neighbours looked up. */
const maxSymbols = 200;

export class Neighbourhood {
  private readonly symbols = new Map<SymbolRef, Nearness>();
  /** For anchors on whole files, and for anchors whose symbol is gone. */
  private readonly files = new Map<string, Nearness>();
  /** Files and folders that were asked about whole. */
  private readonly paths: string[];

  constructor(
    private readonly codebase: Codebase,
    symbols: SymbolRef[],
    paths: string[],
  ) {
    const { graph } = codebase;
    this.paths = [...paths, ...symbols.filter((one) => graph.parentOf(one) < 0).map((one) => graph.fileOf(one).key)];
    for (const symbol of symbols.slice(0, maxSymbols)) this.addSymbol(symbol);
    for (const file of this.paths.slice(0, maxSymbols).flatMap((key) => graph.file(key) ?? [])) {
      for (const { to } of graph.edgesIn(file)) if (to >= 0) this.mark(to, 0.5, `${file.path} uses it`);
    }
  }

  nearnessOf(anchors: Followed[]): Nearness | undefined {
    const found: (Nearness | undefined)[] = [];
    for (const { symbols, keys } of anchors) {
      for (const symbol of symbols) found.push(this.symbols.get(symbol));
      for (const key of keys) {
        const inside = this.paths.find((path) => isWithin(key, path));
        if (inside) found.push({ score: symbols.length > 0 ? 0.9 : 1, why: `in ${inside}` });
        if (symbols.length > 0) continue;
        found.push(this.files.get(key));
        const below = [...this.paths, ...this.files.keys()].some((path) => isWithin(path, key));
        if (below) found.push({ score: 0.55, why: `in ${key}` });
      }
    }
    return found.filter((one) => one !== undefined).sort((a, b) => b.score - a.score)[0];
  }

  private addSymbol(symbol: SymbolRef): void {
    const { graph, calls } = this.codebase;
    const name = graph.qualifiedName(symbol);
    this.mark(symbol, 1, 'on this code');
    this.files.set(graph.fileOf(symbol).key, { score: 0.7, why: 'on this file' });
    for (let outer = graph.parentOf(symbol); outer >= 0 && graph.parentOf(outer) >= 0; outer = graph.parentOf(outer)) {
      this.mark(outer, 0.8, `holds ${name}`);
    }
    const members = graph.childrenOf(symbol).slice(0, maxSymbols);
    for (const member of members) this.mark(member, 0.8, `part of ${name}`);
    for (const part of [symbol, ...members]) {
      for (const { to } of graph.edgesFrom(part)) if (to >= 0) this.mark(to, 0.55, `${name} uses it`);
    }
    for (const { to } of calls.calleesOf(symbol)) this.mark(to, 0.6, `${name} calls it`);
    for (const { from } of graph.edgesTo(symbol)) this.mark(from, 0.45, `uses ${name}`);
    for (const { from } of calls.callersOf(symbol)) this.mark(from, 0.5, `calls ${name}`);
  }

  private mark(symbol: SymbolRef, score: number, why: string): void {
    if (score > (this.symbols.get(symbol)?.score ?? 0)) this.symbols.set(symbol, { score, why });
  }
}

const isWithin = (key: string, folder: string): boolean => `${key}/`.startsWith(`${folder}/`);
