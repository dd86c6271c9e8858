import { lastName, type Expr } from '../../facts/facts';
import { calleeOf } from '../../resolve/values/usage';
import type { Detection } from '../detections';
import { Call } from './call';
import { cloudQueues } from './cloud-queues';
import { declaredHelpers } from './declared-helpers';
import { environment } from './environment';
import { eventBuses } from './event-buses';
import { eventStreams } from './event-streams';
import { graphql } from './graphql';
import { grpc } from './grpc';
import { httpAnnotations } from './http-annotations';
import { ktorRoutes, rackRoutes, routerFunctions } from './http-blocks';
import { frameworkRoutes } from './http-built-ins';
import { httpClients } from './http-clients';
import { djangoRoutes } from './http-django';
import { fileRoutes } from './http-files';
import { laravelRoutes } from './http-laravel';
import { nestModules } from './http-nest';
import { phoenixRoutes } from './http-phoenix';
import { proxies } from './http-proxies';
import { railsRoutes } from './http-rails';
import { httpRoutes } from './http-routes';
import { mobileClients } from './mobile-clients';
import { withoutMockedRequests } from './mock-servers';
import { phoenixMessages } from './phoenix-messages';
import type { Detector, Scan } from './scan';
import { signalr } from './signalr';
import { sockets } from './sockets';
import { httpTestClients } from './test-clients';
import { topics } from './topics';
import { distinctWithTraces, traced } from './traces';
import { trpc } from './trpc';
import { webSockets } from './web-sockets';

// prettier-ignore
export const detectors: readonly Detector[] = [
  httpRoutes, httpAnnotations, djangoRoutes, fileRoutes, ktorRoutes, routerFunctions, laravelRoutes, railsRoutes,
  rackRoutes, nestModules, frameworkRoutes,
  phoenixRoutes, httpClients, proxies, grpc, graphql, topics, eventBuses, sockets, environment,
  declaredHelpers,
  httpTestClients, mobileClients, trpc, cloudQueues, webSockets, eventStreams, signalr, phoenixMessages,
];

/** Yields after each site, so that a large file does not hold up the process. */
export function* detect(scan: Scan, chosen: readonly Detector[]): Generator<void, Detection[]> {
  const calls = scan.facts.exprs.filter((expr) => expr.kind === 'call' || expr.kind === 'new');
  const found: Detection[][] = [];
  for (const detector of chosen) {
    found.push(detector.inFile?.(scan) ?? []);
    for (const expr of detector.calls ? calls : []) {
      // The name of `app[route.method](…)` is known only once it is evaluated.
      if (!detector.calls?.test(lastName(expr)) && !(expr.target?.kind === 'index' && detector.kind === 'http'))
        continue;
      found.push(inEachContext(scan, detector, expr));
      yield;
    }
    const { exceeded } = scan.values.budget;
    for (const expr of exceeded) found.push([{ type: 'abandoned', kind: detector.kind, ...scan.at(expr) }]);
    exceeded.clear();
  }
  return distinctWithTraces(withoutMockedRequests(scan, found.flat()));
}

function inEachContext(scan: Scan, detector: Detector, expr: Expr): Detection[] {
  const [first] = expr.args;
  const mayMatter =
    calleeOf(expr)?.kind === 'member' && first?.kind === 'string' && detector.isTypical?.(first.name) === true;
  const look = (): Detection[] => traced(scan, expr, detector.inCall?.(new Call(scan, expr)) ?? []);
  return scan.acrossCallers(expr, look, mayMatter);
}
