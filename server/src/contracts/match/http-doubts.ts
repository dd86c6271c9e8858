import { groupBy } from '../../protocol/group-by';
import { describeSite } from '../model';
import type { Match, Sent } from './http';
import type { RouteTable } from './route-table';

/** A callee is an HTTP client once routes serve this many of its calls, and this share. */
const [minServed, minServedShare] = [3, 0.6];

const fixedSegmentsIn = (match: Match | undefined): number =>
  match && !match.fits[0].isLoose ? match.fits[0].score.split('4').length - 1 : 0;

/** Decides from the providers' side which of the doubtful requests are real. */
export function settleDoubts(
  all: readonly Sent[],
  table: RouteTable,
  matchOf: (sent: Sent) => Match | undefined,
): { kept: Sent[]; dropped: Sent[] } {
  const siteOf = ({ request }: Sent): string => describeSite(request.site);
  const fixedSegmentsOf = (sent: Sent | undefined): number => fixedSegmentsIn(sent && matchOf(sent));
  const isServed = (sent: Sent): boolean => fixedSegmentsOf(sent) > 0;
  const explained = new Set([
    ...all.filter(({ request }) => !request.callee && request.doubt !== 'client').map(siteOf),
    ...table.routes.map(({ contract }) => describeSite(contract.site)),
  ]);
  // A wrapper that was followed to its client says more than its name does.
  const open = all.filter((sent) => !sent.request.callee || !explained.has(siteOf(sent)));
  const byCallee = groupBy(
    open.filter(({ request }) => request.doubt === 'client' && request.callee),
    ({ request }) => request.callee,
  );
  const clients = new Set(
    [...byCallee].flatMap(([callee, calls]) =>
      calls.filter(isServed).length >= Math.max(minServed, calls.length * minServedShare) ? callee : [],
    ),
  );
  const keyOf = ({ request, service }: Sent, url: string): string => `${service} ${request.method} ${url}`;
  const general = new Map(open.map((sent) => [keyOf(sent, sent.request.url), sent]));
  const isReal = (sent: Sent): boolean => {
    const { doubt, callee, refines = '' } = sent.request;
    if (doubt === 'client') return isServed(sent) || clients.has(callee);
    if (doubt === 'use') return matchOf(sent) ? isServed(sent) : table.routes.length === 0 && !callee;
    if (doubt !== 'choice') return true;
    return fixedSegmentsOf(sent) > fixedSegmentsOf(general.get(keyOf(sent, refines)));
  };
  const real = new Set(open.filter(isReal));
  const choices = groupBy(
    open.filter(({ request }) => request.doubt === 'choice'),
    (sent) => keyOf(sent, sent.request.refines ?? ''),
  );
  // One constant beside a route with a parameter is a special value, such as `me`. Several are all that there are.
  const isReplaced = (sent: Sent): boolean => {
    const own = choices.get(keyOf(sent, sent.request.url)) ?? [];
    const served = own.filter((choice) => real.has(choice)).length;
    return isServed(sent) ? served > 1 && served === own.length : served > 0;
  };
  return {
    kept: [...real].filter((sent) => !isReplaced(sent)),
    dropped: open.filter((sent) => !real.has(sent) && !isServed(sent)),
  };
}
