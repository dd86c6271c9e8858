import { decoratorNamed, isCallable, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Value } from '../../resolve/values/model';
import { httpMethods } from '../addresses';
import type { Detection } from '../detections';
import { Call, callsAlong } from './call';
import { builtInRoutes } from './http-built-ins';
import { routePath, routerId, routeTexts } from './routers';
import { exprId, type Detector, type Scan } from './scan';

/** A view set's actions: the method, and whether the route names one object. */
const actions: Record<string, [method: string, isDetail: boolean]> = {
  list: ['GET', false],
  create: ['POST', false],
  retrieve: ['GET', true],
  update: ['PUT', true],
  partial_update: ['PATCH', true],
  destroy: ['DELETE', true],
};

/** What the framework's generic views and mixins answer, told by the words in their names. */
const wordActions: [RegExp, string[]][] = [
  [/^ModelViewSet$/, Object.keys(actions)],
  [/^ReadOnlyModelViewSet$/, ['list', 'retrieve']],
  [/List.*(APIView|ModelMixin)$/, ['list']],
  [/Create.*(APIView|ModelMixin)$/, ['create']],
  [/Retrieve.*(APIView|ModelMixin)$/, ['retrieve']],
  [/Update.*(APIView|ModelMixin)$/, ['update', 'partial_update']],
  [/Destroy.*(APIView|ModelMixin)$/, ['destroy']],
  [/^(List|Detail|Template|Redirect)View$/, ['get']],
  [/^(Create|Update|Delete|Form|Login)View$/, ['get', 'post']],
];

const authPaths = 'login, logout, password_change/**, password_reset/**, reset/*';

const isPathCall = (expr: Expr | undefined): boolean =>
  expr?.kind === 'call' && /^(path|re_path|url)$/.test(lastName(expr)) && expr.args.length > 1;
const moduleRouter = (key: string): string => `django:${key};`;

