import { Flag, has, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from './evaluation';
import type { Language } from './language';
import { inOneRepo, nearest } from './paths';
import { external, resolvedToDecls, resolvedToType, type Resolution, type Type } from './types';

/** The name of an outside type, given that type or a new value of it. */
const nameOf = (type: Type): string | undefined =>
  type.is === 'external' ? /#([A-Z]\w*)(?:\(\))?$/.exec(type.path)?.[1] : undefined;

/** A capitalised name that nothing declares is a library's type, and not a member of a base class out of view. */
export function asOutsideType({ name, owner }: Expr, ev: Evaluation): Resolution | undefined {
  if (!/^[A-Z]/.test(name)) return undefined;
  const found = ev.lookUp(name, owner.file.decls[0], 'any') ?? resolvedToType(external(`#${name}`));
  return { ...found, assumed: false };
}

/** A member that the workspace adds to a type from outside it, or to such a base of one of its own. */
export function addedMember(
  language: Language,
  type: Type,
  name: string,
  ev: Evaluation,
  site: Expr | undefined,
): Resolution | undefined {
  const from = site?.owner.file ?? (type.is === 'instance' ? type.decl.file : undefined);
  if (from?.origin !== 'workspace') return undefined;
  const isVisible = (member: Decl): boolean =>
    member.kind !== 'constructor' &&
    (member.file === from || (!has(member, Flag.Private) && inOneRepo(member.file.path, from.path))) &&
    ev.typeNamedBy(member.parent?.type).is === 'external';
  for (const subject of (type.is === 'instance' ? ev.ancestry(type) : [type]).flatMap((one) => nameOf(one) ?? [])) {
    const all = ev
      .extensionsNamed(language, subject)
      .flatMap((extension) => ev.ownMembers(extension, name))
      .filter(isVisible);
    if (all.length === 0) continue;
    const members = language.overloads ? all : nearest(all, from.path, ({ file }) => file.path);
    if (members.length < all.length) ev.markInferred();
    return resolvedToDecls(members);
  }
  return undefined;
}
