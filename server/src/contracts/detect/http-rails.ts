import pluralize from 'pluralize';
import { pascalCase } from '../../frameworks/kit/spelling';
import { isKnown, spell } from '../../resolve/values/model';
import { joinPaths, methodNamedBy } from '../addresses';
import type { Detection, Route } from '../detections';
import type { Call } from './call';
import { blocksAround, callsIn, isBare, isRailsRoutes, route, verb, written } from './http-blocks';
import { builtInRoutes } from './http-built-ins';
import { actionOf, controllerNamed, resourceActions } from './resources';
import { routeTexts } from './routers';
import type { Detector, Scan } from './scan';

/** Concerns that name each other are followed this far. */
const maxConcernDepth = 3;
const deviseRoutes =
  'sign_in, sign_out, sign_up, edit, cancel, password/**, confirmation/**, unlock/**, invitation/**, auth/*, ';

/** What the blocks around a call have built up. Inside a resource, `path` leads to it and not yet to one of its objects. */
interface Scope {
  router: string;
  path: string;
  /** The path without the resources on the way, which shallow routes start from. */
  outerPath: string;
  folder: string;
  controller?: string;
  resource?: { member: string; nested: string };
  on?: string;
  isShallow?: boolean;
  /** The `scope` and `with_options` calls that pass their options on. */
  defaults: Call[];
}

export const railsRoutes: Detector = {
  kind: 'http',
  paths: /\/config\/routes(\/.*)?\.rb$/,
  inFile(scan) {
    const calls = isRailsRoutes(scan) ? callsIn(scan).filter(isBare) : [];
    const placed = calls.map((call) => ({ call, blocks: blocksAround(scan, call.expr) }));
    const concernOf = (blocks: Call[]): string | undefined =>
      blocks.find((block) => written(block) === 'concern')?.strings(0)[0];
    const routesIn = (concern: string | undefined, start: Scope, depth: number): Detection[] =>
      placed.flatMap(({ call, blocks }) => {
        if (concernOf(blocks) !== concern) return [];
        const inner = blocks.slice(blocks.findIndex((block) => written(block) === 'concern') + 1);
        const scope = inner.reduce((outer, block) => enter(outer, block), start);
        const isListing = written(call) === 'concerns';
        const used = isListing
          ? call.positional.flatMap((_, i) => call.strings(i))
          : call.strings(undefined, 'concerns');
        const shared =
          depth < maxConcernDepth ? used.flatMap((one) => routesIn(one, enter(scope, call), depth + 1)) : [];
        return [...routesOf(call, scope), ...shared];
      });
    return routesIn(undefined, { router: fileRouter(scan.key), path: '', outerPath: '', folder: '', defaults: [] }, 0);
  },
};

const fileRouter = (key: string): string => `rails:${key};`;
const engineRouter = ({ key }: Scan, name: string): string => `rails:${key.split('/', 1)[0]}:${name};`;

const keywordOf = (call: Call, name: string) =>
  call.expr.args.find((arg) => arg.kind === 'keyword' && arg.name === name);

function baseOf({ path, resource, on }: Scope, own = on): string {
  if (!resource || own === 'collection') return path;
  return own === 'new' ? `${path}/new` : own === 'member' ? resource.member : resource.nested;
}

function enter(scope: Scope, call: Call, name = call.strings(0)[0] ?? ''): Scope {
  const option = (key: string): string | undefined => call.strings(undefined, key)[0];
  const kind = written(call);
  const shallow = keywordOf(call, 'shallow')?.target;
  const isShallow = shallow ? call.scan.textOf().startsWith('true', shallow.at) : scope.isShallow;
  if (kind === 'member' || kind === 'collection' || kind === 'new') return { ...scope, on: kind };
  if (kind === 'shallow') return { ...scope, isShallow: true };
  if (kind === 'controller') return { ...scope, controller: name };
  if (kind === 'draw') {
    const owner = call.expr.target?.target?.target?.target;
    const isEngine = owner?.name === 'Engine' && owner.target;
    return isEngine ? { ...scope, router: engineRouter(call.scan, owner.target?.name ?? '') } : scope;
  }
  if (!/^(namespace|scope|with_options|resources?)$/.test(kind)) return scope;
  const folder = joinPaths(scope.folder, option('module') ?? (kind === 'namespace' ? name : ''));
  const step = keywordOf(call, 'path') ? (option('path') ?? '') : name;
  const next = { ...scope, folder, isShallow, controller: option('controller') ?? scope.controller };
  if (!kind.startsWith('resource')) {
    const defaults = [...scope.defaults, call];
    if (!step) return { ...next, defaults };
    return {
      ...next,
      defaults,
      path: `${baseOf(scope)}/${step}`,
      outerPath: `${scope.outerPath}/${step}`,
      resource: undefined,
      on: undefined,
    };
  }
  const [path, id] = [`${baseOf(scope)}/${step}`, option('param') ?? 'id'];
  const start = isShallow && kind === 'resources' ? `${scope.outerPath}/${step}` : path;
  const resource =
    kind === 'resources'
      ? { member: `${start}/{${id}}`, nested: `${start}/{${pluralize.singular(name)}_${id}}` }
      : { member: path, nested: path };
  return { ...next, path, resource, on: undefined, controller: option('controller') ?? pluralize(name) };
}

