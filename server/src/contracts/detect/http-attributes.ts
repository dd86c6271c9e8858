import { decoratorNamed, enclosing, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import { typeNamesIn } from '../../resolve/values/variables';
import { applicationRouter, type Detection } from '../detections';
import { siteAt } from '../model';
import { lineFinder } from '../specs/spec';
import { Call } from './call';
import { declId, type Scan } from './scan';

// Annotations that declare routes without a controller's mapped methods.

/** What Spring Data REST makes of a repository. */
export function repositoryRoutes(scan: Scan, type: Decl): Detection[] {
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

const rustAttribute = /^(get|post|put|patch|delete|head|options|route)$/;
const returnsRoutes = (decl: Decl): boolean => typeNamesIn(decl.type).join() === 'Vec,Route';

/** The handlers, and the functions that list handlers, which these expressions name. */
export function routeSourcesAmong(scan: Scan, exprs: readonly Expr[]): string[] {
  const named = exprs.filter(({ kind, decl }) => (kind === 'name' || kind === 'member') && !decl);
  return named.flatMap((expr) => {
    const decl = scan.values.evaluation.resolve(expr)?.members.at(0)?.decl;
    if (!decl || !(returnsRoutes(decl) || decoratorNamed(decl, rustAttribute))) return [];
    scan.values.reads.files.add(decl.file.path);
    return declId(decl);
  });
}

/** A function that returns Rocket's routes is a router of all those that it names. */
export function routeLists(scan: Scan, decl: Decl): Detection[] {
  if (!returnsRoutes(decl)) return [];
  const inside = scan.facts.exprs.filter(({ owner }) => enclosing(owner, (one) => one === decl));
  return routeSourcesAmong(scan, inside).map((child) => ({ type: 'mount', child, parent: declId(decl), prefix: '' }));
}

/** Actix's and Rocket's attributes. The function is what `service` and `mount` are given. */
export function rustRoutes(scan: Scan, decl: Decl): Detection[] {
  return decl.decorators.flatMap((attribute) => {
    const name = lastName(attribute);
    if (!rustAttribute.test(name)) return [];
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
export function routesInComments(scan: Scan, method: Decl): Detection[] {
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
