import { lastName, type FileFacts } from '../facts/facts';
import { bindingIn, providerObjects, type Binding } from './kit/bindings';
import { methodCalls } from './kit/calls';
import type { Framework } from './kit/framework';
import { injection } from './kit/injection';

function* bindings(facts: FileFacts): Iterable<Binding> {
  yield* providerObjects(facts, 'token');
  for (const [call, receiver] of methodCalls(facts, /^register(Singleton|Instance|Type)?$/)) {
    const [token, value] = call.args;
    if (!value || !/container$|^register/i.test(lastName(receiver))) continue;
    const to = lastName(call) === 'registerInstance' ? 'value' : 'alias';
    yield (to === 'alias' && bindingIn(value.decl, token)) || { token, to, value };
  }
}

export const tsyringe: Framework = {
  name: 'tsyringe',
  languages: ['typescript'],
  providers: [
    injection({
      registry: 'tsyringe binding',
      library: /^tsyringe\b/,
      bindings,
      decorator: /^inject(All)?$/,
      lookup: /^resolve(All)?$/,
      container: /container$/i,
      lists: /All$/,
    }),
  ],
};
