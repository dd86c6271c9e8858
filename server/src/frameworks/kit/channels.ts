import { addExpr } from '../../facts/create';
import { classAround, isCallable, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo } from '../../languages/kit/paths';
import { callsIn } from './calls';
import { constantText, declNamedBy } from './constants';
import type { ProvidedEdge, Provider } from './framework';
import { lambdaIn } from './handlers';
import { calleeOf } from './libraries';
import { inEffect, register, type Registration } from './registrations';

/** What a message is sent on or listened for. */
export interface Address {
  /** The emitter or queue, or whatever else says which one is meant, such as a decorator. */
  channel: Expr;
  /** The event's or job's name. */
  name?: Expr;
}

export interface ChannelTable<Channel> {
  /** Keeps these listeners apart from those of other tables. */
  registry: string;
  /** A file's listeners, as far as its own text shows. Namesakes drop out in `channelOf`. */
  listeners(facts: FileFacts): Iterable<Address & { handler: Decl | Expr | undefined }>;
  /** The names of the calls that send. */
  senders: string[];
  sent(call: Expr, callee: Expr, ev: Evaluation): Address[];
  /** Undefined for what is not one of the framework's channels. */
  channelOf(expr: Expr, ev: Evaluation): Channel | undefined;
  isSame(sender: Channel, listener: Channel, ev: Evaluation): boolean;
  /** Whether a listener takes a message. A name that is not given is empty, and one that is not known is undefined. */
  takes?(listened: string, sent: string | undefined, listener: Channel): boolean;
  /** Its listeners may be in another repository, and are few enough to offer each a job whose name is not known. */
  isQueue?: boolean;
}

/** The key of the listeners whose name is a pattern, a constant or missing. Every sender looks at these. */
const anyName = '*';

/** A message's name selects its handlers among those that listen to the same emitter or queue. */
export function channels<Channel>(table: ChannelTable<Channel>): Provider {
  const textOf = (name: Expr | undefined, ev: Evaluation): string | undefined => (name ? constantText(name, ev) : '');
  const takes = table.takes ?? ((listened, sent) => listened === sent);

  function reached(sender: Channel, sent: string | undefined, listeners: Registration[], ev: Evaluation): Decl[] {
    return listeners.flatMap(({ subject, value }) => {
      const [, channel, name] = subject?.args ?? [];
      const listened = textOf(name, ev);
      const mayTake = table.isQueue || listened === sent || listened?.includes('*');
      const listener = listened !== undefined && mayTake ? table.channelOf(channel, ev) : undefined;
      if (listened === undefined || listener === undefined) return [];
      return (takes(listened, sent, listener) && table.isSame(sender, listener, ev) && functionOf(value, ev)) || [];
    });
  }

  return {
    declare(facts) {
      for (const { channel, name, handler } of [...table.listeners(facts)]) {
        if (!handler) continue;
        const key = !table.isQueue && name?.kind === 'string' && !name.name.includes('*') ? name.name : anyName;
        register(table.registry, key, ('owner' in handler && lambdaIn(handler)) || handler, subjectOf(channel, name));
      }
    },
    *edges(facts, ev): Iterable<ProvidedEdge> {
      for (const call of callsIn(facts)) {
        const callee = calleeOf(call);
        if (callee?.kind !== 'member' || call.kind !== 'call' || !table.senders.includes(callee.name)) continue;
        for (const { channel, name } of table.sent(call, callee, ev)) {
          const sender = table.channelOf(channel, ev);
          if (sender === undefined) continue;
          const sent = textOf(name, ev);
          const keys = sent && sent !== anyName ? [sent, anyName] : [anyName];
          const all = [
            ...new Set(
              reached(
                sender,
                sent,
                keys.flatMap((key) => inEffect(table.registry, key, facts, ev)),
                ev,
              ),
            ),
          ];
          const own = all.filter(({ file }) => inOneRepo(file.path, facts.path));
          const site = siteOf(callee, sent === undefined ? undefined : name);
          for (const to of own.length === 0 && table.isQueue ? all : own) yield { kind: 'calls', site, to };
        }
      }
    },
  };
}

/** The class's name is there for the file's surface, which cannot otherwise tell one `this` from another. */
function subjectOf(channel: Expr, name: Expr | undefined): Expr {
  const { owner, line, at } = channel;
  const self = addExpr(owner, 'string', classAround(owner)?.name ?? '', line, at);
  return Object.assign(addExpr(owner, 'tuple', '', line, at), { args: [self, channel, ...(name ? [name] : [])] });
}

/** The edge sits at the message's name, or else at the parenthesis: the callee's own name means the library's method. */
function siteOf({ name, line, at, owner }: Expr, message: Expr | undefined): ProvidedEdge['site'] {
  return message?.name && message.kind !== 'call' ? message : { name: `${name}()`, line, at: at + name.length, owner };
}

/** The function that a listener names, binds or wraps. */
function functionOf(expr: Expr | undefined, ev: Evaluation, steps = 0): Decl | undefined {
  if (!expr || steps > 4) return undefined;
  if (expr.kind === 'cast') return functionOf(expr.target, ev, steps + 1);
  if (expr.kind === 'call')
    return functionOf(expr.target?.name === 'bind' ? expr.target.target : expr.args.at(-1), ev, steps + 1);
  const decl = declNamedBy(expr, ev);
  if (!decl || isCallable(decl.kind)) return decl;
  return decl.kind !== 'parameter' && decl.values.length === 1 ? functionOf(decl.values[0], ev, steps + 1) : undefined;
}
