import path from 'node:path';
import { globMatcher, globProblem } from './glob';
import { nameRoots, pathWithin, realPath, type NamedRoot } from './repositories';
import { Scanner } from './scanner';
import { hashOfText, readTextFile } from './source-text';
import type { Stamped } from './stamps';
import { Watcher } from './watcher';

export interface InventoryFile extends Stamped {
  /** `repo/path` */
  key: string;
  repo: string;
  path: string;
  /** The editor's text, if it is not the disk's. Its stamp is never one that a file on the disk could have. */
  unsaved?: string;
  /** Its text, facts and edges come from a pack. */
  isPacked?: true;
}

export interface InventoryOptions {
  /** Folders that are never listed, even inside a repository. The first may be written to. */
  ownFolders: string[];
  /** Turns watching on. Called when `refresh` may have something to do. */
  onEvent?: () => void;
  /** The repositories with their names, in place of naming the roots after their folders. */
  named?: NamedRoot[];
}

/** Every file of the workspace that is not ignored, with unsaved text laid over the disk's. */
export class Inventory {
  repositories: NamedRoot[] = [];
  /** Sorted by key, so that no reader's output depends on the order of past changes. */
  readonly files = new Map<string, InventoryFile>();
  private scanners: Scanner[] = [];
  private readonly mounted = new Map<string, NamedRoot>();
  private wanted: { repositories: NamedRoot[]; exclude: string[] } | undefined;
  private readonly buffers = new Map<string, string>();
  private readonly touchedBuffers = new Set<string>();
  private readonly watcher: Watcher | undefined;

  constructor(private readonly options: InventoryOptions) {
    if (options.onEvent) this.watcher = new Watcher((file) => this.suspect(file), options.ownFolders[0]);
  }

  /** Why the disk is polled although watching was asked for. */
  get watchFailure(): string | undefined {
    return this.watcher?.failure;
  }

  get warnings(): string[] {
    return this.scanners.flatMap(({ repository, warnings }) => warnings.map((text) => `${repository.name}: ${text}.`));
  }

  get hasWork(): boolean {
    return this.wanted !== undefined || this.touchedBuffers.size > 0 || this.scanners.some((one) => one.hasWork);
  }

  /** Takes effect at the next `refresh`, so that the repositories always match the files. */
  configure(roots: readonly string[], exclude: string[]): void {
    this.wanted = { repositories: this.options.named ?? nameRoots(roots), exclude };
    if (this.scanners.length === 0) this.setRepositories(this.wanted.repositories);
  }

  /** Adds a repository that is not on the disk, or with no files replaces its description. Call `sortFiles` afterwards. */
  mount(repository: NamedRoot, files: readonly InventoryFile[] = []): void {
    const onDisk = this.repositories.filter(({ name }) => !this.mounted.has(name));
    this.mounted.set(repository.name, repository);
    this.setRepositories(onDisk);
    for (const file of files) this.files.set(file.key, file);
  }

  /** Like `mount`, from texts by path, in order. Returns the keys. */
  mountTexts({ name, root }: NamedRoot, texts: ReadonlyMap<string, string | undefined>): string[] {
    const files = Array.from(texts, ([file, text]) =>
      text === undefined
        ? fileOf(`${name}/${file}`, { stamp: '', racy: false })
        : overlaidFile(`${name}/${file}`, text),
    );
    this.mount({ name, root }, files);
    return files.map(({ key }) => key);
  }

  /** Returns the keys of its files. */
  unmount(name: string): string[] {
    this.mounted.delete(name);
    this.repositories = this.repositories.filter((one) => one.name !== name);
    return [...this.files.values()].flatMap(({ key, repo }) => (repo === name && this.files.delete(key) ? key : []));
  }

  /** Starts from what an earlier process saw. */
  restore(keys: string[], stamps: string[], racy: Set<string>): void {
    keys.forEach((key, i) => this.files.set(key, fileOf(key, { stamp: stamps[i], racy: racy.has(key) })));
  }

  setBuffer(absolutePath: string, text: string | undefined): void {
    const file = realPath(absolutePath);
    if (text === undefined) this.buffers.delete(file);
    else this.buffers.set(file, text.replace(/^\ufeff/, ''));
    this.touchedBuffers.add(file);
    // Closing a buffer often follows a save.
    this.suspect(file);
    this.options.onEvent?.();
  }

  /** Without a path, anything may have changed. */
  suspect(absolutePath?: string): void {
    if (absolutePath === undefined) for (const scanner of this.scanners) scanner.suspectAll();
    else if (this.scanners.filter((scanner) => scanner.suspect(absolutePath)).length === 0) return;
    this.options.onEvent?.();
  }

  /** After this, `hasWork` and `refresh` cover every change made before the call. */
  async settle(): Promise<void> {
    if (this.watcher && !this.watcher.failure) await this.watcher.settle();
    else for (const scanner of this.scanners) scanner.suspectAll();
  }

