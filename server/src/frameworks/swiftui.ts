import { childrenNamed, enclosing, isCallable, lastName, parametersOf, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { external, resolution, unknown } from '../languages/kit/types';
import { keyPathRoot } from '../languages/swift/expressions';
import type { Framework, Provider } from './kit/framework';

/** For a wrapper or a function that takes a key path, the type that an application extends with its keys. */
const keyHolders = new Map([
  ['Environment', 'EnvironmentValues'],
  ['environment', 'EnvironmentValues'],
  ['transformEnvironment', 'EnvironmentValues'],
  ['FocusedValue', 'FocusedValues'],
  ['focusedValue', 'FocusedValues'],
  ['focusedSceneValue', 'FocusedValues'],
  ['Dependency', 'DependencyValues'],
]);

const environment: Provider = {
  typeOf(root) {
    if (root.kind !== 'special' || root.name !== keyPathRoot) return undefined;
    let path = root;
    while (path.parent?.target === path) path = path.parent;
    const holder = path.parent?.args[0] === path ? keyHolders.get(lastName(path.parent)) : undefined;
    return holder ? external(`#${holder}`) : undefined;
  },
  /** `@Environment(Larder.self)` and `@Environment(\.larder)` give their property its type. */
  typeOfDecl({ type, decorators }, ev) {
    const key = type ? undefined : decorators.find((one) => keyHolders.has(lastName(one)))?.args.at(0);
    return key && ev.asInstance(ev.typeOf(key));
  },
};

/** Their projected values pass on the members of what they wrap. */
const bindingWrapper = /^(State|Binding|Bindable|StateObject|ObservedObject|EnvironmentObject)$/;

function wrappedProperty({ name, owner }: Expr, ev: Evaluation): Decl | undefined {
  const named = (holder: Decl): Decl | undefined =>
    isCallable(holder.kind) ? childrenNamed(holder, name.slice(1)).at(0) : undefined;
  const scope = enclosing(owner, (holder) => named(holder) !== undefined);
  return scope ? named(scope) : ev.lookUp(name.slice(1), owner, 'value')?.members.at(0)?.decl;
}

/** `$larder` is a use of `larder`. */
const projections: Provider = {
  resolve(site, ev) {
    const decl = site.kind === 'name' && /^\$\D/.test(site.name) ? wrappedProperty(site, ev) : undefined;
    if (!decl?.decorators.length) return undefined;
    const isBinding = decl.decorators.some((one) => bindingWrapper.test(lastName(one)));
    return resolution([{ decl, env: new Map() }], undefined, isBinding ? ev.typeOfDecl(decl) : unknown);
  },
};

/** What a view's initialiser or modifier gives is some view, so it has the application's own modifiers. */
const modifiers: Provider = {
  resolve(site, ev, found) {
    const receiver = site.use === 'call' && site.kind === 'member' ? found?.receiver : undefined;
    if (receiver?.is !== 'external' || !receiver.path.endsWith('()')) return undefined;
    const added = ev.memberOf(external('#View'), site.name, 'call', site);
    return added?.members.length ? added : undefined;
  },
};

/** `ForEach(boats) { boat in ... }` is given each item. */
const rows: Provider = {
  typeOfDecl(decl, ev) {
    const lambda = decl.kind === 'parameter' && !decl.type ? decl.parent : undefined;
    const call = lambda?.expr?.parent;
    if (!lambda || call?.target?.kind !== 'name' || !/^(ForEach|List)$/.test(call.target.name)) return undefined;
    if (parametersOf(lambda).length > 1 || call.args[0] === lambda.expr || call.args[0].kind === 'keyword')
      return undefined;
    return ev.elementOf(ev.typeOf(call.args[0]), ev.languageOf(decl.file));
  },
};

export const swiftUi: Framework = {
  name: 'swiftui',
  languages: ['swift'],
  providers: [environment, projections, modifiers, rows],
};
