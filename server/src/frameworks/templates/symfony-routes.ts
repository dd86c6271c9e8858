import { lastName, type Decl } from '../../facts/facts';
import { callsNamed } from '../kit/calls';
import { keywordOf, stringOf } from '../kit/entries';
import type { Provider } from '../kit/framework';
import { register } from '../kit/registrations';
import { nodeOf, nodesOf } from '../kit/template-expressions';
import { helpersNamed, nearestHelpers } from '../kit/template-helpers';

const registry = 'symfony route';

const routeNamesOf = (decl: Decl | undefined): string[] =>
  decl?.decorators.flatMap((one) => (lastName(one) === 'Route' && stringOf(keywordOf(one, 'name'))) || []) ?? [];

/** Twig's `path('boat_show')` and a controller's `redirectToRoute` name the action of that route. */
export const symfonyRoutes: Provider = {
  declare({ dialect, decls }) {
    for (const action of dialect === 'php' ? decls.filter(({ kind }) => kind === 'method') : [])
      for (const name of routeNamesOf(action))
        register(registry, (routeNamesOf(action.parent).at(0) ?? '') + name, action);
  },
  *edges(facts, ev) {
    const links =
      facts.dialect === 'twig'
        ? nodesOf(facts, 'call').filter(({ target }) => /^(path|url)$/.test(nodeOf(target).name))
        : callsNamed(facts, /^(redirectToRoute|generateUrl)$/);
    for (const site of links.flatMap(({ args }) => args.slice(0, 1)).filter(stringOf)) {
      const actions = nearestHelpers(helpersNamed(registry, site.name, ev), site.owner);
      const to = actions.length === 1 ? actions[0].decl : undefined;
      if (to) yield { kind: 'references', site: { ...site, name: to.name }, to, via: 'symfony' };
    }
  },
};
