import { repoOf } from '../languages/kit/paths';
import { groupBy } from '../protocol/group-by';
import { InputError } from '../protocol/input-error';
import { changesSince, readOldFiles, type WorkingTrees } from '../workspace/revision';
import { Comparison } from './comparison';
import { severities, type Finding } from './model';
import { fieldFindingsSince, withoutFields, type ComparedReport } from './payloads/findings';

/** Each is read from git by a process of its own. */
const maxChangedFiles = 5000;

/** Texts by key in place of the disk's, or undefined for no file. */
export type Overlay = Map<string, string | undefined>;

export interface Since {
  findings: Finding[];
  /** The repositories that do not have the revision, and so count as unchanged. */
  unchanged: string[];
  /** A sentence for each file whose old text could not be read. */
  unread: string[];
}

/** The findings that were not there at `base`. A use that was served then and is not now is an error. */
export async function findingsSince(
  trees: WorkingTrees,
  report: ComparedReport,
  base: string,
  analyse: (overlay: Overlay) => Promise<ComparedReport>,
  signal?: AbortSignal,
): Promise<Since> {
  const { overlay, renamed, unchanged, unread } = await overlayAt(trees, base, signal);
  if (overlay.size === 0) return { findings: [], unchanged, unread };
  const before = await analyse(overlay);
  const findings = [
    ...new Comparison(withoutFields(before), withoutFields(report), { base, overlay, renamed }).findings(),
    ...fieldFindingsSince(base, before, report, (key) => renamed.get(key) ?? key),
  ];
  findings.sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
  return { findings, unchanged, unread };
}

async function overlayAt(trees: WorkingTrees, base: string, signal?: AbortSignal) {
  const { files, failures } = await changesSince(trees, base);
  // Only a repository that lacks the revision may pass as unchanged.
  const fatal = failures.find(({ hasRevision }) => hasRevision);
  if (fatal ?? failures.length === trees.repositories.length)
    throw new InputError(`${(fatal ?? failures[0])?.message ?? 'There is no repository'}.`);
  for (const [repo, { length }] of groupBy(files, ({ key }) => repoOf(key)))
    if (length > maxChangedFiles)
      throw new InputError(`${length} files of ${repo} changed since ${base}; the limit is ${maxChangedFiles}.`);
  const overlay: Overlay = new Map(files.map(({ key }) => [key, undefined]));
  const unread: string[] = [];
  for (const { oldKey, status, text, failure } of await readOldFiles(files, signal)) {
    if (failure) {
      overlay.delete(oldKey);
      unread.push(`${oldKey} is taken as unchanged: ${failure}.`);
    } else if (status !== 'added') overlay.set(oldKey, text);
  }
  const renamed = new Map(files.map(({ key, oldKey }) => [key, oldKey]));
  return { overlay, renamed, unchanged: failures.map(({ repo }) => repo), unread };
}