function routeTo(
  call: Call,
  scope: Scope,
  method: string,
  path: string,
  controller: string,
  action: string,
): { route: Route; hasController: boolean } {
  const file = (controller.startsWith('/') ? controller : joinPaths(scope.folder, controller)).slice(1);
  const type = controllerNamed(call.scan, `${pascalCase(file.replace(/.*\//, ''))}Controller`, `controllers/${file}_`);
  // `(/:page)` is optional, and `(.:format)` is on every route.
  const plain = path
    .replace(/\(\.:\w+\)/g, '')
    .replace(/\((\/?):(\w+)\)/g, '$1{$2?}')
    .replace(/\(.*?\)+/g, '');
  return { route: route(call, method, plain, scope.router, actionOf(call.scan, type, action)), hasController: !!type };
}

function resourceRoutes(call: Call, scope: Scope): Detection[] {
  const giver = [...scope.defaults, call].findLast((one) => keywordOf(one, 'only') ?? keywordOf(one, 'except'));
  const [only, except] = ['only', 'except'].map(
    (key) => giver && keywordOf(giver, key) && giver.strings(undefined, key),
  );
  const actions = resourceActions.filter(
    ([action]) =>
      (only?.includes(action) ?? true) &&
      !except?.includes(action) &&
      (action !== 'index' || written(call) === 'resources'),
  );
  return call.positional
    .flatMap((_, i) => call.strings(i))
    .flatMap((name) => {
      const inner = enter(scope, call, name);
      return actions.map(([action, method, isMember, tail]) => {
        const path = `${baseOf(inner, isMember ? 'member' : 'collection')}/${tail}`;
        const made = routeTo(call, inner, method, path, inner.controller ?? '', action);
        // Without `only`, Rails adds all seven actions, whether or not the controller has them.
        // PUT is only another spelling of PATCH.
        return (made.route.handler === undefined && !only && made.hasController) || method === 'PUT'
          ? { ...made.route, origin: 'generated' as const }
          : made.route;
      });
    });
}

/** `mount Blog::Engine, at: '/blog'`, or with the path as the value of a pair. */
function mounted(call: Call, scope: Scope): Detection[] {
  const text = call.scan
    .textOf()
    .slice(call.expr.at, call.expr.at + 300)
    .split('\n', 1)[0];
  const [at = /=>\s*['"]([^'"]*)/.exec(text)?.[1]] = call.strings(undefined, 'at');
  const engine = /(\w+)::Engine\b/.exec(text)?.[1];
  if (at === undefined) return [];
  const prefix = `${baseOf(scope)}/${at}`;
  const mounts: Detection[] = engine
    ? [{ type: 'mount', child: engineRouter(call.scan, engine), parent: scope.router, prefix }]
    : [];
  return [...mounts, ...builtInRoutes(call, scope.router, prefix, '**')];
}

function routesOf(call: Call, scope: Scope): Detection[] {
  const { scan } = call;
  const kind = written(call);
  const option = (key: string): string | undefined => call.strings(undefined, key)[0];
  if (/^resources?$/.test(kind)) return resourceRoutes(call, scope);
  if (kind === 'mount') return mounted(call, scope);
  if (kind === 'use_doorkeeper') return builtInRoutes(call, scope.router, baseOf(scope), 'oauth/*');
  if (kind === 'devise_for')
    return builtInRoutes(call, scope.router, `${baseOf(scope)}/${option('path') ?? call.strings(0)[0]}`, deviseRoutes);
  if (kind === 'draw')
    return call.strings(0).map((name) => {
      const child = fileRouter(scan.key.replace(/(.*\/config\/routes).*/, `$1/${name}.rb`));
      return { type: 'mount', child, parent: scope.router, prefix: baseOf(scope) };
    });
  if (!verb.test(kind) && kind !== 'match' && kind !== 'root') return [];
  // `get 'boats' => 'boats#index'` has its path as a key.
  const pair = call.positional.length === 0 && kind !== 'root' ? call.expr.args[0] : undefined;
  const texts = pair || kind === 'root' ? [] : routeTexts(call, 0);
  const names = kind === 'root' ? [''] : pair ? [pair.name] : texts.filter(isKnown).map(spell);
  const target = [option('to'), ...scan.values.strings(pair), ...names, ...call.strings(0)].find((text) =>
    text?.includes('#'),
  );
  const listed = kind === 'match' ? call.methodsIn(call.option('via')) : [methodNamedBy(kind) ?? 'GET'];
  const base = kind === 'root' && scope.resource ? scope.path : baseOf(scope, option('on') ?? scope.on);
  if (names.length === 0) return [{ type: 'open', site: scan.at(call.expr).site, parent: scope.router, prefix: base }];
  return names.flatMap((name) => {
    const [controller, action] = target?.split('#') ?? [
      option('controller') ?? scope.controller ?? name.replace(/^\/|\/[^/]*$/g, ''),
      option('action') ?? name.replace(/.*\//, '').replaceAll('-', '_'),
    ];
    return (listed.length > 0 ? listed : ['ANY']).map(
      (method) =>
        routeTo(
          call,
          scope,
          method,
          `${base}/${option('path') ?? name}`,
          controller || (scope.controller ?? ''),
          action,
        ).route,
    );
  });
}
