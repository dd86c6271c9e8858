import type { Framework, Provider } from './kit/framework';

/** A context's `state` is of its first type argument. */
const state: Provider = {
  typeOf({ kind, name, target }, ev) {
    const context = kind === 'member' && name === 'state' && target ? ev.bound(ev.typeOf(target)) : undefined;
    const base = (context?.is === 'instance' ? ev.ancestry(context) : [context]).find(
      (type) =>
        type?.is === 'external' && /^(koa#ParameterizedContext|(koa-|@koa\/)router#RouterContext)$/.test(type.path),
    );
    return base?.is === 'external' ? base.args?.at(0) : undefined;
  },
};

export const koaState: Framework = { name: 'koa', languages: ['typescript'], providers: [state] };
