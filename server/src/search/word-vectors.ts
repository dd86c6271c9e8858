import fs from 'node:fs';
import { assetPath } from '../workspace/assets';

const formatVersion = 1;
const headerBytes = 12;
/** Rows are unit vectors times this. */
const rowScale = 127;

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

  /** From 0 for the commonest English word to 1 for an unknown one. The word at `halfRank` has one half. */
  rarityOf(word: string, halfRank: number): number {
    const rank = this.rowOf(word);
    return rank < 0 ? 1 : rank / (rank + halfRank);
  }

  /** The cosine of two rows. */
  closeness(a: number, b: number): number {
    const { rows, dimensions } = this;
    let sum = 0;
    for (let i = a * dimensions, j = b * dimensions, end = i + dimensions; i < end; i++, j++)
      sum = (sum + Math.imul(rows[i], rows[j])) | 0;
    return sum / (rowScale * rowScale);
  }
}

let loaded: WordVectors | undefined;

export function wordVectors(): WordVectors {
  return (loaded ??= new WordVectors(fs.readFileSync(assetPath('word-vectors.bin'))));
}
