import { isCallable, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf } from '../../languages/kit/types';
import type { ProvidedEdge, Provider } from './framework';
import { register, registered } from './registrations';

export interface MessageTable {
  /** Keeps these handlers apart from those of other tables. */
  registry: string;
  /** `class`: a handler takes the instances of a class and of its subclasses. `object`: it listens to one object. */
  selectedBy: 'class' | 'exact class' | 'object';
  /** A file's handlers, each with the expression that names its class or object. */
  handlers(facts: FileFacts): Iterable<[message: Expr, handler: Decl | Expr]>;
  /** The message that a call sends, if it sends one. */
  sent(call: Expr): Expr | undefined;
}

/** Sending a message calls its handlers. */
export function messages(table: MessageTable): Provider {
  const { registry, selectedBy } = table;
  const named = (expr: Expr | undefined, ev: Evaluation): Decl | undefined =>
    expr && ev.resolve(expr)?.members.at(0)?.decl;
  const selectorsOf = (message: Expr, ev: Evaluation): Decl[] =>
    selectedBy === 'object'
      ? [named(message, ev) ?? []].flat()
      : alternativesOf(ev.bound(ev.asInstance(ev.typeOf(message))))
          .flatMap((type) => (type.is === 'instance' && selectedBy === 'class' ? ev.ancestry(type) : type))
          .flatMap((type) => (type.is === 'instance' && !ev.isStandard(type.decl) ? type.decl : []));
  return {
    declare(facts) {
      for (const [message, handler] of [...table.handlers(facts)])
        register(registry, lastName(message), handler, message);
    },
    *edges(facts, ev): Iterable<ProvidedEdge> {
      for (const call of facts.exprs) {
        const message = call.kind === 'call' ? table.sent(call) : undefined;
        if (!message || !call.target) continue;
        for (const selector of selectorsOf(message, ev)) {
          for (const { subject, value } of registered(registry, selector.name, ev)) {
            const to = named(subject, ev) === selector ? named(value, ev) : undefined;
            if (to && isCallable(to.kind)) yield { kind: 'calls', site: call.target, to };
          }
        }
      }
    },
  };
}
