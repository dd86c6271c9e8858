import { Flag, has, isCallable, type Decl, type Expr } from '../facts/facts';
import type { Namespace } from '../languages/kit/evaluation';
import type { Language } from '../languages/kit/language';
import {
  external,
  externalStep,
  resolution,
  resolvedToType,
  isDeferred,
  joinEnvs,
  substitute,
  union,
} from '../languages/kit/types';
import type { Resolution, Instance, Member, Type } from '../languages/kit/types';
import { asInstance } from './annotations';
import { mayHoldOwnValues } from './contents';
import type { Evaluator } from './evaluator';
import { isOnlyType, resolutionOf } from './resolutions';
import { moduleMember, packageMember } from './modules';

export function memberOf(
  ev: Evaluator,
  type: Type,
  name: string,
  namespace: Namespace,
  site?: Expr,
  receiver = type,
): Resolution | undefined {
  switch (type.is) {
    case 'instance':
    case 'static': {
      const { decl } = type;
      if (isDeferred(type)) return memberOf(ev, ev.bound(type), name, namespace, site);
      const isModule = decl.kind === 'module' || decl.kind === 'namespace';
      const found = isModule
        ? moduleMember(ev, decl, name, namespace)
        : typeMember(ev, type, name, namespace, receiver, site);
      if (found && !found.assumed) return found;
      return ev.languageOf((site?.owner ?? decl).file).missingMember?.(type, name, ev, site) ?? found;
    }
    case 'variable':
      return memberOf(ev, ev.bound(type), name, namespace, site, receiver);
    case 'external': {
      const open = type.open || (type.args?.some((argument) => mayHoldOwnValues(ev, argument)) ?? false);
      // The member itself is the external type's; only what it gives may be the workspace's own.
      return missing(ev, type, name, site) ?? resolvedToType(externalStep(type, name, open), false, type);
    }
    case 'package':
      return site && packageMember(ev, type, name, namespace, site.owner, site);
    case 'union':
      return unionMember(
        type.of.map((part) => memberOf(ev, part, name, namespace, site)),
        type.of,
      );
    case 'intersection': {
      let weaker: Resolution | undefined;
      let second: Resolution | undefined;
      let isOpen = false;
      for (const part of type.of) {
        const found = memberOf(ev, part, name, namespace, site, part.is === 'instance' ? receiver : part);
        if (found && found.members.length > 0) {
          // In `ButtonAttributes & { onClick(): void }`, the workspace's own declaration is the one to find uses of.
          // And a class's static value comes before a type in the namespace of its name.
          const isOnlyNamed =
            (namespace === 'value' || namespace === 'call') && found.members.every(({ decl }) => isOnlyType(decl));
          if (!isOnlyNamed && !ev.isInstalled(found.members[0].decl)) return found;
          second ??= found;
        }
        weaker ??= found;
        isOpen ||= part.is === 'unknown';
      }
      return second ?? (isOpen ? undefined : weaker);
    }
    case 'tuple': {
      const language = site && ev.languageOf(site.owner.file);
      const list = language?.standard.list && ev.standard(language, language.standard.list, [union(type.of)]);
      return missing(ev, type, name, site) ?? (list ? memberOf(ev, list, name, namespace, site) : undefined);
    }
    default:
      return missing(ev, type, name, site);
  }
}

const missing = (ev: Evaluator, type: Type, name: string, site?: Expr): Resolution | undefined =>
  site && ev.languageOf(site.owner.file).missingMember?.(type, name, ev, site);

/** The first meaning that is declared, with the rest as `others`; an unknown alternative is one without members. */
function unionMember(meanings: (Resolution | undefined)[], parts: readonly Type[]): Resolution | undefined {
  const all = meanings.flatMap((found, i) => found ?? (parts[i].is === 'unknown' ? resolvedToType(parts[i]) : []));
  const first = all.find((found) => found.members.length > 0) ?? all.find((found) => found.type?.is !== 'unknown');
  if (!first || all.length === 1) return first;
  const others = all.filter((found) => found !== first);
  return resolution(first.members, first.receiver, first.type, first.assumed, others);
}

function typeMember(
  ev: Evaluator,
  type: Type & Member,
  name: string,
  namespace: Namespace,
  receiver: Type,
  site?: Expr,
): Resolution | undefined {
  const language = ev.languageOf(type.decl.file);
  const isStatic = type.is === 'static';
  const self = isStatic ? asInstance(receiver) : receiver;
  let members: Member[] | undefined;
  let outside: Type | undefined;
  let isOpen = false;
  const mro = ev.mro(type.decl);
  for (let i = -1; i < mro.length; i++) {
    const ancestor = i < 0 ? type : mro[i];
    if (ancestor.is === 'instance' || ancestor.is === 'static') {
      const { decl } = ancestor;
      if (!outside && ev.isStandard(decl) && !isRoot(decl, language)) outside = ancestor;
      const named = ev.ownMembers(decl, name);
      if (named.length === 0) continue;
      const seen = i < 0 ? type : (substitute(ancestor, type.env) as Instance);
      const env = language.lacksThis ? seen.env : joinEnvs(seen.env).set(decl, self);
      const found = resolutionOf(
        ev,
        onSide(named, isStatic, language.structuralTypes === true, language.overloads),
        namespace,
        env,
      );
      if (!found) continue;
      const isOverloaded = language.overloads && found.members.some((member) => isCallable(member.decl.kind));
      if (!members && (!isOverloaded || namespace === 'type'))
        return resolution(found.members, receiver, found.type, found.assumed, found.others);
      if (isOverloaded) members = [...(members ?? []), ...found.members];
    } else if (ancestor.is === 'external') outside ??= ancestor;
    else if (ancestor.is === 'unknown') isOpen = true;
    else if (!members && ancestor.is !== 'function') {
      // A base that is a type parameter or a union may lead back here.
      if (ev.queries.isSearching(type.decl, name)) return undefined;
      const base = asInstance(substitute(ancestor, type.env));
      const found = ev.queries.search(type.decl, name, () => memberOf(ev, base, name, namespace, site, receiver));
      if (found && found.members.length > 0) return found;
      isOpen ||= !found;
    }
  }
  if (members) return resolution(members, receiver);
  if (isOpen || !outside) return undefined;
  const base = outside.is === 'external' ? outside : ev.asExternal((outside as Instance).decl);
  const isOwn = !ev.isStandard(type.decl);
  const open = isOwn || mayHoldOwnValues(ev, type);
  // In a dynamic language a subclass or a mixin may supply what a class lacks.
  const owner = external(base.path, isOwn && !language.staticallyTyped, base.args);
  return resolvedToType(externalStep(base, name, open), true, owner);
}

function isRoot({ name }: Decl, { standard: { root = '' } }: Language): boolean {
  return root === name || (root.endsWith(name) && root[root.length - name.length - 1] === '.');
}

const isMember = (decl: Decl): boolean =>
  !has(decl, Flag.Local) && decl.kind !== 'typeParameter' && decl.kind !== 'parameter';

/** The static members of a name or the others, where that tells them apart. */
function onSide(named: readonly Decl[], isStatic: boolean, isStrict: boolean, overloads?: boolean): readonly Decl[] {
  if (named.length === 1 && isMember(named[0]) && has(named[0], Flag.Static) === isStatic) return named;
  const members = named.filter(isMember);
  if (overloads || (members.length < 2 && !isStrict)) return members;
  const matching = members.filter((decl) => has(decl, Flag.Static) === isStatic);
  return matching.length > 0 || isStrict ? matching : members;
}
