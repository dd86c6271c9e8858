import type { Framework } from './kit/framework';
import { relationships } from './sqlalchemy/models';
import { statements } from './sqlalchemy/statements';

export const sqlalchemy: Framework = {
  name: 'sqlalchemy',
  languages: ['python'],
  providers: [statements, relationships],
};
