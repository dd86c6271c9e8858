import { isClassLike, lastName, parametersOf, type Decl } from '../../facts/facts';
import {
  hasUnknownOrigin,
  isOutside,
  spell,
  stepsOf,
  textOf,
  type Outside,
  type Text,
  type Value,
} from '../../resolve/values/model';
import { httpMethods, joinPaths, methodNamedBy } from '../addresses';
import { applicationRouter, type Detection, type Mount } from '../detections';
import { Call, callsAlong } from './call';
import { prefixIn, routePath, routerId, viewOf } from './routers';
import type { Detector } from './scan';

// Frameworks whose routes are calls on a router, or decorators made by such calls.

const frameworks = new RegExp(
  [
    /^(express|express-promise-router|fastify|koa|koa-router|@koa\/router|hono|@hono\/zod-openapi|restify|polka|elysia|@hapi\/hapi)[#/]/,
    /^(fastapi|flask|flask_restful|flask_restx|flask_smorest|quart|sanic|bottle|starlette|ninja|aiohttp[#.]web)\b/,
    /gin-gonic\/gin|go-chi\/chi|labstack\/echo|gorilla\/mux|gofiber\/fiber|httprouter|kataras\/iris|^net\/http#(Handle|\w*ServeMux)/,
    /^(axum|actix_web|rocket|poem)\b|io\.javalin|io\.vertx\.ext\.web|\bspark\.Spark|Slim\W+(App|Factory|Routing)/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const routerName = /(^|\s|[a-z_])(app|App|[rR]outer|routes?|server|fastify|mux|blueprint|bp)(\s|$)/;

const verbCall = /^(?:Map|add_)?(get|post|put|patch|delete|del|head|options|all|any)$/i;
const routeCall =
  /^(route|api_route|add_url_rule|add_api_route|add_route|add_resource|Handle|HandleFunc|Handler|HandlerFunc|Method|MethodFunc|MapMethods|Map|Add|Match|MapHealthChecks)$/;
const mountCall =
  /^(use|mount|Mount|include_router|register_blueprint|register|add_router|add_subapp|add_namespace|nest|nest_service|merge|service|configure)$/;
const prefixCall = /^(prefix|setGlobalPrefix|UsePathBase)$/;

export const httpRoutes: Detector = {
  kind: 'http',
  libraries: frameworks,
  prefilter:
    /\b(app|[rR]outer|routes|server|fastify|mux|blueprint|bp)\s*(\.|->)\s*(get|post|put|patch|delete|all|use|route|register)\(|\.Map(Get|Post|Put|Patch|Delete|Methods)\(|setGlobalPrefix|\.(get|post|put|patch|delete|use)\(\s*['"`]\/[^'"`]{0,200}['"`]\s*,/,
  calls: new RegExp([verbCall, routeCall, mountCall, prefixCall].map(({ source }) => source).join('|'), 'i'),
  isTypical: (path) => path.startsWith('/'),
  inCall(call) {
    if (/^(setGlobalPrefix|UsePathBase)$/.test(call.name)) return [applicationPrefix(call)];
    const isMinimalApi = /^Map[A-Z]/.test(call.name) && call.scan.facts.dialect === 'csharp';
    const routers = call.callees.filter((callee) => isMinimalApi || isRouter(call, callee));
    const traced = routers.filter((router) => !hasUnknownOrigin(router));
    return (traced.length > 0 ? traced : routers).flatMap((router) => {
      const mounts = mountsIn(call, router);
      return mounts.length > 0 ? mounts : routesIn(call, router);
    });
  },
};

function isRouter(call: Call, callee: Outside): boolean {
  if (!hasUnknownOrigin(callee))
    return frameworks.test(callee.path) && !/[tT]est_?[cC]lient|Context\b/.test(callee.path);
  if (call.decorated)
    return (
      spell(call.texts(0)[0] ?? { is: 'text', parts: [] }).startsWith('/') &&
      !/patch$/.test(lastName(call.expr.target?.target))
    );
  if (mountCall.test(call.name)) return routerName.test(call.receiverNames);
  const handler = call.scan.functionIn(call.valuesAt(-1));
  const takesRequest = handler && /^(req|request|ctx)$/.test(parametersOf(handler)[0]?.name ?? '');
  const hasPath = call.strings(0, 'url').some((path) => path.startsWith('/')) || /\broute\(\)/.test(callee.path);
  return hasPath && (takesRequest === true || routerName.test(`${call.receiverNames} ${stepsOf(callee)[0].name}`));
}

function applicationPrefix(call: Call): Mount {
  const excluded = call.scan.values
    .items(call.optionAt(1, 'exclude'))
    .flatMap((item) => [item, ...call.scan.values.property(item, 'path')]);
  const except = excluded.flatMap((item) => (item.is === 'text' ? joinPaths(spell(item)) : []));
  return {
    type: 'mount',
    child: applicationRouter(call.scan.service),
    parent: '',
    prefix: prefixIn(call.texts(0)),
    except,
  };
}

function mountsIn(call: Call, router: Outside): Mount[] {
  const { name, scan } = call;
  const isHandle = /^Handler?$/.test(name);
  if (
    !mountCall.test(name) &&
    !isHandle &&
    name !== 'prefix' &&
    !(/^route$/i.test(name) && call.positional.length === 2)
  )
    return [];
  const view = viewOf(scan, router);
  const startsWithPath =
    call.positional.length > 1 &&
    scan.values
      .items(call.valuesAt(0))
      .every((value) => value.is === 'text' || (value.is === 'outside' && !value.call && !value.previous?.call));
  const option = call.texts(undefined, 'prefix', 'url_prefix');
  // Koa's `router.prefix(path)`.
  if (name === 'prefix')
    return call.later.length > 0
      ? []
      : [{ type: 'mount', child: view.id, parent: view.id, prefix: prefixIn(call.texts(0)) }];
  const given = call.positional
    .slice(startsWithPath ? 1 : 0)
    .flatMap((arg) => scan.values.items(scan.values.of(arg, call.frame)));
  return given.flatMap((value): Mount[] => {
    const stripper =
      value.is === 'outside' && value.name === 'StripPrefix' && value.call
        ? new Call(scan, value.call, value.frame)
        : undefined;
    const children = (stripper?.valuesAt(1) ?? [value]).flatMap((child) => mountable(call, child));
    const paths = stripper?.texts(0) ?? (isHandle ? [] : startsWithPath ? call.texts(0) : option);
    const prefixes = paths.length > 0 ? paths.map((path) => routePath(path) ?? '') : [''];
    const replacesOwnPrefix = name === 'register_blueprint' && option.length > 0;
    return children.flatMap((child) =>
      prefixes.map((prefix): Mount => ({
        type: 'mount',
        child,
        parent: view.id,
        prefix: joinPaths(view.ownPrefix, stripper ? '' : view.prefix, prefix),
        replacesOwnPrefix,
      })),
    );
  });
}

/** The ids of the routers that an argument stands for. */
function mountable(call: Call, value: Value): string[] {
  const takesFunctions = /^(register|Route|service|configure|mount)$/.test(call.name);
  if (value.is === 'decl' && value.decl.kind === 'module' && takesFunctions)
    return value.decl.children
      .filter((decl) => decl.kind === 'function')
      .flatMap((decl) => routerId({ is: 'decl', decl }) ?? []);
  // A lambda that is written in place gets its router from the call itself.
  if (value.is === 'decl')
    return takesFunctions && value.decl.expr?.parent !== call.expr ? [routerId(value) as string] : [];
  if (value.is !== 'outside' || !frameworks.test(value.path)) return [];
  const isMethodRouter = /^route$/.test(call.name) && /^(axum|actix_web|poem)/.test(value.path);
  return isMethodRouter || value.path.startsWith('net/http#Handler') ? [] : [routerId(value) ?? []].flat();
}

interface Declared {
  methods: string[];
  paths: Text[];
  handler?: number;
}

const samePath: Text[] = [{ is: 'text', parts: [{ text: '' }] }];

function routesIn(call: Call, router: Outside): Detection[] {
  const { scan } = call;
  const view = viewOf(scan, router);
  const declared = verbCall.test(call.name)
    ? byVerb(call, router)
    : routeCall.test(call.name)
      ? byArguments(call, router)
      : [];
  return declared.flatMap(({ methods, paths, handler }) =>
    paths.flatMap((text): Detection[] => {
      const [path, located] = [routePath(text), scan.supplierOf(text, call.expr)];
      if (path === undefined)
        return [{ type: 'unresolved', kind: 'http', role: 'provider', written: spell(text), ...located }];
      // Go's own patterns may start with a method, and with a last slash they take all that is below.
      const [, verb, rest] = /^(?:([A-Z]+)\s+)?(.*)$/s.exec(path) as RegExpExecArray;
      const isSubtree = router.path.startsWith('net/http') && /\w\/$/.test(rest);
      return (verb ? [verb] : methods).flatMap((method) =>
        [rest, ...(isSubtree ? [`${rest}*`] : [])].map((one): Detection => {
          const route = {
            method,
            path: `${view.prefix}/${one}`,
            router: view.id || applicationRouter(scan.service),
            ownPrefix: view.ownPrefix,
          };
          return { type: 'route', ...route, ...located, handler };
        }),
      );
    }),
  );
}

function byVerb(call: Call, router: Outside): Declared[] {
  const { scan, decorated } = call;
  const methods = [methodNamedBy(call.name.replace('add_', '')) ?? 'ANY'];
  if (decorated)
    return router.previous?.call || hasUnknownOrigin(router) || router.previous?.previous
      ? [{ methods, paths: call.texts(0, 'path', 'rule'), handler: scan.symbolAround(decorated) }]
      : [];
  // A decorator that is applied by hand.
  const applied =
    call.expr.parent?.kind === 'call' && call.expr.parent.target === call.expr ? call.expr.parent : undefined;
  if (applied) return [{ methods, paths: call.texts(0, 'path'), handler: scan.handlerIn(applied.args[0]) }];
  if (
    /^(axum|actix_web|rocket|poem)\b/.test(router.path) ||
    (scan.facts.dialect === 'python' && !call.name.startsWith('add_') && !router.path.startsWith('aiohttp'))
  )
    return [];
  const last = call.positional.at(-1);
  const handlerArgument = scan.facts.dialect === 'go' && router.path.includes('echo') ? call.positional[1] : last;
  const handler = scan.handlerIn(handlerArgument) ?? symbolOf(call, call.optionAt(-1, 'handler'));
  const isOnPath = call.earlier.some((step) => step.name === 'route' && step.positional.length === 1);
  if (isOnPath && last) return [{ methods, paths: samePath, handler }];
  if (
    call.positional.length < 2 ||
    (call.valuesAt(-1).some((value) => value.is === 'text') && scan.facts.dialect !== 'php')
  )
    return [];
  return [{ methods, paths: call.texts(0), handler }];
}

const symbolOf = (call: Call, values: readonly Value[]): number | undefined => {
  const handler = call.scan.functionIn(values);
  return handler && call.scan.symbolAround(handler);
};

function byArguments(call: Call, router: Outside): Declared[] {
  const { scan, name, decorated, positional } = call;
  if (name === 'MapHealthChecks') return [{ methods: ['GET'], paths: call.texts(0) }];
  if (/^(axum|actix_web|poem)\b/.test(router.path)) return methodRouters(call);
  if (name === 'route' && !decorated && scan.facts.dialect !== 'python') {
    // Fastify and hapi take an object or a list of them.
    return scan.values.items(call.valuesAt(0)).flatMap((options): Declared[] => {
      const field = (...names: string[]): Value[] => names.flatMap((one) => scan.values.property(options, one));
      const methods = call.methodsIn(field('method'));
      const paths = field('url', 'path').filter((value) => value.is === 'text');
      return [{ methods: methods.length > 0 ? methods : ['ANY'], paths, handler: symbolOf(call, field('handler')) }];
    });
  }
  const listed = call.methodsIn(call.option('methods', 'method'));
  const view =
    name === 'add_resource'
      ? classIn(call.valuesAt(0))
      : decorated && isClassLike(decorated.kind)
        ? decorated
        : viewClassIn(call);
  if (view) {
    const paths =
      name === 'add_resource' ? positional.slice(1).flatMap((_, i) => call.texts(i + 1)) : call.texts(0, 'rule');
    const verbs = view.children.filter((member) => httpMethods.includes(member.name.toUpperCase()));
    return verbs
      .filter((member) => listed.length === 0 || listed.includes(member.name.toUpperCase()))
      .map((member) => ({ methods: [member.name.toUpperCase()], paths, handler: scan.symbolAround(member) }));
  }
  const leading = call.methodsIn(call.valuesAt(0));
  if (scan.facts.dialect === 'python' && leading.length === 0) {
    const handler = decorated
      ? scan.symbolAround(decorated)
      : (symbolOf(call, call.option('view_func', 'endpoint')) ?? scan.handlerIn(positional.at(-1)));
    return [{ methods: listed.length > 0 ? listed : ['GET'], paths: call.texts(0, 'rule', 'path'), handler }];
  }
  const handler = scan.handlerIn(positional.at(-1));
  if (leading.length > 0 && positional.length > 2) return [{ methods: leading, paths: call.texts(1), handler }];
  if (/^(Add|Match|Method|MethodFunc)$/.test(name)) return [];
  const chain = [...call.earlier, ...call.later];
  const chained = chain
    .filter((step) => step.name === 'Methods')
    .flatMap((step) => step.positional.flatMap((_, i) => step.methodsIn(step.valuesAt(i))));
  const methods = name === 'MapMethods' ? call.methodsIn(call.valuesAt(1)) : chained;
  const verbs = methods.length > 0 ? methods : ['ANY'];
  if (positional.length > 1) return [{ methods: verbs, paths: call.texts(0), handler }];
  const pathStep = chain.findLast((step) => /^Path(Prefix)?$/.test(step.name));
  const isSubtree = pathStep?.name === 'PathPrefix';
  return pathStep
    ? [
        {
          methods: verbs,
          paths: isSubtree ? [...(prefixIn(pathStep.texts(0)).length > 1 ? samePath : []), textOf('*')] : samePath,
          handler,
        },
      ]
    : [];
}

const classIn = (values: readonly Value[]): Decl | undefined =>
  values.flatMap((value) => ('decl' in value && isClassLike(value.decl.kind) ? value.decl : []))[0];

/** The class in `View.as_view(...)`. */
function viewClassIn(call: Call): Decl | undefined {
  const made = call.expr.args
    .map((arg) => (arg.kind === 'keyword' ? arg.target : arg))
    .find((arg) => lastName(arg) === 'as_view');
  return made && classIn(call.scan.values.of(made.target?.target, call.frame));
}

/** `route("/boats", get(list).post(create))` and `route("/boats", web::get().to(list))`. */
function methodRouters(call: Call): Declared[] {
  const paths = call.positional.length > 1 ? call.texts(0) : samePath;
  return call
    .valuesAt(-1)
    .filter(isOutside)
    .flatMap((value) => {
      const steps = callsAlong(call.scan, value);
      const target = steps.find((step) => step.name === 'to')?.positional[0];
      return steps
        .filter((step) => verbCall.test(step.name))
        .map((step) => ({
          methods: [methodNamedBy(step.name) ?? 'ANY'],
          paths,
          handler: call.scan.handlerIn(step.positional[0] ?? target),
        }));
    });
}
