import { workspaceFolder } from '../store/cache-folders';
import type { WorktreeRoot } from './checkouts';
import { EnginePool } from './engine-pool';
import { SavedState } from './saved-state';
import { stampsInWorktree, type GraphCopy, type Seed } from './worktree-seed';

const maxEngines = 3;

/** A worktree that is opened by itself has another name, and so another graph. */
export const worktreeFolder = (cache: string, roots: WorktreeRoot[]): string =>
  workspaceFolder(
    cache,
    roots.map(({ name, root }) => `${name}\0${root}`),
  );

/** The engines of a served workspace's worktrees. Each starts from a copy of the served graph. */
export class WorktreeEngines<Engine extends { close(): Promise<void> }> {
  private readonly pool = new EnginePool<Engine>(maxEngines);

  constructor(
    private readonly cache: string,
    private readonly copyServed: () => Promise<GraphCopy | undefined>,
    private readonly create: (roots: WorktreeRoot[], seed: Seed | undefined) => Engine,
  ) {}

  use<Result>(
    roots: WorktreeRoot[],
    settings: unknown,
    task: (opening: Promise<Engine>) => Promise<Result>,
  ): Promise<Result> {
    return this.pool.use(
      JSON.stringify([roots, settings]),
      async () => this.create(roots, await this.seedFor(roots)),
      task,
    );
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  /** Undefined if the worktree has a snapshot of its own, or has nothing in common with the served graph. */
  private async seedFor(roots: WorktreeRoot[]): Promise<Seed | undefined> {
    if (roots.every(({ root, origin }) => root === origin)) return undefined;
    if (SavedState.existsIn(worktreeFolder(this.cache, roots))) return undefined;
    const copy = await this.copyServed();
    return copy && { ...copy, ...(await stampsInWorktree(copy.files, roots)) };
  }
}
