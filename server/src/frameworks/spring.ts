import { lastName, parametersOf } from '../facts/facts';
import type { Framework } from './kit/framework';
import { messages } from './kit/messages';

const listener = /^(EventListener|TransactionalEventListener|ApplicationModuleListener)$/;

const events = messages({
  registry: 'application event',
  selectedBy: 'class',
  *handlers({ decls }) {
    for (const decl of decls) {
      const listens = decl.name === 'onApplicationEvent' || decl.decorators.some((one) => listener.test(lastName(one)));
      const event = listens ? parametersOf(decl).at(0)?.type : undefined;
      if (event) yield [event, decl];
    }
  },
  sent: ({ target, args }) => (/^(publishEvent|registerEvent)$/.test(target?.name ?? '') ? args.at(0) : undefined),
});

export const spring: Framework = { name: 'spring', languages: ['java'], providers: [events] };
