import MiniSearch, { type SearchOptions } from 'minisearch';
import { termsOf } from './words';

/** Takes a stem, and gives the documents that have it, each by its position and with its BM25 score. */
export type TermSearch = (term: string, options?: SearchOptions) => { id: number; score: number }[];

/** For a few short documents, such as rules and memories. It keeps their terms as text, so it can match loosely. */
export function smallIndex<Field extends string>(documents: Record<Field, string>[], fields: Field[]): TermSearch {
  const index = new MiniSearch({ fields, tokenize: termsOf, processTerm: (term) => term });
  index.addAll(documents.map((document, id) => ({ ...document, id })));
  return (term, options) => index.search(term, { ...options, tokenize: (whole) => [whole] });
}
