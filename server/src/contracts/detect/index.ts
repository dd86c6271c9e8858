import { lastName, type Expr } from '../../facts/facts';
import { calleeOf } from '../../resolve/values-usage';
import type { Detection } from '../detections';
import { Call } from './call';
import { environment } from './environment';
import { eventBuses } from './event-buses';
import { graphql } from './graphql';
import { grpc } from './grpc';
import { httpAnnotations } from './http-annotations';
import { ktorRoutes, laravelRoutes, routerFunctions, rubyRoutes } from './http-blocks';
import { httpClients } from './http-clients';
import { djangoRoutes } from './http-django';
import { fileRoutes } from './http-files';
import { proxies } from './http-proxies';
import { httpRoutes } from './http-routes';
import type { Detector, Scan } from './scan';
import { sockets } from './sockets';
import { topics } from './topics';

// prettier-ignore
export const detectors: readonly Detector[] = [
  httpRoutes, httpAnnotations, djangoRoutes, fileRoutes, ktorRoutes, routerFunctions, laravelRoutes, rubyRoutes,
  httpClients, proxies, grpc, graphql, topics, eventBuses, sockets, environment,
];

export function detect(scan: Scan, chosen: readonly Detector[]): Detection[] {
  const calls = scan.facts.exprs.filter((expr) => expr.kind === 'call' || expr.kind === 'new');
  return chosen.flatMap((detector) => [
    ...(detector.inFile?.(scan) ?? []),
    ...(detector.calls
      ? calls.flatMap((expr) => (detector.calls?.test(lastName(expr)) ? inEachContext(scan, detector, expr) : []))
      : []),
  ]);
}

function inEachContext(scan: Scan, detector: Detector, expr: Expr): Detection[] {
  const [first] = expr.args;
  const mayMatter =
    calleeOf(expr)?.kind === 'member' && first?.kind === 'string' && detector.isTypical?.(first.name) === true;
  const look = (): Detection[] => detector.inCall?.(new Call(scan, expr)) ?? [];
  return scan.values.acrossCallers(look, (found) => found.length > 0 || mayMatter).flat();
}
