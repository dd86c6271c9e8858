/** Finds the engineering concerns that a text is about, and those that come with them. */
import { splitWords } from '../../search/words';
import type { Concepts } from './concept';
import { dataConcepts } from './data';
import { interfaceConcepts } from './interfaces';
import { practiceConcepts } from './practice';
import { serviceConcepts } from './services';

export const concepts: Concepts = { ...serviceConcepts, ...dataConcepts, ...interfaceConcepts, ...practiceConcepts };

export interface Mention {
  concept: string;
  /** As the table writes it. */
  phrase: string;
  isCue: boolean;
}

export const itemsOf = (list = ''): string[] => list.split(/\s*,\s*/).filter(Boolean);

/** Phrases run together, so that `HttpClient`, `httpclient` and "HTTP client" are one. */
let byPhrase: Map<string, Mention[]> | undefined;
const maxPhraseWords = 4;

function buildTable(): Map<string, Mention[]> {
  const table = new Map<string, Mention[]>();
  for (const [concept, { words, cues }] of Object.entries(concepts)) {
    for (const [list, isCue] of [
      [words, false],
      [cues, true],
    ] as const) {
      for (const phrase of itemsOf(list)) {
        const key = splitWords(phrase).join('');
        table.set(key, [...(table.get(key) ?? []), { concept, phrase, isCue }]);
      }
    }
  }
  return table;
}

/** Only inflections are undone. A stemmer would take "accessibility" for "access" and "settings" for "set". */
function baseForms(word: string): string[] {
  const root = /^(.{3,}?)(?:e?s|ed|ing)$/.exec(word)?.[1];
  if (!root) return [word];
  const forms = [word, root, `${root}e`, root.replace(/i$/, 'y'), root.replace(/(.)\1$/, '$1')];
  return [...new Set(forms)];
}

export function mentionsIn(text: string): Mention[] {
  const table = (byPhrase ??= buildTable());
  const words = splitWords(text).filter((word) => !/^(?:a|an|the|s)$/.test(word));
  const found = new Set<Mention>();
  words.forEach((_, start) => {
    let heads = [''];
    for (const word of words.slice(start, start + maxPhraseWords)) {
      heads = heads.flatMap((head) => baseForms(word).map((form) => head + form));
      for (const phrase of heads) for (const mention of table.get(phrase) ?? []) found.add(mention);
    }
  });
  return [...found];
}
