import { idf, saturated, Scores } from './bm25';
import type { Concept } from './query';
import { TermScanner } from './term-scanner';
import type { Term } from './terms';

/** BM25 over texts that are not symbols, such as commit messages. A document is known by the order of its adding. */
export class DocumentIndex {
  private readonly scanner = new TermScanner();
  /** By term number: pairs of a document and a count. */
  private readonly postings: number[][] = [];
  private readonly lengths: number[] = [];
  private totalLength = 0;

  add(text: string): void {
    const document = this.lengths.length;
    const length = this.scanner.scan(text, 0, text.length, (term) => {
      const pairs = (this.postings[term] ??= []);
      if (pairs[pairs.length - 2] === document) pairs[pairs.length - 1]++;
      else pairs.push(document, 1);
    });
    this.lengths.push(length);
    this.totalLength += length;
  }

  /** The score of each document. `scale` gives another collection's statistics, to make the scores comparable with its. */
  scores(concepts: readonly Concept[], scale?: { idfs: readonly number[]; typicalLength: number }): Float32Array {
    const count = this.lengths.length;
    const typicalLength = scale?.typicalLength ?? (this.totalLength / count || 1);
    const scores = new Scores(count);
    concepts.forEach(({ term, standIns, weight }, i) => {
      const ownIdf = scale?.idfs[i] || idf(this.postingsOf(term).length / 2, count);
      for (const [one, fit] of [[term, 1], ...standIns]) {
        const pairs = this.postingsOf(one);
        const full = weight * fit * (one === term ? ownIdf : Math.min(ownIdf, idf(pairs.length / 2, count)));
        for (let at = 0; at < pairs.length; at += 2)
          scores.offer(pairs[at], i, full * saturated(pairs[at + 1], this.lengths[pairs[at]], typicalLength));
      }
    });
    return scores.totals;
  }

  /** About what a text scores that has each word of the concepts once or twice. */
  fullScore(concepts: readonly Concept[]): number {
    const worthOf = ({ term, weight }: Concept): number => {
      const holders = this.postingsOf(term).length / 2;
      return holders === 0 ? 0 : weight * idf(holders, this.lengths.length);
    };
    return concepts.reduce((sum, concept) => sum + 0.5 * worthOf(concept), Number.MIN_VALUE);
  }

  private postingsOf(term: Term): readonly number[] {
    return this.postings[this.scanner.knownNumberOf(term) ?? -1] ?? [];
  }
}
