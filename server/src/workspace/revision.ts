/** How a set of repositories differs from a past revision, and what its files held then. */
import { groupBy } from '../protocol/group-by';
import { InputError } from '../protocol/input-error';
import { changedSince, forkPoint, GitError, type ChangedFile, type Hunk } from './git';
import { textsAt, type OldText } from './git-objects';
import { checkoutsOf, type NamedRoot } from './repositories';

/** All their old texts are held in memory. */
const maxChangedFiles = 5000;

export interface WorkingTrees {
  readonly repositories: readonly NamedRoot[];
  readonly files: ReadonlyMap<string, { key: string; repo: string; path: string }>;
  isUnsaved(key: string): boolean;
}

export interface FileChange {
  key: string;
  /** Differs from `key` after a rename. */
  oldKey: string;
  /** `unsaved` differs only in an editor, so git has no hunks for it. */
  status: ChangedFile['status'] | 'unsaved';
  hunks: Hunk[];
  /** One object for all the files of a repository. */
  revision: { root: string; commit: string };
}

export interface Changes {
  /** Deleted files and those that are not source included, ignored ones not. */
  files: FileChange[];
  /** The repositories that could not be compared, with git's reason. */
  failures: { repo: string; message: string; hasRevision: boolean }[];
}

export async function changesSince(trees: WorkingTrees, base: string): Promise<Changes> {
  const { files, failures }: Changes = { files: [], failures: [] };
  for (const { name, root } of checkoutsOf(trees.repositories)) {
    let commit = '';
    try {
      commit = await forkPoint(root, base);
      const saved = await changedSince(root, commit);
      const revision = { root, commit };
      const listed = new Set(saved.map(({ path }) => path));
      const unsaved = [...trees.files.values()]
        .filter(({ key, repo, path }) => repo === name && trees.isUnsaved(key) && !listed.has(path))
        .map(({ path }) => ({ path, oldPath: path, status: 'unsaved' as const, hunks: [] }));
      for (const { path, oldPath = path, status, hunks } of [...saved, ...unsaved]) {
        const [key, oldKey] = [`${name}/${path}`, `${name}/${oldPath}`];
        if (status === 'deleted' || trees.files.has(key)) files.push({ key, oldKey, status, hunks, revision });
      }
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      failures.push({ repo: name, message: error.message, hasRevision: commit !== '' });
    }
  }
  return { files, failures };
}

export type OldFile = FileChange & OldText;

/** One process of git reads all the files of a repository. */
export async function readOldFiles(files: FileChange[], signal?: AbortSignal): Promise<OldFile[]> {
  const texts = new Map<FileChange, OldText>();
  const existed = files.filter(({ status }) => status !== 'added');
  for (const [{ root, commit }, some] of groupBy(existed, ({ revision }) => revision)) {
    const paths = some.map(({ oldKey }) => oldKey.slice(oldKey.indexOf('/') + 1));
    const read = await textsAt(root, commit, paths, signal).catch((error: unknown) => {
      if (!(error instanceof GitError)) throw error;
      return paths.map(() => ({ failure: error.message }));
    });
    some.forEach((file, i) => texts.set(file, read[i]));
  }
  return files.map((file) => ({ ...file, ...texts.get(file) }));
}

/** Texts by key in place of the disk's, or undefined for no file. */
export type Overlay = ReadonlyMap<string, string | undefined>;

/** What turns the workspace into a past revision. */
export interface PastFiles {
  files: FileChange[];
  overlay: Overlay;
  /** From a changed file's key to the one that it had. */
  renamed: ReadonlyMap<string, string>;
  /** The repositories that do not have the revision, and so count as unchanged. */
  unchanged: string[];
  /** A sentence for each file whose old text could not be read. */
  unread: string[];
}

/** Throws `InputError` if no repository has the revision, or one that has it cannot be compared. */
export async function filesAt(trees: WorkingTrees, base: string, signal?: AbortSignal): Promise<PastFiles> {
  const { files, failures } = await changesSince(trees, base);
  // Only a repository that lacks the revision may pass as unchanged.
  const fatal = failures.find(({ hasRevision }) => hasRevision);
  if (fatal ?? failures.length === checkoutsOf(trees.repositories).length)
    throw new InputError(`${(fatal ?? failures[0])?.message ?? 'There is no repository'}.`);
  for (const [repo, { length }] of groupBy(files, ({ key }) => key.slice(0, key.indexOf('/'))))
    if (length > maxChangedFiles)
      throw new InputError(`${length} files of ${repo} changed since ${base}; the limit is ${maxChangedFiles}.`);
  const overlay = new Map<string, string | undefined>(files.map(({ key }) => [key, undefined]));
  const unread: string[] = [];
  for (const { oldKey, status, text, failure } of await readOldFiles(files, signal)) {
    if (failure) {
      overlay.delete(oldKey);
      unread.push(`${oldKey} is taken as unchanged: ${failure}.`);
    } else if (status !== 'added') overlay.set(oldKey, text);
  }
  const renamed = new Map(files.map(({ key, oldKey }) => [key, oldKey]));
  return { files, overlay, renamed, unchanged: failures.map(({ repo }) => repo), unread };
}
