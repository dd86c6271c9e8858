import { isClassLike, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { resolution, staticOf, type Resolution, type Type } from '../../languages/kit/types';

/** The default export of a file. */
export function defaultExportOf(key: string, ev: Evaluation): Resolution | undefined {
  const module = ev.project.facts(key)?.decls[0];
  return module && ev.memberOf(staticOf(module), 'default', 'value');
}

/** The component that a loader such as `() => import('./page')` gives. The loader may also be an option. */
export function loadedBy(loader: Type, site: Expr, ev: Evaluation): Resolution | undefined {
  const load = loader.is === 'instance' ? ev.typeOfResolution(ev.memberOf(loader, 'loader', 'value')) : loader;
  const loaded = ev.awaited(ev.resultOf(load), ev.languageOf(site.owner.file));
  if (loaded.is === 'function') return resolution(loaded.overloads);
  if (loaded.is === 'static' && isClassLike(loaded.decl.kind)) return resolution([loaded]);
  const found = ev.memberOf(loaded, 'default', 'value');
  const decl = found?.members.at(0)?.decl;
  // `{ default: module.Page }`
  return decl?.kind === 'field' && decl.values.length > 0 ? ev.resolve(decl.values[0]) : decl && found;
}

/** The same for the first argument of a call. */
export const loadedByArgument = (call: Expr, ev: Evaluation): Resolution | undefined =>
  loadedBy(ev.typeOf(call.args[0]), call, ev);
