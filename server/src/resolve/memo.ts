/** Deeper questions go unanswered, which keeps the evaluator within the stack. */
const maxDepth = 120;
/** Steps for one outermost question, which bounds the time that tangled code can take. */
const maxSteps = 20_000;

interface Entry<Value> {
  value: Value;
  inferred: boolean;
  /** The depth of the outermost unfinished question that the value rests on, or Infinity. */
  restsOn: number;
}

export type MemoTable<Key, Value> = Map<Key, Entry<Value>>;

/**
 * Remembers answers, and whether each rests on inference. A question that leads back to itself gets the fallback,
 * and the answers that used it are forgotten once that question is settled.
 */
export class Memos {
  inferred = false;
  private depth = 0;
  private steps = 0;
  private restsOn = Infinity;
  private readonly provisional: [Map<unknown, unknown>, unknown][] = [];

  get<Key, Value, Context>(
    table: MemoTable<Key, Value>,
    key: Key,
    fallback: Value,
    compute: (context: Context, key: Key) => Value,
    context: Context,
  ): Value {
    let entry = table.get(key);
    if (!entry) {
      if (this.depth === 0) this.steps = 0;
      if (this.depth >= maxDepth || ++this.steps > maxSteps) return fallback;
      const { inferred, restsOn } = this;
      const firstProvisional = this.provisional.length;
      const depth = this.depth++;
      table.set(key, (entry = { value: fallback, inferred: false, restsOn: depth }));
      this.inferred = false;
      this.restsOn = Infinity;
      entry.value = compute(context, key);
      this.depth--;
      entry.inferred = this.inferred;
      entry.restsOn = this.restsOn < depth ? this.restsOn : Infinity;
      if (entry.restsOn < depth) this.provisional.push([table, key]);
      else if (this.provisional.length > firstProvisional) {
        for (const [owner, question] of this.provisional.splice(firstProvisional)) owner.delete(question);
      }
      this.inferred = inferred;
      this.restsOn = restsOn;
    }
    if (entry.inferred) this.inferred = true;
    if (entry.restsOn < this.restsOn) this.restsOn = entry.restsOn;
    return entry.value;
  }

  /** Works something out whose inference does not make the answer in hand any less certain. */
  aside<Value>(compute: () => Value): Value {
    const { inferred } = this;
    const value = compute();
    this.inferred = inferred;
    return value;
  }
}
