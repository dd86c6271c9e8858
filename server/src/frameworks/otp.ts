import type { Expr } from '../facts/facts';
import { clausesOf, clauseTag, isModuleName, moduleAround, tagOf } from '../languages/elixir/modules';
import type { Framework, Provider } from './kit/framework';
import { moduleCallbacks, type CallbackRow } from './kit/module-callbacks';
import { register, registered } from './kit/registrations';
import { inOneRepo } from '../languages/kit/paths';

const first = ({ args }: Expr): (Expr | undefined)[] => [args.at(0)];

/** A message goes to the module that it names, or to a clause of the sender's own module that asks for its tag. */
const sending = (callee: RegExp, callback: string): CallbackRow => ({
  callee,
  modules: ({ args }) => [isModuleName(args.at(0)) ? args[0] : undefined],
  orOwn: true,
  runs: [callback],
  message: ({ args }) => args.at(1),
});

const callbacks = moduleCallbacks([
  { callee: /^(GenServer|GenStage|Supervisor|DynamicSupervisor)\.start(_link)?$/, modules: first, runs: ['init'] },
  { callee: /^(Dynamic)?Supervisor\.start_child$/, modules: ({ args }) => [args.at(1)], runs: ['start_link'] },
  sending(/^Gen(Server|Stage)\.call$/, 'handle_call'),
  sending(/^Gen(Server|Stage)\.cast$/, 'handle_cast'),
  {
    ...sending(/^((Kernel\.|Process\.)?send|Process\.send_after)$/, 'handle_info'),
    modules: ({ args: [to] }) => (isModuleName(to) || to?.target?.name === 'self' ? [to] : []),
  },
]);

const registry = 'server clause';

/** A client in another module knows its server only by a pid, so the tag must belong to one module alone. */
const otherServers: Provider = {
  declare({ decls }) {
    for (const decl of decls) {
      const tag = decl.name === 'handle_call' || decl.name === 'handle_cast' ? clauseTag(decl) : undefined;
      if (tag) register(registry, `${decl.name} ${tag}`, decl);
    }
  },
  *edges({ exprs, path }, ev) {
    for (const { kind, target: site, args, owner } of exprs) {
      if (kind !== 'call' || site?.target?.name !== 'GenServer' || isModuleName(args.at(0))) continue;
      const [callback, tag, own] = [`handle_${site.name}`, tagOf(args.at(1))?.name, moduleAround(owner)];
      if (!tag || (own && clausesOf(own, callback, ev).some((clause) => clauseTag(clause) === tag))) continue;
      const clauses = registered(registry, `${callback} ${tag}`, ev)
        .flatMap(({ value }) => value.decl ?? [])
        .filter(({ file }) => inOneRepo(file.path, path));
      if (clauses.every(({ parent }) => parent === clauses[0].parent))
        for (const to of clauses) yield { kind: 'calls', site, to };
    }
  },
};

export const otp: Framework = { name: 'otp', languages: ['elixir'], providers: [callbacks, otherServers] };