export const djangoRoutes: Detector = {
  kind: 'http',
  languages: ['python'],
  prefilter: /\burlpatterns\b|\brouter\.register\(|rest_framework(\.routers|_nested| import .{0,200}routers)/,
  inFile(scan) {
    const { exprs } = scan.facts;
    const included = new Set(
      exprs
        .filter((expr) => expr.kind === 'call' && lastName(expr) === 'include')
        .map((expr) => firstOf(expr.args[0])?.name),
    );
    /** The list of patterns that an expression is in. */
    const parentOf = (expr: Expr): string => {
      let whole = expr;
      while (whole.parent) if (isPathCall((whole = whole.parent))) return exprId(whole);
      return whole.holder && included.has(whole.holder.name)
        ? `${scan.key}=${whole.holder.name};`
        : moduleRouter(scan.key);
    };
    return exprs.flatMap((expr): Detection[] => {
      if (isPathCall(expr)) return patternsIn(new Call(scan, expr), parentOf(expr));
      if (expr.kind === 'call' && lastName(expr) === 'register') return viewSetRoutes(new Call(scan, expr));
      if (expr.kind !== 'member' || expr.name !== 'urls') return [];
      const routers = scan.values
        .of(expr.target)
        .map((value) => scan.values.asLibraryValue(value))
        .flatMap((value) => (value.is === 'outside' && routerId(value)) || []);
      return routers.map((child) => ({ type: 'mount', child, parent: parentOf(expr), prefix: '' }));
    });
  },
};

const firstOf = (expr: Expr | undefined): Expr | undefined => (expr?.kind === 'tuple' ? expr.args[0] : expr);

function patternsIn(call: Call, parent: string): Detection[] {
  const { scan } = call;
  const view = call.positional.at(1) ?? call.expr.args.find((arg) => arg.name === 'view')?.target;
  const isInclusion = lastName(view) === 'include' || lastName(view) === 'urls';
  // A prefix that is unknown comes from the settings, and is empty unless somebody sets it.
  const paths = routeTexts(call, 0, 'route').flatMap((text) => routePath(text) ?? (isInclusion ? '' : []));
  return paths.flatMap((written): Detection[] => {
    const path = written.replace(/^\^/, '');
    if (!view) return [];
    if (isInclusion) {
      const argument = view.kind === 'call' ? firstOf(view.args[0]) : view;
      const included = view.kind === 'call' ? includedBy(scan, argument) : [];
      const mounts = [exprId(call.expr), ...included].map((child): Detection => ({
        type: 'mount',
        child,
        parent,
        prefix: path,
      }));
      return included.length > 0 ? mounts : [...mounts, ...unseenPatterns(call, argument, parent, path)];
    }
    const located = scan.at(call.expr);
    return methodsOfView(scan, view).map(([method, decl]) => ({
      type: 'route',
      method,
      path,
      router: parent,
      name: call.strings(undefined, 'name')[0],
      ...located,
      handler: decl && scan.symbolAround(decl),
    }));
  });
}

/** What is included from a library, or made by a function. */
function unseenPatterns(call: Call, argument: Expr | undefined, parent: string, prefix: string): Detection[] {
  const { scan } = call;
  const [module] = argument?.kind === 'string' ? [argument.name] : [];
  if (module === 'django.contrib.auth.urls') return builtInRoutes(call, parent, prefix, authPaths);
  const isOfLibrary =
    module !== undefined ||
    (lastName(argument) === 'urls' &&
      scan.values.of(argument?.target).every((value) => value.is === 'outside' && !value.call));
  if (isOfLibrary) return builtInRoutes(call, parent, prefix, '**');
  return argument?.kind === 'call' ? [{ type: 'open', site: scan.at(call.expr).site, parent, prefix }] : [];
}

function includedBy(scan: Scan, argument: Expr | undefined): string[] {
  const { evaluation } = scan.values;
  const byName = scan.values.strings(argument).flatMap((module) => {
    const ending = `/${module.replaceAll('.', '/')}`;
    const named = evaluation.project
      .filesNamed(`${module.split('.').at(-1)}.py`)
      .filter((key) => key.endsWith(`${ending}.py`));
    const all = [
      ...named,
      ...evaluation.project.filesNamed('__init__.py').filter((key) => key.endsWith(`${ending}/__init__.py`)),
    ];
    return all.filter((key) => scan.workspace.services.of(key) === scan.service).map(moduleRouter);
  });
  const decl = argument && evaluation.resolve(argument)?.members[0]?.decl;
  const modules = scan.values
    .of(argument)
    .flatMap((value) =>
      value.is === 'decl' && value.decl.kind === 'module' ? moduleRouter(value.decl.file.path) : [],
    );
  const variable =
    decl?.kind === 'variable' || decl?.kind === 'constant'
      ? [decl.file === scan.facts ? `${scan.key}=${decl.name};` : moduleRouter(decl.file.path)]
      : [];
  return [...byName, ...modules, ...variable];
}

/** The members of a view and of its bases in the workspace, and the actions that the framework's bases give it. */
function actionsOf(scan: Scan, view: Decl, found = new Map<string, Decl>(), depth = 0): Map<string, Decl> {
  for (const member of view.children) if (!found.has(member.name)) found.set(member.name, member);
  for (const base of view.bases) {
    const own = scan.values.of(base).find((value) => value.is === 'decl');
    if (own && depth < 5) actionsOf(scan, own.decl, found, depth + 1);
    const given = own ? [] : wordActions.flatMap(([words, names]) => (words.test(lastName(base)) ? names : []));
    for (const name of given) {
      if (!found.has(name)) found.set(name, view);
      // A mixin gives the action; a generic view also answers its method.
      const verb = lastName(base).endsWith('APIView') && actions[name][0].toLowerCase();
      if (verb && !found.has(verb)) found.set(verb, found.get(name) as Decl);
    }
  }
  return found;
}

function methodsOfView(scan: Scan, view: Expr): [method: string, handler: Decl | undefined][] {
  if (view.kind === 'call' && lastName(view) !== 'as_view' && view.args.length === 1)
    return methodsOfView(scan, view.args[0]);
  const isClassView = view.kind === 'call' && lastName(view) === 'as_view';
  const decl = scan.values.of(isClassView ? view.target?.target : view).find((value) => value.is === 'decl')?.decl;
  if (!decl) return [['ANY', undefined]];
  if (isCallable(decl.kind)) {
    const limit = decoratorNamed(decl, /^(api_view|require_\w+)$/);
    const call = limit && new Call(scan, limit);
    const listed = call
      ? [...call.methodsIn(call.valuesAt(0)), ...call.methodsIn(call.option('http_method_names'))]
      : ['ANY'];
    return (listed.length > 0 ? listed : [lastName(limit) === 'require_POST' ? 'POST' : 'GET']).map((method) => [
      method,
      decl,
    ]);
  }
  const members = actionsOf(scan, decl);
  const [mapping] = scan.values.of(view.args[0]);
  const answered = httpMethods.flatMap((method): [string, Decl | undefined][] => {
    const action = mapping ? scan.values.property(mapping, method.toLowerCase())[0] : undefined;
    const member = members.get(
      action?.is === 'text' ? action.parts[0].text : mapping?.is === 'decl' ? '' : method.toLowerCase(),
    );
    return member || action ? [[method, member ?? decl]] : [];
  });
  return answered.length > 0 ? answered : [['ANY', decl]];
}

/** What starts the names of a view set's routes: by default the model of its `queryset`. */
function basenameOf(registration: Call, members: Map<string, Decl>): string {
  let model = members.get('queryset')?.values.at(0);
  while (model?.target && model.name !== 'objects') model = model.target;
  return registration.strings(2, 'basename', 'base_name')[0] ?? lastName(model?.target).toLowerCase();
}

/** The path of the object that a nested router's resources belong to. */
function nestingOf(scan: Scan, router: Value | undefined, depth = 0): string {
  const made = router?.is === 'outside' ? callsAlong(scan, router).at(0) : undefined;
  if (!made?.name.startsWith('Nested') || depth > 4) return '';
  const [lookup = 'nested_1'] = made.strings(undefined, 'lookup');
  return `${nestingOf(scan, made.valuesAt(0)[0], depth + 1)}/${made.strings(1, 'parent_prefix')[0] ?? ''}/{${lookup}_pk}`;
}

function viewSetRoutes(call: Call): Detection[] {
  const { scan } = call;
  const view = [...call.valuesAt(1), ...call.option('viewset')].find(
    (value) => value.is === 'decl' && isClassLike(value.decl.kind),
  );
  const router = call.callee && routerId(call.callee);
  if (view?.is !== 'decl' || !router || !/Router/.test(call.path)) return [];
  const members = actionsOf(scan, view.decl);
  const lookup =
    ['lookup_url_kwarg', 'lookup_field'].flatMap((name) => scan.values.strings(members.get(name)?.values[0]))[0] ??
    'pk';
  const [prefix = ''] = call.strings(0, 'prefix');
  const route = (
    method: string,
    isDetail: boolean,
    tail: string,
    handler: Decl,
    site = scan.at(call.expr),
  ): Detection => {
    const path = [nestingOf(scan, call.callee), prefix, isDetail ? `{${lookup}}` : '', tail].join('/');
    const name = `${basenameOf(call, members)}-${tail ? handler.name.replaceAll('_', '-') : isDetail ? 'detail' : 'list'}`;
    return { type: 'route', method, path, router, name, ...site, handler: scan.symbolAround(handler) };
  };
  return [...members].flatMap(([name, member]) => {
    if (Object.hasOwn(actions, name)) return [route(...actions[name], '', member)];
    const decorator = decoratorNamed(member, /^(action|detail_route|list_route)$/);
    if (!decorator) return [];
    const action = new Call(scan, decorator);
    const detail = decorator.args.find((arg) => arg.name === 'detail')?.target;
    const isDetail = detail
      ? scan.textOf(member.file).startsWith('True', detail.at)
      : lastName(decorator) === 'detail_route';
    const methods = action.methodsIn([...action.option('methods'), ...action.valuesAt(0)]);
    return (methods.length > 0 ? methods : ['GET']).map((method) =>
      route(method, isDetail, action.strings(undefined, 'url_path')[0] ?? name, member, scan.at(decorator)),
    );
  });
}
