import {
  classAround,
  childrenNamed,
  dottedName,
  enclosing,
  lastName,
  type Decl,
  type Expr,
  type FileFacts,
} from '../../facts/facts';
import { projectOf } from '../../languages/csharp/projects';
import { RazorName } from '../../languages/csharp/razor';
import { importsFilesOf, isRazor, razorNamespaceOf } from '../../languages/csharp/razor-scopes';
import { canUse, isInScope } from '../../languages/csharp/scopes';
import { callOf } from '../../languages/kit/calls';
import type { Evaluation } from '../../languages/kit/evaluation';
import { baseNameOf, folderOf, foldersUp, inOneRepo, joinKey, nearest, repoOf } from '../../languages/kit/paths';
import { instance, resolvedToDecls, type Resolution } from '../../languages/kit/types';
import { callsNamed } from '../kit/calls';
import { stringOf } from '../kit/entries';
import type { Framework, ProvidedEdge, Provider } from '../kit/framework';
import { modulesAt, wholeFile, renderings, type Rendering } from '../kit/renderings';
import { pascalCase } from '../kit/spelling';

const lifecycle = ['OnInitialized', 'OnParametersSet', 'OnAfterRender'].flatMap((name) => [name, `${name}Async`]);
const partials = /^(Partial|PartialAsync|RenderPartial|RenderPartialAsync|PartialView)$/;
const isHandler = ({ kind, name }: Decl): boolean =>
  kind === 'method' && /^On(Get|Post|Put|Delete|Patch|Head)/.test(name);
const stemOf = (key: string): string => baseNameOf(key).split('.', 1)[0];
const siteAt = (owner: Decl, name = owner.name) => ({ name, line: owner.line, at: owner.at, owner });

/** The class that a Razor file is, or the one in its code-behind. */
function classIn(facts: FileFacts | undefined, ev: Evaluation): Decl | undefined {
  if (!facts) return undefined;
  ev.allMembers(facts.decls[0]);
  return facts.decls.find(({ kind, name }) => kind === 'class' && (isRazor(facts) || name === stemOf(facts.path)));
}

const attributeOf = ({ args }: Expr, name: string): Expr | undefined =>
  args.find((_, i) => i > 0 && i % 2 === 0 && args[i - 1].name === name);

function* renderingsIn(facts: FileFacts): Iterable<Rendering> {
  for (const expr of facts.exprs) {
    const { kind, target, args, owner } = expr;
    if (kind === 'assign' && target?.name === 'Layout' && isRazor(facts) && stringOf(args[0]))
      yield { name: args[0].name, site: args[0] };
    if (kind !== 'call' || !target) continue;
    const partial = target.name === RazorName.tag && args[0].name === 'partial' ? attributeOf(expr, 'name') : undefined;
    if (partial) yield { name: partial.name, site: partial };
    if (target.name !== 'View' && !partials.test(target.name)) continue;
    const [first] = args;
    const written =
      first?.kind === 'call' && first.target?.name === 'nameof' ? lastName(first.args[0]) : stringOf(first);
    const action = enclosing(owner, (decl) => decl.kind === 'method')?.name.replace(/Async$/, '');
    const name = written ?? (action === 'Invoke' ? 'Default' : action);
    const isOwn = target.kind === 'name' || target.target?.kind === 'this';
    if (name && (written ? isOwn || target.name !== 'View' : isOwn && !isRazor(facts))) yield { name, site: target };
  }
}

