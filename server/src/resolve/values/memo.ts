import type { Expr } from '../../facts/facts';
import type { Budget } from './budget';
import type { CallContext, ContextRead } from './call-context';
import { unknownValue, type Frame, type Value } from './model';
import { nameOf } from './strings';

/** Keeps evaluation within the stack. */
const maxDepth = 60;
const settled = maxDepth + 2;
/** Below any depth, so that what was cut short is forgotten with the outermost query. */
const cutShort = -1;

interface Entry {
  values: readonly Value[];
  reads: readonly ContextRead[];
  /** The depth of the outermost unfinished query that the values depend on, or `settled`. */
  cycleHead: number;
}

type Table = Map<Expr, Entry>;

/**
 * Evaluates each expression once for each frame and set of assumptions that it depends on. An expression that refers
 * back to itself has no value there, and results that depend on such a cycle are kept only until the outermost query
 * ends.
 */
export class ValueMemo {
  private readonly outsideFrames: Table = new Map();
  private readonly provisional: [Table, Expr][] = [];
  private depth = 0;
  private cycleHead = settled;

  constructor(
    private readonly context: CallContext,
    private readonly budget: Budget,
    private readonly evaluate: (expr: Expr, frame: Frame | undefined) => readonly Value[],
  ) {}

  get(expr: Expr, frame: Frame | undefined): readonly Value[] {
    const { context, budget, depth } = this;
    if (depth === 0) budget.startQuery(expr);
    const table = frame ? ((frame.memo ??= new Map()) as Table) : this.outsideFrames;
    const known = table.get(expr);
    if (known && context.replay(known.reads)) {
      budget.spend(known.values.length);
      if (known.cycleHead === cutShort) budget.noteExceeded();
      this.cycleHead = Math.min(this.cycleHead, known.cycleHead);
      return known.values;
    }
    if (depth > maxDepth || !budget.spend()) {
      budget.noteExceeded();
      this.cycleHead = cutShort;
      return [unknownValue(nameOf(expr))];
    }

    const entry: Entry = { values: [], reads: [], cycleHead: depth };
    const [outer, logged] = [this.cycleHead, context.log.length];
    table.set(expr, entry);
    this.cycleHead = settled;
    this.depth++;
    entry.values = this.evaluate(expr, frame);
    this.depth--;
    entry.reads = context.readsSince(logged);
    const cycleHead = this.cycleHead < depth ? this.cycleHead : settled;
    // Later readers may be at any depth, and the outermost query is the one that they all share.
    entry.cycleHead = cycleHead === settled ? settled : Math.min(cycleHead, 0);
    this.cycleHead = Math.min(outer, cycleHead);
    // An outermost query that was cut short stays, since asking again would end the same way.
    if (depth === 0) for (const [owner, key] of this.provisional.splice(0)) owner.delete(key);
    else if (cycleHead !== settled) this.provisional.push([table, expr]);
    return entry.values;
  }
}
