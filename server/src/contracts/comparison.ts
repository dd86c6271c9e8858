import { groupBy } from '../protocol/group-by';
import { segmentsOf, withoutNames } from './addresses';
import { describeSite, isCalledFromOutside } from './model';
import type { Contract, ContractReport, Finding, Link, Severity, Site } from './model';

interface Changes {
  /** The revision, as the user named it. */
  base: string;
  /** Has the key of each changed file. */
  overlay: ReadonlyMap<string, unknown>;
  /** From a file's key to the one that it had. */
  renamed: ReadonlyMap<string, string>;
}

const routeKey = ({ service, id }: Contract): string => `${service} ${withoutNames(id)}`;
const isRoute = ({ kind, role, origin }: Contract): boolean =>
  kind === 'http' && role === 'provider' && origin !== 'test';
const describe = (id: string): string => id.replace(/^http::(\w+)::/, '$1 ');

/** What a change broke, from the contracts before and after it. */
export class Comparison {
  /** The links that there were, by the consumer's file. */
  private readonly linked: Map<string, Link[]>;
  private readonly explained = new Set<Link>();
  /** Files that the change left unreadable, so that their routes may well be there. */
  private readonly damaged: Set<string>;

  constructor(
    private readonly before: ContractReport,
    private readonly now: ContractReport,
    private readonly changes: Changes,
  ) {
    this.linked = groupBy(
      before.links.filter(({ confidence, consumer }) => confidence !== 'possible' && consumer.origin !== 'test'),
      ({ consumer }) => consumer.site.key,
    );
    const unreadIn = ({ gaps }: ContractReport): string[] =>
      gaps.flatMap(({ reason, site }) => (reason === 'unread-file' && site ? site.key : []));
    this.damaged = new Set(unreadIn(now).filter((key) => !unreadIn(before).includes(key)));
  }

  findings(): Finding[] {
    // Lines move, so findings are told apart by file and counted.
    const identity = ({ type, id, site, field = '' }: Finding): string =>
      `${type} ${withoutNames(id)} ${field} ${this.oldKeyOf(site)}`;
    const old = groupBy(this.before.findings, identity);
    const added = this.now.findings.filter((finding) => !old.get(identity(finding))?.pop());
    const judged = added.map((finding) => this.withHistory(finding));
    const removed = this.removedRoutes();
    return [...judged, ...this.doubtfulLosses(), ...this.displacedRequests(removed), ...this.unseenCallers(removed)];
  }

  /** A doubtful request matters only if it has lost its route. */
  private doubtfulLosses(): Finding[] {
    const old = new Set(this.before.unserved?.map(({ id, site }) => `${withoutNames(id)} ${site.key}`));
    return (this.now.unserved ?? [])
      .filter(({ id, site }) => !old.has(`${withoutNames(id)} ${this.oldKeyOf(site)}`))
      .map((one) => {
        const message = `No route serves ${describe(one.id)}.`;
        return this.withHistory({ type: 'orphan-consumer', severity: 'info', ...one, message, related: [] });
      })
      .filter(({ severity }) => severity !== 'info');
  }

  private oldKeyOf({ key }: Site): string {
    return this.changes.renamed.get(key) ?? key;
  }

  private severityOfLoss({ provider }: Link): Severity {
    return this.damaged.has(provider.site.key) ? 'warning' : 'error';
  }

  /** A use that was served then and is not now is an error. */
  private withHistory(finding: Finding): Finding {
    const { type, id, site } = finding;
    if ((type !== 'orphan-consumer' && type !== 'mismatch') || finding.field !== undefined) return finding;
    const key = this.oldKeyOf(site);
    // An unserved request lacks the part of its route's path that an unknown base holds.
    const [head, tail] = [/^http::\w+::|/.exec(id)?.[0] ?? '', withoutNames(id).replace(/^http::\w+::/, '')];
    const isSameId = ({ consumer }: Link): boolean =>
      head
        ? consumer.id.startsWith(head) && withoutNames(consumer.id).endsWith(tail)
        : withoutNames(consumer.id) === tail;
    const isChanged = this.changes.overlay.has(key);
    const candidates = (this.linked.get(key) ?? []).filter(
      ({ consumer }) => id.startsWith(consumer.kind) && (isChanged || consumer.site.line === site.line),
    );
    const lost = candidates.find(isSameId) ?? (isChanged ? undefined : candidates.at(0));
    if (!lost) return finding;
    for (const link of candidates) if (link.consumer === lost.consumer) this.explained.add(link);
    const isMild = lost.consumer.kind === 'env' && finding.severity === 'info';
    return {
      ...finding,
      severity: isMild ? 'warning' : this.severityOfLoss(lost),
      message: `${finding.message} At ${this.changes.base}, ${describeSite(lost.provider.site)} provided it.`,
    };
  }

