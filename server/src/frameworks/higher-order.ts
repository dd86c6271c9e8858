import { childrenNamed, enclosing, has, isCallable, parametersOf, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import type { Resolution } from '../languages/kit/types';
import { Forwarded } from '../languages/typescript/flags';
import type { Framework, Provider } from './kit/framework';
import { loadedByArgument } from './kit/lazy-components';
import { calleeOf } from './kit/libraries';
import { functionIn, wrappers } from './kit/wrappers';

const utilities = wrappers([
  { path: /^(lodash|underscore|es-toolkit|radash|remeda)[^#]*[#./](debounce|throttle|memoize|once)(\.js)?$/ },
  { path: /^(debounce|p-(debounce|throttle\W+|memoize)|memoize-one|memoizee|(throttle-|perfect-)debounce#\w+)$/ },
  { path: /^(use-debounce#use\w+Callback|(@vueuse\/core)?#use(Debounce|Throttle)Fn|util#promisify)$/ },
]);

/** Whether a value is this function, perhaps cast or inside another wrapper. */
function isOrWraps(value: Expr | undefined, inner: Decl): boolean {
  for (let step = 0; value && value.decl !== inner && step < 4; step++)
    value = value.kind === 'call' ? value.args.at(0) : value.kind === 'cast' ? value.target : undefined;
  return value?.decl === inner;
}

/** Whether this use of a parameter renders it, or hands it the arguments of the function that is returned. */
function forwards(site: Expr, outer: Decl): boolean {
  const callee = site.parent?.target === site && /^(call|apply)$/.test(site.parent.name) ? site.parent : site;
  if (callee.use !== 'call' && callee.use !== 'render') return false;
  const inner = enclosing(site.owner, ({ parent }) => parent === outer);
  if (!inner || !outer.values.some((value) => isOrWraps(value, inner))) return false;
  const own = parametersOf(inner);
  const isOwn = (given: Expr): boolean =>
    given.name === 'arguments' || own.some((one) => one === (given.kind === 'spread' ? given.target : given)?.decl);
  const given = callee.parent?.args ?? [];
  return callee.use === 'render' || given.some(isOwn) || own.length + given.length === 0;
}

const isFunction = (found: Resolution | undefined): found is Resolution =>
  found?.members.some(({ decl }) => isCallable(decl.kind) || decl.kind === 'class') === true;

function wrappedByOwn(call: Expr, ev: Evaluation): Resolution | undefined {
  const signature = call.args.length > 0 ? ev.signatureOf(call) : undefined;
  if (!signature || ev.isStandard(signature.decl)) return undefined;
  const loads =
    /lazy|dynamic|loadable|asyncComponent/i.test(calleeOf(call)?.name ?? '') && call.args[0].kind === 'decl';
  if (loads) return loadedByArgument(call, ev);
  const given = call.args.map((argument) => functionIn(argument, ev));
  const [inner, other] = given.filter(isFunction) as (Resolution | undefined)[];
  if (!inner || other) return undefined;
  const parameter = parametersOf(signature.decl).at(given.indexOf(inner));
  const result = ev.typeOf(call);
  const keepsType = result.is === 'function' && result.overloads[0].decl === inner.members[0].decl;
  return keepsType || (parameter && has(parameter, Forwarded)) ? inner : undefined;
}

/** The workspace's own wrappers return the type that they are given, or a function that forwards to their argument. */
const own: Provider = {
  declare({ exprs }) {
    for (const site of exprs) {
      const { decl } = site;
      if (decl?.kind === 'parameter' && decl.parent && site.owner !== decl.parent && forwards(site, decl.parent))
        decl.flags |= Forwarded;
    }
  },
  wrapped: wrappedByOwn,
  // A call of a wrapped default export is dispatched to the function inside.
  *edges(facts, ev) {
    const to = childrenNamed(facts.decls[0], 'default').find(({ kind }) => kind === 'constant');
    const inner = to && ev.wrappedBy(to.values[0])?.members.at(0)?.decl;
    if (inner?.file === facts && to)
      yield { kind: 'overrides', site: { name: inner.name, line: inner.line, at: inner.at, owner: inner }, to };
  },
};

export const higherOrder: Framework = { name: 'wrapper', languages: ['typescript'], providers: [utilities, own] };
