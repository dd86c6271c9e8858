import { gapsOf } from '../../lookup/gaps';
import { InputError } from '../../protocol/input-error';
import type { Place, ToolAnswer } from '../../protocol/tool-definition';
import type { RulesInput } from '../../protocol/tools/rules';
import type { Codebase } from '../../resolve/codebase';
import { covers, enforce } from '../../rules/enforce';
import { rulebookOf } from '../../rules/rulebook';
import type { Hunk } from '../../workspace/git';
import { changesSince, type WorkingTrees } from '../../workspace/revision';
import { oneLine } from '../memory/render';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { placeOf } from '../shared/describe';
import { keysToCheck } from './paths';
import { ruleProblemsOf } from './service';
import { noRules, problemLine } from './show-rules';

export async function checkRules(
  codebase: Codebase & WorkingTrees,
  { base, paths, limit, budget }: RulesInput,
): Promise<ToolAnswer> {
  const { graph } = codebase;
  const { rules } = rulebookOf(codebase);
  const changes = base === undefined ? undefined : await newLinesSince(codebase, base);
  const folders = paths?.length ? keysToCheck(codebase, paths) : undefined;
  const isAsked = (key: string): boolean =>
    (!changes || changes.has(key)) && (!folders || folders.some((folder) => `${key}/`.startsWith(`${folder}/`)));
  const isNew = ({ repo, path, line }: Place): boolean => {
    const hunks = changes?.get(`${repo}/${path}`) ?? 'whole';
    return hunks === 'whole' || hunks.some(({ newStart, newLines }) => line >= newStart && line < newStart + newLines);
  };
  const found = enforce(
    codebase,
    rules,
    graph.files().filter(({ key }) => isAsked(key)),
  );
  const violations = found.violations.filter(isNew);
  const unproved = found.unproved.map(placeOf).filter(isNew);
  const problems = await ruleProblemsOf(codebase);
  const unchecked = [
    ...found.covered.filter(({ status }) => status !== 'indexed'),
    ...[...gapsOf(codebase).unread.values()]
      .flat()
      .filter(isAsked)
      .flatMap((key) => codebase.files.get(key) ?? []),
  ].filter((file) => rules.some((rule) => rule.checks.some((check) => covers(rule, check, file))));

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
      `${plural(violations.length, 'violation')} in ${plural(found.covered.length, 'file')}${since}; ${enforced} of ${plural(rules.length, 'rule')} checked.`,
    );
  // Each such check is named below, but only as a warning if it may be meant for files out of view.
  const checksNothing =
    enforced > 0 &&
    !changes &&
    !folders &&
    found.covered.length === 0 &&
    rules.some(({ checks }) => checks.some(({ severity }) => severity === 'error'));
  if (checksNothing) writer.write('No check covers any file here, so this does not count as a pass.');
  const some = (names: string[]): string => `${names.slice(0, 3).join(', ')}${names.length > 3 ? ', …' : ''}`;
  if (unproved.length > 0) {
    writer.footer(
      `${plural(unproved.length, 'call')} with a forbidden name but an unproved target: ${some(unproved.map(({ repo, path, line }) => `${repo}/${path}:${line}`))}`,
    );
  }
  if (unchecked.length > 0)
    writer.footer(`${plural(unchecked.length, 'file')} not read in full: ${some(unchecked.map(({ key }) => key))}`);
  const hidden = found.violations.length - violations.length;
  if (hidden > 0) writer.footer(`${plural(hidden, 'violation')} on unchanged lines of these files left out.`);
  const all = [...problems, ...violations].sort(
    (a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'),
  );
  const shown = all.slice(0, limit);
  const cut = (left: number): string =>
    `… ${left + all.length - shown.length} more; raise budget or limit, or narrow with paths`;
  if (writer.list(shown, problemLine, cut) === shown.length && all.length > shown.length) writer.add(cut(0));
  const failed = checksNothing || all.some(({ severity }) => severity === 'error');
  return { text: writer.toString(), data: { violations, problems, unproved }, failed };
}

/** By file key. A file that has moved is new as a whole, since its place decides which rules hold. */
async function newLinesSince(trees: WorkingTrees, base: string): Promise<Map<string, Hunk[] | 'whole'>> {
  const { files, failures } = await changesSince(trees, base);
  if (failures.length === trees.repositories.length)
    throw new InputError(oneLine(failures.map(({ message }) => message).join('; ')));
  const changes = new Map<string, Hunk[] | 'whole'>();
  for (const { key, status, hunks } of files)
    if (status !== 'unsaved') changes.set(key, status === 'modified' ? hunks : 'whole');
  // A repository that lacks the revision is checked in full rather than passed unseen.
  for (const { key, repo } of trees.files.values())
    if (failures.some((failure) => failure.repo === repo)) changes.set(key, 'whole');
  return changes;
}
