import { decoratorNamed, enclosing, isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import { typeNamesIn } from '../../resolve/values/variables';
import { httpMethods, joinPaths } from '../addresses';
import { applicationRouter, partialRouter, type Detection, type Route } from '../detections';
import { Call } from './call';
import { routePath, routeTexts } from './routers';
import { declId, namedFunctionAround, type Detector, type Scan } from './scan';

// Routes whose prefixes come from the blocks around them.

export const verb = /^(get|post|put|patch|delete|head|options)$/i;

/** The calls whose blocks hold an expression, outermost first. */
export function blocksAround(scan: Scan, expr: Expr): Call[] {
  const block = enclosing(expr.owner, (decl) => isCallable(decl.kind));
  const call = block?.name === '' ? block.expr?.parent : undefined;
  return call?.kind === 'call' ? [...blocksAround(scan, call), new Call(scan, call)] : [];
}

export const written = (call: Call): string => lastName(call.expr);
export const blockOf = (call: Call): Decl | undefined =>
  call.expr.args.at(-1)?.kind === 'decl' ? call.expr.args.at(-1)?.decl : undefined;
export const callsIn = (scan: Scan): Call[] =>
  scan.facts.exprs.filter((expr) => expr.kind === 'call').map((expr) => new Call(scan, expr));
export const isBare = (call: Call): boolean => call.expr.target?.kind !== 'member';
const pathsOf = (call: Call): string[] =>
  call.positional.length > (blockOf(call) ? 1 : 0)
    ? routeTexts(call, 0).flatMap((text) => routePath(text) ?? [])
    : [''];

export function route(call: Call, method: string, path: string, router: string, handler?: Decl): Route {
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
  languages: ['java'],
  prefilter: /\bRouterFunctions?\b/,
  inFile(scan) {
    const pathIn = (predicate: Expr | undefined): string =>
      predicate?.kind === 'call' && /^(path|and)$/.test(lastName(predicate))
        ? pathIn(predicate.target?.target) || pathIn(predicate.args[0])
        : (scan.values.strings(predicate)[0] ?? '');
    const prefixAround = (expr: Expr): string => {
      const outer = expr.parent ?? expr.owner.expr;
      if (!outer) return '';
      const isInside =
        outer.kind === 'call' && outer.args.indexOf(expr) > 0 && /^(nest|andNest|path)$/.test(lastName(outer));
      return `${prefixAround(outer)}/${isInside ? pathIn(outer.args[0]) : ''}`;
    };
    // Only a bean is served as it is. What another method returns is put somewhere by its caller.
    const routerOf = (method: Decl | undefined): string =>
      !method || decoratorNamed(method, /^Bean$/) ? applicationRouter(scan.service) : partialRouter(declId(method));
    return callsIn(scan).flatMap((call): Detection[] => {
      const { expr, positional } = call;
      const router = routerOf(namedFunctionAround(expr.owner));
      if (!httpMethods.includes(written(call))) {
        const callee = scan.callsOwnCode(expr)
          ? scan.values.evaluation.resolve(expr.target as Expr)?.members[0]?.decl
          : undefined;
        const isRouter =
          callee && typeNamesIn(callee.type)[0] === 'RouterFunction' && !decoratorNamed(callee, /^Bean$/);
        const prefix = isRouter ? joinPaths(prefixAround(expr)) : '/';
        return prefix === '/' ? [] : [{ type: 'mount', child: routerOf(callee), parent: router, prefix }];
      }
      let whole = expr;
      while (whole.parent?.target === whole && positional.length === 1) whole = whole.parent;
      const args = positional.length > 1 ? positional.slice(1) : (whole.parent?.args.slice(-1) ?? []);
      const handler = args
        .map((arg) => scan.values.of(arg).filter(({ is }) => is === 'decl'))
        .map((values) => scan.functionIn(values))
        .find(Boolean);
      return call
        .strings(0)
        .map((path) => route(call, written(call), `${prefixAround(expr)}/${path}`, router, handler));
    });
  },
};

/** Sinatra and Grape. */
export const rackRoutes: Detector = {
  kind: 'http',
  languages: ['ruby'],
  prefilter: /^[ \t]*(get|post|put|patch|delete)[ (]+['"]\/.{0,200}(\bdo\b|\{)|Grape::API/m,
  inFile: (scan) => (isRailsRoutes(scan) ? [] : callsIn(scan).filter(isBare).flatMap(sinatraRoutes)),
};

export const isRailsRoutes = ({ key }: Scan): boolean => /\/config\/routes(\/.*)?\.rb$/.test(key);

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
