import fs from 'node:fs';
import path from 'node:path';
import type { Graph } from '../graph/graph';
import { attempt } from '../workspace/errors';
import type { InventoryFile } from '../workspace/inventory';
import { inSlices } from '../workspace/slices';
import { stampFile, type Stamped } from '../workspace/stamps';
import type { WorktreeRoot } from './checkouts';
import type { IndexerState } from './indexer';

/** A larger file counts as changed, which costs less than reading it twice. */
const maxComparedBytes = 4 * 2 ** 20;
/** No file on a disk has this stamp, so the first scan reports the file as changed or removed. */
const different: Stamped = { stamp: 'different', racy: false };

interface Stamps {
  keys: string[];
  stamps: string[];
  racy: Set<string>;
}

export interface GraphCopy {
  graph: Graph;
  state: IndexerState;
  /** What the graph was made from. */
  files: InventoryFile[];
}

/** What a worktree's engine starts from in place of a snapshot, so that catching up redoes only what differs. */
export type Seed = GraphCopy & Stamps;

/** A worktree's file gets its own stamp, and so counts as known, if it holds the bytes that the graph was made from. */
export async function stampsInWorktree(files: InventoryFile[], roots: readonly WorktreeRoot[]): Promise<Stamps> {
  const found: Stamps = { keys: [], stamps: [], racy: new Set() };
  const byName = new Map(roots.map((one) => [one.name, one]));
  await inSlices(files, (file) => {
    const moved = byName.get(file.repo);
    const { stamp, racy } = (moved && (moved.root === moved.origin ? file : stampOfCopy(file, moved))) ?? different;
    found.keys.push(file.key);
    found.stamps.push(stamp);
    if (racy) found.racy.add(file.key);
  });
  return found;
}

function stampOfCopy(file: InventoryFile, { root, origin }: WorktreeRoot): Stamped | undefined {
  const [copy, original] = [root, origin].map((folder) => path.join(folder, file.path));
  // The copy is stamped before it is read and the original after, so a write in between counts as a difference.
  const stamp = stampFile(copy);
  const isSame =
    stamp &&
    attempt(() => {
      const [{ size }, served] = [fs.statSync(copy), fs.statSync(original)];
      const isComparable = served.isFile() && served.size === size && size <= maxComparedBytes;
      return isComparable && fs.readFileSync(copy).equals(fs.readFileSync(original));
    });
  return isSame && stampFile(original, file)?.stamp === file.stamp ? stamp : undefined;
}
