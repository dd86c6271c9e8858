import { inOneRepo, isInside } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import {
  isLoopback,
  isParameter,
  isPublicHost,
  parseAddress,
  pathOf,
  segmentsOf,
  underBase,
  withoutTokens,
  type Address,
} from '../addresses';
import { ofType, type Detection, type Request } from '../detections';
import { describeSite, httpId, type Contract } from '../model';
import { stemOf } from '../services';
import { withoutTemplateTags } from '../specs/html';
import { settleDoubts } from './http-doubts';
import { HttpFindings } from './http-findings';
import { Targets, type Target } from './http-targets';
import { mayServe, originOf, type Ledger } from './ledger';
import { linkByName } from './route-names';
import { RouteTable, type Fit, type Served } from './route-table';

export interface Sent {
  request: Request;
  address: Address;
  service: string;
  /** A page's own server answers it. */
  isRelative: boolean;
}

export interface Match {
  fits: Fit[];
  target: Target;
  isExact: boolean;
  /** Only the end of the path is known. */
  asSuffix: boolean;
}

/** Fewer routes than this may be shared with a third party by chance. */
const minOwnRoutes = 4;
const serverCode = /^(?!.*\btests?\b)(.*\/)?(server|backend)\/.*\.[cm]?[jt]s$/;
const pageFile =
  /\.([cm]?[jt]sx?|vue|svelte|\w*html?|tmpl|tpl|hbs|handlebars|ejs|erb|twig|jinja2?|j2|njk|jsp|blade\.php)$/;
/** The end of the address is unknown, and is more than one identifier. */
const openEnded =
  /(^|[^/]|^(\w+:\/\/[^/]*|\{[^{}]*\})?(\/(api|v\d+))*\/)\{\w*(path|url|uri|endpoint|route|resource)\}\/?(\?|$)/i;

const endOf = ({ request, address }: Sent): string =>
  `${request.method} ${address.segments.findLast((segment) => !isParameter(segment))?.replace(/.*\}/, '')}`;

/**
 * Conditions are not evaluated, so `url.startsWith('http') ? url : base + url` also gives a path without its base. Such
 * an alternative ends as the real one does.
 */
const isVariantOf = (real: Sent, variant: Sent, isServed: boolean): boolean =>
  real !== variant &&
  endOf(real) === endOf(variant) &&
  (isServed ||
    (/^\/\w/.test(variant.request.url) &&
      real.request.url.endsWith(variant.request.url) &&
      real.request.url !== variant.request.url));

export function matchHttp(ledger: Ledger, detections: readonly Detection[]): void {
  new HttpMatcher(ledger, detections).run();
}

class HttpMatcher {
  private readonly table: RouteTable;
  private readonly targets: Targets;
  private readonly matches = new Map<Sent, Match | undefined>();
  private readonly findings: HttpFindings;

  constructor(
    private readonly ledger: Ledger,
    private readonly detections: readonly Detection[],
  ) {
    this.table = new RouteTable(ledger, detections);
    this.targets = new Targets(
      ledger,
      ofType(detections, 'gateway').filter((rule) => originOf(rule) !== 'test'),
    );
    this.findings = new HttpFindings(ledger, this.table, this.targets, detections);
  }

  run(): void {
    linkByName(this.ledger, this.table.routes, ofType(this.detections, 'routeUse'));
    const orphans: Sent[] = [];
    const read = this.requests();
    const { kept: all, dropped } = settleDoubts(read, this.table, (sent) =>
      this.targets.isThirdParty(sent.address) ? undefined : this.matchByMethod(sent),
    );
    for (const { request, address } of dropped)
      this.ledger.unserved.push({ id: httpId(request.method, pathOf(address.segments)), site: request.site });
    const ownHosts = this.ownHostsAmong(all);
    for (const sent of all) {
      const { request, address } = sent;
      if (this.targets.isThirdParty(address) && !ownHosts.has(address.host)) {
        // A bare host names no route.
        if (address.segments.length > 0)
          this.ledger.add(
            httpId(request.method, pathOf(withoutTokens(address.segments))),
            'consumer',
            request,
          ).external = address.host;
        continue;
      }
      const match = this.matchByMethod(sent);
      if (match) this.link(sent, match);
      else orphans.push(sent);
    }
    const atSites = groupBy(read, ({ request }) => describeSite(request.site));
    for (const sent of orphans)
      if (
        !atSites
          .get(describeSite(sent.request.site))
          ?.some((other) => isVariantOf(other, sent, this.matchByMethod(other) !== undefined))
      )
        this.findings.reportOrphan(
          sent,
          this.match(sent, () => true),
          this.proxied(sent, this.targets.direct(sent.address)),
        );
    this.findings.finish();
  }

