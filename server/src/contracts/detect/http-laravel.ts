import { posix } from 'node:path';
import pluralize from 'pluralize';
import { isCallable, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import { baseNameOf, folderOf, foldersUp } from '../../languages/kit/paths';
import { spell } from '../../resolve/values/model';
import type { Detection } from '../detections';
import { Call } from './call';
import { blockOf, blocksAround, callsIn, route, verb, written } from './http-blocks';
import { builtInRoutes } from './http-built-ins';
import { actionOf, controllerNamed, resourceActions } from './resources';
import { routePath, routeTexts } from './routers';
import type { Detector, Scan } from './scan';

const ownNames: Record<string, string> = { create: 'store', new: 'create' };
const methodsOf: Record<string, string> = {
  any: 'ANY',
  redirect: 'ANY',
  permanentRedirect: 'ANY',
  view: 'GET',
  inertia: 'GET',
  livewire: 'GET',
};
const authRoutes = 'login, POST logout, register, password/*, email/*';
/** Facts keep nothing of an included file. */
const inclusion = /\b(?:require|include)(?:_once)?\b[^;\n]{0,200}['"]([^'"\n]{1,200}\.php)['"]/g;

const fileRouter = (key: string): string => `laravel:${key};`;

/** The calls before this one in `Route::prefix(…)->middleware(…)->group(…)`, or undefined if that is not on the router. */
function chainBefore(call: Call): Call[] | undefined {
  const receiver = call.expr.target?.kind === 'member' ? call.expr.target.target : undefined;
  if (receiver?.kind !== 'call') return /^(Route|\$?router)$/.test(lastName(receiver)) ? [] : undefined;
  const previous = new Call(call.scan, receiver);
  const chain = chainBefore(previous);
  return chain && [...chain, previous];
}

/** What the groups give an attribute, outermost first, by a call of that name or in their array. */
function attributesOf(groups: readonly Call[], ...names: string[]): string[] {
  return groups.flatMap((group) => {
    const chained = (chainBefore(group) ?? [])
      .filter((step) => names.includes(written(step)))
      .map((step) => routeTexts(step, 0));
    const listed = written(group) === 'group' ? [routeTexts(group, undefined, ...names)] : [];
    // An unknown prefix, such as a locale or a configured path, is taken as unset.
    return [...chained, ...listed].map((texts) => texts.map(routePath).find(Boolean) ?? '');
  });
}

/** The file that a path leads to, from the folder of this file or from one above it. */
function mountsOf(scan: Scan, paths: readonly string[], prefix: string): Detection[] {
  return paths.flatMap((path): Detection[] => {
    const named = scan.values.evaluation.project.filesNamed(baseNameOf(path));
    const key = foldersUp(folderOf(scan.key))
      .map((folder) => posix.join(folder, path))
      .find((one) => one !== scan.key && named.includes(one));
    return key ? [{ type: 'mount', child: fileRouter(key), parent: fileRouter(scan.key), prefix }] : [];
  });
}

const filesIn = (expr: Expr | undefined): string[] =>
  !expr
    ? []
    : expr.kind === 'string'
      ? [expr.name].filter((name) => name.endsWith('.php'))
      : [...expr.args, expr.kind === 'keyword' ? expr.target : expr.flow].flatMap(filesIn);

function includedFiles(scan: Scan): Detection[] {
  return [...scan.textOf().matchAll(inclusion)].flatMap(({ index, 1: path }) => {
    const block = scan.facts.decls.findLast((decl) => isCallable(decl.kind) && decl.start <= index && index < decl.end);
    const call = block?.expr?.parent;
    const groups = call?.kind === 'call' ? [...blocksAround(scan, call), new Call(scan, call)] : [];
    return mountsOf(scan, [path], attributesOf(groups, 'prefix').join('/'));
  });
}

export const laravelRoutes: Detector = {
  kind: 'http',
  languages: ['php'],
  prefilter: /\bRoute::|\$(this->)?router->|withRouting|\bAuth::routes/,
  paths: /\/routes\/.*\.php$/,
  inFile: (scan) => [
    ...includedFiles(scan),
    ...callsIn(scan).flatMap((call) => scan.acrossCallers(call.expr, () => routesOf(new Call(scan, call.expr)), false)),
  ],
};

function routesOf(call: Call): Detection[] {
  const { scan, positional } = call;
  const [name, router] = [written(call), fileRouter(scan.key)];
  if (name === 'withRouting') {
    const files = filesIn(call.expr.args.find((arg) => arg.name === 'api'));
    const health = call.strings(undefined, 'health').flatMap((path) => builtInRoutes(call, '', '', path));
    return [...mountsOf(scan, files, call.strings(undefined, 'apiPrefix')[0] ?? 'api'), ...health];
  }
  const isAuth = name === 'routes' && lastName(call.expr.target?.target) === 'Auth';
  if (!isAuth && !chainBefore(call)) return [];
  const groups = [...blocksAround(scan, call.expr), call];
  const prefix = attributesOf(groups, 'prefix').join('/');
  if (isAuth) return builtInRoutes(call, router, prefix, authRoutes);
  if (name === 'group') return mountsOf(scan, filesIn(positional.at(-1)), prefix);
  const namePrefix = attributesOf(groups, 'name', 'as').join('');
  if (/^(api)?(resource|singleton)s?$/i.test(name)) {
    const listed = name.endsWith('s')
      ? (positional.at(0)?.args ?? []).map((item) => [item.name, item.target] as const)
      : call.strings(0).map((one) => [one, positional.at(1)] as const);
    return listed.flatMap(([one, controller]) => resourceRoutes(call, one, controller, { prefix, namePrefix }));
  }
  const methods =
    name === 'match'
      ? call.methodsIn(call.valuesAt(0))
      : verb.test(name)
        ? [name.toUpperCase()]
        : Object.hasOwn(methodsOf, name)
          ? [methodsOf[name]]
          : [];
  if (methods.length === 0 || positional.length < 2) return [];
  const shared = groups.flatMap((group) => chainBefore(group) ?? []).findLast((step) => written(step) === 'controller');
  const handler = handlerOf(call, shared?.positional[0]);
  const own = call.later.find((step) => written(step) === 'name')?.strings(0)[0] ?? call.strings(undefined, 'as').at(0);
  return routeTexts(call, name === 'match' ? 1 : 0).flatMap((text): Detection[] => {
    const { site } = scan.at(call.expr);
    if (routePath(text) === undefined) return [{ type: 'open', site, parent: router, prefix }];
    return methods.map((method) => ({
      ...route(call, method, `${prefix}/${spell(text)}`, router, handler),
      name: own && namePrefix + own,
    }));
  });
}

/** `BoatController::class`, or the class's name as a string. */
function controllerIn(scan: Scan, given: Expr | undefined): Decl | undefined {
  const named = given?.kind === 'string' ? given.name.replace(/@.*/s, '') : lastName(given);
  const values = given?.kind === 'string' ? [] : scan.values.of(given);
  const type = values.flatMap((value) => ('decl' in value && isClassLike(value.decl.kind) ? value.decl : [])).at(0);
  return type ?? controllerNamed(scan, named.replace(/.*\\/, ''), `/${named.replaceAll('\\', '/')}.php`);
}

function handlerOf(call: Call, shared: Expr | undefined): Decl | undefined {
  const last = call.positional.at(-1);
  const given = last?.args.find((item) => item.kind === 'keyword' && item.name === 'uses')?.target ?? last;
  const [first, second] = given?.kind === 'literal' ? given.args : [given];
  const action = first?.kind === 'string' ? first.name.split('@').at(1) : second?.name;
  if (shared && first?.kind === 'string' && !action)
    return actionOf(call.scan, controllerIn(call.scan, shared), first.name);
  return blockOf(call) ?? actionOf(call.scan, controllerIn(call.scan, first), action ?? '__invoke');
}

function resourceRoutes(
  call: Call,
  name: string,
  given: Expr | undefined,
  around: { prefix: string; namePrefix: string },
): Detection[] {
  const { scan } = call;
  const step = (wanted: string): Call[] => call.later.filter((one) => written(one) === wanted);
  const listed = (option: string): string[] => [
    ...call.strings(undefined, option),
    ...step(option).flatMap((one) => one.positional.flatMap((_, i) => one.strings(i))),
  ];
  const isSingleton = /singleton/i.test(written(call));
  const isCreatable = step('creatable').length > 0;
  const lacks = !isSingleton
    ? []
    : isCreatable
      ? ['index']
      : ['index', 'create', 'store', ...(step('destroyable').length > 0 ? [] : ['destroy'])];
  const [only, except] = [
    listed('only'),
    [...listed('except'), ...lacks, ...(written(call).startsWith('api') ? ['create', 'edit'] : [])],
  ];
  const parameter = (one: string): string => `{${pluralize.singular(one.replace(/.*\//, '')).replaceAll('-', '_')}}`;
  const names = name.split('.');
  const last = names.at(-1) as string;
  const base = [...names.slice(0, -1).map((one) => `${one}/${parameter(one)}`), last].join('/');
  const member = isSingleton ? base : `${step('shallow').length > 0 ? last : base}/${parameter(last)}`;
  const controller = controllerIn(scan, given);
  return resourceActions.flatMap(([railsName, method, isMember, tail]) => {
    const action = ownNames[railsName] ?? railsName;
    if ((only.length > 0 && !only.includes(action)) || except.includes(action)) return [];
    const path = [around.prefix, isMember ? member : base, tail === 'new' ? 'create' : tail].join('/');
    const handler = actionOf(scan, controller, action);
    // Laravel registers the route of an action that the controller lacks, but nothing answers it.
    const isMissing = controller && !handler && hasKnownAncestry(scan, controller);
    return {
      ...route(call, method, path, fileRouter(scan.key), handler),
      // PATCH is only another spelling of PUT.
      ...(method === 'PATCH' && { origin: 'generated' as const }),
      ...(isMissing && { origin: 'generated' as const, missingAction: `${controller.name}::${action}` }),
      name: `${around.namePrefix}${name.replace(/.*\//, '')}.${action}`,
    };
  });
}

/** Whether a controller inherits only from the workspace and from Laravel, neither of which hides an action. */
function hasKnownAncestry(scan: Scan, type: Decl, depth = 0): boolean {
  return type.bases.every((base) =>
    scan.values
      .of(base)
      .every((value) =>
        'decl' in value
          ? depth < 6 && hasKnownAncestry(scan, value.decl, depth + 1)
          : value.is === 'outside' && /Illuminate/.test(value.path),
      ),
  );
}
