import { inOneRepo, isInside } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { contractLabel } from '../../protocol/messages-explorer';
import { pathOf, segmentsOf, withoutNames } from '../addresses';
import { ofType, type Detection, type PublicFile } from '../detections';
import { describeService, describeSite, httpId, type Contract, type Finding, type Severity, type Site } from '../model';
import type { Match, Sent } from './http';
import { Destinations, fitsUnderBase } from './http-destinations';
import { HttpGaps } from './http-gaps';
import type { Target, Targets } from './http-targets';
import { originOf, type Ledger } from './ledger';
import { NearestNames } from './nearest';
import { scoreOf, type Fit, type RouteTable, type Served, type Unlisted } from './route-table';

const staticFile = /\.(json|html?|js|css|svg|png|jpe?g|gif|webp|txt|md|wasm|csv|xml|ico|map|mp\d|pdf|woff2?)$/;
/** Libraries add these routes by being installed or configured, with no line of code to find. */
const servedByFramework =
  /^(\/api)?\/(oauth2?|actuator|graphi?ql|socket\.io|\.well-known|connect|swagger(-ui)?|v3\/api-docs|_next|_nuxt|rails|cable|livewire|sanctum|broadcasting|q)(\/|$)|\/log(in|out)$/;
/** If this many requests to a service, and a third of all, have no route, then routes are being overlooked. */
const manyUnserved = 8;
/** With this many routes reached for each unserved request, routes that may be anywhere are no likely excuse. */
const reachedPerOrphan = 10;
/** A description is held against the code only if the code has this share of its routes. */
const implementedShare = 0.9;

/** A request that no route serves, before it is judged. */
interface Orphan {
  sent: Sent;
  consumer: Contract;
  target: Target;
  /** The services that it is known to go to; empty if there is no such evidence. */
  folders: string[];
  /** The routes that have its path, but another method. */
  otherMethods: Fit[];
}

/** Judges the requests that no route serves. An alarm needs both: where the request goes, and all that is served there. */
export class HttpFindings {
  private readonly destinations = new Destinations();
  private readonly gaps: HttpGaps;
  private readonly publicFiles: Map<string, PublicFile[]>;
  private readonly orphans: { sent: Sent; otherMethod: Match | undefined; proxied: Target[] }[] = [];
  private readonly onlyDescribed: [consumer: Contract, description: Contract][] = [];
  private readonly routesByFolders = new Map<string, Served[]>();
  private readonly parameterRoutes = new Map<Sent, Served[]>();
  private readonly startsByFolders = new Map<string, Set<string>>();
  private readonly nearestRoutes = new Map<string, NearestNames<Served>>();

  constructor(
    private readonly ledger: Ledger,
    private readonly table: RouteTable,
    private readonly targets: Targets,
    detections: readonly Detection[],
  ) {
    this.gaps = new HttpGaps(ledger, table, detections);
    this.publicFiles = groupBy(ofType(detections, 'public'), ({ path }) => path);
  }

  noteLink(sent: Sent, consumer: Contract, fits: Fit[], isVague: boolean): void {
    this.destinations.noteServed(sent, isVague || !fits[0].score.includes('4') ? [] : fits);
    const { contract, missingAction } = fits[0].route;
    if (!isVague && fits.every(({ route }) => route.missingAction)) {
      const message = `${describe(contract.id)} leads to ${missingAction}, which does not exist.`;
      this.ledger.report('mismatch', 'error', consumer, message, [
        { site: contract.site, message: 'The route is here' },
      ]);
    }
    if (contract.origin === 'spec' && !contract.site.key.endsWith('.proto') && consumer.origin === 'code')
      this.onlyDescribed.push([consumer, contract]);
  }

  /** `otherMethod` is the match when methods are ignored, and `proxied` is where gateways send the request. */
  reportOrphan(sent: Sent, otherMethod: Match | undefined, proxied: Target[]): void {
    if (this.routesOfParameters(sent).length === 0) this.destinations.noteUnserved(sent);
    this.orphans.push({ sent, otherMethod, proxied });
  }

  /** Once every request is noted, since each is judged by the others. */
  finish(): void {
    const unserved = this.orphans.flatMap(({ sent, otherMethod, proxied }) => this.place(sent, otherMethod, proxied));
    for (const group of groupBy(unserved, ({ folders }) => folders.join('\0')).values()) {
      const isOverlooked = this.overlooksRoutes(group);
      const isRare = group.length * reachedPerOrphan <= this.destinations.routesReachedIn(group[0].folders);
      for (const one of group) this.report(one, isOverlooked, isRare);
    }
    this.reportOnlyDescribed();
    this.gaps.report();
  }

