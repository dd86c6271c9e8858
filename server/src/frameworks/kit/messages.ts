import { isCallable, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf, instance, type Instance, type Type } from '../../languages/kit/types';
import { callsIn } from './calls';
import type { ProvidedEdge, Provider } from './framework';
import { calleeOf } from './libraries';
import { register, registered } from './registrations';

export interface MessageTable {
  /** Keeps these handlers apart from those of other tables. */
  registry: string;
  /** `class`: a handler takes the instances of a class and of its subclasses. `object`: it listens to one object. */
  selectedBy: 'class' | 'exact class' | 'object';
  /** A file's handlers, each with the expression that names its class or object. */
  handlers(facts: FileFacts): Iterable<[message: Expr, handler: Decl | Expr]>;
  /** The message that a call sends, if it sends one. */
  sent(call: Expr, ev: Evaluation): Expr | undefined;
  /** Where each receiver has handlers of its own: whether this is one of the call's. */
  reaches?(call: Expr, handler: Decl, ev: Evaluation): boolean;
}

/** A handler of `Saved<Boat>` does not get a `Saved<Buoy>`. */
function differInArguments(sent: Instance, taken: Type, ev: Evaluation): boolean {
  if (taken.is !== 'instance') return false;
  return [...taken.env].some(([parameter, wanted]) => {
    const given = sent.env.get(parameter);
    if (given?.is !== 'instance' || wanted.is !== 'instance') return false;
    return !ev.ancestry(given).some((type) => type.is === 'instance' && type.decl === wanted.decl);
  });
}

/** Sending a message calls its handlers. */
export function messages(table: MessageTable): Provider {
  const { registry, selectedBy } = table;
  const named = (expr: Expr | undefined, ev: Evaluation): Decl | undefined =>
    expr && ev.resolve(expr)?.members.at(0)?.decl;
  const selectorsOf = (message: Expr, ev: Evaluation): Instance[] =>
    selectedBy === 'object'
      ? [named(message, ev) ?? []].flat().map((decl) => instance(decl))
      : alternativesOf(ev.bound(ev.asInstance(ev.typeOf(message))))
          .flatMap((type) => (type.is === 'instance' && selectedBy === 'class' ? ev.ancestry(type) : type))
          .flatMap((type) => (type.is === 'instance' && !ev.isStandard(type.decl) ? type : []));
  return {
    declare(facts) {
      for (const [message, handler] of [...table.handlers(facts)])
        register(registry, lastName(message), handler, message);
    },
    *edges(facts, ev): Iterable<ProvidedEdge> {
      for (const call of callsIn(facts)) {
        const message = call.kind === 'call' ? table.sent(call, ev) : undefined;
        const site = message && calleeOf(call);
        if (!message || !site) continue;
        const reached = new Set<Decl>();
        for (const selector of selectorsOf(message, ev)) {
          for (const { subject, value } of registered(registry, selector.decl.name, ev)) {
            if (named(subject, ev) !== selector.decl) continue;
            if (subject?.kind === 'apply' && differInArguments(selector, ev.typeNamedBy(subject), ev)) continue;
            const to = named(value, ev);
            if (to && isCallable(to.kind) && table.reaches?.(call, to, ev) !== false)
              reached.add(ev.languageOf(to.file).edgeTarget?.(to, value, ev) ?? to);
          }
        }
        for (const to of reached) yield { kind: 'calls', site, to };
      }
    },
  };
}
