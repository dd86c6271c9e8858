/** What each signal counts for in a search. docs/search.md has what each adds; zero turns one off. */
export const searchWeights = {
  /** A term in these fields, against one in the body. */
  name: 6,
  owner: 1.5,
  summary: 3,
  /** BM25's k1: how soon repeats stop counting. */
  saturation: 2,
  /** Two neighbouring words of the query found as one name. */
  phrase: 0.4,
  thesaurus: 1,
  /** Longer, shorter and respelled forms of a word. */
  spelling: 0.6,
  /** A word's nearest neighbours by vector. */
  neighbours: 0.6,
  /** The query's vector against that of a name. */
  meaning: 0.2,
  /** How well the rest of the symbol's file matches. */
  file: 0.2,
  /** How much of a symbol's name the query accounts for. */
  coverage: 0.2,
  centrality: 0.04,
  /** Fields and variables rank below functions and types. */
  kind: 0.3,
  /** Tests and generated code rank below implementations. */
  role: 0.5,
};

export type SearchWeights = typeof searchWeights;
