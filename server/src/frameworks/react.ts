import { addExpr } from '../facts/create';
import { childrenNamed, lastName, parametersOf, type Expr, type FileFacts } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import type { Resolution } from '../languages/kit/types';
import { callsNamed } from './kit/calls';
import { contexts } from './kit/contexts';
import type { Framework, Provider } from './kit/framework';
import { loadedByArgument } from './kit/lazy-components';
import { calleeOf, externalPathOf } from './kit/libraries';
import { wrappers } from './kit/wrappers';

/** `useMemo(() => debounce(save))` */
function memoised({ args: [{ kind, decl }] }: Expr, ev: Evaluation): Resolution | undefined {
  const made = kind === 'decl' && decl?.values.length === 1 ? decl.values[0] : undefined;
  return made?.kind === 'call' ? ev.wrappedBy(made) : undefined;
}

const wrappedComponents = wrappers([
  { path: /^react#useMemo$/, inner: memoised },
  { path: /^(react#lazy|preact\/compat#lazy|next\/dynamic|@loadable\/component(#lazy)?)$/, inner: loadedByArgument },
  { path: /^(react|preact\/(compat|hooks))#(memo|forwardRef|useCallback|useEffectEvent|cache)$/ },
  { path: /^(mobx-react(-lite)?#(observer|inject\(\))|mobx#(action|flow)|react-redux#connect\(\))$/ },
  { path: /^[^#]*(react|next|mui|material)[^#]*#with[A-Z]\w*(\(\))?$/ },
]);

/** `<Theme.Provider value={…}>`, and `<Theme value={…}>`. */
function* providedValues({ exprs }: FileFacts): Iterable<[Expr, Expr]> {
  for (const { kind, target, args } of exprs) {
    const tag = kind === 'assign' && target?.name === 'value' ? target.target?.target : undefined;
    if (tag?.use !== 'render') continue;
    if (tag.name === 'Provider' && tag.target) yield [tag.target, args[0]];
    else if (tag.kind === 'name') yield [tag, args[0]];
  }
}

const consumed = 'consumed context';
const consumedBy = ({ kind, name, args }: Expr): Expr | undefined =>
  kind === 'special' && name === consumed ? args[0] : undefined;

/** The function in `<Theme.Consumer>{(theme) => …}</Theme.Consumer>` is given the context's value. */
const consumers: Provider = {
  declare({ exprs, decls }, text) {
    if (!text.includes('.Consumer')) return;
    const lambdas = new Map(decls.filter(({ kind }) => kind === 'function').map((decl) => [decl.start, decl]));
    for (const { at, line, target } of exprs.filter(({ name, use }) => name === 'Consumer' && use === 'render')) {
      const opening = /^Consumer\s*>\s*\{\s*/.exec(text.slice(at, at + 200));
      const lambda = opening && lambdas.get(at + opening[0].length);
      const parameter = lambda && parametersOf(lambda).at(0);
      if (target && parameter && !parameter.type)
        parameter.values = [Object.assign(addExpr(lambda, 'special', consumed, line, at), { args: [target] })];
    }
  },
  typeOf(expr, ev) {
    const context = consumedBy(expr);
    const type = context && ev.typeOf(context);
    const declared = type?.is === 'instance' ? [...type.env.values()].at(0) : undefined;
    return declared?.is === 'instance' ? declared : undefined;
  },
};

const providers = contexts({
  registry: 'react context',
  provided: providedValues,
  asked: (call) =>
    call.kind === 'call' && /^use(Context)?$/.test(calleeOf(call)?.name ?? '') ? call.args.at(0) : consumedBy(call),
});

const components: Provider = {
  declare(facts) {
    for (const { kind, target, args } of callsNamed(facts, /^(styled|createElement)$/)) {
      const renders = kind === 'call' && target?.use === 'call';
      if (renders && args.at(0)?.use === 'read' && /^[A-Z]/.test(args[0].name)) args[0].use = 'render';
    }
  },
  *edges({ decls }, ev) {
    for (const decl of decls) {
      const to = decl.kind === 'class' && decl.bases.length > 0 ? childrenNamed(decl, 'render').at(0) : undefined;
      if (to && lastName(decl.bases[0]).endsWith('Component') && externalPathOf(decl.bases[0], ev).startsWith('react#'))
        yield { kind: 'calls', site: { name: to.name, line: to.line, at: to.at, owner: decl }, to };
    }
  },
};

export const react: Framework = {
  name: 'react',
  languages: ['typescript'],
  providers: [wrappedComponents, consumers, providers, components],
};
