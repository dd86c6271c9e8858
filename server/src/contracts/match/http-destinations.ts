import { isInside } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { describeSite, type Contract } from '../model';
import type { Sent } from './http';
import { originOf } from './ledger';
import type { Fit } from './route-table';

/** What became of some requests that start from the same base. */
interface Tally {
  served: Set<string>;
  unserved: Set<string>;
  services: Set<string>;
  /** The first segments of the served ones, each with the files that have it. */
  starts: Map<string, Set<string>>;
}

const clearMajority = 4;
const servedPerPrefix = 10;

/** Whether the start of a route that a request leaves to its unknown base is such as a base holds. */
export const fitsUnderBase = ({ address }: Sent, { route }: Fit): boolean =>
  address.base === undefined ||
  route.segments.slice(0, -address.segments.length).filter((one) => !/^(apis?|rest|v\d\w*)$/.test(one)).length < 2;

const emptyTally = (): Tally => ({ served: new Set(), unserved: new Set(), services: new Set(), starts: new Map() });

/** Tells where a request goes whose address does not say, by the other requests of its client. */
export class Destinations {
  private readonly tallies = new Map<string, Tally>();
  private readonly servedSites = new Set<string>();
  private readonly reached = new Set<Contract>();

  /** `fits` is empty for a link that is too vague to be evidence. */
  noteServed(sent: Sent, fits: readonly Fit[]): void {
    if (fits.length === 0 || originOf(sent.request) === 'test') return;
    const site = describeSite(sent.request.site);
    this.servedSites.add(site);
    this.reached.add(fits[0].route.contract);
    for (const tally of fitsUnderBase(sent, fits[0]) ? this.talliesOf(sent) : []) {
      tally.served.add(site);
      cached(tally.starts, sent.address.segments[0], () => new Set<string>()).add(sent.request.site.key);
      for (const { route } of fits) tally.services.add(route.contract.service);
    }
  }

  noteUnserved(sent: Sent): void {
    const site = describeSite(sent.request.site);
    if (this.servedSites.has(site) || originOf(sent.request) === 'test') return;
    for (const tally of this.talliesOf(sent)) tally.unserved.add(site);
  }

  isServedAt(site: string): boolean {
    return this.servedSites.has(site);
  }

  routesReachedIn(folders: readonly string[]): number {
    return [...this.reached].filter(({ site }) => folders.some((folder) => isInside(site.key, folder))).length;
  }

  /** The services that a request's neighbours reach. Many clients call their base `url`, so one stray link is not enough. */
  of(sent: Sent): string[] {
    const [inFile, inService] = this.talliesOf(sent);
    const { host, base } = sent.address;
    const isNamed = host === '' ? sent.isRelative && base === undefined : !host.includes('{');
    // Other programs often have paths like a server's own, so it takes more to believe that it calls itself.
    const isMostlyServed = ({ served, unserved, services }: Tally, ratio: number): boolean =>
      isNamed || !services.has(sent.service)
        ? served.size > 0 && served.size >= unserved.size * ratio
        : served.size > 2 && served.size >= unserved.size * clearMajority;
    if (isMostlyServed(inFile, 1)) return [...inFile.services];
    // Under an unknown base, a file's own few links may be there by chance.
    const files = inService.starts.get(sent.address.segments[0]) ?? new Set();
    const startsAlike = files.size > (!isNamed && files.has(sent.request.site.key) ? 1 : 0);
    // All that this client is seen to reach lies under a few prefixes, such as `/api`.
    if (!startsAlike && inService.served.size >= inService.starts.size * servedPerPrefix) return [];
    return isMostlyServed(inService, !startsAlike ? clearMajority : isNamed ? 0 : 1) ? [...inService.services] : [];
  }

  /** Whether a request is one of several in its file, most of them unserved, as those to a third party are. */
  isAstray(sent: Sent): boolean {
    const [{ served, unserved }] = this.talliesOf(sent);
    return unserved.size > Math.max(2, served.size);
  }

  private talliesOf({ request, service, address: { host, port, base } }: Sent): [inFile: Tally, inService: Tally] {
    const tallyIn = (place: string): Tally => cached(this.tallies, `${place} ${host}:${port} ${base}`, emptyTally);
    return [tallyIn(request.site.key), tallyIn(service)];
  }
}
