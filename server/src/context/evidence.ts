import type { SymbolRef } from '../graph/model';

/** A sign that a task concerns a symbol, or with a file's module, that file. */
export interface Evidence {
  symbol: SymbolRef;
  /** About 1 for a sign that leaves no doubt. */
  strength: number;
  /** A few words for the reader; empty where the matching words say it better. */
  why: string;
  /** The line that it points at. */
  line?: number;
}
