import { isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import { stepsOf, type Value } from '../../resolve/values/model';
import { calleeOf } from '../../resolve/values/usage';
import type { Detection } from '../detections';
import { Call } from './call';
import { declId, exprId, type Detector, type Scan } from './scan';

const library = /^@trpc\//;
const methodOfKind: Record<string, string> = { query: 'GET', subscription: 'GET', mutation: 'POST' };
const reads =
  /^(query|subscribe|use(Suspense|Prefetch)?(Infinite)?Query|useSubscription|(query|infiniteQuery|subscription)Options|(pre)?fetch(Infinite)?|ensureData)$/;
const writes = /^(mutate|useMutation|mutationOptions)$/;
/** These use the cache of a procedure's results, and do not run it. */
const onlyNames = /^(invalidate|refetch|cancel|reset|[gs]et\w*Data|\w+(Key|Filter)|[gs]etMutationDefaults|isMutating)$/;
const clientName = /^(api|\w*trpc\w*|\w*caller\w*)$/i;
const adapter =
  /^(fetchRequestHandler|trpcServer|createExpressMiddleware|createHTTPServer|createHTTPHandler|register)$/;

export const trpc: Detector = {
  kind: 'http',
  languages: ['typescript'],
  libraries: library,
  prefilter:
    /trpc|procedure\b|router\(\{|mergeRouters|\w\.(useQuery|useMutation|queryOptions|mutationOptions)\(|\b(api|caller)\.\w{1,60}\.\w{1,60}\(/i,
  inFile(scan) {
    if (!/trpc/i.test(scan.textOf()) && !scan.workspace.dependsOn(scan.service, /trpc/i)) return [];
    const hasCallers = /caller/i.test(scan.textOf());
    return [
      ...scan.facts.decls.flatMap((decl) =>
        decl.kind === 'object' && isRouter(scan, decl) ? entriesOf(scan, decl) : [],
      ),
      ...scan.facts.exprs.flatMap((expr) => {
        if (expr.kind !== 'call') return [];
        const [call, name] = [new Call(scan, expr), lastName(expr)];
        if (name === 'mergeRouters') return expr.args.flatMap((arg) => nested(scan, exprId(expr), '', arg));
        return adapter.test(name) ? endpointOf(call) : callOf(call, hasCallers);
      }),
    ];
  },
};

function isChainFromProcedure(value: Expr | undefined): boolean {
  if (value?.kind !== 'call' || !Object.hasOwn(methodOfKind, lastName(value))) return false;
  for (let step = value.target; step; step = step.target) if (/procedure$/i.test(step.name)) return true;
  return false;
}

/** An object that is given to `router(…)`, or that holds procedures or is held by such an object. */
function isRouter(scan: Scan, object: Decl): boolean {
  const { parent: call, holder } = object.expr ?? {};
  if (call?.kind === 'call' && /router$/i.test(lastName(call)) && library.test(new Call(scan, call).path)) return true;
  return (
    object.children.some(({ values }) => isChainFromProcedure(values[0])) ||
    (holder?.parent?.kind === 'object' && isRouter(scan, holder.parent))
  );
}

function entriesOf(scan: Scan, object: Decl): Detection[] {
  const router = declId(object);
  const entries = object.children.flatMap((field): Detection[] => {
    if (field.name === '' || field.values.length === 0 || isCallable(field.kind)) return [];
    const made = scan.values
      .of(field.values[0])
      .find((value) => value.is === 'outside' && value.call && Object.hasOwn(methodOfKind, value.name));
    if (made?.is !== 'outside' || !(library.test(made.path) || isChainFromProcedure(made.call)))
      return nested(scan, router, field.name, field.values[0]);
    const located = scan.atDecl(field);
    const handler = scan.handlerIn(made.call?.args[0]) ?? located.handler;
    return [{ type: 'procedure', router, name: field.name, method: methodOfKind[made.name], ...located, handler }];
  });
  return [...entries, ...object.bases.flatMap((base) => nested(scan, router, '', base))];
}

function routerIdOf(scan: Scan, value: Value): string[] {
  if (value.is === 'decl' && value.decl.kind === 'object') return [declId(value.decl)];
  if (value.is !== 'outside' || !value.call) return [];
  if (lastName(value.call) === 'mergeRouters') return [exprId(value.call)];
  const [given] = /router$/i.test(lastName(value.call)) ? scan.values.of(value.call.args[0], value.frame) : [];
  return given?.is === 'decl' ? routerIdOf(scan, given) : [];
}

/** What is neither a procedure nor a known router may be either, so it is kept as a router without an id. */
function nested(scan: Scan, parent: string, name: string, given: Expr): Detection[] {
  const children = scan.values.of(given).flatMap((value) => routerIdOf(scan, value));
  return (children.length > 0 ? children : ['']).map((child) => ({ type: 'subrouter', parent, name, child }));
}

/** The path at which an adapter serves a router. */
function endpointOf(call: Call): Detection[] {
  const { scan, expr } = call;
  const options = [...call.valuesAt(0), ...call.option('trpcOptions')];
  const routers = options
    .flatMap((one) => scan.values.property(one, 'router'))
    .flatMap((value) => routerIdOf(scan, value));
  if (routers.length === 0) return [];
  const mounted = lastName(expr.parent) === 'use' ? scan.values.strings(expr.parent?.args[0]) : [];
  const standalone = lastName(expr).startsWith('createHTTP') ? ['/'] : [];
  const [path] = [...call.strings(undefined, 'endpoint', 'prefix', 'basePath'), ...mounted, ...standalone];
  return path === undefined
    ? []
    : routers.map((child) => ({ type: 'subrouter', parent: '', name: path.replace(/\/?\*$/, ''), child }));
}

function callOf(call: Call, hasCallers: boolean): Detection[] {
  const written: Expr[] = [];
  for (let step = calleeOf(call.expr); step?.kind === 'member' || step?.kind === 'name'; step = step.target)
    written.unshift(step);
  const last = written.at(-1)?.name ?? '';
  if (written.length < 2 || onlyNames.test(last)) return [];
  const method = reads.test(last) ? 'GET' : writes.test(last) ? 'POST' : undefined;
  const root = written.findLastIndex(({ name }, i) => clientName.test(name) && i < written.length - 1);
  if (!method && root < 0 && !hasCallers) return [];
  const steps = call.callee ? stepsOf(call.callee) : [];
  const made = steps.findLastIndex((step) => step.call);
  // What a hook or a call of a procedure gives is no client.
  const isClient = /^(create\w+|useTRPC\w*|use(Utils|Context)|TRPC\w*)$/.test(steps[made]?.name ?? '');
  const isTraced = library.test(call.path) && isClient && (method !== undefined || /Caller/.test(call.path));
  if (!isTraced && (!call.callee || (root < 0 && written.length < 4))) return [];
  const names = (isTraced ? steps.slice(made + 1) : written.slice(Math.max(root, 0) + 1)).map(({ name }) => name);
  // A caller on the server names no verb after the procedure.
  const hasVerb = method !== undefined && !(isTraced && /Caller/.test(call.path) && !/Hydration/.test(call.path));
  const path = (hasVerb ? names.slice(0, -1) : names).join('.').replace(/^(trpc|client)\./, '');
  const site = written.at(hasVerb ? -2 : -1) as Expr;
  return path === ''
    ? []
    : [
        {
          type: 'procedureCall',
          path,
          method: hasVerb ? method : undefined,
          isTentative: !isTraced,
          ...call.scan.at(site),
        },
      ];
}
