import { addExpr } from '../../facts/create';
import { childrenNamed, Flag, has, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Provider } from '../kit/framework';
import { handlers } from '../kit/handlers';
import { callsLibrary, classesOf, methodOf } from '../kit/handoffs';
import { messages } from '../kit/messages';
import { attributesOf, classExpr, entriesIn, itemsOf, memberExpr, propertyOf, takenBy } from '../kit/php-classes';
import { rowAt } from '../kit/queries';
import { register, registered } from '../kit/registrations';
import { recordAt, table } from './models';

// Events to their listeners, and a model's events to its observers.

/** `Listener::class`, `[Listener::class, 'method']`, `'Listener@method'` or `Listener::class . '@method'`. */
function methodsOf(listener: Expr | undefined): Expr[] {
  if (!listener || listener.kind === 'decl') return listener ? [listener] : [];
  const isPair = listener.kind === 'operator' || listener.name === '__Array';
  const [written, method] = isPair
    ? [listener.args.at(0), listener.args.at(1)?.name.replace('@', '')]
    : [listener, listener.name.split('@').at(1)];
  const type = written && classExpr(written, written.name.split('@')[0]);
  return type ? (method ? [method] : ['handle', '__invoke']).map((name) => memberExpr(type, name)) : [];
}

const isDispatcher = (expr: Expr | undefined): boolean => /^\$?(events?|(event)?dispatcher)$/i.test(lastName(expr));

function* listenersOfClass(type: Decl): Iterable<[Expr, Decl | Expr]> {
  for (const entry of entriesIn(propertyOf(type, 'listen'))) {
    const event = entry.args.at(0) ?? classExpr({ ...entry, kind: 'string' });
    for (const method of itemsOf(entry.target).flatMap(methodsOf)) yield [event, method];
  }
  // A subscriber returns its own methods by their events.
  for (const { args, target } of childrenNamed(type, 'subscribe').flatMap(({ values }) => values.flatMap(entriesIn)))
    for (const method of args.length > 0 && target ? childrenNamed(type, target.name) : []) yield [args[0], method];
  if (!/(^|\.)Listeners(\.|$)/.test(type.parent?.name || type.file.namespace)) return;
  for (const method of type.children.filter((one) => /^(handle|__invoke$)/.test(one.name) && !has(one, Flag.Private)))
    for (const event of takenBy(method)) yield [event, method];
}

function* listenersIn({ decls, exprs }: FileFacts): Iterable<[Expr, Decl | Expr]> {
  for (const type of decls.filter(({ kind }) => kind === 'class')) yield* listenersOfClass(type);
  for (const { target, args } of exprs.filter((call) => call.kind === 'call' && call.target?.name === 'listen')) {
    if (!isDispatcher(target?.target)) continue;
    const closure = args.at(0)?.kind === 'decl' ? args[0].decl : undefined;
    if (closure) for (const event of takenBy(closure)) yield [event, closure];
    else
      for (const method of methodsOf(args.at(1)))
        for (const event of itemsOf(args[0])) yield [classExpr(event), method];
  }
}

const listeners = messages({
  registry: 'laravel event',
  selectedBy: 'exact class',
  handlers: listenersIn,
  sent({ target, args }) {
    if (target?.kind === 'name') return /^(event|broadcast)$/.test(target.name) ? args.at(0) : undefined;
    if (!/^(dispatch(If|Unless)?|fire|until)$/.test(target?.name ?? '')) return undefined;
    return isDispatcher(target?.target) ? args.at(0) : target?.target;
  },
});

const observed = 'observer of';
const [saving, creating, updating] = [
  ['saving', 'saved'],
  ['creating', 'created'],
  ['updating', 'updated'],
];
/** A query's own `update` and `delete` raise nothing. */
const eventsOf: [operation: RegExp, isOnRow: boolean, events: string[]][] = [
  [/^(save|saveOrFail|push)$/, true, [...saving, ...creating, ...updating]],
  [/^(update|updateOrFail)$/, true, [...saving, ...updating]],
  [/^(delete|deleteOrFail)$/, true, ['deleting', 'deleted']],
  [/^forceDelete$/, true, ['deleting', 'deleted', 'forceDeleting', 'forceDeleted']],
  [/^restore$/, true, ['restoring', 'restored']],
  [/^(create|createMany|forceCreate|firstOrCreate|createOrFirst)$/, false, [...saving, ...creating]],
  [/^updateOrCreate$/, false, [...saving, ...creating, ...updating]],
  [/^destroy$/, false, ['deleting', 'deleted']],
];

const observers: Provider = {
  declare({ decls, exprs }) {
    const add = (model: Expr | undefined, given: Expr | undefined): void => {
      if (model)
        for (const observer of itemsOf(given)) register(observed, model.decl?.name ?? model.name, observer, model);
    };
    for (const type of decls.filter(({ kind }) => kind === 'class')) {
      for (const { args, line, at } of attributesOf(type, 'ObservedBy'))
        add(Object.assign(addExpr(type, 'name', type.name, line, at), { decl: type }), args.at(0));
      for (const { args, target } of entriesIn(propertyOf(type, 'observers'))) add(args.at(0), target);
    }
    for (const { target, args } of exprs.filter((call) => call.kind === 'call' && call.target?.name === 'observe'))
      add(target?.target, args.at(0));
  },
  *edges({ exprs }, ev) {
    for (const call of exprs) {
      const site = call.kind === 'call' && call.target?.kind === 'member' ? call.target : undefined;
      const [, isOnRow, events] = (site && eventsOf.find(([operation]) => operation.test(site.name))) ?? [];
      const model = site && events && (isOnRow ? recordAt(site, ev) : rowAt(site, table, ev)?.decl);
      if (!model || !callsLibrary(call, ev)) continue;
      const types = registered(observed, model.name, ev)
        .filter(({ subject }) => classesOf(subject, ev).includes(model))
        .flatMap(({ value }) => classesOf(value, ev));
      for (const to of new Set(types.flatMap((type) => events.flatMap((name) => methodOf(type, name, ev) ?? []))))
        yield { kind: 'calls', site, to, isDirect: true };
    }
  },
};

const closures = handlers([
  {
    callee: /^listen$/,
    name({ target, args: [first] }, closure) {
      const events = first.decl === closure ? takenBy(closure) : itemsOf(first);
      return isDispatcher(target?.target) && events.length > 0 ? `on ${events[0].name}` : undefined;
    },
  },
]);

export const events: Provider[] = [closures, listeners, observers];
