import type { Framework } from './kit/framework';
import { lookups } from './kit/lookups';

export const flutter: Framework = {
  name: 'flutter',
  languages: ['dart'],
  providers: [
    lookups([
      { callee: /^(read|watch|of|get|find|getIt|locator|sl)$/, from: 'typeArgument' },
      { callee: /^(read|watch)$/, from: 'argument' },
    ]),
  ],
};
