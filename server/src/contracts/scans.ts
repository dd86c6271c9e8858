import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import { repoOf } from '../languages/kit/paths';
import { lacksSource } from '../lookup/source';
import type { Codebase } from '../resolve/codebase';
import { usesIn } from '../resolve/values/reads';
import { readSealed, writeSealed } from '../store/sealed-file';
import { attempt } from '../workspace/errors';
import { whileRunning, type Steps } from '../workspace/slices';
import type { Candidates } from './candidates';
import { grpc } from './detect/grpc';
import { FileScanner, type Scanned } from './file-scanner';
import { hasContracts } from './included';
import { scanTask } from './scan-task';
import { withStoredDetections } from './stored-detections';
import type { Topology } from './topology';

interface Saved {
  layouts: [repo: string, layout: string][];
  protos: string;
  files: [string, Scanned][];
}

/** What scanning takes for a typical file. */
const msPerFile = 1.5;
/** Work that is cheaper to repeat than to save. */
const worthSavingMs = 150;

/**
 * The detections of every source file. They are kept, also between processes, until something they depend on changes.
 */
export class Scans {
  /** Rises whenever a detection differs from before. */
  version = 0;
  /** How many files this process has searched. */
  searched = 0;
  private files = new Map<string, Scanned>();
  private layouts: ReadonlyMap<string, string> | undefined;
  private protos = '';
  private unsavedMs = 0;
  private readonly saves: boolean;

  constructor(
    private readonly codebase: Codebase,
    origin?: Scans,
  ) {
    this.saves = !origin;
    if (!origin) return;
    this.files = new Map(Array.from(origin.files, ([key, scanned]) => [key, { ...scanned }]));
    [this.layouts, this.protos] = [origin.layouts, origin.protos];
  }

  /** In the order of the graph's files. */
  get all(): Scanned[] {
    return this.codebase.graph.files().flatMap(({ key }) => this.files.get(key) ?? []);
  }

  of(key: string): Scanned | undefined {
    return this.files.get(key);
  }

  /** Scans the files that are out of date. It may be dropped at any step, and the next update goes on from there. */
  *update(topology: Topology): Steps {
    const { graph } = this.codebase;
    if (!this.layouts) this.restore();
    const scanner = new FileScanner(this.codebase, topology);
    this.invalidate(topology, scanner.candidates);
    const isOutdated = ({ key }: SourceFile): boolean => this.files.get(key)?.revision === undefined;
    const outdated = this.searchedFiles().filter(isOutdated);
    const start = performance.now();
    let done = 0;
    const accept = (file: SourceFile, scanned: Scanned): void => {
      const known = this.files.get(file.key);
      if (!isDeepStrictEqual(scanned.detections, known?.detections) || scanned.failure !== known?.failure)
        this.version++;
      this.files.set(file.key, scanned);
      this.searched += Number(scanned.reads !== undefined);
      done++;
    };
    const hitsOf = ({ key, hash }: SourceFile): number | undefined => {
      const known = this.files.get(key);
      return known?.hash === hash ? known.prefilterHits : undefined;
    };
    const [version, graphVersion] = [this.codebase.version, graph.version];
    const { specs, markers } = topology;
    const running = this.codebase.threads.run(
      scanTask,
      { specs, markers },
      {
        items: outdated.filter(({ key }) => !lacksSource(this.codebase, key)).map((file) => [file.slot, hitsOf(file)]),
        batchSize: 16,
        estimatedMs: outdated.filter(({ language }) => !languageNamed(language).contractsByEdges).length * msPerFile,
        isCurrent: () => this.codebase.version === version && graph.version === graphVersion,
        accept: (results, batch) =>
          results.forEach((scanned, i) => accept(graph.slots[batch[i][0]] as SourceFile, scanned)),
      },
    );
    yield* whileRunning(running, () => ({ done, total: outdated.length }));
    for (const file of outdated.filter(isOutdated)) {
      const steps = scanner.scan(file, hitsOf(file));
      let step;
      do yield { done, total: outdated.length };
      while (!(step = steps.next()).done);
      accept(file, withStoredDetections(this.codebase, file.key, step.value));
    }
    this.unsavedMs += performance.now() - start;
    if (this.saves && this.unsavedMs > worthSavingMs) this.save();
  }

  private invalidate(topology: Topology, candidates: Candidates): void {
    const { graph } = this.codebase;
    const hasNewProtos = topology.protoLayout !== this.protos;
    const hasNewLayout = ({ repo }: SourceFile): boolean => topology.layouts.get(repo) !== this.layouts?.get(repo);
    const searched = this.searchedFiles();
    const changed = searched.every(hasNewLayout)
      ? []
      : searched.filter((file) => this.files.get(file.key)?.revision !== file.revision);
    const isUsedInChanged = usesIn(graph, changed);
    const isCurrent = (
      file: SourceFile,
      { revision, prefilterHits, reads = [], uses = [], settings = [], readsProtos }: Scanned,
    ): boolean =>
      !hasNewLayout(file) &&
      revision === file.revision &&
      reads.every(([key, read]) => (graph.file(key)?.revision ?? 0) === read) &&
      !uses.some(isUsedInChanged) &&
      settings.every(([name, key, value]) => (topology.configuration.valueOf(name, key) ?? null) === value) &&
      !(hasNewProtos && (readsProtos === true || candidates.detectorsFor(file, prefilterHits).includes(grpc)));
    for (const [key, scanned] of this.files) {
      const file = hasContracts(this.codebase, repoOf(key)) ? graph.file(key) : undefined;
      if (file && !isCurrent(file, scanned)) scanned.revision = undefined;
      if (file) continue;
      this.files.delete(key);
      if (scanned.detections ?? scanned.failure) this.version++;
    }
    [this.layouts, this.protos] = [topology.layouts, topology.protoLayout];
  }

  private searchedFiles(): SourceFile[] {
    return this.codebase.graph.files().filter(({ repo }) => hasContracts(this.codebase, repo));
  }

  private get cacheFile(): string {
    return path.join(this.codebase.cacheFolder, 'contracts');
  }

  private restore(): void {
    const saved = attempt(() => readSealed<Saved>(this.cacheFile).meta);
    if (saved) [this.files, this.layouts, this.protos] = [new Map(saved.files), new Map(saved.layouts), saved.protos];
  }

  /** A cache that cannot be written only costs time. */
  private save(): void {
    const saved: Saved = { layouts: [...(this.layouts ?? [])], protos: this.protos, files: [...this.files] };
    attempt(() => writeSealed(this.cacheFile, saved, []));
    this.unsavedMs = 0;
  }
}
