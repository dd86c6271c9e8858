import { isClassLike, lastName, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { instance } from '../languages/kit/types';
import { methodCalls } from './kit/calls';
import { channels } from './kit/channels';
import { oneOrMany } from './kit/constants';
import type { Framework } from './kit/framework';
import { typeOfValue } from './kit/options';
import { externalTypesOf, isSameHolder, originOf } from './kit/origins';

// A socket has `on` and `emit` too, but its messages go to the other end. So an emitter must be of a known kind.
const library =
  /^((node:)?(events|stream)|eventemitter[23]|@nestjs\/event-emitter|mitt|nanoevents|emittery|(tiny|tiny-typed|typed|component)-emitter|strict-event-emitter(-types)?)(#|$)|^vue#(default)?\(\)$/;
const ownEmitter = /(Emitter|Bus|PubSub)$/;
const listens = /^(\$?on|\$?once|addListener|prependListener|prependOnceListener)$/;

interface Emitter {
  /** The variable or field that holds this very object. */
  object?: Decl;
  /** The workspace's class that it is an instance of. */
  type?: Decl;
  isThis?: boolean;
  /** The application's one emitter, which NestJS injects. */
  isInjected?: boolean;
}

const ancestorsOf = (type: Decl, ev: Evaluation): Decl[] =>
  ev.ancestry(instance(type)).flatMap((one) => (one.is === 'instance' ? one.decl : []));

function emitterOf(expr: Expr, ev: Evaluation): Emitter | undefined {
  if (expr.kind === 'call' && lastName(expr) === 'OnEvent') return { isInjected: true };
  while (expr.kind === 'call' && listens.test(lastName(expr)) && expr.target?.target) expr = expr.target.target;
  const known = ev.bound(typeOfValue(expr, ev));
  const type =
    known.is === 'instance' && isClassLike(known.decl.kind) && !ev.isStandard(known.decl) ? known.decl : undefined;
  const paths = externalTypesOf(expr, ev);
  const isOwn = type && paths.length === 0 && ancestorsOf(type, ev).some(({ name }) => ownEmitter.test(name));
  if (!isOwn && !paths.some((path) => library.test(path))) return undefined;
  const { holder, made } = originOf(expr, ev);
  if (made?.kind === 'this') return { type, isThis: true };
  if (!made && !type && /EventEmitter2$/.test(paths[0])) return { isInjected: true };
  // A parameter, or a field that is filled from outside, may hold any instance of its class.
  return { object: made || !type ? holder : undefined, type };
}

function isSame(a: Emitter, b: Emitter, ev: Evaluation): boolean {
  if (a.isInjected || b.isInjected) return a.isInjected === b.isInjected;
  if (a.object && b.object) return isSameHolder(a.object, b.object);
  const covers = (base: Emitter, { type }: Emitter): boolean =>
    base.type !== undefined &&
    type !== undefined &&
    (base.isThis || base.type.kind === 'interface' ? ancestorsOf(type, ev).includes(base.type) : base.type === type);
  return covers(a, b) || covers(b, a);
}

/** `*` stands for one part of a dotted name, and a last `**` for all the rest. mitt's lone `*` takes every event. */
function takes(listened: string, sent: string | undefined, { isInjected }: Emitter): boolean {
  if (listened === '**' || (listened === '*' && !isInjected)) return true;
  const [wanted, parts] = [listened.split('.'), sent?.split('.') ?? []];
  const isOpen = wanted.at(-1) === '**';
  const fixed = isOpen ? wanted.slice(0, -1) : wanted;
  const fits = isOpen ? parts.length >= fixed.length : parts.length === fixed.length;
  return fits && fixed.every((part, i) => part === '*' || part === parts[i]);
}

const events = channels<Emitter>({
  registry: 'emitted event',
  *listeners(facts) {
    for (const [{ args }, channel] of methodCalls(facts, listens))
      for (const name of oneOrMany(args[0])) yield { channel, name, handler: args.at(1) };
    for (const handler of facts.decls)
      for (const channel of handler.decorators)
        if (lastName(channel) === 'OnEvent')
          for (const name of oneOrMany(channel.args[0])) yield { channel, name, handler };
  },
  senders: ['emit', '$emit', 'emitAsync', 'emitSerial'],
  sent: ({ args }, { target }) => (target && args.length > 0 ? [{ channel: target, name: args[0] }] : []),
  channelOf: emitterOf,
  isSame,
  takes,
});

export const eventEmitters: Framework = { name: 'events', languages: ['typescript'], providers: [events] };
