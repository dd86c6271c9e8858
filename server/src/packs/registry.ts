import { setMaxListeners } from 'node:events';
import { cached } from '../protocol/cached';
import { isUrl } from '../protocol/catalogue-url';
import type { NamedRoot } from '../workspace/repositories';
import type { Catalogue } from './catalogue';
import { repositoryNameOf } from './repository-name';
import { Directory } from './directory';
import { LocalSource } from './local-source';
import { RemoteSource } from './remote-source';
import { PackError } from './seal';
import type { PackSource } from './source';
import { tokenFor } from './tokens';

/** The sources of packs that a workspace tracks. */
export class Registry {
  /** Why some of them cannot be used, or only in part. */
  problems: string[] = [];
  private readonly sources = new Map<string, PackSource>();
  private readonly origins = new Map<string, Promise<string>>();
  private last: { checkouts: string; directory: Directory } | undefined;
  private readonly closing = new AbortController();

  /** `editorTokens` gives the tokens of the editor's secret storage, by origin. */
  constructor(
    private readonly cache: string,
    private readonly editorTokens: () => unknown = () => undefined,
    /** Opens the kinds of local source that a higher layer reads. */
    private readonly otherSource?: (location: string, cache: string) => PackSource | undefined,
  ) {
    // Each download listens to it.
    setMaxListeners(0, this.closing.signal);
  }

  /** Ends the downloads, which would keep the process alive. */
  close(): void {
    this.closing.abort(new Error('The engine is closed.'));
  }

  sourceAt(location: string): PackSource {
    return cached(this.sources, location, (): PackSource => {
      if (!isUrl(location)) return this.otherSource?.(location, this.cache) ?? new LocalSource(location, this.cache);
      const token = () => tokenFor(new URL(location).origin, this.editorTokens(), process.env);
      return new RemoteSource(location, this.cache, { token, signal: this.closing.signal });
    });
  }

  /** The same object for as long as the catalogues and the checkouts are the same. */
  async directory(
    locations: readonly string[],
    checkouts: readonly NamedRoot[],
    signal?: AbortSignal,
  ): Promise<Directory> {
    const [catalogues, problems] = [new Map<PackSource, Catalogue>(), [] as string[]];
    for (const source of locations.map((location) => this.sourceAt(location))) {
      try {
        source.noteCheckouts?.(checkouts);
        catalogues.set(source, await source.catalogue(signal));
        problems.push(...source.warnings);
      } catch (error) {
        if (!(error instanceof PackError)) throw error;
        problems.push(error.message);
      }
    }
    const names = new Map<string, string>();
    for (const { name, root } of checkouts)
      names.set(await cached(this.origins, root, () => repositoryNameOf(root)), name);
    for (const { name } of checkouts) names.set(name, name);
    this.problems = problems;
    const { last } = this;
    const isSame =
      last?.checkouts === JSON.stringify([...names]) &&
      last.directory.catalogues.size === catalogues.size &&
      [...catalogues].every(([source, catalogue]) => last.directory.catalogues.get(source) === catalogue);
    if (isSame) return last.directory;
    this.last = { checkouts: JSON.stringify([...names]), directory: new Directory(catalogues, names) };
    return this.last.directory;
  }
}
