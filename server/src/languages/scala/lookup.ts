import { Flag, has, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import { fit, Fit } from '../jvm/conversions';
import { chooseExtension } from '../jvm/extensions';
import { Extends } from '../jvm/flags';
import { companionOf, missingMember as missingInFamily } from '../jvm/members';
import type { Lookup } from '../jvm/names';
import { choose, withArity } from '../jvm/overloads';
import { choosePackageMembers } from '../jvm/packages';
import { applicable, callAt, fitsSpace, foundBy, spacesOf } from '../jvm/sites';
import { isMethod, isString, primitiveOf } from '../jvm/types';
import type { Evaluation } from '../kit/evaluation';
import { nearest } from '../kit/paths';
import {
  external,
  resolvedToDecls,
  resolvedToType,
  instance,
  noEnv,
  staticOf,
  unknown,
  type Resolution,
  type Type,
} from '../kit/types';

/** The types that `self: Store =>` asks for. */
const receiversIn = (holder: Decl, evaluation: Evaluation): Type[] =>
  isClassLike(holder.kind) ? holder.values.map((type) => evaluation.typeNamedBy(type)) : [];

/** The member of an implicit class that wraps this receiver. */
function inWrapper(wrapper: Decl, receiver: Type, site: Expr, evaluation: Evaluation): Resolution | undefined {
  const wrapped = evaluation.typeNamedBy(wrapper.children.find(({ kind }) => kind === 'field')?.type);
  if (fit(receiver, wrapped, { evaluation, from: site.owner, boxes: true }) < Fit.likely) return undefined;
  const env = new Map<Decl, Type>();
  evaluation.unify(wrapped, receiver, env);
  const found = evaluation.memberOf(instance(wrapper, env), site.name);
  const call = callAt(site);
  return call && found?.members.some(isMethod) ? applicable(found, call, evaluation) : found;
}

export const isArithmetic = (name: string): boolean => /^([-+*/%&|^]|<<|>>>?|[<>]=?)$/.test(name);

/** The primitive that a type is, or that an opaque type is in its own file. */
export function numberBehind(type: Type, site: Expr, evaluation: Evaluation): Type | undefined {
  const hidden =
    type.is === 'instance' && type.decl.file === site.owner.file
      ? evaluation.ownMembers(type.decl, 'opaque').at(0)
      : undefined;
  const number = hidden ? evaluation.typeNamedBy(hidden.type) : type;
  return primitiveOf(number) ? number : undefined;
}

/** What a standard type is not known to have may belong to a type that it is implicitly converted to. */
function throughConversion(receiver: Type, site: Expr, evaluation: Evaluation): Resolution | undefined {
  if (receiver.is !== 'instance' || !(isString(receiver) || primitiveOf(receiver))) return undefined;
  const found = evaluation.memberOf(receiver, site.name);
  return found?.assumed ? { ...found, receiver: external('', true) } : undefined;
}

/** A type class extends only the types that it has an instance for, which a companion may be seen to give. */
function needsInstance(holder: Decl, receiver: Type, evaluation: Evaluation): boolean {
  const subject = evaluation.typeNamedBy(holder.type);
  if (subject.is !== 'variable' || subject.decl.parent === holder || receiver.is === 'variable') return false;
  const companion = receiver.is === 'instance' ? companionOf(receiver.decl, evaluation) : undefined;
  const givens = companion ? evaluation.allMembers(companion) : [];
  return !givens.some((given) =>
    [given.type, ...given.bases].some((type) => lastName(type) === subject.decl.parent?.name),
  );
}

/** Extension methods and implicit classes are matched by the receiver's type, wherever they are imported from. */
function extension(receiver: Type, site: Expr, evaluation: Evaluation): Resolution | undefined {
  if (!site.target || evaluation.bound(receiver).is === 'unknown') return undefined;
  const number = numberBehind(receiver, site, evaluation);
  if (number && isArithmetic(site.name)) return evaluation.memberOf(number, site.name);
  const language = evaluation.languageOf(site.owner.file);
  const named = evaluation
    .symbolsNamed(language, site.name)
    .filter(({ key, holder }) => holder !== '' && key.endsWith('.scala'));
  const methods = named.flatMap((symbol) => (has(symbol, Extends) ? (symbol.load() ?? []) : []));
  const meanings = methods.flatMap((decl) => {
    if (!decl.parent) return [];
    const isWrapped = decl.parent.kind !== 'extension';
    if (!isWrapped && needsInstance(decl.parent, receiver, evaluation)) return [];
    return (
      (isWrapped
        ? inWrapper(decl.parent, receiver, site, evaluation)
        : chooseExtension([{ decl, env: noEnv }], receiver, site, evaluation)) ?? []
    );
  });
  const declared = meanings.filter(({ members }) => members.length > 0);
  const closest = nearest(declared, site.owner.file.path, ({ members }) => members[0].decl.file.path);
  if (closest.length === 0) return throughConversion(receiver, site, evaluation);
  evaluation.markInferred();
  return closest.every(({ members }) => members[0].decl === closest[0].members[0].decl)
    ? closest[0]
    : resolvedToType(unknown);
}

/** A class and its companion share a name. As a value it is the companion, and called it is `apply` or the class. */
function settle(found: Resolution, site: Expr, evaluation: Evaluation): Resolution {
  if (!found.members.some(({ decl }) => isClassLike(decl.kind) || decl.kind === 'type')) return found;
  const isValue = ({ decl }: { decl: Decl }): boolean => has(decl, Flag.Singleton) || !fitsSpace(decl, 'type');
  const [values, types] = [found.members.filter(isValue), found.members.filter((member) => !isValue(member))];
  const only = (members: typeof values): Resolution => (members.length > 0 ? { ...found, members } : found);
  if (spacesOf(site, evaluation)[0] === 'type') return only(types);
  const call = callAt(site);
  if (!call || values.length === 0) return only(values);
  const holder = evaluation.typeOfResolution(only(values));
  const factories = withArity(evaluation.memberOf(holder, 'apply', 'call')?.members ?? [], call);
  if (factories.length === 0) return only(types);
  const constructors = types.flatMap(({ decl }) =>
    isClassLike(decl.kind) ? evaluation.signaturesOf(staticOf(decl)) : [],
  );
  const isCase = types.some(({ decl }) => evaluation.ownMembers(decl, 'copy').length > 0);
  const rivals = [...factories, ...(isCase ? withArity(constructors, call) : [])];
  if (rivals.length === 1) return { members: factories, receiver: holder };
  const choice = choose(rivals, call, evaluation);
  if (!choice) return resolvedToType(unknown);
  return choice.member.decl.kind === 'constructor' ? only(types) : foundBy(choice, rivals, holder, evaluation);
}

export const lookup: Lookup = { receiversIn, extension, settle };

/** A package may be named from inside the file's own, or from one that an earlier `package` line opened. */
function inRelativePackage(
  packageName: string,
  name: string,
  site: Expr,
  evaluation: Evaluation,
): Resolution | undefined {
  const { file } = site.owner;
  const opened = evaluation
    .ownMembers(file.decls[0], '*')
    .flatMap(({ values: [value] }) => (value.kind === 'module' ? value.name : []));
  for (const outer of [file.namespace, ...opened, 'scala']) {
    const qualified = `${outer}.${packageName}`.replace(/^.*_root_\./, '');
    const candidates = evaluation.packageMembers(evaluation.languageOf(file), qualified, name);
    if (candidates.length > 0) return resolvedToDecls(choosePackageMembers(candidates, file, evaluation));
  }
  return undefined;
}

/** `export store.*` gives a type the members of a value. They are followed one step, so that no cycle forms. */
function throughExports(type: Type, name: string, evaluation: Evaluation, site?: Expr): Resolution | undefined {
  const wildcards = type.is === 'instance' && site?.target ? evaluation.ownMembers(type.decl, '*') : [];
  const sources = wildcards
    .filter((decl) => has(decl, Flag.Exported))
    .map(({ values }) => evaluation.typeOf(values[0]));
  return sources.map((source) => evaluation.memberOf(source, name)).find((found) => found?.members.length);
}

export function missingMember(type: Type, name: string, evaluation: Evaluation, site?: Expr): Resolution | undefined {
  const relative = type.is === 'package' && site ? inRelativePackage(type.name, name, site, evaluation) : undefined;
  return relative ?? missingInFamily(type, name, evaluation, site) ?? throughExports(type, name, evaluation, site);
}
