import type { SymbolIndex } from './symbol-index';
import { isIndexed } from './term-scanner';
import { stemTerm, wordTerm, type Term } from './terms';
import { relatedTerms } from './thesaurus';
import type { Vocabulary } from './vocabulary';
import type { SearchWeights } from './weights';
import { wordVectors } from './word-vectors';
import { splitWords, stem } from './words';

/** One thing that a query asks for. A symbol scores by the best of the terms that it holds. */
export interface Concept {
  /** As the query wrote it. */
  word: string;
  weight: number;
  term: Term;
  /** The query wrote it as one name of several words. */
  isIdentifier?: boolean;
  /** Other terms that may stand for it, each with how well. */
  standIns: Map<Term, number>;
}

export interface Passage {
  text: string;
  weight: number;
  /** Also look for related words. That costs time, and in a long text adds more noise than sense. */
  expand: boolean;
}

/** Bounds the time that a pasted log or file can take. */
const maxConcepts = 400;
const maxExpandedWords = 24;
const standInsOfEachSort = 6;
/** Each repeat of a word adds less: its weight grows as this power of its count. */
const repeatPower = 0.6;

const commonRank = 1000;

export interface Lexicon {
  index: SymbolIndex;
  vocabulary: Vocabulary;
}

export function conceptsOf(passages: Passage[], lexicon: Lexicon, weights: SearchWeights): Concept[] {
  const concepts = new Map<Term, Concept>();
  const expanded = new Set<Concept>();
  const worthOf = (word: string): number => 1 - weights.commonWords * (1 - wordVectors().rarityOf(word, commonRank));
  const add = (word: string, weight: number): Concept => {
    const term = wordTerm(word);
    const concept = concepts.get(term) ?? { word, weight: 0, term, standIns: new Map() };
    concepts.set(term, concept);
    concept.weight = (concept.weight ** (1 / repeatPower) + weight ** (1 / repeatPower)) ** repeatPower;
    return concept;
  };
  for (const { text, weight, expand } of passages) {
    const identifiers = (text.match(/[\p{L}\p{N}\p{M}_]+/gu) ?? []).map(splitWords);
    for (const words of identifiers) {
      if (words.length > 1) add(words.join(''), weight).isIdentifier = true;
      for (const word of words.filter(isIndexed)) {
        const concept = add(word, (weight * worthOf(word)) / Math.sqrt(words.length));
        if (!expand || expanded.has(concept) || expanded.size >= maxExpandedWords) continue;
        expanded.add(concept);
        addStandIns(concept, lexicon, weights);
      }
    }
    if (!expand) continue;
    const words = identifiers.flat().slice(0, 2 * maxExpandedWords);
    for (let i = 1; i < words.length; i++) {
      const pair = [words[i - 1], words[i]];
      const related = relatedTerms(pair.join(' '));
      if (related.length === 0 && (!pair.every(isIndexed) || concepts.has(wordTerm(pair.join(''))))) continue;
      const concept = add(
        pair.join(''),
        weight * (related.length > 0 ? 1 : weights.phrase * worthOf(pair[0]) * worthOf(pair[1])),
      );
      for (const other of related) offer(concept, stemTerm(other.term), other.weight * weights.thesaurus);
    }
  }
  const weighted = [...concepts.values()].filter((concept) => concept.weight > 0);
  return weighted.sort((a, b) => b.weight - a.weight).slice(0, maxConcepts);
}

function offer({ term, standIns }: Concept, other: Term, weight: number): void {
  if (other !== term && weight > (standIns.get(other) ?? 0)) standIns.set(other, weight);
}

function addStandIns(concept: Concept, { index, vocabulary }: Lexicon, weights: SearchWeights): void {
  const { word } = concept;
  for (const { term, weight } of relatedTerms(word)) offer(concept, stemTerm(term), weight * weights.thesaurus);
  if (!/^\p{Ll}{3,40}$/u.test(word)) return;
  const isUsed = index.has(concept.term);
  const root = word.startsWith(stem(word)) ? stem(word) : word;
  const forms = root.length >= 4 || !isUsed ? vocabulary.completions(root, standInsOfEachSort) : [];
  // The stemmer keeps "parser" apart from "parse".
  forms.push(word.replace(/(?<=.{4})(ers?|ors?|able)$/, 'ing'));
  if (!isUsed && wordVectors().rowOf(word) < 0) {
    forms.push(...vocabulary.corrections(word, standInsOfEachSort), ...partsOf(word, index));
  }
  for (const form of forms) offer(concept, wordTerm(form), weights.spelling);
}

/** The two known words that an unknown one is made of, if there are such. */
function partsOf(word: string, index: SymbolIndex): string[] {
  for (let cut = word.length - 3; cut >= 3; cut--) {
    const parts = [word.slice(0, cut), word.slice(cut)];
    if (parts.every((part) => index.has(wordTerm(part)))) return parts;
  }
  return [];
}
