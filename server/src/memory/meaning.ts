/** Compares memories with a question, and with each other, by their words and what those mean. */
import { smallIndex } from '../search/small-index';
import { relatedTerms } from '../search/thesaurus';
import { wordVectors } from '../search/word-vectors';
import { contentWords, stem } from '../search/words';

/** Below this cosine, two words are no more alike than chance makes them. */
const relatedWordCosine = 0.55;
/** Only so many words of a long task are read. */
const maxQueryWords = 60;
const duplicateOverlap = 0.6;

export interface Relevance {
  /** From 0 to 1: the share of the question, rare words counting most, that the text answers. */
  coverage: number;
  /** The same share of the text's own words, which matters when the question is long. */
  focus: number;
  /** How many words of the question it has, or has close kin of. */
  words: number;
}

/** How well each text answers a question. A word is met by itself, a typo of it, a synonym, or a word near in meaning. */
export function relevanceOf(texts: string[], query: string): Relevance[] {
  const documents = texts.map((text) => ({ text }));
  const search = smallIndex(documents, ['text']);
  const having = (term: string, loose = false): number[] =>
    search(term, loose && term.length > 3 ? { prefix: true, fuzzy: 1 } : {}).map(({ id }) => id);
  const vectors = wordVectors();
  const rows = texts.map((text) => [...new Set(contentWords(text))].map((word) => vectors.rowOf(word)));
  const found = texts.map(() => ({ weight: 0, words: 0 }));
  let whole = 0;
  for (const word of [...new Set(contentWords(query))].slice(0, maxQueryWords)) {
    const row = vectors.rowOf(word);
    const strengths = rows.map((own) => {
      const cosine = row < 0 ? 0 : Math.max(0, ...own.map((other) => (other < 0 ? 0 : vectors.closeness(row, other))));
      return cosine < relatedWordCosine ? 0 : Math.min(0.7, 0.25 + (cosine - relatedWordCosine) * 1.6);
    });
    const meet = (ids: number[], strength: number): void =>
      ids.forEach((id) => (strengths[id] = Math.max(strengths[id], strength)));
    const exact = having(stem(word));
    meet(exact, 1);
    meet(having(stem(word), true), row < 0 ? 0.8 : 0.4);
    for (const { term, weight } of relatedTerms(word)) meet(having(term), weight);
    // A few memories say little about which words are common, so English at large has a say too.
    const rarity = (0.3 + 0.7 * vectors.rarityOf(word, 600)) * Math.log(1.5 + texts.length / (exact.length + 1));
    whole += rarity;
    strengths.forEach((strength, id) => {
      found[id].weight += rarity * strength;
      if (strength >= 0.55) found[id].words += strength;
    });
  }
  return found.map(({ weight, words }, id) => ({
    coverage: whole > 0 ? weight / whole : 0,
    focus: Math.min(1, words / Math.max(1, rows[id].length)),
    words,
  }));
}

/** Whether two texts say much the same. Contradictions count: they share their words, and one should go. */
export function isNearDuplicate(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => new Map(contentWords(text).map((word) => [stem(word), word])));
  const shared = [...first].filter(
    ([term, word]) => second.has(term) || relatedTerms(word).some((related) => second.has(related.term)),
  ).length;
  return shared > 0 && (2 * shared) / (first.size + second.size) >= duplicateOverlap;
}
