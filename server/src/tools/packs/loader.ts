import type { Engine } from '../../engine/engine';
import type { SourceFile } from '../../graph/model';
import type { Directory, ListedPack } from '../../packs/directory';
import type { Pack } from '../../packs/pack';
import { PackError } from '../../packs/seal';
import { plural } from '../shared/answer-writer';

/** What one question may bring into the graph, and what stays between questions. It keeps the engine under 1.5 GB. */
const maxMountedLines = 8_000_000;
const parallelFetches = 6;
const maxNamed = 5;

const createActiveLoaders = (): Set<Loader> => new Set();

export function namesOf(packs: readonly Pick<ListedPack, 'repo'>[]): string {
  const names = packs.slice(0, maxNamed).map(({ repo }) => repo);
  return names.join(', ') + (packs.length > maxNamed ? ` and ${packs.length - maxNamed} more` : '');
}

/** Brings packs into the graph for one question, and keeps account of what that question had to do without. */
export class Loader {
  /** Each is a sentence for the answer. */
  readonly gaps = new Set<string>();
  /** The repositories that this question has asked for. */
  readonly needed = new Set<string>();
  private readonly failed = new Set<ListedPack>();
  private readonly tooMany = new Set<ListedPack>();
  private lines = 0;

  /** Returns the gaps. `task` runs under the read lock, which each change of the mounts releases. */
  static async run(
    engine: Engine,
    task: (loader: Loader) => Promise<unknown> | undefined,
    signal?: AbortSignal,
    answered?: Promise<void>,
  ): Promise<string[]> {
    const loader = new Loader(engine, await engine.packDirectory(signal), signal);
    for (const problem of (await engine.packRegistry()).problems) loader.gaps.add(problem);
    const active = engine.service(createActiveLoaders).add(loader);
    try {
      await engine.read(async () => {
        await loader.dropOutdated();
        await task(loader);
      });
    } finally {
      if (answered) void answered.then(() => active.delete(loader));
      else active.delete(loader);
    }
    const left = [...loader.tooMany];
    if (left.length > 0)
      loader.gaps.add(`${plural(left.length, 'pack')} did not fit in memory, and may hold more: ${namesOf(left)}.`);
    return [...loader.gaps];
  }

  private constructor(
    readonly engine: Engine,
    readonly directory: Directory,
    readonly signal?: AbortSignal,
  ) {}

  /** Fetches and mounts those that are not mounted yet, the first ones first. True if the graph gained any. */
  async load(packs: Iterable<ListedPack>): Promise<boolean> {
    const { mounts } = this.engine;
    const wanted = [...new Set(packs)].filter((pack) => this.admit(pack) && !mounts.all.has(pack.repo));
    if (wanted.length === 0) return false;
    const fetched = new Map<ListedPack, Pack>();
    const queue = wanted.values();
    const fetchNext = async (): Promise<void> => {
      for (const listed of queue) {
        this.signal?.throwIfAborted();
        await listed.source.pack(listed, this.signal).then((pack) => fetched.set(listed, pack), this.noteFailure);
      }
    };
    await Promise.all(Array.from({ length: parallelFetches }, fetchNext));
    if (fetched.size > 0) {
      await this.engine.changeMounts(() => {
        mounts.remove(this.toEvict(wanted));
        mounts.add(fetched).forEach(this.noteFailure);
      });
    }
    for (const listed of wanted) if (!mounts.all.has(listed.repo)) this.failed.add(listed);
    return wanted.some((listed) => !this.failed.has(listed));
  }

  /** Like `load`, for an answer that weighs the whole graph: what earlier questions brought in leaves it. */
  async loadOnly(packs: Iterable<ListedPack>): Promise<void> {
    const { mounts } = this.engine;
    await this.load(packs);
    const active = this.engine.service(createActiveLoaders);
    const idle = (): string[] =>
      [...mounts.all.keys()].filter((repo) => ![...active].some(({ needed }) => needed.has(repo)));
    if (idle().length > 0) await this.engine.changeMounts(() => mounts.remove(idle()));
  }

  /** Resolves these files with all that is mounted. True if any had not been. */
  async link(files: Iterable<SourceFile>): Promise<boolean> {
    const keys = [...files].flatMap((file) => (this.engine.isBehind(file) ? file.key : []));
    this.signal?.throwIfAborted();
    if (keys.length > 0) await this.engine.changeMounts(() => keys);
    return keys.length > 0;
  }

  /** The newest packs that have a key with one of these marks, and how they have it. */
  async having(key: string, marks = ~0): Promise<Map<ListedPack, number>> {
    const all = await this.directory.having(key, this.noteFailure, this.signal);
    return new Map([...all].filter(([pack, own]) => pack.isNewest && (own & marks) !== 0));
  }

  private readonly noteFailure = (error: unknown): void => {
    if (!(error instanceof PackError)) throw error;
    this.gaps.add(error.message);
  };

  private admit(pack: ListedPack): boolean {
    if (this.failed.has(pack) || this.directory.packs.get(pack.repo) !== pack) return false;
    if (this.needed.has(pack.repo)) return true;
    if (this.lines > 0 && this.lines + pack.lines > maxMountedLines) return !this.tooMany.add(pack);
    this.lines += pack.lines;
    this.needed.add(pack.repo);
    this.engine.mounts.markNeeded(pack.repo);
    return true;
  }

  /** The packs to unmount so that these fit, of those that no question is using. */
  private toEvict(coming: readonly ListedPack[]): string[] {
    const mounted = [...this.engine.mounts.all].map(([repo, { pack }]) => ({ repo, lines: pack.summary.lines }));
    const active = [...this.engine.service(createActiveLoaders)];
    let excess = [...mounted, ...coming].reduce((sum, { lines }) => sum + lines, -maxMountedLines);
    return mounted.flatMap(({ repo, lines }) => {
      if (excess <= 0 || active.some(({ needed }) => needed.has(repo))) return [];
      excess -= lines;
      return repo;
    });
  }

  private async dropOutdated(): Promise<void> {
    const { mounts } = this.engine;
    const outdated = [...mounts.all].flatMap(([repo, { listedAs }]) =>
      this.directory.packs.get(repo)?.checksum === listedAs ? [] : repo,
    );
    if (outdated.length > 0) await this.engine.changeMounts(() => mounts.remove(outdated));
  }
}
