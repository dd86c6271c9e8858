import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { canonicalRoutes, joinPaths, pathOf, segmentsOf, withoutNames } from '../addresses';
import { applicationRouter, fileOfRouter, needsMount, ofType } from '../detections';
import type { Detection, Mount, OpenMount, Route, Versioning } from '../detections';
import { originOf, type Ledger } from './ledger';

/** Routers nest this deep at most, and one is mounted in this many places. */
const maxNesting = 10;
const maxPlaces = 32;
/** The share of a router's routes that an API description must have under a prefix, for that to be the router's. */
const describedShare = 0.6;
const prefixSettings = [
  'server.servlet.context-path',
  'server.context-path',
  'spring.webflux.base-path',
  'quarkus.http.root-path',
  'micronaut.server.context-path',
];

const makerOf = (router: string): string => router.split(';', 1)[0];
const plainSegments = (path: string): string[] => segmentsOf(withoutNames(canonicalRoutes(path)[0] ?? ''));

/** Works out where routers are, from the mounts in the code or else from other evidence. */
export class Mounts {
  /** The open mounts that routers were found for. */
  readonly filled = new Set<OpenMount>();
  /** The routers that an API description has in several places, none of them their own path. */
  readonly ambiguous = new Set<string>();
  private readonly routes: Route[];
  private readonly versionings: Map<string, Versioning>;
  private readonly byMaker: Map<string, Mount[]>;
  private readonly openByService: Map<string, OpenMount[]>;
  private readonly routesByRouter: Map<string, Route[]>;
  private readonly deduced = new Map<string, Pick<Mount, 'parent' | 'prefix'>[]>();
  private prefixesByEnding: Map<string, Set<string>> | undefined;

  constructor(
    private readonly ledger: Ledger,
    detections: readonly Detection[],
  ) {
    this.routes = ofType(detections, 'route');
    this.byMaker = groupBy(ofType(detections, 'mount'), ({ child }) => makerOf(child));
    this.openByService = groupBy(
      ofType(detections, 'open').filter((one) => one.takesRouters && originOf(one) === 'code'),
      ({ site }) => ledger.services.of(site.key),
    );
    this.routesByRouter = groupBy(this.routes, ({ router }) => router);
    this.versionings = new Map(ofType(detections, 'versioning').map((one) => [one.router, one]));
  }

  /** A route's whole paths, in their canonical form. A shortened one lacks an optional parameter. */
  pathsOfRoute(route: Omit<Route, 'type' | 'method'>): { path: string; isShortened: boolean }[] {
    const { router, controller = '', path, ownPrefix, versions, site } = route;
    const { services, configuration } = this.ledger;
    const isApplication = router === applicationRouter(services.of(site.key)) || needsMount(router);
    const configured = isApplication
      ? prefixSettings.map((name) => configuration.valueOf(name, site.key)).find(Boolean)
      : '';
    const versioning = this.versionings.get(router);
    const starts = versioning ? (versions ?? versioning.defaults).map((one) => one && versioning.prefix + one) : [];
    return this.pathsOf(controller, path)
      .flatMap((inner) => (starts.length > 0 ? starts.map((start) => `${start}/${inner}`) : inner))
      .flatMap((inner) => this.pathsOf(router, inner, ownPrefix))
      .flatMap((whole) =>
        canonicalRoutes(`${configured ?? ''}/${whole}`).map((one, i) => ({ path: one, isShortened: i > 0 })),
      );
  }

