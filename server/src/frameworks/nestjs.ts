import { childrenNamed, lastName } from '../facts/facts';
import { providerObjects } from './kit/bindings';
import type { Framework } from './kit/framework';
import { injection } from './kit/injection';
import { calleeOf } from './kit/libraries';
import { messages } from './kit/messages';

// Its events are in `event-emitters.ts`, and its queues in `bull.ts`.

const providers = injection({
  registry: 'provider',
  library: /^@nestjs\/(?!config|axios|cache|core#Reflector)/,
  bindings: (facts) => providerObjects(facts, 'provide'),
  decorator: /^Inject$/,
  lookup: /^(get|resolve)$/,
  container: /moduleRef$/i,
});

const handlerMethods = new Map([
  ['CommandHandler', 'execute'],
  ['QueryHandler', 'execute'],
  ['EventsHandler', 'handle'],
]);

const cqrs = messages({
  registry: 'cqrs message',
  selectedBy: 'exact class',
  *handlers({ decls }) {
    for (const type of decls) {
      for (const decorator of type.decorators) {
        const name = handlerMethods.get(lastName(decorator));
        const method = name && childrenNamed(type, name).at(-1);
        if (method) for (const message of decorator.args) yield [message, method];
      }
    }
  },
  sent(call) {
    const { name = '', target } = calleeOf(call) ?? {};
    const isApplied = name === 'apply' && call.args[0]?.kind === 'new';
    const isSent =
      (name === 'execute' || name === 'publish') && /bus$|^(commands|queries|events)$/i.test(lastName(target));
    return isApplied || isSent ? call.args.at(0) : undefined;
  },
});

export const nestjs: Framework = { name: 'nestjs', languages: ['typescript'], providers: [providers, cqrs] };
