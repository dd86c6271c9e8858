import { addDecl, addExpr } from '../facts/create';
import {
  childrenNamed,
  componentOf,
  Flag,
  lastName,
  parametersOf,
  type Decl,
  type Expr,
  type FileFacts,
} from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { instance, unknown, type Type } from '../languages/kit/types';
import { exportedBy } from '../languages/typescript/components';
import { callsNamed } from './kit/calls';
import type { ProvidedEdge, Provider } from './kit/framework';
import { addSpecial } from './kit/mapped-members';
import { bindThis, carrying, listProperties, markGetters, objectBehind, optionObject, optionType } from './kit/options';

// A Vue component's instance is made of the parts of its options.

const parts = ['setup', 'data', 'props', 'computed', 'methods', 'inject'];
const optionName =
  /^(name|data|props|computed|methods|watch|components|mixins|extends|inject|provide|emits|setup|filters|directives|render|template|before[A-Z]\w+|created|mounted|updated|(de)?activated|unmounted|destroyed)$/;
const propType = 'prop type';
/** Names the `special` for what is provided under the key that is its argument. */
export const injected = 'injected';

/** A mixin is a plain object, known by having only such options. */
const isMixin = ({ kind, expr, children }: Decl): boolean =>
  kind === 'object' &&
  !expr?.parent &&
  children.some(
    ({ name, values }) => (name === 'methods' || name === 'computed') && values.at(0)?.decl?.kind === 'object',
  ) &&
  children.every(({ name }) => optionName.test(name));

const takesOptions = ({ target }: Expr): boolean =>
  !/^(extend|component|mixin)$/.test(lastName(target)) || /^(Vue|app)$/.test(target?.target?.name ?? '');

/** The options that a single-file component exports. */
export function optionsOf(facts: FileFacts): Decl | undefined {
  const exported = componentOf(facts) && exportedBy(facts);
  return objectBehind(exported?.kind === 'call' ? exported.args.at(0) : exported);
}

function declareProps(props: Decl | undefined): void {
  // A prop's value only describes it.
  for (const prop of props?.children ?? [])
    if (prop.kind === 'field') prop.type = addSpecial(prop.values[0], propType, []);
  listProperties(props);
}

/** `inject: ['cart']` becomes an object with a field for each name. */
function declareInjections(option: Decl | undefined): void {
  const list = option?.values.at(0);
  if (!option || list?.kind !== 'literal') return;
  const decl = addDecl(option.file, 'object', '', Flag.Hidden, option);
  for (const key of list.args)
    addDecl(option.file, 'field', key.name, Flag.Hidden, decl).values = [addSpecial(key, injected, [key])];
  option.values = [Object.assign(addExpr(option, 'decl', '', list.line, list.at), { decl })];
}

function declare(facts: FileFacts): void {
  const component = facts.dialect === 'vue' ? componentOf(facts) : undefined;
  const own = component && optionsOf(facts);
  const given = callsNamed(facts, /^(define(Nuxt)?Component|createApp|Vue|extend|component|mixin)$/)
    .filter(takesOptions)
    .flatMap(({ args }) =>
      args.filter(({ kind }) => kind === 'decl').flatMap(({ decl }) => (decl?.kind === 'object' ? decl : [])),
    );
  const all = new Set([...(own ? [own] : []), ...given, ...facts.decls.filter(isMixin)]);
  for (const options of all) {
    const props = optionObject(options, 'props');
    declareProps(props);
    declareInjections(childrenNamed(options, 'inject').at(0));
    listProperties(optionObject(options, 'data'));
    markGetters(optionObject(options, 'computed'));
    const parameter = childrenNamed(options, 'setup').flatMap(parametersOf).at(0);
    if (parameter && props?.expr)
      parameter.type ??= Object.assign(addExpr(parameter, 'typeof', '', parameter.line, parameter.at), {
        target: props.expr,
      });
  }
  bindThis(facts, all);
  if (!component) return;
  for (const { args } of callsNamed(facts, /^defineProps$/)) declareProps(objectBehind(args.at(0)));
  // What a reference to the component offers.
  const exposed = callsNamed(facts, /^defineExpose$/)
    .at(0)
    ?.args.at(0);
  const self = own && Object.assign(addExpr(component, 'this', '', 1, 0), { decl: own });
  component.values = [exposed ?? self ?? addExpr(component, 'unknown', '', 1, 0)];
}

function inheritedFrom(mixin: Type, ev: Evaluation): Type {
  const options = mixin.is === 'external' ? mixin.args?.at(0) : mixin;
  if (options?.is === 'function') return ev.resultOf(options);
  return options?.is === 'instance' && options.decl.kind === 'object' ? instanceOf(options.decl, ev) : unknown;
}

function assemble(ev: Evaluation, options: Decl): Type {
  const [mixins, base] = ['mixins', 'extends'].map((name) => ev.ownMembers(options, name).at(0)?.values.at(0));
  const inherited = [...(mixins?.args.toReversed() ?? []), ...(base ? [base] : [])].map((one) =>
    inheritedFrom(ev.typeOf(one), ev),
  );
  const own = parts.map((name) => optionType(instance(options), name, ev));
  return {
    is: 'intersection',
    of: [...own.filter((part) => !('decl' in part) || !ev.isStandard(part.decl)), ...inherited],
  };
}

export const instanceOf = (options: Decl, ev: Evaluation): Type => ev.remember(assemble, options, unknown);

/** A watcher is named after what it watches, and may name its handler by a string. */
function* watchers(facts: FileFacts, ev: Evaluation): Iterable<ProvidedEdge> {
  const options = optionsOf(facts);
  for (const watcher of optionObject(options, 'watch')?.children ?? []) {
    const memberNamed = (name: string): Decl | undefined =>
      options && ev.memberOf(instanceOf(options, ev), name, 'value')?.members.at(0)?.decl;
    const [name] = watcher.name.split('.');
    const watched = memberNamed(name);
    if (watched) yield { kind: 'references', site: { ...watcher, name, owner: watcher }, to: watched };
    const value = watcher.kind === 'field' ? watcher.values.at(0) : undefined;
    const site = value?.decl
      ? childrenNamed(value.decl, 'handler')
          .find(({ kind }) => kind === 'field')
          ?.values.at(0)
      : value;
    const to = site?.kind === 'string' ? memberNamed(site.name) : undefined;
    if (site && to) yield { kind: 'calls', site, to };
  }
}

export const instances: Provider = {
  declare,
  edges: watchers,
  typeOf({ kind, decl, args }, ev, found) {
    if (kind === 'this') return decl && instanceOf(decl, ev);
    const defines =
      kind === 'call' && found.is === 'external' && /(#defineComponent|^vue#extend)\(\)$/.test(found.path);
    return defines && args.length > 0 ? carrying(found, ev.typeOf(args[0])) : undefined;
  },
  typeOfDecl({ type, values: [described] }, ev) {
    if (type?.kind !== 'special' || type.name !== propType) return undefined;
    const maker =
      described.kind === 'decl' && described.decl
        ? ev.ownMembers(described.decl, 'type').at(0)?.values.at(0)
        : described;
    const made = maker && ev.resultOf(ev.typeOf(maker));
    return made?.is === 'instance' && made.decl.name === 'Object' ? undefined : made;
  },
};
