import { EdgeColumn, edgeWidth, kindOfPacked } from './edge-rows';
import type { Graph } from './graph';
import type { SourceFile, SymbolRef } from './model';

const damping = 0.85;
/** Enough for the order of the top-ranked symbols to converge. */
const iterations = 12;

interface Steps {
  sources: Int32Array;
  targets: Int32Array;
  shares: Float32Array;
}

function walked(
  start: Float64Array,
  ranks: Float64Array,
  { sources, targets, shares }: Steps,
): Float64Array<ArrayBuffer> {
  const next = new Float64Array(start.length);
  for (let symbol = 0; symbol < next.length; symbol++) next[symbol] = start[symbol] * (1 - damping);
  for (let i = 0; i < shares.length; i++) next[targets[i]] += damping * shares[i] * ranks[sources[i]];
  return next;
}

/** Ranks symbols by how much the rest of the code depends on them. */
export class Centrality {
  private version = -1;
  private users = new Int32Array(0);
  /** Held weakly, since it is half the size of all the edges. */
  private lastSteps: { version: number; steps: WeakRef<Steps> } | undefined;

  constructor(private readonly graph: Graph) {}

  /** How many other files use a symbol. */
  usingFiles(symbol: SymbolRef): number {
    if (this.version !== this.graph.version) this.countUsers();
    return this.users[symbol];
  }

  /**
   * Personalised PageRank, by symbol. The walk starts at symbols in proportion to `startWeight`, and goes from a symbol
   * to one that it uses, or from a member to its type. A step within a file counts for less than one that leaves it.
   */
  pageRank(startWeight: (symbol: SymbolRef, file: SourceFile) => number): Float64Array {
    const { graph } = this;
    const start = new Float64Array(graph.symbols.limit);
    let total = 0;
    for (const file of graph.files())
      for (const symbol of file.symbols) total += start[symbol] = startWeight(symbol, file);
    if (total === 0) return start;
    for (let symbol = 0; symbol < start.length; symbol++) start[symbol] /= total;
    const steps = this.currentSteps();
    let ranks = start;
    for (let round = 0; round < iterations; round++) ranks = walked(start, ranks, steps);
    return ranks;
  }

  private currentSteps(): Steps {
    const known = this.lastSteps?.version === this.graph.version ? this.lastSteps.steps.deref() : undefined;
    const steps = known ?? this.steps();
    this.lastSteps = { version: this.graph.version, steps: new WeakRef(steps) };
    return steps;
  }

  private steps(): Steps {
    const { graph } = this;
    const capacity = graph.files().reduce((sum, file) => sum + file.edges.length / edgeWidth + file.symbols.length, 0);
    const [sources, targets, shares] = [new Int32Array(capacity), new Int32Array(capacity), new Float32Array(capacity)];
    // Each symbol's outgoing weight starts at one, so that a symbol with a single edge does not pass on all its rank.
    const outgoing = new Float32Array(graph.symbols.limit).fill(1);
    const lastSource = new Int32Array(graph.symbols.limit).fill(-1);
    const slotOf = this.slotsOfSymbols();
    let count = 0;
    const add = (from: SymbolRef, to: SymbolRef, weight: number): void => {
      if (from === to || lastSource[to] === from) return;
      lastSource[to] = sources[count] = from;
      targets[count] = to;
      outgoing[from] += shares[count++] = weight;
    };
    for (const file of graph.files()) {
      const { edges } = file;
      for (let offset = 0; offset < edges.length; offset += edgeWidth) {
        const to = edges[offset + EdgeColumn.To];
        if (to < 0 || kindOfPacked(edges[offset + EdgeColumn.Packed]) === 'imports') continue;
        add(edges[offset + EdgeColumn.From], to, slotOf[to] === file.slot ? 0.2 : 1);
      }
      for (const symbol of file.symbols) {
        const parent = graph.parentOf(symbol);
        if (parent >= 0 && parent !== file.symbols[0]) add(symbol, parent, 0.2);
      }
    }
    for (let i = 0; i < count; i++) shares[i] /= outgoing[sources[i]];
    return { sources, targets, shares: shares.subarray(0, count) };
  }

  private slotsOfSymbols(): Int32Array {
    const slots = new Int32Array(this.graph.symbols.limit);
    for (const file of this.graph.files()) for (const symbol of file.symbols) slots[symbol] = file.slot;
    return slots;
  }

  private countUsers(): void {
    const { graph } = this;
    const users = new Int32Array(graph.symbols.limit);
    const lastUser = new Int32Array(graph.symbols.limit).fill(-1);
    for (const { symbols, edges, slot } of graph.files()) {
      for (const symbol of symbols) lastUser[symbol] = slot;
      for (let offset = EdgeColumn.To; offset < edges.length; offset += edgeWidth) {
        const to = edges[offset];
        if (to < 0 || lastUser[to] === slot) continue;
        lastUser[to] = slot;
        users[to]++;
      }
    }
    this.users = users;
    this.version = graph.version;
  }
}
