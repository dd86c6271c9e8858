import type { Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import type { Resolution } from '../languages/kit/types';
import type { Framework } from './kit/framework';
import { wrappers } from './kit/wrappers';

/** The default export of the module that a loader such as `() => import('./page')` gives. */
function loadedBy({ args, owner }: Expr, ev: Evaluation): Resolution | undefined {
  const module = ev.awaited(ev.resultOf(ev.typeOf(args[0])), ev.languageOf(owner.file));
  return ev.memberOf(module, 'default', 'value');
}

export const react: Framework = {
  name: 'react',
  languages: ['typescript'],
  providers: [wrappers([{ path: /^react#lazy$/, inner: loadedBy }])],
};
