import { lastName, none, type Decl } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { instance, type Resolution } from '../../languages/kit/types';
import type { Provider } from './framework';
import { register, registered } from './registrations';

// The code of a trait runs as part of the classes that include it, and uses their members.

const registry = 'includer of';

/** Registers the bases that are written in a type's body, as `include` and `use` are. */
export const includers: Provider = {
  declare({ decls }) {
    for (const decl of decls.filter(({ bases }) => bases.length > 0))
      for (const base of decl.bases) if (base.at >= decl.bodyStart) register(registry, lastName(base), decl, base);
  },
};

function findHosts(ev: Evaluation, trait: Decl): readonly Decl[] {
  const found = new Set([trait]);
  for (const one of found) {
    for (const { subject, value } of one.kind === 'trait' ? registered(registry, one.name, ev) : none)
      if (subject && value.decl && ev.resolve(subject)?.members.at(0)?.decl === one) found.add(value.decl);
  }
  return [...found].filter(({ kind }) => kind !== 'trait');
}

/** The classes that include a trait, also through other traits. */
export const hostsOf = (trait: Decl, ev: Evaluation): readonly Decl[] =>
  trait.kind === 'trait' ? ev.remember(findHosts, trait, none) : none;

/** A member that a trait leaves to its hosts, if all that have it have the same. */
export function memberOfHosts(trait: Decl, name: string, ev: Evaluation): Resolution | undefined {
  const found = hostsOf(trait, ev)
    .flatMap((host) => ev.memberOf(instance(host), name, 'call') ?? [])
    .filter(({ members }) => members.length > 0);
  return found.every(({ members }) => members[0].decl === found[0].members[0].decl) ? found.at(0) : undefined;
}
