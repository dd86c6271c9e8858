/** What each rule says, prepared once for all tasks. */
import MiniSearch from 'minisearch';
import { relatedTerms } from '../search/thesaurus';
import { contentWords, stem, termsOf } from '../search/words';
import { mentionsIn } from './concepts';
import type { Rule } from './rule';

/** How much a concern counts for a rule by where it is named. */
const places = { prose: 1, heading: 0.55, examples: 0.3, topic: 0.3 };
const maxQueryWords = 80;
/** Verbs with which any task starts. */
const taskVerbs = new Set(
  termsOf('add new make use get let want need change update implement create write support show allow'),
);

export interface RuleProfile {
  rule: Rule;
  /** By concept, from 0 to 1. */
  about: Map<string, number>;
  /** What it writes as code, such as `httpx.JSON` and `pkg/svcclient`. */
  names: string[];
}

export interface WordMatch {
  /** About 1 for a few rare words in common. */
  score: number;
  words: string[];
}

export const codeSpansOf = (prose: string): string[] => [...prose.matchAll(/`([^`\n]+)`/g)].map(([, span]) => span);

function profileOf(rule: Rule): RuleProfile {
  const about = new Map<string, number>();
  const texts = {
    prose: rule.prose,
    heading: rule.headings.slice(rule.headings.length > 1 ? 1 : 0).join(', '),
    examples: rule.text.slice(rule.prose.length),
    topic: rule.topic,
  };
  for (const place of Object.keys(places) as (keyof typeof places)[]) {
    const counts = new Map<string, number>();
    for (const { concept, isCue } of mentionsIn(texts[place])) {
      if (!isCue) counts.set(concept, (counts.get(concept) ?? 0) + 1);
    }
    for (const [concept, count] of counts) {
      const [known, strength] = [about.get(concept) ?? 0, places[place] * (1 - 0.3 ** count)];
      about.set(concept, known + (1 - known) * strength);
    }
  }
  const names = codeSpansOf(rule.prose).flatMap(
    (span) => /^[@<]?[\w$./-]{3,}/.exec(span)?.[0].replace(/^<|[./]$/, '') ?? [],
  );
  return { rule, about, names };
}

export class RuleIndex {
  readonly profiles: RuleProfile[];
  private readonly words = new MiniSearch({
    fields: ['prose', 'heading'],
    tokenize: termsOf,
    processTerm: (term) => term,
  });

  constructor(rules: Rule[]) {
    this.profiles = rules.map(profileOf);
    this.words.addAll(rules.map(({ prose, headings }, id) => ({ id, prose, heading: headings.at(-1) ?? '' })));
  }

  /** BM25 for each rule, a synonym standing in for a word at a discount. */
  wordMatches(task: string): WordMatch[] {
    const matches = this.profiles.map((): WordMatch => ({ score: 0, words: [] }));
    const rarest = Math.log(1 + matches.length);
    const byTerm = new Map(contentWords(task).map((word) => [stem(word), word]));
    for (const [own, word] of [...byTerm].filter(([term]) => !taskVerbs.has(term)).slice(0, maxQueryWords)) {
      const best = new Map<number, number>();
      for (const { term, weight } of [{ term: own, weight: 1 }, ...relatedTerms(word)]) {
        for (const { id, score } of this.words.search(term, {
          tokenize: (whole) => [whole],
          boost: { heading: 0.4 },
        })) {
          best.set(id, Math.max(best.get(id) ?? 0, score * weight * weight));
        }
      }
      for (const [id, score] of best) {
        matches[id].score += score / (3 * rarest);
        matches[id].words.push(word);
      }
    }
    return matches;
  }
}
