/** How a set of repositories differs from a past revision, and what its files held then. */
import { changedSince, forkPoint, GitError, textAt, type ChangedFile, type Hunk } from './git';

const concurrentReads = 8;

export interface WorkingTrees {
  readonly repositories: readonly { name: string; root: string }[];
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
  readOldText(): Promise<string | undefined>;
}

export interface Changes {
  /** Deleted files and those that are not source included, ignored ones not. */
  files: FileChange[];
  /** The repositories that could not be compared, with git's reason. */
  failures: { repo: string; message: string; hasRevision: boolean }[];
}

export async function changesSince(trees: WorkingTrees, base: string): Promise<Changes> {
  const { files, failures }: Changes = { files: [], failures: [] };
  for (const { name, root } of trees.repositories) {
    let commit = '';
    try {
      commit = await forkPoint(root, base);
      const saved = await changedSince(root, commit);
      const listed = new Set(saved.map(({ path }) => path));
      const unsaved = [...trees.files.values()]
        .filter(({ key, repo, path }) => repo === name && trees.isUnsaved(key) && !listed.has(path))
        .map(({ path }) => ({ path, oldPath: path, status: 'unsaved' as const, hunks: [] }));
      for (const { path, oldPath = path, status, hunks } of [...saved, ...unsaved]) {
        const [key, oldKey] = [`${name}/${path}`, `${name}/${oldPath}`];
        const readOldText = async () => (status === 'added' ? undefined : textAt(root, commit, oldPath));
        if (status === 'deleted' || trees.files.has(key)) files.push({ key, oldKey, status, hunks, readOldText });
      }
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      failures.push({ repo: name, message: error.message, hasRevision: commit !== '' });
    }
  }
  return { files, failures };
}

export interface OldFile extends FileChange {
  /** Undefined if the file was absent or binary, or with `failure`. */
  text?: string;
  /** Why git could not read it. */
  failure?: string;
}

/** Each file costs a process of git. */
export async function readOldFiles(files: FileChange[], signal?: AbortSignal): Promise<OldFile[]> {
  const read = async (file: FileChange): Promise<OldFile> => {
    try {
      return { ...file, text: await file.readOldText() };
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return { ...file, failure: error.message };
    }
  };
  const old: OldFile[] = [];
  for (let i = 0; i < files.length; i += concurrentReads) {
    signal?.throwIfAborted();
    old.push(...(await Promise.all(files.slice(i, i + concurrentReads).map(read))));
  }
  return old;
}
