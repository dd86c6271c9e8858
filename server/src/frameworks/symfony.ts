import { childrenNamed, lastName, type Decl, type Expr, type FileFacts } from '../facts/facts';
import { keywordOf, stringOf } from './kit/entries';
import type { Framework } from './kit/framework';
import { messages } from './kit/messages';
import { attributesOf, entriesIn, itemsOf, takenBy } from './kit/php-classes';

type Handler = [message: Expr, handler: Decl];

/** The methods that an attribute marks, on themselves or on their class, with what they take or it names. */
function* markedWith(attribute: string, option: string, { decls }: FileFacts): Iterable<Handler> {
  for (const decl of decls.filter(({ decorators }) => decorators.length > 0)) {
    for (const mark of attributesOf(decl, attribute)) {
      const first = option === 'event' && mark.args.at(0)?.kind !== 'keyword' ? mark.args.at(0) : undefined;
      const named = keywordOf(mark, option) ?? first;
      const methods =
        decl.kind === 'class' ? childrenNamed(decl, stringOf(keywordOf(mark, 'method')) ?? '__invoke') : [decl];
      for (const method of methods) for (const message of named ? [named] : takenBy(method)) yield [message, method];
    }
  }
}

const dispatched = ({ target, args }: Expr): readonly Expr[] =>
  target?.kind === 'member' && target.name === 'dispatch' ? args : [];

const messenger = messages({
  registry: 'messenger message',
  selectedBy: 'class',
  *handlers(facts) {
    yield* markedWith('AsMessageHandler', 'handles', facts);
    for (const type of facts.decls.filter(({ bases }) =>
      bases.some((base) => lastName(base) === 'MessageHandlerInterface'),
    ))
      for (const method of childrenNamed(type, '__invoke'))
        for (const message of takenBy(method)) yield [message, method];
  },
  sent: (call) =>
    (call.target?.name === 'handle' && call.target.target?.kind === 'this' ? call.args : dispatched(call)).at(0),
});

function* listenersIn(facts: FileFacts): Iterable<Handler> {
  yield* markedWith('AsEventListener', 'event', facts);
  for (const { name, parent, values } of facts.decls) {
    for (const entry of parent && name === 'getSubscribedEvents' ? values.flatMap(entriesIn) : []) {
      const names = itemsOf(entry.target).flatMap(itemsOf).filter(stringOf);
      for (const method of names.flatMap((one) => childrenNamed(parent as Decl, one.name)))
        if (entry.args.length > 0) yield [entry.args[0], method];
    }
  }
}

/** An event goes by its class, or by the constant that is given as its name. */
const byClass = messages({
  registry: 'dispatched event',
  selectedBy: 'exact class',
  handlers: listenersIn,
  sent: (call) => (dispatched(call).length === 1 ? call.args[0] : undefined),
});
const byName = messages({
  registry: 'dispatched name',
  selectedBy: 'object',
  handlers: listenersIn,
  sent: (call) => dispatched(call).at(1),
});

export const symfony: Framework = { name: 'symfony', languages: ['php'], providers: [messenger, byClass, byName] };
