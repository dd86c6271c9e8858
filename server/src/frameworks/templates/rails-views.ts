import pluralize from 'pluralize';
import { classAround, childrenNamed, Flag, has, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { baseNameOf, folderOf, inOneRepo, nearest } from '../../languages/kit/paths';
import {
  instance,
  nullType,
  resolvedToDecls,
  resolvedToType,
  union,
  type Resolution,
  type Type,
} from '../../languages/kit/types';
import { entriesOf, keywordOf, stringOf } from '../kit/entries';
import type { Framework, Provider } from '../kit/framework';
import { register } from '../kit/registrations';
import { modulesAt, renderings, wholeContext, wholeFile, type Rendering, type Variable } from '../kit/renderings';
import { helpersNamed, nearestHelpers } from '../kit/template-helpers';

const helperMethods = 'rails helper method';
const isView = ({ dialect }: FileFacts): boolean => dialect === 'erb' || dialect === 'haml' || dialect === 'jbuilder';
const viewEnding = /\.(erb|haml|jbuilder)$/;
const renderers = /^(render|render_to_string|partial!|broadcast_\w+_to|broadcast_\w+)$/;
const options = /^(partial|template|action|layout|locals|collection|object|as|formats|status|cached|spacer_template)$/;
const isController = (decl: Decl | undefined): boolean =>
  decl?.kind === 'class' && /(Controller|Mailer)$/.test(decl.name);
const partialNamed = (name: string): string => name.replace(/[^/]*$/, '_$&');
const instanceVariables = (holder: Decl | undefined): Variable[] =>
  holder ? [{ name: wholeContext, value: holder, as: 'instance' }] : [];

/** `render @posts` and `render post` both mean `posts/_post`. */
function recordOf(value: Expr | undefined): { one: string; many: string; isList: boolean } | undefined {
  const name = (value?.kind === 'call' && value.args.length === 0 ? value.target : value)?.name.replace('@', '');
  if (!name || !/^[a-z_]+$/.test(name) || value?.kind === 'keyword' || value?.kind === 'string') return undefined;
  const one = pluralize.singular(name);
  return { one, many: pluralize.plural(name), isList: one !== name };
}

function renderingOfCall(call: Expr): Rendering | undefined {
  const { target, args, owner } = call;
  const partial = keywordOf(call, 'partial');
  if (!partial && !renderers.test(target?.name ?? '')) return undefined;
  const holder = classAround(owner);
  // Outside a controller, a plain name and a layout are partials.
  const isInAction = !isView(owner.file) && holder !== undefined && !/(Helper|Component)$/.test(holder.name);
  const whole = keywordOf(call, 'template', 'action');
  const site =
    partial ?? whole ?? (args[0]?.kind === 'keyword' && !isInAction ? keywordOf(call, 'layout') : args.at(0));
  const record = site === args[0] ? recordOf(site) : undefined;
  const written = stringOf(site) ?? (record && `${record.many}/${record.one}`);
  if (!site || written === undefined) return undefined;
  const isPartial = partial !== undefined || record !== undefined || (!whole && !isInAction);
  const variables = (): Variable[] => {
    const list = record?.isList ? site : keywordOf(call, 'collection');
    const value = list ?? (record ? site : keywordOf(call, 'object'));
    const name = stringOf(keywordOf(call, 'as')) ?? baseNameOf(written);
    const shorthand =
      site === args[0] ? args.filter((arg) => !options.test(arg.name)).flatMap((arg) => entriesOf(arg)) : [];
    return [
      ...(isInAction ? instanceVariables(holder) : []),
      ...shorthand,
      ...entriesOf(keywordOf(call, 'locals')),
      ...(value ? [{ name, value, as: list ? ('element' as const) : undefined }] : []),
    ];
  };
  return { name: isPartial ? partialNamed(written) : written, site: { ...site, owner }, variables, inherits: true };
}

function* renderingsIn({ decls, exprs }: FileFacts): Iterable<Rendering> {
  for (const call of exprs) {
    const rendering = call.kind === 'call' && call.args.length > 0 ? renderingOfCall(call) : undefined;
    if (rendering) yield rendering;
    const [site] = call.args;
    if (call.target?.name === 'layout' && isController(call.owner) && stringOf(site))
      yield { name: `layouts/${site.name}`, site, variables: () => instanceVariables(call.owner) };
  }
  for (const decl of decls) {
    const variables = (): Variable[] => instanceVariables(decl.parent);
    const site = { line: decl.line, at: decl.at, owner: decl };
    if (decl.kind === 'method' && isController(decl.parent) && !has(decl, Flag.Static))
      yield { name: decl.name, site, variables };
    else if (decl.name === 'ApplicationController' && decl.kind === 'class')
      yield { name: 'layouts/application', site, variables: () => instanceVariables(decl) };
  }
}

const viewsAt = (path: string, ev: Evaluation): Decl[] =>
  modulesAt(
    ev.project.filesIn(folderOf(path)).filter((key) => key.startsWith(`${path}.`) && viewEnding.test(key)),
    ev,
  );

/** A name without a folder is relative to the controller or the view that has it. Each format is a template. */
function find(name: string, from: Decl, ev: Evaluation): Decl[] {
  const [, root, folder, rest] = /^(.*\/app)\/(\w+)\/(.+)$/.exec(from.file.path) ?? [];
  if (root === undefined) return [];
  const own = folder === 'views' ? folderOf(rest) : rest.replace(/(_controller)?\.rb$/, '');
  const stem = name.replace(/^\/|\.[\w.]+$/g, '');
  const paths = name.includes('/')
    ? [stem]
    : [`${own}/${stem}`, ...(stem.startsWith('_') ? [`application/${stem}`] : [])];
  return paths.map((path) => viewsAt(`${root}/views/${path}`, ev)).find((found) => found.length > 0) ?? [];
}

const templates = renderings({ registry: 'rails view', renderings: renderingsIn, find });

/** A view component's template lies beside its class, or in a folder of the same name. */
function componentOf(ev: Evaluation, { path }: FileFacts): Decl | undefined {
  const stems = path.includes('/components/')
    ? [`${folderOf(path)}/${baseNameOf(path).split('.', 1)[0]}`, folderOf(path)]
    : [];
  return stems
    .map((stem) => wholeFile(`${stem}.rb`, ev))
    .find(Boolean)
    ?.decls.find(({ kind }) => kind === 'class');
}

/** The controller that a view's folder is named after. */
function controllerOf(ev: Evaluation, { path }: FileFacts): Decl | undefined {
  const key = `${folderOf(path).replace('/app/views/', '/app/controllers/')}_controller.rb`;
  return wholeFile(key, ev)?.decls.find(isController);
}

/** What may be `self` when a view is rendered. */
function holdersOf(file: FileFacts, name: string, ev: Evaluation): Type[] {
  const component = ev.remember(componentOf, file, undefined);
  const holders = component ? [instance(component)] : templates.given(file.decls[0], name, ev).holders;
  const controller = holders.length === 0 ? ev.remember(controllerOf, file, undefined) : undefined;
  return controller ? [instance(controller)] : holders;
}

/** The views that a class shows without a method of its own: a component's, and those of inherited or empty actions. */
function viewsOfClass(holder: Decl, ev: Evaluation): Decl[] {
  const stem = holder.file.path.replace(/(_controller)?\.rb$/, '');
  if (!isController(holder)) return [...viewsAt(stem, ev), ...viewsAt(`${stem}/${baseNameOf(stem)}`, ev)];
  const isLeft = (key: string): boolean => {
    const [action] = baseNameOf(key).split('.');
    return viewEnding.test(key) && !action.startsWith('_') && childrenNamed(holder, action).length === 0;
  };
  const left = ev.project.filesIn(stem.replace('/app/controllers/', '/app/views/')).filter(isLeft);
  return modulesAt(left, ev).filter((view) => !templates.isRendered(view, ev));
}

function memberOfAny(holders: Type[], name: string, ev: Evaluation): Resolution | undefined {
  const found = holders
    .map((holder) => ev.memberOf(holder, name, 'any'))
    .filter((one) => one?.members.length) as Resolution[];
  return found.length > 1 ? { ...found[0], others: found.slice(1) } : found.at(0);
}

/** Every view sees the methods of all helper modules, and those that a controller offers with `helper_method`. */
function helperNamed(name: string, from: Decl, ev: Evaluation): Resolution | undefined {
  const { path } = from.file;
  const declared = ev
    .symbolsNamed(ev.languageOf(from.file), name)
    .filter(
      (one) =>
        one.kind === 'method' &&
        !has(one, Flag.Static) &&
        one.key.includes('/app/helpers/') &&
        inOneRepo(one.key, path),
    );
  const offered = nearestHelpers(helpersNamed(helperMethods, name, ev), from).flatMap(({ decl }) =>
    decl ? instance(decl) : [],
  );
  const closest = nearest(declared, path, ({ key }) => key);
  if (closest.length > 0) return closest.length === 1 ? resolvedToDecls([closest[0].load() ?? []].flat()) : undefined;
  const controllers = offered.length > 1 && isView(from.file) ? holdersOf(from.file, '@', ev) : offered;
  return offered.length > 0 ? memberOfAny(controllers, name, ev) : undefined;
}

/** Undefined unless some renderer passes a local of this name. */
function typeOfLocal({ name, owner: { file } }: Expr, ev: Evaluation): Type | undefined {
  const { types, isNamed } = templates.given(file.decls[0], name, ev, false);
  return isNamed ? union(types) : undefined;
}

const views: Provider = {
  declare({ exprs }) {
    for (const { kind, target, args, owner } of [...exprs]) {
      const holder = kind === 'call' && target?.name === 'helper_method' ? classAround(owner) : undefined;
      if (holder) for (const { name } of args.filter(stringOf)) register(helperMethods, name, holder);
    }
  },
  *edges({ dialect, path, decls }, ev) {
    const hasViews = dialect === 'ruby' && /\/components\/|\/app\/controllers\//.test(path);
    const owner = hasViews ? decls.find(({ kind }) => kind === 'class') : undefined;
    if (owner) for (const to of viewsOfClass(owner, ev)) yield { kind: 'calls', site: { ...owner, owner }, to };
  },
  resolve(site, ev) {
    const { kind, name, target, owner } = site;
    const { file } = owner;
    if (kind === 'member' && target?.kind === 'call' && target.target?.name === 'helpers')
      return helperNamed(name, owner, ev);
    const isBare = kind === 'name' && site.use === 'call';
    if (!isView(file)) return isBare && file.path.includes('/app/helpers/') ? helperNamed(name, owner, ev) : undefined;
    if (kind === 'member')
      return target?.kind === 'this' ? memberOfAny(holdersOf(file, name, ev), name, ev) : undefined;
    if (!isBare) return undefined;
    if (site.parent?.args.length === 0 && typeOfLocal(site, ev)) return resolvedToType(nullType);
    const component = ev.remember(componentOf, file, undefined);
    return (component && memberOfAny([instance(component)], name, ev)) ?? helperNamed(name, owner, ev);
  },
  typeOf: ({ kind, target, args, owner }, ev) =>
    kind === 'call' && target?.kind === 'name' && args.length === 0 && isView(owner.file)
      ? typeOfLocal(target, ev)
      : undefined,
};

export const railsViews: Framework = { name: 'rails', languages: ['ruby'], providers: [templates, views] };
