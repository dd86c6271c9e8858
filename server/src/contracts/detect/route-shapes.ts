import { isClassLike, lastName, type Decl } from '../../facts/facts';
import type { SymbolRef } from '../../graph/model';
import {
  hasUnknownOrigin,
  isOutside,
  spell,
  textOf,
  type Outside,
  type Text,
  type Value,
} from '../../resolve/values/model';
import { httpMethods, methodNamedBy } from '../addresses';
import { callsAlong, type Call } from './call';
import { prefixIn, routerMadeBy } from './routers';

// The ways in which a call on a router declares routes. A shape gives nothing for a call of another form.

export interface Declared {
  methods: string[];
  paths: Text[];
  handler?: SymbolRef;
  /** The router that has the route, if the call is not made on one. */
  router?: string;
}
export type RouteShape = (call: Call, router: Outside) => Declared[];

export const verbs = /^(?:Map|add_)?(get|post|put|patch|delete|del|head|options|all|any)$/i;

const samePath: Text[] = [{ is: 'text', parts: [{ text: '' }] }];
const verbOf = ({ name }: Call): string[] => [methodNamedBy(name.replace('add_', '')) ?? 'ANY'];
const orElse = (methods: string[], fallback: string): string[] => (methods.length > 0 ? methods : [fallback]);

function symbolOf({ scan }: Call, values: readonly Value[]): SymbolRef | undefined {
  const handler = scan.functionIn(values);
  return handler && scan.symbolAround(handler);
}

/** `@app.get("/boats")`, also when it is applied by hand. */
export const verbDecorator: RouteShape = (call, router) => {
  const { scan, decorated, expr } = call;
  if (decorated) {
    const isOnRouter = router.previous?.call || router.previous?.previous || hasUnknownOrigin(router);
    const handler = scan.symbolAround(decorated);
    return isOnRouter ? [{ methods: verbOf(call), paths: call.texts(0, 'path', 'rule'), handler }] : [];
  }
  const applied = expr.parent?.kind === 'call' && expr.parent.target === expr ? expr.parent : undefined;
  return applied
    ? [{ methods: verbOf(call), paths: call.texts(0, 'path'), handler: scan.handlerIn(applied.args[0]) }]
    : [];
};

/** `get("/boats", handler)`, or `route("/boats").get(handler)`. */
export const verbCall =
  ({ handlerAt = -1, takesNamedHandlers = false } = {}): RouteShape =>
  (call) => {
    const { scan, positional } = call;
    if (call.decorated || positional.length === 0) return [];
    const isOnPath = call.earlier.some((step) => step.name === 'route' && step.positional.length === 1);
    const endsInText = !takesNamedHandlers && call.valuesAt(-1).some((value) => value.is === 'text');
    if (!isOnPath && (positional.length < 2 || endsInText)) return [];
    const handler = scan.handlerIn(positional.at(handlerAt)) ?? symbolOf(call, call.optionAt(-1, 'handler'));
    return [{ methods: verbOf(call), paths: isOnPath ? samePath : call.texts(0), handler }];
  };

/** `route({ method, url, handler })`, or a list of such objects. */
export const optionsObject: RouteShape = (call) =>
  call.scan.values.items(call.decorated ? [] : call.valuesAt(0)).flatMap((options) => {
    const field = (...names: string[]): Value[] => names.flatMap((one) => call.scan.values.property(options, one));
    const paths = field('url', 'path').filter((value) => value.is === 'text');
    if (paths.length === 0) return [];
    return {
      methods: orElse(call.methodsIn(field('method')), 'ANY'),
      paths,
      handler: symbolOf(call, field('handler')),
    };
  });

const listedMethods = (call: Call): string[] => call.methodsIn(call.option('methods', 'method'));

/** `route("/boats", methods=["POST"])`, as a decorator or with a handler. A class has a method for each verb. */
export const methodsOption: RouteShape = (call) => {
  const { scan, decorated } = call;
  const view = viewClassOf(call);
  if (view) return verbMethodsOf(call, view, call.texts(0, 'rule'));
  const handler = decorated
    ? scan.symbolAround(decorated)
    : (symbolOf(call, call.option('view_func', 'endpoint')) ?? scan.handlerIn(call.positional.at(-1)));
  return [{ methods: orElse(listedMethods(call), 'GET'), paths: call.texts(0, 'rule', 'path'), handler }];
};

const classIn = (values: readonly Value[]): Decl | undefined =>
  values.flatMap((value) => ('decl' in value && isClassLike(value.decl.kind) ? value.decl : [])).at(0);

function verbMethodsOf(call: Call, view: Decl | undefined, paths: Text[]): Declared[] {
  const listed = listedMethods(call);
  return (view?.children ?? [])
    .filter(({ name }) => (listed.length > 0 ? listed : httpMethods).includes(name.toUpperCase()))
    .map((member) => ({
      methods: [member.name.toUpperCase()],
      paths,
      handler: call.scan.symbolAround(member),
    }));
}

/** The class that is decorated, or given as `View.as_view()`. */
function viewClassOf({ decorated, expr, scan, frame }: Call): Decl | undefined {
  if (decorated && isClassLike(decorated.kind)) return decorated;
  const made = expr.args
    .map((arg) => (arg.kind === 'keyword' ? arg.target : arg))
    .find((arg) => lastName(arg) === 'as_view');
  return made && classIn(scan.values.of(made.target?.target, frame));
}

