import { classAround, childrenNamed, lastName, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { baseNameOf, folderOf, joinKey } from '../../languages/kit/paths';
import { collectionOf, instance, unknown } from '../../languages/kit/types';
import { reverseRelation } from '../django/models';
import { entriesOf, keywordOf, stringOf } from '../kit/entries';
import type { Framework, Provider } from '../kit/framework';
import { modulesAt, renderings, templateNamed, type Rendering, type Variable } from '../kit/renderings';
import { oneOf } from '../kit/spelling';
import { declsOfHelper, helpersNamed, nearestHelpers, registerHelper } from '../kit/template-helpers';
import { builtIn, meaningOfDecls, templateSites, unproved, type Meaning } from '../kit/template-sites';
import { nodeOf, type NodeKind } from '../kit/template-expressions';
import { isAngularTemplate } from './angular';
import { includesOf, librariesLoadedBy, macroOf, readJinja } from './jinja-syntax';
import { urlNames } from './url-names';

const isTemplate = ({ dialect }: FileFacts): boolean => /^(jinja|jinja-page|interpolated)$/.test(dialect);
const templateName = /^[\w./-]+\.(html?|jinja2?|j2|djhtml)$/;
const renderers =
  /^(render|render_to_string|render_to_response|render_template|stream_template|render_partial|(Simple)?TemplateResponse|get_template|select_template|template|inclusion_tag)$/;
const contextMethods = /^get_(context_data|extra_context|context)$/;
const suffixes: Partial<Record<string, string>> = {
  DetailView: 'detail',
  ListView: 'list',
  CreateView: 'form',
  UpdateView: 'form',
  DeleteView: 'confirm_delete',
};

const fieldOf = (view: Decl, name: string): Expr | undefined => childrenNamed(view, name).at(0)?.values.at(0);

function modelOf(view: Decl): Expr | undefined {
  let query = fieldOf(view, 'queryset');
  while (query && query.name !== 'objects') query = query.target;
  return fieldOf(view, 'model') ?? query?.target;
}

/** What a class-based view gives its template. */
function variablesOfView(view: Decl): Variable[] {
  const variables: Variable[] = [{ name: 'view', value: view, as: 'instance' }];
  const [model, form] = [modelOf(view), fieldOf(view, 'form_class')];
  const isList = view.bases.some((base) => lastName(base).includes('List'));
  const ending = isList ? '_list' : '';
  const own = stringOf(fieldOf(view, 'context_object_name')) ?? lastName(model).toLowerCase() + ending;
  for (const name of model ? [`object${ending}`, own, ...(isList ? ['page_obj'] : [])] : [])
    variables.push({ name, value: model as Expr, as: isList ? 'instances' : 'instance' });
  if (form) variables.push({ name: 'form', value: form, as: 'instance' });
  const returned = view.children.filter(({ name }) => contextMethods.test(name)).flatMap(({ values }) => values);
  return [...variables, ...[fieldOf(view, 'extra_context'), ...returned].flatMap((map) => entriesOf(map))];
}

function variablesOfCall(call: Expr, name: Expr): Variable[] {
  if (lastName(call.target) === 'inclusion_tag') return call.holder?.values.flatMap((map) => entriesOf(map)) ?? [];
  // `get_template(name).render(context)`
  const rendering = call.parent?.name === 'render' ? call.parent.parent : undefined;
  return (rendering ?? call).args.flatMap((arg) => {
    const map = arg.kind === 'keyword' && /^(extra_)?context$/.test(arg.name) ? arg.target : arg;
    return map === name || map?.target === name ? [] : entriesOf(map);
  });
}

function renderingAt(site: Expr): Rendering | undefined {
  const { name, owner } = site;
  let whole = site;
  while (whole.parent && /^(keyword|literal|tuple|union)$/.test(whole.parent.kind)) whole = whole.parent;
  const call = whole.parent?.kind === 'call' ? whole.parent : undefined;
  const role = whole.kind === 'keyword' ? whole.name : (whole.holder?.name ?? '');
  if (call && (renderers.test(lastName(call.target)) || /template/.test(role)))
    return { name, site, variables: () => variablesOfCall(call, site) };
  if (call || !/template/i.test(role)) return name.includes('/') ? { name, site, kind: 'references' } : undefined;
  const view = owner.kind === 'field' || /^get_template_names?$/.test(owner.name) ? classAround(owner) : undefined;
  return { name, site: { ...site, owner: view ?? owner }, variables: () => (view ? variablesOfView(view) : []) };
}

function* renderingsIn(facts: FileFacts): Iterable<Rendering> {
  if (isTemplate(facts)) yield* includesOf(facts);
  if (facts.dialect !== 'python') return;
  for (const expr of facts.exprs) {
    const rendering = expr.kind === 'string' && templateName.test(expr.name) ? renderingAt(expr) : undefined;
    if (rendering) yield rendering;
  }
  for (const view of facts.decls) {
    const suffix = view.bases.map((base) => suffixes[lastName(base)]).find((one) => typeof one === 'string');
    const model = suffix && !fieldOf(view, 'template_name') ? modelOf(view) : undefined;
    const name = `*/${lastName(model).toLowerCase()}_${suffix}.html`;
    if (model) yield { name, site: { ...view, owner: view }, variables: () => variablesOfView(view) };
  }
}

const roots = /^(templates?|jinja2?|views)$/;

/** `*` stands for the application that the view is in. */
function find(name: string, from: Decl, ev: Evaluation): Decl[] {
  const folder = folderOf(from.file.path);
  if (/^\.\.?\//.test(name)) return modulesAt([joinKey(folder, name)], ev);
  const application = baseNameOf(folder.replace(/\/views$/, ''));
  return templateNamed(name.replace('*', application), from, roots, ev);
}

const registries = { filter: 'jinja filter', tag: 'jinja tag', test: 'jinja test', variable: 'jinja global' } as const;
const registrars: [RegExp, string][] = [
  [/^(filter|(add_)?(app_)?template_filter)$/, registries.filter],
  [/^(tag|simple_tag|simple_block_tag|inclusion_tag)$/, registries.tag],
  [/^(add_)?(app_)?template_test$/, registries.test],
  [/^((add_)?(app_)?template_global|global_function)$/, registries.variable],
];
const tables = new Map([
  ['filters', registries.filter],
  ['tests', registries.test],
  ['globals', registries.variable],
]);

/** `filter` and `tag` are common words, so they count only on a template library. */
function registryOf(callee: Expr | undefined): string | undefined {
  const isCommon = callee?.name === 'filter' || callee?.name === 'tag';
  if (callee?.kind !== 'member' || (isCommon && !/^(register|library)$/.test(callee.target?.name ?? '')))
    return undefined;
  return registrars.find(([pattern]) => pattern.test(callee.name))?.[1];
}

const helpers: Provider = {
  declare(facts, text) {
    if (facts.dialect !== 'python' || !/register|template|jinja|context_processor|\.(filters|globals)\b/i.test(text))
      return;
    const nameIn = (call: Expr): string | undefined =>
      stringOf(keywordOf(call, 'name') ?? (lastName(call) === 'inclusion_tag' ? undefined : call.args.find(stringOf)));
    const add = (registry: string, entries: Variable[]): void => {
      for (const { name, value } of entries) registerHelper(registry, name, value);
    };
    for (const expr of [...facts.exprs]) {
      const { kind, target, args, holder } = expr;
      if (holder?.decorators.includes(expr)) {
        const registry = registryOf(kind === 'call' ? target : expr);
        if (registry) registerHelper(registry, nameIn(expr) ?? holder.name, holder);
        else if (lastName(expr).endsWith('context_processor'))
          add(
            registries.variable,
            holder.values.flatMap((map) => entriesOf(map)),
          );
        continue;
      }
      const registry = kind === 'call' ? registryOf(target) : undefined;
      const helper = registry && args.find((arg) => /^(name|member|decl)$/.test(arg.kind));
      if (helper) registerHelper(registry, nameIn(expr) ?? helper.name, helper);
      const table = tables.get(target?.target?.name ?? '');
      if (table && kind === 'call' && target?.name === 'update')
        add(
          table,
          args.flatMap((map) => entriesOf(map)),
        );
      const key = table && kind === 'assign' && target?.kind === 'index' ? stringOf(target.args.at(0)) : undefined;
      if (table && key) registerHelper(table, key, args[0]);
    }
  },
};

const standardHelpers = oneOf(`
  add capfirst count cut date default default_if_none defined e escape escapejs first float floatformat format int items
  join last length list lower map none pluralize random replace reverse round safe select slice slugify sort string sum
  time title tojson trim upper urlencode yesno super range url_for caller loop _ gettext dict namespace`);

/** Django offers a library's helpers only to the templates that load it, unless settings make it a built-in one. */
function helper(kind: NodeKind, name: string, node: Expr, ev: Evaluation): Meaning | undefined {
  const macro = macroOf(node, name, find, ev);
  if (macro || !(kind in registries)) return macro;
  const loaded = ev.remember(librariesLoadedBy, node.owner.file, []);
  const libraryOf = ({ owner }: Expr): string | undefined => /\/templatetags\/(\w+)\.py$/.exec(owner.file.path)?.[1];
  const all = helpersNamed(registries[kind as keyof typeof registries], name, ev);
  const isStandard = standardHelpers.test(name);
  const inLoaded = all.filter((one) => loaded.includes(libraryOf(one) ?? ''));
  const others = all.filter((one) => !libraryOf(one) || (loaded.length === 0 && !isStandard));
  const chosen = inLoaded.length === 1 ? inLoaded : nearestHelpers(inLoaded.length > 0 ? inLoaded : others, node.owner);
  if (chosen.length > 0)
    return meaningOfDecls(
      chosen.flatMap((one) => declsOfHelper(one, ev)),
      ev,
    );
  if (isStandard) return kind === 'variable' ? undefined : builtIn;
  return kind === 'variable' && nodeOf(node.parent).kind === 'call' && node.parent?.target === node
    ? unproved
    : undefined;
}

const keepsItems = /^(default|sort|reverse|list|slice|dictsort|selectattr|rejectattr)$/;

const templates = renderings({
  registry: 'jinja template',
  renderings: renderingsIn,
  find,
  typeOf: (value, ev) => sites.typeOf(value, ev),
});

const sites: ReturnType<typeof templateSites> = templateSites({
  host: 'python',
  given: templates.given,
  helper,
  callsMethods: true,
  addedMember(type, name, ev) {
    const relation = type.is === 'instance' ? reverseRelation(type.decl, name, 'attribute', ev) : undefined;
    if (!relation?.model) return undefined;
    const row = instance(relation.model);
    return { decls: [relation.field], type: relation.isMany ? collectionOf(row, unknown) : row, isUnproved: false };
  },
  resultOf(name, subject) {
    const element = subject.is === 'external' ? subject.element : undefined;
    // On any other object of a library these may be members.
    if (keepsItems.test(name) && (element || subject.is !== 'external')) return subject;
    return element && (name === 'all' ? subject : name === 'first' || name === 'last' ? element : undefined);
  },
});

const expressions: Provider = {
  declare: (facts, text) => void (isTemplate(facts) && readJinja(facts, text)),
  edges: (facts, ev) => (isTemplate(facts) && !isAngularTemplate(facts, ev) ? sites.edges(facts, ev) : []),
};

export const jinja: Framework = {
  name: 'django/jinja',
  languages: ['python', 'typescript', 'markup'],
  providers: [expressions, templates, helpers, urlNames],
};
