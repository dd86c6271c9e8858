import { repoOf } from '../../languages/kit/paths';
import { InputError } from '../../protocol/input-error';
import type { ToolAnswer } from '../../protocol/tool-definition';
import type { RuleProblem, RulesInput } from '../../protocol/tools/rules';
import type { Codebase } from '../../resolve/codebase';
import { listed, ruleProblemsOf } from '../../rules';
import { matchRules } from '../../rules/match';
import { keysOf } from '../../rules/paths';
import { inSection, sectionOf, type Rule } from '../../rules/rule';
import { rulebookOf, rulesOf } from '../../rules/rulebook';
import { appliesTo, describeScope } from '../../rules/scope';
import { indented, oneLine } from '../memory/render';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { ruleLine } from './render';

const defaultRuleCount = 8;
const maxSectionsNamed = 25;

export const noRules =
  'No rules were found. Clew reads AGENTS.md, CLAUDE.md, .github/copilot-instructions.md, *.instructions.md, .cursor/rules and .clew/rules.';

export const problemLine = ({ repo, path, line, severity, message }: RuleProblem): string =>
  oneLine(`${repo}/${path}:${line} ${severity}: ${message}`);

const itemOf = (text: string): string => `- ${indented(text).trimStart()}`;

function sectionCounts(rules: Rule[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const rule of rules) counts.set(sectionOf(rule), (counts.get(sectionOf(rule)) ?? 0) + 1);
  return [...counts];
}

function nameSections(rules: Rule[], most = maxSectionsNamed): string {
  const names = sectionCounts(rules).map(([name, count]) => `${oneLine(name)} (${count})`);
  return [...names.slice(0, most), ...(names.length > most ? [`${names.length - most} more`] : [])].join(', ');
}

/** A pack's rules count only when a path leads into it. */
const bookFor = (codebase: Codebase, paths: string[] = []) => ({
  ...rulebookOf(codebase),
  rules: rulesOf(codebase, keysOf(codebase, paths).map(repoOf)),
});

export function matchedRules(codebase: Codebase, { task, paths = [], limit, budget }: RulesInput): ToolAnswer {
  if (!task?.trim() && paths.length === 0) throw new InputError('match needs a task, paths or both.');
  const book = bookFor(codebase, paths);
  const { chosen, applicable } = matchRules(
    codebase,
    { task, paths: keysOf(codebase, paths) },
    limit ?? defaultRuleCount,
  );
  const rules = chosen.map(({ rule, why }) => ({ ...listed(rule), why }));
  const taken = new Set(chosen.map(({ rule }) => rule));
  const others = applicable.filter((rule) => !taken.has(rule));

  const writer = new AnswerWriter(budget);
  const all = plural(book.rules.length, 'rule');
  writer.write(
    book.rules.length === 0
      ? noRules
      : rules.length > 0
        ? `${rules.length} of ${all} for this work:`
        : `None of ${all} stands out for this work.`,
  );
  for (const problem of book.problems.slice(0, 3)) writer.footer(problemLine(problem));
  if (others.length > 0) {
    [maxSectionsNamed, 8, 0].some((most) =>
      writer.footer(`Left out, by section: ${nameSections(others, most)}. Call rules with a section to read one.`),
    );
  }
  writer.list(rules, (rule) => {
    const source = `${rule.repo}/${rule.path}:${rule.line}, ${rule.heading}${rule.checked ? ', enforced' : ''}`;
    const whole = `${itemOf(rule.text)}\n  ${oneLine(`[${source}] Why: ${rule.why}`)}`;
    return writer.fits(whole, 20) ? whole : ruleLine(rule);
  });
  const leftOut = sectionCounts(others).map(([section, count]) => ({ section, count }));
  return { text: writer.toString(), data: { rules, total: book.rules.length, leftOut, problems: book.problems } };
}

export async function listRules(
  codebase: Codebase,
  { section, paths, limit, budget }: RulesInput,
): Promise<ToolAnswer> {
  const book = bookFor(codebase, paths);
  const places =
    paths && keysOf(codebase, paths).map((key) => ({ repo: key.split('/')[0], path: key.replace(/^[^/]*\/?/, '') }));
  const inScope = book.rules.filter(
    (rule) => !places || (!rule.scope.onRequest && places.some((place) => appliesTo(rule, place))),
  );
  const found = section === undefined ? inScope : inSection(inScope, section);
  const rules = found.slice(0, limit);
  const problems = section === undefined ? await ruleProblemsOf(codebase) : [];

  const writer = new AnswerWriter(budget);
  if (book.rules.length === 0) writer.write(noRules);
  else if (found.length === 0 && section !== undefined)
    writer.write(`No section is named "${section}". There are: ${nameSections(inScope, 60)}.`);
  else
    writer.write(
      `${plural(found.length, 'rule')}${found.length < book.rules.length ? ` of ${book.rules.length}` : ''} in ${plural(new Set(found.map(({ key }) => key)).size, 'file')}.`,
    );
  const told = problems.filter((problem, i) => i < 5 && writer.footer(problemLine(problem))).length;
  if (told < problems.length)
    writer.footer(`${plural(problems.length - told, 'more problem')}; rules check lists all.`);
  const render = (rule: Rule, i: number): string => {
    const before = i > 0 ? rules[i - 1] : undefined;
    const isNewSection = before?.key !== rule.key || sectionOf(before) !== sectionOf(rule);
    const scope = describeScope(rule.scope);
    const title = oneLine(`## ${sectionOf(rule)} (${rule.key}:${rule.line}${scope && `, for ${scope}`})`);
    return `${isNewSection ? `${title}\n` : ''}${itemOf(rule.text)}${rule.checks.length > 0 ? '\n  [enforced]' : ''}`;
  };
  const cut = (left: number): string =>
    `… ${left + found.length - rules.length} more; raise budget, or ask for a section: ${nameSections(found.slice(rules.length - left), 12)}`;
  if (writer.list(rules, render, cut) === rules.length && found.length > rules.length) writer.add(cut(0));
  return { text: writer.toString(), data: { rules: rules.map(listed), total: book.rules.length, problems } };
}
