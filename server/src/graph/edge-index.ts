import { edgeWidth } from './edge-rows';
import type { SourceFile } from './model';

/** Edges of changed files that are scanned on every query before the index is rebuilt. */
const maxDeltaEdges = 100_000;

/** Finds edges by a key such as their target: an immutable base of the files that hold each key, and a small delta. */
export class EdgeIndex {
  private starts: Int32Array | undefined;
  private slots = new Int32Array(0);
  private readonly changed = new Set<number>();
  private deltaEdges = 0;

  constructor(
    private readonly files: (SourceFile | undefined)[],
    /** A negative key leaves the edge out. */
    private readonly keyOf: (edges: Int32Array, offset: number) => number,
    private readonly keyCount: () => number,
  ) {}

  markChanged(file: SourceFile): void {
    if (!this.starts || this.changed.has(file.slot)) return;
    this.changed.add(file.slot);
    this.deltaEdges += file.edges.length / edgeWidth + 1;
    if (this.deltaEdges > maxDeltaEdges) this.starts = undefined;
  }

  forEach(key: number, visit: (file: SourceFile, offset: number) => void): void {
    const starts = this.starts ?? this.rebuild();
    const scan = (slot: number): void => {
      const file = this.files[slot];
      if (!file) return;
      for (let offset = 0; offset < file.edges.length; offset += edgeWidth) {
        if (this.keyOf(file.edges, offset) === key) visit(file, offset);
      }
    };
    if (key + 1 < starts.length) {
      for (let i = starts[key]; i < starts[key + 1]; i++) if (!this.changed.has(this.slots[i])) scan(this.slots[i]);
    }
    for (const slot of this.changed) scan(slot);
  }

  private rebuild(): Int32Array {
    const count = this.keyCount();
    const starts = new Int32Array(count + 1);
    this.forEachPair(count, (key) => starts[key + 1]++);
    for (let key = 0; key < count; key++) starts[key + 1] += starts[key];
    const next = starts.slice();
    this.slots = new Int32Array(starts[count]);
    this.forEachPair(count, (key, slot) => (this.slots[next[key]++] = slot));
    this.changed.clear();
    this.deltaEdges = 0;
    return (this.starts = starts);
  }

  private forEachPair(count: number, visit: (key: number, slot: number) => void): void {
    const lastSlot = new Int32Array(count).fill(-1);
    for (const file of this.files) {
      if (!file) continue;
      for (let offset = 0; offset < file.edges.length; offset += edgeWidth) {
        const key = this.keyOf(file.edges, offset);
        if (key < 0 || lastSlot[key] === file.slot) continue;
        lastSlot[key] = file.slot;
        visit(key, file.slot);
      }
    }
  }
}
