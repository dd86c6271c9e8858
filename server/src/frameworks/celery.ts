import { childrenNamed } from '../facts/facts';
import type { Framework } from './kit/framework';
import { classesOf, handoffs } from './kit/handoffs';
import { derivesFrom } from './kit/libraries';
import { tasks } from './python/tasks';

const queueing = tasks({
  library: /celery/,
  decorator: /^(shared_task|task|periodic_task)$/,
  queues: /^((delay|apply_async)(_on_commit)?|apply|run|s|si|signature|subtask|map|starmap|chunks)$/,
  nameOption: 'name',
  takers: { send_task: [0, 'name'], signature: [0, 'varies'], subtask: [0, 'varies'] },
  // An entry of a beat schedule.
  isName: ({ holder }) =>
    holder?.name === 'task' && holder.parent?.kind === 'object' && childrenNamed(holder.parent, 'schedule').length > 0,
});

const taskClasses = handoffs([
  {
    callee: /^(delay|apply_async|apply|s|si)$/,
    handed: ({ target }, ev) => classesOf(target?.target, ev),
    accepts: (type, _, ev) => derivesFrom(type, /^celery#.*\bTask$/, ev),
    runs: ['run'],
  },
]);

export const celery: Framework = { name: 'celery', languages: ['python'], providers: [queueing, taskClasses] };
