import { commands } from './django/commands';
import { fieldLists } from './django/field-lists';
import { lookups } from './django/lookups';
import { querysets } from './django/querysets';
import { settings } from './django/settings';
import { signals } from './django/signals';
import type { Framework } from './kit/framework';
import { tasks } from './python/tasks';

const backgroundTasks = tasks({ library: /^django(#tasks|_tasks#)/, decorator: /^task$/, queues: /^a?enqueue$/ });

export const django: Framework = {
  name: 'django',
  languages: ['python'],
  providers: [querysets, lookups, fieldLists, signals, settings, commands, backgroundTasks],
};
