import { childrenNamed, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { viewNamed } from '../flask';
import { callsNamed } from '../kit/calls';
import { keywordOf, stringOf } from '../kit/entries';
import type { Provider } from '../kit/framework';
import { externalPathOf } from '../kit/libraries';
import { register } from '../kit/registrations';
import { nodeOf, nodesOf } from '../kit/template-expressions';
import { declsOfHelper, helpersNamed, nearestHelpers } from '../kit/template-helpers';

const registry = 'django url';

function djangoViewNamed(site: Expr, ev: Evaluation): Decl | undefined {
  const [name, scope] = site.name.split(':').reverse();
  const scoped = helpersNamed(registry, scope ? `${scope}:${name}` : name, ev);
  // A namespace that is set in another file is usually the name of the application's folder.
  const inFolder = (scope && scoped.length === 0 ? helpersNamed(registry, name, ev) : []).filter(({ owner }) =>
    owner.file.path.includes(`/${scope}/`),
  );
  const views = nearestHelpers([...scoped, ...inFolder], site.owner).flatMap((view) => declsOfHelper(view, ev));
  return views.every((view) => view === views[0]) ? views.at(0) : undefined;
}

/** A link names a view: Django's `{% url 'shop:cart' %}` and `reverse`, and Flask's `url_for('shop.cart')`. */
export const urlNames: Provider = {
  declare({ dialect, decls, exprs }) {
    if (dialect !== 'python' || childrenNamed(decls[0], 'urlpatterns').length === 0) return;
    const scope = stringOf(childrenNamed(decls[0], 'app_name').at(0)?.values.at(0));
    for (const call of exprs.filter(({ kind, target }) => kind === 'call' && /^(re_)?path$/.test(target?.name ?? ''))) {
      const [name, written] = [stringOf(keywordOf(call, 'name')), call.args.at(1)];
      const view = lastName(written) === 'as_view' ? written?.target?.target : written;
      if (name && view) register(registry, scope ? `${scope}:${name}` : name, view);
    }
  },
  *edges(facts, ev) {
    for (const { target, args } of facts.dialect === 'python'
      ? callsNamed(facts, /^(reverse(_lazy)?|redirect)$/)
      : []) {
      const isDjangos = stringOf(args.at(0)) && /^(django|rest_framework)#/.test(externalPathOf(target, ev));
      const to = isDjangos ? djangoViewNamed(args[0], ev) : undefined;
      if (to) yield { kind: 'references', site: { ...args[0], name: to.name }, to };
    }
    if (facts.dialect !== 'jinja' && facts.dialect !== 'jinja-page' && facts.dialect !== 'interpolated') return;
    for (const { target, args } of nodesOf(facts, 'call')) {
      const [site, { name }] = [args[0], nodeOf(target)];
      if (!stringOf(site)) continue;
      const to = name === 'url' ? djangoViewNamed(site, ev) : name === 'url_for' ? viewNamed(site, ev) : undefined;
      if (to) yield { kind: 'references', site: { ...site, name: to.name }, to };
    }
  },
};
