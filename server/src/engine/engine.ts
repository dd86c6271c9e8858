import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { ParserPool } from '../extract/pool';
import type { Parser } from '../extract/pool-jobs';
import type { FileFacts } from '../facts/facts';
import { unpackFacts } from '../facts/pack';
import { Calls } from '../graph/calls';
import { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { copyGraph } from '../graph/snapshot';
import type { Directory } from '../packs/directory';
import type { Registry } from '../packs/registry';
import { isUrl } from '../protocol/catalogue-url';
import { InputError } from '../protocol/input-error';
import type { Codebase, Repository, StandIn, WorkspaceFile } from '../resolve/codebase';
import type { Program } from '../resolve/program';
import { embeddingsFolder, pruneCache, workspaceFolder } from '../store/cache-folders';
import { attempt, messageOf } from '../workspace/errors';
import { homesOf, type Homes } from '../workspace/homes';
import { Inventory } from '../workspace/inventory';
import { checkoutsOf, realPath, type NamedRoot } from '../workspace/repositories';
import type { Overlay } from '../workspace/revision';
import { sliceMs, type DerivedIndex } from '../workspace/slices';
import { untilAborted } from '../workspace/waiting';
import type { WorktreeRoot } from './checkouts';
import { giveConsent, hasConsent, suggestedCatalogues, withdrawConsent } from './consent';
import { stepForOneSlice } from './derive';
import { FactCache } from './fact-cache';
import { Indexer } from './indexer';
import { Listeners } from './listeners';
import { Mounts } from './mounts';
import { Past } from './past';
import { SavedState } from './saved-state';
import { Schedule } from './schedule';
import { indexSettingsOf, type IndexSettings, type Settings } from './settings';
import { countsOf, unreadFiles, type EngineStatus, type Progress } from './status';
import { TextCache } from './text-cache';
import { remember, sourceInEnvironment, track, trackedWith, untrack } from './tracked';
import { ReadWriteLock } from './read-write-lock';
import { ReplicaThreads, type ThreadOptions } from './replica-threads';
import { WorktreeEngines, worktreeFolder } from './worktree-engines';
import type { GraphCopy, Seed } from './worktree-seed';

export type { EngineStatus };

export interface EngineOptions {
  roots: string[];
  /** In place of `CLEW_HOME`. */
  home?: string;
  settings?: Settings;
  /** For a long-lived engine: it indexes unasked, follows the disk and keeps a parser warm. */
  watch?: boolean;
  /** Also index the repositories tracked with the roots, whichever process tracks them. */
  tracked?: boolean;
  /** In place of the pool of processes. */
  parser?: Parser;
  threads?: ThreadOptions;
  /** False for an engine that leaves no snapshot behind. */
  saves?: boolean;
  /** For the engine of a worktree: the same as `roots`, with the names and folders of the served repositories. */
  worktree?: WorktreeRoot[];
  /** In place of the tracked sources of packs, as for the engine of a worktree. */
  packSources?: () => string[];
  /** A repository that is not on the disk, with its files' texts by path. */
  given?: NamedRoot & { texts: ReadonlyMap<string, string | undefined> };
}

const progressIntervalMs = 100;
/** Counting a large graph takes a while, so reports are spaced to take at most this share of the time. */
const progressShare = 0.02;
const keepParserWarmMs = 30 * 60_000;
/** How often, at most, queries make a long-lived engine check installed dependencies for changes. */
const libraryCheckMs = 2000;

/** Keeps the graph of a set of repositories current. */
export class Engine implements Codebase {
  readonly graph: Graph;
  readonly calls: Calls;
  readonly threads: ReplicaThreads;
  readonly mounts: Mounts;
  version = 0;
  settings: Settings;
  /** The roots that were asked for, without the tracked ones. */
  roots: readonly string[];
  /** The roots that are indexed only because they are tracked. */
  trackedRoots: readonly string[] = [];
  trackedPacks = 0;
  private followsTracked: boolean;
  private indexSettings: IndexSettings;
  private readonly homes: Homes;
  private readonly givenSource: string | undefined;
  private readonly inventory: Inventory;
  private readonly facts: FactCache;
  private readonly parser: Parser;
  private readonly indexer: Indexer;
  private readonly texts: TextCache;
  private readonly saved = new SavedState();
  private readonly lock = new ReadWriteLock();
  private readonly schedule: Schedule;
  private readonly services = new Map<unknown, unknown>();
  private readonly worktrees: WorktreeEngines<Engine>;
  private readonly changeListeners = new Listeners<string[]>();
  private readonly progressListeners = new Listeners<EngineStatus>();
  private progress: Progress = { phase: 'scanning', done: 0, total: 0 };
  private nextReportAt = 0;
  private nextLibraryCheck = 0;
  private unread: Record<string, number> | undefined;
  private registry: Promise<Registry> | undefined;
  private failure: string | undefined;
  private isReconfigured = true;
  private hasChangedSinceSave = false;
  private closing: Promise<void> | undefined;

  /** Restores the last snapshot, if there is one. `catchUp` does the indexing. */
  static async open(options: EngineOptions): Promise<Engine> {
    // A long-lived engine only warns, since the folder may come back.
    const missing = options.roots.find((root) => !attempt(() => fs.statSync(root).isDirectory()));
    if (missing !== undefined && !options.watch) throw new InputError(`${missing} is not a folder.`);
    return new Engine(options);
  }

  private constructor(
    private readonly options: EngineOptions,
    seed?: Seed,
  ) {
    this.homes = homesOf(options.home);
    // A pack must not depend on where it is written.
    this.givenSource = options.given ? undefined : sourceInEnvironment();
    this.settings = options.settings ?? {};
    this.indexSettings = indexSettingsOf(this.settings);
    this.roots = options.roots.map(realPath);
    this.followsTracked = options.tracked ?? false;
    this.schedule = new Schedule(this.lock, {
      isLive: options.watch ?? false,
      update: () => this.update(),
      poll: () => {
        this.inventory.suspect();
        return this.catchUp();
      },
      isPolling: () => this.inventory.watchFailure !== undefined,
      rest: () => this.save(),
    });
    const ownFolders = [path.join(this.homes.cache, 'markers'), this.homes.cache, this.homes.data];
    const inventory = (this.inventory = new Inventory({
      ownFolders,
      named: options.worktree?.map(({ name, root }) => ({ name, root })),
      onEvent: options.watch ? () => this.schedule.updateSoon() : undefined,
    }));
    this.configure();
    if (seed) inventory.restore(seed.keys, seed.stamps, seed.racy);
    const restored = seed ?? this.saved.restore(this.cacheFolder, inventory);
    this.graph = restored?.graph ?? new Graph();
    this.calls = new Calls(this.graph, () => this.program.packages);
    this.texts = new TextCache(inventory);
    const originOf = (root: string): string => options.worktree?.find((one) => one.root === root)?.origin ?? root;
    this.facts = new FactCache(this.homes.cache, inventory, originOf, (repo) => this.mounts.all.get(repo)?.pack);
    this.parser =
      options.parser ?? new ParserPool(options.watch ? { keepWarmMs: keepParserWarmMs, keepsGrammars: true } : {});
    this.threads = new ReplicaThreads(this, options.threads);
    this.indexer = new Indexer({
      threads: this.threads,
      graph: this.graph,
      inventory,
      facts: this.facts,
      parser: this.parser,
      readText: (key) => this.readText(key),
      onProgress: (progress) => {
        this.assertOpen();
        this.report(progress);
      },
    });
    if (restored) this.indexer.restore(restored.state);
    this.mounts = new Mounts(this.homes.cache, this.graph, inventory, this.indexer);
    if (options.given) this.indexer.add(inventory.mountTexts(options.given, options.given.texts));
    this.worktrees = new WorktreeEngines(
      this.homes.cache,
      () => this.copy(),
      (worktree, seed) =>
        new Engine(
          {
            ...options,
            roots: worktree.map(({ root }) => root),
            worktree,
            settings: this.settings,
            tracked: false,
            packSources: () => this.packSources,
          },
          seed,
        ),
    );
  }

  get repositories(): readonly Repository[] {
    return this.inventory.repositories;
  }

  get files(): ReadonlyMap<string, WorkspaceFile> {
    return this.inventory.files;
  }

  get program(): Program {
    return this.indexer.linker.program;
  }

  /** Whether it will serve more than one call, so that work done in advance pays. */
  get isLongLived(): boolean {
    return this.options.watch ?? false;
  }

  get cacheFolder(): string {
    if (this.options.worktree) return worktreeFolder(this.homes.cache, this.options.worktree);
    const roots = checkoutsOf(this.repositories).map(({ root }) => root);
    return workspaceFolder(this.homes.cache, roots);
  }

  /** For data derived from one repository alone, which every workspace that holds it can use. */
  cacheFolderOf(repo: string): string {
    const root = this.options.worktree ? undefined : this.repositories.find(({ name }) => name === repo)?.root;
    return root ? workspaceFolder(this.homes.cache, [root]) : path.join(this.cacheFolder, repo);
  }

  /** Its folders outlast a build, and are deleted once they have not been touched for 30 days. */
  get embeddingsFolder(): string {
    return embeddingsFolder(this.homes.cache);
  }

  get dataFolder(): string {
    return this.homes.data;
  }

  readText(key: string): string | undefined {
    if (this.inventory.files.get(key)?.isPacked) return this.mounts.textOf(key);
    return this.texts.read(key, this.indexSettings.maxFileBytes);
  }

  readStandIn(key: string, part: StandIn): string | undefined {
    const file = this.inventory.files.get(key);
    return file && this.mounts.all.get(file.repo)?.pack.standInOf(file.path, part);
  }

  /** The facts of texts outside the graph, such as old versions of files; undefined for one that would be skipped. */
  async parseTexts(texts: readonly { key: string; text: string }[]): Promise<(FileFacts | undefined)[]> {
    const { maxFileBytes: maxBytes } = this.indexSettings;
    const facts = texts.map((): FileFacts | undefined => undefined);
    await this.parser.parseAll(
      texts.map(({ key, text }) => ({ file: key, maxBytes, unsaved: text })),
      (i, result) => (facts[i] = 'packed' in result ? unpackFacts(result.packed) : undefined),
    );
    return facts;
  }

  /** Whether an editor holds text for this file that differs from the disk's. */
  isUnsaved(key: string): boolean {
    return this.inventory.files.get(key)?.unsaved !== undefined;
  }

  /** A packed file is written out by this, so that it can be opened. */
  absolutePath(key: string): string {
    if (this.inventory.files.get(key)?.isPacked) this.mounts.writeOut(key);
    return this.inventory.absolutePath(key);
  }

  keyOf(absolutePath: string): string | undefined {
    return this.inventory.keyOf(absolutePath);
  }

  /** Resolves once the graph reflects everything that happened before the call. The signal ends only the wait. */
  async catchUp(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    this.assertOpen();
    await this.inventory.settle();
    if (this.followsTracked && trackedWith(this.dataFolder, this.roots).join('\0') !== this.trackedRoots.join('\0'))
      this.configure();
    if (!this.schedule.isUpdating && !this.isReconfigured) this.checkLibraries();
    if (!this.schedule.isUpdating && !this.isReconfigured && !this.inventory.hasWork && !this.indexer.hasWork) return;
    await this.lock.withReadLockReleased(() => untilAborted(this.schedule.updateNow(), signal));
  }

  /**
   * Runs an asynchronous task under the read lock, so that the graph does not change between its awaits. It may call
   * `catchUp`.
   */
  read<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    return this.lock.read(task);
  }

  /**
   * Brings derived indexes up to date, and resolves while all of them match the graph. Updates and other calls go on
   * between its slices, so a reader calls it before looking at the graph. Work that the signal stops is not lost.
   */
  async derive(indexes: readonly DerivedIndex[], signal?: AbortSignal): Promise<void> {
    await this.read(async () => {
      try {
        for (let progress; (progress = stepForOneSlice(indexes));) {
          const { isWaiting, ...shown } = progress;
          if (this.progress.phase === 'ready') this.report(shown);
          await this.lock.withReadLockReleased(isWaiting ? () => sleep(sliceMs) : nextTurn);
          signal?.throwIfAborted();
          this.assertOpen();
        }
      } finally {
        if (this.progress.deriving) this.report({ phase: 'ready', done: 0, total: 0 });
      }
    });
  }

  status(): EngineStatus {
    const { watchFailure } = this.inventory;
    const writeFailure = this.facts.writeFailure ?? this.saved.writeFailure;
    const warnings = [
      this.failure && `Indexing failed: ${this.failure}`,
      watchFailure && `Changes are found by polling, because ${watchFailure}.`,
      writeFailure &&
        `The cache in ${this.homes.cache} cannot be written (${writeFailure}), so each start indexes again.`,
      ...this.indexSettings.problems,
      ...this.inventory.warnings,
    ];
    return {
      ...this.progress,
      ...countsOf(this.graph),
      unread: (this.unread ??= unreadFiles(this.files.values())),
      watching: !this.options.watch ? 'off' : watchFailure ? 'polling' : 'events',
      parsed: this.indexer.parsed,
      offeredCatalogues: this.offeredCatalogues,
      maxFileSizeKB: this.indexSettings.maxFileBytes / 1024,
      warnings: warnings.filter((warning): warning is string => Boolean(warning)),
    };
  }

  /** Called after each update with the keys of the files that changed. Returns a disposer. */
  onChange(listener: (keys: string[]) => void): () => void {
    return this.changeListeners.add(listener);
  }

  /** Called when the phase changes, and a few times a second within one. Returns a disposer. */
  onProgress(listener: (status: EngineStatus) => void): () => void {
    return this.progressListeners.add(listener);
  }

  /** An editor's text for a file, which counts instead of the disk's until it is set to undefined. */
  setBuffer(absolutePath: string, text: string | undefined): void {
    this.inventory.setBuffer(absolutePath, text);
  }

  filesChanged(absolutePaths: readonly string[]): void {
    // The file itself may have become a link, so only its folder is resolved.
    for (const file of absolutePaths)
      this.inventory.suspect(path.join(realPath(path.dirname(file)), path.basename(file)));
  }

  setRoots(roots: readonly string[]): void {
    this.roots = roots.map(realPath);
    this.configure();
  }

  setSettings(settings: Settings): void {
    const { exclude } = this.indexSettings;
    this.settings = settings;
    this.indexSettings = indexSettingsOf(settings);
    this.version++;
    this.isReconfigured = true;
    if (exclude.join('\0') !== this.indexSettings.exclude.join('\0')) this.configure();
    this.schedule.updateSoon();
  }

  /** Starts or stops indexing a folder together with the roots, now and in later runs. False if nothing changed. */
  track(folder: string, { remove = false } = {}): boolean {
    const changed = (remove ? untrack : track)(this.dataFolder, this.roots, folder);
    this.followsTracked = true;
    this.trackedPacks = 0;
    this.configure();
    return changed;
  }

  /** The paths and URLs of the tracked packs, folders of packs and catalogues. */
  get packSources(): string[] {
    if (this.options.packSources) return this.options.packSources();
    const given = this.givenSource === undefined ? [] : [this.givenSource];
    if (!this.followsTracked) return given;
    const allowed = suggestedCatalogues(this.roots, this.settings).filter((url) => hasConsent(this.dataFolder, url));
    return [...new Set([...trackedWith(this.dataFolder, this.roots, 'tracked-packs'), ...allowed, ...given])];
  }

  /** The catalogues that the repositories suggest, and that the user has not agreed to. */
  private get offeredCatalogues(): string[] {
    const open = suggestedCatalogues(this.roots, this.settings).filter((url) => !hasConsent(this.dataFolder, url));
    return open.filter((url) => !this.packSources.includes(url));
  }

  /** Like `track`, for a source of packs that is known to be one. For a URL it gives or withdraws the user's consent. */
  trackPacks(location: string, { remove = false } = {}): boolean {
    const { dataFolder, roots } = this;
    let changed: boolean;
    if (remove) {
      changed = [untrack(dataFolder, roots, location), withdrawConsent(dataFolder, location)].includes(true);
      this.trackedPacks = 0;
    } else {
      changed = remember(dataFolder, roots, location, 'tracked-packs');
      if (isUrl(location)) giveConsent(dataFolder, location);
    }
    if (changed || !this.followsTracked) {
      this.followsTracked = true;
      this.configure();
    }
    return changed;
  }

  /** It loads on first use, so that a workspace without packs pays nothing. */
  packRegistry(): Promise<Registry> {
    return (this.registry ??= Promise.all([import('../packs/registry'), import('../scip/source')]).then(
      ([{ Registry }, { scipSourceAt }]) =>
        new Registry(this.homes.cache, () => this.settings.registryTokens, scipSourceAt),
    ));
  }

  async packDirectory(signal?: AbortSignal): Promise<Directory> {
    const directory = await (
      await this.packRegistry()
    ).directory(this.packSources, checkoutsOf(this.repositories), signal);
    this.trackedPacks = directory.packs.size;
    return directory;
  }

  /** Whether the file's edges may lack some into packs, since it has not been resolved with those that are mounted. */
  isBehind(file: SourceFile): boolean {
    return this.indexer.linker.isBehind(file);
  }

  /** Lets a task change the mounts, and then resolves again the files that it returns. The disk is not looked at. */
  changeMounts(task: () => Iterable<string> | void): Promise<void> {
    return this.lock.withReadLockReleased(() =>
      this.lock.write(async () => {
        if (this.isReconfigured) await this.update();
        // A snapshot holds no pack, so this is the last chance for one.
        if (this.mounts.all.size === 0) this.save();
        const { repositories } = this;
        this.indexer.linker.resolveAgain(task() ?? []);
        await this.update(this.repositories !== repositories);
      }),
    );
  }

  /** Forgets the cached facts, then parses and resolves everything again. */
  async rebuild(): Promise<void> {
    await this.lock.withReadLockReleased(() =>
      this.lock.write(() => {
        this.facts.clear();
        this.indexer.invalidateAll();
        this.configure();
      }),
    );
    await this.catchUp();
  }

  /** Runs a task on a view of the workspace with other texts in some files. The task must not call `catchUp` or `derive`. */
  withOverlay<Result>(
    overlay: Overlay,
    task: (past: Codebase) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    return this.read(async () => {
      const lent = {
        files: this.inventory.files,
        facts: this.facts.forPast(),
        parser: this.parser,
        state: this.indexer.state,
        settings: this.indexSettings,
        threads: this.options.threads,
      };
      const past = new Past(this, overlay, lent, signal);
      try {
        await past.update();
        return await task(past);
      } finally {
        await past.threads.close();
      }
    });
  }

  /** Runs a task on the engine of a worktree, which opens on first use and is closed with this one. */
  inWorktree<Result>(roots: WorktreeRoot[], task: (opening: Promise<Engine>) => Promise<Result>): Promise<Result> {
    this.assertOpen();
    return this.worktrees.use(roots, this.settings, task);
  }

  /** Calls the factory once for this engine and keeps its result. */
  service<Service>(factory: (engine: Engine) => Service): Service {
    if (!this.services.has(factory)) this.services.set(factory, factory(this));
    return this.services.get(factory) as Service;
  }

  /** Stops any indexing and saves what is done. */
  close(): Promise<void> {
    return (this.closing ??= this.lock.withReadLockReleased(async () => {
      this.schedule.stop();
      (await this.registry)?.close();
      await Promise.all([this.threads.close(), this.parser.close()]);
      await this.lock.write(() => this.save());
      await this.worktrees.close();
      this.inventory.close();
      this.facts.close();
    }));
  }

  private async copy(): Promise<GraphCopy | undefined> {
    // An old graph serves as well as a current one, so only a first index is waited for.
    if (this.graph.slots.length === 0) await this.catchUp();
    return this.read(() => {
      if (this.indexer.hasWork) return undefined;
      // The other engine reads the facts from the disk.
      this.facts.flush();
      return { files: [...this.inventory.files.values()], graph: copyGraph(this.graph), state: this.indexer.state };
    });
  }

  /** The folders of installed dependencies are not watched, so they are polled. */
  private checkLibraries(): void {
    const now = performance.now();
    if (this.options.watch && now < this.nextLibraryCheck) return;
    this.nextLibraryCheck = now + libraryCheckMs;
    this.indexer.linker.checkLibraries();
  }

  private assertOpen(): void {
    if (this.closing) throw new Error('The engine is closed.');
  }

  private configure(): void {
    this.trackedRoots = this.followsTracked ? trackedWith(this.dataFolder, this.roots) : [];
    this.inventory.configure([...this.roots, ...this.trackedRoots], this.indexSettings.exclude);
    this.isReconfigured = true;
    this.schedule.updateSoon();
  }

  private async update(hasNewMounts = false): Promise<void> {
    this.assertOpen();
    const { indexer, isReconfigured } = this;
    const isFirst = this.progress.phase === 'scanning';
    const changed: string[] = [];
    const graphVersion = this.graph.version;
    try {
      this.isReconfigured = false;
      // A new checkout may take a pack's name.
      if (isReconfigured) this.mounts.remove([...this.mounts.all.keys()]);
      const isEmpty = this.graph.slots.length === 0 && this.progress.phase !== 'ready';
      const isWarm = isEmpty && !indexer.hasWork && this.packSources.length > 0;
      if (isFirst && isEmpty && !isWarm) this.parser.prepare?.();
      // Facts are read synchronously, so their store loads now, while git lists the files.
      await Promise.all([this.inventory.refresh().then((keys) => indexer.add(isWarm ? [] : keys)), this.facts.load()]);
      if (isWarm) indexer.add(await this.startFromPacks());
      indexer.prepare(this.indexSettings, isReconfigured);
      // A second round is needed only if facts were lost during the first.
      for (let round = 0; round < 2 && indexer.hasWork; round++) {
        const start = performance.now();
        this.unread = undefined;
        for (const key of await indexer.update()) changed.push(key);
        this.saved.noteWork(performance.now() - start);
      }
    } catch (error) {
      this.failure = messageOf(error);
      this.configureAfterFailure();
      this.report({ phase: 'failed', done: 0, total: 0 });
      throw error;
    }
    this.failure = undefined;
    const hasChanged = changed.length > 0 || isReconfigured || hasNewMounts || this.graph.version !== graphVersion;
    if (hasChanged) this.version++;
    this.hasChangedSinceSave ||= changed.length > 0;
    if (hasChanged || this.progress.phase !== 'ready') this.report({ phase: 'ready', done: 0, total: 0 });
    if (hasChanged) this.changeListeners.emit(() => changed);
    if (this.options.watch && isFirst && !this.options.worktree) indexer.warmUp().catch(() => undefined);
  }

  private async startFromPacks(): Promise<string[]> {
    const { graph, inventory, facts, indexer, indexSettings: settings } = this;
    const { startFromPacks } = await import('./warm-start');
    this.hasChangedSinceSave = true;
    return startFromPacks(await this.packDirectory(), { graph, inventory, facts, indexer, settings });
  }

  /** A scan that was cut short may have lost track of changes. The next `catchUp` tries again; nothing retries unasked. */
  private configureAfterFailure(): void {
    this.version++;
    this.isReconfigured = true;
    this.inventory.configure([...this.roots, ...this.trackedRoots], this.indexSettings.exclude);
  }

  private report(progress: Progress): void {
    const isNewPhase = progress.phase !== this.progress.phase || progress.deriving !== this.progress.deriving;
    this.progress = progress;
    const start = performance.now();
    if (!isNewPhase && (progress.phase !== 'ready' || progress.deriving) && start < this.nextReportAt) return;
    this.progressListeners.emit(() => this.status());
    this.nextReportAt = start + Math.max(progressIntervalMs, (performance.now() - start) / progressShare);
  }

  private save(): void {
    if (this.options.saves === false) return;
    this.facts.flush();
    if (this.progress.phase !== 'ready' || this.indexer.hasWork || this.repositories.length === 0) return;
    if (this.mounts.all.size > 0) return;
    this.saved.saveIfDue(this.cacheFolder, this.graph, this.inventory, this.indexer.state);
    if (this.hasChangedSinceSave) this.facts.tidy(this.graph);
    this.hasChangedSinceSave = false;
    pruneCache(this.homes.cache, [
      this.cacheFolder,
      ...this.repositories.map(({ name }) => this.cacheFolderOf(name)),
      ...this.facts.folders,
    ]);
  }
}
