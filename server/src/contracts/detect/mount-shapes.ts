import { Flag, has, lastName, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { valueOfDecl } from '../../resolve/values/declarations';
import { stepsOf, type Outside, type Text, type Value } from '../../resolve/values/model';
import { typeNamesIn } from '../../resolve/values/variables';
import { joinPaths } from '../addresses';
import type { Detection, Mount } from '../detections';
import { Call } from './call';
import { routeSourcesAmong } from './http-attributes';
import { builtInRoutes } from './http-built-ins';
import { openMountAt, prefixIn, routePath, routerId, routerMadeBy, routeTexts, viewOf } from './routers';
import { declId } from './scan';

// The ways in which a call puts one router under another. A shape gives nothing for a call of another form.

/** `libraries` matches the external paths of routers. */
export type MountShape = (call: Call, router: Outside, libraries: RegExp) => Detection[];

interface MountOptions {
  /** A function that declares routes, or a module of such functions, counts as a router. */
  takesFunctions?: boolean;
  /** Most of its arguments are no routers. */
  takesMiddleware?: boolean;
  /** A prefix among the options replaces the one that the child was made with. */
  replacesOwnPrefix?: boolean;
  /** The child sees the whole path, unless it is wrapped in Go's `StripPrefix`. */
  keepsPath?: boolean;
  /** The path may follow the child. */
  pathAt?: number;
  /** With any other number of arguments, the call is no mount. */
  arity?: number;
}

/** Layers of middleware around a router that are looked through. */
const maxWrappers = 6;
/** Of what a library gives `use`, these answer requests, while the rest is middleware. */
const answersRequests = /static|serve|swagger|graphql|redoc|router|FileServer/i;

/** The paths of what is unknown, global or loaded by name. */
const ofNoLibrary = /^([?#]|importlib\b|builtins#)/;

/** A router among a mount's arguments. `path` is the prefix that a wrapper takes off for it. */
interface Child {
  id: string;
  path?: Text[];
}

/** `use("/boats", router)`, or `include_router(router, prefix="/boats")` */
export const childRouters =
  ({
    takesFunctions = false,
    takesMiddleware,
    replacesOwnPrefix,
    keepsPath,
    pathAt,
    arity,
  }: MountOptions = {}): MountShape =>
  (call, router, libraries) => {
    const { scan, positional } = call;
    if (arity !== undefined && positional.length !== arity) return [];
    const view = viewOf(scan, router);
    const mayBePath = (value: Value): boolean =>
      value.is === 'text' || (value.is === 'outside' && !value.call && !value.previous?.call);
    const startsWithPath = positional.length > 1 && scan.values.items(call.valuesAt(0)).every(mayBePath);
    const option = routeTexts(call, pathAt, ...(pathAt ? ['path'] : ['prefix', 'url_prefix']));
    const prefixesIn = (paths: Text[]): string[] =>
      paths.length > 0 ? paths.map((path) => routePath(path) ?? '') : [''];
    const written = startsWithPath ? routeTexts(call, 0) : option;
    const args = positional.slice(startsWithPath ? 1 : 0);
    const given = args.flatMap((arg) => scan.values.items(scan.values.of(arg, call.frame)));
    const children = given
      .flatMap((value) => routersIn(call, value, { takesFunctions, libraries }))
      .filter(({ id }) => id !== view.id);
    if (children.length > 0)
      return children.flatMap(({ id, path }) =>
        prefixesIn(path ?? (keepsPath ? [] : written)).map((prefix): Mount => ({
          type: 'mount',
          child: id,
          parent: view.id,
          prefix: joinPaths(view.ownPrefix, path ? '' : view.prefix, prefix),
          replacesOwnPrefix: replacesOwnPrefix === true && option.length > 0,
        })),
      );
    const last = given.at(takesMiddleware ? -1 : 0);
    if (keepsPath || last?.is !== 'outside') return [];
    const isSomeRouter =
      last.name === 'routes' || (libraries.test(last.path) && !notRouter.test(last.path) && isOnlyTyped(last));
    if (!isSomeRouter && !ofNoLibrary.test(last.path) && !stepsOf(last)[0].parameterOf) {
      const prefixes = takesMiddleware && !answersRequests.test(last.path) ? [] : prefixesIn(written);
      return prefixes.flatMap((prefix) =>
        builtInRoutes(call, view.id, joinPaths(view.ownPrefix, view.prefix, prefix), '**'),
      );
    }
    const isRouter = isSomeRouter || !takesMiddleware || /^require$|router$/i.test(lastName(args.at(-1)));
    return isRouter
      ? prefixesIn(written).map((prefix) => ({ ...openMountAt(call, view, prefix), takesRouters: true }))
      : [];
  };

/** The routers that an argument stands for. */
function routersIn(
  call: Call,
  given: Value,
  options: { takesFunctions: boolean; libraries: RegExp },
  depth = 0,
): Child[] {
  const { scan } = call;
  const isGo = scan.facts.dialect === 'go';
  const value = isGo ? given : scan.values.asLibraryValue(given);
  const within = (values: Value[]): Child[] =>
    depth < maxWrappers ? values.flatMap((one) => routersIn(call, one, options, depth + 1)) : [];
  if (value.is === 'outside' && value.call && (value.name === 'StripPrefix' || value.path.startsWith('koa-mount#'))) {
    const stripper = new Call(scan, value.call, value.frame);
    const path = stripper.positional.length > 1 ? stripper.texts(0) : [];
    return within(stripper.valuesAt(-1)).map((child) => ({ path, ...child }));
  }
  const isRouter = value.is === 'outside' && options.libraries.test(value.path) && !notRouter.test(value.path);
  if (isRouter) return isOnlyTyped(value) ? [] : [{ id: routerId(value) as string }];
  if (value.is === 'decl' && options.takesFunctions) {
    const functions =
      value.decl.kind === 'module' ? value.decl.children.filter(({ kind }) => kind === 'function') : [value.decl];
    // A lambda that is written in place gets its router from the call itself.
    return functions.filter(({ expr }) => expr?.parent !== call.expr).map((decl) => ({ id: declId(decl) }));
  }
  // `fastifyPlugin(routes)`
  if (value.is === 'outside' && value.path.startsWith('fastify-plugin#'))
    return within(scan.values.of(value.call?.args[0], value.frame));
  return isGo ? within(handlersBehind(call, value)) : [];
}

/** Whether a value is known to be a router, but not which. */
const isOnlyTyped = (router: Outside): boolean =>
  routerId(router.name === 'routes' && router.call && router.previous ? router.previous : router) === undefined;

const notRouter =
  /^net\/http#Handler|^express#(default\.)?(static|json|urlencoded)|\/middleware#|staticfiles|^poem\b.*Files?Endpoint/;
const handlerType = /^(Handler|Router|Mux|ServeMux|Engine|Echo)$/;

/** The handlers that one of Go's passes its requests to: a struct's fields, or what its middleware was given. */
function handlersBehind({ scan: { values }, expr }: Call, value: Value): Value[] {
  const isHandler = (decl: Decl): boolean => typeNamesIn(decl.type).some((name) => handlerType.test(name));
  if (value.is === 'instance')
    return value.decl.children
      .filter((field) => field.kind === 'field' && isHandler(field))
      .flatMap((field) => [
        ...valueOfDecl(values, field, expr, undefined, value),
        // An embedded field is no symbol, so the graph does not know its writes.
        ...(has(field, Flag.Hidden) ? field.file.exprs : []).flatMap(({ kind, target, args }) =>
          kind === 'assign' && target?.kind === 'member' && target.name === field.name ? values.of(args[0]) : [],
        ),
      ]);
  if (value.is !== 'outside' && value.is !== 'decl') return [];
  const { frame } = value;
  const wrapped = frame ? parametersOf(frame.callee).filter(isHandler) : [];
  if (wrapped.length > 0) return wrapped.flatMap((parameter) => valueOfDecl(values, parameter, expr, frame));
  return value.is === 'outside' ? (value.call?.args ?? []).flatMap((arg) => values.of(arg, frame)) : [];
}

/** `router.prefix("/boats")` as a statement moves the router itself. */
export const ownPrefix: MountShape = (call, router) => {
  const { id } = viewOf(call.scan, router);
  return call.later.length > 0 ? [] : [{ type: 'mount', child: id, parent: id, prefix: prefixIn(call.texts(0)) }];
};

/** Rocket's `mount("/boats", boats::routes())`. What the lists hold is read by `routeLists`. */
export const mountedLists: MountShape = (call, router) => {
  const { scan, positional } = call;
  if (positional.length !== 2) return [];
  // In `[base, "/boats"].concat()` the base is the deployment's.
  const pieces = positional[0].target?.target?.args ?? [];
  const prefix = prefixIn(call.texts(0)) || pieces.map((piece) => scan.values.strings(piece)[0] ?? '').join('');
  const parent = viewOf(scan, router).id;
  const inside = (expr: Expr | undefined): Expr[] =>
    expr ? [expr, ...[expr.target, ...expr.args].flatMap(inside)] : [];
  return routeSourcesAmong(scan, inside(positional[1])).map((child): Mount => ({
    type: 'mount',
    child,
    parent,
    prefix,
  }));
};

/** Vert.x's `route("/boats/*").subRouter(boats)`. The star is no part of the prefix. */
export const subRouter: MountShape = (call, router, libraries) =>
  childRouters()(call, router, libraries).map((found) =>
    found.type === 'mount' || found.type === 'open' ? { ...found, prefix: found.prefix.replace(/\*$/, '') } : found,
  );

/** Starlette's `Starlette(routes=[…])`, `Router([…])`, `Mount("/boats", routes=[…])` and `Mount("/boats", app)`. */
export const listedRoutes: MountShape = (call, callee, libraries) => {
  const { scan, name, expr, positional } = call;
  const parent = routerMadeBy(call, callee);
  const position = { Router: 0, Mount: 1, Host: 1 }[name];
  const argument =
    expr.args.find((arg) => arg.kind === 'keyword' && /^(routes|app)$/.test(arg.name)) ??
    (position === undefined ? undefined : positional.at(position));
  if (parent === undefined || !argument) return [];
  const prefix = name === 'Mount' ? prefixIn(routeTexts(call, 0, 'path')) : '';
  return entriesOf(call, argument).flatMap((value): Detection[] => {
    const children = routersIn(call, value, { takesFunctions: false, libraries });
    if (children.length > 0) return children.map(({ id }) => ({ type: 'mount', child: id, parent, prefix }));
    return value.is === 'outside' && !ofNoLibrary.test(value.path)
      ? builtInRoutes(call, parent, prefix, '**')
      : [{ type: 'open', site: scan.at(expr).site, parent, prefix, takesRouters: true }];
  });
};

/** All that a list of routes may hold. Its value alone lacks what is appended to it, and takes `+` for that of strings. */
function entriesOf(call: Call, expr: Expr, seen = new Set<Decl>()): Value[] {
  const { values } = call.scan;
  const within = (exprs: readonly Expr[]): Value[] => exprs.flatMap((one) => entriesOf(call, one, seen));
  const declOf = (one: Expr | undefined): Decl | undefined =>
    one?.kind === 'name' || one?.kind === 'member' ? values.evaluation.resolve(one)?.members.at(0)?.decl : undefined;
  if (expr.kind === 'keyword' && expr.target) return within([expr.target]);
  if (/^(literal|tuple|operator|union)$/.test(expr.kind)) return within(expr.args);
  const isCall = expr.kind === 'call' && expr.args.length === 0;
  const decl = declOf(isCall ? expr.target : expr);
  if (
    !decl ||
    !(isCall ? decl.kind === 'function' : /^(variable|constant)$/.test(decl.kind)) ||
    decl.values.length === 0
  )
    return values.items(values.of(expr, call.frame));
  if (seen.has(decl)) return [];
  seen.add(decl);
  values.reads.files.add(decl.file.path);
  const added = decl.file.exprs.flatMap(({ kind, target, args }) => {
    const grows = kind === 'call' && /^(append|extend|insert)$/.test(target?.name ?? '');
    const list = grows ? target?.target : kind === 'assign' ? target : undefined;
    return list?.name === decl.name && declOf(list) === decl ? args.slice(-1) : [];
  });
  return within([...decl.values, ...added]);
}
