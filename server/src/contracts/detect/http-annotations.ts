import {
  decoratorNamed,
  classAround,
  isCallable,
  isClassLike,
  lastName,
  type Decl,
  type Expr,
} from '../../facts/facts';
import { isHole, spell, type Text } from '../../resolve/values/model';
import { httpMethods, methodNamedBy, underBase } from '../addresses';
import { applicationRouter, type Detection, type Located } from '../detections';
import { siteAt } from '../model';
import { lineFinder } from '../specs/spec';
import { Call } from './call';
import { expand } from './conventions';
import { routePath } from './routers';
import { declId, type Detector, type Scan } from './scan';

// Routes, and declarative clients, that are annotations on a class and its methods.

const verb = '(Get|Post|Put|Patch|Delete|Head|Options)';
const verbAnnotation = new RegExp(
  `^(${verb}(Mapping|Exchange)?|Http${verb}(Attribute)?|All|${httpMethods.join('|')})$`,
);
const pathAnnotation = /^(RequestMapping|HttpExchange|Path|Route|RoutePrefix|Controller|JsonController|RequestLine)$/;
const clientAnnotation = /^(FeignClient|RegisterRestClient|Client|HttpExchange)$/;
const pathArguments = ['value', 'path', 'uri', 'url', 'template'];

export const httpAnnotations: Detector = {
  kind: 'http',
  prefilter: new RegExp(
    `@(${verb}|Request)(Mapping|Exchange|Line)|@RepositoryRestResource|@ApplicationPath|@(${verb}|All|Route|Path|${httpMethods.join('|')})\\b|\\[(Http${verb}|Route)\\b|\\[${verb}\\("|#\\[(\\w+::)?(get|post|put|patch|delete|route)\\(`,
  ),
  inFile(scan) {
    const methods = scan.facts.decls.filter((decl) => isCallable(decl.kind) && decl.name !== '');
    if (scan.facts.dialect === 'rust') return methods.flatMap((decl) => rustRoutes(scan, decl));
    if (scan.facts.dialect === 'python') return [];
    const docRoutes = scan.facts.dialect === 'php' ? methods.flatMap((decl) => routesInComments(scan, decl)) : [];
    return [
      ...docRoutes,
      ...scan.facts.decls.flatMap((decl) => [...repositoryRoutes(scan, decl), ...applicationPath(scan, decl)]),
      ...methods.filter((decl) => decl.decorators.length > 0).flatMap((decl) => annotated(scan, decl)),
    ];
  },
};

/** The paths in an annotation, with `${property}` placeholders filled. */
function pathsIn(scan: Scan, annotation: Expr | undefined, names = pathArguments, position: number | null = 0): Text[] {
  if (!annotation) return [];
  const call = new Call(scan, annotation);
  const isOptions = call.valuesAt(0).some((value) => value.is === 'decl');
  return call.texts(isOptions || position === null ? undefined : position, ...names).map((text) => ({
    is: 'text',
    parts: text.parts.flatMap((part) =>
      isHole(part) ? part : part.text === '' ? part : expand(scan.values, part.text, annotation).parts,
    ),
  }));
}

/** The class's own annotation, or else a base's. */
function inherited(scan: Scan, type: Decl, name: RegExp, depth = 0): Expr | undefined {
  const own = type.decorators.find((one) => name.test(lastName(one)) && one.args.length > 0);
  if (own || depth > 3) return own;
  const bases = type.bases
    .flatMap((base) => scan.values.of(base))
    .flatMap((value) => ('decl' in value ? value.decl : []));
  return bases.map((base) => inherited(scan, base, name, depth + 1)).find(Boolean);
}

