import { Flag, has, isCallable, type Decl, type Expr } from '../facts/facts';
import { languageNamed } from '../languages';
import type { Evaluation } from '../languages/kit/evaluation';
import type { Resolution } from '../languages/kit/types';
import type { Evaluator } from './evaluator';
import { resolveSite, type SiteTarget } from './sites';

/** Resolves a site that the workspace left unproved. It stays so unless a library rules out the workspace's symbols. */
export function resolveSiteAgain(ev: Evaluator, site: Expr): SiteTarget {
  const target = resolveSite(ev, site);
  if (target.isUnproved || typeof target.to === 'number') return target;
  const found = ev.resolve(site);
  const isDoubtful = (one: Resolution): boolean =>
    one.members.length > 0 ? mayBeOverridden(ev, site, one) : one.assumed === true || followsMissingMember(ev, site);
  return found && [found, ...(found.others ?? [])].some(isDoubtful) ? { ...target, isUnproved: true } : target;
}

/** A member that its type lacks may be a sign that the type was inferred wrongly, and then so is all after it. */
function followsMissingMember(ev: Evaluator, site: Expr): boolean {
  for (let step = site.target; step; step = step.target) {
    const found = step.kind === 'member' ? ev.resolve(step) : undefined;
    if (found?.assumed || found?.members.length) return found.assumed === true;
  }
  return false;
}

/** No `overrides` edge ends in a library, so dispatch cannot lead from its method to the workspace's. */
function mayBeOverridden(ev: Evaluator, site: Expr, { members, receiver }: Resolution): boolean {
  const member = members.at(0)?.decl;
  if (!member?.parent || !receiver || receiver.is === 'static' || site.target?.kind === 'super') return false;
  if (!ev.isInstalled(member) || (!isCallable(member.kind) && site.use !== 'call')) return false;
  if (has(member.parent, Flag.Structural)) return true;
  const language = ev.languageOf(member.file);
  const known = ev.bound(receiver);
  const bases = ev.remember(basesOfDeclarers, `${language.name} ${member.name}`, new Set<Decl>());
  return bases.has(known.is === 'instance' ? known.decl : member.parent);
}

/** All that is inherited by the workspace's types that have a method of a name. The key is a language and that name. */
function basesOfDeclarers(ev: Evaluation, key: string): Set<Decl> {
  const [language, name] = key.split(' ');
  const methods = ev.symbolsNamed(languageNamed(language), name).filter(({ kind }) => kind === 'method');
  return new Set(
    methods
      .flatMap((method) => method.load()?.parent?.bases ?? [])
      .map((base) => ev.typeNamedBy(base))
      .flatMap((base) => (base.is === 'instance' ? ev.ancestry(base) : []))
      .flatMap((ancestor) => (ancestor.is === 'instance' ? ancestor.decl : [])),
  );
}