  private removedRoutes(): Set<Contract> {
    const keysOf = (one: Contract): string => `${one.origin === 'spec'} ${one.site.repo} ${withoutNames(one.id)}`;
    const kept = groupBy(this.now.contracts.filter(isRoute), keysOf);
    const services = new Set(this.now.contracts.map(({ service }) => service));
    const isKept = (route: Contract): boolean =>
      // A service that has moved keeps its routes.
      kept.get(keysOf(route))?.some(({ service }) => service === route.service || !services.has(route.service)) ===
      true;
    return new Set(this.before.contracts.filter((one) => isRoute(one) && !isKept(one)));
  }

  /** Requests whose route is gone, but that raise no finding: a wider route takes them, or only the route revealed them. */
  private displacedRequests(removed: ReadonlySet<Contract>): Finding[] {
    const { base, overlay } = this.changes;
    const linksNow = groupBy(this.now.links, ({ consumer }) => describeSite(consumer.site));
    const existed = new Set(this.before.contracts.filter(isRoute).map(routeKey));
    const routeFiles = new Set(this.before.contracts.filter(isRoute).map(({ site }) => site.key));
    const otherChanges = [...overlay.keys()].filter((key) => !routeFiles.has(key));
    const reported = new Set<Contract>();
    return [...this.linked.values()].flat().flatMap((link): Finding[] => {
      const { consumer, provider } = link;
      const { site, id } = consumer;
      if (!removed.has(provider) || this.explained.has(link) || overlay.has(site.key) || reported.has(consumer))
        return [];
      const linksThen = this.linked.get(site.key)?.filter((one) => one.consumer.site.line === site.line) ?? [];
      const links = linksNow.get(describeSite(site)) ?? [];
      const isStillServed = links.some((one) => one.consumer.id === id && one.provider.origin === provider.origin);
      const added = links.filter(
        (one) =>
          !linksThen.some(
            (old) => routeKey(old.provider) === routeKey(one.provider) && old.provider.origin === one.provider.origin,
          ),
      );
      if (isStillServed || added.some((one) => !existed.has(routeKey(one.provider)))) return [];
      const taker = added.at(0)?.provider;
      // The request may have changed too, through a constant or a wrapper in another file.
      const ending = site.key.slice(site.key.lastIndexOf('.'));
      const mayHaveChanged = otherChanges.some((key) => key.startsWith(`${consumer.service}/`) && key.endsWith(ending));
      if (mayHaveChanged && !(taker && isWider(taker, provider))) return [];
      reported.add(consumer);
      const instead = !taker
        ? ''
        : taker.origin === 'spec'
          ? ' It is only described now.'
          : ` ${describe(taker.id)} takes the request now.`;
      const message = `${describe(provider.id)} is no longer served.${instead} At ${base}, ${describeSite(provider.site)} provided it.`;
      const related = taker ? [{ site: taker.site, message: `${describe(taker.id)} is here` }] : [];
      return [{ type: 'orphan-consumer', severity: this.severityOfLoss(link), id, site, message, related }];
    });
  }

  /** Removing a route that nothing was seen to call is safe only where the callers are seen. */
  private unseenCallers(removed: ReadonlySet<Contract>): Finding[] {
    const used = new Set([...this.linked.values()].flat().map(({ provider }) => provider));
    const gaps = groupBy(
      [...this.before.gaps, ...this.now.gaps].filter(
        ({ reason }) => reason === 'unseen-callers' || reason === 'unread-file',
      ),
      ({ service }) => service,
    );
    return [...removed].flatMap((route): Finding[] => {
      const { id, site, service, origin } = route;
      const gap = gaps.get(service)?.[0];
      if (!gap || origin !== 'code' || used.has(route) || isCalledFromOutside(id)) return [];
      const fate = this.damaged.has(site.key) ? 'is no longer found' : 'was removed';
      const message = `${describe(id)} ${fate}, and its callers cannot be seen. ${gap.message}`;
      return [{ type: 'unresolved', severity: 'warning', id, site, message, related: [] }];
    });
  }
}

/** Whether a route takes every path that another does. */
function isWider(wide: Contract, narrow: Contract): boolean {
  const [own, other] = [wide, narrow].map(({ id }) => segmentsOf(withoutNames(id)).slice(1));
  const isOpenEnded = own.at(-1)?.endsWith('*') === true;
  return (
    (isOpenEnded || own.length === other.length) &&
    own.every((segment, i) => segment === other[i] || segment === '{}' || segment.endsWith('*'))
  );
}
