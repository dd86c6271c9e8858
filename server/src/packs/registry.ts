import { cached } from '../protocol/cached';
import type { NamedRoot } from '../workspace/repositories';
import type { Catalogue } from './catalogue';
import { repositoryNameOf } from './repository-name';
import { Directory } from './directory';
import { LocalSource } from './local-source';
import { PackError } from './seal';
import type { PackSource } from './source';

/** The sources of packs that a workspace tracks. */
export class Registry {
  /** Why some of them cannot be used, or only in part. */
  problems: string[] = [];
  private readonly sources = new Map<string, PackSource>();
  private readonly origins = new Map<string, Promise<string>>();
  private last: { checkouts: string; directory: Directory } | undefined;

  constructor(private readonly cache: string) {}

  sourceAt(location: string): PackSource {
    return cached(this.sources, location, () => new LocalSource(location, this.cache));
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