function annotated(scan: Scan, method: Decl): Detection[] {
  const type = classAround(method);
  const verbs = method.decorators.filter((decorator) => verbAnnotation.test(lastName(decorator)));
  const shared = method.decorators.filter((decorator) => pathAnnotation.test(lastName(decorator)));
  if (!type || (verbs.length === 0 && (shared.length === 0 || lastName(shared[0]) === 'Path'))) return [];
  const client = decoratorNamed(type, clientAnnotation);
  const isDeclarativeClient = (annotation: Expr): boolean => {
    const name = lastName(annotation);
    // Retrofit and Refit put the path in the verb's annotation, on an interface.
    const isRetrofit =
      type.kind === 'interface' &&
      annotation.args.length > 0 &&
      !/Mapping|^Http/.test(name) &&
      verbAnnotation.test(name);
    return client !== undefined || isRetrofit || /Exchange$|RequestLine/.test(name);
  };
  const typePaths = pathsIn(scan, inherited(scan, type, pathAnnotation));
  const handler = scan.symbolAround(method);
  return (verbs.length > 0 ? verbs : shared).flatMap((annotation) => {
    const call = new Call(scan, annotation);
    const own = pathsIn(scan, annotation);
    const paths = own.length > 0 ? own : shared.flatMap((one) => pathsIn(scan, one));
    const named = methodNamedBy(lastName(annotation));
    const listed = named ? [named] : call.methodsIn(call.option('method', 'methods'));
    const located: Located = { ...scan.at(own.length > 0 ? annotation : (shared[0] ?? annotation)), symbol: handler };
    const combined = combine(typePaths, paths, scan.facts.dialect === 'csharp');
    if (isDeclarativeClient(annotation)) return requests(scan, client, combined, listed[0] ?? 'GET', located);
    return combined.flatMap((text): Detection[] => {
      const path = routePath(text)
        ?.replace(/\[controller\]/gi, type.name.replace(/Controller$/, ''))
        .replace(/\[action\]/gi, method.name.replace(/Async$/, ''));
      if (path === undefined)
        return [{ type: 'unresolved', kind: 'http', role: 'provider', written: spell(text), ...located }];
      const route = { path, router: applicationRouter(scan.service), handler, ...located };
      if (scan.facts.dialect === 'csharp' && typePaths.length + paths.length === 0)
        route.path = `${type.name.replace(/Controller$/, '')}/${method.name}`;
      return (listed.length > 0 ? listed : ['ANY']).map((one) => ({ type: 'route', method: one, ...route }));
    });
  });
}

