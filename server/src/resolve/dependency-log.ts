/** What one query depends on: its own lookups, and the dependency sets of the queries that it used. */
export interface DependencySet {
  entries: ArrayLike<number | DependencySet>;
  /** The last walk that passed through it. */
  walk: number;
}

let walks = 0;

/** The lookups made so far. A stretch of them can be kept as a set, and added again when its query's result is reused. */
export class DependencyLog {
  private entries: (number | DependencySet)[] = [];

  get length(): number {
    return this.entries.length;
  }

  add(lookup: number): void {
    // Signed, so that the list holds small integers rather than boxed numbers.
    this.entries.push(lookup | 0);
  }

  addSet(set: DependencySet): void {
    this.entries.push(set);
  }

  /** Takes out what was added since the log had this length. */
  cut(start: number): DependencySet | undefined {
    const { entries } = this;
    if (entries.length === start) return undefined;
    const isOneSet = entries.length === start + 1 && typeof entries[start] === 'object';
    return isOneSet ? (entries.pop() as DependencySet) : { entries: entries.splice(start), walk: 0 };
  }

  /** Like `cut`, but gives each lookup once, sorted. */
  cutLookups(start = 0): Uint32Array {
    const lookups = new Set<number>();
    const walk = ++walks;
    const pending: DependencySet['entries'][] = [this.entries.splice(start)];
    for (let entries; (entries = pending.pop());) {
      for (let i = 0; i < entries.length; i++) {
        const entry = entries[i];
        if (typeof entry === 'number') lookups.add(entry | 0);
        else if (entry.walk !== walk) {
          entry.walk = walk;
          pending.push(entry.entries);
        }
      }
    }
    const sorted = new Uint32Array(lookups.size);
    let size = 0;
    for (const lookup of lookups) sorted[size++] = lookup;
    return sorted.sort();
  }
}
