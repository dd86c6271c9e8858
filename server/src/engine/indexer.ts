import type { ParseJob, Parser, ParseResult } from '../extract/pool-jobs';
import { readOutline } from '../facts/pack';
import type { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { languageOfPath, listedDialectOf } from '../languages/index';
import type { Replica } from '../resolve/codebase';
import { Linker } from '../resolve/linker';
import type { Probe, ProbeResult } from '../workspace/installed-files';
import type { Inventory, InventoryFile } from '../workspace/inventory';
import { inSlices } from '../workspace/slices';
import { readSource } from '../workspace/source-text';
import type { Threads } from '../workspace/threads';
import type { Facts } from './fact-cache';
import type { IndexSettings } from './settings';
import type { Progress } from './status';

/** Files parsed again in one go when facts turn out to be lost: about one shard. */
const maxRecoveredFiles = 500;
/** A package's declarations are often rolled into one file. */
const maxLibraryFileBytes = 4 * 2 ** 20;
/** Grammars loaded ahead of the first edit. */
const warmLanguages = 4;
/** One file in this many is parsed as a warm-up, up to `maxWarmUpFiles`: enough for V8 to optimise the parser. */
const filesPerWarmUp = 25;
const maxWarmUpFiles = 60;

export interface IndexerParts {
  graph: Graph;
  inventory: Pick<Inventory, 'files' | 'absolutePath'> & Pick<Replica, 'repositories'>;
  facts: Facts;
  parser: Parser;
  threads: Threads<Replica>;
  readText(key: string): string | undefined;
  /** May throw to stop the work. */
  onProgress(progress: Progress): void;
}

/** What a graph was made from, besides the workspace's files. */
export interface IndexerState {
  maxFileBytes: number;
  readsLibraries: boolean;
  probes: [Probe, ProbeResult][];
}

/** Brings the graph in line with the inventory: text to facts, facts to symbols, then the edges. */
export class Indexer {
  readonly linker: Linker;
  parsed = 0;
  private maxFileBytes = 0;
  private readonly pending = new Set<string>();
  /** Some edges cannot be trusted, so every file is entered and resolved again. */
  private isAllStale = false;

  constructor(private readonly parts: IndexerParts) {
    const { graph, inventory, readText } = parts;
    this.linker = new Linker(graph, {
      files: inventory.files,
      repositories: () => inventory.repositories,
      readText,
      packedFacts: (file) => this.factsOf(file),
      parseLibraryFiles: (files) => this.parseLibraryFiles(files),
    });
  }

  get hasWork(): boolean {
    return this.pending.size > 0 || this.isAllStale || this.linker.hasWork;
  }

  get state(): IndexerState {
    const { isEnabled, disk } = this.linker.program.libraries;
    return { maxFileBytes: this.maxFileBytes, readsLibraries: isEnabled, probes: [...disk.probes] };
  }

  restore({ maxFileBytes, readsLibraries, probes }: IndexerState): void {
    const { libraries } = this.linker.program;
    this.maxFileBytes = maxFileBytes;
    libraries.isEnabled = readsLibraries;
    libraries.disk.adopt(probes);
  }

  /** These files were added, changed or removed, or may have been. */
  add(keys: Iterable<string>): void {
    for (const key of keys) this.pending.add(key);
  }

  /** Adds the files that a new size limit may concern and, with `checksFacts`, those whose facts have left the cache. */
  prepare({ maxFileBytes, readsLibraries }: IndexSettings, checksFacts: boolean): void {
    const { graph, inventory, facts } = this.parts;
    this.linker.setReadsLibraries(readsLibraries);
    if (checksFacts) this.linker.checkLibraries();
    const hasNewLimit = maxFileBytes !== this.maxFileBytes;
    this.maxFileBytes = maxFileBytes;
    if (!hasNewLimit && !checksFacts) return;
    for (const file of graph.slots) {
      if (!file) continue;
      const isLost = !inventory.files.has(file.key) || (file.status !== 'skipped' && !facts.has(file));
      if (hasNewLimit || isLost) this.pending.add(file.key);
    }
  }

  invalidateAll(): void {
    this.isAllStale = true;
  }

  /** Returns the keys it dealt with. */
  async update(): Promise<string[]> {
    const { graph, inventory, facts } = this.parts;
    const forced = this.isAllStale;
    if (forced) this.add([...inventory.files.keys(), ...graph.files().map(({ key }) => key)]);
    const keys = [...this.pending].sort();
    this.pending.clear();
    this.isAllStale = false;
    try {
      const sources: InventoryFile[] = [];
      for (const key of keys) {
        const file = inventory.files.get(key);
        if (file?.isPacked) continue;
        if (!languageOfPath(key)) this.linker.touchOtherFile(key);
        else if (file) sources.push(file);
        else {
          this.linker.removeFile(key);
          facts.forget(key);
        }
      }
      await this.enter(sources, forced);
      await this.linker.link(this.parts.threads, (done, total) =>
        this.parts.onProgress({ phase: 'linking', done, total }),
      );
    } catch (error) {
      this.isAllStale = true;
      throw error;
    }
    return keys;
  }

  /** Readies the parser for edits in the commonest languages. The files go one by one, so an edit waits for one at most. */
  async warmUp(): Promise<void> {
    const byLanguage = new Map<string, InventoryFile[]>();
    for (const file of this.parts.inventory.files.values()) {
      const grammar = file.isPacked ? undefined : languageOfPath(file.path)?.grammar;
      if (grammar && !byLanguage.get(grammar)?.push(file)) byLanguage.set(grammar, [file]);
    }
    const commonest = [...byLanguage.values()].sort((a, b) => b.length - a.length).slice(0, warmLanguages);
    const total = this.parts.inventory.files.size;
    const stride =
      this.parsed > maxWarmUpFiles ? Infinity : Math.max(filesPerWarmUp, Math.ceil(total / maxWarmUpFiles));
    const sample = commonest.flatMap((files) => files.filter((_, i) => i % stride === 0));
    for (const job of sample.map((file) => this.jobFor(file))) await this.parts.parser.parseAll([job], () => undefined);
  }

  private async enter(files: InventoryFile[], forced: boolean): Promise<void> {
    const { facts, parser, onProgress } = this.parts;
    if (files.length === 0) return;
    for (const store of facts.stores) store.refresh();
    let done = 0;
    const accept = (file: InventoryFile, result: ParseResult): void => {
      this.setFile(file, result, forced);
      onProgress({ phase: 'parsing', done: ++done, total: files.length });
    };
    onProgress({ phase: 'parsing', done, total: files.length });
    const unknown: InventoryFile[] = [];
    await inSlices(files, (file) => {
      const cached = this.fromCache(file, forced);
      if (cached) accept(file, cached);
      else unknown.push(file);
    });
    const jobs = unknown.map((file) => this.jobFor(file));
    await parser.parseAll(jobs, (i, result) => {
      this.parsed++;
      accept(unknown[i], result);
    });
  }

  private fromCache(file: InventoryFile, forced: boolean): ParseResult | undefined {
    const { graph, inventory, facts } = this.parts;
    const old = graph.file(file.key);
    // On a first index there is nothing to find, and the workers read the files faster.
    if (!old && facts.storeOf(file.repo).isEmpty) return undefined;
    const source = readSource(inventory.absolutePath(file.key), this.maxFileBytes, file.unsaved);
    if ('skipped' in source) return { hash: '', skipped: source.skipped };
    const { hash } = source;
    if (!forced && old?.hash === hash && old.status === 'skipped') return { hash, skipped: old.reason };
    const packed = facts.get({ ...file, hash });
    return packed && { hash, packed };
  }

  private setFile(file: InventoryFile, result: ParseResult, forced: boolean): void {
    const { graph, facts } = this.parts;
    const { key, repo, path } = file;
    const { hash } = result;
    const old = forced ? undefined : graph.file(key);
    const header = { repo, path, hash, language: listedDialectOf(path) };
    if ('skipped' in result) {
      facts.forget(key);
      if (languageOfPath(path)?.accepts) this.linker.removeFile(key);
      else if (old?.status !== 'skipped' || old.hash !== hash || old.reason !== result.skipped)
        this.linker.setFile({ ...header, status: 'skipped', reason: result.skipped });
      return;
    }
    facts.put({ key, repo, path, hash }, result.packed);
    if (old?.hash === hash && old.status !== 'skipped') return;
    const outline = readOutline(result.packed);
    header.language = listedDialectOf(path, outline.dialect);
    this.linker.setFile(
      { ...header, status: outline.problem ? 'partial' : 'indexed', reason: outline.problem },
      outline,
    );
  }

  private async parseLibraryFiles(files: string[]): Promise<(Uint8Array | undefined)[]> {
    const { facts, parser } = this.parts;
    const unknown: number[] = [];
    const packed = files.map((path, i) => {
      const source = readSource(path, maxLibraryFileBytes);
      const known = 'hash' in source ? facts.getLibrary({ path, hash: source.hash }) : undefined;
      if ('hash' in source && !known) unknown.push(i);
      return known;
    });
    const jobs = unknown.map((i) => ({ file: files[i], maxBytes: maxLibraryFileBytes }));
    await parser.parseAll(jobs, (job, result) => {
      if ('packed' in result)
        facts.putLibrary({ path: jobs[job].file, hash: result.hash }, (packed[unknown[job]] = result.packed));
    });
    return packed;
  }

  private factsOf(file: SourceFile): Uint8Array | undefined {
    if (file.status === 'skipped' || !this.parts.inventory.files.has(file.key)) return undefined;
    return this.parts.facts.get(file) ?? this.recover(file);
  }

  /** The cache was damaged or deleted under us. The caller cannot wait, so this parses while it blocks. */
  private recover(file: SourceFile): Uint8Array | undefined {
    const { graph, inventory, facts, parser } = this.parts;
    const isLost = (one: SourceFile): boolean =>
      one.status !== 'skipped' && inventory.files.has(one.key) && !facts.has(one);
    const isOnDisk = (one: SourceFile): boolean => {
      const source = readSource(
        inventory.absolutePath(one.key),
        this.maxFileBytes,
        inventory.files.get(one.key)?.unsaved,
      );
      return 'hash' in source && source.hash === one.hash;
    };
    facts.storeOf(file.repo).refresh();
    if (isLost(file) && isOnDisk(file)) {
      const lost = graph.files().filter(isLost);
      const start = Math.max(0, Math.min(lost.indexOf(file), lost.length - maxRecoveredFiles));
      const batch = lost.slice(start, start + maxRecoveredFiles);
      parser.parseNow(batch.map((one) => this.jobFor(one))).forEach((result, i) => {
        this.parsed++;
        if ('packed' in result && result.hash === batch[i].hash) facts.put(batch[i], result.packed);
      });
    }
    const packed = facts.get(file);
    // The text has changed as well, so whatever is being resolved now lacks this file.
    if (!packed) this.isAllStale = true;
    return packed;
  }

  private jobFor({ key }: { key: string }): ParseJob {
    const { inventory } = this.parts;
    return {
      file: inventory.absolutePath(key),
      maxBytes: this.maxFileBytes,
      unsaved: inventory.files.get(key)?.unsaved,
    };
  }
}
