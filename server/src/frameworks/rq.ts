import type { Framework } from './kit/framework';
import { tasks } from './python/tasks';

const jobs = tasks({
  library: /^(rq|rq_scheduler|django_rq|flask_rq2?)#/,
  decorator: /^job$/,
  queues: /^(delay|enqueue|queue)$/,
  takers: { enqueue: [0, 'f'], enqueue_call: [0, 'func'], enqueue_at: [1, 'f'], enqueue_in: [1, 'func'] },
});

export const rq: Framework = { name: 'rq', languages: ['python'], providers: [jobs] };
