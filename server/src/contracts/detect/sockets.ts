import { lastName } from '../../facts/facts';
import { isKnown, spell, stepsOf, textOf } from '../../resolve/values/model';
import type { Named } from '../detections';
import type { Call } from './call';
import { labelsAround } from './case-labels';
import type { Detector } from './scan';

const library = /socket[._-]?io|^#(window\.)?io(\(|$|\.(connect|on|emit|to|in|of|sockets)\b)/i;
const clientLibrary =
  /socket[._-]io[._-]client|ngx-socket-io|^#(window\.)?io\b|socketio#(Async|Simple)?Client|io\.socket\.client/i;
const socketName = /(^|\s)[_$]?(\w*[sS]ocket(Ref|IO|io)?|s?io|nsp)(\s|$)/;
const lifecycle =
  /^(connect(ion)?|connect_(error|timeout|failed)|disconnect(ing)?|reconnect(ing|_\w+)?|error|open|close|ping|pong|newListener|removeListener|\*)$/;

export const sockets: Detector = {
  kind: 'ws',
  libraries: library,
  prefilter:
    /([sS]ocket\w{0,40}|\bs?io)[?!]?\s*\.\s*(current[?!]?\.)?(on|once|emit|send|to|in|broadcast)\b|SubscribeMessage/,
  calls: /^(on|once|emit|emitWithAck|fromEvent|SubscribeMessage|OnEvent|Emit|addEventListener|sendEvent|send)$/,
  isTypical: (event) => !lifecycle.test(event),
  inCall(call) {
    const name = lastName(call.expr);
    const isTraced = name === 'SubscribeMessage' || call.callees.some(({ path }) => library.test(path));
    if (!isTraced && !isSocketByName(call)) return [];
    const sends = /emit|send/i.test(name);
    const given = name === 'send' ? [textOf('message')] : call.texts(name === 'OnEvent' ? 1 : 0, 'event');
    const switched =
      sends && call.expr.args[0] && !given.some(isKnown) ? labelsAround(call.scan, call.expr.args[0]) : [];
    const events = (switched.length > 0 ? switched.map(textOf) : given).filter(
      (event) => !lifecycle.test(spell(event)),
    );
    const handler = call.decorated
      ? call.scan.symbolAround(call.decorated)
      : sends
        ? undefined
        : call.scan.handlerIn(call.positional.at(-1));
    return call.scan.named('ws', sends ? 'provider' : 'consumer', events, call.expr, {
      handler,
      side: sideOf(call, isTraced),
    });
  },
  // python-socketio's `@sio.event` names the event after the function.
  inFile: (scan) =>
    scan.facts.decls.flatMap((decl) => {
      const decorator = decl.decorators.find((one) => lastName(one) === 'event');
      const path = scan.values.of(decorator).find((value) => value.is === 'outside')?.path ?? '';
      if (!decorator || !library.test(path) || lifecycle.test(decl.name)) return [];
      return scan.named('ws', 'consumer', [textOf(decl.name)], decorator, {
        handler: scan.symbolAround(decl),
        side: clientLibrary.test(path) ? 'client' : 'server',
      });
    }),
};

/** A socket that came through a context, a store or an untyped parameter, in a service that uses socket.io. */
function isSocketByName(call: Call): boolean {
  const { callee, scan } = call;
  if (
    !callee ||
    call.name === 'addEventListener' ||
    /^(node:)?(net|tls|dgram|https?|ws|events)#|WebSocket\b/.test(callee.path)
  )
    return false;
  const names = [call.receiverNames, ...stepsOf(callee).flatMap((step) => [step.name, ...step.aliases])].join(' ');
  return socketName.test(names) && scan.workspace.dependsOn(scan.service, /socket[._-]?io/i);
}

function sideOf(call: Call, isTraced: boolean): Named['side'] {
  if (isTraced) return clientLibrary.test(call.path) ? 'client' : 'server';
  const uses = (pattern: RegExp): boolean => call.scan.workspace.dependsOn(call.scan.service, pattern);
  const [server, client] = [uses(/"socket\.io"/), uses(/"socket\.io-client"/)];
  if (/\.(to|in)\(\)|broadcast|sockets/.test(call.path)) return 'server';
  return /\.(jsx|tsx|vue|svelte|html)$/.test(call.scan.key)
    ? 'client'
    : server === client
      ? undefined
      : server
        ? 'server'
        : 'client';
}
