import { classAround, childrenNamed, lastName, none, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { languageNamed } from '../../languages';
import type { Evaluation } from '../../languages/kit/evaluation';
import { folderOf, joinKey } from '../../languages/kit/paths';
import { skipQuoted } from '../../languages/kit/template-text';
import { instance, type Type } from '../../languages/kit/types';
import { declaredLibrary } from '../kit/declared-library';
import { stringOf } from '../kit/entries';
import type { Framework, ProvidedEdge, Provider } from '../kit/framework';
import { register, registered } from '../kit/registrations';
import { modulesAt, renderings, wholeContext } from '../kit/renderings';
import { nodeOf, nodesOf } from '../kit/template-expressions';
import { helpersNamed, nearestHelpers } from '../kit/template-helpers';
import { builtIn, templateSites, unproved } from '../kit/template-sites';
import { readAngular, readHostCode } from './angular-syntax';

const selectors = 'angular selector';
const pipes = 'angular pipe';
/** A template with none of Angular's own syntax looks like a plain page, or like Jinja. */
const isMarkup = ({ dialect }: FileFacts): boolean => /^(angular|interpolated|html)$/.test(dialect);

function optionOf(decl: Decl, decorator: RegExp, name: string): Expr | undefined {
  const options = decl.decorators.find((one) => decorator.test(lastName(one)))?.args.at(0)?.decl;
  return options && childrenNamed(options, name).at(0)?.values.at(0);
}

const classesOf = ({ dialect, decls }: FileFacts): Decl[] =>
  dialect === 'typescript' ? decls.filter(({ kind, decorators }) => kind === 'class' && decorators.length > 0) : [];

/** The strings of `host: { '(click)': 'open()' }` that are code. */
const hostCodeOf = (decl: Decl): Expr[] =>
  (optionOf(decl, /^(Component|Directive)$/, 'host')?.decl?.children ?? [])
    .flatMap(({ name, values }) => (/^[[(]/.test(name) ? values : []))
    .filter(stringOf);

const templates = renderings({
  registry: 'angular template',
  *renderings(facts) {
    for (const owner of classesOf(facts)) {
      const url = optionOf(owner, /^Component$/, 'templateUrl');
      if (url?.kind === 'string')
        yield {
          name: url.name,
          site: { ...url, owner },
          variables: () => [{ name: wholeContext, value: owner, as: 'instance' }],
        };
    }
  },
  find: (name, from, ev) => modulesAt([joinKey(folderOf(from.file.path), name)], ev),
});

export const isAngularTemplate = (facts: FileFacts, ev: Evaluation): boolean =>
  facts.dialect === 'angular' || (isMarkup(facts) && templates.isRendered(facts.decls[0], ev));

/** Of namesakes, a standalone component means the one that it imports. */
function chosen(candidates: Expr[], site: Expr, ev: Evaluation): Decl[] {
  const classes = (exprs: Expr[]): Decl[] => [...new Set(exprs.flatMap(({ decl }) => decl ?? []))];
  const components = componentsAround(site.owner, ev).flatMap((type) => (type.is === 'instance' ? type.decl : []));
  const imports = components.flatMap((component) => optionOf(component, /^Component$/, 'imports')?.args ?? []);
  const imported = classes(candidates).filter((decl) =>
    imports.some((one) => one.name === decl.name && ev.resolve(one)?.members.at(0)?.decl === decl),
  );
  const closest = classes(nearestHelpers(candidates, site.owner));
  return imported.length > 0 ? imported : closest.length === 1 ? closest : [];
}

function componentsAround(owner: Decl, ev: Evaluation): Type[] {
  const component = classAround(owner);
  return component ? [instance(component)] : templates.given(owner, wholeContext, ev).types;
}

/** `name`, `[name]`, `[name=value]` and `element[name]`. Each is registered under its last attribute or its element. */
function partsOf(selector: string): { element: string; attributes: string[] }[] {
  return selector.split(',').map((one) => {
    const plain = one.replace(/:not\([^)]*\)/g, '').trim();
    return {
      element: /^[\w-]*/.exec(plain)?.[0] ?? '',
      attributes: Array.from(plain.matchAll(/\[([\w-]+)/g), ([, name]) => name),
    };
  });
}

/** The member that a binding's name sets or listens to. */
function bindingOf(directive: Decl, name: string, ev: Evaluation): Decl | undefined {
  const isBinding = (one: Expr): boolean => /^(Input|Output|input|output|model|required)$/.test(lastName(one));
  const member = ev
    .memberOf(instance(directive), name, 'any')
    ?.members.find(({ decl }) => [...decl.decorators, ...decl.values].some(isBinding));
  return member?.decl;
}

function* selected(facts: FileFacts, ev: Evaluation): Iterable<ProvidedEdge> {
  for (const element of nodesOf(facts, 'element')) {
    const siteOf = (node: Expr) => ({ ...node, name: nodeOf(node).name.replace(/^\w+ /, '') });
    const [tag, ...attributes] = [element, ...element.args].map(siteOf);
    const matches = (selector: Expr | undefined): boolean =>
      partsOf(selector?.name ?? '').some(
        (part) =>
          (part.element === '' || part.element === tag.name) &&
          part.attributes.every((name) => attributes.some((one) => one.name === name)),
      );
    for (const site of [tag, ...attributes]) {
      const candidates = registered(selectors, site === tag ? site.name : `[${site.name}]`, ev).filter(({ subject }) =>
        matches(subject),
      );
      for (const directive of candidates.length > 0
        ? chosen(
            candidates.map(({ value }) => value),
            element,
            ev,
          )
        : none) {
        yield { kind: site === tag ? 'renders' : 'references', site, to: directive };
        for (const node of element.args) {
          const to = bindingOf(directive, siteOf(node).name, ev);
          if (to) yield { kind: 'references', site: siteOf(node), to, writes: nodeOf(node).name.startsWith('writes') };
        }
      }
    }
  }
}

/** The library's generic types that hold one value, which a call or the `async` pipe gives. */
const contentOf = (type: Type): Type | undefined => (type.is === 'external' ? type.args?.at(0) : undefined);

const sites = templateSites({
  host: 'typescript',
  given: (owner, _, ev) => ({ types: [], holders: componentsAround(owner, ev) }),
  helper(kind, name, node, ev) {
    if (kind !== 'filter') return undefined;
    const [pipe] = chosen(helpersNamed(pipes, name, ev), node, ev);
    const found = pipe && ev.memberOf(instance(pipe), 'transform', 'call');
    if (!pipe) return helpersNamed(pipes, name, ev).length > 0 ? unproved : builtIn;
    return {
      decls: [pipe, ...(found?.members.slice(0, 1).map(({ decl }) => decl) ?? [])],
      type: ev.typeOfResolution(found),
      isUnproved: false,
    };
  },
  resultOf(name, subject, ev) {
    if (name === 'async') return contentOf(subject) ?? ev.awaited(subject, languageNamed('typescript'));
    return name === '()' ? contentOf(subject) : name === 'slice' && subject.is !== 'external' ? subject : undefined;
  },
});

const components: Provider = {
  declare(facts, text) {
    if (isMarkup(facts) && (facts.dialect !== 'html' || !/<(html|body|head)\b/i.test(text)))
      readAngular(facts, text, facts.decls[0], 0, text.length, facts.dialect === 'angular');
    for (const decl of classesOf(facts)) {
      const selector = optionOf(decl, /^(Component|Directive)$/, 'selector');
      for (const { element, attributes } of partsOf(stringOf(selector) ?? ''))
        if (element || attributes.length > 0)
          register(selectors, attributes.length > 0 ? `[${attributes[0]}]` : element, decl, selector);
      const pipe = stringOf(optionOf(decl, /^Pipe$/, 'name'));
      if (pipe) register(pipes, pipe, decl);
      const inline = optionOf(decl, /^Component$/, 'template');
      if (inline && /['"`]/.test(text[inline.at]))
        readAngular(facts, text, decl, inline.at + 1, skipQuoted(text, inline.at) - 1);
      for (const { at } of hostCodeOf(decl)) readHostCode(facts, text, decl, at + 1, skipQuoted(text, at) - 1);
    }
  },
  *edges(facts, ev) {
    const hasCode = (decl: Decl): boolean =>
      Boolean(optionOf(decl, /^Component$/, 'template') ?? hostCodeOf(decl).at(0));
    if (!classesOf(facts).some(hasCode) && !isAngularTemplate(facts, ev)) return;
    yield* sites.edges(facts, ev);
    yield* selected(facts, ev);
  },
};

const signals = declaredLibrary('angular', (path) => /^@angular\/core#(\w+)$/.exec(path)?.[1]);

export const angularTemplates: Framework = {
  name: 'angular',
  languages: ['typescript', 'markup'],
  providers: [components, templates, signals],
};
