import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { SourceFile } from '../graph/model';
import { inOneRepo } from '../languages/kit/paths';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import { RecordedProject } from '../resolve/project';
import { ProjectWithout } from '../resolve/project-without';
import { SharedEvaluator } from '../resolve/shared-evaluator';
import { Values } from '../resolve/values';
import { readSealed, writeSealed } from '../store/sealed-file';
import { attempt, messageOf } from '../workspace/errors';
import { isProtoStubPath, isTestPath } from '../workspace/file-roles';
import type { Steps } from '../workspace/slices';
import { Candidates, prefilterHitsIn } from './candidates';
import { detect } from './detect';
import { conventions } from './detect/conventions';
import { grpc } from './detect/grpc';
import { Scan } from './detect/scan';
import type { Detection } from './detections';
import type { Topology } from './topology';

/** What was found from one file, and all that this rests on. */
export interface Scanned {
  /** That of the file when it was scanned; absent once something that the scan rests on has changed. */
  revision?: number;
  hash: string;
  /** The detectors that its text calls for. */
  prefilterHits: number;
  detections?: Detection[];
  reads?: [key: string, revision: number][];
  /** Symbols, and names that may be unproved. */
  usersOf?: (number | string)[];
  settings?: [name: string, key: string, value: string | null][];
  readsProtos?: boolean;
  failure?: string;
}

interface Saved {
  layout: string;
  protos: string;
  files: [string, Scanned][];
}

const foreignCode = /(^|\/)(vendor|third_party|node_modules|bower_components|wwwroot\/lib)\/|\.d\.ts$/;
/** Work that is cheaper to repeat than to save. */
const worthSavingMs = 150;

/** The detections of every source file. They are kept, also between processes, until something they rest on changes. */
export class Scans {
  /** Rises whenever a detection differs from before. */
  version = 0;
  /** How many files this process has searched. */
  searched = 0;
  private files = new Map<string, Scanned>();
  private layout: string | undefined;
  private protos = '';
  private unsavedMs = 0;

  constructor(
    private readonly codebase: Codebase,
    private readonly saves: boolean,
  ) {}

  /** In the order of the graph's files. */
  get all(): Scanned[] {
    return this.codebase.graph.files().flatMap(({ key }) => this.files.get(key) ?? []);
  }

  /** Scans the files that are out of date. It may be dropped at any step, and the next update goes on from there. */
  *update(topology: Topology): Steps {
    const { graph, program } = this.codebase;
    if (this.layout === undefined) this.restore();
    const candidates = new Candidates(this.codebase, topology.protos, topology.openLibraries);
    this.invalidate(topology, candidates);
    const outdated = graph.files().filter(({ key }) => this.files.get(key)?.revision === undefined);
    const byHidden = new Map<string, SharedEvaluator>();
    // A library's own repository sees its code, and the others see it as they would if it were not open.
    const evaluatorsFor = ({ key }: SourceFile): SharedEvaluator => {
      const hidden = [...topology.openLibraries.keys()].filter((folder) => !inOneRepo(folder, key));
      const create = () => (hidden.length > 0 ? new ProjectWithout(program, hidden) : new RecordedProject(program));
      return cached(byHidden, hidden.join('\0'), () => new SharedEvaluator(create));
    };
    const start = performance.now();
    for (const [done, file] of outdated.entries()) {
      const known = this.files.get(file.key);
      const prefilterHits = known?.hash === file.hash ? known.prefilterHits : undefined;
      const steps = this.scan(file, topology, candidates, evaluatorsFor(file), prefilterHits);
      let step;
      do yield { done, total: outdated.length };
      while (!(step = steps.next()).done);
      const { detections, failure } = step.value;
      if (!isDeepStrictEqual(detections, known?.detections) || failure !== known?.failure) this.version++;
      this.files.set(file.key, step.value);
    }
    this.unsavedMs += performance.now() - start;
    if (this.saves && this.unsavedMs > worthSavingMs) this.save();
  }

