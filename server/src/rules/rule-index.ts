/** What each rule says, prepared once for all tasks. */
import { smallIndex, type TermSearch } from '../search/small-index';
import { relatedTerms } from '../search/thesaurus';
import { wordVectors } from '../search/word-vectors';
import { contentWords, stem, termsOf } from '../search/words';
import { mentionsIn } from './concepts';
import type { Rule } from './rule';
import { roleOf } from './touched';

/** How much a concern counts for a rule by where it is named. */
const places = { prose: 1, heading: 0.55, examples: 0.3, topic: 0.3 };
/** Few rules make every word look rare, so a word of this rank in English at large counts half. */
const halfWeightRank = 600;
/** One mention leaves this much doubt that a rule is about a concern. */
const doubtPerMention = 0.3;
const maxQueryWords = 80;
/** Verbs with which any task starts. */
const taskVerbs = new Set(
  termsOf('add new make use get let want need change update implement create write support show allow'),
);

/** The stems that say what a task or a description is about. */
export const topicalTerms = (text: string): string[] => termsOf(text).filter((term) => !taskVerbs.has(term));

export interface RuleProfile {
  rule: Rule;
  /** By concept, from 0 to 1. */
  about: Map<string, number>;
  /** What it writes as code, such as `httpx.JSON` and `pkg/svcclient`. */
  names: string[];
  terms: Set<string>;
}

export interface WordMatch {
  /** About 1 for a few rare words in common. */
  score: number;
  words: string[];
}

export const codeSpansOf = (prose: string): string[] => [...prose.matchAll(/`([^`\n]+)`/g)].map(([, span]) => span);

/** The words of a link's address are not the rule's. */
const withoutAddresses = (prose: string): string => prose.replace(/\]\([^()\s]*\)|\bhttps?:\/\/\S+/g, ' ');

function profileOf(rule: Rule): RuleProfile {
  const about = new Map<string, number>();
  const texts = {
    prose: withoutAddresses(rule.prose),
    heading: rule.headings.slice(rule.headings.length > 1 ? 1 : 0).join(', '),
    examples: rule.text.slice(rule.prose.length),
    topic: [rule.topic, rule.scope.folder, ...rule.scope.globs.map(roleOf)].join(', '),
  };
  for (const place of Object.keys(places) as (keyof typeof places)[]) {
    for (const { concept, isCue, sureness } of mentionsIn(texts[place])) {
      const known = about.get(concept) ?? 0;
      if (!isCue) about.set(concept, known + (1 - known) * places[place] * sureness * (1 - doubtPerMention));
    }
  }
  // A rule that mentions many things is less about each.
  const breadth = Math.max(
    1,
    [...about.values()].reduce((sum, strength) => sum + strength * strength, 0),
  );
  for (const [concept, strength] of about) about.set(concept, strength / breadth ** 0.25);
  const names = codeSpansOf(rule.prose).flatMap(
    (span) => /^[@<]?[\w$./-]{3,}/.exec(span)?.[0].replace(/^<|[./]$/, '') ?? [],
  );
  return { rule, about, names, terms: new Set(termsOf(texts.prose)) };
}

export class RuleIndex {
  readonly profiles: RuleProfile[];
  private readonly search: TermSearch;

  constructor(rules: Rule[]) {
    this.profiles = rules.map(profileOf);
    const texts = rules.map(({ prose, headings }) => ({
      prose: withoutAddresses(prose),
      heading: headings.at(-1) ?? '',
    }));
    this.search = smallIndex(texts, ['prose', 'heading']);
  }

  /** BM25 for each rule, a synonym standing in for a word at a discount. */
  wordMatches(task: string): WordMatch[] {
    const matches = this.profiles.map((): WordMatch => ({ score: 0, words: [] }));
    const rarest = Math.log(1 + matches.length);
    const byTerm = new Map(contentWords(task).map((word) => [stem(word), word]));
    for (const [own, word] of [...byTerm].filter(([term]) => !taskVerbs.has(term)).slice(0, maxQueryWords)) {
      const best = new Map<number, number>();
      for (const { term, weight } of [{ term: own, weight: 1 }, ...relatedTerms(word)]) {
        for (const { id, score } of this.search(term, { boost: { heading: 0.4 } }))
          best.set(id, Math.max(best.get(id) ?? 0, score * weight * weight));
      }
      const rarity = wordVectors().rarityOf(word, halfWeightRank);
      for (const [id, score] of best) {
        matches[id].score += (rarity * score) / (3 * rarest);
        matches[id].words.push(word);
      }
    }
    return matches;
  }
}
