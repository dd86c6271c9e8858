import { InstalledFiles, type Probe } from '../workspace/installed-files';
import type { NamedRoot } from '../workspace/repositories';

export interface LibrarySources {
  repositories(): readonly NamedRoot[];
  /** The packed facts of files, by their absolute paths; undefined for one that is skipped. */
  parseLibraryFiles(files: string[]): Promise<(Uint8Array | undefined)[]>;
}

export interface LibraryFile {
  key: string;
  packed: Uint8Array | undefined;
}

/**
 * The facts of the library files that queries have reached. Queries are synchronous and parsing is not, so a file
 * that is not loaded yet reads as missing, and the caller runs its queries again after `loadWanted`.
 */
export class Libraries {
  isEnabled = true;
  readonly disk: InstalledFiles;
  private readonly loaded = new Map<string, LibraryFile>();
  private readonly wanted = new Set<string>();

  constructor(private readonly sources: LibrarySources) {
    this.disk = new InstalledFiles(() => sources.repositories());
  }

  get hasWanted(): boolean {
    return this.wanted.size > 0;
  }

  /** Undefined until it is loaded. */
  file(key: string): LibraryFile | undefined {
    const file = this.loaded.get(key);
    if (!file) this.wanted.add(key);
    return file;
  }

  async loadWanted(): Promise<void> {
    const keys = [...this.wanted];
    const readable = keys.flatMap((key) => {
      const file = this.disk.locate(key);
      return file ? [{ key, file }] : [];
    });
    const packed = await this.sources.parseLibraryFiles(readable.map(({ file }) => file));
    const byKey = new Map(readable.map(({ key }, i) => [key, packed[i]]));
    for (const key of keys) {
      this.wanted.delete(key);
      if (!this.loaded.has(key)) this.loaded.set(key, { key, packed: byKey.get(key) });
    }
  }

  /** Runs queries until they have all the library files that they reach. */
  async withLoaded<Result>(run: () => Result): Promise<Result> {
    for (;;) {
      const result = run();
      if (!this.hasWanted) return result;
      await this.loadWanted();
    }
  }

  /** Forgets what has changed on the disk, and returns the probes concerned. */
  takeChanged(): Probe[] {
    const changed = this.disk.takeChanged();
    for (const probe of changed) if (probe.startsWith('text ')) this.loaded.delete(probe.slice('text '.length));
    return changed;
  }
}
