import { decoratorNamed, lastName, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { inOneRepo, nearest } from '../languages/kit/paths';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { externalPathOf } from './kit/libraries';
import { messages } from './kit/messages';
import { register, registered } from './kit/registrations';
import { argumentOf, keywordOf, madeBy, partsOf, siteOf, textOf } from './python/syntax';

const route = /^(route|get|post|put|patch|delete)$/;

/** The name of a blueprint; empty for anything else, such as the application. */
function blueprintName(router: Expr | undefined, ev: Evaluation): string {
  const decl = router && ev.resolve(router)?.members.at(0)?.decl;
  const made = decl && madeBy(decl);
  return (made && lastName(made) === 'Blueprint' && textOf(argumentOf(made, 0, 'name'))) || '';
}

export function viewNamed(endpoint: Expr, ev: Evaluation): Decl | undefined {
  const [name, blueprint = ''] = endpoint.name.split('.').reverse();
  const { path } = endpoint.owner.file;
  const views = registered('flask endpoint', name, ev).flatMap(({ subject, value: { decl } }) => {
    const actual = blueprintName(subject, ev);
    // `.show` is in the blueprint of the current request.
    const fits = endpoint.name.startsWith('.') ? actual !== '' : actual === blueprint;
    return decl && fits && inOneRepo(decl.file.path, path) ? decl : [];
  });
  const closest = nearest([...new Set(views)], path, ({ file }) => file.path);
  return closest.length === 1 ? closest[0] : undefined;
}

/** `url_for` names a view. */
const endpoints: Provider = {
  declare({ decls }) {
    for (const decl of decls.filter(({ decorators }) => decorators.length > 0)) {
      const rule = decoratorNamed(decl, route);
      if (rule?.kind === 'call' && rule.target?.target)
        register('flask endpoint', textOf(keywordOf(rule, 'endpoint')) ?? decl.name, decl, rule.target.target);
    }
  },
  *edges(facts, ev) {
    for (const call of callsNamed(facts, /^url_for$/)) {
      const endpoint = argumentOf(call, 0, 'endpoint');
      if (endpoint?.kind !== 'string' || !/^(flask|quart)#/.test(externalPathOf(call.target, ev))) continue;
      const [to, site] = [viewNamed(endpoint, ev), partsOf(siteOf(endpoint), /\./).at(-1)];
      if (to && site) yield { kind: 'references', site, to };
    }
  },
};

/** Blinker's decorators. A call of `connect` is read as Django's is. */
const signals = messages({
  registry: 'blinker signal',
  selectedBy: 'object',
  *handlers({ decls }) {
    for (const decl of decls) {
      const decorator = decoratorNamed(decl, /^connect(_via)?$/);
      const signal = (decorator?.kind === 'call' ? decorator.target : decorator)?.target;
      if (signal) yield [signal, decl];
    }
  },
  sent: ({ target }) => (/^send(_async)?$/.test(target?.name ?? '') ? target?.target : undefined),
});

export const flask: Framework = { name: 'flask', languages: ['python'], providers: [endpoints, signals] };
