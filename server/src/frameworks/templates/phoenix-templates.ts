import { isCallable, none, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import { broughtFunction, broughtModule } from '../../languages/elixir/lookup';
import { moduleAround } from '../../languages/elixir/modules';
import { heexComponent, heexEvent } from '../../languages/elixir/heex';
import type { Evaluation } from '../../languages/kit/evaluation';
import { baseNameOf, folderOf, inOneRepo, joinKey } from '../../languages/kit/paths';
import { resolvedToDecls, type Resolution } from '../../languages/kit/types';
import { stringOf } from '../kit/entries';
import type { Framework, ProvidedEdge, Provider } from '../kit/framework';
import { register, registered } from '../kit/registrations';
import { modulesAt, wholeFile } from '../kit/renderings';

const isTemplate = ({ dialect }: FileFacts): boolean => dialect === 'heex' || dialect === 'eex';
const templateEnding = /\.[hl]?eex$/;
const stemOf = (key: string): string => baseNameOf(key).split('.', 1)[0];

/** The folders of a file's `embed_templates`, and for a view of older versions its folder in `templates`. */
function templateFoldersOf(ev: Evaluation, facts: FileFacts): string[] {
  ev.allMembers(facts.decls[0]);
  const patterns = facts.exprs.flatMap(({ kind, target, args }) =>
    kind === 'call' && target?.name === 'embed_templates' ? (stringOf(args.at(0)) ?? []) : [],
  );
  const legacy = facts.path.replace(/\/views\/(.+)_view\.ex$/, '/templates/$1');
  return [
    ...patterns.map((pattern) => folderOf(joinKey(folderOf(facts.path), pattern))),
    ...(legacy === facts.path ? [] : [legacy]),
  ];
}

const templatesAt = (folder: string, stem: string, ev: Evaluation): Decl[] =>
  modulesAt(
    ev.project.filesIn(folder).filter((key) => templateEnding.test(key) && stemOf(key) === stem),
    ev,
  );

/** Each embedded template is a function of its module. */
const embeddedIn = (module: Decl, name: string, ev: Evaluation): Decl[] =>
  ev.remember(templateFoldersOf, module.file, []).flatMap((folder) => templatesAt(folder, name, ev));

/** The module that a template is compiled into: the one beside it, or the one that embeds its folder. */
function ownerOf(ev: Evaluation, { path }: FileFacts): Decl | undefined {
  const folder = folderOf(path);
  const embeds = (key: string): boolean => {
    const facts = key.endsWith('.ex') ? ev.project.facts(key) : undefined;
    return facts !== undefined && ev.remember(templateFoldersOf, facts, []).includes(folder);
  };
  const likely = [`${folder}.ex`, folder.replace(/\/templates\/(.+)$/, '/views/$1_view.ex')];
  const sibling = `${folder}/${stemOf(path)}.ex`;
  const key = ev.project.hasFile(sibling)
    ? sibling
    : (likely.find(embeds) ?? [folder, folderOf(folder)].flatMap((one) => ev.project.filesIn(one)).find(embeds));
  return key === undefined ? undefined : wholeFile(key, ev)?.decls.find(({ kind }) => kind === 'namespace');
}

function modulesNamed(name: string, from: Decl, ev: Evaluation): Decl[] {
  const { file } = from;
  return ev
    .packageMembers(ev.languageOf(file), '', name)
    .filter((decl) => decl.kind === 'namespace' && inOneRepo(decl.file.path, file.path));
}

/** A function of a view, or else its template. */
function renderedBy(view: Decl, name: string, ev: Evaluation): Decl[] {
  const functions = ev.ownMembers(view, name).filter(({ kind }) => isCallable(kind));
  return functions.length > 0 ? functions.slice(0, 1) : embeddedIn(view, name, ev);
}

/** `render(conn, :show)` in `PostController` runs `show` of `PostHTML`, `PostJSON` or `PostView`. */
function* renderedAt({ args, owner }: Expr, ev: Evaluation): Iterable<ProvidedEdge> {
  const site = args.slice(0, 2).find(stringOf);
  if (!site) return;
  const own = moduleAround(owner) ?? ev.remember(ownerOf, owner.file, undefined);
  const named = args[0].kind === 'member' ? ev.resolve(args[0])?.members.map(({ decl }) => decl) : undefined;
  const [stem, format] = site.name.split('.');
  const suffixes = [...(format ? [format.toUpperCase()] : ['HTML', 'JSON']), 'View'];
  const views = own?.name.endsWith('Controller')
    ? suffixes.flatMap((suffix) => modulesNamed(own.name.replace(/Controller$/, suffix), own, ev))
    : [own ?? []].flat();
  for (const to of (named?.length ? named : views).flatMap((view) => renderedBy(view, stem, ev)))
    yield { kind: 'calls', site: { ...site, name: stem }, to };
}

/** A template sees its module's aliases, which are expanded when that module is read. */
function throughAlias(site: Expr, module: Decl, ev: Evaluation): Resolution | undefined {
  const [head, ...rest] = site.name.split('.');
  const alias = module.file.exprs.find(
    ({ kind, use, name }) => kind === 'member' && use === 'import' && name.endsWith(`.${head}`),
  );
  return alias
    ? resolvedToDecls(modulesNamed([alias.name, ...rest].join('.'), module, ev))
    : broughtModule(site.name, module, ev);
}

const templates: Provider = {
  *edges(facts, ev) {
    for (const call of facts.exprs)
      if (call.kind === 'call' && call.target?.name === 'render') yield* renderedAt(call, ev);
    // A LiveView without `render` has its template beside it, and shows it once it is mounted.
    const module = facts.dialect === 'elixir' ? facts.decls.find(({ kind }) => kind === 'namespace') : undefined;
    if (!module) return;
    const owner = module.children.find(({ name }) => name === 'mount' || name === 'update') ?? module;
    for (const to of templatesAt(folderOf(facts.path), stemOf(facts.path), ev))
      yield { kind: 'calls', site: { name: stemOf(facts.path), line: owner.line, at: owner.at, owner }, to };
  },
  resolve(site, ev) {
    const { kind, name, target, owner, use } = site;
    const module = isTemplate(owner.file) ? ev.remember(ownerOf, owner.file, undefined) : undefined;
    if (module && kind === 'member' && target?.kind === 'module') return throughAlias(site, module, ev);
    if (use !== 'call' && use !== 'read') return undefined;
    const declared = module && kind === 'name' ? ev.lookUp(name, module, 'call') : undefined;
    if (declared?.members.length) return declared;
    const brought = module && kind === 'name' ? broughtFunction(site, module, ev) : undefined;
    if (brought) return brought;
    // A component has one argument.
    if (site.parent?.args.length !== 1) return undefined;
    const holders = target
      ? (ev.resolve(target)?.members.map(({ decl }) => decl) ?? none)
      : [module ?? moduleAround(owner) ?? []].flat();
    return resolvedToDecls(
      holders
        .filter((one) => one.kind === 'namespace' && one.file.origin === 'workspace')
        .flatMap((one) => embeddedIn(one, name, ev)),
    );
  },
};

const handlers = 'live view event';

/** `phx-click="save"` runs the clause of its own module's `handle_event` for that name. */
const events: Provider = {
  declare({ decls }, text) {
    for (const decl of decls.filter(({ name }) => name === 'handle_event')) {
      const event = /^handle_event\(\s*"([\w:-]+)"\s*,/.exec(text.slice(decl.at, decl.at + 200))?.[1];
      if (event) register(handlers, event, decl);
    }
  },
  *edges(facts, ev) {
    for (const { kind, target, args, owner } of facts.exprs) {
      if (kind !== 'call' || target?.name !== heexEvent) continue;
      const module = moduleAround(owner) ?? ev.remember(ownerOf, facts, undefined);
      const clauses = registered(handlers, args[0].name, ev).flatMap(({ value }) => value.decl ?? []);
      for (const to of clauses.filter(({ parent }) => parent === module)) yield { kind: 'calls', site: args[0], to };
    }
  },
};

const liveComponents: Provider = {
  *edges({ exprs }, ev) {
    for (const { kind, target, args } of exprs) {
      if (kind !== 'call' || target?.name !== heexComponent) continue;
      const module = ev.resolve(args[0])?.members.at(0)?.decl;
      const callbacks = module
        ? ['mount', 'update', 'render'].flatMap((name) => ev.ownMembers(module, name).slice(0, 1))
        : [];
      for (const to of callbacks) yield { kind: 'calls', site: { ...target, name: to.name }, to };
    }
  },
};

export const phoenixTemplates: Framework = {
  name: 'phoenix',
  languages: ['elixir'],
  providers: [templates, events, liveComponents],
};
