// What did I forget? The unedited files that a change most likely needs too.
import { repoOf } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { isGeneratedPath, isTestPath } from '../../workspace/file-roles';
import type { Diff } from '../diff';
import type { CoChange } from '../history';
import type { Unfinished } from '../unfinished';
import { candidatesOf, isWritten, type ChangeSources } from './candidates';
import { missingTranslations, staleOutputs, type Companion } from './companions';
import { editsOf } from './edits';
import { rank } from './rank';

const maxRanked = 5;
/** Of each other kind of row. */
const maxCompanions = 2;
/** A file that is less likely than this is not worth a look. */
const minShare = 0.01;

export interface AlsoCheck {
  repo: string;
  path: string;
  why: string;
}

/** `habits` are the files that often changed with the edited ones. They add documents and configuration. */
export async function alsoCheckOf(
  codebase: Codebase,
  sources: ChangeSources,
  { diff, unfinished, habits }: { diff: Diff; unfinished: Unfinished[]; habits: (CoChange & { repo: string })[] },
): Promise<AlsoCheck[]> {
  const { edits, changed } = editsOf(codebase, diff);
  if (edits.length === 0) return [];
  const ranked = rank(
    await candidatesOf(codebase, sources, { changes: diff.changes, edits, changed, unfinished }),
    maxRanked,
  );
  const isOtherText = ({ key }: Companion): boolean => {
    const file = codebase.files.get(key);
    return file !== undefined && !isWritten(file) && !isTestPath(file.path) && !isGeneratedPath(file.path);
  };
  const rows = [
    ...staleOutputs(codebase, sources.histories, edits, changed).slice(0, maxCompanions),
    ...missingTranslations(codebase, edits, changed).slice(0, maxCompanions),
    ...ranked.filter(({ share }) => share >= minShare),
    ...habits
      .map(({ repo, path, follows, together, outOf }) => ({
        key: `${repo}/${path}`,
        why: `changed with ${repo}/${follows} in ${together} of its ${outOf} commits`,
      }))
      .filter(isOtherText)
      .slice(0, maxCompanions),
  ];
  return Array.from(groupBy(rows, ({ key }) => key).values(), ([{ key, why }]) => {
    const repo = repoOf(key);
    return { repo, path: key.slice(repo.length + 1), why };
  });
}
