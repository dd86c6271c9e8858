import {
  decoratorNamed,
  Flag,
  has,
  parametersOf,
  isCallable,
  isClassLike,
  lastName,
  type Decl,
  type Expr,
} from '../../facts/facts';
import { instance } from '../../languages/kit/types';
import { groupBy } from '../../protocol/group-by';
import { typeNamesIn } from '../../resolve/values/variables';
import { isHole, spell, textOf, type Text } from '../../resolve/values/model';
import { httpMethods, methodNamedBy, underBase } from '../addresses';
import { applicationRouter, type Detection, type Located } from '../detections';
import { Call } from './call';
import { expand } from './conventions';
import { routePath } from './routers';
import { nestPlace } from './http-nest';
import type { Detector, Scan } from './scan';
import { repositoryRoutes, routeLists, routesInComments, rustRoutes } from './http-attributes';

// Routes, and declarative clients, that are annotations on a class and its methods.

const verb = '(Get|Post|Put|Patch|Delete|Head|Options)';
const verbAnnotation = new RegExp(
  `^(${verb}(Mapping|Exchange)?|Http${verb}(Attribute)?|All|Sse|AcceptVerbs|${httpMethods.join('|')})$`,
);
const pathAnnotation = /^(RequestMapping|HttpExchange|Path|Route|RoutePrefix|Controller|JsonController|RequestLine)$/;
const controllerAnnotation = /^((Rest|Json)?Controller|RequestMapping|Path)$/;
const clientAnnotation = /^(FeignClient|RegisterRestClient|Client|HttpExchange)$/;
const pathArguments = ['value', 'path', 'uri', 'url', 'template'];

