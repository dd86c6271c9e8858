import { lastName, parametersOf } from '../../facts/facts';
import { languageNamed } from '../../languages';
import { hasUnknownOrigin, spell, stepsOf, type Outside } from '../../resolve/values/model';
import { canonicalRoutes } from '../addresses';
import { applicationRouter, type Detection, type Mount } from '../detections';
import type { Call } from './call';
import type { Declared } from './route-shapes';
import { routerFrameworks, type RouterFramework } from './router-frameworks';
import { openMountAt, prefixIn, routePath, viewOf, withSegmentsFilled } from './routers';
import type { Detector } from './scan';

// Finds the routers in a file, and reads their calls by the table of `router-frameworks.ts`.

const anyOf = (patterns: RegExp[], flags = ''): RegExp =>
  new RegExp([...new Set(patterns.map(({ source }) => source))].join('|'), flags);

const libraries = anyOf(routerFrameworks.flatMap(({ library }) => library ?? []));
const routeCall = anyOf(routerFrameworks.flatMap(({ routes }) => routes.map(([calls]) => calls)));
const mountCall = anyOf(routerFrameworks.flatMap(({ mounts = [] }) => mounts.map(([calls]) => calls)));
const applicationPrefixCall = /^(setGlobalPrefix|UsePathBase)$/;
const routerName = /(^|\s|[a-z_])(app|App|[rR]outer|routes?|server|fastify|mux|blueprint|bp)(\s|$)/;

export const httpRoutes: Detector = {
  kind: 'http',
  libraries,
  prefilter:
    /\b(app|[rR]outer|routes|server|fastify|mux|blueprint|bp)\s*(\.|->)\s*(get|post|put|patch|delete|all|use|route|register)\(|\.Map(Get|Post|Put|Patch|Delete|Methods)\(|setGlobalPrefix|\.(get|post|put|patch|delete|use)\(\s*['"`]\/[^'"`]{0,200}['"`]\s*,/,
  calls: anyOf([routeCall, mountCall, applicationPrefixCall], 'i'),
  isTypical: (path) => path.startsWith('/'),
  inCall(call) {
    if (applicationPrefixCall.test(call.name)) return [applicationPrefix(call)];
    const isMinimalApi = /^Map[A-Z]/.test(call.name) && call.scan.facts.dialect === 'csharp';
    const routers = call.callees.filter((callee) => isMinimalApi || isRouter(call, callee));
    const traced = routers.filter((router) => !hasUnknownOrigin(router));
    return (traced.length > 0 ? traced : routers).flatMap((router) => readCall(call, router));
  },
};

function isRouter(call: Call, callee: Outside): boolean {
  if (!hasUnknownOrigin(callee))
    return libraries.test(callee.path) && !/[tT]est_?[cC]lient|Context\b/.test(callee.path);
  if (call.decorated)
    return (
      spell(call.texts(0)[0] ?? { is: 'text', parts: [] }).startsWith('/') &&
      !/patch$/.test(lastName(call.expr.target?.target))
    );
  if (mountCall.test(call.name) && !routeCall.test(call.name)) return routerName.test(call.receiverNames);
  const handler = call.scan.functionIn(call.valuesAt(-1));
  const takesRequest = handler && /^(req|request|ctx)$/.test(parametersOf(handler)[0]?.name ?? '');
  const hasPath = call.strings(0, 'url').some((path) => path.startsWith('/')) || /\broute\(\)/.test(callee.path);
  return hasPath && (takesRequest === true || routerName.test(`${call.receiverNames} ${stepsOf(callee)[0].name}`));
}

function applicationPrefix(call: Call): Mount {
  const excluded = call.scan.values
    .items(call.optionAt(1, 'exclude'))
    .flatMap((item) => [item, ...call.scan.values.property(item, 'path')]);
  const except = excluded.flatMap((item) => (item.is === 'text' ? canonicalRoutes(spell(item)) : []));
  return {
    type: 'mount',
    child: applicationRouter(call.scan.service),
    parent: '',
    prefix: prefixIn(call.texts(0)),
    except,
  };
}

function frameworksOf({ scan }: Call, router: Outside): RouterFramework[] {
  const traced = hasUnknownOrigin(router)
    ? undefined
    : routerFrameworks.find(({ library }) => library?.test(router.path));
  const { name } = languageNamed(scan.facts.dialect);
  return traced ? [traced] : routerFrameworks.filter(({ languages }) => languages.test(name));
}

function readCall(call: Call, router: Outside): Detection[] {
  const frameworks = frameworksOf(call, router);
  const shapesIn = <Shape>(rows: [RegExp, ...Shape[]][]): Set<Shape> =>
    new Set(rows.flatMap(([calls, ...shapes]) => (calls.test(call.name) ? shapes : [])));
  for (const shape of shapesIn(frameworks.flatMap(({ mounts = [] }) => mounts))) {
    const mounts = shape(call, router, libraries);
    if (mounts.length > 0) return mounts;
  }
  for (const shape of shapesIn(frameworks.flatMap(({ routes }) => routes))) {
    const declared = shape(call, router);
    if (declared.length > 0)
      return routesOf(
        call,
        router,
        declared,
        frameworks.every(({ hasSubtrees }) => hasSubtrees),
      );
  }
  return [];
}

function routesOf(call: Call, router: Outside, declared: Declared[], hasSubtrees: boolean): Detection[] {
  const { scan } = call;
  const view = viewOf(scan, router);
  return declared.flatMap(({ methods, paths, handler, router: id = view.id }) =>
    paths
      .flatMap((text) => withSegmentsFilled(scan, text))
      .flatMap((text): Detection[] => {
        const [path, located] = [routePath(text), scan.supplierOf(text, call.expr)];
        if (path === undefined)
          return [
            { type: 'unresolved', kind: 'http', role: 'provider', written: spell(text), ...located },
            ...methods.map((method): Detection => ({ ...openMountAt(call, view), site: located.site, method })),
          ];
        // A pattern may start with its method, as Go's do.
        const [, verb, rest] = /^(?:([A-Z]+)\s+)?(.*)$/s.exec(path) as RegExpExecArray;
        const isSubtree = hasSubtrees && /\w\/$/.test(rest);
        return (verb ? [verb] : methods).flatMap((method) =>
          [rest, ...(isSubtree ? [`${rest}*`] : [])].map((one): Detection => {
            const route = {
              method,
              path: `${view.prefix}/${one}`,
              router: id || applicationRouter(scan.service),
              ownPrefix: view.ownPrefix,
              name: call.decorated && (call.strings(undefined, 'name', 'endpoint')[0] ?? call.decorated.name),
            };
            return { type: 'route', ...route, ...located, handler };
          }),
        );
      }),
  );
}
