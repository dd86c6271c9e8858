import { addExpr } from '../facts/create';
import { componentOf, dottedName, Flag, has, isCallable, lastName } from '../facts/facts';
import type { Decl, Expr, FileFacts } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { baseNameOf, inOneRepo, nearest } from '../languages/kit/paths';
import { resolvedToDecls, resolvedToType, union, unknown, type Resolution, type Type } from '../languages/kit/types';
import { templateAround } from '../languages/typescript/components';
import { pascalCase } from '../languages/typescript/template-code';
import { directiveName, refField } from '../languages/typescript/vue-template';
import { isTestPath } from '../workspace/file-roles';
import { callsNamed } from './kit/calls';
import { contexts } from './kit/contexts';
import { declaredLibrary } from './kit/declared-library';
import type { Framework, Provider } from './kit/framework';
import { loadedBy, loadedByArgument } from './kit/lazy-components';
import { calleeOf, externalPathOf } from './kit/libraries';
import { objectBehind, optionObject } from './kit/options';
import { register, registered } from './kit/registrations';
import { functionIn, wrappers } from './kit/wrappers';
import { injected, instanceOf, instances, optionsOf } from './vue-options';

/** Also without a module, as for macros and automatic imports. */
const nameInVue = (path: string): string | undefined =>
  /^(?:(?:vue|vue-demi|@vue\/[\w-]+|@nuxtjs\/composition-api)?#|#(?:imports|app)\.)(\w+)$/.exec(path)?.[1];

const lazyComponents = wrappers([{ path: /(^|^vue)#defineAsyncComponent$/, inner: loadedByArgument }]);

/** A component that is imported lazily, as a route's is, is used where it is imported. */
const lazyImports: Provider = {
  *edges({ exprs }, ev) {
    for (const site of exprs) {
      if (site.kind !== 'module' || site.parent?.kind !== 'literal') continue;
      const module = ev.typeOf(site);
      const to =
        module.is === 'static' &&
        module.decl.file.dialect === 'vue' &&
        ev.memberOf(module, 'default')?.members.at(0)?.decl;
      if (to) yield { kind: 'references', site, to };
    }
  },
};

function* providedValues(facts: FileFacts): Iterable<[Expr, Expr]> {
  for (const { args } of callsNamed(facts, /^provide$/)) if (args.length === 2) yield [args[0], args[1]];
  for (const member of optionObject(optionsOf(facts), 'provide')?.children ?? [])
    if (member.kind === 'field')
      yield [addExpr(member, 'string', member.name, member.line, member.at), member.values[0]];
}

const injections = contexts({
  registry: 'vue injection',
  provided: providedValues,
  asked(expr, ev) {
    if (expr.kind === 'special') return expr.name === injected ? expr.args[0] : undefined;
    const callee = expr.kind === 'call' ? calleeOf(expr) : undefined;
    return callee?.name === 'inject' && nameInVue(externalPathOf(callee, ev)) ? expr.args.at(0) : undefined;
  },
});

/** What the application around a site has registered under a name. */
function globalFor(registry: string, name: string, { owner: { file } }: Expr, ev: Evaluation): Expr | undefined {
  const values = registered(registry, name, ev)
    .map(({ value }) => value)
    .filter(({ owner }) => inOneRepo(owner.file.path, file.path) && !isTestPath(owner.file.path));
  const closest = nearest(values, file.path, ({ owner }) => owner.file.path);
  return closest.length === 1 ? closest[0] : undefined;
}

export const registerProperty = (name: string, value: Decl | Expr): void => register('vue property', name, value);

function declareGlobals(facts: FileFacts): void {
  for (const { args } of callsNamed(facts, /^directive$/))
    if (args.length === 2 && args[0].kind === 'string') register('vue directive', directiveName(args[0].name), args[1]);
  for (const { target, args } of callsNamed(facts, /^(component|createApp|Vue)$/)) {
    if (args.length === 2 && args[0].kind === 'string') register('vue component', pascalCase(args[0].name), args[1]);
    else if (args.length > 0 && lastName(target) !== 'component' && objectBehind(args[0]))
      registerProperty('$root', args[0]);
  }
  for (const { target, args } of facts.exprs.filter(({ kind }) => kind === 'assign'))
    if (target?.name.startsWith('$') && /^Vue\.prototype$|\.globalProperties$/.test(dottedName(target.target)))
      registerProperty(target.name, args[0]);
}

function componentNamed(site: Expr, ev: Evaluation): Resolution | undefined {
  const { name, owner } = site;
  const own = optionObject(optionsOf(owner.file), 'components')?.children.find((one) => pascalCase(one.name) === name);
  if (own) return isCallable(own.kind) ? loadedBy(ev.typeOfDecl(own), site, ev) : resolvedToDecls([own]);
  const imported = ev.lookUp(name[0].toLowerCase() + name.slice(1), owner, 'value');
  if (imported?.members.some(({ decl }) => has(decl, Flag.Component))) return imported;
  const component = componentOf(owner.file);
  if (component && pascalCase(baseNameOf(owner.file.path)) === `${name}.vue`) return resolvedToDecls([component]);
  const shared = globalFor('vue component', name, site, ev);
  return shared && (shared.kind === 'decl' ? loadedBy(ev.typeOf(shared), site, ev) : functionIn(shared, ev));
}

function directiveNamed(site: Expr, ev: Evaluation): Resolution | undefined {
  const own = optionObject(optionsOf(site.owner.file), 'directives')?.children.find(
    ({ name }) => directiveName(name) === site.name,
  );
  if (own) return resolvedToDecls([own]);
  const shared = globalFor('vue directive', site.name, site, ev);
  return shared && ev.resolve(shared);
}

/** What a template's bare names are members of. */
function scopeOfTemplate(ev: Evaluation, facts: FileFacts): Type {
  const options = optionsOf(facts);
  const props = callsNamed(facts, /^defineProps$/).map((call) => ev.typeOf(call));
  return { is: 'intersection', of: [...props, options ? instanceOf(options, ev) : unknown] };
}

export function globalProperty(site: Expr, ev: Evaluation): Resolution | undefined {
  const value = globalFor('vue property', site.name, site, ev);
  const root = site.name === '$root' ? objectBehind(value) : undefined;
  return root
    ? resolvedToType(instanceOf(root, ev))
    : value && (functionIn(value, ev) ?? resolvedToType(ev.typeOf(value)));
}

const names: Provider = {
  declare: declareGlobals,
  resolve(site, ev) {
    const { kind, name, target, use, owner } = site;
    const isOfInstance = kind === 'name' ? !site.decl && templateAround(site) : target?.kind === 'this' && target.decl;
    if (!isOfInstance) return undefined;
    if (name.startsWith('$')) return globalProperty(site, ev);
    if (kind !== 'name') return undefined;
    const member = ev.memberOf(ev.remember(scopeOfTemplate, owner.file, unknown), name, 'value');
    if (member?.members.some(({ decl }) => !ev.isStandard(decl))) return member;
    if (/^v[A-Z]/.test(name)) return directiveNamed(site, ev);
    return use === 'render' ? componentNamed(site, ev) : undefined;
  },
};

/** The name of the `ref` attribute that `this.$refs.dialog` or `dialog.value` reads. */
function refNamedBy({ name, target }: Expr, ev: Evaluation): string | undefined {
  if (target?.name === '$refs') return name;
  const made =
    name === 'value' && target?.kind === 'name' ? ev.resolve(target)?.members.at(0)?.decl.values.at(0) : undefined;
  return made && (lastName(made) === 'useTemplateRef' ? made.args.at(0) : target)?.name;
}

const templateRefs: Provider = {
  typeOf(expr, ev) {
    const component = expr.kind === 'member' ? componentOf(expr.owner.file) : undefined;
    const name = component && refNamedBy(expr, ev);
    const fields = name ? ev.ownMembers(component, refField(name)) : [];
    const instances = fields.map(({ values: [tag] }) => {
      const held = ev.resolve(tag)?.members.at(0)?.decl.values.at(0);
      return ev.resultOf(ev.typeOfResolution((held?.kind === 'call' && ev.wrappedBy(held)) || ev.resolve(tag)));
    });
    return instances.length > 0 ? union(instances) : undefined;
  },
};

/** What a component declares or registers comes before what a folder provides. */
export const unlessOwn = ({ resolve }: Provider): Provider => ({
  resolve(site, ev, found) {
    const provided = resolve?.(site, ev, found);
    return provided && !names.resolve?.(site, ev, found) ? provided : undefined;
  },
});

export const vue: Framework = {
  name: 'vue',
  languages: ['typescript'],
  providers: [
    declaredLibrary('vue', nameInVue),
    instances,
    names,
    templateRefs,
    injections,
    lazyComponents,
    lazyImports,
  ],
};
