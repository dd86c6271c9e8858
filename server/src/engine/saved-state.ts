import fs from 'node:fs';
import path from 'node:path';
import type { Graph } from '../graph/graph';
import { restoreGraph, snapshotOf, type SnapshotFiles } from '../graph/snapshot';
import { groupBy } from '../protocol/group-by';
import { readSealed, writeSealed } from '../store/sealed-file';
import { attempt, codeOf, messageOf } from '../workspace/errors';
import type { Inventory } from '../workspace/inventory';
import type { NamedRoot } from '../workspace/repositories';
import type { IndexerState } from './indexer';

/** A cautious figure for hashing and writing. */
const savedBytesPerMs = 200_000;
/** Below this size a snapshot is written after any change. */
const cheapBytes = 8 * 2 ** 20;

interface Meta {
  files: SnapshotFiles;
  keys: string[];
  stamps: string[];
  racy: string[];
  state: IndexerState;
}

const fileIn = (folder: string): string => path.join(folder, 'snapshot');
const contentsIn = (folder: string): string => path.join(folder, 'contents');

/** The repositories of a snapshot, which can be read without it. */
type Contents = (NamedRoot & { files: number })[];

/**
 * The folder of the other workspace that has the most in common with these repositories. Catching up from its snapshot
 * indexes only the repositories that it lacks, and resolves again only the files that looked for something in them.
 */
function nearestTo(folder: string, repositories: readonly NamedRoot[]): string {
  const rootOf = new Map(repositories.map(({ name, root }) => [name, root]));
  let best = { folder, worth: 0 };
  for (const other of fs.readdirSync(path.dirname(folder)).map((name) => path.join(path.dirname(folder), name))) {
    const contents = attempt(() => readSealed<Contents>(contentsIn(other)).meta) ?? [];
    if (contents.some(({ name, root }) => (rootOf.get(name) ?? root) !== root)) continue;
    // Removing a file costs far less than resolving one.
    const worth = contents.reduce((sum, { name, files }) => sum + (rootOf.has(name) ? files : -files / 10), 0);
    if (worth > best.worth) best = { folder: other, worth };
  }
  return best.folder;
}

/**
 * The graph together with the stamps of the files it was made from. An old snapshot is as correct as a new one, since
 * catching up redoes what has changed; so it is rewritten only once that costs more than writing it.
 */
export class SavedState {
  writeFailure: string | undefined;
  private bytes = 0;
  private redoMs = 0;

  static existsIn(folder: string): boolean {
    return fs.existsSync(fileIn(folder));
  }

  /** Fills the inventory. Undefined if there is no snapshot to start from, or it is damaged. */
  restore(folder: string, inventory: Inventory): { graph: Graph; state: IndexerState } | undefined {
    const sealed = attempt(() =>
      readSealed<Meta>(fileIn(SavedState.existsIn(folder) ? folder : nearestTo(folder, inventory.repositories))),
    );
    if (!sealed) return undefined;
    const { files, keys, stamps, racy, state } = sealed.meta;
    this.bytes = sealed.bytes;
    inventory.restore(keys, stamps, new Set(racy));
    return { graph: restoreGraph({ files, sections: sealed.sections }), state };
  }

  /** Records work that a new process would have to repeat. */
  noteWork(ms: number): void {
    this.redoMs += ms;
  }

  /** The graph must be up to date with the inventory. */
  saveIfDue(folder: string, graph: Graph, inventory: Inventory, state: IndexerState): void {
    const worthMs = this.bytes < cheapBytes ? 0 : this.bytes / savedBytesPerMs;
    if (this.redoMs <= worthMs && SavedState.existsIn(folder)) return;
    const { files, sections } = snapshotOf(graph);
    const all = [...inventory.files.values()];
    const meta: Meta = {
      files,
      keys: all.map(({ key }) => key),
      stamps: all.map(({ stamp }) => stamp),
      racy: all.filter(({ racy }) => racy).map(({ key }) => key),
      state,
    };
    try {
      this.bytes = writeSealed(fileIn(folder), meta, sections);
      const counts = groupBy(graph.files(), ({ repo }) => repo);
      const contents: Contents = inventory.repositories.map((one) => ({
        ...one,
        files: counts.get(one.name)?.length ?? 0,
      }));
      writeSealed(contentsIn(folder), contents, []);
      this.redoMs = 0;
      this.writeFailure = undefined;
    } catch (error) {
      this.writeFailure = codeOf(error) ?? messageOf(error);
    }
  }
}
