import type { Framework } from './kit/framework';
import { injection } from './kit/injection';

export const angularProviders: Framework = {
  name: 'angular',
  languages: ['typescript'],
  providers: [
    // Its providers are written as NestJS's are, whose table registers both.
    injection({
      registry: 'provider',
      library: /^@angular\/core\b/,
      decorator: /^Inject$/,
      lookup: /^(inject|get)$/,
      container: /injector$/i,
    }),
  ],
};