/** In ASP.NET, a method's path that starts at the root leaves the class's out. */
function combine(outer: readonly Text[], inner: readonly Text[], rootOverrides: boolean): Text[] {
  const orEmpty = (texts: readonly Text[]): readonly Text[] => (texts.length > 0 ? texts : [{ is: 'text', parts: [] }]);
  return orEmpty(inner).flatMap((tail): Text[] => {
    if (rootOverrides && /^~?\//.test(spell(tail)))
      return [{ is: 'text', parts: [{ text: spell(tail).replace(/^~/, '') }] }];
    return orEmpty(outer).map((head) => ({ is: 'text', parts: [...head.parts, { text: '/' }, ...tail.parts] }));
  });
}

function requests(scan: Scan, client: Expr | undefined, paths: Text[], method: string, located: Located): Detection[] {
  const first = (names: string[], position: number | null = null): string =>
    pathsIn(scan, client, names, position).map(spell)[0] ?? '';
  const isNamed = client !== undefined && lastName(client) !== 'HttpExchange';
  const [url, name] = isNamed ? [first(['url', 'baseUri']), first(['name', 'value', 'id', 'configKey'], 0)] : ['', ''];
  const host = (!url || url.startsWith('{')) && name ? (name.includes('/') ? name : `http://${name}`) : url;
  const base = (host || '{baseUrl}') + (isNamed ? `/${first(['path'])}` : '');
  return paths.map((text): Detection => {
    const [, verb, path] = /^\/?(?:([A-Z]+) )?(.*)$/s.exec(spell(text)) as RegExpExecArray;
    return { type: 'request', method: verb ?? method, url: underBase(base, path), ...located };
  });
}

const applicationPath = (scan: Scan, type: Decl): Detection[] =>
  pathsIn(scan, decoratorNamed(type, /^ApplicationPath$/)).map((path) => ({
    type: 'mount',
    child: applicationRouter(scan.service),
    parent: '',
    prefix: routePath(path) ?? '',
  }));

/** What Spring Data REST makes of a repository. */
function repositoryRoutes(scan: Scan, type: Decl): Detection[] {
  const annotation = decoratorNamed(type, /^RepositoryRestResource$/);
  if (!annotation || annotation.args.some(({ name }) => name === 'exported')) return [];
  const entity = lastName(type.bases[0]?.args[0]);
  const [path = `${entity.charAt(0).toLowerCase()}${entity.slice(1)}s`] = new Call(scan, annotation).strings(
    undefined,
    'path',
  );
  const shared = { type: 'route', router: applicationRouter(scan.service), origin: 'generated' } as const;
  return [
    ...['GET', 'POST'].map((method) => ({ ...shared, method, path, ...scan.atDecl(type) })),
    ...['GET', 'PUT', 'PATCH', 'DELETE'].map((method) => ({
      ...shared,
      method,
      path: `${path}/{id}`,
      ...scan.atDecl(type),
    })),
    ...type.children
      .filter(({ kind }) => kind === 'method')
      .map((query) => {
        const renamed = decoratorNamed(query, /^RestResource$/);
        const name = (renamed && new Call(scan, renamed).strings(undefined, 'path')[0]) ?? query.name;
        return { ...shared, method: 'GET', path: `${path}/search/${name}`, ...scan.atDecl(query) };
      }),
  ];
}

/** Actix's and Rocket's attributes. The function is what `service` and `mount` are given. */
function rustRoutes(scan: Scan, decl: Decl): Detection[] {
  return decl.decorators.flatMap((attribute) => {
    const name = lastName(attribute);
    if (!/^(get|post|put|patch|delete|head|options|route)$/.test(name)) return [];
    const call = new Call(scan, attribute);
    const listed = attribute.args.filter((arg) => arg.name === 'method').flatMap((arg) => scan.values.strings(arg));
    const located = { ...scan.at(attribute), handler: scan.symbolAround(decl) };
    return call.strings(0).flatMap((path) =>
      (name === 'route' ? listed : [name.toUpperCase()]).map((method): Detection => ({
        type: 'route',
        method,
        path,
        router: declId(decl),
        ...located,
      })),
    );
  });
}

/** Symfony's `@Route`, which older code writes in doc comments. */
function routesInComments(scan: Scan, method: Decl): Detection[] {
  const text = scan.textOf();
  const routesOf = (decl: Decl | undefined): RegExpExecArray[] =>
    decl ? [...text.slice(decl.docStart, decl.at).matchAll(/@Route\(((?:"[^"]*"|[^)"])*)\)/g)] : [];
  const pathOf = (route: RegExpExecArray | undefined): string =>
    /(?:^\s*|path\s*=\s*)"([^"]*)"/.exec(route?.[1] ?? '')?.[1] ?? '';
  const outer = routesOf(method.parent && isClassLike(method.parent.kind) ? method.parent : undefined).at(0);
  const invoked = method.name === '__invoke' && routesOf(method).length === 0 && outer;
  const symbol = scan.symbolAround(method);
  return (invoked ? [invoked] : routesOf(method)).flatMap((route) => {
    const listed = /methods\s*=\s*(\{[^}]*\}|"\w+")/.exec(route[1])?.[1].toUpperCase().match(/\w+/g) ?? ['ANY'];
    const site = siteAt(scan.key, invoked ? method.line : lineFinder(text)(method.docStart + route.index));
    const path = invoked ? pathOf(route) : `${pathOf(outer)}/${pathOf(route)}`;
    return listed.map((verb): Detection => ({
      type: 'route',
      method: verb,
      path,
      router: applicationRouter(scan.service),
      site,
      symbol,
      handler: symbol,
    }));
  });
}
