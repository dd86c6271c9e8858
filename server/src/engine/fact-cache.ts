import { basename } from 'node:path';
import type { Graph } from '../graph/graph';
import { languageOfPath } from '../languages';
import type { Pack } from '../packs/pack';
import { factsFolder, librariesFolder } from '../store/cache-folders';
import { FactStore } from '../store/fact-store';
import { Shards } from '../store/shards';
import type { Inventory } from '../workspace/inventory';
import { checkoutsOf } from '../workspace/repositories';

/** Shards that stay in memory while nothing is happening. */
const idleOpenBytes = 64 * 2 ** 20;
/** Facts of libraries that this engine has not used are kept up to this size, for other workspaces. */
const otherLibraryBytes = 256 * 2 ** 20;

export interface Content {
  key: string;
  repo: string;
  path: string;
  hash: string;
}

/** The same text reads differently under another extension; `.d.ts` counts as one, and `Rakefile` as its own. */
function blobIdOf({ path, hash }: Pick<Content, 'path' | 'hash'>): string {
  const name = basename(path);
  return hash + name.slice(languageOfPath(name)?.namedAfterFile ? 0 : Math.max(0, name.indexOf('.')));
}

/** What indexing needs of the cache. */
export type Facts = Pick<
  FactCache,
  'stores' | 'storeOf' | 'has' | 'get' | 'put' | 'forget' | 'getLibrary' | 'putLibrary'
>;

/** Finds a file's facts in its repository's store. Those of unsaved text are kept in memory only. */
export class FactCache {
  private readonly shards = new Shards();
  private readonly byRoot = new Map<string, FactStore>();
  private libraryStore: FactStore | undefined;
  private readonly librariesInUse = new Set<string>();
  private readonly unsaved = new Map<string, { hash: string; packed: Uint8Array }>();

  constructor(
    private readonly cache: string,
    private readonly inventory: Inventory,
    /** The folder whose store a root shares. */
    private readonly originOf: (root: string) => string,
    private readonly packOf: (repo: string) => Pack | undefined,
  ) {}

  /** Worktrees of one repository share a store. */
  get stores(): FactStore[] {
    return [...new Set(checkoutsOf(this.inventory.repositories).map(({ name }) => this.storeOf(name)))];
  }

  get folders(): string[] {
    return [...this.stores, ...(this.libraryStore ? [this.libraryStore] : [])].map(({ folder }) => folder);
  }

  get writeFailure(): string | undefined {
    return [...this.byRoot.values()].find((store) => store.writeFailure)?.writeFailure;
  }

  load(): Promise<void> {
    return this.shards.load();
  }

  has(content: Content): boolean {
    if (this.packOf(content.repo)) return true;
    return this.unsaved.get(content.key)?.hash === content.hash || this.storeOf(content.repo).has(blobIdOf(content));
  }

  get(content: Content): Uint8Array | undefined {
    const pack = this.packOf(content.repo);
    if (pack) return pack.factsOf(content.path);
    const unsaved = this.unsaved.get(content.key);
    return unsaved?.hash === content.hash ? unsaved.packed : this.storeOf(content.repo).get(blobIdOf(content));
  }

  put(content: Content, packed: Uint8Array): void {
    this.unsaved.delete(content.key);
    if (this.inventory.files.get(content.key)?.unsaved === undefined)
      this.storeOf(content.repo).put(blobIdOf(content), packed);
    else this.unsaved.set(content.key, { hash: content.hash, packed });
  }

  /** The facts of installed dependencies are shared by all workspaces. */
  getLibrary(content: Pick<Content, 'path' | 'hash'>): Uint8Array | undefined {
    this.librariesInUse.add(blobIdOf(content));
    return this.libraries.get(blobIdOf(content));
  }

  putLibrary(content: Pick<Content, 'path' | 'hash'>, packed: Uint8Array): void {
    this.libraries.put(blobIdOf(content), packed);
  }

  forget(key: string): void {
    this.unsaved.delete(key);
  }

  /** For indexing committed texts beside the current ones. Their facts are stored, and those of unsaved text stay. */
  forPast(): Facts {
    return {
      stores: this.stores,
      storeOf: (repo) => this.storeOf(repo),
      has: (content) => this.has(content),
      get: (content) => this.get(content),
      put: (content, packed) => {
        if (!this.has(content)) this.storeOf(content.repo).put(blobIdOf(content), packed);
      },
      forget: () => undefined,
      getLibrary: (content) => this.getLibrary(content),
      putLibrary: (content, packed) => this.putLibrary(content, packed),
    };
  }

  clear(): void {
    this.unsaved.clear();
    for (const store of this.stores) store.clear();
  }

  flush(): void {
    for (const store of this.byRoot.values()) store.flush();
    this.libraryStore?.flush();
  }

  /** For a graph that is up to date: what it does not use counts as garbage. */
  tidy(graph: Graph): void {
    const live = new Set(graph.files().map(blobIdOf));
    for (const store of this.stores) store.tidy(live);
    this.libraryStore?.tidy(this.librariesInUse, otherLibraryBytes);
    this.shards.trim(idleOpenBytes);
  }

  close(): void {
    this.shards.trim(0);
  }

  private get libraries(): FactStore {
    return (this.libraryStore ??= new FactStore(librariesFolder(this.cache), this.shards));
  }

  storeOf(repo: string): FactStore {
    const root = this.inventory.repositories.find(({ name }) => name === repo)?.root;
    if (root === undefined) throw new Error(`${repo} is not a repository of the workspace.`);
    let store = this.byRoot.get(root);
    if (!store) {
      const folder = factsFolder(this.cache, this.originOf(root));
      store = [...this.byRoot.values()].find((one) => one.folder === folder) ?? new FactStore(folder, this.shards);
      this.byRoot.set(root, store);
    }
    return store;
  }
}
