import { EdgeColumn, edgeWidth } from '../graph/edge-rows';
import { compareEdges } from '../graph/graph';
import type { Edge, SourceFile } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { Values } from '../resolve/values';
import { messageOf } from '../workspace/errors';
import { isTestPath } from '../workspace/file-roles';
import { Candidates } from './candidates';
import { detect } from './detect';
import { Scan } from './detect/scan';
import type { Detection } from './detections';
import { LandscapeReader, type Landscape } from './landscape';
import { match } from './match';
import { Ledger } from './match/ledger';
import type { ContractReport, Link } from './model';
import { loadScans, saveMsPerFile, saveScans, type Scanned } from './saved-scans';

/** Stubs mention every method and are neither side. */
const stubs =
  /\.pb(\.\w+)?\.(go|cc|h)$|_pb2(_grpc)?\.pyi?$|_pb\.(d\.ts|[cm]?[jt]s|rb)$|Grpc(Kt)?\.(java|cs|kt)$|\.connect\.go$|\.pbgrpc\.dart$|\/(protos?|genproto|pb)\/.*\.[jt]s$/;
const foreignCode = /(^|\/)(vendor|third_party|node_modules|bower_components|wwwroot\/lib)\/|\.min\.js$|\.d\.ts$/;
const pathIn = (key: string): string => key.slice(key.indexOf('/') + 1);

/** Keeps a workspace's contracts current. Nothing is done until they are asked for. */
export class ContractAnalysis {
  private readonly reader: LandscapeReader;
  private readonly signs = new Map<string, number>();
  private scanned = new Map<string, Scanned>();
  private candidates: Candidates | undefined;
  private signature = '';
  /** Scanning that a new process would have to repeat. */
  private unsavedMs = 0;
  private last: { version: string; landscape: Landscape; report: ContractReport } | undefined;

  constructor(private readonly codebase: Codebase) {
    this.reader = new LandscapeReader(codebase);
  }

  report(): ContractReport {
    const { codebase } = this;
    const version = `${codebase.version} ${codebase.graph.version}`;
    if (this.last?.version === version) return this.last.report;
    const landscape = this.reader.read();
    const hasChanged = this.scanChanges(landscape);
    let report = this.last?.report;
    if (!report || hasChanged || landscape !== this.last?.landscape) {
      const detections = [...landscape.specs, ...this.scanned.values()].flatMap((one) => one.detections);
      report = match(
        new Ledger(landscape.services, landscape.configuration),
        detections,
        landscape.protoFiles,
        landscape.settings,
      );
    }
    const failures = [...this.scanned.values()].flatMap(({ failure }) => failure ?? []);
    report = { ...report, problems: [...landscape.settings.problems, ...failures] };
    codebase.calls.setLinks(this.edgesOf(report.links));
    this.last = { version, landscape, report };
    return report;
  }

  /** Looks again at the files that changed and at those that read them. True if any detection may differ. */
  private scanChanges(landscape: Landscape): boolean {
    const { graph, cacheFolder } = this.codebase;
    if (!this.candidates || landscape.signature !== this.signature) {
      this.candidates = new Candidates(this.codebase, landscape.protos, this.signs);
      [this.signature, this.scanned] = [landscape.signature, loadScans(cacheFolder, landscape.signature)];
    }
    const before = this.scanned;
    const changed = graph.files().filter((file) => before.get(file.key)?.revision !== file.revision);
    const newlyUsed = new Set<number>();
    if (changed.length < graph.files().length) {
      for (const { edges } of changed)
        for (let at = EdgeColumn.To; at < edges.length; at += edgeWidth) newlyUsed.add(edges[at]);
    }
    const isCurrent = (known: Scanned, file: SourceFile): boolean =>
      known.revision === file.revision &&
      known.reads.every(([key, revision]) => (graph.file(key)?.revision ?? 0) === revision) &&
      !known.usersOf.some((symbol) => newlyUsed.has(symbol));
    let hasChanged = false;
    this.scanned = new Map();
    for (const file of graph.files()) {
      const known = before.get(file.key);
      const start = performance.now();
      const scanned = known && isCurrent(known, file) ? known : this.scan(file, landscape, this.candidates);
      if (scanned !== known) this.unsavedMs += performance.now() - start;
      hasChanged ||= scanned !== known && scanned.detections.length + (known?.detections.length ?? 0) > 0;
      this.scanned.set(file.key, scanned);
      before.delete(file.key);
    }
    if (this.unsavedMs > this.scanned.size * saveMsPerFile) {
      saveScans(cacheFolder, this.signature, this.scanned);
      this.unsavedMs = 0;
    }
    return hasChanged || [...before.values()].some(({ detections }) => detections.length > 0);
  }

  private scan(file: SourceFile, landscape: Landscape, candidates: Candidates): Scanned {
    const { graph, program } = this.codebase;
    const isRead = file.status !== 'skipped' && !stubs.test(file.key) && !foreignCode.test(file.path);
    const chosen = isRead ? candidates.detectorsFor(file) : [];
    const facts = chosen.length > 0 ? program.factsOf(file) : undefined;
    if (!facts) return { revision: file.revision, detections: [], reads: [], usersOf: [] };
    const isTest = isTestPath(file.path);
    const values = new Values(this.codebase, program.evaluator(facts), {
      setting: (name, key) => landscape.configuration.valueOf(name, key),
      counts: (key) => key === file.key || isTest === isTestPath(pathIn(key)),
      isOpaque: (key) => stubs.test(key),
    });
    let [detections, failure] = [[] as Detection[], undefined as string | undefined];
    try {
      detections = detect(new Scan(facts, values, landscape), chosen);
    } catch (error) {
      failure = `${file.key} could not be searched for contracts: ${messageOf(error)}`;
    }
    const reads = [...values.reads.files].map((key): Scanned['reads'][number] => [key, graph.file(key)?.revision ?? 0]);
    return { revision: file.revision, detections, reads, usersOf: [...values.reads.usersOf], failure };
  }

  /** Control passes from a caller to a server, but from a sender to a listener. */
  private edgesOf(links: readonly Link[]): Edge[] {
    const edges = links.flatMap(({ id, consumer, provider, confidence }): Edge[] => {
      const isMessage = provider.kind === 'topic' || provider.kind === 'ws';
      const [start, end] = isMessage ? [provider, consumer] : [consumer, provider];
      const [file, to] = [this.codebase.graph.file(start.site.key), end.handler >= 0 ? end.handler : end.symbol];
      if (provider.kind === 'env' || !file || start.symbol < 0 || to < 0) return [];
      const { line, at = 0 } = start.site;
      return [
        {
          kind: 'calls',
          from: start.symbol,
          to,
          name: id,
          file,
          line,
          at,
          confidence,
          writes: false,
          direct: true,
          via: 'contract',
          contract: id,
        },
      ];
    });
    return edges.sort(compareEdges);
  }
}
