import { enclosing } from '../facts/facts';
import { declaredLibrary, isFromPrelude } from './kit/declared-library';
import type { Framework, Provider } from './kit/framework';

const declarations = declaredLibrary('zustand', (path, site) => {
  const name = path === 'zustand' ? 'create' : /^zustand[\w/]*#(\w+)$/.exec(path)?.[1];
  const isGivenNothing = site.parent?.kind === 'call' && site.parent.target === site && site.parent.args.length === 0;
  return isGivenNothing && name?.startsWith('create') ? 'createUntyped' : name;
});

const stores: Provider = {
  // In a store without a declared type, `get()` gives what its creator returns.
  resolve({ kind, name, target, owner }, ev, found) {
    const state = kind === 'member' && !found && target ? ev.typeOf(target) : undefined;
    if (state?.is !== 'variable' || !isFromPrelude(state, 'zustand')) return undefined;
    const object = enclosing(
      owner,
      (decl) => decl.kind === 'object' && decl.expr?.holder?.name === '' && ev.ownMembers(decl, name).length > 0,
    );
    return object && ev.memberOf(ev.typeOfDecl(object), name);
  },
  // `const add = useCart((cart) => cart.add)`
  wrapped(call, ev) {
    const selected = call.args.at(0)?.kind === 'decl' ? call.args[0].decl?.values.at(0) : undefined;
    const isOfStore = selected?.kind === 'member' && call.target && isFromPrelude(ev.typeOf(call.target), 'zustand');
    return isOfStore ? ev.resolve(selected) : undefined;
  },
};

export const zustand: Framework = { name: 'zustand', languages: ['typescript'], providers: [declarations, stores] };
