import { Flag, isCallable, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, nearest } from '../../languages/kit/paths';
import { register, registered } from './registrations';

// Filters, tags and functions that code offers to templates under a name.

/** A function that is written in place becomes a symbol of that name, so that a chain can pass through it. */
export function registerHelper(registry: string, name: string, helper: Decl | Expr): void {
  const inline = 'owner' in helper && helper.kind === 'decl' ? helper.decl : undefined;
  if (inline && isCallable(inline.kind) && inline.name === '') {
    inline.name = name;
    inline.flags = (inline.flags & ~Flag.Hidden) | Flag.Local;
  }
  register(registry, name, helper);
}

export const helpersNamed = (registry: string, name: string, ev: Evaluation): Expr[] =>
  registered(registry, name, ev).map(({ value }) => value);

/** Those of the template's repository that are nearest to it. */
export function nearestHelpers(helpers: Expr[], from: Decl): Expr[] {
  const { path } = from.file;
  const own = helpers.filter(({ owner }) => inOneRepo(owner.file.path, path));
  return nearest(own, path, ({ owner }) => owner.file.path);
}

/** What a helper's expression names. Empty for something outside the workspace. */
export const declsOfHelper = (helper: Expr, ev: Evaluation): Decl[] =>
  (ev.resolve(helper)?.members.slice(0, 1) ?? []).map(({ decl }) => decl);
