import { lastName, parametersOf, type Expr, type FileFacts } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import type { Framework, Provider } from './kit/framework';
import { calleeOf, typeNameOf } from './kit/libraries';
import { messages, type MessageTable } from './kit/messages';

/** An application often derives its own `ICommandHandler<T>`, so a base counts by its ending and its argument. */
const handlersOf = (isNotification: boolean): MessageTable['handlers'] =>
  function* ({ decls }: FileFacts) {
    for (const decl of decls) {
      const message = /^Handle(Async)?$/.test(decl.name) ? parametersOf(decl).at(0)?.type : undefined;
      const isFor = (base: Expr): boolean =>
        /Handler(Base)?$/.test(lastName(base)) &&
        !(isNotification ? /Request|Command|Query/ : /Notification|Event/).test(lastName(base)) &&
        lastName(base.args.at(0)) === lastName(message);
      if (message && decl.parent?.bases.some(isFor)) yield [message, decl];
    }
  };

function isOnMediator(call: Expr, method: RegExp, ev: Evaluation): boolean {
  const callee = calleeOf(call);
  if (!callee?.target || call.args.length === 0 || !method.test(callee.name)) return false;
  // The receiver's own name is all there is to go by if its type is out of view.
  const name = typeNameOf(callee.target, ev) || callee.target.name;
  return /^(I|_|IScoped)?(Mediator|Sender|Publisher)$/i.test(name);
}

const sends = /^(Send(Async)?|CreateStream)$/;

const requests = messages({
  registry: 'request',
  selectedBy: 'exact class',
  handlers: handlersOf(false),
  sent: (call, ev) => (isOnMediator(call, sends, ev) ? call.args[0] : undefined),
});

const notifications = messages({
  registry: 'notification',
  selectedBy: 'class',
  handlers: handlersOf(true),
  // An entity collects its events, and they are published when it is saved.
  sent: (call, ev) =>
    /^(Add|Raise|Register|Queue)DomainEvent$/.test(call.target?.name ?? '') ||
    isOnMediator(call, /^Publish(Async)?$/, ev)
      ? call.args.at(0)
      : undefined,
});

/** Sending an `IRequest<T>` gives a `T`. */
const responses: Provider = {
  typeOf(call, ev) {
    const request = call.kind === 'call' && isOnMediator(call, /^Send$/, ev) ? ev.typeOf(call.args[0]) : undefined;
    const base = (request?.is === 'instance' ? ev.ancestry(request) : []).find(
      (type) => type.is === 'external' && /\bI(Request|Command|Query)$/.test(type.path) && type.args?.length === 1,
    );
    return base?.is === 'external' ? ev.standard(ev.languageOf(call.owner.file), 'Task', base.args) : undefined;
  },
};

export const mediatr: Framework = {
  name: 'mediatr',
  languages: ['csharp'],
  providers: [requests, notifications, responses],
};
