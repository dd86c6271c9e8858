import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { SourceFile } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { Values } from '../resolve/values';
import { readSealed, writeSealed } from '../store/sealed-file';
import { attempt, messageOf } from '../workspace/errors';
import { isTestPath } from '../workspace/file-roles';
import { Candidates, signsIn } from './candidates';
import { detect } from './detect';
import { grpc } from './detect/grpc';
import { Scan } from './detect/scan';
import type { Detection } from './detections';
import type { Landscape } from './landscape';

/** What was found from one file, and all that this rests on. */
export interface Scanned {
  revision: number;
  hash: string;
  /** The detectors that its text calls for. */
  signs: number;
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

/** Stubs mention every method and are neither side. */
const stubs =
  /\.pb(\.\w+)?\.(go|cc|h)$|_pb2(_grpc)?\.pyi?$|_pb\.(d\.ts|[cm]?[jt]s|rb)$|Grpc(Kt)?\.(java|cs|kt)$|\.connect\.go$|\.pbgrpc\.dart$|\/(protos?|genproto|pb)\/.*\.[jt]s$/;
const foreignCode = /(^|\/)(vendor|third_party|node_modules|bower_components|wwwroot\/lib)\/|\.min\.js$|\.d\.ts$/;
/** Work that is cheaper to repeat than to save. */
const worthSavingMs = 150;

/** The detections of every source file. They are kept, also between processes, until something they rest on changes. */
export class Scans {
  files = new Map<string, Scanned>();
  private layout: string | undefined;
  private protos = '';
  private unsavedMs = 0;

  constructor(
    private readonly codebase: Codebase,
    private readonly saves: boolean,
  ) {}

  /** True if any detection differs from before. */
  update(landscape: Landscape): boolean {
    const { graph } = this.codebase;
    if (this.layout === undefined) this.restore();
    const before = this.files;
    const [hasNewLayout, hasNewProtos] = [landscape.layout !== this.layout, landscape.protoLayout !== this.protos];
    const changed = hasNewLayout
      ? []
      : graph.files().filter((file) => before.get(file.key)?.revision !== file.revision);
    const newlyUsed = new Set(
      changed.flatMap((file) => graph.edgesIn(file).map(({ to, name }) => (to < 0 ? name : to))),
    );
    const candidates = new Candidates(this.codebase, landscape.protos);
    const isCurrent = (
      file: SourceFile,
      { revision, signs, reads = [], usersOf = [], settings = [], readsProtos }: Scanned,
    ): boolean =>
      !hasNewLayout &&
      revision === file.revision &&
      reads.every(([key, read]) => (graph.file(key)?.revision ?? 0) === read) &&
      !usersOf.some((symbol) => newlyUsed.has(symbol)) &&
      settings.every(([name, key, value]) => (landscape.configuration.valueOf(name, key) ?? null) === value) &&
      !(hasNewProtos && (readsProtos === true || candidates.detectorsFor(file, signs).includes(grpc)));

    let hasChanged = false;
    const files = new Map<string, Scanned>();
    for (const file of graph.files()) {
      const known = before.get(file.key);
      let scanned = known;
      if (!scanned || !isCurrent(file, scanned)) {
        const start = performance.now();
        scanned = this.scan(file, landscape, candidates, known?.hash === file.hash ? known.signs : undefined);
        hasChanged ||= !isDeepStrictEqual(scanned.detections, known?.detections);
        this.unsavedMs += performance.now() - start;
      }
      files.set(file.key, scanned);
    }
    [this.files, this.layout, this.protos] = [files, landscape.layout, landscape.protoLayout];
    if (this.saves && this.unsavedMs > worthSavingMs) this.save();
    return hasChanged || [...before].some(([key, { detections }]) => detections && !files.has(key));
  }

  private scan(
    file: SourceFile,
    landscape: Landscape,
    candidates: Candidates,
    knownSigns: number | undefined,
  ): Scanned {
    const { codebase } = this;
    const isRead = file.status !== 'skipped' && !stubs.test(file.key) && !foreignCode.test(file.path);
    const scanned: Scanned = {
      revision: file.revision,
      hash: file.hash,
      signs: isRead ? (knownSigns ?? signsIn(codebase, file)) : 0,
    };
    const chosen = isRead ? candidates.detectorsFor(file, scanned.signs) : [];
    const facts = chosen.length > 0 ? codebase.program.factsOf(file) : undefined;
    if (!facts) return scanned;
    const isTest = isTestPath(file.path);
    const settings = new Map<string, [string, string, string | null]>();
    const values = new Values(codebase, codebase.program.evaluator(facts), {
      setting(name, key) {
        const value = landscape.configuration.valueOf(name, key);
        settings.set(`${name} ${key}`, [name, key, value ?? null]);
        return value;
      },
      counts: (key) => key === file.key || isTest === isTestPath(key.slice(key.indexOf('/') + 1)),
      isOpaque: (key) => stubs.test(key),
    });
    try {
      const detections = detect(new Scan(facts, values, landscape), chosen);
      if (detections.length > 0) scanned.detections = detections;
    } catch (error) {
      scanned.failure = `${file.key} could not be searched for contracts: ${messageOf(error)}`;
    }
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
