import type { Framework } from './kit/framework';
import { namedJobs } from './kit/named-jobs';

export const agenda: Framework = {
  name: 'agenda',
  languages: ['typescript'],
  providers: [
    namedJobs({
      registry: 'agenda job',
      library: /^(@hokify\/)?agenda(#|$)/,
      receiver: /agenda$/i,
      defines: /^define$/,
      starts: { now: 0, create: 0, every: 1, schedule: 1 },
    }),
  ],
};