  /** Brings `files` up to date and returns the keys that were added, changed or removed. */
  async refresh(): Promise<string[]> {
    const { wanted } = this;
    this.wanted = undefined;
    if (wanted) this.scanners = this.scannersFor(wanted.repositories, wanted.exclude);
    const scanned = await Promise.all(this.scanners.map((scanner) => scanner.scan()));
    if (wanted) this.setRepositories(wanted.repositories);
    const keys = new Set(wanted ? this.files.keys() : []);
    scanned.forEach((paths, i) => paths.forEach((file) => keys.add(`${this.scanners[i].repository.name}/${file}`)));
    for (const file of this.touchedBuffers) keys.add(this.keyOf(file) ?? '');
    this.touchedBuffers.clear();
    const buffers = new Map(Array.from(this.buffers, ([file, text]) => [this.keyOf(file), text]));

    const byName = new Map(this.scanners.map((scanner) => [scanner.repository.name, scanner]));
    const changed: string[] = [];
    let added = false;
    for (const key of keys) {
      const previous = this.files.get(key);
      const { repo, path: file } = previous ?? splitKey(key);
      if (this.mounted.has(repo)) continue;
      const onDisk = byName.get(repo)?.files.get(file);
      const current = onDisk && this.withBuffer(fileOf(key, onDisk), buffers.get(key));
      if (current) this.files.set(key, current);
      else this.files.delete(key);
      if (current?.stamp !== previous?.stamp) changed.push(key);
      added ||= current !== undefined && previous === undefined;
    }
    if (added) this.sortFiles();
    return changed;
  }

  absolutePath(key: string): string {
    const { repo, path: file } = splitKey(key);
    const root = this.repositories.find(({ name }) => name === repo)?.root;
    const absolute = root && path.join(root, file);
    if (!root || !absolute || pathWithin(root, absolute) === undefined) throw new Error(`${key} is in no repository.`);
    return absolute;
  }

  /** The file need not exist. Links are followed, so one that leads out of the repositories has no key. */
  keyOf(absolutePath: string): string | undefined {
    const real = realPath(absolutePath);
    let best: { name: string; root: string; file: string } | undefined;
    for (const { name, root } of this.repositories) {
      const file = pathWithin(root, real);
      if (file !== undefined && (!best || file.length < best.file.length)) best = { name, root, file };
    }
    if (!best) return undefined;
    const { name, root, file } = best;
    const listed = this.scanners.find(({ repository }) => repository.root === root)?.otherSpellingOf(file);
    return `${name}/${listed !== undefined && realPath(path.join(root, listed)) === real ? listed : file}`;
  }

  sortFiles(): void {
    const sorted = [...this.files.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
    this.files.clear();
    for (const file of sorted) this.files.set(file.key, file);
  }

  close(): void {
    this.watcher?.dispose();
  }

  private withBuffer(file: InventoryFile, unsaved: string | undefined): InventoryFile {
    if (unsaved === undefined || unsaved === readTextFile(this.absolutePath(file.key), 4 * unsaved.length + 4))
      return file;
    return overlaidFile(file.key, unsaved);
  }

  private setRepositories(onDisk: NamedRoot[]): void {
    this.repositories = [...onDisk, ...[...this.mounted.values()].sort((a, b) => (a.name < b.name ? -1 : 1))];
  }

  private scannersFor(repositories: NamedRoot[], exclude: string[]): Scanner[] {
    this.watcher?.clear();
    const excludes = excludeMatcher(exclude);
    const others = [...repositories.map(({ root }) => root), ...this.options.ownFolders.map(realPath)];
    return repositories.map((repository) => {
      // A root inside another one keeps its own files.
      const inner = new Set(others.map((other) => pathWithin(repository.root, other)));
      const known = new Map<string, Stamped>();
      for (const file of this.files.values()) if (file.repo === repository.name) known.set(file.path, file);
      const excludesFolder = (folder: string): boolean => inner.has(folder) || excludes(folder);
      return new Scanner(repository, { excludesFile: excludes, excludesFolder }, this.watcher, known);
    });
  }
}

/** A file with this text, whatever the disk has. */
export const overlaidFile = (key: string, unsaved: string): InventoryFile => ({
  ...fileOf(key, { stamp: `unsaved:${hashOfText(unsaved)}`, racy: false }),
  unsaved,
});

/** As in .gitignore, a pattern without a slash matches at any depth, and one that matches a folder covers its files. */
function excludeGlobs(patterns: string[]): string[] {
  return patterns
    .map((pattern) => pattern.trim().replace(/\/+$/, ''))
    .map((pattern) => (pattern.includes('/') ? pattern.replace(/^\.?\//, '') : pattern && `**/${pattern}`))
    .filter((glob) => glob !== '');
}

/** Why some patterns of the exclude setting are left unused. */
export const excludeProblems = (patterns: string[]): string[] =>
  excludeGlobs(patterns).flatMap((glob) => globProblem(glob, { extended: true }) ?? []);

export function excludeMatcher(patterns: string[]): (file: string) => boolean {
  const tests = excludeGlobs(patterns)
    .filter((glob) => !globProblem(glob, { extended: true }))
    .map((glob) => globMatcher(glob, { extended: true }));
  return (file) => tests.some((test) => test(file));
}

function splitKey(key: string): { repo: string; path: string } {
  const cut = key.indexOf('/');
  return cut < 0 ? { repo: key, path: '' } : { repo: key.slice(0, cut), path: key.slice(cut + 1) };
}

function fileOf(key: string, { stamp, racy }: Stamped): InventoryFile {
  const { repo, path: file } = splitKey(key);
  return { key, repo, path: file, stamp, racy };
}
