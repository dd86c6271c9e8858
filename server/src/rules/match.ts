/** Chooses the few rules that a piece of work needs. */
import type { SymbolRef } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { termsOf } from '../search/words';
import { concernsOf, type Concern } from './concerns';
import { mentionsIn } from './concepts';
import type { Rule } from './rule';
import { RuleIndex, topicalTerms, type RuleProfile, type WordMatch } from './rule-index';
import { rulesOf } from './rulebook';
import { appliesTo, describeScope, isNarrow, servedPlaces, servesRepository } from './scope';
import { touchedAt, type Touched } from './touched';

export interface Work {
  task?: string;
  /** The `repo/path` of files or folders that will be touched. They need not exist. */
  paths?: string[];
  symbols?: SymbolRef[];
  /** Files that may be touched. They rule nothing out. */
  likelyPaths?: string[];
}

export interface Choice {
  rule: Rule;
  why: string;
}

/** How good a rule must be to be given, unless it has much of the task's wording. */
export interface Threshold {
  score: number;
  /** The same where paths are given, which rule much out by themselves. */
  scoreWithPaths: number;
  /** What the rule must get from its best concern alone, since words are often shared by chance. */
  concern: number;
  /** Whether files that may be touched raise concerns, as those that will be touched do. */
  trustsLikelyPaths: boolean;
}

export const thresholds = {
  /** For a reader who asked for rules. */
  lenient: { score: 0.3, scoreWithPaths: 0.2, concern: 0, trustsLikelyPaths: true },
  /** For one who asked for something else. */
  strict: { score: 0.75, scoreWithPaths: 0.7, concern: 0.35, trustsLikelyPaths: false },
} satisfies Record<string, Threshold>;

const weights = { words: 0.7, uses: 0.3, scope: 0.2, section: 0.3 };
/** A rule with less than this share of the best one's score is left out. */
const minShareOfBest = 0.4;
/** A longer task meets more rules by chance, so beyond so many distinct words each counts less, down to a floor. */
const shortTaskTerms = 7;
const lengthExponent = 0.7;
const minWordWeight = 0.4;
/** Of a task's words, so many are not in a rule by chance. */
const minSharedWording = 0.5;
/** A rule with this share of its words in a chosen one says the same again. */
const repeatedShare = 0.85;
/** A rule for other files than the given ones, where the task speaks of such files; and one whose files are unknown. */
const elsewhere = 0.75;
const unknownPlace = 0.8;
const guessCertainty = 0.5;
/** What is left of a concern once a rule about it is chosen, so that one concern does not take every place. */
const leftAfterChoice = 0.7;
/** A rule's further concerns count for less than its best one. */
const furtherConcern = 0.4;
/** A weaker sign is not named as a second reason. */
const minReason = 0.15;

interface Candidate {
  profile: RuleProfile;
  /** Multiplies the score. */
  fit: number;
  sharesWording: boolean;
  /** What does not depend on the other choices. */
  fixed: { score: number; why: string }[];
}

const indexes = new WeakMap<Rule[], RuleIndex>();

/** `applicable` are all the rules that could have been chosen. */
export function matchRules(
  codebase: Codebase,
  work: Work,
  limit: number,
  threshold: Threshold = thresholds.lenient,
): { chosen: Choice[]; applicable: Rule[] } {
  const task = work.task?.slice(0, 4000) ?? '';
  const given = touchedAt(codebase, work.paths ?? [], work.symbols ?? []);
  const touched = [...given, ...touchedAt(codebase, work.likelyPaths ?? [], [], guessCertainty)];
  // Files that a search found speak for a pack only if nothing was given.
  const rules = rulesOf(
    codebase,
    (given.length > 0 ? given : touched).map(({ repo }) => repo),
  );
  if (rules.length === 0) return { chosen: [], applicable: [] };
  const index = indexes.get(rules) ?? new RuleIndex(rules);
  indexes.set(rules, index);
  const taskTerms = new Set(termsOf(task));
  const wordWeight = Math.max(minWordWeight, Math.min(1, (shortTaskTerms / taskTerms.size) ** lengthExponent));
  const wordMatches = index.wordMatches(task).map(({ score, words }) => ({ score: score * wordWeight, words }));
  const isLoaded = loadTest(task);
  const candidates = index.profiles.flatMap((profile, i): Candidate[] => {
    const fit = isLoaded(profile.rule) ? fitOf(profile.rule, touched, taskTerms) : 0;
    const sharesWording = wordMatches[i].words.length >= Math.max(2, taskTerms.size * minSharedWording);
    return fit > 0 ? [{ profile, fit, sharesWording, fixed: fixedSigns(profile, wordMatches[i], touched) }] : [];
  });
  const concerns = concernsOf(task, threshold.trustsLikelyPaths ? touched : given, wordWeight);
  const needed = given.length > 0 ? { ...threshold, score: threshold.scoreWithPaths } : threshold;
  return {
    chosen: choose(candidates, concerns, limit, needed),
    applicable: candidates.map(({ profile }) => profile.rule),
  };
}