/** `add_resource(Boats, "/boats", "/ships")` */
export const classThenPaths: RouteShape = (call) =>
  verbMethodsOf(
    call,
    classIn(call.valuesAt(0)),
    call.positional.slice(1).flatMap((_, i) => call.texts(i + 1)),
  );

/** `Handle("GET", "/boats", handler)` */
export const methodThenPath: RouteShape = (call) => {
  const methods = call.positional.length > 2 ? call.methodsIn(call.valuesAt(0)) : [];
  return methods.length > 0
    ? [{ methods, paths: call.texts(1), handler: call.scan.handlerIn(call.positional.at(-1)) }]
    : [];
};

/** `MapMethods("/boats", ["GET"], handler)` */
export const pathThenMethods: RouteShape = (call) => [
  {
    methods: orElse(call.methodsIn(call.valuesAt(1)), 'ANY'),
    paths: call.texts(0),
    handler: call.scan.handlerIn(call.positional.at(-1)),
  },
];

/** `HandleFunc("/boats", handler)`. Calls before and after it may give the methods, and the path too. */
export const pathThenHandler: RouteShape = (call) => {
  const chain = [...call.earlier, ...call.later];
  const chained = chain
    .filter((step) => step.name === 'Methods')
    .flatMap((step) => step.positional.flatMap((_, i) => step.methodsIn(step.valuesAt(i))));
  const route = { methods: orElse(chained, 'ANY'), handler: call.scan.handlerIn(call.positional.at(-1)) };
  if (call.positional.length > 1) return [{ ...route, paths: call.texts(0) }];
  const pathStep = chain.findLast((step) => /^Path(Prefix)?$/.test(step.name));
  if (pathStep?.name !== 'PathPrefix') return pathStep ? [{ ...route, paths: samePath }] : [];
  return [{ ...route, paths: [...(prefixIn(pathStep.texts(0)).length > 1 ? samePath : []), textOf('*')] }];
};

/** The framework itself answers at the path. */
export const builtInRoute: RouteShape = (call) => [{ methods: ['GET'], paths: call.texts(0) }];

/** `route("/boats", get(list).post(create))` and `route("/boats", web::get().to(list))` */
export const methodRouters: RouteShape = (call) =>
  call
    .valuesAt(-1)
    .filter(isOutside)
    .flatMap((value) => {
      const steps = callsAlong(call.scan, value);
      const target = steps.find((step) => step.name === 'to')?.positional[0];
      return steps
        .filter((step) => verbs.test(step.name))
        .map((step) => ({
          methods: verbOf(step),
          paths: call.positional.length > 1 ? call.texts(0) : samePath,
          handler: call.scan.handlerIn(step.positional[0] ?? target),
        }));
    });

/** Starlette's `Route("/boats", endpoint)`. It counts as a router of one route, which `listedRoutes` mounts. */
export const routeObject: RouteShape = (call, callee) => {
  const router = routerMadeBy(call, callee);
  if (router === undefined) return [];
  const paths = call.texts(0, 'path');
  const endpoint = call.positional.length > 1 ? call.valuesAt(1) : call.option('endpoint');
  const view = classIn(endpoint);
  const handler = view ? call.scan.symbolAround(view) : symbolOf(call, endpoint);
  if (call.name === 'WebSocketRoute') return [{ methods: ['GET'], paths, handler, router }];
  const byMethod = verbMethodsOf(call, view, paths);
  if (byMethod.length > 0) return byMethod.map((declared) => ({ ...declared, router }));
  // Only a function has a default method. Anything else is an application, which gets every request.
  const isFunction = !view && endpoint.some(({ is }) => is === 'decl');
  return [{ methods: orElse(listedMethods(call), isFunction ? 'GET' : 'ANY'), paths, handler, router }];
};

/** The handlers that Vert.x comes with pass the request on, except for these. */
const answeringHandler = /(Static|Template|GraphQL|GraphiQL|HealthCheck|PrometheusScraping|FormLogin)Handler/;

/** Vert.x's `get("/boats").handler(list)` and `route(GET, "/boats").handler(list)`. Later calls may give the path and methods. */
export const chainedHandler: RouteShape = (call) => {
  const { scan, later, positional } = call;
  const last = later.findLast((step) => /^(handler|blockingHandler|coHandler|respond|coRespond)$/.test(step.name));
  const origins = (last?.valuesAt(0) ?? []).filter(isOutside).map(({ path }) => path);
  const answers = origins.some((path) => answeringHandler.test(path));
  if (!last || (!answers && origins.some((path) => /ext\.web\.handler\b/.test(path)))) return [];
  const given = [...(positional.length > 1 ? [call] : []), ...later.filter(({ name }) => name === 'method')];
  const methods = verbs.test(call.name) ? verbOf(call) : given.flatMap((step) => step.methodsIn(step.valuesAt(0)));
  const paths = (later.find(({ name }) => name === 'path') ?? call).texts(-1);
  const handler = scan.handlerIn(last.positional[0]);
  // What takes every method of all paths below a prefix is nearly always a filter, and would hide unserved requests.
  const isFilter = (path: Text): boolean => methods.length === 0 && spell(path).endsWith('*') && !answers;
  return [{ methods: orElse(methods, 'ANY'), paths: paths.filter((path) => !isFilter(path)), handler }];
};
