import { inOneRepo } from '../../languages/kit/paths';
import { groupBy } from '../../protocol/group-by';
import { joinPaths } from '../addresses';
import { ofType, type Detection, type Procedure, type Route, type Subrouter } from '../detections';
import { httpId } from '../model';
import { originOf, type Ledger } from './ledger';
import { NearestNames } from './nearest';

const usualEndpoint = '/api/trpc';
/** Routers nest this deep at most, and one is reached by this many paths. */
const maxNesting = 8;
const maxPlaces = 16;

interface Placed {
  /** Such as `post.byId`. */
  path: string;
  endpoint: string;
}

/** The procedures of tRPC's routers under their whole paths. Each is a route: `GET /api/trpc/post.byId`. */
export class Procedures {
  private readonly mounts: Map<string, Subrouter[]>;
  private readonly all: (Placed & { procedure: Procedure })[];

  constructor(private readonly detections: readonly Detection[]) {
    this.mounts = groupBy(ofType(detections, 'subrouter'), ({ child }) => child);
    this.all = ofType(detections, 'procedure')
      .filter((procedure) => originOf(procedure) !== 'test')
      .flatMap((procedure) => this.placed(procedure.router, procedure.name).map((place) => ({ ...place, procedure })));
  }

  get routes(): Route[] {
    return this.all.map(({ path, endpoint, procedure: { method, site, symbol, handler } }) => ({
      type: 'route',
      method,
      path: joinPaths(endpoint, path),
      router: '',
      site,
      symbol,
      handler,
    }));
  }

  link(ledger: Ledger): void {
    const byPath = groupBy(this.all, ({ path }) => path);
    const routerOf = (path: string): string => path.replace(/[^.]*$/, '');
    const routers = new Set(this.all.map(({ path }) => routerOf(path)));
    const nearestNames = new NearestNames(this.all, ({ path }) => path);
    const unread = (this.mounts.get('') ?? []).flatMap(({ parent, name }) => this.placed(parent, name));
    const idOf = ({ path, endpoint }: Placed, method: string): string => httpId(method, joinPaths(endpoint, path));
    for (const call of ofType(this.detections, 'procedureCall')) {
      const named = byPath.get(call.path) ?? [];
      const near = named.filter(({ procedure }) => inOneRepo(procedure.site.key, call.site.key));
      const chosen = near.length > 0 ? near : named;
      const fitting = chosen.filter(({ procedure }) => procedure.method === (call.method ?? procedure.method));
      for (const one of fitting) {
        const id = idOf(one, one.procedure.method);
        const isOne = fitting.every(({ procedure }) => procedure === one.procedure);
        const confidence = !isOne ? 'possible' : call.isTentative ? 'inferred' : 'exact';
        ledger.link(ledger.add(id, 'consumer', call), ledger.add(id, 'provider', one.procedure), confidence);
      }
      if (fitting.length > 0) continue;
      const nearest = chosen.at(0) ?? nearestNames.find(call.path, 0.4);
      const id = idOf(
        { path: call.path, endpoint: nearest?.endpoint ?? usualEndpoint },
        call.method ?? nearest?.procedure.method ?? 'ANY',
      );
      if (call.isTentative) {
        ledger.unserved.push({ id, site: call.site });
        continue;
      }
      const consumer = ledger.add(id, 'consumer', call);
      const related = nearest ? [{ site: nearest.procedure.site, message: `${nearest.path} is declared here` }] : [];
      if (chosen.length > 0) {
        const message = `${call.path} is ${call.method === 'GET' ? 'a mutation, but is queried' : 'no mutation, but is called as one'}.`;
        ledger.report('mismatch', 'error', consumer, message, related);
        continue;
      }
      // Without a known sibling, the whole router may lie outside the workspace.
      const mayBeUnread =
        !routers.has(routerOf(call.path)) ||
        unread.some(({ path }) => path === '' || `${call.path}.`.startsWith(`${path}.`));
      const message = `No router has the procedure ${call.path}.${nearest ? ` The nearest is ${nearest.path}.` : ''}`;
      ledger.report('orphan-consumer', mayBeUnread ? 'info' : 'error', consumer, message, related);
    }
  }

  private placed(router: string, path: string, depth = 0): Placed[] {
    const mounts = depth < maxNesting ? (this.mounts.get(router) ?? []) : [];
    if (mounts.length === 0) return [{ path, endpoint: usualEndpoint }];
    const places = new Map<string, Placed>();
    for (const { parent, name } of mounts) {
      if (places.size >= maxPlaces) break;
      const found =
        parent === ''
          ? [{ path, endpoint: name }]
          : this.placed(parent, [name, path].filter(Boolean).join('.'), depth + 1);
      for (const place of found) places.set(joinPaths(place.endpoint, place.path), place);
    }
    return [...places.values()];
  }
}
