/** What one answer looked up: lookup keys, and the trails of the answers that it used. */
export interface Trail {
  steps: ArrayLike<number | Trail>;
  /** The last walk that passed through it. */
  walk: number;
}

let walks = 0;

/** The lookups made so far. A stretch of them can be kept as a trail, and added again when its answer is reused. */
export class LookupLog {
  private steps: (number | Trail)[] = [];

  get length(): number {
    return this.steps.length;
  }

  addKey(key: number): void {
    // Signed, so that the list holds small integers rather than boxed numbers.
    this.steps.push(key | 0);
  }

  addTrail(trail: Trail): void {
    this.steps.push(trail);
  }

  /** Takes out what was added since the log had this length. */
  cut(start: number): Trail | undefined {
    const { steps } = this;
    if (steps.length === start) return undefined;
    const isOneTrail = steps.length === start + 1 && typeof steps[start] === 'object';
    return isOneTrail ? (steps.pop() as Trail) : { steps: steps.splice(start), walk: 0 };
  }

  /** Like `cut`, but gives each key once, sorted. */
  cutKeys(start = 0): Uint32Array {
    const keys = new Set<number>();
    const walk = ++walks;
    const pending: Trail['steps'][] = [this.steps.splice(start)];
    for (let steps; (steps = pending.pop());) {
      for (let i = 0; i < steps.length; i++) {
        const step = steps[i];
        if (typeof step === 'number') keys.add(step | 0);
        else if (step.walk !== walk) {
          step.walk = walk;
          pending.push(step.steps);
        }
      }
    }
    const sorted = new Uint32Array(keys.size);
    let size = 0;
    for (const key of keys) sorted[size++] = key;
    return sorted.sort();
  }
}
