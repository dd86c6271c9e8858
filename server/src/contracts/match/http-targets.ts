import { inOneRepo, isInside } from '../../languages/kit/paths';
import {
  isLoopback,
  isParameter,
  isPublicHost,
  parseAddress,
  pathOf,
  publicPart,
  segmentsOf,
  withoutTokens,
  type Address,
} from '../addresses';
import type { GatewayRule } from '../detections';
import type { Site } from '../model';
import type { Ledger } from './ledger';

/** Where a request may end up. */
export interface Target {
  segments: string[];
  /** The folders of the services that it goes to; empty if they are not known. */
  folders: string[];
  /** The folders follow from a variable's name, not from an address. */
  isGuess: boolean;
  gateway?: Site;
  /** The third-party host that a gateway sends it to. */
  external?: string;
  /** How many segments the first gateway's rule matched. */
  matched?: number;
}

/** Gateways that one request passes. */
const maxHops = 3;

/** Whatever its top-level domain, a name of three labels is on the internet unless it has a cluster's or a network's. */
const isOutsideCluster = (host: string): boolean =>
  /^([\w-]+\.){2,}[a-z]+$/.test(host) &&
  !/\.(svc|cluster|local|localhost|localdomain|internal|lan|home|corp|test|consul|docker)(\.|$)/.test(host);

/** Follows addresses to services, directly and through gateways. */
export class Targets {
  private readonly rules: { rule: GatewayRule; when: string[]; to: Address }[];

  constructor(
    private readonly ledger: Ledger,
    rules: readonly GatewayRule[],
  ) {
    this.rules = rules.flatMap((rule) => {
      const to = parseAddress(ledger.configuration.expand(rule.target, rule.site.key));
      if (!to) return [];
      const isPublic = isPublicHost(to.host) && this.isThirdParty(to);
      const segments = isPublic ? segmentsOf(publicPart(pathOf(to.segments))) : withoutTokens(to.segments);
      return { rule, when: segmentsOf(rule.when), to: { ...to, segments } };
    });
    this.rules.sort((a, b) => b.when.length - a.when.length);
  }

  isThirdParty({ host, port }: Address): boolean {
    const { services } = this.ledger;
    const mapped = services.mapped(host, port);
    return mapped === undefined
      ? isPublicHost(host) || isOutsideCluster(host) || (services.isForeign(host) && !this.isGateway(host))
      : mapped === 'external';
  }

  direct(address: Address): Target {
    const { services } = this.ledger;
    const { host, port, base, segments } = address;
    // Dapr's sidecar passes such a request on to the application that it names.
    const [, application] = /^\/v1\.0\/invoke\/([\w.-]+)\/method\//.exec(pathOf(segments)) ?? [];
    if (application) return this.direct({ host: application, port: '', base: undefined, segments: segments.slice(4) });
    const known = host === '' ? [] : services.at(host, port);
    const hints = [...host.matchAll(/\{([^{}]*)\}/g)].map(([, name]) => name).concat(base?.split(/ +/) ?? []);
    const mapped = hints.flatMap((name) => (services.mapped(name, '') === undefined ? [] : services.at(name)));
    if (known.length + mapped.length > 0) return { segments, folders: [...known, ...mapped], isGuess: false };
    return { segments, folders: hints.flatMap((name) => services.hintedBy(name)), isGuess: true };
  }

  /** Where the gateways that may be in front of a request send it, the most specific rule first. */
  proxied(from: string, target: Target, isAtFront: boolean, hops = 0): Target[] {
    const { services } = this.ledger;
    const applying = this.rules.filter(({ rule: { site }, when }) => {
      if (
        !when.every(
          (segment, i) =>
            i < target.segments.length && (segment === target.segments[i] || segment === '*' || isParameter(segment)),
        )
      )
        return false;
      if (target.gateway?.key === site.key) return false;
      if (target.folders.length > 0 && !target.isGuess)
        return target.folders.some((folder) => isInside(site.key, folder));
      if (hops > 0) return false;
      // A development server stands only in front of its own pages.
      const isDevServer = /\.([cm]?[jt]s|json)$/.test(site.key) && /config|proxy|package|vercel/i.test(site.key);
      return isDevServer
        ? services.of(site.key) === services.of(from)
        : when.length > 0 || (isAtFront && inOneRepo(site.key, from));
    });
    const own = applying.filter(({ rule }) => inOneRepo(rule.site.key, from));
    return [...new Set([...own, ...applying])].flatMap(({ rule, when, to }) => {
      const next = {
        ...this.direct({ ...to, segments: [...to.segments, ...target.segments.slice(rule.drop)] }),
        gateway: rule.site,
        external: isPublicHost(to.host) && this.isThirdParty(to) ? to.host : undefined,
        matched: target.matched ?? when.length,
      };
      return [next, ...(hops < maxHops && next.folders.length > 0 ? this.proxied(from, next, true, hops + 1) : [])];
    });
  }

  private isGateway(host: string): boolean {
    return !isLoopback(host) && /nginx|gateway|proxy|envoy|traefik|kong|caddy|ingress|edge/.test(host);
  }
}