  /** A public host is the workspace's own, deployed, if the workspace serves most of the many routes asked of it. */
  private ownHostsAmong(all: readonly Sent[]): Set<string> {
    const asked = all.filter(
      ({ address }) =>
        isPublicHost(address.host) && this.ledger.services.mapped(address.host, address.port) === undefined,
    );
    const hosts = [...groupBy(asked, ({ address }) => address.host)].filter(([, requests]) => {
      const paths = new Map(requests.map(({ address }) => [pathOf(address.segments), address.segments]));
      const isServed = (segments: string[]): boolean =>
        this.table
          .fits(segments)
          .some(({ route, score }) => route.contract.origin === 'code' && /^4[2-4]*$/.test(score));
      return [...paths.values()].filter(isServed).length >= Math.max(minOwnRoutes, paths.size * 0.6);
    });
    return new Set(hosts.map(([host]) => host));
  }

  private requests(): Sent[] {
    const bases = groupBy(
      ofType(this.detections, 'base').filter(({ key }) => !/[./]test|spec\./.test(key)),
      ({ client }) => client,
    );
    const atSites = groupBy(ofType(this.detections, 'request'), ({ site }) => describeSite(site));
    const all = [...atSites.values()].flatMap((found) => {
      const declared = found.filter(({ isDeclared }) => isDeclared);
      const requests = declared.length > 0 ? declared : found;
      const sent = requests.flatMap((request) => {
        const base = request.clients?.map((client) => bases.get(client)?.[0].url).find(Boolean) ?? '';
        return { request, url: withoutTemplateTags(underBase(base, request.url)) };
      });
      const readable = sent.flatMap(({ request, url }) => this.read(request, url) ?? []);
      const unread = sent.find(({ request, url }) => !request.doubt && /^(https?:|[{/]|$)/.test(url));
      if (readable.length === 0 && unread && !requests.every(({ url }) => url === '')) {
        const about = { ...unread.request, id: httpId(unread.request.method, '?') };
        this.ledger.report(
          'unresolved',
          'info',
          about,
          `The address of this request cannot be worked out: ${unread.url.replace(/\?.*|(?<=\/\/).*@/gs, '')}`,
        );
      }
      // A wrapper may be seen both through its body and by its name.
      const certain = readable.filter(({ request }) => request.method !== 'ANY');
      return certain.length > 0 ? certain : readable;
    });
    return all;
  }

  private read(request: Request, url: string): Sent | undefined {
    const address = openEnded.test(url.replace(/\?.*/s, '')) || url === '' ? undefined : parseAddress(url);
    if (!address) return undefined;
    const isPage = pageFile.test(request.site.key);
    // What starts a path and is named as an address is a base.
    const [, start, rest] = /^\{(\w*(?:path|url|uri|prefix|base))\}(.*)/i.exec(address.segments[0] ?? '') ?? [];
    if (address.host === '' && start) {
      address.base = start;
      address.segments.splice(0, 1, ...segmentsOf(rest));
    }
    const isVariable =
      /^[A-Z\d_]+$/.test(address.base ?? '') && stemOf(address.base ?? '') !== '' && address.segments.length > 0;
    if (address.base !== undefined && address.segments.every(isParameter) && !isVariable) return undefined;
    if (
      address.host.includes('{') &&
      address.segments.length === 0 &&
      this.targets.direct(address).folders.length === 0
    )
      return undefined;
    if (address.host === '' && address.segments.length === 0 && !url.startsWith('/')) return undefined;
    const hasNoHost = address.host === '' && address.base === undefined;
    // Outside a page there is no such thing as a relative request: the client has a base that was not seen.
    if (hasNoHost && (!isPage || !url.startsWith('/') || request.callee)) address.base = '';
    const isRelative =
      request.testClient === 'local' ||
      (isPage && (hasNoHost || (address.host === '' && !/\.[cm]?[jt]sx?$/.test(request.site.key))));
    return { request, address, service: this.ledger.services.of(request.site.key), isRelative };
  }

  private matchByMethod(sent: Sent): Match | undefined {
    return cached(this.matches, sent, () => this.match(sent, ({ method }) => takes(method, sent.request.method)));
  }

  /** Tries the ways in which a request may reach a route, from the surest down. */
  private match(sent: Sent, accepts: (route: Served) => boolean): Match | undefined {
    const { request, address, service } = sent;
    const consumer = { origin: originOf(request), service };
    const find = (target: Target, asSuffix = false): Fit[] =>
      this.table
        .fits(target.segments, asSuffix)
        .filter(({ route }) => accepts(route) && mayServe(route.contract, consumer))
        // A server's own code that asks an unknown base for a path is calling somebody else.
        .filter(({ route }) => !asSuffix || route.contract.service !== service || !serverCode.test(request.site.path))
        .filter(({ route }) => request.testClient !== 'local' || inOneRepo(route.contract.service, service));
    const direct = this.targets.direct(address);
    const attempt = (target: Target, asSuffix = false): Match | undefined => {
      const fits = best(this.within(find(target, asSuffix), target, sent));
      const isExact =
        !asSuffix &&
        (target.folders.length > 0
          ? !target.isGuess
          : sent.isRelative && fits.every(({ route }) => route.contract.service === service));
      return fits.length > 0 ? { fits, target, isExact, asSuffix } : undefined;
    };
    const own = sent.isRelative ? attempt({ ...direct, folders: [service], isGuess: false }) : undefined;
    if (own?.fits.some(({ route, isLoose }) => route.contract.service === service && !isLoose)) return own;
    const proxied = this.proxied(sent, direct);
    for (const target of proxied) {
      const match = attempt(target);
      if (match) return match;
    }
    const first = attempt(direct);
    if (first && !first.fits[0].isLoose) return first;
    return (
      (address.base === undefined ? undefined : attempt(direct, true)) ?? first ?? this.byServiceInPath(direct, attempt)
    );
  }

  /** A rule that takes every path says something only of requests that are known to reach its gateway. */
  private proxied({ request, address, isRelative }: Sent, direct: Target): Target[] {
    const isAtFront =
      isRelative ||
      (direct.folders.length > 0
        ? !direct.isGuess
        : isLoopback(address.host) || (address.host === '' && /locust|load/i.test(request.site.key)));
    return this.targets.proxied(request.site.key, direct, isAtFront);
  }

  /** A gateway that is not in the workspace, told by a path such as `/api/orders/…` that starts with a service's name. */
  private byServiceInPath(direct: Target, attempt: (target: Target) => Match | undefined): Match | undefined {
    if (direct.folders.length > 0 && !direct.isGuess) return undefined;
    const at = direct.segments.findIndex((segment) => !/^(api|v\d+|services?)$/.test(segment));
    const folders =
      at < 0 || isParameter(direct.segments[at]) ? [] : this.ledger.services.hintedBy(direct.segments[at]);
    const match =
      folders.length > 0 ? attempt({ segments: direct.segments.slice(at + 1), folders, isGuess: false }) : undefined;
    return match?.fits[0].score.startsWith('4') ? { ...match, isExact: false } : undefined;
  }

  /** The fits in the service that the request goes to, or else in the likeliest ones. */
  private within(fits: Fit[], target: Target, { service, isRelative }: Sent): Fit[] {
    const where = (test: (contract: Contract) => boolean, among = fits): Fit[] | undefined => {
      const found = among.filter(({ route }) => test(route.contract));
      return found.length > 0 ? found : undefined;
    };
    const inTarget = where(({ site }) => target.folders.some((folder) => isInside(site.key, folder)));
    if (inTarget) return inTarget;
    if (target.folders.length > 0 && !target.isGuess)
      return (
        where(({ site, origin }) => origin === 'spec' || this.ledger.services.mayRunIn(site.key, target.folders)) ?? []
      );
    // Any service has `/` and `/{id}`, so those say nothing.
    const telling = fits.filter(
      ({ score, route }) =>
        score.includes('4') || (target.segments.length === 0 && inOneRepo(route.contract.service, service)),
    );
    const isNear = (contract: Contract): boolean => inOneRepo(contract.service, service);
    const isOther = (contract: Contract): boolean => isRelative || contract.service !== service;
    const implemented = where(({ origin }) => origin !== 'spec', telling) ?? telling;
    return where((one) => isNear(one) && isOther(one), implemented) ?? where(isOther, implemented) ?? implemented;
  }

  private link(sent: Sent, { fits, target, isExact, asSuffix }: Match): void {
    const { request } = sent;
    const services = new Set(fits.map(({ route }) => route.contract.service));
    const isVague =
      fits[0].isLoose || (new Set(fits.map(({ route }) => route.method)).size > 1 && request.method === 'ANY');
    const id = isVague ? httpId(request.method, pathOf(target.segments)) : fits[0].route.contract.id;
    const consumer = this.ledger.add(id, 'consumer', request);
    // A test builds `${book.url}/delete` from its data, and means only one of the routes that end so.
    const isOneOfMany =
      asSuffix &&
      consumer.origin === 'test' &&
      new Set(fits.map(({ route }) => describeSite(route.contract.site))).size > 1;
    for (const { route } of fits) {
      const isSure = isExact && !request.callee && request.method !== 'ANY' && route.contract.origin !== 'spec';
      this.ledger.link(
        consumer,
        route.contract,
        isVague || isOneOfMany || services.size > 1 ? 'possible' : isSure ? 'exact' : 'inferred',
        target.gateway,
      );
    }
    this.findings.noteLink(sent, consumer, fits, isVague);
  }
}

const takes = (served: string, sent: string): boolean =>
  served === sent || served === 'ANY' || sent === 'ANY' || (sent === 'HEAD' && served === 'GET');

/** The most exact fits: code before a description of it, a named method before any, and a description that leads to code. */
function best(fits: Fit[]): Fit[] {
  const rank = ({ route, score, isLoose }: Fit): string =>
    [!isLoose, route.contract.origin !== 'spec'].map(Number).join('') +
    score +
    [route.method !== 'ANY', route.contract.handler >= 0 || route.contract.origin !== 'spec'].map(Number).join('');
  const top = fits.map(rank).sort().at(-1);
  return fits.filter((fit) => rank(fit) === top);
}
