import type { Check } from './check-format';
import type { Nesting } from './nesting';

/** Where a rule applies. Its repositories, folder and globs must all hold. */
export interface Scope {
  /** Globs of repository names; undefined for the repository that holds the rule. */
  repos?: string[];
  /** Relative to the repository, with a slash at the end; empty for all of it. */
  folder: string;
  /** Relative to `folder`; none for every file. */
  globs: string[];
  /** For a rule file above the opened folder: the absolute top of its checkout, which then stands for its repository. */
  checkout?: string;
  nesting?: Nesting;
  /** Its agent loads the file only for a task that fits its description, or that mentions it by name. */
  onRequest?: { by: 'description' | 'name'; name: string };
}

export interface Rule {
  /** The `repo/path` of the file that states it. */
  key: string;
  repo: string;
  path: string;
  line: number;
  endLine: number;
  /** As it is handed over: with its sub-items and examples. */
  text: string;
  /** Without the examples. */
  prose: string;
  /** Outermost first. */
  headings: string[];
  /** What its file says of itself: its name and its `description`. */
  topic: string;
  scope: Scope;
  checks: Check[];
}

/** The name under which a rule is listed and can be asked for. */
export const sectionOf = (rule: Rule): string =>
  rule.headings.at(-1) ?? rule.path.slice(rule.path.lastIndexOf('/') + 1);

/** Under a heading of that name at any level; failing that, under one that holds the words, or in such a file. */
export function inSection(rules: Rule[], section: string): Rule[] {
  const wanted = section.trim().toLowerCase();
  const namesOf = (rule: Rule): string[] =>
    [...rule.headings, sectionOf(rule), rule.key].map((name) => name.toLowerCase());
  const exact = rules.filter((rule) => namesOf(rule).includes(wanted));
  return exact.length > 0 ? exact : rules.filter((rule) => namesOf(rule).some((name) => name.includes(wanted)));
}
