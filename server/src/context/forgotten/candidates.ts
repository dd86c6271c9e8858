import { languageOfPath } from '../../languages';
import { folderOf, repoOf } from '../../languages/kit/paths';
import { Tier, tierOf } from '../../lookup/file-order';
import { groupBy } from '../../protocol/group-by';
import type { Codebase, WorkspaceFile } from '../../resolve/codebase';
import { inSlices } from '../../workspace/slices';
import type { History } from '../history';
import { isCodeOutsideGraph } from '../other-files';
import type { SymbolChange } from '../symbol-changes';
import type { Unfinished } from '../unfinished';
import type { Edits } from './edits';
import type { Fingerprints } from './fingerprints';
import { addFileUses, addUsed, addUsers } from './graph-signals';
import { addActivity, addCoChanges, addSymbolHistory, type PastEdits } from './history-signals';
import { addPathTies, addPlace, nearnessOf } from './path-signals';
import { signalGroups, signalNames, Tally, type Candidate, type Signal } from './signals';
import { addNeighbours, addOtherMembers, addSharedText, holdersOf } from './text-signals';
import { addUndefinedNames } from './undefined-names';

/** The text of this many files is compared with the edits: in a larger workspace, of those nearest to them. */
const maxComparedFiles = 4000;
/** A file is ranked if it is among this many of the best by some signal. */
const bestOfSignal = 15;
/** Git is asked for the past edits of this many files. */
const maxTracedFiles = 12;

export interface ChangeSources {
  /** By repository. */
  histories: ReadonlyMap<string, History>;
  fingerprints: Fingerprints;
  /** For each of these files, what its recent commits added. */
  pastEditsOf(keys: string[]): Promise<Map<string, PastEdits>>;
}

export interface Change extends Edits {
  changes: SymbolChange[];
  unfinished: Unfinished[];
}

/** Unrelated repositories have many words, lines and names in common, so a file of another one needs one of these. */
const crossingSignals = (
  [
    'what is left unfinished',
    'names that nothing defines',
    'what the change uses',
    'what uses the change',
    'interfaces and contracts',
  ] as const
).flatMap((group): readonly Signal[] => signalGroups[group]);

const isMigration = /(^|\/)(migrations?|migrate)\//i;

/** Code, templates and schemas that people edit. Tests have a list of their own, and a past migration is never edited. */
export function isWritten(file: WorkspaceFile): boolean {
  const tier = tierOf(file);
  const isTemplate = tier === Tier.OtherText && (isCodeOutsideGraph(file.path) || file.path.endsWith('.html'));
  return (tier === Tier.Code || isTemplate) && !isMigration.test(file.path);
}

const written = new WeakMap<WorkspaceFile, boolean>();

/** The unedited files that something ties to a change, each with its signals. */
export async function candidatesOf(codebase: Codebase, sources: ChangeSources, change: Change): Promise<Candidate[]> {
  const { graph, files } = codebase;
  const { changes, edits, changed, unfinished } = change;
  const { histories, fingerprints } = sources;
  const isCode = (key: string): boolean => {
    const file = files.get(key);
    if (file && !written.has(file)) written.set(file, !file.isPacked && isWritten(file));
    return file !== undefined && written.get(file) === true;
  };
  const tally = new Tally((key) => !changed.has(key) && isCode(key), isCode);
  const keys = edits.map(({ key }) => key);
  const traced = edits.filter(({ key, before }) => before !== '' && isCode(key)).slice(0, maxTracedFiles);
  const pastEdits = sources.pastEditsOf(traced.map(({ key }) => key));
  const compared = nearest(
    [...files.values()].filter(({ key }) => tally.accepts(key)),
    keys,
  );
  await Promise.all([pastEdits, inSlices(compared, (file) => void fingerprints.of(file))]);

  for (const { file, line, message, isCertain } of unfinished)
    tally.add(file.key, isCertain ? 'unfinished' : 'doubtful', 1, () => `line ${line}: ${message}`);
  const holders = holdersOf(edits, compared, fingerprints);
  addSharedText(tally, edits, changes, holders);
  addNeighbours(tally, edits, holders);
  addOtherMembers(
    tally,
    changes.filter(({ after }) => after && isCode(after.key)),
    holders,
  );
  addUndefinedNames(tally, codebase, edits, holders);
  addUsers(tally, codebase, changes);
  addUsed(tally, codebase, edits, holders);
  addFileUses(
    tally,
    codebase,
    edits,
    compared.flatMap(({ key }) => graph.file(key) ?? []),
  );
  addPathTies(tally, edits, compared);
  addCoChanges(tally, histories, keys);
  const changesByKey = groupBy(changes, ({ before, after }) => (after ?? before).key);
  for (const edit of traced) {
    const [history, past] = [histories.get(repoOf(edit.key)), (await pastEdits).get(edit.key)];
    if (history && past) addSymbolHistory(tally, history, edit, changesByKey.get(edit.key) ?? [], past);
  }

  const repositories = new Set(keys.map(repoOf));
  const isTied = ({ key, signals }: Candidate): boolean =>
    repositories.has(repoOf(key)) || crossingSignals.some((name) => signals[name]);
  const shortlist = bestOf([...tally.candidates.values()].filter(isTied));
  for (const { key } of shortlist) {
    const file = files.get(key);
    addActivity(tally, histories, key);
    addPlace(tally, keys, key);
    tally.add(key, 'size', file ? fingerprints.of(file).length : 0);
    tally.add(key, 'isTemplate', Number(!languageOfPath(key)));
  }
  return shortlist;
}

function nearest(files: WorkspaceFile[], edited: string[]): WorkspaceFile[] {
  if (files.length <= maxComparedFiles) return files;
  return [...groupBy(files, ({ key }) => folderOf(key)).values()]
    .map((some) => ({ some, nearness: Math.max(0, ...edited.map((key) => nearnessOf(some[0].key, key))) }))
    .sort((a, b) => b.nearness - a.nearness)
    .flatMap(({ some }) => some)
    .slice(0, maxComparedFiles);
}

function bestOf(candidates: Candidate[]): Candidate[] {
  const best = signalNames.flatMap((name) =>
    candidates
      .filter(({ signals }) => signals[name])
      .sort((a, b) => (b.signals[name] ?? 0) - (a.signals[name] ?? 0) || (a.key < b.key ? -1 : 1))
      .slice(0, bestOfSignal),
  );
  return [...new Set(best)];
}
