// What did I forget? The unedited files that a change most likely needs too.
import { repoOf } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { isGeneratedPath, isTestPath } from '../../workspace/file-roles';
import type { Diff } from '../diff';
import { confidenceOf, type CoChange } from '../history';
import type { Unfinished } from '../unfinished';
import { candidatesOf, isWritten, type ChangeSources } from './candidates';
import { missingTranslations, staleOutputs, staleTexts, type Companion, type OldName } from './companions';
import { editsOf } from './edits';
import { rank } from './rank';

const maxRanked = 5;
/** Of each other kind of row. */
const maxCompanions = 2;
/** A file that is less likely than this is not worth a look. */
const minShare = 0.01;

/** Most changes are whole, so a reader who did not ask hears only of a file that is at least this likely. */
const firmShare = 0.8;
/** Three commits of three are a habit, and three of four are not yet. */
const minHabit = 0.55;

export interface AlsoCheck {
  repo: string;
  path: string;
  why: string;
  /** Whether it is worth a look even if nothing else suggests that a file was left out. */
  isFirm: boolean;
}

interface Findings {
  diff: Diff;
  unfinished: Unfinished[];
  oldNames: OldName[];
  /** The files that often changed with the edited ones. */
  habits: (CoChange & { repo: string })[];
}

/** Code is ranked. Generated files, catalogues, documents and configuration are added by rule. */
export async function alsoCheckOf(
  codebase: Codebase,
  sources: ChangeSources,
  { diff, unfinished, oldNames, habits }: Findings,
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
  const habitual = habits
    .filter((habit) => changed.has(`${habit.repo}/${habit.follows}`) && confidenceOf(habit) >= minHabit)
    .map(({ repo, path, follows, together, outOf }) => ({
      key: `${repo}/${path}`,
      why: `changed with ${repo}/${follows} in ${together} of its ${outOf} commits`,
    }));
  const firm = (companions: Companion[]) =>
    firstOfEach(companions)
      .slice(0, maxCompanions)
      .map((one) => ({ ...one, isFirm: true }));
  const rows = [
    ...firm(staleOutputs(codebase, sources.histories, edits, changed)),
    ...firm(missingTranslations(codebase, edits, changed)),
    ...ranked
      .filter(({ share }) => share >= minShare)
      .map(({ key, why, share }) => ({ key, why, isFirm: share >= firmShare })),
    ...firm(staleTexts(oldNames, changed).filter(isOtherText)),
    ...firm(habitual.filter(isOtherText)),
  ];
  return firstOfEach(rows.filter(({ key }) => !codebase.files.get(key)?.isPacked)).map(({ key, why, isFirm }) => {
    const repo = repoOf(key);
    return { repo, path: key.slice(repo.length + 1), why, isFirm };
  });
}

const firstOfEach = <Row extends Companion>(rows: Row[]): Row[] =>
  Array.from(groupBy(rows, ({ key }) => key).values(), ([first]) => first);
