import { decoratorNamed, Flag, has, lastName, type Decl, type Expr } from '../../facts/facts';
import { spell, textOf } from '../../resolve/values/model';
import { calleeOf } from '../../resolve/values/usage';
import { applicationRouter, type Detection } from '../detections';
import { namedId } from '../model';
import { Call } from './call';
import { routePath } from './routers';
import type { Detector, Scan } from './scan';

// A client invokes the methods of a hub, and the hub sends to the handlers that clients register by name.

const library = /signalr|HubConnection/i;
const connectionName = /(^|\s)[_$#]?(\w*[cC]onn(ection)?|\w*[hH]ub)(Ref)?(\s|$)/;
const listening = /^[oO]n$/;
const invoking = /^(invoke|send|stream|(Invoke|Send)(Core)?Async|StreamAs\w+)$/;
const audience = /^(All\w*|Caller|Others\w*|Clients?|Groups?|GroupExcept|Users?)$/;
/** The hub's connection calls these itself. */
const lifecycle = /^(On(Dis)?[cC]onnectedAsync|Dispose(Async)?)$/;

export const signalr: Detector = {
  kind: 'ws',
  libraries: library,
  prefilter:
    /signalr|Hub(Connection|Context)|(:|partial class)\s*\w{0,80}Hub(Base)?\b|MapHub<|\bClients\s*\.|(connection|hub)[?!]?\s*\.(on|invoke)\(/i,
  calls: new RegExp([listening, invoking, /^([wW]ithUrl|MapHub)$/].map(({ source }) => source).join('|')),
  inCall(call) {
    const { scan, expr } = call;
    const name = lastName(expr);
    if (name === 'MapHub') return hubRoutes(call);
    if (isToClients(expr))
      return scan.named('ws', 'provider', call.texts(0), expr, { protocol: 'signalr', side: 'server' });
    const isTraced = library.test(call.path) || (call.callee !== undefined && /HubConnection/.test(call.receiverNames));
    if (/^withUrl$/i.test(name))
      return (isTraced ? call.texts(0) : []).map((text) => ({
        type: 'request',
        method: 'GET',
        url: spell(text),
        doubt: 'client',
        ...scan.supplierOf(text, expr),
      }));
    if (!isTraced && !(call.isUntraced && connectionName.test(call.receiverNames))) return [];
    const listens = listening.test(name);
    return scan.named('ws', listens ? 'consumer' : 'provider', call.texts(0), expr, {
      protocol: 'signalr',
      side: 'client',
      handler: listens ? scan.handlerIn(call.positional.at(-1)) : undefined,
      isTentative: !isTraced,
    });
  },
  inFile: (scan) =>
    scan.facts.dialect === 'csharp'
      ? [
          ...scan.facts.decls.flatMap((decl) => hubMethods(scan, decl)),
          ...scan.facts.exprs.flatMap((expr) => typedSend(scan, expr)),
        ]
      : [],
};

/** `Clients.All.…(…)` or `Clients.Group(name).…(…)`, also through a local. */
function isToClients(call: Expr): boolean {
  const written = calleeOf(call)?.target;
  const receiver = written?.kind === 'name' ? written.decl?.values.at(0) : written;
  const chosen = receiver?.kind === 'call' ? calleeOf(receiver) : receiver;
  return (
    call.owner.file.dialect === 'csharp' &&
    chosen?.kind === 'member' &&
    audience.test(chosen.name) &&
    lastName(chosen.target) === 'Clients'
  );
}

/** A `Hub<IClient>` names the client's handler by a method of that interface. */
function typedSend(scan: Scan, call: Expr): Detection[] {
  if (call.kind !== 'call' || invoking.test(lastName(call)) || !isToClients(call) || !/Hub/.test(scan.textOf()))
    return [];
  return scan.named('ws', 'provider', [textOf(lastName(call))], call, { protocol: 'signalr', side: 'server' });
}

function isHub(scan: Scan, type: Decl, depth = 0): boolean {
  if (has(type, Flag.Partial) && type.bases.length === 0) return type.name.endsWith('Hub');
  const base = type.kind === 'class' ? type.bases.at(0) : undefined;
  if (!lastName(base).includes('Hub') || depth > 4) return false;
  const own = scan.values.of(base).find((value) => 'decl' in value);
  return own
    ? isHub(scan, own.decl, depth + 1)
    : /^(?!I[A-Z]).*Hub(Base)?$/.test(lastName(base)) && (lastName(base) === 'Hub' || scan.imports(library));
}

function hubMethods(scan: Scan, type: Decl): Detection[] {
  const isPublic = (method: Decl): boolean => /\bpublic\b/.test(scan.textOf().slice(method.start, method.at));
  return (isHub(scan, type) ? type.children : [])
    .filter((one) => one.kind === 'method' && !has(one, Flag.Static) && !lifecycle.test(one.name) && isPublic(one))
    .map((method) => {
      const [name = method.name] = scan.values.strings(decoratorNamed(method, /^HubMethodName$/)?.args[0]);
      return {
        type: 'named',
        id: namedId('ws', name),
        role: 'consumer',
        protocol: 'signalr',
        side: 'server',
        ...scan.atDecl(method),
      };
    });
}

function hubRoutes({ scan, expr }: Call): Detection[] {
  const hub = scan.values.of(expr.target?.args[0]).find((value) => 'decl' in value);
  return new Call(scan, expr)
    .texts(0)
    .flatMap((text) => routePath(text) ?? [])
    .map((path) => ({
      type: 'route',
      method: 'GET',
      path,
      router: applicationRouter(scan.service),
      ...scan.at(expr),
      handler: hub && scan.symbolAround(hub.decl),
    }));
}
