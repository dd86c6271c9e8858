import { none } from '../facts/facts';
import type { LinkSource } from '../graph/calls';
import { compareEdges } from '../graph/graph';
import { isCall, type Edge } from '../graph/model';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import { Stepper, type Count, type DerivedIndex, type Steps } from '../workspace/slices';
import { TopologyReader, type Topology } from './topology';
import type { Detection } from './detections';
import { noteworthyFiles } from './files';
import { match } from './match';
import { Ledger } from './match/ledger';
import type { ContractReport, Link } from './model';
import { Scans } from './scans';

/** Keeps a workspace's contracts current. Nothing is done until they are asked for. */
export class ContractAnalysis implements DerivedIndex, LinkSource {
  readonly name = 'contracts';
  readonly scans: Scans;
  private readonly reader: TopologyReader;
  private readonly stepper = new Stepper((version) => this.update(version));
  private last:
    | {
        version: string;
        scanVersion: number;
        topology: Topology;
        fileList: string;
        report: ContractReport;
        links: Edge[];
      }
    | undefined;

  /** With `origin`, the analysis of the graph that this one's was copied from, it starts from there and saves nothing. */
  constructor(
    private readonly codebase: Codebase,
    origin?: ContractAnalysis,
  ) {
    this.reader = new TopologyReader(codebase, origin?.reader);
    this.scans = new Scans(codebase, origin?.scans);
  }

  /** Undefined until `step` has caught up with the workspace. */
  get report(): ContractReport | undefined {
    return this.last?.version === this.version ? this.last.report : undefined;
  }

  get links(): readonly Edge[] {
    return this.last?.version === this.version ? this.last.links : none;
  }

  step(): Count | undefined {
    return this.report ? undefined : this.stepper.step(this.version);
  }

  get topology(): Topology | undefined {
    return this.last?.topology;
  }

  get version(): string {
    return `${this.codebase.version} ${this.codebase.graph.version}`;
  }

  private *update(version: string): Steps {
    const { scans, last } = this;
    const topology = yield* this.reader.read();
    yield* scans.update(topology);
    const files = noteworthyFiles(this.codebase);
    const fileList = files.map(({ type, site }) => `${type} ${site.key}`).join('\0');
    const isSame =
      last && scans.version === last.scanVersion && topology === last.topology && fileList === last.fileList;
    const report = isSame ? last.report : this.matched(topology, files);
    this.last = { version, scanVersion: scans.version, topology, fileList, report, links: this.edgesOf(report.links) };
  }

  private matched(topology: Topology, files: readonly Detection[]): ContractReport {
    const all = [...topology.specs, ...this.scans.all];
    const detections = [...all.flatMap((one) => one.detections ?? []), ...files];
    const ledger = new Ledger(topology.services, topology.configuration);
    const report = match(ledger, detections, topology.protoFiles, topology.settings);
    return { ...report, problems: [...report.problems, ...all.flatMap(({ failure }) => failure ?? [])] };
  }

  /** Control passes from a caller to a server, but from a sender to a listener. */
  private edgesOf(links: readonly Link[]): Edge[] {
    // A framework may have made the same edge already, as for a call of a tRPC procedure.
    const sitesByTarget = new Map<number, Set<string>>();
    const directSites = (to: number): Set<string> =>
      cached(
        sitesByTarget,
        to,
        () =>
          new Set(
            this.codebase.graph
              .edgesTo(to)
              .filter(isCall)
              .map(({ file, at }) => `${file.key}:${at}`),
          ),
      );
    const edges = links.flatMap(({ id, consumer, provider, confidence }): Edge[] => {
      const isMessage = provider.kind === 'topic' || provider.kind === 'ws';
      const [start, end] = isMessage ? [provider, consumer] : [consumer, provider];
      const [file, to] = [this.codebase.graph.file(start.site.key), end.handler >= 0 ? end.handler : end.symbol];
      if (provider.kind === 'env' || !file || start.symbol < 0 || to < 0) return [];
      const { line, at = 0 } = start.site;
      if (directSites(to).has(`${file.key}:${at}`)) return [];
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