function find(name: string, from: Decl, ev: Evaluation): Decl[] {
  const { path } = from.file;
  const root =
    folderOf(projectOf(path, ev.project) ?? '') ||
    (/^(.*?)\/(Areas|Controllers|Views|Pages)\//.exec(path)?.[1] ?? repoOf(path));
  const file = name.replace(/(\.cshtml)?$/, '.cshtml');
  if (/^~?\//.test(file)) return modulesAt([joinKey(root, file.replace('~', ''))], ev);
  const holder = isRazor(from.file) ? '' : (classAround(from)?.name ?? '');
  const isComponent = /^Invoke(Async)?$/.test(enclosing(from, ({ kind }) => kind === 'method')?.name ?? '');
  const bases = [/^.*\/Areas\/[^/]+/.exec(path)?.[0] ?? [], root].flat();
  const shared = bases.flatMap((base) => [`${base}/Views/Shared`, `${base}/Pages/Shared`]);
  const above = foldersUp(folderOf(path)).filter((folder) => /\/Pages(\/|$)/.test(folder));
  const folders = isComponent
    ? [...shared, ...above, ...bases.map((base) => `${base}/Pages`)].map(
        (folder) => `${folder}/Components/${holder.replace(/ViewComponent$/, '')}`,
      )
    : [
        ...(holder.endsWith('Controller')
          ? bases.map((base) => `${base}/Views/${holder.slice(0, -'Controller'.length)}`)
          : [folderOf(path)]),
        ...above,
        ...shared,
      ];
  return modulesAt(
    [folders.map((folder) => joinKey(folder, file)).find((key) => ev.project.hasFile(key)) ?? []].flat(),
    ev,
  );
}

function classNamed(names: string[], from: FileFacts, ev: Evaluation): Decl | undefined {
  const classes = names
    .flatMap((name) => ev.symbolsNamed(ev.languageOf(from), name))
    .filter(({ kind, key }) => kind === 'class' && inOneRepo(key, from.path) && canUse(from, key, ev));
  const closest = nearest(classes, from.path, ({ key }) => key);
  return closest.length === 1 ? closest[0].load() : undefined;
}

const methodsOf = (holder: Decl | undefined, names: string[], ev: Evaluation): Decl[] =>
  holder
    ? names.flatMap((name) => ev.memberOf(instance(holder), name, 'call')?.members.map(({ decl }) => decl) ?? [])
    : [];

/** The view components, actions and page handlers that a view names by strings. */
function* namedByStrings(facts: FileFacts, ev: Evaluation): Iterable<ProvidedEdge> {
  for (const call of facts.exprs) {
    const { kind, target, args } = call;
    if (kind !== 'call' || !target || !stringOf(args.at(0))) continue;
    const isTag = target.name === RazorName.tag;
    const component = isTag
      ? /^vc:(.+)/.exec(args[0].name)?.[1]
      : dottedName(target) === 'Component.InvokeAsync'
        ? args[0].name
        : undefined;
    if (component) {
      const name = pascalCase(component);
      const holder = classNamed([`${name}ViewComponent`], facts, ev) ?? classNamed([name], facts, ev);
      for (const to of methodsOf(holder, ['Invoke', 'InvokeAsync'], ev)) yield { kind: 'calls', site: args[0], to };
    }
    const [action, handler] = ['asp-action', 'asp-page-handler'].map((name) =>
      isTag ? attributeOf(call, name) : undefined,
    );
    const controller = attributeOf(call, 'asp-controller')?.name ?? baseNameOf(folderOf(facts.path));
    for (const to of action
      ? methodsOf(classNamed([`${controller}Controller`], facts, ev), [action.name, `${action.name}Async`], ev)
      : [])
      yield { kind: 'references', site: action as Expr, to };
    const model = handler && !attributeOf(call, 'asp-page') ? wholeFile(`${facts.path}.cs`, ev) : undefined;
    for (const to of model?.decls.filter(isHandler) ?? [])
      if (handler && to.name.replace(/^On[A-Z][a-z]+|Async$/g, '') === handler.name)
        yield { kind: 'references', site: handler, to };
  }
}

/** The position of the action's name among a helper's arguments. The controller's name may follow it. */
const actionPositions = new Map(
  Object.entries({
    RedirectToAction: 0,
    CreatedAtAction: 0,
    'Url.Action': 0,
    'Html.BeginForm': 0,
    'Html.ActionLink': 1,
  }),
);

const takesForm = ({ decorators }: Decl): boolean =>
  decorators.some((one) => /^Http(Post|Put|Patch|Delete)$/.test(lastName(one)));

const helpers: Provider = {
  *edges(facts, ev) {
    for (const { target, args, owner } of callsNamed(facts, /Action(Link)?$|^BeginForm$/)) {
      const position = actionPositions.get(dottedName(target).replace(/^this\./, ''));
      const [site, next] = args.slice(position ?? args.length);
      // A value in the controller's place may be the name of any.
      if (!stringOf(site) || (next && !/^(string|decl|new|null)$/.test(next.kind))) continue;
      const named = stringOf(next) ?? (isRazor(facts) ? baseNameOf(folderOf(facts.path)) : undefined);
      const controller = named ? classNamed([`${named}Controller`], facts, ev) : classAround(owner);
      const actions = methodsOf(controller, [site.name, `${site.name}Async`], ev);
      // Of a page and the action that takes its form, a link or a redirect means the page.
      const meant = actions.filter((action) => takesForm(action) === (target?.name === 'BeginForm'));
      for (const to of meant.length > 0 ? meant : actions) yield { kind: 'references', site, to };
    }
  },
  // The lambda of `Html.LabelFor(m => m.Name)` is given the model, and that of `DisplayNameFor` a list's item.
  typeOfDecl({ kind, parent, file }, ev) {
    const call = kind === 'parameter' && file.dialect === 'razor' ? parent?.expr?.parent : undefined;
    const helper = call?.kind === 'call' ? dottedName(call.target) : '';
    if (!call || !/^Html\.\w+For$/.test(helper)) return undefined;
    const model = ev.typeOfResolution(ev.lookUp('Model', call.owner, 'value'));
    return (helper === 'Html.DisplayNameFor' && ev.argumentsAs(model, 'IEnumerable')?.at(0)) || model;
  },
};

/** A component is a class in the namespace of its folder. */
function componentNamed(site: Expr, ev: Evaluation): Resolution | undefined {
  const { name, owner, target } = site;
  const components = ev.project.filesNamed(`${name}.razor`).flatMap((key) => {
    const component =
      inOneRepo(key, owner.file.path) && canUse(owner.file, key, ev) ? classIn(ev.project.facts(key), ev) : undefined;
    const namespace = component && razorNamespaceOf(component.file, ev.project);
    const isSeen = target
      ? `.${namespace}`.endsWith(`.${dottedName(target)}`)
      : namespace === undefined
        ? isRazor(owner.file)
        : component && isInScope(component, owner, ev, namespace);
    return component && isSeen ? [component] : [];
  });
  const closest = nearest(components, owner.file.path, ({ file }) => file.path);
  return closest.length === 1 ? resolvedToDecls(closest) : undefined;
}

const classes: Provider = {
  *edges(facts, ev) {
    const { path, dialect, decls } = facts;
    if (dialect === 'razor') yield* namedByStrings(facts, ev);
    if (dialect === 'blazor') {
      const component = classIn(facts, ev);
      for (const to of methodsOf(component, lifecycle, ev))
        if (component) yield { kind: 'calls', site: siteAt(component, to.name), to };
    }
    const markup = /\.(razor|cshtml)\.cs$/.test(path)
      ? classIn(ev.project.facts(path.slice(0, -'.cs'.length)), ev)
      : undefined;
    if (!markup) return;
    const own = markup.file.dialect === 'blazor' ? classIn(facts, ev) : undefined;
    if (own) yield { kind: 'calls', site: siteAt(own), to: markup };
    if (markup.file.dialect === 'blazor' || childrenNamed(markup, RazorName.page).length === 0) return;
    // A handler shows its page unless it returns something else.
    for (const handler of decls.filter(isHandler)) {
      const isRedirect =
        handler.values.length > 0 &&
        handler.values.every(({ kind, target }) => kind === 'call' && target?.name !== 'Page');
      if (!isRedirect) yield { kind: 'calls', site: siteAt(handler, stemOf(path)), to: markup.file.decls[0] };
    }
  },
  resolve(site, ev) {
    const { kind, name, target, owner } = site;
    const { file } = owner;
    if (name === RazorName.codeBehind || name === RazorName.imports) {
      const source =
        name === RazorName.imports
          ? importsFilesOf(file, ev.project).at(0)
          : file.dialect === 'blazor'
            ? ev.project.facts(`${file.path}.cs`)
            : undefined;
      return resolvedToDecls([classIn(source, ev) ?? []].flat());
    }
    if (kind === 'module' || site.use === 'none') return undefined;
    const isOwn = file.path.endsWith('.razor.cs') && (kind === 'name' || target?.kind === 'this');
    const markup = isOwn ? classIn(ev.project.facts(file.path.slice(0, -'.cs'.length)), ev) : undefined;
    const member = markup && ev.memberOf(instance(markup), name, 'any');
    if (member?.members.length) return member;
    const namesType =
      site.use === 'new' ||
      site.use === 'type' ||
      site.use === 'extends' ||
      (kind === 'name' && isRazor(file) && !callOf(site));
    return namesType && /^[A-Z]/.test(name) ? componentNamed(site, ev) : undefined;
  },
};

const views = renderings({ registry: 'razor view', renderings: renderingsIn, find });

export const razor: Framework = { name: 'razor', languages: ['csharp'], providers: [views, classes, helpers] };
