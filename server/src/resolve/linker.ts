import { isDeepStrictEqual } from 'node:util';
import { withComponentNamed, withTablesNamed, type Outline } from '../facts/outline';
import { wholeFileLookup } from '../facts/surface';
import { withStringsInterned } from '../graph/edge-rows';
import type { FileHeader, Graph } from '../graph/graph';
import type { Edge, SourceFile } from '../graph/model';
import { folderOf, foldersUp } from '../languages/kit/paths';
import { packOf } from '../workspace/repositories';
import { inSlices } from '../workspace/slices';
import type { Threads } from '../workspace/threads';
import type { Replica } from './codebase';
import { containersOf } from './containers';
import { FileResolver, resolveTask, type ResolvedFile } from './file-resolver';
import {
  changedLookups,
  declaredLookup,
  goneFolderLookup,
  intersects,
  librariesLookup,
  listLookup,
  namedLookup,
  namesOf,
  newFolderLookup,
  pathLookup,
  probeLookup,
  textLookup,
} from './lookups';
import { Program, type Sources } from './program';

/** How fast one core resolves source text. */
const charactersPerMs = 4000;
const noSurface = new Uint32Array(0);

type Resolution = Parameters<Graph['setEdges']>[1];

const named = (outline: Outline, { repo, path }: FileHeader): Outline =>
  withTablesNamed(withComponentNamed(outline, path), `${repo}/${path}`);

/** Enters files into the graph, and resolves again exactly those whose lookups a change has outdated. */
export class Linker {
  readonly program: Program;
  /** How many files the last `link` resolved. */
  resolved = 0;
  private readonly unresolved = new Set<string>();
  /** Those of `unresolved` that no change has outdated. */
  private readonly askedFor = new Set<string>();
  private readonly changed = new Set<number>();
  private readonly vacatedFolders = new Set<string>();
  /** True until a file has been resolved. Before that there is nothing to invalidate, so changes are not recorded. */
  private isFirstLink: boolean;
  /** Rises when a pack's symbols are added, which resolves nothing again by itself. */
  private generation = 0;
  private readonly resolvedWithPacks = new Set<string>();
  private readonly resolvedIn = new WeakMap<SourceFile, number>();

  constructor(
    private readonly graph: Graph,
    private readonly sources: Sources,
  ) {
    this.program = new Program(graph, sources);
    this.isFirstLink = graph.slots.length === 0;
  }

  /** Whether lookups are waiting to be invalidated, as after a change to installed dependencies. */
  get hasWork(): boolean {
    return this.changed.size > 0 || this.unresolved.size > 0;
  }

  setReadsLibraries(isEnabled: boolean): void {
    const { libraries } = this.program;
    if (isEnabled !== libraries.isEnabled && !this.isFirstLink) this.changed.add(librariesLookup);
    libraries.isEnabled = isEnabled;
  }

  /** Looks whether a package manager has changed anything that was read. */
  checkLibraries(): void {
    const { libraries } = this.program;
    if (libraries.isEnabled) for (const probe of libraries.takeChanged()) this.changed.add(probeLookup(probe));
  }

  /** Without an outline the file is listed as skipped. */
  setFile(header: FileHeader, read?: Outline): void {
    const key = `${header.repo}/${header.path}`;
    const outline = read && named(read, header);
    const old = this.graph.file(key);
    const file = this.invalidatingNames(old, outline, () =>
      this.graph.setFile(header, outline, outline && containersOf(key, outline)),
    );
    this.unresolved.add(key);
    this.invalidateFile(key, !old, old?.surface, file.surface);
  }

  /**
   * Enters a repository that was resolved elsewhere, by itself. Any file may now resolve differently, but none is
   * resolved again until `resolveAgain` names it. Nothing is entered if a callback throws.
   */
  adopt(
    headers: readonly FileHeader[],
    outlineOf: (header: FileHeader) => Outline | undefined,
    resolutionsOf: (files: SourceFile[]) => Resolution[],
  ): SourceFile[] {
    const { graph } = this;
    const files: SourceFile[] = [];
    try {
      for (const header of headers) {
        const read = outlineOf(header);
        const outline = read && named(read, header);
        files.push(graph.setFile(header, outline, outline && containersOf(`${header.repo}/${header.path}`, outline)));
      }
      resolutionsOf(files).forEach((resolution, i) => graph.setEdges(files[i], resolution));
    } catch (error) {
      for (const { key } of files) graph.removeFile(key);
      throw error;
    }
    this.program.noticeFiles();
    this.isFirstLink = false;
    this.generation++;
    return files;
  }

  /**
   * Takes adopted files out again. Of the files that were resolved beside them, those with an edge into one are resolved
   * again, and so are those that pass `isKeptCurrent`. The others only fall behind.
   */
  release(keys: readonly string[], isKeptCurrent: (key: string) => boolean): void {
    const { graph } = this;
    const gone = new Set(keys);
    for (const key of this.resolvedWithPacks) {
      const file = gone.has(key) ? undefined : graph.file(key);
      const leadsThere = ({ to }: Edge): boolean => to >= 0 && gone.has(graph.fileOf(to).key);
      if (!file) this.resolvedWithPacks.delete(key);
      else if (isKeptCurrent(key) || graph.edgesIn(file).some(leadsThere)) this.resolveAgain([key]);
    }
    for (const key of keys) {
      graph.removeFile(key);
      this.unresolved.delete(key);
    }
    this.program.noticeFiles();
    this.generation++;
  }

