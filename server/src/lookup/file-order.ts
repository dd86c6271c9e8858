import { languageOfPath, unreadLanguageOf } from '../languages';
import type { WorkspaceFile } from '../resolve/codebase';
import { roleOfPath } from '../search/file-role';
import { isGeneratedPath } from '../workspace/file-roles';

/** From what a reader most likely wants to see to what they least do. */
export const Tier = { Code: 0, OtherText: 1, Aside: 2, Test: 3, Prose: 4, Generated: 5 } as const;

const prose =
  /\.(md|mdc|mdx|markdown|rst|txt|adoc|po|pot)$|(^|\/)(LICEN[CS]E|NOTICE|COPYING|AUTHORS|CHANGE(S|LOG))[^/.]*$/i;
const translation = /(^|\/)(i18n|l10n|locales?|lang|translations)\/(.*[/._-])?(?!en\b)[a-z]{2}([_-]\w+)?(\/|\.\w+$)/;

function tierOfPath(path: string): number {
  if (isGeneratedPath(path)) return Tier.Generated;
  if (prose.test(path) || translation.test(path)) return Tier.Prose;
  const role = roleOfPath(path);
  if (role !== 'source') return role === 'test' ? Tier.Test : Tier.Aside;
  return (languageOfPath(path) ?? unreadLanguageOf(path)) ? Tier.Code : Tier.OtherText;
}

const tiers = new WeakMap<WorkspaceFile, number>();

export function tierOf(file: WorkspaceFile): number {
  let tier = tiers.get(file);
  if (tier === undefined) tiers.set(file, (tier = tierOfPath(file.path)));
  return tier;
}
