import { addExpr } from '../../facts/create';
import { enclosing, isClassLike, none, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { baseNameOf, inOneRepo, nearest } from '../../languages/kit/paths';
import { collectionOf, union, unknown, type Type } from '../../languages/kit/types';
import type { ProvidedEdge, Provider } from './framework';
import { register, registered } from './registrations';

/** The name of a value whose members are all variables of the template, as a component's are. */
export const wholeContext = '.';

export interface Variable {
  name: string;
  value: Expr | Decl;
  /** What the template gets, if not the value: an instance of that class, a list of them, or one of its items. */
  as?: 'instance' | 'instances' | 'element';
}

/** A place in code or in a template that renders a template. */
export interface Rendering {
  /** The template, as a path. Its last step, up to the first dot, is that of the file. */
  name: string;
  site: Pick<Expr, 'line' | 'at' | 'owner'>;
  /** The default is a call. */
  kind?: ProvidedEdge['kind'];
  variables?(): Variable[];
  /** The template also sees the variables of the one that renders it. */
  inherits?: boolean;
}

export interface RenderingTable {
  registry: string;
  renderings(facts: FileFacts): Iterable<Rendering>;
  /** A template is a file's module, or a named block in it. */
  find(name: string, from: Decl, ev: Evaluation): readonly Decl[];
  /** The default is for expressions of the host language. */
  typeOf?(value: Expr, ev: Evaluation): Type;
  /** The type of a variable that a template has assigned itself, for those that it includes. */
  assigned?(template: Decl, name: string, ev: Evaluation): Type | undefined;
}

/** What a template's renderers give it under one name. */
export interface Given {
  /** Unknown is among them if some renderer does not show the name. */
  types: Type[];
  /** The whole contexts of the renderers that do not name it. */
  holders: Type[];
  /** Whether any renderer names it. */
  isNamed?: boolean;
}

export interface Renderings extends Provider {
  /** With `inherits`, also from the renderers of the templates that include this one. */
  given(template: Decl, name: string, ev: Evaluation, inherits?: boolean): Given;
  isRendered(template: Decl, ev: Evaluation): boolean;
}

/** A layout is rendered by every page. Past this many templates, the rest give an unknown value. */
const maxIncluders = 400;
const inherited = '*';
const keyOf = (path: string): string => baseNameOf(path).split('.', 1)[0].replace(/^_/, '');
const isTemplate = ({ kind }: Decl): boolean => kind === 'module' || kind === 'macro';

const templateAround = (decl: Decl): Decl => enclosing(decl, isTemplate) ?? decl;

/** A renderer calls its template, and its context gives the template's variables their types. */
export function renderings(table: RenderingTable): Renderings {
  const { registry, find } = table;
  const prefix = `${registry} `;

  const foundBy = (ev: Evaluation, { name, owner }: Expr): readonly Decl[] =>
    find(name.slice(prefix.length), owner, ev);
  const renderersOf = (ev: Evaluation, template: Decl): readonly Expr[] =>
    registered(registry, keyOf(template.name || template.file.path), ev)
      .map(({ value }) => value)
      .filter((context) => ev.remember(foundBy, context, none).includes(template));

  function typeOfBinding({ name, flow, decl, owner }: Expr, ev: Evaluation): Type {
    const type = flow ? (table.typeOf?.(flow, ev) ?? ev.typeOf(flow)) : decl ? ev.typeOfDecl(decl) : unknown;
    const as = name.slice(0, name.indexOf(' '));
    if (as === 'element') return ev.elementOf(type, ev.languageOf(owner.file));
    if (as === 'value') return type;
    const item = type.is === 'static' ? ev.asInstance(type) : unknown;
    return as === 'instance' ? item : collectionOf(item, unknown);
  }

  return {
    declare(facts) {
      for (const { name, site, variables, inherits } of [...table.renderings(facts)]) {
        if (!variables && !inherits) continue;
        const add = (text: string): Expr => addExpr(site.owner, 'special', text, site.line, site.at);
        const bindings: Expr[] = (variables?.() ?? []).map(({ name: variable, value, as = 'value' }) =>
          Object.assign(add(`${as} ${variable}`), 'owner' in value ? { flow: value } : { decl: value }),
        );
        if (inherits) bindings.push(add(`value ${inherited}`));
        // With its holder in the registration, moving a rendering to another one counts as a change.
        const holder = enclosing(site.owner, (decl) => isClassLike(decl.kind) || decl.kind === 'macro');
        register(registry, keyOf(name), Object.assign(add(prefix + name), { args: bindings, decl: holder }));
      }
    },
    *edges(facts, ev) {
      for (const { name, site, kind = 'calls' } of table.renderings(facts))
        for (const to of find(name, site.owner, ev))
          yield { kind, site: { name: baseNameOf(name), line: site.line, at: site.at, owner: site.owner }, to };
    },
    isRendered: (template, ev) => ev.remember(renderersOf, template, none).length > 0,
    given(template, name, ev, inherits = true) {
      const given: Given = { types: [], holders: [] };
      const templates = new Set([template]);
      for (const one of templates) {
        const assigned = one === template ? undefined : table.assigned?.(one, name, ev);
        const contexts = assigned ? none : ev.remember(renderersOf, one, none);
        if (contexts.length === 0) {
          // A block that nothing is known to render is part of its file.
          if (one.parent) templates.add(one.file.decls[0]);
          else given.types.push(assigned ?? unknown);
        }
        for (const { args, owner } of contexts) {
          const bound = (wanted: string): Expr | undefined => args.findLast((arg) => arg.name.endsWith(` ${wanted}`));
          const [binding, holder] = [bound(name), bound(wholeContext)];
          given.isNamed ||= binding !== undefined;
          if (binding) given.types.push(typeOfBinding(binding, ev));
          else if (holder) given.holders.push(typeOfBinding(holder, ev));
          else if (inherits && bound(inherited) && templates.size < maxIncluders) templates.add(templateAround(owner));
          else given.types.push(unknown);
        }
      }
      return given;
    },
  };
}

/** The type of a variable, which may be a member of a whole context. */
export function typeOfGiven({ types, holders }: Given, member: string, ev: Evaluation): Type {
  const all = [...types, ...holders.map((holder) => ev.typeOfResolution(ev.memberOf(holder, member, 'value')))];
  const type = union(all);
  return type.is === 'null' ? unknown : type;
}

/** Another file's facts, for reading more of them than its declarations. Any edit of that file then counts. */
export function wholeFile(key: string, ev: Evaluation): FileFacts | undefined {
  const facts = ev.project.facts(key);
  if (facts) ev.allMembers(facts.decls[0]);
  return facts;
}

export const modulesAt = (keys: readonly string[], ev: Evaluation): Decl[] =>
  keys.flatMap((key) => ev.project.facts(key)?.decls[0] ?? []);

/**
 * The file that a name means, where names are relative to folders that only settings list. `root` matches the folders
 * that usually are such. Of several that are equally near, none is taken.
 */
export function templateNamed(name: string, from: Decl, root: RegExp, ev: Evaluation): Decl[] {
  const { path } = from.file;
  const keys = ev.project
    .filesNamed(baseNameOf(name))
    .filter((key) => key.endsWith(`/${name}`) && key !== path && inOneRepo(key, path));
  const foldersOf = (key: string): string[] => key.slice(0, -name.length - 1).split('/');
  const inRoots = keys.filter((key) => root.test(foldersOf(key).at(-1) ?? ''));
  const outsideRoots = keys.filter((key) => !foldersOf(key).some((folder) => root.test(folder)));
  const closest = nearest(inRoots.length > 0 ? inRoots : outsideRoots, path, (key) => key);
  return closest.length === 1 ? modulesAt(closest, ev) : [];
}
