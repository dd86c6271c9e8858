import { lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { entriesOf, keywordOf, stringOf } from '../kit/entries';
import type { Framework, Provider } from '../kit/framework';
import { renderings, templateNamed, type Rendering } from '../kit/renderings';
import { nodeOf } from '../kit/template-expressions';
import { declsOfHelper, helpersNamed, nearestHelpers, registerHelper } from '../kit/template-helpers';
import { builtIn, meaningOfDecls, templateSites, unproved } from '../kit/template-sites';
import { includesOf, macroOf, readJinja } from './jinja-syntax';
import { callableOf } from './php-callables';
import { symfonyRoutes } from './symfony-routes';

function* renderingsIn(facts: FileFacts): Iterable<Rendering> {
  if (facts.dialect === 'twig') yield* includesOf(facts);
  if (facts.dialect !== 'php') return;
  for (const site of facts.exprs) {
    if (site.kind !== 'string' || !site.name.endsWith('.twig')) continue;
    const call = site.parent?.kind === 'keyword' ? site.parent.parent : site.parent;
    // An action with `#[Template]` returns its context.
    const maps = call?.holder?.decorators.includes(call) ? call.holder.values : (call?.args ?? []);
    yield {
      name: site.name,
      site,
      variables: () => maps.flatMap((map) => entriesOf(map.kind === 'keyword' ? map.target : map)),
    };
  }
}

/** `@Shop/a.twig` is in a bundle's own folder of templates. */
const find = (name: string, from: Decl, ev: Evaluation): Decl[] =>
  templateNamed(name.replace(/^(@\w+)?\//, ''), from, /^(templates?|views|\w+Bundle)$/, ev);

const helpers: Provider = {
  declare(facts, text) {
    if (facts.dialect !== 'php' || !text.includes('Twig')) return;
    for (const expr of [...facts.exprs]) {
      const [, attribute, kind] = /^(As)?Twig_?(?:Simple)?(Filter|Function|Test)$/.exec(lastName(expr.target)) ?? [];
      const name = kind && stringOf(keywordOf(expr, 'name') ?? expr.args.at(0));
      const helper = attribute ? expr.holder : callableOf(expr.args.at(1));
      if (name && helper) registerHelper(`twig ${kind.toLowerCase()}`, name, helper);
    }
  },
};

const standardFilters =
  /^(date|default|e|escape|filter|first|format|join|keys|last|length|lower|map|merge|raw|replace|reverse|slice|sort|split|title|trans|trim|upper)$/;

const standardFunctions = /^(asset|block|date|form|form_\w+|include|max|min|parent|path|range|render|url)$/;

const templates = renderings({
  registry: 'twig template',
  renderings: renderingsIn,
  find,
  typeOf: (value, ev) => sites.typeOf(value, ev),
});

const sites: ReturnType<typeof templateSites> = templateSites({
  host: 'php',
  given: templates.given,
  helper(kind, name, node: Expr, ev) {
    const macro = macroOf(node, name, find, ev);
    if (macro) return macro;
    const isCalled = node.parent?.target === node && nodeOf(node.parent).kind === 'call';
    if (kind === 'variable' && !isCalled) return undefined;
    const found = nearestHelpers(helpersNamed(`twig ${kind === 'variable' ? 'function' : kind}`, name, ev), node.owner);
    if (found.length > 0)
      return meaningOfDecls(
        found.flatMap((one) => declsOfHelper(one, ev)),
        ev,
      );
    if (isCalled && kind === 'variable') return standardFunctions.test(name) ? builtIn : unproved;
    return kind === 'tag' || kind === 'test' || (kind === 'filter' && standardFilters.test(name)) ? builtIn : undefined;
  },
  callsMethods: true,
  spellings: (name) => [name, ...['get', 'is', 'has'].map((verb) => verb + name[0].toUpperCase() + name.slice(1))],
  resultOf: (name, subject) =>
    /^(default|sort|reverse|slice|filter)$/.test(name) && subject.is !== 'external' ? subject : undefined,
});

const expressions: Provider = {
  declare: (facts, text) => void (facts.dialect === 'twig' && readJinja(facts, text)),
  edges: (facts, ev) => (facts.dialect === 'twig' ? sites.edges(facts, ev) : []),
};

export const twig: Framework = {
  name: 'twig',
  languages: ['php', 'markup'],
  providers: [expressions, templates, helpers, symfonyRoutes],
};