export const httpAnnotations: Detector = {
  kind: 'http',
  prefilter: new RegExp(
    `@(${verb}|Request)(Mapping|Exchange|Line)|@(Rest)?Controller\\b|: \\w{0,60}Controller(Base)?\\b|-> Vec<(rocket::)?Route>|@RepositoryRestResource|@ApplicationPath|@(${verb}|All|Route|Path|${httpMethods.join('|')})\\b|\\[(Http${verb}|Route)\\b|\\[${verb}\\("|#\\[(\\w+::)?(get|post|put|patch|delete|route)\\(`,
  ),
  inFile(scan) {
    const methods = scan.facts.decls.filter((decl) => isCallable(decl.kind) && decl.name !== '');
    if (scan.facts.dialect === 'rust')
      return methods.flatMap((decl) => [...rustRoutes(scan, decl), ...routeLists(scan, decl)]);
    if (scan.facts.dialect === 'python') return [];
    const docRoutes = scan.facts.dialect === 'php' ? methods.flatMap((decl) => routesInComments(scan, decl)) : [];
    return [
      ...docRoutes,
      ...scan.facts.decls.flatMap((decl) => [...repositoryRoutes(scan, decl), ...applicationPath(scan, decl)]),
      ...scan.facts.decls.filter(({ kind }) => isClassLike(kind)).flatMap((type) => routesOfClass(scan, type)),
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

/** A class and its bases in the workspace, the nearest first. */
function ancestryOf(scan: Scan, type: Decl): Decl[] {
  const bases = scan.values.evaluation
    .ancestry(instance(type))
    .flatMap((base) => (base.is === 'instance' ? base.decl : []));
  const own = [...new Set([type, ...bases])].filter((decl) => !scan.values.isLibrary(decl));
  for (const { file } of own) scan.values.reads.files.add(file.path);
  return own;
}

const pathAnnotationsOf = (type: Decl): Expr[] =>
  type.decorators.filter((one) => pathAnnotation.test(lastName(one)) && one.args.length > 0);
const isMapped = (method: Decl): boolean =>
  method.decorators.some((one) => verbAnnotation.test(lastName(one)) || pathAnnotation.test(lastName(one)));

/** A method's annotation is served by each controller that inherits it, under that controller's path. */
function routesOfClass(scan: Scan, type: Decl): Detection[] {
  const methodsOf = (decl: Decl): Decl[] => decl.children.filter((one) => isCallable(one.kind) && one.name !== '');
  const isClient = (decl: Decl): boolean => decoratorNamed(decl, clientAnnotation) !== undefined;
  const isController = (decl: Decl): boolean =>
    decl.kind === 'class' &&
    (scan.facts.dialect === 'csharp'
      ? /Controller$/.test(decl.name) && !has(decl, Flag.Abstract)
      : decoratorNamed(decl, controllerAnnotation) !== undefined);
  const own = methodsOf(type);
  if (!isController(type) && !isClient(type)) {
    const isBase = (decl: Decl, depth = 0): boolean =>
      depth < 4 &&
      scan.values.usage.subtypesOf(decl).some((subtype) => isController(subtype) || isBase(subtype, depth + 1));
    return own.some(isMapped) && !isBase(type)
      ? own.filter(isMapped).flatMap((method) => annotated(scan, type, method, method))
      : [];
  }
  const inheritable = ancestryOf(scan, type).filter((decl) => decl === type || !isClient(decl));
  return [...groupBy(inheritable.flatMap(methodsOf), ({ name }) => name).values()].flatMap((namesakes) => {
    const mapped = namesakes.filter(isMapped);
    if (mapped.length === 0) return scan.facts.dialect === 'csharp' ? conventional(scan, type, namesakes[0]) : [];
    const nearest = mapped.filter(({ parent }) => parent === mapped[0].parent);
    const unmapped =
      scan.facts.dialect === 'csharp'
        ? namesakes.filter((one) => one.parent === type && !isMapped(one) && mapped[0].parent === type)
        : [];
    return [
      ...nearest.flatMap((method) =>
        annotated(scan, type, method, namesakes[0].parent === method.parent ? method : namesakes[0]),
      ),
      ...unmapped.flatMap((method) => conventional(scan, type, method)),
    ];
  });
}

/** In ASP.NET, a public method of a controller is an action without any attribute. */
function conventional(scan: Scan, type: Decl, method: Decl): Detection[] {
  const isAction =
    typeNamesIn(method.type).some((name) => /Result$/.test(name)) &&
    /\bpublic\b/.test(scan.textOf(method.file).slice(method.start, method.at)) &&
    !has(method, Flag.Static) &&
    !decoratorNamed(method, /^NonAction$/);
  const typePaths = isAction
    ? ancestryOf(scan, type)
        .map(pathAnnotationsOf)
        .find(({ length }) => length > 0)
    : [];
  const paths = typePaths?.flatMap((one) => pathsIn(scan, one)).map(spell) ?? conventionalPaths(type, method);
  return paths.map((path) => ({
    type: 'route',
    method: 'ANY',
    path: withTokens(scan, path, type, method),
    router: applicationRouter(scan.service),
    ...scan.atDecl(method),
  }));
}

function conventionalPaths(type: Decl, method: Decl): string[] {
  const start = `${decoratorNamed(type, /^Area$/) ? '[area]/' : ''}[controller]`;
  const id = parametersOf(method).some(({ name }) => name === 'id') ? '/{id?}' : '';
  return [method.name === 'Index' && !id ? start : `${start}/[action]${id}`];
}

function withTokens(scan: Scan, path: string, type: Decl, method: Decl): string {
  const given = (decl: Decl, name: RegExp): string | undefined =>
    scan.values.strings(decoratorNamed(decl, name)?.args[0])[0];
  return path
    .replace(/\[controller\]/gi, type.name.replace(/Controller$/, ''))
    .replace(/\[area\]/gi, () => given(type, /^Area$/) ?? '{area}')
    .replace(/\[action\]/gi, () => given(method, /^ActionName$/) ?? method.name.replace(/Async$/, ''));
}

/** The annotations are on `method`, which `type` has or inherits, and `implementation` runs. */
function annotated(scan: Scan, type: Decl, method: Decl, implementation: Decl): Detection[] {
  const verbs = method.decorators.filter((decorator) => verbAnnotation.test(lastName(decorator)));
  const shared = method.decorators.filter((decorator) => pathAnnotation.test(lastName(decorator)));
  if (verbs.length === 0 && (shared.length === 0 || lastName(shared[0]) === 'Path')) return [];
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
  const typeAnnotations =
    ancestryOf(scan, type)
      .map(pathAnnotationsOf)
      .find(({ length }) => length > 0) ?? [];
  const typePaths = typeAnnotations.flatMap((one) => pathsIn(scan, one));
  const handler = scan.symbolAround(implementation);
  return (verbs.length > 0 ? verbs : shared).flatMap((annotation) => {
    const call = new Call(scan, annotation);
    const isVerbList = lastName(annotation) === 'AcceptVerbs';
    const own = isVerbList ? pathsIn(scan, annotation, ['Route'], null) : pathsIn(scan, annotation);
    const paths = own.length > 0 ? own : shared.flatMap((one) => pathsIn(scan, one));
    const named = lastName(annotation) === 'Sse' ? 'GET' : methodNamedBy(lastName(annotation));
    const listed = named
      ? [named]
      : call.methodsIn(
          isVerbList ? call.positional.flatMap((_, i) => call.valuesAt(i)) : call.option('method', 'methods'),
        );
    const located: Located = { ...scan.at(own.length > 0 ? annotation : (shared[0] ?? annotation)), symbol: handler };
    const combined = combine(typePaths, paths, scan.facts.dialect === 'csharp');
    if (isDeclarativeClient(annotation)) return requests(scan, client, combined, listed[0] ?? 'GET', located);
    const router = applicationRouter(scan.service);
    const isConventional = scan.facts.dialect === 'csharp' && typePaths.length + paths.length === 0;
    return (isConventional ? conventionalPaths(type, method).map(textOf) : combined).flatMap((text): Detection[] => {
      const written = routePath(text) ?? (text.parts.length === 0 ? '' : undefined);
      if (written === undefined)
        return [{ type: 'unresolved', kind: 'http', role: 'provider', written: spell(text), ...located }];
      const route = {
        path: withTokens(scan, written, type, method),
        router,
        handler,
        ...nestPlace(scan, type, method),
        ...located,
      };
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