  private invalidate(topology: Topology, candidates: Candidates): void {
    const { graph } = this.codebase;
    const [hasNewLayout, hasNewProtos] = [topology.layout !== this.layout, topology.protoLayout !== this.protos];
    const changed = hasNewLayout
      ? []
      : graph.files().filter((file) => this.files.get(file.key)?.revision !== file.revision);
    const newlyUsed = new Set(
      changed.flatMap((file) => graph.edgesIn(file).map(({ to, name }) => (to < 0 ? name : to))),
    );
    const isCurrent = (
      file: SourceFile,
      { revision, prefilterHits, reads = [], usersOf = [], settings = [], readsProtos }: Scanned,
    ): boolean =>
      !hasNewLayout &&
      revision === file.revision &&
      reads.every(([key, read]) => (graph.file(key)?.revision ?? 0) === read) &&
      !usersOf.some((symbol) => newlyUsed.has(symbol)) &&
      settings.every(([name, key, value]) => (topology.configuration.valueOf(name, key) ?? null) === value) &&
      !(hasNewProtos && (readsProtos === true || candidates.detectorsFor(file, prefilterHits).includes(grpc)));
    for (const [key, scanned] of this.files) {
      const file = graph.file(key);
      if (file && !isCurrent(file, scanned)) scanned.revision = undefined;
      if (file) continue;
      this.files.delete(key);
      if (scanned.detections ?? scanned.failure) this.version++;
    }
    [this.layout, this.protos] = [topology.layout, topology.protoLayout];
  }

  private *scan(
    file: SourceFile,
    topology: Topology,
    candidates: Candidates,
    evaluators: SharedEvaluator,
    knownHits: number | undefined,
  ): Generator<void, Scanned> {
    const { codebase } = this;
    // Stubs mention every method and are neither side.
    const isRead = file.status !== 'skipped' && !isProtoStubPath(file.path) && !foreignCode.test(file.path);
    const scanned: Scanned = {
      revision: file.revision,
      hash: file.hash,
      prefilterHits: isRead ? (knownHits ?? prefilterHitsIn(codebase, file)) : 0,
    };
    const chosen = isRead ? candidates.detectorsFor(file, scanned.prefilterHits) : [];
    if (chosen.length === 0) return scanned;
    const evaluator = evaluators.forNextFile().setCurrentFile(undefined);
    const facts = evaluator.project.facts(file.key);
    if (!facts) return scanned;
    this.searched++;
    const isTest = isTestPath(file.path);
    const settings = new Map<string, [string, string, string | null]>();
    const values = new Values(codebase, evaluator.setCurrentFile(facts), conventions, {
      setting(name, key) {
        const value = topology.configuration.valueOf(name, key);
        settings.set(`${name} ${key}`, [name, key, value ?? null]);
        return value;
      },
      counts: (key) => key === file.key || isTest === isTestPath(key.slice(key.indexOf('/') + 1)),
      isOpaque: (key) => !evaluator.project.isVisible(key) || isProtoStubPath(key.slice(key.indexOf('/') + 1)),
    });
    try {
      const detections = yield* detect(new Scan(facts, values, topology), chosen);
      if (detections.length > 0) scanned.detections = detections;
    } catch (error) {
      evaluators.reset();
      scanned.failure = `${file.key} could not be searched for contracts: ${messageOf(error)}`;
    }
    evaluator.project.log.cut(0);
    const others = [...values.reads.files].filter((key) => key !== file.key);
    const reads = others.map((key): [string, number] => [key, codebase.graph.file(key)?.revision ?? 0]);
    return {
      ...scanned,
      reads,
      usersOf: [...values.reads.usersOf, ...values.reads.names],
      settings: [...settings.values()],
      readsProtos: chosen.includes(grpc),
    };
  }

  private get cacheFile(): string {
    return path.join(this.codebase.cacheFolder, 'contracts');
  }

  private restore(): void {
    const saved = attempt(() => readSealed<Saved>(this.cacheFile).meta);
    if (saved) [this.files, this.layout, this.protos] = [new Map(saved.files), saved.layout, saved.protos];
  }

  /** A cache that cannot be written only costs time. */
  private save(): void {
    const saved: Saved = { layout: this.layout ?? '', protos: this.protos, files: [...this.files] };
    attempt(() => writeSealed(this.cacheFile, saved, []));
    this.unsavedMs = 0;
  }
}
