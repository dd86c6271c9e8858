import { cached } from '../../protocol/cached';
import { isParameter, segmentsOf, withoutNames } from '../addresses';
import { ofType, type Detection } from '../detections';
import { describeSite, httpId, type Contract, type Site } from '../model';
import { originOf, type Ledger } from './ledger';
import { Mounts } from './mounts';

export interface Served {
  contract: Contract;
  method: string;
  segments: string[];
  /** ASP.NET compares paths so. */
  ignoresCase: boolean;
  name?: string;
  missingAction?: string;
}

export interface Fit {
  route: Served;
  /** One digit a segment, so that the more exact fit is the greater string. */
  score: string;
  /** An unknown part of the request stands where the route has a fixed one. */
  isLoose: boolean;
}

/** A route that is no contract by itself, or the prefix of routes that cannot be listed. */
export interface Unlisted {
  site: Site;
  method: string;
  segments: string[];
}

/** Every route of the workspace under its whole path. */
export class RouteTable {
  readonly routes: Served[] = [];
  readonly unlisted: Unlisted[];
  readonly builtIn: Unlisted[];
  /** By the number of segments, negative if the last one takes all that follow. */
  private readonly byLength = new Map<number, RouteGroup>();

  constructor(ledger: Ledger, detections: readonly Detection[]) {
    const [routes, open] = [ofType(detections, 'route'), ofType(detections, 'open')];
    const mounts = new Mounts(ledger, detections);
    const seen = new Set<Contract>();
    for (const route of routes) {
      const { key } = route.site;
      for (const { path, isShortened } of mounts.pathsOfRoute(route)) {
        // One declaration counts as one route of the code, whatever other forms the framework accepts.
        const origin = isShortened && !route.origin ? 'generated' : route.origin;
        const contract = ledger.add(httpId(route.method, path), 'provider', { ...route, origin });
        if (seen.has(contract)) continue;
        seen.add(contract);
        this.index({
          contract,
          method: route.method,
          name: route.name,
          missingAction: route.missingAction,
          segments: segmentsOf(path),
          ignoresCase: key.endsWith('.cs') || originOf(route) === 'spec',
        });
      }
    }
    const placed = new Set(routes.map(({ site }) => describeSite(site)));
    const place = (site: Site, router: string, path: string, method = 'ANY'): Unlisted[] =>
      originOf({ site }) === 'code'
        ? mounts
            .pathsOfRoute({ router, site, path })
            .map((whole) => ({ site, method, segments: segmentsOf(whole.path) }))
        : [];
    this.builtIn = ofType(detections, 'built-in').flatMap((one) => place(one.site, one.router, one.path, one.method));
    this.unlisted = open
      .filter((one) => !placed.has(describeSite(one.site)) && !mounts.filled.has(one))
      .flatMap((one) => place(one.site, one.parent, one.prefix, one.method));
    for (const { router, site, method } of routes)
      if (mounts.ambiguous.has(router)) this.unlisted.push(...place(site, '', '', method));
  }

  /** The routes that take this path. With `asSuffix`, those that end with it. */
  fits(segments: readonly string[], asSuffix = false): Fit[] {
    const candidates = [...this.byLength].flatMap(([signed, group]) => {
      const length = Math.abs(signed);
      const mayFit = asSuffix
        ? length > segments.length
        : length === segments.length || (signed < 0 && length < segments.length);
      return mayFit ? group.candidates(segments.slice(0, length), asSuffix ? length - segments.length : 0) : [];
    });
    return candidates
      .sort((a, b) => a - b)
      .flatMap((position) => {
        const route = this.routes[position];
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
    const { segments } = route;
    const length = segments.at(-1)?.endsWith('*') ? -segments.length : segments.length;
    cached(this.byLength, length, () => new RouteGroup()).add(this.routes.push(route) - 1, segments);
  }
}

/** Routes of one length, by what they have at each place. */
class RouteGroup {
  private readonly all: number[] = [];
  /** By place and literal segment, or by place alone where the segment is a pattern. */
  private readonly byPlace = new Map<string, number[]>();

  add(route: number, segments: readonly string[]): void {
    this.all.push(route);
    segments.forEach((segment, place) => {
      const key = /[{*]/.test(segment) ? `${place}` : `${place} ${segment.toLowerCase()}`;
      cached(this.byPlace, key, () => []).push(route);
    });
  }

  /** The routes that fit the most telling of these segments, which start at a place. */
  candidates(segments: readonly string[], start: number): number[] {
    let best: readonly number[][] = [this.all];
    const sizeOf = (lists: readonly number[][]): number => lists.reduce((sum, { length }) => sum + length, 0);
    segments.forEach((segment, i) => {
      const keys = [`${start + i}`, `${start + i} ${segment.toLowerCase()}`];
      const lists = keys.map((key) => this.byPlace.get(key) ?? []);
      if (!segment.includes('{') && sizeOf(lists) < sizeOf(best)) best = lists;
    });
    return best.flat();
  }
}

export function scoreOf(
  route: readonly string[],
  request: readonly string[],
  ignoresCase: boolean,
): string | undefined {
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
    else if (mayBe(given, wanted)) score += '0';
    else return undefined;
  }
  return score.includes('0') && !score.includes('4') ? undefined : score;
}

/** Whether a segment with unknown parts, such as `{kind}.create`, may stand for a fixed one. */
function mayBe(given: string, wanted: string): boolean {
  const [head, ...rest] = withoutNames(given).split('{}');
  return rest.length > 0 && wanted.startsWith(head) && wanted.endsWith(rest.at(-1) as string);
}
