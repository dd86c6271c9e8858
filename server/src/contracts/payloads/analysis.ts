import { none } from '../../facts/facts';
import type { LinkSource } from '../../graph/calls';
import { compareEdges } from '../../graph/graph';
import type { Edge } from '../../graph/model';
import { groupBy } from '../../protocol/group-by';
import type { Codebase } from '../../resolve/codebase';
import { messageOf } from '../../workspace/errors';
import { Stepper, type Count, type DerivedIndex, type Steps } from '../../workspace/slices';
import type { ContractAnalysis } from '../analysis';
import { compareFindings } from '../match';
import { describeSite, type Contract, type ContractReport, type Finding } from '../model';
import type { Topology } from '../topology';
import { Code } from './code';
import type { FieldUse } from './compare';
import { findingsOf, type ComparedReport } from './findings';
import { lookalikeFindings } from './lookalikes';
import type { Payloads } from './shape';
import { PayloadReader } from './sides';

/** Compares the payloads of linked contracts. Nothing is done until that is asked for. */
export class PayloadAnalysis implements DerivedIndex, LinkSource {
  readonly name = 'contracts';
  private readonly stepper = new Stepper((version) => this.update(version));
  private last: { version: string; report: ComparedReport; links: Edge[] } | undefined;

  constructor(
    private readonly codebase: Codebase,
    private readonly contracts: ContractAnalysis,
  ) {}

  /** Undefined until `step` has caught up with the workspace. */
  get report(): ComparedReport | undefined {
    return this.last?.version === this.contracts.version ? this.last.report : undefined;
  }

  /** From each place that reads or sends a field to its declaration on the other side. */
  get links(): readonly Edge[] {
    return this.last?.version === this.contracts.version ? this.last.links : none;
  }

  /** What these providers take and send. The contracts must be current. */
  payloadsOf(providers: readonly Contract[]): Payloads[] {
    const reader = this.reader();
    return providers.map((provider) => reader.payloadsOf(provider));
  }

  step(): Count | undefined {
    if (this.report) return undefined;
    return this.contracts.step() ?? this.stepper.step(this.contracts.version);
  }

  private reader(): PayloadReader {
    const topology = this.contracts.topology as Topology;
    const detections = [...topology.specs, ...this.contracts.scans.all].flatMap((one) => one.detections ?? []);
    return new PayloadReader(new Code(this.codebase, topology), detections);
  }

  private *update(version: string): Steps {
    const report = this.contracts.report as ContractReport;
    const { settings } = this.contracts.topology as Topology;
    const firm = report.links.filter(
      ({ consumer, provider, confidence }) =>
        confidence !== 'possible' &&
        consumer.kind !== 'env' &&
        consumer.origin !== 'test' &&
        provider.origin !== 'test',
    );
    const groups = [...groupBy(firm, ({ consumer }) => consumer)];
    const [fieldUses, edges, problems]: [FieldUse[], Map<string, Edge>, string[]] = [[], new Map(), []];
    let reader = this.reader();
    const consumers = report.contracts.filter(
      ({ role, kind, origin }) => role === 'consumer' && origin !== 'test' && kind !== 'env' && kind !== 'graphql',
    );
    // Code that gets the payloads of several contracts may read each field of another one.
    const shared = new Set(
      [...groupBy(consumers, (one) => reader.receiverOf(one)).values()].filter(({ length }) => length > 1).flat(),
    );
    for (const [done, [consumer, links]] of groups.entries()) {
      yield { done, total: groups.length };
      try {
        for (const use of reader.compare(
          consumer,
          links.map(({ provider }) => provider),
        )) {
          if (shared.has(consumer)) doubt(use);
          fieldUses.push(use);
          this.addEdges(edges, reader.code, use);
        }
      } catch (error) {
        reader = this.reader();
        problems.push(`The payloads at ${describeSite(consumer.site)} could not be compared: ${messageOf(error)}`);
      }
    }
    for (const some of reader.protos.edges()) {
      for (const edge of some) edges.set(`${edge.to} ${edge.file.key} ${edge.at}`, edge);
      yield { done: groups.length, total: groups.length };
    }
    const counts = ({ id, site }: Finding): boolean => !settings.ignores(id) && !settings.ignores(site.key);
    const [found, { linked }] = [findingsOf(fieldUses).filter(counts), reader];
    const findings = [...report.findings, ...found].sort(compareFindings);
    const ignored = ({ provider, sites }: FieldUse): boolean =>
      settings.ignores(provider.id) || settings.ignores(sites[0].key);
    this.last = {
      version,
      report: {
        ...report,
        findings,
        problems: [...report.problems, ...problems],
        fieldUses: fieldUses.filter((use) => !ignored(use)),
        linked,
        lookalikesSince: (base, before) => lookalikeFindings(this.reader().code, base, before, linked).filter(counts),
      },
      links: [...edges.values()].sort(compareEdges),
    };
  }

  private addEdges(
    edges: Map<string, Edge>,
    code: Code,
    { kind, provider, sites, found, path, mayBeOfOther }: FieldUse,
  ): void {
    const to = code.symbolOf(found?.source);
    for (const { key, line, at = 0 } of to < 0 ? [] : kind === 'sent' ? sites.slice(-1) : sites) {
      const [id, file] = [`${to} ${key} ${at}`, this.codebase.graph.file(key)];
      const confidence = kind === 'read' && mayBeOfOther ? 'possible' : 'inferred';
      if (!file || edges.get(id)?.confidence === 'inferred' || (key === found?.source?.key && at === found.source.at))
        continue;
      edges.set(id, {
        ...{ kind: 'references', from: code.symbolAround(key, at), to, name: path.at(-1) ?? '', file, line, at },
        ...{ confidence, writes: kind === 'sent', direct: true, via: 'contract', contract: provider.id },
      });
    }
  }
}

function doubt(use: FieldUse): void {
  use.mayBeOfOther = true;
  if (use.fault) use.fault.isSure = false;
}
