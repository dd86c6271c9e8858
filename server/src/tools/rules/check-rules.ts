import type { ToolAnswer } from '../../protocol/tool-definition';
import type { RulesInput } from '../../protocol/tools/rules';
import type { Codebase } from '../../resolve/codebase';
import { ruleProblemsOf } from '../../rules';
import { checkCode } from '../../rules/check';
import { rulesOf } from '../../rules/rulebook';
import type { WorkingTrees } from '../../workspace/revision';
import { AnswerWriter, plural, someOf } from '../shared/answer-writer';
import { placeOf } from '../shared/describe';
import { noRules, problemLine } from './show-rules';

export async function checkRules(
  codebase: Codebase & WorkingTrees,
  { base, paths, limit, budget }: RulesInput,
): Promise<ToolAnswer> {
  const rules = rulesOf(codebase);
  const { violations, unproved: sites, covered, unchecked, hidden } = await checkCode(codebase, rules, base, paths);
  const unproved = sites.map(placeOf);
  const problems = await ruleProblemsOf(codebase);

  const writer = new AnswerWriter(budget);
  const enforced = rules.filter(({ checks }) => checks.length > 0).length;
  const since = base === undefined ? '' : ` changed since ${base}`;
  if (rules.length === 0) writer.write(noRules);
  else if (enforced === 0)
    writer.write(
      `None of ${plural(rules.length, 'rule')} has a check, so no code was checked. A \`clew\` code block under a rule adds one.`,
    );
  else
    writer.write(
      `${plural(violations.length, 'violation')} in ${plural(covered.length, 'file')}${since}; ${enforced} of ${plural(rules.length, 'rule')} checked.`,
    );
  // Each such check is named below, but only as a warning if it may be meant for files out of view.
  const checksNothing =
    enforced > 0 &&
    base === undefined &&
    !paths?.length &&
    covered.length === 0 &&
    rules.some(({ checks }) => checks.some(({ severity }) => severity === 'error'));
  if (checksNothing) writer.write('No check covers any file here, so this does not count as a pass.');
  if (unproved.length > 0) {
    writer.footer(
      `${plural(unproved.length, 'call')} with a forbidden name but an unproved target: ${someOf(unproved.map(({ repo, path, line }) => `${repo}/${path}:${line}`))}`,
    );
  }
  if (unchecked.length > 0)
    writer.footer(`${plural(unchecked.length, 'file')} not read in full: ${someOf(unchecked.map(({ key }) => key))}`);
  if (hidden > 0) writer.footer(`${plural(hidden, 'violation')} on unchanged lines of these files left out.`);
  const all = [...problems, ...violations].sort(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  );
  const shown = all.slice(0, limit);
  const cut = (left: number): string =>
    `… ${left + all.length - shown.length} more; raise budget or limit, or narrow with paths`;
  if (writer.list(shown, problemLine, cut) === shown.length && all.length > shown.length) writer.add(cut(0));
  const failed = checksNothing || all.some(({ severity }) => severity === 'error');
  const checked = { rules: rules.length, enforced, files: covered.length };
  const unread = unchecked.map(({ repo, path }) => ({ repo, path }));
  return { text: writer.toString(), data: { violations, problems, unproved, checked, unread }, failed };
}
