import { hashText } from '../facts/hash';
import { foldName, stem } from './words';

/** The index keeps a term as a 32-bit hash, so that it loads without decoding any strings. */
export type Term = number;

export const stemTerm = (stemmed: string): Term => hashText(stemmed);

/** A lower-case word, or the words of a name run together. */
export const wordTerm = (word: string): Term => stemTerm(stem(word));

/** Held only by the symbols that have this whole name, whatever its case and separators. */
export const nameTerm = (name: string): Term => foldedNameTerm(foldName(name));
export const foldedNameTerm = (folded: string): Term => hashText(`=${folded}`);

/** A posting's counts: how often a symbol has the term in each field. Each value is one occurrence in its field. */
export const Field = {
  Name: 1,
  /** The names of the enclosing type and of the file; for a module, its folders. */
  Owner: 2,
  /** The start of the doc comment. */
  Summary: 4,
  Body: 16,
} as const;
export type Field = (typeof Field)[keyof typeof Field];

export const summaryCount = (counts: number): number => (counts >> 2) & 3;
export const bodyCount = (counts: number): number => counts >> 4;

export function withOccurrence(counts: number, field: Field): number {
  if (field === Field.Body || (field === Field.Summary && summaryCount(counts) < 3)) return counts + field;
  return field === Field.Summary ? counts : counts | field;
}

/** The number of terms in a symbol's fields, in one integer. */
export const packLengths = (name: number, summary: number, body: number): number =>
  Math.min(name, 31) | (Math.min(summary, 127) << 5) | (Math.min(body, 0x7ffff) << 12);
export const nameLength = (lengths: number): number => lengths & 31;
export const summaryLength = (lengths: number): number => (lengths >> 5) & 127;
export const bodyLength = (lengths: number): number => lengths >> 12;