/** Whether its own agent would load a rule's file for this task. */
function loadTest(task: string): (rule: Rule) => boolean {
  const mentions = task.toLowerCase().match(/[@#][\w-]+|(?<![\w-])[\w-]+\.mdc?\b/g) ?? [];
  const names = new Set(mentions.map((one) => one.replace(/^[@#]|\.mdc?$/g, '')));
  const subjects = new Set([...topicalTerms(task), ...mentionsIn(task).map(({ concept }) => concept)]);
  const fitting = new Map<string, boolean>();
  return ({ scope: { onRequest }, topic }) => {
    if (!onRequest || names.has(onRequest.name.toLowerCase())) return true;
    if (onRequest.by === 'name') return false;
    if (!fitting.has(topic)) {
      const own = [
        ...topicalTerms(topic),
        ...mentionsIn(topic).flatMap(({ concept, isCue }) => (isCue ? [] : concept)),
      ];
      fitting.set(
        topic,
        own.some((subject) => subjects.has(subject)),
      );
    }
    return fitting.get(topic) === true;
  };
}

function fitOf(rule: Rule, touched: Touched[], taskTerms: Set<string>): number {
  const given = touched.filter(({ certainty }) => certainty === 1);
  if (touched.some((file) => appliesTo(rule, file) || isFolderAround(rule, file))) return 1;
  const { folder, globs } = rule.scope;
  const isServed = (file: Touched): boolean => servesRepository(rule, file.repo);
  const ownWords = [touched.some(isServed) ? '' : rule.repo, folder.split('/').at(-2) ?? '', ...globs, rule.topic];
  const isSpokenOf = termsOf(ownWords.join(' ')).some((term) => taskTerms.has(term));
  if (given.length > 0) return isSpokenOf ? elsewhere : 0;
  return isSpokenOf || (!isNarrow(rule.scope) && touched.length === 0) ? 1 : unknownPlace;
}

/** A folder was given, and the rule's files may be in it. */
function isFolderAround(rule: Rule, given: Touched): boolean {
  if (/\.\w+$/.test(given.path)) return false;
  const { folder, globs } = rule.scope;
  const fixedStarts = (globs.length > 0 ? globs : ['']).map(
    (glob) => folder + (glob.includes('/') ? glob : '').split(/[*{?[]/)[0],
  );
  return servedPlaces(rule, given)
    .map(({ path }) => path.replace(/(?<=[^/])$/, '/'))
    .some((path) => fixedStarts.some((start) => start.startsWith(path) || path.startsWith(start)));
}

function fixedSigns({ rule, names }: RuleProfile, words: WordMatch, touched: Touched[]): Candidate['fixed'] {
  const signs: Candidate['fixed'] = [];
  if (words.score > 0) {
    const why = `shares ${words.words
      .slice(0, 3)
      .map((word) => `"${word}"`)
      .join(', ')} with the task`;
    signs.push({ score: weights.words * Math.min(words.score, 1.5), why });
  }
  const inScope = isNarrow(rule.scope) ? touched.find((file) => appliesTo(rule, file)) : undefined;
  if (inScope) signs.push({ score: weights.scope * inScope.certainty, why: `applies to ${describeScope(rule.scope)}` });
  for (const file of touched) {
    const name = names.find((one) => usesName(file.uses, one));
    if (name) return [...signs, { score: weights.uses * file.certainty, why: `${file.name} uses ${name}` }];
  }
  return signs;
}

/** `pkg/authz` and `authz.Require` are both met by a use of `authz/guard.Require`. */
function usesName(uses: readonly string[], name: string): boolean {
  const wanted = name.includes('/')
    ? name
        .replace(/\.\w+$/, '')
        .split('/')
        .slice(-1)
    : name.split('.');
  return uses.some((use) => wanted.every((step) => use.includes(step) && use.split(/[./]/).includes(step)));
}

function choose(candidates: Candidate[], concerns: Map<string, Concern>, limit: number, needed: Threshold): Choice[] {
  const left = new Map([...concerns].map(([concept, { weight }]) => [concept, weight]));
  const good = withSectionSigns(candidates, left)
    .map((candidate) => weigh(candidate, left))
    .filter(
      ({ candidate, met, score }) =>
        candidate.sharesWording || (score >= needed.score && (met[0]?.score ?? 0) >= needed.concern),
    );
  const least = minShareOfBest * good.reduce((best, { score }) => Math.max(best, score), 0);
  const waiting = new Set(good.flatMap(({ candidate, score }) => (score >= least ? candidate : [])));
  const chosen: Choice[] = [];
  while (chosen.length < limit && waiting.size > 0) {
    const { candidate, met } = Array.from(waiting, (one) => weigh(one, left)).reduce((a, b) =>
      b.score > a.score ? b : a,
    );
    waiting.delete(candidate);
    for (const other of waiting) if (repeats(other.profile, candidate.profile)) waiting.delete(other);
    for (const { concept, strength } of met) {
      left.set(concept, (left.get(concept) ?? 0) * (1 - (1 - leftAfterChoice) * strength));
    }
    const reasons = met
      .slice(0, 1)
      .map(({ concept, score }) => ({ score, why: `${concept}: ${concerns.get(concept)?.cause}` }));
    const strongest = [...reasons, ...candidate.fixed]
      .sort((a, b) => b.score - a.score)
      .filter(({ score }, i) => i === 0 || (i === 1 && score >= minReason));
    chosen.push({ rule: candidate.profile.rule, why: strongest.map(({ why }) => why).join('; ') });
  }
  return chosen;
}

/** Teams reword one rule in the files of their several agents. */
function repeats({ rule, terms }: RuleProfile, chosen: RuleProfile): boolean {
  if (rule.key === chosen.rule.key || rule.checks.length > 0 || terms.size === 0) return false;
  return [...terms].filter((term) => chosen.terms.has(term)).length >= terms.size * repeatedShare;
}

/** A rule whose neighbours under one heading bear on the task probably does too. */
function withSectionSigns(candidates: Candidate[], concerns: Map<string, number>): Candidate[] {
  const sections = new Map<string, { sum: number; count: number }>();
  const own = candidates.map((candidate) => {
    const { key, headings } = candidate.profile.rule;
    const name = [key, ...headings].join('\n');
    const section = sections.get(name) ?? { sum: 0, count: 0 };
    sections.set(name, section);
    section.sum += weigh(candidate, concerns).score;
    section.count++;
    return section;
  });
  return candidates.map((candidate, i) => {
    const score = (weights.section * own[i].sum) / (own[i].count + 1);
    return { ...candidate, fixed: [...candidate.fixed, { score, why: 'its section bears on the task' }] };
  });
}

function weigh(candidate: Candidate, left: Map<string, number>) {
  const met = [...candidate.profile.about]
    .map(([concept, strength]) => ({ concept, strength, score: strength * (left.get(concept) ?? 0) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  const byConcerns = met.reduce((sum, { score }, i) => sum + score * furtherConcern ** i, 0);
  return { candidate, met, score: candidate.fit * candidate.fixed.reduce((sum, { score }) => sum + score, byConcerns) };
}