  private place(sent: Sent, otherMethod: Match | undefined, proxied: Target[]): Orphan[] {
    const { request, address, service } = sent;
    const otherMethods =
      otherMethod && !otherMethod.fits[0].isLoose && fitsUnderBase(sent, otherMethod.fits[0]) ? otherMethod.fits : [];
    const direct = this.targets.direct(address);
    const surest = proxied.filter(({ matched }) => matched === proxied[0].matched);
    const target = surest.find(({ folders }) => this.routesIn(folders).length > 0) ?? surest.at(0) ?? direct;
    // The path at a third party is not the request's own, and may be a credential.
    const path = pathOf(otherMethods.at(0)?.route.segments ?? (target.external ? direct : target).segments);
    if (
      !target.external &&
      this.linkToImplicit(sent, otherMethods.length > 0 && otherMethod ? otherMethod.target : target)
    )
      return [];
    if (this.linkByNeighbours(sent)) return [];
    const consumer = this.ledger.add(httpId(request.method, path), 'consumer', request);
    if (otherMethod && otherMethods.length > 0) {
      const { contract } = otherMethods[0].route;
      // A server that asks for an unknown base is far more often talking to another program than to itself.
      const isSure =
        otherMethod.isExact ||
        this.destinations.of(sent).includes(contract.service) ||
        (contract.service !== service && otherMethods[0].score.includes('4') && !this.destinations.isAstray(sent));
      return [{ sent, consumer, target, folders: isSure ? [contract.service] : [], otherMethods }];
    }
    consumer.external = target.external;
    if (target.external || path === '/') return [];
    const isAddressed = target.folders.length > 0 && (!target.isGuess || target.gateway !== undefined);
    const reached = this.destinations.of(sent);
    const isSuggested = reached.length === 0 && this.isFamiliar(sent, target, target.folders);
    const isOwn =
      reached.length === 0 && sent.isRelative && address.base === undefined && this.isFamiliar(sent, target, [service]);
    const folders = isAddressed || isSuggested ? target.folders : isOwn ? [service] : reached;
    return [{ sent, consumer, target, folders, otherMethods }];
  }

  /** The routes such as `/{id}` that a request of only unknown parts fits. Any service may have one. */
  private routesOfParameters(sent: Sent): Served[] {
    return cached(this.parameterRoutes, sent, () =>
      this.table
        .fits(sent.address.segments)
        .filter(({ route, score }) => /^3+$/.test(score) && route.method === sent.request.method)
        .flatMap(({ route }) => (route.contract.origin === 'code' ? route : [])),
    );
  }

  /** Links such a request to the route of the service that its client's other requests reach. */
  private linkByNeighbours(sent: Sent): boolean {
    const candidates = sent.address.base === undefined ? this.routesOfParameters(sent) : [];
    const reached = candidates.length > 0 ? this.destinations.of(sent) : [];
    const routes = candidates.filter(({ contract }) => reached.includes(contract.service));
    for (const { contract } of routes) {
      const consumer = this.ledger.add(routes[0].contract.id, 'consumer', sent.request);
      this.ledger.link(consumer, contract, routes.length > 1 ? 'possible' : 'inferred', undefined);
    }
    return routes.length > 0;
  }

