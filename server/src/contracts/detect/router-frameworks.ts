import { childRouters, listedRoutes, mountedLists, ownPrefix, subRouter, type MountShape } from './mount-shapes';
import {
  builtInRoute,
  chainedHandler,
  classThenPaths,
  methodRouters,
  methodsOption,
  methodThenPath,
  optionsObject,
  pathThenHandler,
  pathThenMethods,
  routeObject,
  verbCall,
  verbDecorator,
  verbs,
  type RouteShape,
} from './route-shapes';

/** The names of calls, and their shapes. The first shape that finds something counts. */
type Rows<Shape> = [calls: RegExp, ...shapes: Shape[]][];

/** A framework whose routes are calls on a router, or decorators made by such calls. */
export interface RouterFramework {
  /** A router that cannot be traced to its library is tried as each framework of its language. */
  languages: RegExp;
  /** The external paths of its routers. */
  library?: RegExp;
  routes: Rows<RouteShape>;
  mounts?: Rows<MountShape>;
  /** A path that ends in a slash also takes all that is below it. */
  hasSubtrees?: boolean;
}

const script = /^typescript$/;
const python = /^python$/;
const go = /^go$/;
const rust = /^rust$/;
const jvm = /^(java|kotlin)$/;

const byVerb: Rows<RouteShape> = [[verbs, verbDecorator, verbCall()]];
const byDecorator: Rows<RouteShape> = [[verbs, verbDecorator]];
const routers = childRouters();
const routersOrMiddleware = childRouters({ takesMiddleware: true });
const routersOrFunctions = childRouters({ takesFunctions: true });
const handled: Rows<RouteShape> = [[/^Handler?(Func)?$/, methodThenPath, pathThenHandler]];
const handledRouters: Rows<MountShape> = [[/^Handler?$/, childRouters({ keepsPath: true })]];

export const routerFrameworks: readonly RouterFramework[] = [
  {
    languages: script,
    library: /^(express|express-promise-router|restify|polka|elysia)[#/]/,
    routes: byVerb,
    mounts: [
      [/^use$/, routersOrMiddleware],
      [/^mount$/, routersOrFunctions],
    ],
  },
  {
    languages: script,
    library: /^(koa|koa-router|@koa\/router)[#/]/,
    routes: byVerb,
    mounts: [
      [/^use$/, routersOrMiddleware],
      [/^prefix$/, ownPrefix],
    ],
  },
  {
    languages: script,
    library: /^(hono|@hono\/zod-openapi)[#/]/,
    routes: byVerb,
    mounts: [
      [/^(use|mount)$/, routersOrMiddleware],
      [/^route$/, childRouters({ arity: 2 })],
    ],
  },
  {
    languages: script,
    library: /^(fastify|@hapi\/hapi)[#/]/,
    routes: [...byVerb, [/^route$/, optionsObject]],
    mounts: [
      [/^use$/, routersOrMiddleware],
      [/^register$/, childRouters({ takesFunctions: true, takesMiddleware: true })],
    ],
  },
  {
    languages: python,
    library: /^aiohttp[#.]web\b/,
    routes: [...byVerb, [/^(route|add_route)$/, methodThenPath]],
    mounts: [[/^add_subapp$/, routers]],
  },
  {
    languages: python,
    library: /^(flask|flask_restful|flask_restx|flask_smorest|quart)\b/,
    routes: [...byDecorator, [/^(route|add_url_rule)$/, methodsOption], [/^add_resource$/, classThenPaths]],
    mounts: [
      [/^register_blueprint$/, childRouters({ replacesOwnPrefix: true })],
      [/^add_namespace$/, childRouters({ pathAt: 1, replacesOwnPrefix: true })],
    ],
  },
  {
    languages: python,
    library: /^(fastapi|starlette|ninja|sanic|bottle)\b/,
    routes: [
      ...byDecorator,
      [/^(route|api_route|add_api_route|add_route)$/, methodsOption],
      [/^(WebSocket)?Route$/, routeObject],
    ],
    mounts: [
      [/^(include_router|add_router|register_blueprint|merge)$/, routers],
      [/^(Starlette|FastAPI|Router|APIRouter|Mount|Host)$/, listedRoutes],
      [/^mount$/, routersOrFunctions],
    ],
  },
  {
    languages: go,
    library: /gin-gonic\/gin|httprouter|kataras\/iris|gorilla\/mux/,
    routes: [...byVerb, ...handled, [/^Match$/, methodThenPath]],
    mounts: handledRouters,
  },
  {
    languages: go,
    library: /go-chi\/chi|gofiber\/fiber/,
    routes: [...byVerb, ...handled, [/^(Method|MethodFunc|Add)$/, methodThenPath]],
    mounts: [...handledRouters, [/^Mount$/, routers], [/^Route$/, childRouters({ takesFunctions: true, arity: 2 })]],
  },
  {
    languages: go,
    library: /labstack\/echo/,
    routes: [
      [verbs, verbCall({ handlerAt: 1 })],
      [/^(Add|Match)$/, methodThenPath],
    ],
  },
  {
    languages: go,
    library: /^net\/http#(Handle|\w*ServeMux)/,
    routes: handled,
    mounts: handledRouters,
    hasSubtrees: true,
  },
  {
    languages: rust,
    library: /^(axum|actix_web|rocket)\b/,
    routes: [[/^route$/, methodRouters]],
    mounts: [
      [/^(nest|nest_service|merge)$/, routers],
      [/^mount$/, mountedLists],
      [/^(service|configure|mount)$/, routersOrFunctions],
    ],
  },
  {
    languages: rust,
    library: /^poem\b/,
    routes: [[/^at$/, methodRouters, pathThenHandler]],
    mounts: [
      [/^nest$/, routers],
      [/^nest_no_strip$/, childRouters({ keepsPath: true })],
    ],
  },
  {
    languages: jvm,
    library: /io\.vertx\.(\w+\.)?ext\.web\.Router\b/,
    routes: [
      [verbs, chainedHandler],
      [/^route$/, chainedHandler],
    ],
    mounts: [
      [/^mountSubRouter$/, routers],
      [/^subRouter$/, subRouter],
    ],
  },
  {
    languages: jvm,
    library: /io\.javalin|\bspark\.Spark/,
    routes: byVerb,
  },
  {
    languages: /^php$/,
    library: /Slim\W+(App|Factory|Routing)/,
    routes: [[verbs, verbCall({ takesNamedHandlers: true })]],
  },
  {
    languages: /^csharp$/,
    routes: [
      ...byVerb,
      [/^MapMethods$/, pathThenMethods],
      [/^Map$/, pathThenHandler],
      [/^MapHealthChecks$/, builtInRoute],
    ],
  },
  // In Python such a call is far more often a client's.
  { languages: /^(?!python$)/, routes: byVerb },
];
