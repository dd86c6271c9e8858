/** The parts of BM25 that the rankings of symbols, files and documents share. */

const saturation = 2;
const lengthShare = 0.75;

/** Inverse document frequency, as BM25 has it. */
export const idf = (holders: number, total: number): number => Math.log(1 + (total - holders + 0.5) / (holders + 0.5));

export const lengthFactor = (length: number, typical: number, share: number): number =>
  1 - share + (share * length) / typical;

/** BM25's share of a term's full score for this many occurrences in a text of this length. */
export function saturated(count: number, length: number, typicalLength: number): number {
  const normalised = count / lengthFactor(length, typicalLength, lengthShare);
  return normalised / (normalised + saturation);
}

/** Sums, for each item, the best score that each concept gives it. */
export class Scores {
  readonly totals: Float32Array;
  /** The items whose total is above zero. */
  readonly items: number[] = [];
  private readonly best: Float32Array;
  private readonly conceptOfBest: Uint16Array;

  constructor(
    size: number,
    private readonly furtherShare = 0,
  ) {
    this.totals = new Float32Array(size);
    this.best = new Float32Array(size);
    this.conceptOfBest = new Uint16Array(size);
  }

  offer(item: number, concept: number, score: number): void {
    const previous = this.conceptOfBest[item] === concept ? this.best[item] : 0;
    if (score <= 0) return;
    if (this.totals[item] === 0) this.items.push(item);
    this.totals[item] += Math.max(0, score - previous) + this.furtherShare * Math.min(score, previous);
    this.best[item] = Math.max(score, previous);
    this.conceptOfBest[item] = concept;
  }

  max(): number {
    return this.items.reduce((max, item) => Math.max(max, this.totals[item]), 0);
  }
}

/** The positions of the highest scores above zero, best first. */
export function bestPositions(scores: Float32Array, limit: number): number[] {
  const floor = Math.max(Number.MIN_VALUE, scores.toSorted().at(-limit) ?? 0);
  const positions: number[] = [];
  scores.forEach((score, i) => score >= floor && positions.push(i));
  return positions.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, limit);
}
