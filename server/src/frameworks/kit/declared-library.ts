import type { Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { resolvedToDecls, type Resolution, type Type } from '../../languages/kit/types';
import type { Provider } from './framework';

/**
 * A library's generic functions and types pass the workspace's types along, as a prelude declares. Its calls keep their
 * external paths. `nameIn` gives the name in the prelude for an external path.
 */
export function declaredLibrary(prelude: string, nameIn: (path: string, site: Expr) => string | undefined): Provider {
  const declared = (site: Expr, found: Type | undefined, ev: Evaluation): Resolution | undefined => {
    const name =
      found?.is === 'external' && (site.kind === 'name' || site.kind === 'member') && nameIn(found.path, site);
    const module = name && ev.project.prelude(ev.languageOf(site.owner.file).name, prelude)?.decls[0];
    return module ? resolvedToDecls(ev.ownMembers(module, name)) : undefined;
  };
  return {
    resolve: (site, ev, found) => (site.use === 'type' ? declared(site, found?.type, ev) : undefined),
    typeOf(expr, ev, found) {
      const meant = declared(expr, found, ev);
      return meant && ev.typeOfResolution(meant);
    },
  };
}

/** Whether a type is one of a prelude's, or one of its type parameters that no argument has bound. */
export const isFromPrelude = (type: Type, prelude: string): boolean =>
  'decl' in type && type.decl.file.origin === 'standard' && type.decl.file.path.endsWith(`/${prelude}`);
