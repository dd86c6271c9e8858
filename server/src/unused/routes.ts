/** Routes that nothing requests, where every request and every route is seen. */
import { describeSite, type Contract, type ContractReport } from '../contracts/model';
import { groupBy } from '../protocol/group-by';
import type { WordCounts } from './word-counts';

/** Third parties, mail and browsers request these. */
const requestedFromOutside =
  /hook|callback|oauth|oidc|saml|sso|auth|log[io]|verify|confirm|reset|subscri|redirect|public|share|embed|feed|cron|admin|debug|status|docs?\b|\/\./i;

export interface Routes {
  unused: Contract[];
  testOnly: Contract[];
  /** Why the routes of a service are not judged. */
  notes: string[];
}

/** The last fixed step of its path, which any request must spell. */
export const lastStepOf = ({ id }: Contract): string | undefined =>
  id
    .split('/')
    .slice(1)
    .findLast((step) => /^[a-z][\w-]*$/i.test(step));

export const routesOf = ({ contracts }: ContractReport): Contract[] =>
  contracts.filter(({ kind, role, origin }) => kind === 'http' && role === 'provider' && origin === 'code');

export function unusedRoutes(report: ContractReport, counts: WordCounts, isWanted: (key: string) => boolean): Routes {
  const routes: Routes = { unused: [], testOnly: [], notes: [] };
  const links = groupBy(report.links, ({ provider }) => provider);
  const findings = report.findings.filter(({ id }) => id.startsWith('http::'));
  const orphans = new Set(findings.flatMap(({ type, id }) => (type === 'orphan-provider' ? id : [])));
  const unplaced = findings.find(({ type }) => type === 'unresolved' || type === 'orphan-consumer');
  const gaps = groupBy(report.gaps, ({ service }) => service);
  const described = new Set(
    report.contracts.flatMap(({ kind, origin, service }) => (kind === 'http' && origin === 'spec' ? service : [])),
  );
  const requestsTo = (route: Contract): Contract[] => (links.get(route) ?? []).map(({ consumer }) => consumer);
  for (const [service, own] of groupBy(routesOf(report), (route) => route.service)) {
    const isRequested = (route: Contract): boolean => requestsTo(route).some(({ origin }) => origin !== 'test');
    const idle = own.filter((route) => !isRequested(route) && isWanted(route.site.key));
    if (idle.length === 0) continue;
    const doubt =
      gaps.get(service)?.[0].message ??
      (described.has(service) ? 'They are published in an API description.' : undefined) ??
      (unplaced && `The request at ${describeSite(unplaced.site)} could not be placed.`) ??
      (own.some(isRequested) ? undefined : 'No caller of it is in the workspace.');
    if (doubt) {
      routes.notes.push(`The routes of ${own[0].serviceName ?? service} are not judged. ${doubt}`);
      continue;
    }
    // A server that its own pages call also has pages that people open.
    const hasPages = own
      .flatMap(requestsTo)
      .some((request) => request.service === service && request.origin !== 'test');
    for (const route of idle) {
      const step = lastStepOf(route);
      const mayBePage = hasPages && /^http::(GET|ANY)::(?!.*\/api\/)/.test(route.id);
      if (!step || mayBePage || requestedFromOutside.test(route.id)) continue;
      if (counts.inPaths(step) > 1) continue;
      if (links.has(route)) routes.testOnly.push(route);
      else if (orphans.has(route.id)) routes.unused.push(route);
    }
  }
  return routes;
}
