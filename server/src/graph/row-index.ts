/** Below this many cells, looking at each row is quicker than an index. */
const minIndexedLength = 2000;
/** A few lookups in one file do not pay for an index either. */
const scansBeforeIndex = 4;

/**
 * Finds the rows with a key in one of a file's arrays, which are replaced rather than changed. A long array that is
 * searched repeatedly gets an index, so that a lookup for each of its symbols does not take quadratic time.
 */
export class RowIndex<Key = number> {
  private readonly known = new WeakMap<Int32Array, number | Map<Key, number[]>>();

  constructor(
    private readonly width: number,
    private readonly keyAt: (rows: Int32Array, offset: number) => Key,
  ) {}

  /** The offsets at which the rows start, in order. */
  offsets(rows: Int32Array, key: Key): readonly number[] {
    const index = rows.length < minIndexedLength ? undefined : this.indexOf(rows);
    if (index) return index.get(key) ?? [];
    const found: number[] = [];
    for (let offset = 0; offset < rows.length; offset += this.width)
      if (this.keyAt(rows, offset) === key) found.push(offset);
    return found;
  }

  private indexOf(rows: Int32Array): Map<Key, number[]> | undefined {
    const known = this.known.get(rows) ?? 0;
    if (typeof known !== 'number') return known;
    this.known.set(rows, known + 1);
    if (known < scansBeforeIndex) return undefined;
    const index = new Map<Key, number[]>();
    for (let offset = 0; offset < rows.length; offset += this.width) {
      const key = this.keyAt(rows, offset);
      if (!index.get(key)?.push(offset)) index.set(key, [offset]);
    }
    this.known.set(rows, index);
    return index;
  }
}
