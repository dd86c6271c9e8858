import { gapsOf } from '../lookup/gaps';
import { InputError } from '../protocol/input-error';
import type { Place } from '../protocol/tool-definition';
import type { Codebase } from '../resolve/codebase';
import type { Hunk } from '../workspace/git';
import { checkoutsOf } from '../workspace/repositories';
import { changesSince, type WorkingTrees } from '../workspace/revision';
import { covers, enforce } from './enforce';
import { keysToCheck } from './paths';
import type { Rule } from './rule';

/** Enforces the rules on all code, or on that under `paths` and on the lines that are new since `base`. */
export async function checkCode(codebase: Codebase & WorkingTrees, rules: Rule[], base?: string, paths?: string[]) {
  const { graph } = codebase;
  const changes = base === undefined ? undefined : await newLinesSince(codebase, base);
  const folders = paths?.length ? keysToCheck(codebase, paths) : undefined;
  const isAsked = (key: string): boolean =>
    !codebase.files.get(key)?.isPacked &&
    (!changes || changes.has(key)) &&
    (!folders || folders.some((folder) => `${key}/`.startsWith(`${folder}/`)));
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
  const unproved = found.unproved.filter(({ file: { repo, path }, line }) => isNew({ repo, path, line }));
  const unchecked = [
    ...found.covered.filter(({ status }) => status !== 'indexed'),
    ...[...gapsOf(codebase).unread.values()]
      .flat()
      .filter(isAsked)
      .flatMap((key) => codebase.files.get(key) ?? []),
  ].filter((file) => rules.some((rule) => rule.checks.some((check) => covers(rule, check, file))));
  const hidden = found.violations.length - violations.length;
  return { violations, unproved, covered: found.covered, unchecked, hidden };
}

/** By file key. A file that has moved is new as a whole, since its place decides which rules hold. */
async function newLinesSince(trees: WorkingTrees, base: string): Promise<Map<string, Hunk[] | 'whole'>> {
  const { files, failures } = await changesSince(trees, base);
  if (failures.length === checkoutsOf(trees.repositories).length)
    throw new InputError(failures.map(({ message }) => message).join('; '));
  const changes = new Map<string, Hunk[] | 'whole'>();
  for (const { key, status, hunks } of files)
    if (status !== 'unsaved') changes.set(key, status === 'modified' ? hunks : 'whole');
  // A repository that lacks the revision is checked in full rather than passed unseen.
  for (const { key, repo } of trees.files.values())
    if (failures.some((failure) => failure.repo === repo)) changes.set(key, 'whole');
  return changes;
}
