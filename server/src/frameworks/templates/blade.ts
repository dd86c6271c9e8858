import { classAround, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { baseNameOf, inOneRepo, nearest } from '../../languages/kit/paths';
import { instance, union } from '../../languages/kit/types';
import { bladeComponent, bladeDirective } from '../../languages/php/blade';
import { entriesOf, keywordOf, stringOf } from '../kit/entries';
import type { Framework, Provider } from '../kit/framework';
import { renderings, templateNamed, typeOfGiven, wholeContext, type Rendering, type Variable } from '../kit/renderings';
import { pascalCase } from '../kit/spelling';
import { declsOfHelper, helpersNamed, nearestHelpers, registerHelper } from '../kit/template-helpers';
import { callableOf } from './php-callables';

const directives = 'blade directive';
/** Stands for the folder of a view that a component's tag names. */
const tagged = '<x>';
const componentFolder = /\/View\/Components$/;
/** The position of the view's name among the arguments of the directives that render one. */
const includes = new Map(
  Object.entries({
    include: 0,
    includeIf: 0,
    includeFirst: 0,
    extends: 0,
    component: 0,
    each: 0,
    includeWhen: 1,
    includeUnless: 1,
  }),
);
const pathOf = (name: string): string => name.replace(/^[\w-]+::/, '').replaceAll('.', '/');

/** What `view(...)->with(...)` adds. A component, a mailable and a Livewire class also show their public members. */
function variablesOfView(call: Expr, data: Expr | undefined): Variable[] {
  const variables = entriesOf(data);
  for (
    let next = call.parent?.parent;
    next?.kind === 'call' && next.target?.kind === 'member';
    next = next.parent?.parent
  ) {
    const [first, second] = next.args;
    const [, suffix] = /^with(\w*)$/.exec(next.target.name) ?? [];
    if (suffix && first) variables.push({ name: suffix[0].toLowerCase() + suffix.slice(1), value: first });
    else if (suffix === '')
      variables.push(...(stringOf(first) && second ? [{ name: first.name, value: second }] : entriesOf(first)));
  }
  const holder = /^(render|build|content)$/.test(call.owner.name) ? classAround(call.owner) : undefined;
  return holder ? [...variables, { name: wholeContext, value: holder, as: 'instance' }] : variables;
}

function renderingOfCall(call: Expr): Rendering | undefined {
  const { kind, target, args } = call;
  const callee = target?.name ?? '';
  const receiver = lastName(target?.target);
  const isFactory = /^(make|first)$/.test(callee) && /^(View|view)$/.test(receiver);
  const isContent = kind === 'new' && callee === 'Content';
  if (!isFactory && !isContent && !/^(view|markdown|loadView|layout)$/.test(callee)) return undefined;
  const position = receiver === 'Route' ? 1 : 0;
  const site = keywordOf(call, 'view', 'markdown', 'html') ?? args.at(position);
  const data = keywordOf(call, 'with', 'data') ?? args.at(position + 1);
  return site?.kind === 'string'
    ? { name: pathOf(site.name), site, variables: () => variablesOfView(call, data) }
    : undefined;
}

function* renderingsOfDirective({ target, args }: Expr): Iterable<Rendering> {
  const callee = target?.name ?? '';
  if (callee === bladeComponent && /^x[-:]/.test(args[0]?.name ?? '')) {
    yield { name: `${tagged}/${pathOf(args[0].name.slice(2))}`, site: args[0], variables: () => entriesOf(args[1]) };
    return;
  }
  const directive = callee.startsWith(bladeDirective) ? callee.slice(bladeDirective.length) : '';
  const position = includes.get(directive) ?? args.length;
  const [written, data, item] = args.slice(position);
  const variables = (): Variable[] =>
    directive === 'each' && stringOf(item) ? [{ name: item.name, value: data, as: 'element' }] : entriesOf(data);
  for (const site of (written?.kind === 'literal' ? written.args : [written]).filter(stringOf))
    yield { name: pathOf(site.name), site, variables, inherits: directive !== 'each' && directive !== 'component' };
}

function* renderingsIn({ dialect, exprs }: FileFacts): Iterable<Rendering> {
  for (const call of exprs) {
    if (call.kind !== 'call' && call.kind !== 'new') continue;
    const rendering = renderingOfCall(call);
    if (rendering) yield rendering;
    else if (dialect === 'blade') yield* renderingsOfDirective(call);
  }
}

const templates = renderings({
  registry: 'blade view',
  renderings: renderingsIn,
  find(name, from, ev) {
    const tag = name.startsWith(`${tagged}/`) ? name.slice(tagged.length + 1) : undefined;
    // A component with a class shows whichever view that class renders.
    if (tag && componentClassOf(tag.replaceAll('/', '.'), componentFolder, from.file, ev)) return [];
    const paths = tag ? [tag, `${tag}/index`, `${tag}/${baseNameOf(tag)}`].map((path) => `components/${path}`) : [name];
    return paths.flatMap((path) => templateNamed(`${path}.blade.php`, from, /^views$/, ev)).slice(0, 1);
  },
  assigned(template, name, ev) {
    const variables = ev.ownMembers(template, `$${name}`);
    return variables.length > 0 ? union(variables.map((decl) => ev.typeOfDecl(decl))) : undefined;
  },
});

/** The class of `<x-shop.cart-row>` is `View\Components\Shop\CartRow`, and Livewire's are in a folder of that name. */
function componentClassOf(name: string, folder: RegExp, from: FileFacts, ev: Evaluation): Decl | undefined {
  const steps = name.split('.').map(pascalCase);
  const ending = `/${steps.join('/')}.php`;
  const classes = ev
    .symbolsNamed(ev.languageOf(from), steps[steps.length - 1])
    .filter(
      ({ key, kind }) =>
        kind === 'class' &&
        inOneRepo(key, from.path) &&
        key.endsWith(ending) &&
        folder.test(key.slice(0, -ending.length)),
    );
  const closest = nearest(classes, from.path, ({ key }) => key);
  return closest.length === 1 ? closest[0].load() : undefined;
}

const views: Provider = {
  declare(facts, text) {
    if (facts.dialect !== 'php' || !text.includes('Blade')) return;
    for (const { kind, target, args } of [...facts.exprs]) {
      const isRegistration = kind === 'call' && /^(directive|if)$/.test(target?.name ?? '') && stringOf(args.at(0));
      const helper = isRegistration ? callableOf(args.at(1)) : undefined;
      if (helper) registerHelper(directives, args[0].name, helper);
    }
  },
  *edges(facts, ev) {
    for (const { kind, target, args, line, at, owner } of facts.dialect === 'blade' ? facts.exprs : []) {
      const callee = kind === 'call' ? (target?.name ?? '') : '';
      if (!callee.startsWith('__')) continue;
      const written = callee === `${bladeDirective}livewire` ? `livewire:${args[0]?.name}` : args[0]?.name;
      const [, prefix, name] =
        (callee === bladeComponent || callee.endsWith('livewire') ? /^(x-|livewire:)([\w.-]+)$/.exec(written) : null) ??
        [];
      const component = name && componentClassOf(name, prefix === 'x-' ? componentFolder : /\/Livewire$/, facts, ev);
      if (component) {
        const methods = ['mount', 'render'].flatMap(
          (method) => ev.memberOf(instance(component), method, 'call')?.members ?? [],
        );
        for (const to of [component, ...methods.map(({ decl }) => decl)])
          yield { kind: 'calls', site: { name, line, at, owner }, to };
      }
      const directive = callee.startsWith(bladeDirective) ? callee.slice(bladeDirective.length) : '';
      for (const helper of directive ? nearestHelpers(helpersNamed(directives, directive, ev), owner) : [])
        for (const to of declsOfHelper(helper, ev))
          yield { kind: 'calls', site: { name: directive, line, at, owner }, to };
    }
  },
  typeOf({ kind, name, decl, owner: { file } }, ev) {
    if (file.dialect !== 'blade' || decl) return undefined;
    const variable = kind === 'this' ? wholeContext : kind === 'name' && name.startsWith('$') ? name.slice(1) : '';
    const type = variable ? typeOfGiven(templates.given(file.decls[0], variable, ev), variable, ev) : undefined;
    return type?.is === 'unknown' ? undefined : type;
  },
};

export const blade: Framework = { name: 'blade', languages: ['php'], providers: [templates, views] };
