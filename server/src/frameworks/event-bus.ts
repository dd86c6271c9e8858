import { lastName, parametersOf } from '../facts/facts';
import type { Framework } from './kit/framework';
import { hasPath } from './kit/libraries';
import { messages } from './kit/messages';

const isOnBus = hasPath(/(EventBus|otto\.Bus)(\.\w*\(\)|\(\))*\.post(Sticky)?$/);

const events = messages({
  registry: 'bus event',
  selectedBy: 'class',
  *handlers({ decls }) {
    for (const decl of decls) {
      const subscribes = decl.decorators.some((one) => lastName(one) === 'Subscribe');
      const event = subscribes ? parametersOf(decl).at(0)?.type : undefined;
      if (event) yield [event, decl];
    }
  },
  sent: ({ target, args }, ev) => (target?.name.startsWith('post') && isOnBus(target, ev) ? args.at(0) : undefined),
});

/** Guava's, greenrobot's and Otto's. */
export const eventBus: Framework = { name: 'eventbus', languages: ['java'], providers: [events] };
