import type { Expr, FileFacts } from '../../facts/facts';
import { broughtFunction } from '../../languages/elixir/lookup';
import { clausesOf, moduleAround, moduleNamed, optionOf } from '../../languages/elixir/modules';
import { resolvedToDecls } from '../../languages/kit/types';
import type { Framework, Provider } from '../kit/framework';
import { moduleCallbacks } from '../kit/module-callbacks';
import { phoenixRoutesIn } from './routes';

const afterColon = ({ name, line, at, owner }: Expr) => ({ name, line, at: at + 1, owner });

const routes: Provider = {
  *edges(facts, ev) {
    for (const { call, method, plug, actions, atom } of phoenixRoutesIn(facts)) {
      const module = plug && moduleNamed(plug.name, facts, ev);
      // A resource's `update` has a second route.
      if (!module || !call.target || (method === 'PATCH' && call.target.name === 'resources')) continue;
      for (const to of actions.flatMap((action) => clausesOf(module, action, ev).slice(0, 1)))
        yield { kind: 'calls', site: atom ? afterColon(atom) : call.target, to };
    }
  },
  /** A scope's alias completes the names of the modules in it. */
  resolve(site, ev) {
    const isRouted = site.target?.kind === 'module' && site.parent?.parent?.name === 'do';
    const name = isRouted && ev.remember(scopedNames, site.owner.file, new Map<Expr, string>()).get(site);
    const module = name && moduleNamed(name, site.owner.file, ev);
    return module ? resolvedToDecls([module]) : undefined;
  },
};

const scopedNames = (_: unknown, facts: FileFacts): ReadonlyMap<Expr, string> =>
  new Map(phoenixRoutesIn(facts).flatMap(({ plug }) => (plug ? [[plug.written, plug.name] as const] : [])));

/** `plug :name` runs a function of the module, or one that it imports. */
const functionPlugs: Provider = {
  *edges({ exprs }, ev) {
    for (const { kind, target, args, owner } of exprs) {
      const atom = kind === 'call' && target?.kind === 'name' && target.name === 'plug' ? args.at(0) : undefined;
      const module = atom?.kind === 'string' ? moduleAround(owner) : undefined;
      if (!atom || !module) continue;
      const to = (ev.lookUp(atom.name, owner, 'call')?.members.at(0) ?? broughtFunction(atom, owner, ev)?.members.at(0))
        ?.decl;
      if (to) yield { kind: 'calls', site: afterColon(atom), to };
    }
  },
};

const at = (position: number) => (call: Expr) => [call.args.at(position)];
const listed = (expr: Expr | undefined) => (expr?.name === 'List' ? expr.args : [expr]);
const hook = {
  runs: ['on_mount'],
  message: (_: Expr, module?: Expr) => (module?.kind === 'tuple' ? module.args.at(1) : undefined),
};

const callbacks = moduleCallbacks([
  { callee: /^plug$/, modules: at(0), runs: ['init', 'call'] },
  { callee: /^action_fallback$/, modules: at(0), runs: ['call'] },
  { callee: /^socket$/, modules: at(1), runs: ['connect'] },
  { callee: /^channel$/, modules: at(1), runs: ['join'] },
  { callee: /^on_mount$/, modules: at(0), ...hook },
  { callee: /^live_session$/, modules: (call) => listed(optionOf(call, 'on_mount')), ...hook },
  {
    callee: /^(Phoenix\.LiveView\.)?send_update(_after)?$/,
    modules: ({ args }) => args.slice(0, 2),
    runs: ['update', 'update_many'],
  },
  { callee: /^(Phoenix\.Component\.)?live_(render|isolated)$/, modules: at(1), runs: ['mount'] },
]);

export const phoenix: Framework = {
  name: 'phoenix',
  languages: ['elixir'],
  providers: [routes, functionPlugs, callbacks],
};
