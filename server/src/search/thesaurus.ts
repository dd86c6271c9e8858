import { abbreviations, synonyms } from './thesaurus-entries';
import { stem } from './words';

export interface RelatedTerm {
  /** A stem. */
  term: string;
  /** How far it can stand in for the word asked about, from 0 to 1. */
  weight: number;
}

const abbreviationWeight = 0.9;
const synonymWeight = 0.6;
const inheritedShare = 0.7;

let table: Map<string, Map<string, number>> | undefined;

function buildTable(): Map<string, Map<string, number>> {
  const related = new Map<string, Map<string, number>>();
  const addGroups = (entries: string, weight: number): void => {
    for (const group of entries.trim().split(/\s*[;\n]\s*/)) {
      const members = group.split(' ').map((member) => member.split('-'));
      for (const member of members) {
        const key = member.map(stem).join(' ');
        const others = related.get(key) ?? new Map<string, number>();
        related.set(key, others);
        // Code writes a phrase as one name, and the index holds such a name as one term.
        for (const term of members.map((other) => stem(other.join('')))) {
          if (term !== key) others.set(term, Math.max(weight, others.get(term) ?? 0));
        }
      }
    }
  };
  addGroups(abbreviations, abbreviationWeight);
  const spellings = [...related].map(([key, others]) => ({ key, others: [...others.keys()] }));
  addGroups(synonyms, synonymWeight);
  // Another spelling of a word has that word's synonyms: "dir" is a folder, and "vertices" are nodes.
  const inherited = spellings.map(({ key, others }) => ({
    key,
    terms: others.flatMap((other) => [...(related.get(other) ?? [])]),
  }));
  for (const { key, terms } of inherited) {
    for (const [term, weight] of terms) {
      if (weight === synonymWeight && term !== key && !related.get(key)?.has(term))
        related.get(key)?.set(term, weight * inheritedShare);
    }
  }
  return related;
}

/** What programmers also write for a lower-case word, or for a phrase such as "shut down". */
export function relatedTerms(wordOrPhrase: string): RelatedTerm[] {
  const related = (table ??= buildTable()).get(wordOrPhrase.split(' ').map(stem).join(' '));
  return [...(related ?? [])].map(([term, weight]) => ({ term, weight }));
}
