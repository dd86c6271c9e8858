import fs from 'node:fs';
import { assetPath } from '../workspace/assets';
import { contentWords } from './words';

const formatVersion = 1;
const headerBytes = 12;
/** Rows are unit vectors times this. */
const rowScale = 127;
/** A word of this rank by frequency counts half in a text's vector; commoner words count less. */
const halfWeightRank = 300;

/** English word vectors. They know that "purchase" is near "buy", and little about programming. */
export class WordVectors {
  private readonly rows: Int8Array;
  private readonly rowOfWord = new Map<string, number>();
  readonly dimensions: number;

  constructor(bytes: Buffer) {
    if (bytes.readUInt32LE(0) !== formatVersion) throw new Error('The word vectors are of another version; rebuild.');
    this.dimensions = bytes.readUInt32LE(8);
    this.rows = new Int8Array(bytes.buffer, bytes.byteOffset + headerBytes, bytes.readUInt32LE(4) * this.dimensions);
    const words = bytes.toString('latin1', headerBytes + this.rows.length).split('\n');
    words.forEach((word, row) => this.rowOfWord.set(word, row));
  }

  /** A word's rank by frequency in English, which is also its row; -1 if it is unknown. */
  rowOf(word: string): number {
    return this.rowOfWord.get(word) ?? -1;
  }

  /** The cosine of two rows. */
  closeness(a: number, b: number): number {
    const { rows, dimensions } = this;
    let sum = 0;
    for (let i = a * dimensions, j = b * dimensions, end = i + dimensions; i < end; i++, j++)
      sum = (sum + Math.imul(rows[i], rows[j])) | 0;
    return sum / (rowScale * rowScale);
  }

  /** The unit vector of a text, rare words counting most; undefined if none of its words is known. */
  embed(text: string): Float32Array | undefined {
    const { rows, dimensions } = this;
    const sum = new Float32Array(dimensions);
    for (const word of contentWords(text)) {
      const row = this.rowOf(word);
      if (row < 0) continue;
      const weight = row / (row + halfWeightRank);
      for (let i = 0; i < dimensions; i++) sum[i] += weight * rows[row * dimensions + i];
    }
    return toUnit(sum);
  }
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function toUnit(vector: Float32Array): Float32Array | undefined {
  const length = Math.sqrt(dot(vector, vector));
  return length > 0 ? vector.map((value) => value / length) : undefined;
}

let loaded: WordVectors | undefined;

export function wordVectors(): WordVectors {
  return (loaded ??= new WordVectors(fs.readFileSync(assetPath('word-vectors.bin'))));
}

/** The cosine of two texts, from -1 to 1; 0 if either has no known word. */
export function similarity(a: string, b: string): number {
  const [first, second] = [wordVectors().embed(a), wordVectors().embed(b)];
  return first && second ? dot(first, second) : 0;
}

/** The cosine of two lower-case words; 0 if either is unknown. Above 0.6 they are usually related. */
export function wordSimilarity(a: string, b: string): number {
  const vectors = wordVectors();
  const [first, second] = [vectors.rowOf(a), vectors.rowOf(b)];
  return first < 0 || second < 0 ? 0 : vectors.closeness(first, second);
}
