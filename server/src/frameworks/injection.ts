import type { Framework } from './kit/framework';
import { hasPath, imports } from './kit/libraries';
import { lookups } from './kit/lookups';

// The containers of Java and Kotlin, other than Spring's.

export const koin: Framework = {
  name: 'koin',
  languages: ['kotlin'],
  providers: [
    lookups([
      {
        callee: /^(get|getOrNull|getViewModel|koinInject|koinViewModel)$/,
        from: 'typeArgument',
        // `get` is also a member of the scope that a module's definitions run in.
        when: (callee, ev) =>
          hasPath(/^#org\.koin\./)(callee, ev) || (!callee.target && imports(callee, /^org\.koin\./)),
      },
    ]),
  ],
};

export const injekt: Framework = {
  name: 'injekt',
  languages: ['kotlin'],
  providers: [lookups([{ callee: /^get$/, from: 'typeArgument', when: hasPath(/^#uy\.kohesive\.injekt\./) }])],
};

export const guice: Framework = {
  name: 'guice',
  languages: ['java'],
  providers: [lookups([{ callee: /^getInstance$/, from: 'argument', when: hasPath(/Injector(\(\))?\.getInstance$/) }])],
};
