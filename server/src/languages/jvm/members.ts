import { Flag, has, isCallable, isClassLike, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { baseNameOf } from '../kit/paths';
import { resolvedToDecls, resolvedToType, instance, staticOf, unknown, type Resolution, type Type } from '../kit/types';
import { givenParameters } from './conversions';
import { Companion } from './flags';
import { capitalised } from './generated';
import { choosePackageMembers } from './packages';

// Members that one language of the family reaches under another name, or in another place, than they are declared.

const withMembers = (found: Resolution | undefined): Resolution | undefined =>
  found && found.members.length > 0 ? found : undefined;

/** Kotlin keeps a companion inside its class, and Scala beside it under the same name. */
export function companionOf(decl: Decl, evaluation: Evaluation): Decl | undefined {
  if (decl.file.dialect === 'kotlin') {
    const found = evaluation.ownMembers(decl, 'Companion').find((member) => has(member, Companion));
    return found?.type?.decl ?? found;
  }
  if (decl.file.dialect !== 'scala' || !decl.parent) return undefined;
  const isOther = (other: Decl): boolean =>
    isClassLike(other.kind) && has(other, Flag.Singleton) !== has(decl, Flag.Singleton);
  return evaluation.ownMembers(decl.parent, decl.name).find(isOther);
}

function inCompanion(type: Type, name: string, evaluation: Evaluation): Resolution | undefined {
  if (type.is !== 'static' && !(type.is === 'instance' && has(type.decl, Flag.Singleton))) return undefined;
  if (type.is === 'instance' && (name === 'INSTANCE' || name === 'MODULE$')) return resolvedToDecls([type.decl]);
  const companion = companionOf(type.decl, evaluation);
  if (!companion) return undefined;
  if (type.is === 'static') return withMembers(evaluation.memberOf(instance(companion), name));
  // The cases of a Scala enum are members of its companion.
  const cases = evaluation
    .ownMembers(companion, name)
    .filter((member) => has(member, Flag.Static) || isClassLike(member.kind));
  return companion.kind === 'enum' ? resolvedToDecls(cases) : undefined;
}

/** A Kotlin property has accessors in Java, and Java's accessors are a property in Kotlin. */
function asAccessor(type: Type, site: Expr, evaluation: Evaluation): Resolution | undefined {
  const { name, use } = site;
  if (site.owner.file.dialect === 'kotlin') {
    if (use !== 'read' && use !== 'write') return undefined;
    const property = capitalised(name.replace(/^is(?=\p{Lu})/u, ''));
    const accessor =
      use === 'write'
        ? `set${property}`
        : name.startsWith('is') && property !== capitalised(name)
          ? name
          : `get${property}`;
    const isAccessor = (decl: Decl): boolean =>
      decl.file.dialect === 'java' && givenParameters(decl).length === (use === 'write' ? 1 : 0);
    const member = evaluation.memberOf(type, accessor, 'call')?.members.find(({ decl }) => isAccessor(decl));
    const value =
      member &&
      (use === 'write'
        ? evaluation.typeNamedBy(givenParameters(member.decl)[0].type)
        : evaluation.returnTypeOf(member));
    return member && { members: [member], type: value, receiver: type };
  }
  if (use !== 'call' || site.owner.file.dialect !== 'java') return undefined;
  const bare = /^[gs]et(\p{Lu}.*)/u.exec(name)?.[1];
  for (const property of bare ? [bare.charAt(0).toLowerCase() + bare.slice(1), `is${bare}`] : [name]) {
    const found = withMembers(evaluation.memberOf(type, property, 'value'));
    if (found && found.members[0].decl.file.dialect !== 'java') return found;
  }
  return undefined;
}

/** To Java, the top-level declarations of `Orders.kt` are static members of a class `OrdersKt`. */
function inFileClass(className: string, name: string, site: Expr, evaluation: Evaluation): Resolution | undefined {
  const split = className.lastIndexOf('.');
  const fileName = `${className.slice(split + 1, -'Kt'.length)}.kt`.toLowerCase();
  const language = evaluation.languageOf(site.owner.file);
  const packageName = split < 0 ? site.owner.file.namespace : className.slice(0, split);
  const members = evaluation
    .packageMembers(language, packageName, name)
    .filter(({ file }) => baseNameOf(file.path).toLowerCase() === fileName);
  const found =
    members.length > 0 ? resolvedToDecls(choosePackageMembers(members, site.owner.file, evaluation)) : undefined;
  return (
    found && {
      ...found,
      receiver: members.some(({ kind }) => isCallable(kind)) ? staticOf(members[0].file.decls[0]) : undefined,
    }
  );
}

export function missingMember(type: Type, name: string, evaluation: Evaluation, site?: Expr): Resolution | undefined {
  if (type.is !== 'package') {
    const isOwnSite = site?.name === name && (type.is === 'instance' || type.is === 'static');
    return inCompanion(type, name, evaluation) ?? (isOwnSite ? asAccessor(type, site, evaluation) : undefined);
  }
  if (!site) return undefined;
  if (type.name.endsWith('Kt')) return inFileClass(type.name, name, site, evaluation);
  // A namesake in a module that the build does not name is neither this nor ruled out, as it may come through a library.
  const namesakes = site.target
    ? evaluation.packageMembers(evaluation.languageOf(site.owner.file), type.name, name)
    : [];
  return namesakes.some(({ kind }) => isClassLike(kind) || isCallable(kind)) && site.use === 'import'
    ? resolvedToType(unknown)
    : undefined;
}
