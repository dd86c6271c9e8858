import { grown } from '../graph/growable';
import { wordTerm, type Term } from './terms';
import { isStopWord, splitWords } from './words';

/** Longer runs are encoded data, unless they are in a script that has no spaces. */
const maxIdentifierLength = 80;
const firstUnspacedCode = 0xe00;

/** By UTF-16 unit: 1 inside an identifier, 2 outside, 0 not yet looked up. */
const unitClasses = new Uint8Array(0x10000);
const classify = (code: number): number =>
  (unitClasses[code] = /[\p{L}\p{N}\p{M}_]/u.test(String.fromCharCode(code)) ? 1 : 2);

/** Single letters and small numbers say nothing; status and error codes do. */
export const isIndexed = (word: string): boolean =>
  !isStopWord(word) && (/^\d/.test(word) ? word.length >= 3 && word.length <= 5 : !/^[a-z]$/.test(word));

/** Turns text into dense term numbers. Each distinct identifier is split and stemmed once. */
export class TermScanner {
  /** By term number. */
  readonly terms: Term[] = [];
  /** The alphabetic words met, as they were written. */
  readonly words = new Set<string>();
  /** By the term as a signed number, which V8 does not box. */
  private readonly numberOfTerm = new Map<Term, number>();
  private readonly numberOfWord = new Map<string, number>();
  /** Open addressing, three cells a bucket: two hashes of an identifier, and where its list starts in `lists`. */
  private buckets = new Int32Array(3 << 10);
  private identifiers = 0;
  /** Each list is a count and that many term numbers. */
  private lists = new Int32Array(1 << 10);
  private listsEnd = 1;

  numberOf(term: Term): number {
    let number = this.numberOfTerm.get(term | 0);
    if (number === undefined) this.numberOfTerm.set(term | 0, (number = this.terms.push(term) - 1));
    return number;
  }

  knownNumberOf(term: Term): number | undefined {
    return this.numberOfTerm.get(term | 0);
  }

  /** Visits the terms of `text` between two offsets, and returns how many there were. */
  scan(text: string, from: number, to: number, visit: (termNumber: number) => void): number {
    let visited = 0;
    for (let at = from; at < to; at++) {
      const start = at;
      let first = 0x811c9dc5 | 0;
      let second = 0;
      for (; at < to; at++) {
        const code = text.charCodeAt(at);
        if ((unitClasses[code] || classify(code)) !== 1) break;
        first = Math.imul(first ^ code, 0x01000193);
        second = (Math.imul(second, 131) + code) | 0;
      }
      if (at === start || (at - start > maxIdentifierLength && text.charCodeAt(start) < firstUnspacedCode)) continue;
      const list = this.buckets[this.bucketOf(first, second) + 2] || this.learn(text.slice(start, at), first, second);
      const count = this.lists[list];
      for (let i = 1; i <= count; i++) visit(this.lists[list + i]);
      visited += count;
    }
    return visited;
  }

  private bucketOf(first: number, second: number): number {
    const { buckets } = this;
    const mask = buckets.length / 3 - 1;
    for (let bucket = (first ^ (first >>> 15)) & mask; ; bucket = (bucket + 1) & mask) {
      const cell = bucket * 3;
      if (buckets[cell + 2] === 0 || (buckets[cell] === first && buckets[cell + 1] === second)) return cell;
    }
  }

  private learn(identifier: string, first: number, second: number): number {
    const words = /^0[xb]/i.test(identifier) ? [] : splitWords(identifier);
    const numbers = words.filter(isIndexed).map((word) => this.wordNumber(word));
    if (words.length > 1) numbers.push(this.numberOf(wordTerm(words.join(''))));
    const list = this.listsEnd;
    this.listsEnd += numbers.length + 1;
    this.lists = grown(this.lists, this.listsEnd);
    this.lists[list] = numbers.length;
    this.lists.set(numbers, list + 1);
    this.place(first, second, list);
    if (++this.identifiers * 6 > this.buckets.length) this.rehash();
    return list;
  }

  private wordNumber(word: string): number {
    let number = this.numberOfWord.get(word);
    if (number === undefined) {
      // A slice would keep its whole file alive.
      const copy = Buffer.from(word).toString();
      this.numberOfWord.set(copy, (number = this.numberOf(wordTerm(word))));
      if (/^\p{Ll}{3,24}$/u.test(word)) this.words.add(copy);
    }
    return number;
  }

  private place(first: number, second: number, list: number): void {
    const cell = this.bucketOf(first, second);
    this.buckets[cell] = first;
    this.buckets[cell + 1] = second;
    this.buckets[cell + 2] = list;
  }

  private rehash(): void {
    const old = this.buckets;
    this.buckets = new Int32Array(old.length * 2);
    for (let cell = 0; cell < old.length; cell += 3) {
      if (old[cell + 2] !== 0) this.place(old[cell], old[cell + 1], old[cell + 2]);
    }
  }
}
