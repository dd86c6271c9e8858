import type { Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { cached } from '../protocol/cached';

/** Why something is not listed as unused, from the surest reason to the weakest. */
export const reasons = ['entry', 'public', 'framework', 'unread', 'mention', 'tests', 'elsewhere'] as const;
export type Reason = (typeof reasons)[number];

/**
 * Reachability over symbols. Each symbol has two more nodes: `whole` is the symbol with all that it offers, such as a
 * module's exports, and `methods` says that any method of a type may be called, if the type is used at all.
 */
export class Reach {
  private readonly arcs = new Map<number, number[]>();
  private readonly members = new Map<SymbolRef, SymbolRef[]>();
  private readonly roots = new Map<Reason, number[]>();
  private readonly conditional = new Map<Reason, [owner: number, member: number][]>();
  private readonly reached: Uint8Array;
  private readonly limit: number;

  constructor(graph: Graph) {
    this.limit = graph.symbols.limit;
    this.reached = new Uint8Array(this.limit * 3);
  }

  whole(symbol: SymbolRef): number {
    return symbol + this.limit;
  }

  methods(type: SymbolRef): number {
    return type + this.limit * 2;
  }

  link(from: number, to: number): void {
    if (from >= 0 && to >= 0 && from !== to) cached(this.arcs, from, () => []).push(to);
  }

  addMethod(type: SymbolRef, method: SymbolRef): void {
    cached(this.members, type, () => []).push(method);
  }

  keep(node: number, reason: Reason): void {
    cached(this.roots, reason, () => []).push(node);
  }

  /** Keeps a member only if its owner is reached: no value of an unused type exists to call it on. */
  keepWith(owner: SymbolRef, member: number, reason: Reason): void {
    cached(this.conditional, reason, () => []).push([owner, member]);
  }

  /** Once all arcs and roots are known. Each node gets the surest reason that reaches it. */
  run(): void {
    reasons.forEach((reason, index) => {
      const queue = [...(this.roots.get(reason) ?? [])];
      for (const [owner, member] of this.conditional.get(reason) ?? []) {
        if (this.reached[owner]) queue.push(member);
        else this.link(owner, member);
      }
      for (let node = queue.pop(); node !== undefined; node = queue.pop()) {
        if (this.reached[node]) continue;
        this.reached[node] = index + 1;
        const symbol = node % this.limit;
        if (node === this.whole(symbol)) queue.push(symbol, this.methods(symbol));
        else if (this.reached[symbol] && this.reached[this.methods(symbol)])
          for (const method of this.members.get(symbol) ?? []) queue.push(method);
        for (const next of this.arcs.get(node) ?? []) if (!this.reached[next]) queue.push(next);
      }
    });
  }

  /** Undefined if nothing reaches it. */
  reasonOf(symbol: SymbolRef): Reason | undefined {
    return reasons[this.reached[symbol] - 1];
  }
}
