import type { Framework } from './kit/framework';
import { providedNames } from './kit/provided-names';

const isOnServer = (key: string): boolean => key.includes('/server/');

/** Only the top level of the application's folders is scanned, and the server's folder at any depth. */
const autoImports = providedNames(
  (key, user) =>
    /\/shared\/(utils|types)\/[^/]+$/.test(key) ||
    (isOnServer(user)
      ? key.includes('/server/utils/')
      : !isOnServer(key) && /\/(composables|utils|stores)\/([^/]+|[^/]+\/index\.\w+)$/.test(key)),
);

export const nuxt: Framework = {
  name: 'nuxt',
  languages: ['typescript'],
  requires: /^nuxt3?$/,
  providers: [autoImports],
};
