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
  /** The depth of the outermost unfinished query that the values rest on, or `settled`. */
  restsOn: number;
}

type Table = Map<Expr, Entry>;

/**
 * Evaluates each expression once for each frame and set of assumptions that it depends on. An expression that leads
 * back to itself has no value there, and what rests on that is kept only until the outermost query ends.
 */
export class ValueMemo {
  private readonly outsideFrames: Table = new Map();
  private readonly provisional: [Table, Expr][] = [];
  private depth = 0;
  private restsOn = settled;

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
      if (known.restsOn === cutShort) budget.noteExceeded();
      this.restsOn = Math.min(this.restsOn, known.restsOn);
      return known.values;
    }
    if (depth > maxDepth || !budget.spend()) {
      budget.noteExceeded();
      this.restsOn = cutShort;
      return [unknownValue(nameOf(expr))];
    }

    const entry: Entry = { values: [], reads: [], restsOn: depth };
    const [outer, logged] = [this.restsOn, context.log.length];
    table.set(expr, entry);
    this.restsOn = settled;
    this.depth++;
    entry.values = this.evaluate(expr, frame);
    this.depth--;
    entry.reads = context.readsSince(logged);
    const restsOn = this.restsOn < depth ? this.restsOn : settled;
    // Later readers may be at any depth, and the outermost query is the one that they all share.
    entry.restsOn = restsOn === settled ? settled : Math.min(restsOn, 0);
    this.restsOn = Math.min(outer, restsOn);
    // An outermost query that was cut short stays, since asking again would end the same way.
    if (depth === 0) for (const [owner, key] of this.provisional.splice(0)) owner.delete(key);
    else if (restsOn !== settled) this.provisional.push([table, expr]);
    return entry.values;
  }
}
