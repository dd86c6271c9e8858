import { addExpr } from '../facts/create';
import { childrenNamed, enclosing, Flag, has, isCallable, lastName } from '../facts/facts';
import type { Decl, Expr, FileFacts } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { baseNameOf, folderOf, inOneRepo, nearest } from '../languages/kit/paths';
import { resolvedToDecls } from '../languages/kit/types';
import { callsNamed } from './kit/calls';
import type { Framework, Provider } from './kit/framework';
import { addSpecial, declareMapped, typeOfMapped } from './kit/mapped-members';
import { objectBehind } from './kit/options';
import { register, registered } from './kit/registrations';

// Actions, mutations and getters are registered by name, and a string such as `cart/add` picks among them by module.

const sections = ['actions', 'mutations', 'getters'];
const sectionOfVerb: Partial<Record<string, string>> = { dispatch: 'actions', commit: 'mutations' };
const mappedModule = 'mapped module';

/** The name of a module's section that an object is. One that is all of its file's export is named by the file. */
function sectionOf(object: Decl): string | undefined {
  const holder = object.expr?.holder;
  if (holder?.kind === 'export') return 'exported';
  if (!holder || !sections.includes(holder.name) || has(holder, Flag.Local)) return undefined;
  const call = holder.parent?.expr?.parent;
  return call?.kind === 'call' && lastName(call.target) === 'defineStore' ? undefined : holder.name;
}

/** A handler takes the state, or a context from which it picks these. */
const takesStore = ({ kind, children }: Decl): boolean =>
  isCallable(kind) &&
  children.some(({ name }) => /^(state|context|ctx|commit|dispatch|getters|rootState|rootGetters)$/.test(name));

const isModule = (options: Decl | undefined): boolean =>
  options?.kind === 'object' &&
  (/^(Store|createStore)$/.test(lastName(options.expr?.parent)) ||
    options.children.some(({ name }) => name === 'namespaced' || name === 'mutations'));

/** `[types.ADD]` and `commit(ADD)` meet at the constant's name. */
const keyOfHandler = (name: string): string => name.replace(/^\[(?:\w+\.)*(\w+)\]$/, '[$1]');

function declare(facts: FileFacts): void {
  for (const object of facts.decls.filter(({ kind }) => kind === 'object')) {
    const section = sectionOf(object);
    if (section && (object.children.some(takesStore) || isModule(object.parent?.parent)))
      for (const handler of object.children) register(`vuex ${section}`, keyOfHandler(handler.name), handler);
    const modules = object.expr?.holder?.name === 'modules' ? object.children : [];
    for (const { name, values } of modules) if (values.length === 1) register('vuex module', name, values[0]);
  }
  for (const decl of facts.decls[0].children.filter((one) => has(one, Flag.Exported) && takesStore(one)))
    register('vuex exported', decl.name, decl);
  for (const call of callsNamed(facts, /^map(Actions|Mutations|Getters)$/)) {
    const [first] = call.args;
    if (call.args.length > 1 && first.kind !== 'string') continue;
    const prefix = call.args.length > 1 ? `${first.name}/` : '';
    const section = lastName(call.target).slice('map'.length).toLowerCase();
    declareMapped(call, (written) => {
      const texts = [section, prefix + written.name].map((text) =>
        addExpr(call.owner, 'string', text, written.line, written.at),
      );
      return addSpecial(written, mappedModule, texts);
    });
  }
}

/** The file that holds a module, or its folder if it is spread over several. */
const homeOf = ({ path }: FileFacts): string =>
  /^(index|actions|mutations|getters)\./.test(baseNameOf(path)) ? folderOf(path) : path.replace(/\.\w+$/, '');

const moduleAround = (decl: Decl): Decl | undefined =>
  enclosing(decl, (one) => one.kind === 'object' && sections.some((name) => childrenNamed(one, name).length > 0));

/** A module is named in its parent's `modules`, or else after its file. */
function isInModule(handler: Decl, name: string, ev: Evaluation): boolean {
  const own = moduleAround(handler);
  const modules = registered('vuex module', name, ev).flatMap(({ value }) => {
    const type = ev.typeOf(value);
    return 'decl' in type ? type.decl : [];
  });
  if (modules.length === 0) return baseNameOf(homeOf(handler.file)) === name;
  return modules.some((module) => (own ? module === own : homeOf(module.file) === homeOf(handler.file)));
}

