import type { Confidence } from '../../graph/model';
import { isGeneratedPath, isTestPath } from '../../workspace/file-roles';
import type { Configuration } from '../configuration';
import type { Located } from '../detections';
import { kindOfId, onlyDeclares } from '../model';
import type { Contract, Finding, FindingType, Gap, Link, Origin, Role, Severity, Site, Unserved } from '../model';
import type { Services } from '../services';

export const originOf = ({ origin, site }: Located): Origin =>
  isTestPath(site.path) ? 'test' : (origin ?? (isGeneratedPath(site.path) ? 'generated' : 'code'));

/** Collects contracts, links and findings, each once. */
export class Ledger {
  readonly contracts = new Map<string, Contract>();
  readonly links = new Map<string, Link>();
  readonly findings = new Map<string, Finding>();
  readonly unserved: Unserved[] = [];
  readonly gaps: Gap[] = [];
  readonly problems: string[] = [];

  constructor(
    readonly services: Services,
    readonly configuration: Configuration,
  ) {}

  add(id: string, role: Role, located: Located): Contract {
    const { site, symbol = -1, handler = -1 } = located;
    const key = `${id} ${role} ${site.key}:${site.line}`;
    const known = this.contracts.get(key);
    if (known) return known;
    const service = this.services.of(site.key);
    const [kind, origin] = [kindOfId(id), originOf(located)];
    const isCode = origin === 'code' || origin === 'generated';
    const contract: Contract = {
      id,
      kind,
      role,
      origin,
      site,
      service,
      serviceName: onlyDeclares({ kind, origin }) ? undefined : this.services.nameOf(site.key, isCode),
      symbol,
      handler,
      trace: located.trace,
    };
    this.contracts.set(key, contract);
    return contract;
  }

  link(consumer: Contract, provider: Contract, confidence: Confidence, gateway?: Site): void {
    const key = [consumer, provider].map(({ id, site }) => `${id} ${site.key}:${site.line}`).join(' ');
    if (!this.links.has(key)) this.links.set(key, { id: provider.id, consumer, provider, confidence, gateway });
  }

  /** Tests and generated code raise no alarm. */
  report(
    type: FindingType,
    severity: Severity,
    about: Located & { id: string },
    message: string,
    related: Finding['related'] = [],
  ): void {
    const { id, site } = about;
    const origin = originOf(about);
    if (origin === 'test' || (origin === 'generated' && severity === 'info')) return;
    const finding: Finding = {
      type,
      severity: origin === 'generated' ? 'warning' : severity,
      id,
      site,
      message,
      related,
    };
    this.findings.set(`${type} ${id} ${site.key}:${site.line}`, finding);
  }
}

/** A test's server is a mock, which nothing is linked to. What a test sends, only tests of the same service hear. */
export const mayServe = (provider: Contract, consumer: { origin: Origin; service: string }): boolean =>
  provider.origin !== 'test' ||
  ((provider.kind === 'topic' || provider.kind === 'ws') &&
    consumer.origin === 'test' &&
    consumer.service === provider.service);
