import { hashText } from '../facts/hash';
import { grown, shared } from './growable';

const recentTexts = 1024;
const stringsPerChunk = 50_000;

/** Interned strings outside the JavaScript heap, so that millions of names load without being decoded. */
export class StringTable {
  /** The last ones decoded: the edges of one result repeat a few names. */
  private readonly recent = new Array<string>(recentTexts).fill('');
  private readonly recentIds = new Int32Array(recentTexts).fill(-1);

  constructor(
    private units: Uint16Array = new Uint16Array(1 << 12),
    /** `ends[id]` is where the string ends in `units`. */
    private ends: Int32Array = new Int32Array(1 << 8),
    private hashes: Int32Array = new Int32Array(1 << 8),
    /** Open addressing: each bucket holds an id plus one. */
    private buckets: Int32Array = new Int32Array(1 << 9),
    public size = 0,
  ) {}

  /** The id of a string, or -1. */
  find(text: string): number {
    return this.buckets[this.bucketOf(text, hashText(text) | 0)] - 1;
  }

  intern(text: string): number {
    const hash = hashText(text) | 0;
    const bucket = this.bucketOf(text, hash);
    if (this.buckets[bucket] > 0) return this.buckets[bucket] - 1;
    const start = this.startOf(this.size);
    const id = this.size++;
    this.units = grown(this.units, start + text.length);
    this.ends = grown(this.ends, this.size);
    this.hashes = grown(this.hashes, this.size);
    for (let i = 0; i < text.length; i++) this.units[start + i] = text.charCodeAt(i);
    this.ends[id] = start + text.length;
    this.hashes[id] = hash;
    this.buckets[bucket] = id + 1;
    if (this.size * 2 > this.buckets.length) this.rehash();
    return id;
  }

  text(id: number): string {
    const slot = id % recentTexts;
    if (this.recentIds[slot] !== id) {
      const units = this.units.subarray(this.startOf(id), this.ends[id]);
      this.recent[slot] = String.fromCharCode.apply(null, units as unknown as number[]);
      this.recentIds[slot] = id;
    }
    return this.recent[slot];
  }

  lengthOf(id: number): number {
    return this.ends[id] - this.startOf(id);
  }

  /** For each lower-case word, the ids of the strings that hold it. ASCII letters match in either case. */
  holding(words: string[]): number[][] {
    const found = words.map((): number[] => []);
    for (let first = 0; first < this.size; first += stringsPerChunk) {
      const [start, end] = [this.startOf(first), this.startOf(Math.min(this.size, first + stringsPerChunk))];
      const folded = this.units.slice(start, end).map((unit) => (unit >= 65 && unit <= 90 ? unit + 32 : unit));
      const chunk = Buffer.from(folded.buffer).toString('utf16le');
      words.forEach((word, i) => {
        for (let id = first, at = chunk.indexOf(word); at >= 0; at = chunk.indexOf(word, at + 1)) {
          while (this.ends[id] <= start + at) id++;
          if (start + at + word.length <= this.ends[id] && found[i].at(-1) !== id) found[i].push(id);
        }
      });
    }
    return found;
  }

  /** The constructor's arrays, cut to what is in use. */
  arrays(): [Uint16Array, Int32Array, Int32Array, Int32Array] {
    const { units, ends, hashes, buckets, size } = this;
    return [units.subarray(0, this.startOf(size)), ends.subarray(0, size), hashes.subarray(0, size), buckets];
  }

  /** Moves the table to memory that threads can read. A copy of it ignores the strings that are added later. */
  share(): void {
    [this.units, this.ends, this.hashes, this.buckets] = [
      shared(this.units),
      shared(this.ends),
      shared(this.hashes),
      shared(this.buckets),
    ];
  }

  private startOf(id: number): number {
    return id === 0 ? 0 : this.ends[id - 1];
  }

  private bucketOf(text: string, hash: number): number {
    const mask = this.buckets.length - 1;
    for (let bucket = hash & mask; ; bucket = (bucket + 1) & mask) {
      const id = this.buckets[bucket] - 1;
      if (id < 0 || (id < this.size && this.hashes[id] === hash && this.equals(id, text))) return bucket;
    }
  }

  private equals(id: number, text: string): boolean {
    const start = this.startOf(id);
    if (this.ends[id] - start !== text.length) return false;
    for (let i = 0; i < text.length; i++) if (this.units[start + i] !== text.charCodeAt(i)) return false;
    return true;
  }

  private rehash(): void {
    this.buckets = new Int32Array(this.buckets.length * 2);
    const mask = this.buckets.length - 1;
    for (let id = 0; id < this.size; id++) {
      let bucket = this.hashes[id] & mask;
      while (this.buckets[bucket] > 0) bucket = (bucket + 1) & mask;
      this.buckets[bucket] = id + 1;
    }
  }
}
