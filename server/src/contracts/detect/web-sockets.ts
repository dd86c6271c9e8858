import { isCallable, lastName, type Decl, type Expr } from '../../facts/facts';
import { isKnown, spell, suppliedBy, type Text, type Value } from '../../resolve/values/model';
import { calleeOf } from '../../resolve/values/usage';
import type { Detection, Named } from '../detections';
import { namedId } from '../model';
import { Call } from './call';
import type { Detector, Scan } from './scan';
import { discriminators, filledBy, givenParameters, MessageFlow } from './socket-payloads';

// A raw WebSocket has no events. Its messages are told apart by a property such as `type`, which one end sets and the
// other switches on.

const library = /web_?socket|^(ws|sockjs[\w-]*|partysocket)#|\/gws#/i;
const mention = /web_?socket|["']ws["']|\/gws"/i;
const socketName = /(^|[\s_$#])(ws|wss|\w*[sS]ocket|sock|conn(ection)?|client|peer|session)(Ref)?(\s|$)/;
const opening =
  /^((Reconnecting)?WebSocket|useWebSocket|webSocket|Dial|DialContext|connect|create_connection|WebSocketApp)$/;
const sending = /send|broadcast|write/i;
const reading = /^(receive(_\w+)?|recv|iter_\w+|Read(Message|JSON)?)$/;
/** The methods that frameworks call with each message. */
const callback = /^([oO]nMessage|on_message|on_receive|receive(_json)?|handleTextMessage|webSocketMessage)$/;
const serializer =
  /^(stringify|dumps|Marshal|Serialize\w*|writeValueAsString|toJson|jsonEncode|encode|GetBytes|TextMessage)$/;

export const webSockets: Detector = {
  kind: 'ws',
  libraries: library,
  prefilter:
    /web_?socket|\b(ws|socket)[?!]?\.(send|on\(|onmessage)|(send|broadcast|write)\w{0,30}\([^;()]{0,120}?(\([^;()]{0,120}?)?\b(type|event|action)["']?\s*[:=]/i,
  calls: new RegExp(`${opening.source}|${sending.source}`, 'i'),
  inCall: (call) =>
    opening.test(lastName(call.expr)) ? handshake(call) : sending.test(lastName(call.expr)) ? sent(call) : [],
  inFile: (scan) =>
    scan.facts.exprs
      .flatMap((expr) => heardAt(scan, expr))
      .concat(scan.facts.decls.flatMap((decl) => heardBy(scan, decl))),
};

/** Opening a socket is a request to its route. Many servers take it without one, so it counts only if one fits. */
function handshake(call: Call): Detection[] {
  if (!library.test(`${call.path} ${call.name}`)) return [];
  const position = /ctx|context|Background/i.test(lastName(call.positional[0])) ? 1 : 0;
  return call.texts(position, 'url').map((text) => ({
    type: 'request',
    method: 'GET',
    url: spell(text).replace(/^ws(s?):\/\//, 'http$1://'),
    doubt: 'client',
    ...call.scan.supplierOf(text, call.expr),
  }));
}

function isSocket(scan: Scan, receiver: Expr | undefined): boolean {
  const values = scan.values.of(receiver);
  const paths = values.flatMap((value) => (value.is === 'outside' ? value.path : []));
  if (paths.some((path) => library.test(path))) return true;
  if (!receiver || paths.length === 0 || paths.some((path) => /^[^?#]/.test(path) || /Worker|EventSource/.test(path)))
    return false;
  const names = [lastName(receiver), ...values.flatMap((value) => (value.is === 'outside' ? value.aliases : []))].join(
    ' ',
  );
  return /(^|\s)_?(ws|web_?socket)(\s|$)/i.test(names) || (socketName.test(names) && mention.test(scan.textOf()));
}

/** Which end of its sockets a file is at, if it is plainly at one. */
function sideOf(scan: Scan): Named['side'] {
  const text = scan.textOf();
  const opens =
    /new (Reconnecting)?WebSocket\(|useWebSocket|\.Dial(Context)?\(|websockets\.connect|ClientWebSocket|\.NewClient\(/.test(
      text,
    );
  const accepts = /WebSocketServer|\.Server\(|Upgrade|\.[aA]ccept\w*\(|websockets\.serve/.test(text);
  if (opens !== accepts) return opens ? 'client' : 'server';
  return opens || /\.[cm]?[jt]s$/.test(scan.key)
    ? undefined
    : /\.(.sx|vue|svelte|html)$/.test(scan.key)
      ? 'client'
      : 'server';
}

/** The objects among these values, also where they are serialised. */
function messagesIn(scan: Scan, values: readonly Value[], depth = 0): Value[] {
  return values.flatMap((value) => {
    if (value.is !== 'outside' || !value.call || !serializer.test(value.name) || depth > 2) return [value];
    const [inner = calleeOf(value.call)?.target] = value.call.args;
    return messagesIn(scan, scan.values.of(inner, value.frame), depth + 1).map((one) => suppliedBy(one, value.from));
  });
}

function sent(call: Call): Detection[] {
  const { scan, expr } = call;
  const receiver = calleeOf(expr)?.target;
  if (expr.args.length === 0 || /^(res|resp|response|reply|w)$/.test(lastName(receiver))) return [];
  const isCertain = /^(send|write)/i.test(lastName(expr)) && !scan.callsOwnCode(expr) && isSocket(scan, receiver);
  // The workspace's own function may hand a message to a socket by a queue, where no value can be followed.
  if (!isCertain && scan.libraryCalledBy(expr) !== undefined) return [];
  const read = (arg: Expr): [string, Text[]][] =>
    messagesIn(scan, scan.values.of(arg)).flatMap((message) => kindOf(scan, message));
  const kinds = expr.args.flatMap((arg) => (isCertain ? read(arg) : (scan.values.ifConstant(() => read(arg)) ?? [])));
  const side = isCertain ? sideOf(scan) : undefined;
  const found = kinds.flatMap(([key, names]) =>
    scan.named('ws', 'provider', names.filter(isKnown), expr, {
      protocol: 'raw',
      side,
      isTentative: !isCertain,
      group: `${scan.key} sends ${key}`,
    }),
  );
  // It stands in until a caller supplies the message.
  return found.length > 0 || !isCertain
    ? found
    : [{ type: 'unresolved', kind: 'ws', role: 'provider', written: '', ...scan.at(expr) }];
}

function kindOf({ values }: Scan, message: Value): [key: string, names: Text[]][] {
  for (const key of discriminators) {
    const given = [key, key[0].toUpperCase() + key.slice(1)].flatMap((name) => values.property(message, name));
    if (given.length > 0) return [[key, given.filter((value) => value.is === 'text')]];
  }
  return [];
}

/** A listener that is given to a socket, or a read from one. */
function heardAt(scan: Scan, expr: Expr): Detection[] {
  const { kind, target, args } = expr;
  const name = kind === 'call' || kind === 'assign' ? lastName(expr) : '';
  const isListener =
    kind === 'assign' ? name === 'onmessage' : /^(on|addEventListener)$/.test(name) && args[0]?.name === 'message';
  const isRead = kind === 'element' ? /^(ws|websocket)$/.test(lastName(target)) : kind === 'call' && reading.test(name);
  if ((!isListener && !isRead) || !isSocket(scan, kind === 'element' ? target : calleeOf(expr)?.target)) return [];
  const flow = new MessageFlow(scan);
  const listener = isListener ? scan.functionIn(scan.values.of(args.at(-1))) : undefined;
  const filled = isRead ? filledBy(expr) : undefined;
  const holder = isListener ? listener && givenParameters(listener).at(0) : (filled ?? expr);
  if (holder) flow.enter(holder, filled || /json/i.test(name) ? 'object' : 'text');
  return listened(scan, flow);
}

function heardBy(scan: Scan, decl: Decl): Detection[] {
  // `socket.onmessage = …` declares a method if the socket is a variable of the module.
  const isAssigned = decl.name === 'onmessage' && isSocket(scan, decl.parent?.values.at(0));
  if (!isAssigned && !(callback.test(decl.name) && mention.test(scan.textOf()))) return [];
  const isOption = decl.parent?.kind === 'object';
  if (/\.[cm]?[jt]sx?$/.test(scan.key) && !isOption && !isAssigned && decl.name !== 'webSocketMessage') return [];
  const listener = isCallable(decl.kind) ? decl : scan.functionIn(scan.values.of(decl.values[0]));
  const message = listener && givenParameters(listener).find(({ name }) => !socketName.test(name) && name !== '_');
  const flow = new MessageFlow(scan);
  if (message) flow.enter(message, decl.name.endsWith('json') ? 'object' : 'text');
  return listened(scan, flow);
}

const listened = (scan: Scan, flow: MessageFlow): Detection[] =>
  flow
    .cases()
    .filter(({ name }) => /^[a-z][\w:./-]*$/i.test(name))
    .map(({ name, key, ...located }) => ({
      type: 'named',
      id: namedId('ws', name),
      role: 'consumer',
      protocol: 'raw',
      side: sideOf(scan),
      group: `${scan.key} hears ${key}`,
      ...located,
    }));
