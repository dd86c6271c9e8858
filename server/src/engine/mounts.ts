import fs from 'node:fs';
import path from 'node:path';
import type { Graph } from '../graph/graph';
import type { ListedPack } from '../packs/directory';
import type { Pack } from '../packs/pack';
import { packsFolder } from '../store/cache-folders';
import { writeAtomically } from '../workspace/atomic-write';
import { attempt } from '../workspace/errors';
import { collectGarbageSooner } from '../workspace/heap';
import type { Inventory } from '../workspace/inventory';
import { realPath, type NamedRoot, type PackOrigin } from '../workspace/repositories';
import { adoptPack } from './adopt-pack';
import type { Indexer } from './indexer';

/** These are read from the disk, whichever repository has them. */
const teamMemories = '.clew/memories/';

export interface Mount {
  pack: Pack;
  /** The checksum that the catalogue gave. The file may be a little newer than its catalogue. */
  listedAs: string;
  repository: NamedRoot & { pack: PackOrigin };
}

/** The packs that are in the graph, as read-only repositories. All changes need the engine's write lock. */
export class Mounts {
  /** By repository, the least recently needed first. */
  readonly all = new Map<string, Mount>();
  private folder: string | undefined;

  constructor(
    private readonly cache: string,
    private readonly graph: Graph,
    private readonly inventory: Inventory,
    private readonly indexer: Indexer,
  ) {}

  /** Returns the failures. Nothing of a pack that fails is left in the graph. */
  add(packs: ReadonlyMap<ListedPack, Pack>): unknown[] {
    const failures: unknown[] = [];
    collectGarbageSooner();
    for (const [{ repo, checksum, isNewest }, pack] of packs) {
      if (this.inventory.repositories.some(({ name }) => name === repo)) continue;
      try {
        adoptPack(this.graph, this.indexer.linker, repo, pack);
      } catch (error) {
        failures.push(error);
        continue;
      }
      const { commit, committedAt, hasSource } = pack.summary;
      const repository = {
        name: repo,
        root: this.rootOf(repo, pack.checksum),
        pack: { commit, committedAt, hasSource, isNewest },
      };
      const files = Array.from(pack.files.values(), ({ path, hash }) => {
        return { key: `${repo}/${path}`, repo, path, stamp: `packed:${hash}`, racy: false, isPacked: true as const };
      });
      this.inventory.mount(repository, files);
      this.all.set(repo, { pack, listedAs: checksum, repository });
      attempt(() => fs.utimesSync(path.dirname(repository.root), new Date(), new Date()));
      for (const file of files) if (file.path.startsWith(teamMemories)) this.writeOut(file.key);
    }
    this.inventory.sortFiles();
    return failures;
  }

  /** Where a pack's files are written out. */
  rootOf(repo: string, checksum: string): string {
    this.folder ??= realPath(packsFolder(this.cache, 'files'));
    return path.join(this.folder, checksum.slice(0, 16), repo);
  }

  remove(repos: readonly string[]): void {
    const keys = repos.flatMap((repo) => (this.all.delete(repo) ? this.inventory.unmount(repo) : []));
    // A checkout's files go into the snapshot, so they must be as a rebuild would have them.
    if (keys.length > 0) this.indexer.linker.release(keys, (key) => !this.inventory.files.get(key)?.isPacked);
  }

  /** From now on its contracts are searched for and matched. */
  includeContracts(repo: string): void {
    const mount = this.all.get(repo);
    if (!mount) return;
    const paths = [...mount.pack.files.values()].flatMap(({ path, source }) => (source?.hasContracts ? path : []));
    mount.repository = { ...mount.repository, pack: { ...mount.repository.pack, contractFiles: new Set(paths) } };
    this.inventory.mount(mount.repository);
  }

  markNeeded(repo: string): void {
    const mount = this.all.get(repo);
    if (mount && this.all.delete(repo)) this.all.set(repo, mount);
  }

  textOf(key: string): string | undefined {
    const file = this.inventory.files.get(key);
    return file && this.all.get(file.repo)?.pack.textOf(file.path);
  }

  /** Puts a read-only copy of a packed file at its absolute path, for whoever is about to open it. */
  writeOut(key: string): void {
    const file = this.inventory.absolutePath(key);
    if (fs.existsSync(file)) return;
    const text = this.textOf(key) ?? 'This file is in a pack that does not hold its text.\n';
    attempt(() => {
      writeAtomically(file, text, { durable: false });
      fs.chmodSync(file, 0o444);
    });
  }
}