  /** Links a request to a file in a public folder, or to a route that a framework adds. */
  private linkToImplicit({ request, service, isRelative }: Sent, target: Target): boolean {
    const { method } = request;
    const path = pathOf(target.segments);
    const isAddressed = target.folders.length > 0 && !target.isGuess;
    const isThere = ({ site }: { site: Site }): boolean =>
      isAddressed ? target.folders.some((folder) => isInside(site.key, folder)) : inOneRepo(site.key, service);
    const files = (
      method === 'GET' && (isAddressed || isRelative) ? [path, path.replace(/^\/(static|public)\//, '/')] : []
    )
      .flatMap((one) => this.publicFiles.get(one) ?? [])
      .filter(isThere);
    const file = files.find(({ site }) => isInside(site.key, service)) ?? files.at(0);
    const takes = (route: Unlisted): boolean =>
      (route.method === 'ANY' || route.method === method) &&
      /^[1-4]*4[1-4]*$/.test(scoreOf(route.segments, target.segments, false) ?? '');
    const routes = file ? [] : this.table.builtIn.filter(takes);
    const route = routes.find(isThere) ?? (isAddressed ? undefined : routes.at(0));
    const site = (file ?? route)?.site;
    if (!site) return false;
    const id = route ? httpId(route.method, pathOf(route.segments)) : httpId(method, path);
    const provider = this.ledger.add(id, 'provider', { site, origin: file ? 'config' : 'generated' });
    this.ledger.link(this.ledger.add(id, 'consumer', request), provider, 'inferred', target.gateway);
    return true;
  }

  /** Whether the requests to one service show that Clew does not see its routes, which is then noted. */
  private overlooksRoutes(group: Orphan[]): boolean {
    const [{ folders }] = group;
    const asked = group.filter(({ consumer }) => consumer.origin !== 'test' && !staticFile.test(consumer.id));
    if (folders.length === 0 || asked.length === 0) return false;
    const unserved = new Set(asked.map(({ consumer }) => consumer.id)).size;
    const total = unserved + this.destinations.routesReachedIn(folders);
    const hasNone = this.routesIn(folders).length === 0;
    if (!hasNone && (unserved < manyUnserved || unserved < total / 3)) return false;
    const message = hasNone
      ? 'It gets requests, but no route was found in it, so Clew may not know its framework.'
      : `No route was found for ${unserved} of the ${total} paths asked of it.`;
    this.gaps.add(folders[0], 'unserved-requests', message, asked[0].consumer.site);
    return true;
  }

  private report(unserved: Orphan, isOverlooked: boolean, isRare: boolean): void {
    const { sent, consumer, target, folders, otherMethods } = unserved;
    const { method } = sent.request;
    const path = consumer.id.slice(httpId(method, '').length);
    const found = this.gaps.doubtAbout(folders, method, segmentsOf(path));
    const doubt = found?.isWide && isRare ? undefined : found;
    const nearest = otherMethods.length > 0 ? undefined : this.nearestRoute(folders, sent, target.segments);
    const routes = otherMethods.length > 0 ? otherMethods.map(({ route }) => route) : nearest ? [nearest] : [];
    const related: Finding['related'] = [
      ...routes.map(({ contract }) => ({ site: contract.site, message: `${describe(contract.id)} is served here` })),
      ...(doubt ? [{ site: doubt.site, message: doubt.message }] : []),
    ];
    let severity = isOverlooked ? 'info' : this.severityOf(unserved, path);
    if (doubt && severity !== 'info') severity = doubt.isWide && severity === 'error' ? 'warning' : 'info';
    if (otherMethods.length > 0) {
      const methods = [...new Set(routes.map((route) => route.method))].join(', ');
      const message = `${path} is called with ${method}, but ${describeService(routes[0].contract)} serves it only with ${methods}.`;
      return this.ledger.report('mismatch', severity, consumer, message, related);
    }
    if (folders.length === 0 && this.routesOfParameters(sent).length > 0) {
      const message = `Nothing shows which service gets ${describe(consumer.id)}, and its path could be any service's.`;
      return this.ledger.report('unresolved', 'info', consumer, message, related);
    }
    const { host } = sent.address;
    const isUnknownHost = host !== '' && !host.includes('{') && host !== 'localhost' && folders.length === 0;
    const message = [
      `No route serves ${describe(consumer.id)}${folders.length > 0 ? ` in ${this.ledger.services.describe(folders)}` : ''}.`,
      ...(isUnknownHost ? [`The host ${host} is not a service of this workspace.`] : []),
      ...(nearest ? [`The nearest is ${describe(nearest.contract.id)}.`] : []),
    ];
    this.ledger.report('orphan-consumer', severity, consumer, message.join(' '), related);
  }

  private severityOf({ sent, target, folders, otherMethods }: Orphan, path: string): Severity {
    const { request, service } = sent;
    // Conditions are not evaluated, so one site also gives combinations of paths and methods that never occur.
    if (this.destinations.isServedAt(describeSite(request.site))) return 'info';
    if (originOf(request) === 'generated' || servedByFramework.test(path) || this.mayBeFragment(sent, target))
      return 'info';
    if (otherMethods.length > 0)
      return folders.length === 0 ? 'info' : otherMethods[0].score.includes('4') ? 'error' : 'warning';
    const isRead = request.method === 'GET';
    if ((isRead && staticFile.test(path)) || target.segments.some((one) => /\w\{|\}\w|[|$<&=]/.test(one)))
      return 'info';
    if (folders.length === 0) {
      const misspelt = this.nearestRoute(folders, sent, target.segments, 0);
      const isOwn = misspelt?.contract.service === service && !sent.isRelative;
      return misspelt && !isOwn && path.length > 8 && !this.destinations.isAstray(sent) ? 'warning' : 'info';
    }
    const isAddressed = target.folders.length > 0 && !target.isGuess && !target.gateway;
    if (this.isFamiliar(sent, target, folders) || target.matched) return 'error';
    // One unfamiliar word after an unknown base is as likely a placeholder as a path.
    if (sent.address.base !== undefined && target.segments.length < 2 && !isAddressed) return 'info';
    if (this.nearestRoute(folders, sent, target.segments, 0.35)) return 'error';
    // A server also has pages and files, which are not routes.
    return isAddressed ? 'error' : isRead && target.gateway ? 'info' : 'warning';
  }

  /** Whether a request is the start or the end of a route's path, and a wrapper or a template's helper may add the rest. */
  private mayBeFragment({ request }: Sent, { segments }: Target): boolean {
    const isInTemplate = request.symbol === undefined;
    if (!isInTemplate && !request.trace?.wrappers.length) return false;
    const continued = isInTemplate && request.url.endsWith('/') ? this.table.fits([...segments, '{}']) : [];
    return [...this.table.fits(segments, true), ...continued].some(({ route }) => route.method === request.method);
  }

  private reportOnlyDescribed(): void {
    const plain = ({ contract }: Served): string => withoutNames(contract.id);
    for (const [service, pairs] of groupBy(this.onlyDescribed, ([, description]) => description.service)) {
      const implemented = new Set(this.routesIn([service]).map(plain));
      const described = new Set(
        this.table.routes
          .filter(({ contract }) => contract.origin === 'spec' && contract.service === service)
          .map(plain),
      );
      const missing = [...described].filter((id) => !implemented.has(id)).length;
      if (implemented.size === 0) continue;
      if (missing > Math.max(2, described.size * (1 - implementedShare))) {
        const message = `${missing} of the ${described.size} routes in its API description were not found in its code.`;
        this.gaps.add(service, 'unlisted-routes', message, pairs[0][1].site);
        continue;
      }
      for (const [consumer, { id, site, serviceName = site.repo }] of pairs) {
        const message = `${describe(id)} is in the API description, but no route for it was found in ${serviceName}.`;
        this.ledger.report('mismatch', 'warning', consumer, message, [
          { site, message: `${contractLabel(id)} is described here` },
        ]);
      }
    }
  }

  private routesIn(folders: readonly string[]): Served[] {
    return cached(this.routesByFolders, folders.join('\0'), () =>
      this.table.routes.filter(
        ({ contract }) => contract.origin === 'code' && folders.some((folder) => isInside(contract.site.key, folder)),
      ),
    );
  }

  /** Whether a request starts as some route of these services does. A base may hold a route's earlier segments. */
  private isFamiliar({ address }: Sent, target: Target, folders: readonly string[]): boolean {
    const depth = address.base === undefined ? 1 : undefined;
    const find = (): Set<string> => new Set(this.routesIn(folders).flatMap(({ segments }) => segments.slice(0, depth)));
    return cached(this.startsByFolders, [depth, ...folders].join('\0'), find).has(target.segments[0]);
  }

  /** The route of these services, or else of any, that a request may have meant. Under a base, only its end counts. */
  private nearestRoute(folders: string[], sent: Sent, segments: string[], share?: number): Served | undefined {
    const { request, address } = sent;
    const known = this.routesIn(folders);
    const start = address.base === undefined ? 0 : -segments.length;
    const plain = (parts: string[]): string => withoutNames(pathOf(parts));
    const names = cached(this.nearestRoutes, [request.method, start, ...folders].join('\0'), () => {
      const pool = known.length > 0 ? known : this.table.routes.filter(({ contract }) => contract.origin !== 'test');
      const sameMethodFirst = pool.toSorted(
        (a, b) => Number(b.method === request.method) - Number(a.method === request.method),
      );
      return new NearestNames(sameMethodFirst, (route) => plain(route.segments.slice(start)));
    });
    return names.find(plain(segments), share ?? (known.length > 0 ? 0.55 : 0.35));
  }
}

const describe = (id: string): string => id.replace(/^http::(\w+)::/, '$1 ');
