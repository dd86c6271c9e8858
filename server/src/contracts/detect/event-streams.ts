import { lastName, type Expr } from '../../facts/facts';
import { spell, textOf, type Text } from '../../resolve/values/model';
import type { Detection } from '../detections';
import type { Call } from './call';
import type { Detector, Scan } from './scan';

// The named events of server-sent events. The request for the stream is an ordinary one.

const source = /EventSource|^(sse\.js|eventsource)#/;
const sourceName = /(^|\s)_?(\w*[eE]v(en)?tSource|es|sse\w*|source|stream)(Ref)?(\s|$)/;
/** A browser fires these itself, and `message` for an event without a name. */
const unnamed = /^(open|error|message)$/;

/** The name of a call, what its library's path holds, and where it takes the event's name. */
const senders: [call: RegExp, library: RegExp, position: number | undefined, ...options: string[]][] = [
  [/^name$/, /SseEmitter|SseEventBuilder|newEventBuilder|OutboundSseEvent|\bevent\(\)\.name/, 0],
  [/^event$/, /ServerSentEvent|sse.*Event/, 0],
  [/^SSEvent$/, /^/, 0],
  [/^(writeSSE|ServerSentEvent|StreamedEvent)$/, /^/, undefined, 'event'],
  [/^Event$/, /\/sse\b/, undefined, 'Event'],
  [/^SseItem$/, /^/, 1, 'eventType'],
];

export const eventStreams: Detector = {
  kind: 'ws',
  prefilter:
    /EventSource|SseEmitter|ServerSentEvent|SseEvent|SSEvent|writeSSE|SseItem|StreamedEvent|\/sse\b|(["'`]|\\n)event: ?[\w$%{"'`]/,
  calls: new RegExp(
    [/^(addEventListener|useEventSource)$/, ...senders.map(([call]) => call)].map((one) => one.source).join('|'),
  ),
  inCall(call) {
    const name = lastName(call.expr);
    if (name === 'addEventListener') return listener(call);
    if (name === 'useEventSource')
      return call.scan.named('ws', 'consumer', call.texts(1), call.expr, { protocol: 'sse', side: 'client' });
    const sender = senders.find(([calls, library]) => calls.test(name) && call.callee && library.test(call.path));
    if (!sender) return [];
    const [, , position, ...options] = sender;
    return events(call.scan, call.texts(position, ...options), call.expr);
  },
  inFile: (scan) =>
    scan.facts.exprs.flatMap((expr) =>
      expr.kind === 'string' && /(^|\n|\\n)event: ?/.test(expr.name) ? framesAt(scan, expr) : [],
    ),
};

const events = (scan: Scan, names: Text[], at: Expr): Detection[] =>
  scan.named(
    'ws',
    'provider',
    names.filter((name) => !unnamed.test(spell(name))),
    at,
    { protocol: 'sse', side: 'server' },
  );

function listener(call: Call): Detection[] {
  const { scan } = call;
  const isTraced = call.callees.some(({ path }) => source.test(path));
  if (!isTraced && !(sourceName.test(call.receiverNames) && call.isUntraced)) return [];
  const names = call.texts(0).filter((name) => !unnamed.test(spell(name)));
  const handler = scan.handlerIn(call.positional.at(1));
  return scan.named('ws', 'consumer', names, call.expr, {
    protocol: 'sse',
    side: 'client',
    handler,
    isTentative: !isTraced,
  });
}

/** A frame that is written by hand, as `event: ${name}\ndata: …`. */
function framesAt(scan: Scan, start: Expr): Detection[] {
  let whole = start;
  while (whole.parent?.kind === 'template' || whole.parent?.kind === 'operator') whole = whole.parent;
  // With a format, the name is one of the arguments after it.
  const call = whole.parent?.kind === 'call' && /event: ?%[sv]/.test(start.name) ? whole.parent : undefined;
  const written = (): Text[] =>
    call
      ? scan.values
          .texts(call.args[call.args.indexOf(whole) + start.name.split('event:')[0].split('%').length] ?? start)
          .map(({ parts }) => ({ is: 'text', parts: [{ text: 'event: ' }, ...parts, { text: '\n' }] }))
      : scan.values.texts(whole);
  const nameIn = (frame: Text): Text[] => {
    const name = /event: ?([\w.:{}-]+)(\r?\n|\\[rn])/.exec(spell(frame))?.[1];
    const part = frame.parts.find(({ text, hole }) => text === name || `{${hole}}` === name);
    return part ? [{ is: 'text', parts: [part] }] : name && !name.includes('{') ? [textOf(name)] : [];
  };
  if (!scan.textOf().includes('data:')) return [];
  return scan.acrossCallers(whole, () => events(scan, written().flatMap(nameIn), start), false);
}
