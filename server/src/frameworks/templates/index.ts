import type { Framework } from '../kit/framework';
import { angularTemplates } from './angular';
import { blade } from './blade';
import { goTemplates } from './go-templates';
import { jinja } from './jinja';
import { phoenixTemplates } from './phoenix-templates';
import { railsViews } from './rails-views';
import { razor } from './razor';
import { twig } from './twig';

// prettier-ignore
export const templateFrameworks: readonly Framework[] = [
  angularTemplates,
  blade,
  goTemplates,
  jinja,
  phoenixTemplates,
  railsViews,
  razor,
  twig,
];