  /** Whether a pack has come or gone since the file was resolved. */
  isBehind(file: SourceFile): boolean {
    return (this.resolvedIn.get(file) ?? 0) < this.generation;
  }

  resolveAgain(keys: Iterable<string>): void {
    for (const key of keys) {
      if (!this.graph.file(key) || this.unresolved.has(key)) continue;
      this.unresolved.add(key);
      this.askedFor.add(key);
    }
  }

  removeFile(key: string): void {
    this.invalidateFile(key, true, this.graph.file(key)?.surface);
    this.invalidatingNames(this.graph.file(key), undefined, () => this.graph.removeFile(key));
    this.unresolved.delete(key);
  }

  /** A file that is not source, such as a manifest, was added, changed or removed. */
  touchOtherFile(key: string): void {
    this.invalidateFile(key, true);
  }

  /** `onProgress` may throw to stop the work. */
  async link(threads: Threads<Replica> | undefined, onProgress: (done: number, total: number) => void): Promise<void> {
    this.findOutdated();
    const { graph, program } = this;
    const isUnresolved = ({ key }: SourceFile): boolean => this.unresolved.has(key);
    const files = graph.files().filter(isUnresolved);
    this.resolved = 0;
    const report = (): void => onProgress(this.resolved, files.length);
    await threads?.run(resolveTask, program.libraries.isEnabled, {
      items: files.map(({ slot }) => slot),
      batchSize: 16,
      // Each thread would unpack the packs' facts for itself, at several times the memory.
      estimatedMs: files.some(({ repo }) => packOf(program.roots.repositories, repo))
        ? 0
        : files.reduce((sum, { symbols }) => sum + (symbols.length > 0 ? graph.info(symbols[0]).end : 0), 0) /
          charactersPerMs,
      isCurrent: () => true,
      accept: ({ resolved, probes }, slots) => {
        program.libraries.disk.adopt(probes);
        slots.forEach((slot, i) => this.accept(graph.slots[slot] as SourceFile, resolved[i]));
        report();
      },
    });
    const resolver = new FileResolver(program);
    await inSlices(files.filter(isUnresolved), async (file) => this.accept(file, await resolver.resolve(file)), report);
  }

  /** Invalidates the names that get their first symbol in a change, or lose their last. */
  private invalidatingNames<Result>(
    old: SourceFile | undefined,
    outline: Outline | undefined,
    change: () => Result,
  ): Result {
    if (this.isFirstLink) return change();
    const { graph } = this;
    const names = [
      ...Array.from(old?.symbols ?? [], (symbol) => graph.nameOf(symbol)),
      ...(outline?.symbols.map(({ name }) => name) ?? []),
    ];
    const before = names.map((name) => graph.hasNamed(name));
    const result = change();
    names.forEach((name, i) => before[i] !== graph.hasNamed(name) && this.changed.add(declaredLookup(name)));
    return result;
  }

  private invalidateFile(
    key: string,
    mayComeOrGo: boolean,
    before: Uint32Array = noSurface,
    after: Uint32Array = noSurface,
  ): void {
    if (mayComeOrGo) this.program.noticeFile(key);
    if (this.isFirstLink) return;
    const { changed } = this;
    for (const name of [key, ...namesOf(key)]) changed.add(textLookup(name));
    const names = changedLookups(before, after);
    for (const name of names) changed.add(name);
    if (mayComeOrGo || names.includes(wholeFileLookup)) {
      changed.add(pathLookup(key));
      for (const surface of [before, after]) for (let i = 0; i < surface.length; i += 2) changed.add(surface[i]);
    }
    if (!mayComeOrGo) return;
    changed.add(listLookup(folderOf(key)));
    for (const name of namesOf(key)) changed.add(namedLookup(name));
    for (const folder of foldersUp(folderOf(key))) {
      if (this.sources.files.has(key)) changed.add(newFolderLookup(folder));
      else this.vacatedFolders.add(folder);
    }
  }

  private findOutdated(): void {
    const { changed, program } = this;
    for (const folder of this.vacatedFolders)
      if (!program.tree.hasFolder(folder)) changed.add(goneFolderLookup(folder));
    this.vacatedFolders.clear();
    const sorted = Uint32Array.from(changed).sort();
    program.invalidate(this.isFirstLink ? undefined : sorted);
    if (changed.size === 0) return;
    this.askedFor.clear();
    for (const file of this.graph.slots) if (file && intersects(file.lookups, sorted)) this.unresolved.add(file.key);
    changed.clear();
  }

  private accept(file: SourceFile, resolved: ResolvedFile | undefined): void {
    this.isFirstLink = false;
    this.unresolved.delete(file.key);
    this.resolved++;
    const isUnchanged = this.askedFor.delete(file.key);
    this.resolvedIn.set(file, this.generation);
    if (this.generation > 0) this.resolvedWithPacks.add(file.key);
    if (!resolved) return;
    file.reason = resolved.problem;
    file.status = resolved.problem ? 'partial' : 'indexed';
    const { rows, lookups, notes } = resolved;
    const edges = withStringsInterned(rows, this.graph.strings);
    // What is derived from the file stays current if no pack has changed its edges.
    if (isUnchanged && isDeepStrictEqual([edges, notes], [file.edges, file.notes])) file.lookups = lookups;
    else this.graph.setEdges(file, { edges, frameworks: rows.frameworks, lookups, notes });
  }
}
