import { lastName } from '../facts/facts';
import { methodCalls } from './kit/calls';
import type { Framework } from './kit/framework';
import { messages } from './kit/messages';
import { madeBy } from './python/syntax';

const connections = messages({
  registry: 'pyqt signal',
  selectedBy: 'object',
  *handlers(facts) {
    for (const [{ args }, signal] of methodCalls(facts, /^connect$/))
      if (signal.kind === 'member' && /^(name|member)$/.test(args[0].kind)) yield [signal, args[0]];
  },
  sent({ target }, ev) {
    const signal = target?.name === 'emit' ? target.target : undefined;
    const field = signal && ev.resolve(signal)?.members.at(0)?.decl;
    return field && /^(pyqt)?Signal$/.test(lastName(madeBy(field))) ? signal : undefined;
  },
});

/** Also PySide. */
export const pyQt: Framework = { name: 'qt', languages: ['python'], providers: [connections] };
