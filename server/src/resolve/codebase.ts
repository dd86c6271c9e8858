import type { Calls } from '../graph/calls';
import type { Graph } from '../graph/graph';
import type { NamedRoot } from '../workspace/repositories';
import type { Threads } from '../workspace/threads';
import type { Program } from './program';

export type Repository = NamedRoot;

export interface WorkspaceFile {
  /** `repo/path` */
  key: string;
  repo: string;
  path: string;
  /** Changes whenever the text may have changed, unsaved edits included. */
  stamp: string;
  /** It is in a read-only repository that comes from a pack. */
  isPacked?: true;
}

export type StandIn = 'sketch' | 'detections' | 'spec';

/** The part of a codebase that other threads can have a read-only copy of. */
export interface Replica {
  readonly repositories: readonly Repository[];
  readonly graph: Graph;
  readonly calls: Calls;
  /** Facts and the evaluator. */
  readonly program: Program;
  /** Every file that is not ignored, source or not, by key. */
  readonly files: ReadonlyMap<string, WorkspaceFile>;
  /** The `clew.*` settings in force, without that prefix. Each capability validates its own. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** The decoded text, from the unsaved buffer if there is one; undefined if the file is missing, binary or too large. */
  readText(key: string): string | undefined;
  /** What a pack keeps of a file in place of its source. Other threads cannot read it. */
  readStandIn?(key: string, part: StandIn): string | undefined;
}

/** What a capability sees of the workspace. The engine keeps it current. */
export interface Codebase extends Replica {
  readonly threads: Threads<Replica>;
  /** Rises whenever any file, the graph or the settings change. */
  readonly version: number;
  /** For data derived from this set of repositories, which may be deleted at any time. */
  readonly cacheFolder: string;
  /** For the user's own data, shared by all workspaces. */
  readonly dataFolder: string;
  /** How many packs a question can draw on, mounted or not. */
  readonly trackedPacks?: number;
  absolutePath(key: string): string;
  /** The key of a path inside one of the repositories. */
  keyOf(absolutePath: string): string | undefined;
}