/** `isLocal`: it is written in a module, with that module's own `commit` or `dispatch`. */
function handlersOf(section: string, path: string, site: Expr, isLocal: boolean, ev: Evaluation): Decl[] {
  const [name, namespace] = path.split('/').reverse() as [string, string?];
  const { file } = site.owner;
  const declsIn = (registry: string): Decl[] =>
    registered(`vuex ${registry}`, name, ev).flatMap(({ value: { decl } }) =>
      decl && inOneRepo(decl.file.path, file.path) ? decl : [],
    );
  const all = [
    ...declsIn(section),
    ...declsIn('exported').filter((one) => baseNameOf(one.file.path).startsWith(`${section}.`)),
  ];
  const isBeside = (one: Decl): boolean =>
    homeOf(one.file) === homeOf(file) &&
    (!moduleAround(one) || moduleAround(one) === (moduleAround(site.owner) ?? moduleAround(one)));
  const beside = isLocal && namespace === undefined ? all.filter(isBeside) : [];
  const fitting =
    beside.length > 0
      ? beside
      : all.filter((one) => (namespace === undefined ? !isNamespaced(one, ev) : isInModule(one, namespace, ev)));
  return nearest(fitting, file.path, (one) => one.file.path).flatMap((handler) =>
    handler.kind === 'field' && has(handler, Flag.Hidden)
      ? (ev.resolve(handler.values[0])?.members.at(0)?.decl ?? [])
      : handler,
  );
}

function isNamespaced(handler: Decl, ev: Evaluation): boolean {
  // The flag may stand anywhere in the file, so this depends on all of it.
  ev.allMembers(handler.file.decls[0]);
  const module =
    moduleAround(handler) ?? objectBehind(childrenNamed(handler.file.decls[0], 'default').at(0)?.values[0]);
  const flag = module && childrenNamed(module, 'namespaced').at(0);
  return flag?.values.at(0)?.target?.name === 'true';
}

const isStore = (expr: Expr | undefined): boolean => /^\$?store$|^useStore$/.test(lastName(expr));
const isInHandler = ({ owner }: Expr): boolean => enclosing(owner, takesStore) !== undefined;

const handlers: Provider = {
  declare,
  typeOf: (expr, _, found) =>
    found.is === 'external' && found.path.startsWith('vuex#') ? typeOfMapped(expr) : undefined,
  resolve(site, ev) {
    const { kind, name, target } = site;
    if (kind !== 'member' || !target) return undefined;
    if (target.kind === 'special' && target.name === mappedModule)
      return resolvedToDecls(handlersOf(target.args[0].name, target.args[1].name, site, false, ev));
    const isGetters =
      target.name === 'rootGetters' || (target.name === 'getters' && (target.decl ?? isStore(target.target)));
    return isGetters
      ? resolvedToDecls(handlersOf('getters', name, site, target.name === 'getters' && !target.target, ev))
      : undefined;
  },
  *edges(facts, ev) {
    const indexed = facts.exprs.filter(({ kind }) => kind === 'index');
    for (const expr of [...callsNamed(facts, /^(dispatch|commit)$/), ...indexed]) {
      const { kind, target, args } = expr;
      if (!target || args.length === 0 || (kind !== 'call' && kind !== 'index')) continue;
      const section =
        kind === 'call' ? sectionOfVerb[target.name] : /^(root)?[gG]etters$/.test(target.name) && 'getters';
      if (typeof section !== 'string') continue;
      const [key] = args;
      const isLocal = !isStore(target.target) && isInHandler(expr);
      const path = key.kind === 'string' ? key.name : key.use === 'read' ? `[${key.name}]` : '';
      if (!path || !(isLocal || isStore(target.target))) continue;
      const isOfRoot = target.name === 'rootGetters' || args.length > 2;
      for (const to of handlersOf(section, path, expr, isLocal && !isOfRoot, ev)) {
        const site = { name: to.name, line: key.line, at: key.at, owner: key.owner };
        yield { kind: kind === 'call' ? 'calls' : 'references', site, to };
      }
    }
  },
};

export const vuex: Framework = { name: 'vuex', languages: ['typescript'], providers: [handlers] };
