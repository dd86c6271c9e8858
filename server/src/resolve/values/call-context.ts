import type { Decl, Expr } from '../../facts/facts';

export type Loop = Expr | Decl;

/** The calls and loop items that an evaluation takes as given. */
export interface Assumptions {
  /** For a function, the call that gives its parameters their values. */
  calls: ReadonlyMap<Decl, Expr>;
  /** For a loop over records, the position of the current one; for a base class, that of the subclass. */
  items: ReadonlyMap<Loop, number>;
}

export const noAssumptions: Assumptions = { calls: new Map(), items: new Map() };

/** One read of the assumptions, with its result. */
export type ContextRead =
  | { of: 'parameter' | 'receiver'; callee: Decl; found: Expr | undefined }
  | { of: 'loop'; loop: Loop; length: number; found: number | undefined };

const subjectOf = (read: ContextRead): Decl | Expr => (read.of === 'loop' ? read.loop : read.callee);

/**
 * The current assumptions, and a log of their reads. A cached value is valid wherever its reads give the same results.
 */
export class CallContext {
  assumptions = noAssumptions;
  log: ContextRead[] = [];

  enter(assumptions: Assumptions): void {
    this.assumptions = assumptions;
    this.log = [];
  }

  /** Runs an evaluation that leaves no trace in the one under way. */
  aside<Result>(work: () => Result): Result {
    const { assumptions, log } = this;
    const result = work();
    [this.assumptions, this.log] = [assumptions, log];
    return result;
  }

  callOf(callee: Decl, of: 'parameter' | 'receiver'): Expr | undefined {
    const found = this.assumptions.calls.get(callee);
    this.log.push({ of, callee, found });
    return found;
  }

  itemOf(loop: Loop, length: number): number | undefined {
    const found = this.assumptions.items.get(loop);
    this.log.push({ of: 'loop', loop, length, found });
    return found;
  }

  /** The distinct reads since the log had this length. The log keeps only those. */
  readsSince(start: number): readonly ContextRead[] {
    if (this.log.length - start < 2) return this.log.slice(start);
    const reads: ContextRead[] = [];
    for (const read of this.log.splice(start))
      if (!reads.some((other) => other.of === read.of && subjectOf(other) === subjectOf(read))) reads.push(read);
    this.log.push(...reads);
    return reads;
  }

  /** Logs the reads of an earlier evaluation, if each would find the same now. */
  replay(reads: readonly ContextRead[]): boolean {
    const { calls, items } = this.assumptions;
    if (reads.some((read) => read.found !== (read.of === 'loop' ? items.get(read.loop) : calls.get(read.callee))))
      return false;
    this.log.push(...reads);
    return true;
  }

  /** Drops the reads of parameters and loop items since the log had this length. True if there were any. */
  dropVariableReads(start: number): boolean {
    const reads = this.log.splice(start);
    const kept = reads.filter(({ of }) => of === 'receiver');
    this.log.push(...kept);
    return kept.length < reads.length;
  }

  /** The functions whose parameters were read while no call of them was assumed. */
  get openFunctions(): Decl[] {
    return [...new Set(this.log.flatMap((read) => (read.of === 'parameter' && !read.found ? read.callee : [])))];
  }

  /** The first loop over several records that was read while no item of it was assumed. */
  get openLoop(): { loop: Loop; length: number } | undefined {
    for (const read of this.log) if (read.of === 'loop' && read.length > 1 && read.found === undefined) return read;
    return undefined;
  }
}
