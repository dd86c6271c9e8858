import { compareEdges } from '../graph/graph';
import type { Edge } from '../graph/model';
import type { Codebase } from '../resolve/codebase';
import { LandscapeReader, type Landscape } from './landscape';
import { match } from './match';
import { Ledger } from './match/ledger';
import type { ContractReport, Link } from './model';
import { Scans } from './scans';

/** Keeps a workspace's contracts current. Nothing is done until they are asked for. */
export class ContractAnalysis {
  private readonly reader: LandscapeReader;
  private readonly scans: Scans;
  private last: { version: string; landscape: Landscape; report: ContractReport } | undefined;

  constructor(
    private readonly codebase: Codebase,
    { saves = true } = {},
  ) {
    this.reader = new LandscapeReader(codebase);
    this.scans = new Scans(codebase, saves);
  }

  report(): ContractReport {
    const { codebase } = this;
    const version = `${codebase.version} ${codebase.graph.version}`;
    if (this.last?.version === version) return this.last.report;
    const landscape = this.reader.read();
    const hasChanged = this.scans.update(landscape);
    const scanned = [...this.scans.files.values()];
    let report = this.last?.report;
    if (!report || hasChanged || landscape !== this.last?.landscape) {
      const detections = [...landscape.specs, ...scanned].flatMap((one) => one.detections ?? []);
      report = match(
        new Ledger(landscape.services, landscape.configuration),
        detections,
        landscape.protoFiles,
        landscape.settings,
      );
    }
    report = {
      ...report,
      problems: [...landscape.settings.problems, ...scanned.flatMap(({ failure }) => failure ?? [])],
    };
    codebase.calls.setLinks(this.edgesOf(report.links));
    this.last = { version, landscape, report };
    return report;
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
