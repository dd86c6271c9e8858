import { groupBy } from '../../protocol/group-by';
import { canonicalRoutes, isParameter, joinPaths, segmentsOf } from '../addresses';
import { applicationRouter, type Mount, type Route } from '../detections';
import { httpId, type Contract } from '../model';
import { originOf, type Ledger } from './ledger';

export interface Served {
  contract: Contract;
  method: string;
  segments: string[];
  /** ASP.NET compares paths so. */
  ignoresCase: boolean;
}

export interface Fit {
  route: Served;
  /** One digit a segment, so that the more exact fit is the greater string. */
  score: string;
  /** An unknown part of the request stands where the route has a fixed one. */
  isLoose: boolean;
}

/** Routers nest this deep at most, and one is mounted in this many places. */
const maxNesting = 10;
const maxPlaces = 32;
const prefixSettings = [
  'server.servlet.context-path',
  'server.context-path',
  'spring.webflux.base-path',
  'quarkus.http.root-path',
];

/** Every route of the workspace under its whole path. */
export class RouteTable {
  readonly routes: Served[] = [];
  private readonly mountsByMaker: Map<string, Mount[]>;
  private readonly bySegment = new Map<string, Served[]>();

  constructor(ledger: Ledger, routes: readonly Route[], mounts: readonly Mount[]) {
    this.mountsByMaker = groupBy(mounts, ({ child }) => makerOf(child));
    const seen = new Set<Contract>();
    for (const route of routes) {
      const { key } = route.site;
      const isApplication = route.router === applicationRouter(ledger.services.of(key));
      const configured = isApplication
        ? prefixSettings.map((name) => ledger.configuration.valueOf(name, key)).find(Boolean)
        : '';
      const written = this.placed(route.router, route.path, route.ownPrefix ?? '', []);
      for (const path of written.flatMap((one) => canonicalRoutes(`${configured ?? ''}/${one}`))) {
        const contract = ledger.add(httpId(route.method, path), 'provider', route);
        if (seen.has(contract)) continue;
        seen.add(contract);
        this.index({
          contract,
          method: route.method,
          segments: segmentsOf(path),
          ignoresCase: key.endsWith('.cs') || originOf(route) === 'spec',
        });
      }
    }
  }

  /** The routes that take this path. With `asSuffix`, those that end with it. */
  fits(segments: readonly string[], asSuffix = false): Fit[] {
    const candidates = new Set(['', ...segments].flatMap((segment) => this.bySegment.get(segment.toLowerCase()) ?? []));
    return [...candidates].flatMap((route) => {
      const skipped = asSuffix ? route.segments.length - segments.length : 0;
      const score =
        asSuffix && skipped <= 0 ? undefined : scoreOf(route.segments.slice(skipped), segments, route.ignoresCase);
      // What answers every path is a page's fallback or a "not found".
      const isFallback = route.segments[0] === '*' && /^(GET|ANY)$/.test(route.method);
      if (score === undefined || isFallback || (asSuffix && !score.startsWith('4'))) return [];
      return { route, score, isLoose: score.includes('0') };
    });
  }

  private index(route: Served): void {
    this.routes.push(route);
    const literals = route.segments.filter((segment) => !/[{*]/.test(segment)).map((segment) => segment.toLowerCase());
    for (const segment of literals.length > 0 ? new Set(literals) : [''])
      if (!this.bySegment.get(segment)?.push(route)) this.bySegment.set(segment, [route]);
  }

  /** The paths at which a path inside a router is reached from outside. */
  private placed(router: string, path: string, ownPrefix: string, inside: readonly string[]): string[] {
    const all = (this.mountsByMaker.get(makerOf(router)) ?? []).filter(
      ({ child }) => child.startsWith(router) || router.startsWith(child),
    );
    const own = all.find(({ child, parent }) => child === parent)?.prefix ?? ownPrefix;
    const mounts = all.filter(
      ({ child, parent, except }) => child !== parent && !inside.includes(parent) && !except?.includes(joinPaths(path)),
    );
    if (router === '' || mounts.length === 0 || inside.length > maxNesting) return [`${own}/${path}`];
    const paths = new Set<string>();
    for (const { parent, prefix, replacesOwnPrefix } of mounts) {
      if (paths.size >= maxPlaces) break;
      for (const whole of this.placed(parent, `${prefix}/${replacesOwnPrefix ? '' : own}/${path}`, '', [
        ...inside,
        router,
      ]))
        paths.add(whole);
    }
    return [...paths];
  }
}

const makerOf = (router: string): string => router.split(';', 1)[0];
const withoutNames = (segment: string): string => segment.replace(/\{[^{}]*\}/g, '{}');

function scoreOf(route: readonly string[], request: readonly string[], ignoresCase: boolean): string | undefined {
  if (route.at(-1)?.endsWith('*') ? request.length < route.length : request.length !== route.length) return undefined;
  let score = '';
  for (const [i, wanted] of route.entries()) {
    const given = request[i];
    const [head, ...rest] = withoutNames(wanted).split('{}');
    if (wanted.endsWith('*') && given.startsWith(wanted.slice(0, -1))) score += wanted === '*' ? '1' : '4';
    else if (isParameter(wanted)) score += given.includes('{') ? '3' : '2';
    else if (
      withoutNames(wanted) === withoutNames(given) ||
      (ignoresCase && wanted.toLowerCase() === given.toLowerCase())
    )
      score += '4';
    else if (rest.length > 0 && given.startsWith(head) && given.endsWith(rest.at(-1) as string)) score += '3';
    else if (isParameter(given)) score += '0';
    else return undefined;
  }
  return score.includes('0') && !score.includes('4') ? undefined : score;
}