  /** The paths at which a path inside a router is reached from outside. */
  private pathsOf(router: string, path: string, ownPrefix = '', inside: readonly string[] = []): string[] {
    const all = (this.byMaker.get(makerOf(router)) ?? []).filter(
      ({ child }) => child.startsWith(router) || router.startsWith(child),
    );
    const own = all.find(({ child, parent }) => child === parent)?.prefix ?? ownPrefix;
    const isExcepted = all.some(({ except }) => except?.includes(canonicalRoutes(path)[0]));
    const written = all.filter(({ child, parent }) => child !== parent);
    const mounts: Pick<Mount, 'parent' | 'prefix' | 'replacesOwnPrefix'>[] = (
      written.length === 0 && needsMount(router) ? this.deducedFor(router) : written
    ).filter(({ parent }) => parent !== router && !inside.includes(parent));
    // A route is better left out than listed under a path that it is known not to have.
    if (this.ambiguous.has(router)) return [];
    if (router === '' || mounts.length === 0 || isExcepted || inside.length > maxNesting) return [`${own}/${path}`];
    const paths = new Set<string>();
    for (const { parent, prefix, replacesOwnPrefix } of mounts) {
      if (paths.size >= maxPlaces) break;
      const below = `${prefix}/${replacesOwnPrefix ? '' : own}/${path}`;
      for (const whole of this.pathsOf(parent, below, '', [...inside, router])) paths.add(whole);
    }
    return [...paths];
  }

  private deducedFor(router: string): Pick<Mount, 'parent' | 'prefix'>[] {
    return cached(this.deduced, router, () => {
      // Placing an open mount may lead back to this router.
      this.deduced.set(router, []);
      const open = this.openMountsFor(router);
      for (const one of open) this.filled.add(one);
      const described = open.length > 0 ? [] : this.describedPrefixesOf(router);
      if (described.length > 1) this.ambiguous.add(router);
      return described.length === 1 ? [{ parent: '', prefix: described[0] }] : open;
    });
  }

  /** A router that no mount names goes where routers are mounted by a loop or a loader. Its folder chooses among several. */
  private openMountsFor(router: string): OpenMount[] {
    const key = fileOfRouter(router);
    const open = this.openByService.get(this.ledger.services.of(key)) ?? [];
    if (open.some(({ parent }) => makerOf(parent) === makerOf(router))) return [];
    const byPlace = groupBy(open, ({ parent, prefix }) => joinPaths(this.pathsOf(parent, prefix)[0]));
    const folders = segmentsOf(key).slice(1, -1);
    const places = [...byPlace].filter(
      ([place]) => byPlace.size === 1 || folders.includes(segmentsOf(place).at(-1) ?? ''),
    );
    return places.length === 1 ? places[0][1] : [];
  }

  /** The prefixes under which an API description has most of a router's routes. */
  private describedPrefixesOf(router: string): string[] {
    const routes = this.routesByRouter.get(router) ?? [];
    const byEnding = (this.prefixesByEnding ??= this.indexDescribed());
    const votes = routes.flatMap(({ method, ownPrefix = '', path, site }) => [
      ...(byEnding.get(`${site.repo} ${method} ${pathOf(plainSegments(`${ownPrefix}/${path}`))}`) ?? []),
    ]);
    const ranked = [...groupBy(votes, (prefix) => prefix)].sort(([, a], [, b]) => b.length - a.length);
    const leaders = ranked.filter(([, { length }]) => length === ranked[0][1].length).map(([prefix]) => prefix);
    if (leaders.length === 0 || ranked[0][1].length < routes.length * describedShare) return [];
    // Among equals, the prefix that has the fewest other methods at the router's paths.
    const othersUnder = (prefix: string): number =>
      routes.filter(({ path, site }) => byEnding.get(`${site.repo} write ${pathOf(plainSegments(path))}`)?.has(prefix))
        .length;
    const fewest = Math.min(...leaders.map(othersUnder));
    return leaders.includes('/') ? ['/'] : leaders.filter((prefix) => othersUnder(prefix) === fewest);
  }

  private indexDescribed(): Map<string, Set<string>> {
    const index = new Map<string, Set<string>>();
    for (const { origin, method, path, site } of this.routes) {
      const segments = origin === 'spec' ? plainSegments(path) : [];
      for (let cut = 0; cut < segments.length; cut++)
        for (const kind of method === 'GET' ? [method] : [method, 'write'])
          cached(index, `${site.repo} ${kind} ${pathOf(segments.slice(cut))}`, () => new Set<string>()).add(
            pathOf(segments.slice(0, cut)),
          );
    }
    return index;
  }
}
