import type { Framework } from './kit/framework';
import { tasks } from './python/tasks';

const actors = tasks({
  library: /^(dramatiq|\w+_dramatiq)#/,
  decorator: /^actor$/,
  queues: /^(send|message)(_with_options)?$/,
  nameOption: 'actor_name',
  defaultsToOwnName: true,
  takers: { get_actor: [0, 'actor_name'] },
});

export const dramatiq: Framework = { name: 'dramatiq', languages: ['python'], providers: [actors] };
