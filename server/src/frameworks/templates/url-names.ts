import { childrenNamed, lastName, type Expr, type FileFacts } from '../../facts/facts';
import { keywordOf, stringOf } from '../kit/entries';
import type { Provider } from '../kit/framework';
import { register } from '../kit/registrations';
import { nodeOf, nodesOf } from '../kit/template-expressions';
import { declsOfHelper, helpersNamed, nearestHelpers } from '../kit/template-helpers';

const registry = 'url name';

const valueOf = ({ decls }: FileFacts, name = ''): Expr | undefined =>
  childrenNamed(decls[0], name).at(0)?.values.at(0);

/** A link in a template names a view: Django's `{% url 'shop:cart' %}` and Flask's `url_for('shop.cart')`. */
export const urlNames: Provider = {
  declare(facts, text) {
    if (facts.dialect !== 'python' || !/urlpatterns|flask|Blueprint|\.route\(/.test(text)) return;
    const add = (scope: string | undefined, name: string, view: Parameters<typeof register>[2]): void =>
      register(registry, scope ? `${scope}.${name}` : name, view);
    for (const call of [...facts.exprs]) {
      const { kind, target, args, holder } = call;
      if (kind !== 'call' || !target) continue;
      const name =
        /^(path|re_path)$/.test(target.name) && args.length > 2 ? stringOf(keywordOf(call, 'name')) : undefined;
      const view = name && (lastName(args[1]) === 'as_view' ? args[1].target?.target : args[1]);
      if (view) add(stringOf(valueOf(facts, 'app_name')), name, view);
      if (!holder?.decorators.includes(call) || !/^(route|get|post|put|patch|delete)$/.test(target.name)) continue;
      const router = valueOf(facts, target.target?.name);
      const blueprint = lastName(router) === 'Blueprint' ? stringOf(router?.args.at(0)) : undefined;
      add(blueprint, stringOf(keywordOf(call, 'endpoint')) ?? holder.name, holder);
    }
  },
  *edges(facts, ev) {
    if (facts.dialect !== 'jinja' && facts.dialect !== 'jinja-page' && facts.dialect !== 'interpolated') return;
    for (const { target, args } of nodesOf(facts, 'call')) {
      const [site] = args;
      if (!/^(url|url_for)$/.test(nodeOf(target).name) || !stringOf(site)) continue;
      const steps = site.name.split(/[:.]/);
      const [scope, name] = [steps.at(-2), steps[steps.length - 1]];
      const scoped = helpersNamed(registry, steps.slice(-2).join('.'), ev);
      // A scope that is set in another file is usually the name of the folder or the module.
      const byPath = (scope && scoped.length === 0 ? helpersNamed(registry, name, ev) : []).filter(({ owner }) =>
        owner.file.path.split(/[/.]/).includes(scope ?? ''),
      );
      const views = new Set(
        nearestHelpers([...scoped, ...byPath], site.owner).flatMap((view) => declsOfHelper(view, ev)),
      );
      if (views.size === 1) for (const to of views) yield { kind: 'references', site: { ...site, name: to.name }, to };
    }
  },
};
