import { enclosing, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import { instance } from '../../languages/kit/types';
import { spell } from '../../resolve/values/model';
import { httpMethods, joinPaths, methodNamedBy } from '../addresses';
import { applicationRouter, type Detection } from '../detections';
import { Call } from './call';
import { prefixIn, routePath } from './routers';
import { namedFunctionAround, type Detector, type Scan } from './scan';

// Routes whose prefixes come from the blocks around them: Ktor, Laravel, Sinatra and Rails.

const verb = /^(get|post|put|patch|delete|head|options)$/i;

/** The calls whose blocks hold an expression, outermost first. */
function blocksAround(scan: Scan, expr: Expr): Call[] {
  const block = enclosing(expr.owner, (decl) => isCallable(decl.kind));
  const call = block?.name === '' ? block.expr?.parent : undefined;
  return call?.kind === 'call' ? [...blocksAround(scan, call), new Call(scan, call)] : [];
}

const written = (call: Call): string => lastName(call.expr);
const blockOf = (call: Call): Decl | undefined =>
  call.expr.args.at(-1)?.kind === 'decl' ? call.expr.args.at(-1)?.decl : undefined;
const callsIn = (scan: Scan): Call[] =>
  scan.facts.exprs.filter((expr) => expr.kind === 'call').map((expr) => new Call(scan, expr));
const isBare = (call: Call): boolean => call.expr.target?.kind !== 'member';
const pathsOf = (call: Call): string[] =>
  call.positional.length > (blockOf(call) ? 1 : 0) ? call.texts(0).flatMap((text) => routePath(text) ?? []) : [''];

function route(call: Call, method: string, path: string, router: string, handler?: Decl): Detection {
  const { scan } = call;
  const name = call.expr.args.find((arg) => arg.kind === 'keyword' && arg.name === 'as')?.target?.name;
  return {
    type: 'route',
    method,
    path,
    router,
    name,
    ...scan.at(call.expr),
    handler: handler && scan.symbolAround(handler),
  };
}

/** Ktor, and Spring's router functions in Kotlin. */
export const ktorRoutes: Detector = {
  kind: 'http',
  languages: ['kotlin'],
  prefilter: /io\.ktor\.(server|routing|application)|\b(coR|r)outer\s*\{/,
  inFile(scan) {
    if (scan.facts.dialect !== 'kotlin') return [];
    const routerNamed = (name: string): string => `ktor:${scan.service}:${name};`;
    return callsIn(scan).flatMap((call): Detection[] => {
      if (!isBare(call)) return [];
      const blocks = blocksAround(scan, call.expr);
      const around = namedFunctionAround(call.expr.owner);
      const isRouteFunction = (decl: Decl | undefined): boolean =>
        decl !== undefined && /\bRout(e|ing)\.\s*$/.test(scan.textOf(decl.file).slice(decl.start, decl.at));
      const isRouting =
        isRouteFunction(around) || blocks.some((block) => /^(routing|install|(coR|r)outer)$/.test(written(block)));
      if (!isRouting || blocks.some((block) => verb.test(written(block)))) return [];
      const prefixOf = (block: Call): string =>
        written(block) === 'route'
          ? pathsOf(block)[0]
          : written(block) === 'nest'
            ? (scan.values.strings(block.expr.target?.target)[0] ?? '')
            : '';
      const [prefix, router] = [
        blocks.map(prefixOf).join('/'),
        around && isRouteFunction(around) ? routerNamed(around.name) : applicationRouter(scan.service),
      ];
      if (verb.test(written(call)) && call.expr.args.length > 0) {
        const handler = scan.functionIn(call.valuesAt(-1));
        return pathsOf(call).map((path) =>
          route(call, written(call).toUpperCase(), `${prefix}/${path}`, router, handler),
        );
      }
      return blockOf(call) ? [] : [{ type: 'mount', child: routerNamed(written(call)), parent: router, prefix }];
    });
  },
};

/** Spring's router functions in Java, which nest as arguments and as builders. */
export const routerFunctions: Detector = {
  kind: 'http',
  languages: ['java', 'kotlin'],
  prefilter: /\bRouterFunctions?\b/,
  inFile(scan) {
    const prefixAround = (expr: Expr): string => {
      const outer = expr.parent ?? expr.owner.expr;
      if (!outer) return '';
      const isInside =
        outer.kind === 'call' && outer.args.indexOf(expr) > 0 && /^(nest|andNest|path)$/.test(lastName(outer));
      const predicate = outer.args[0]?.kind === 'call' && lastName(outer.args[0]) === 'path' ? outer.args[0] : outer;
      return `${prefixAround(outer)}/${isInside ? (scan.values.strings(predicate.args[0])[0] ?? '') : ''}`;
    };
    return callsIn(scan).flatMap((call) => {
      if (scan.facts.dialect !== 'java' || !httpMethods.includes(written(call))) return [];
      let whole = call.expr;
      while (whole.parent?.target === whole && call.positional.length === 1) whole = whole.parent;
      const handler = scan.functionIn(
        scan.values.of((call.positional.length > 1 ? call.expr : whole.parent)?.args.at(-1)),
      );
      return call
        .strings(0)
        .map((path) =>
          route(call, written(call), `${prefixAround(call.expr)}/${path}`, applicationRouter(scan.service), handler),
        );
    });
  },
};

/** The actions of a resource: the method, whether the route names one object, and what follows. */
const resourceActions: [action: string, method: string, isMember: boolean, tail: string][] = [
  ['index', 'GET', false, ''],
  ['create', 'POST', false, ''],
  ['new', 'GET', false, 'new'],
  ['show', 'GET', true, ''],
  ['edit', 'GET', true, 'edit'],
  ['update', 'PUT', true, ''],
  ['update', 'PATCH', true, ''],
  ['destroy', 'DELETE', true, ''],
];
const laravelNames: Record<string, string> = { create: 'store', new: 'create' };

const singular = (name: string): string => name.replace(/ies$/, 'y').replace(/(ss|x|ch|sh)es$|(?<!s)s$/, '$1');
const plural = (name: string): string => (name.endsWith('s') ? name : `${name.replace(/([^aeiou])y$/, '$1ie')}s`);
const isKept = (action: string, only: string[], except: string[]): boolean =>
  (only.length === 0 || only.includes(action)) && !except.includes(action);

/** The method of the controller with this name that is nearest to the routes. */
function controllerAction(scan: Scan, controller: string, action: string, folder = ''): Decl | undefined {
  const { graph, program } = scan.workspace.codebase;
  const types = graph
    .named(controller)
    .filter((symbol) => scan.workspace.services.of(graph.fileOf(symbol).key) === scan.service);
  const symbol =
    types.find((one) => graph.fileOf(one).key.toLowerCase().includes(`controllers/${folder}`)) ?? types.at(0);
  const type = symbol === undefined ? undefined : program.declOf(symbol);
  return type && scan.values.evaluation.memberOf(instance(type), action, 'call')?.members[0]?.decl;
}

/** The calls before this one in `Route::prefix(…)->middleware(…)->group(…)`, or undefined if that is not on the router. */
function laravelChain(call: Call): Call[] | undefined {
  const receiver = call.expr.target?.kind === 'member' ? call.expr.target.target : undefined;
  if (receiver?.kind !== 'call') return /^(Route|\$router)$/.test(lastName(receiver)) ? [] : undefined;
  const previous = new Call(call.scan, receiver);
  const chain = laravelChain(previous);
  return chain && [...chain, previous];
}

export const laravelRoutes: Detector = {
  kind: 'http',
  languages: ['php'],
  prefilter: /\bRoute::|\$router->|withRouting/,
  inFile(scan) {
    const fileRouter = (path: string): string =>
      `laravel:${scan.service}:${path.replace(/^.*\/routes\/|^routes\//, '')};`;
    const router = fileRouter(scan.key);
    const prefixOf = (call: Call): string => {
      const chained = (laravelChain(call) ?? [])
        .filter((step) => written(step) === 'prefix')
        .map((step) => prefixIn(step.texts(0)));
      return [...chained, written(call) === 'group' ? prefixIn(call.texts(undefined, 'prefix')) : ''].join('/');
    };
    const filesIn = (expr: Expr | undefined): string[] =>
      !expr
        ? []
        : expr.kind === 'string'
          ? [expr.name].filter((name) => name.endsWith('.php'))
          : [...expr.args, expr.kind === 'keyword' ? expr.target : undefined].flatMap(filesIn);
    const routes = callsIn(scan).flatMap((call): Detection[] => {
      const name = written(call);
      if (name === 'withRouting') {
        const prefix = call.strings(undefined, 'apiPrefix')[0] ?? 'api';
        return filesIn(call.expr.args.find((arg) => arg.name === 'api')).map((file) => ({
          type: 'mount',
          child: fileRouter(file),
          parent: '',
          prefix,
        }));
      }
      if (!laravelChain(call)) return [];
      const blocks = blocksAround(scan, call.expr);
      const prefix = [...blocks, call].map(prefixOf).join('/');
      if (name === 'group')
        return filesIn(call.positional.at(-1)).map((file) => ({
          type: 'mount',
          child: fileRouter(file),
          parent: router,
          prefix,
        }));
      if (/^(apiR|r)esource$/.test(name)) return laravelResource(call, prefix, router);
      const methods =
        name === 'match'
          ? call.methodsIn(call.valuesAt(0))
          : name === 'any'
            ? ['ANY']
            : verb.test(name)
              ? [name.toUpperCase()]
              : [];
      const shared = blocks
        .flatMap((block) => laravelChain(block) ?? [])
        .findLast((step) => written(step) === 'controller');
      const handler = methods.length > 0 ? laravelHandler(call, shared) : undefined;
      const paths = call.texts(name === 'match' ? 1 : 0).map(spell);
      return methods.flatMap((method) =>
        paths.map((path) => route(call, method, `${prefix}/${path}`, router, handler)),
      );
    });
    return routes;
  },
};

function laravelHandler(call: Call, controller: Call | undefined): Decl | undefined {
  const given = call.positional.at(-1);
  const [first, second] = given?.kind === 'literal' ? given.args : [given];
  const [named, action] = first?.kind === 'string' ? first.name.split('@') : [lastName(first), second?.name];
  if (controller && first?.kind === 'string' && !action)
    return controllerAction(call.scan, lastName(controller.positional[0]), named);
  return blockOf(call) ?? controllerAction(call.scan, named.replace(/.*\\/, ''), action ?? '__invoke');
}

function laravelResource(call: Call, prefix: string, router: string): Detection[] {
  const listed = (name: string): string[] => [
    ...call.strings(undefined, name),
    ...call.later
      .filter((step) => written(step) === name)
      .flatMap((step) => step.positional.flatMap((_, i) => step.strings(i))),
  ];
  const except = [...listed('except'), ...(written(call) === 'apiResource' ? ['create', 'edit'] : [])];
  const parameter = (name: string): string => `{${singular(name.replace(/.*\//, '')).replaceAll('-', '_')}}`;
  const names = (call.strings(0)[0] ?? '').split('.');
  const base = names.map((name, i) => (i < names.length - 1 ? `${name}/${parameter(name)}` : name)).join('/');
  const controller =
    call.positional[1]?.kind === 'string' ? call.positional[1].name.replace(/.*\\/, '') : lastName(call.positional[1]);
  return resourceActions.flatMap(([railsName, method, isMember, tail]) => {
    const action = laravelNames[railsName] ?? railsName;
    const path = [prefix, base, isMember ? parameter(base) : '', tail === 'new' ? 'create' : tail].join('/');
    return isKept(action, listed('only'), except)
      ? route(call, method, path, router, controllerAction(call.scan, controller, action))
      : [];
  });
}

/** Rails, Sinatra and Grape. */
export const rubyRoutes: Detector = {
  kind: 'http',
  languages: ['ruby'],
  prefilter: /routes\.draw|^[ \t]*(get|post|put|patch|delete)[ (]+['"]\/.{0,200}(\bdo\b|\{)|Grape::API/m,
  paths: /\/config\/routes\/.*\.rb$/,
  inFile(scan) {
    if (scan.facts.dialect !== 'ruby') return [];
    const isRails = /\/config\/routes[./]/.test(scan.key);
    return callsIn(scan).flatMap((call) => (!isBare(call) ? [] : isRails ? railsRoutes(call) : sinatraRoutes(call)));
  },
};

function sinatraRoutes(call: Call): Detection[] {
  const blocks = blocksAround(call.scan, call.expr);
  if (
    !verb.test(written(call)) ||
    !blockOf(call) ||
    blocks.some((block) => !/^(namespace|resources?|group|route_param)$/.test(written(block)))
  )
    return [];
  const prefix = blocks
    .map((block) => (written(block) === 'route_param' ? `{${pathsOf(block)[0]}}` : pathsOf(block)[0]))
    .join('/');
  return pathsOf(call).map((path) =>
    route(call, written(call).toUpperCase(), `${prefix}/${path}`, applicationRouter(call.scan.service), blockOf(call)),
  );
}

/** What Rails's blocks have built up. Inside a resource, `path` leads to it and not yet to one of its objects. */
interface RailsScope {
  path: string;
  folder: string;
  resource?: { controller: string; member: string; nested: string };
  on?: string;
}

const railsBase = ({ path, resource, on }: RailsScope, own = on): string =>
  `${path}/${!resource || own === 'collection' ? '' : own === 'member' ? resource.member : resource.nested}`;

function enter(scope: RailsScope, call: Call, name = call.strings(0)[0] ?? ''): RailsScope {
  const option = (key: string): string | undefined => call.strings(undefined, key)[0];
  const kind = written(call);
  if (kind === 'member' || kind === 'collection') return { ...scope, on: kind };
  if (!/^(namespace|scope|resources?)$/.test(kind)) return scope;
  const folder = joinPaths(scope.folder, option('module') ?? (kind === 'namespace' ? name : ''));
  if (kind === 'scope' && !(option('path') ?? name)) return { ...scope, folder };
  const path = `${railsBase(scope)}/${option('path') ?? name}`;
  if (!kind.startsWith('resource')) return { path, folder };
  const id = option('param') ?? 'id';
  const [member, nested] = kind === 'resources' ? [`{${id}}`, `{${singular(name)}_${id}}`] : ['', ''];
  return { path, folder, resource: { controller: option('controller') ?? plural(name), member, nested } };
}

function railsRoutes(call: Call): Detection[] {
  const { scan } = call;
  const blocks = blocksAround(scan, call.expr);
  if (blocks.some((block) => written(block) === 'concern')) return [];
  const scope = blocks.reduce<RailsScope>((outer, block) => enter(outer, block), { path: '', folder: '' });
  const make = (method: string, path: string, controller: string, action: string, folder = scope.folder): Detection => {
    const file = joinPaths(folder, controller).slice(1);
    const type = `${file.replace(/.*\//, '').replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase())}Controller`;
    return route(
      call,
      method,
      path.replace(/\(.*\)/, ''),
      applicationRouter(scan.service),
      controllerAction(scan, type, action, file),
    );
  };
  const kind = written(call);
  if (/^resources?$/.test(kind)) {
    const [only, except] = ['only', 'except'].map((key) => call.strings(undefined, key));
    const hasNone = only.length === 0 && call.expr.args.some((arg) => arg.name === 'only' && arg.kind === 'keyword');
    const names = call.positional.filter((arg) => arg.kind === 'string' && !hasNone).map((arg) => arg.name);
    return names.flatMap((name) => {
      const { path, folder, resource } = enter(scope, call, name) as Required<RailsScope>;
      const actions = resourceActions.filter(
        ([action]) => isKept(action, only, except) && (action !== 'index' || kind === 'resources'),
      );
      return actions.map(([action, method, isMember, tail]) =>
        make(method, [path, isMember ? resource.member : '', tail].join('/'), resource.controller, action, folder),
      );
    });
  }
  if (!verb.test(kind) && kind !== 'match' && kind !== 'root') return [];
  // `get 'boats' => 'boats#index'` has its path as a key.
  const pair = call.positional.length === 0 && kind !== 'root' ? call.expr.args[0] : undefined;
  const path = kind === 'root' ? '' : (pair?.name ?? call.strings(0)[0]);
  const target = [...call.strings(undefined, 'to'), ...scan.values.strings(pair), ...call.strings(0)].find((text) =>
    text.includes('#'),
  );
  const [controller, action] = target?.split('#') ?? [
    scope.resource?.controller ?? path?.replace(/\/[^/]*$/, '') ?? '',
    call.strings(undefined, 'action')[0] ?? path?.replace(/.*\//, ''),
  ];
  const listed = kind === 'match' ? call.methodsIn(call.option('via')) : [methodNamedBy(kind) ?? 'GET'];
  const base = railsBase(scope, call.strings(undefined, 'on')[0] ?? scope.on);
  return path === undefined
    ? []
    : (listed.length > 0 ? listed : ['ANY']).map((method) => make(method, `${base}/${path}`, controller, action ?? ''));
}
