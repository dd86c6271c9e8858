/** Rules for other tools and for the editor. The rule reader loads on first use, since it brings two parsers with it. */
import type { ListedRule, MatchedRule, RuleProblem, Violation } from '../protocol/tools/rules';
import type { Codebase } from '../resolve/codebase';
import { packOf } from '../workspace/repositories';
import type { Findings, ForbiddenImport } from './enforce';
import type { Work } from './match';
import { sectionOf, type Rule } from './rule';
import { hasRuleFiles } from './rule-files';

const unaskedRuleCount = 4;

export const listed = (rule: Rule): ListedRule => ({
  text: rule.text,
  repo: rule.repo,
  path: rule.path,
  line: rule.line,
  heading: sectionOf(rule),
  checked: rule.checks.length > 0,
});

/** For an answer that was not asked for rules: only those that clearly bear on the work, best first. */
export async function rulesFor(codebase: Codebase, work: Work & { limit?: number }): Promise<MatchedRule[]> {
  if (!hasRuleFiles(codebase)) return [];
  const { matchRules, thresholds } = await import('./match');
  const { chosen } = matchRules(codebase, work, work.limit ?? unaskedRuleCount, thresholds.strict);
  return chosen.map(({ rule, why }) => ({ ...listed(rule), why }));
}

async function findingsOf(codebase: Codebase, keys?: Iterable<string>): Promise<Findings | undefined> {
  if (!hasRuleFiles(codebase)) return undefined;
  const [{ rulebookOf }, { enforce }] = await Promise.all([import('./rulebook'), import('./enforce')]);
  const { graph } = codebase;
  const files = keys ? [...new Set(keys)].flatMap((key) => graph.file(key) ?? []) : graph.files();
  return enforce(codebase, rulebookOf(codebase).rules, files);
}

/** In the files with these keys, or in all. */
export const violationsOf = async (codebase: Codebase, keys?: Iterable<string>): Promise<Violation[]> =>
  (await findingsOf(codebase, keys))?.violations ?? [];

export const forbiddenImportsOf = async (codebase: Codebase): Promise<ForbiddenImport[]> =>
  (await findingsOf(codebase))?.imports ?? [];

/** What is wrong in the rule files themselves. It may read all source, so an editor should ask only after a pause. */
export async function ruleProblemsOf(codebase: Codebase): Promise<RuleProblem[]> {
  if (!hasRuleFiles(codebase)) return [];
  const [{ rulebookOf }, { emptyChecks }, { outdatedRules }] = await Promise.all([
    import('./rulebook'),
    import('./empty-checks'),
    import('./outdated'),
  ]);
  const book = rulebookOf(codebase);
  const [rules, descriptions] = [book.rules, book.descriptions].map((some) =>
    some.filter(({ repo }) => !packOf(codebase.repositories, repo)),
  );
  const all = [
    ...book.problems,
    ...emptyChecks(codebase, rules),
    ...outdatedRules(codebase, [...rules, ...descriptions]),
  ];
  return [...new Map(all.map((problem) => [JSON.stringify(problem), problem])).values()];
}
