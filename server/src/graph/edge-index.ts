import { confidenceOfPacked, EdgeColumn, edgeWidth } from './edge-rows';
import type { SourceFile } from './model';
import { RowIndex } from './row-index';

/** Edges of changed files that are scanned on every query before the index is rebuilt. */
const maxDeltaEdges = 100_000;
/** Building the index costs about this many passes over the edges, and a short-lived process may run fewer queries. */
const scansBeforeIndex = 12;

/** A negative key leaves the edge out. */
function keyAt(edges: Int32Array, offset: number, isByName: boolean): number {
  const to = edges[offset + EdgeColumn.To];
  if (!isByName) return to;
  return to < 0 && confidenceOfPacked(edges[offset + EdgeColumn.Packed]) === 'possible'
    ? edges[offset + EdgeColumn.Name]
    : -1;
}

/** Finds edges by a key: an immutable base of the files that hold each key, and a small delta. */
export class EdgeIndex {
  private starts: Int32Array | undefined;
  private slots = new Int32Array(0);
  private readonly changed = new Set<number>();
  private deltaEdges = 0;
  private scans = 0;
  private readonly rows = new RowIndex(edgeWidth, (edges, offset) => keyAt(edges, offset, this.isByName));

  constructor(
    private readonly files: (SourceFile | undefined)[],
    /** Unproved edges by their name, instead of proved ones by their target. */
    private readonly isByName: boolean,
    private readonly keyCount: () => number,
  ) {}

  markChanged(file: SourceFile): void {
    if (!this.starts || this.changed.has(file.slot)) return;
    this.changed.add(file.slot);
    this.deltaEdges += file.edges.length / edgeWidth + 1;
    if (this.deltaEdges > maxDeltaEdges) this.starts = undefined;
  }

  forEach(key: number, visit: (file: SourceFile, offset: number) => void): void {
    if (!this.starts && this.scans++ < scansBeforeIndex) return this.scanAll(key, visit);
    const starts = this.starts ?? this.rebuild();
    const scan = (slot: number): void => {
      const file = this.files[slot];
      if (file) for (const offset of this.rows.offsets(file.edges, key)) visit(file, offset);
    };
    if (key + 1 < starts.length) {
      for (let i = starts[key]; i < starts[key + 1]; i++) if (!this.changed.has(this.slots[i])) scan(this.slots[i]);
    }
    for (const slot of this.changed) scan(slot);
  }

  private scanAll(key: number, visit: (file: SourceFile, offset: number) => void): void {
    const column = this.isByName ? EdgeColumn.Name : EdgeColumn.To;
    for (const file of this.files) {
      for (let at = file?.edges.indexOf(key) ?? -1; file && at >= 0; at = file.edges.indexOf(key, at + 1))
        if (at % edgeWidth === column && keyAt(file.edges, at - column, this.isByName) === key)
          visit(file, at - column);
    }
  }

  /** A new process may pay for this on its first query, so the loops are small functions that compile early. */
  private rebuild(): Int32Array {
    const files = this.files.filter((file) => file !== undefined);
    const ends = new Int32Array(this.keyCount() + 1);
    const lastSlot = new Int32Array(ends.length).fill(-1);
    const keys = new Int32Array(files.reduce((sum, { edges }) => sum + edges.length / edgeWidth, 0));
    const firstKeys = [0];
    for (const { edges, slot } of files) {
      firstKeys.push(listKeys(edges, this.isByName, slot, lastSlot, keys, firstKeys[firstKeys.length - 1]));
    }
    const count = firstKeys[files.length];
    countUp(keys.subarray(0, count), ends);
    this.slots = new Int32Array(count);
    files.forEach(({ slot }, i) => place(keys.subarray(firstKeys[i], firstKeys[i + 1]), slot, ends, this.slots));
    this.changed.clear();
    this.deltaEdges = 0;
    return (this.starts = ends);
  }
}

/** Appends each of a file's keys once, and returns the new length. */
function listKeys(
  edges: Int32Array,
  isByName: boolean,
  slot: number,
  lastSlot: Int32Array,
  keys: Int32Array,
  length: number,
): number {
  for (let offset = 0; offset < edges.length; offset += edgeWidth) {
    const key = keyAt(edges, offset, isByName);
    if (key < 0 || lastSlot[key] === slot) continue;
    lastSlot[key] = slot;
    keys[length++] = key;
  }
  return length;
}

/** Sets where each key's run of slots ends. */
function countUp(keys: Int32Array, ends: Int32Array): void {
  for (let i = 0; i < keys.length; i++) ends[keys[i]]++;
  for (let key = 1; key < ends.length; key++) ends[key] += ends[key - 1];
}

/** Fills each run from its end, which leaves `ends` holding the starts. */
function place(keys: Int32Array, slot: number, ends: Int32Array, slots: Int32Array): void {
  for (let i = 0; i < keys.length; i++) slots[--ends[keys[i]]] = slot;
}
