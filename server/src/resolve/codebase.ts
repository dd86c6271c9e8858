import type { Calls } from '../graph/calls';
import type { Graph } from '../graph/graph';
import type { Program } from './program';

export interface Repository {
  name: string;
  /** Absolute. */
  root: string;
}

export interface WorkspaceFile {
  /** `repo/path` */
  key: string;
  repo: string;
  path: string;
  /** Changes whenever the text may have changed, unsaved edits included. */
  stamp: string;
}

/** What a capability sees of the workspace. The engine keeps it current. */
export interface Codebase {
  readonly repositories: readonly Repository[];
  readonly graph: Graph;
  readonly calls: Calls;
  /** Facts and the evaluator. */
  readonly program: Program;
  /** Every file that is not ignored, source or not, by key. */
  readonly files: ReadonlyMap<string, WorkspaceFile>;
  /** Rises whenever any file, the graph or the settings change. */
  readonly version: number;
  /** The `clew.*` settings in force, without that prefix. Each capability validates its own. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** For data derived from this set of repositories, which may be deleted at any time. */
  readonly cacheFolder: string;
  /** For the user's own data, shared by all workspaces. */
  readonly dataFolder: string;
  /** The decoded text, from the unsaved buffer if there is one; undefined if the file is missing, binary or too large. */
  readText(key: string): string | undefined;
  absolutePath(key: string): string;
  /** The key of a path inside one of the repositories. */
  keyOf(absolutePath: string): string | undefined;
}
