import { mix } from '../facts/hash';
import type { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { Column } from '../graph/symbol-table';
import type { Term } from './terms';

export interface SegmentFile {
  key: string;
  /** See `fingerprintOf`. */
  fingerprint: string;
  /** The file's symbols are the documents from here on, in order. */
  firstDocument: number;
  /** The length of its text. */
  size: number;
}

/** The immutable postings of some files. */
export interface Segment {
  files: SegmentFile[];
  /** By document; see `packLengths`. */
  lengths: Int32Array;
  /** Sorted. */
  terms: Uint32Array;
  /** The postings of `terms[i]` run from `starts[i]` to `starts[i + 1]`. */
  starts: Uint32Array;
  /** Pairs of variable-length integers: the step from the previous document, and the counts. */
  postings: Uint8Array;
  /** Its vocabulary, a word a line. */
  words: string;
}

/** Equal while a file has the same text and the same symbols, which a new extractor may change. */
export function fingerprintOf(graph: Graph, file: SourceFile): string {
  let layout = 0;
  for (const symbol of file.symbols) {
    layout = mix(mix(layout, graph.symbols.get(symbol, Column.DocStart)), graph.symbols.get(symbol, Column.End));
  }
  return `${file.hash}:${layout.toString(36)}`;
}

/** The position of a term in `segment.terms`, or -1. */
export function findTerm({ terms }: Segment, term: Term): number {
  let low = 0;
  for (let high = terms.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (terms[middle] < term) low = middle + 1;
    else high = middle;
  }
  return terms[low] === term ? low : -1;
}
