import { lastName, parametersOf } from '../facts/facts';
import type { Framework, Provider } from './kit/framework';
import { calleeOf, hasPath } from './kit/libraries';
import { messages } from './kit/messages';

const isOnBus = hasPath(/\b(IBus(Control)?|I(Publish|Send)Endpoint(Provider)?|ConsumeContext|IRequestClient)\./);

const consumers = messages({
  registry: 'consumed message',
  selectedBy: 'class',
  *handlers({ decls }) {
    for (const decl of decls) {
      const context = decl.name === 'Consume' ? parametersOf(decl).at(0)?.type : undefined;
      if (context?.kind === 'apply' && lastName(context) === 'ConsumeContext') yield [context.args[0], decl];
    }
  },
  sent(call, ev) {
    const callee = calleeOf(call);
    if (!callee || !/^(Publish|Send|GetResponse)$/.test(callee.name) || !isOnBus(callee, ev)) return undefined;
    // `Publish<T>(new { ... })` makes its message from the values.
    return call.target?.kind === 'apply' && callee.name !== 'GetResponse' ? call.target.args[0] : call.args.at(0);
  },
});

const contents: Provider = {
  typeOf({ kind, name, target }, ev) {
    const context = kind === 'member' && name === 'Message' && target ? ev.typeOf(target) : undefined;
    return context?.is === 'external' && /\bConsumeContext$/.test(context.path) ? context.args?.at(0) : undefined;
  },
};

export const massTransit: Framework = { name: 'masstransit', languages: ['csharp'], providers: [consumers, contents] };
