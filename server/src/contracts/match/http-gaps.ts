import { isInside } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import { isGeneratedPath } from '../../workspace/file-roles';
import { ofType, type Detection, type UnreadFile } from '../detections';
import { describeSite, isCalledFromOutside, type Contract, type Gap, type Site } from '../model';
import type { Ledger } from './ledger';
import { scoreOf, type RouteTable, type Unlisted } from './route-table';

/** With fewer routes, that most are unused says nothing about the service. */
const minRoutes = 2;
const namedForRoutes = /rout|controller|endpoint|handler|urls|views?\b|\bapi\b/i;

/** Knows where the picture of a service's routes, or of their callers, is incomplete. */
export class HttpGaps {
  private readonly unread: Map<string, UnreadFile[]>;
  private readonly unlisted: Map<string, Unlisted[]>;
  private readonly routeFiles: Set<string>;

  constructor(
    private readonly ledger: Ledger,
    private readonly table: RouteTable,
    detections: readonly Detection[],
  ) {
    const serviceOf = ({ site }: { site: Site }): string => ledger.services.of(site.key);
    this.unread = groupBy(
      ofType(detections, 'unread').filter(({ site }) => !isGeneratedPath(site.path)),
      serviceOf,
    );
    this.unlisted = groupBy(table.unlisted, serviceOf);
    this.routeFiles = new Set(table.routes.map(({ contract }) => contract.site.key));
  }

  /** What may serve a request to these services unseen. A wide doubt is one that any path at all would raise. */
  doubtAbout(folders: readonly string[], method: string, segments: readonly string[]) {
    const within = <Item>(byService: Map<string, Item[]>): Item[] =>
      [...byService].flatMap(([service, items]) =>
        folders.some((folder) => service === folder || isInside(service, folder)) ? items : [],
      );
    const file = within(this.unread).find(({ site }) => this.routeFiles.has(site.key));
    if (file) return { site: file.site, message: 'This file of routes was not read whole', isWide: false };
    const covers = (one: Unlisted): boolean =>
      (one.method === 'ANY' || one.method === method) &&
      scoreOf(one.segments, segments.slice(0, one.segments.length), false) !== undefined;
    const covering = within(this.unlisted).filter(covers);
    const routes = covering.find((one) => one.segments.length > 0) ?? covering.at(0);
    if (routes)
      return {
        site: routes.site,
        message: 'Routes that cannot be listed are added here',
        isWide: routes.segments.length === 0,
      };
    const likely = within(this.unread).find(({ site }) => namedForRoutes.test(site.path));
    return likely && { site: likely.site, message: 'This file was not read whole', isWide: true };
  }

  add(service: string, reason: Gap['reason'], message: string, site?: Site): void {
    const serviceName = this.ledger.services.describe([service]);
    this.ledger.gaps.push({ service, serviceName, reason, message, site });
  }

  /** Once all requests are linked. */
  report(): void {
    const used = new Set<Contract>();
    for (const { consumer, provider } of this.ledger.links.values()) if (consumer.origin !== 'test') used.add(provider);
    const sides = [...this.ledger.contracts.values()].filter(
      ({ kind, origin }) => kind === 'http' && origin === 'code',
    );
    for (const [service, contracts] of groupBy(sides, (contract) => contract.service)) {
      const routes = contracts.filter(({ role, id }) => role === 'provider' && !isCalledFromOutside(id));
      const unused = routes.filter((route) => !used.has(route)).length;
      if (routes.length >= minRoutes && unused > routes.length / 2)
        this.add(service, 'unseen-callers', `No caller was found for ${unused} of its ${routes.length} routes.`);
      const files = this.unread.get(service) ?? [];
      const file = files.find(({ site }) => this.routeFiles.has(site.key)) ?? files.at(0);
      if (!file) continue;
      const others = files.length > 1 ? `, and ${files.length - 1} more not whole` : '';
      const message = `${file.site.key} was ${file.isSkipped ? 'skipped' : 'read in part'}${others}.`;
      this.add(service, 'unread-file', message, file.site);
    }
    for (const [service, all] of this.unlisted) {
      const sites = [...new Set(all.map(({ site }) => describeSite(site)))];
      const others = sites.length > 1 ? ` and in ${sites.length - 1} more places` : '';
      const message = `Routes that cannot be worked out are added at ${sites[0]}${others}.`;
      this.add(service, 'unlisted-routes', message, all[0].site);
    }
  }
}
