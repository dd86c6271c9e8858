import { isInside } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { pathOf, type Address } from '../addresses';
import { describeService, httpId, type Contract, type Severity } from '../model';
import type { Match, Sent } from './http';
import type { Target, Targets } from './http-targets';
import type { Ledger } from './ledger';
import { NearestNames } from './nearest';
import type { Fit, RouteTable, Served } from './route-table';

const staticFile = /\.(json|html?|js|css|svg|png|jpe?g|txt|md|wasm|csv|xml|ico|map|mp\d|pdf)$/;
/** Libraries add these routes themselves. */
const servedByFramework = /\/(oauth2?|actuator|graphql|socket\.io|\.well-known|connect\/token|api\/auth|log(in|out)$)/;

/** Judges the requests that no route serves, from what the served ones show. */
export class HttpFindings {
  /** The services that each client is seen to reach. */
  private readonly reached = new Map<string, Set<string>>();
  private readonly routesByFolders = new Map<string, Served[]>();
  private readonly segmentsByFolders = new Map<string, Set<string>>();
  private readonly nearestRoutes = new Map<string, NearestNames<Served>>();

  constructor(
    private readonly ledger: Ledger,
    private readonly table: RouteTable,
    private readonly targets: Targets,
  ) {}

  /** Every link is noted before the first orphan is reported. */
  noteLink(sent: Sent, consumer: Contract, fits: Fit[], isVague: boolean): void {
    const client = clientOf(sent.service, sent.address);
    const services = fits.map(({ route }) => route.contract.service);
    if (!isVague && fits[0].score.includes('4'))
      this.reached.set(client, new Set([...(this.reached.get(client) ?? []), ...services]));
    const { contract } = fits[0].route;
    if (
      contract.origin === 'spec' &&
      !contract.site.key.endsWith('.proto') &&
      this.routesIn([contract.service]).length > 0
    ) {
      const related = [{ site: contract.site, message: `${contract.id} is described here` }];
      this.ledger.report(
        'mismatch',
        'warning',
        consumer,
        `${describe(contract.id)} is in the API description, but no route for it was found in ${contract.serviceName ?? contract.site.repo}.`,
        related,
      );
    }
  }

  private routesIn(folders: readonly string[]): Served[] {
    return cached(this.routesByFolders, folders.join('\0'), () =>
      this.table.routes.filter(
        ({ contract }) => contract.origin === 'code' && folders.some((folder) => isInside(contract.site.key, folder)),
      ),
    );
  }

  /** The route of these services, or else of any, that a request may have meant. Under a base, only its end counts. */
  private nearestRoute(folders: string[], { request, address }: Sent, segments: string[]): Served | undefined {
    const known = this.routesIn(folders);
    const start = address.base === undefined ? 0 : -segments.length;
    const plain = (parts: string[]): string => pathOf(parts).replace(/\{[^{}]*\}/g, '{}');
    const names = cached(this.nearestRoutes, [request.method, start, ...folders].join('\0'), () => {
      const pool = known.length > 0 ? known : this.table.routes.filter(({ contract }) => contract.origin !== 'test');
      const sameMethodFirst = pool.toSorted(
        (a, b) => Number(b.method === request.method) - Number(a.method === request.method),
      );
      return new NearestNames(sameMethodFirst, (route) => plain(route.segments.slice(start)));
    });
    return names.find(plain(segments), known.length > 0 ? 0.55 : 0.35);
  }

  /** `otherMethod` is the match when methods are ignored, and `proxied` is where gateways send the request. */
  reportOrphan(sent: Sent, otherMethod: Match | undefined, proxied: Target[]): void {
    const { request, address, service } = sent;
    if (otherMethod && !otherMethod.fits[0].isLoose) {
      const routes = otherMethod.fits.map(({ route }) => route);
      const path = pathOf(routes[0].segments);
      const consumer = this.ledger.add(httpId(request.method, path), 'consumer', request);
      const related = routes.map(({ contract }) => ({
        site: contract.site,
        message: `${describe(contract.id)} is served here`,
      }));
      const methods = [...new Set(routes.map(({ method }) => method))].join(', ');
      const severity = otherMethod.fits[0].score.includes('4') ? 'error' : 'warning';
      return this.ledger.report(
        'mismatch',
        severity,
        consumer,
        `${path} is called with ${request.method}, but ${describeService(routes[0].contract)} serves it only with ${methods}.`,
        related,
      );
    }
    const direct = this.targets.direct(address);
    const surest = proxied.filter(({ matched }) => matched === proxied[0].matched);
    const target = surest.find(({ folders }) => this.routesIn(folders).length > 0) ?? surest.at(0) ?? direct;
    // The path at a third party is not the request's own, and may be a credential.
    const path = pathOf(target.external ? direct.segments : target.segments);
    const consumer = this.ledger.add(httpId(request.method, path), 'consumer', request);
    consumer.external = target.external;
    if (target.external || staticFile.test(path) || path === '/') return;

    const isAddressed = target.folders.length > 0 && !target.isGuess;
    const folders =
      target.folders.length > 0 || target.gateway
        ? target.folders
        : [...(this.reached.get(clientOf(service, address)) ?? [])];
    const known = this.routesIn(folders);
    const nearest = this.nearestRoute(folders, sent, target.segments);
    const isUnknownHost =
      address.host !== '' && !address.host.includes('{') && address.host !== 'localhost' && folders.length === 0;
    let severity: Severity = nearest || isAddressed ? 'warning' : 'info';
    // A server also has pages and files, which are not routes.
    const words = cached(
      this.segmentsByFolders,
      folders.join('\0'),
      () => new Set(known.flatMap(({ segments }) => segments)),
    );
    const isFamiliar = nearest !== undefined || words.has(target.segments[0]);
    const mayBePage = request.method === 'GET' && !target.matched && !isFamiliar;
    if (known.length > 0 && mayBePage && (!isAddressed || target.gateway)) severity = 'warning';
    else if (known.length > 0 && ((!isAddressed && !isFamiliar) || servedByFramework.test(path))) severity = 'warning';
    else if (known.length > 0 || (sent.isRelative && nearest && !target.gateway))
      severity = target.segments.some((one) => /\w\{|\}\w/.test(one)) ? 'warning' : 'error';
    const names = this.ledger.services.describe(folders);
    let message = `No route serves ${describe(consumer.id)}${known.length > 0 ? ` in ${names}` : ''}.`;
    if (isAddressed && known.length === 0)
      message += ` No route at all was found in ${names}, so Clew may not know its framework.`;
    if (isUnknownHost) message += ` The host ${address.host} is not a service of this workspace.`;
    if (nearest) message += ` The nearest is ${describe(nearest.contract.id)}.`;
    const related = nearest
      ? [{ site: nearest.contract.site, message: `${describe(nearest.contract.id)} is served here` }]
      : [];
    this.ledger.report('orphan-consumer', severity, consumer, message, related);
  }
}

const describe = (id: string): string => id.replace(/^http::(\w+)::/, '$1 ');
const clientOf = (service: string, { host, port, base }: Address): string => `${service} ${host}:${port} ${base}`;
