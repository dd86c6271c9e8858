import type { Framework } from './kit/framework';
import { namedJobs } from './kit/named-jobs';

export const pgBoss: Framework = {
  name: 'pg-boss',
  languages: ['typescript'],
  providers: [
    namedJobs({
      registry: 'pg-boss job',
      library: /^pg-boss(#|$)/,
      receiver: /boss$/i,
      defines: /^work$/,
      starts: {
        send: 0,
        sendAfter: 0,
        sendOnce: 0,
        sendSingleton: 0,
        sendThrottled: 0,
        sendDebounced: 0,
        schedule: 0,
        insert: 0,
      },
    }),
  ],
};
