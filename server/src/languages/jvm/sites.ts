import { enclosing, Flag, has, isCallable, isClassLike, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation, Namespace } from '../kit/evaluation';
import { namesType } from '../kit/scope';
import { external, type Resolution, type Member, type Type } from '../kit/types';
import { Fit, givenParameters, isReference, takes } from './conversions';
import { Protected } from './flags';
import { choose, withArity, type Choice } from './overloads';
import { ancestorsOf, hasUnlistedMembers, isMethod, isObject, typeOfParameter } from './types';

// Which of the declarations that a name leads to is the one that a site means.

/** The call that invokes this name or member. */
export function callAt(site: Expr): Expr | undefined {
  const callee = site.parent?.kind === 'apply' && site.parent.target === site ? site.parent : site;
  return callee.parent?.kind === 'call' && callee.parent.target === callee && site.use === 'call'
    ? callee.parent
    : undefined;
}

/** The spaces to search, in order. Only in Java can a value never be called, nor a method be named as a value. */
export function spacesOf(site: Expr, evaluation: Evaluation): Namespace[] {
  let whole = site;
  // Only in Scala can the head of a qualified type be a value.
  while (site.owner.file.dialect !== 'scala' && whole.parent?.kind === 'member' && whole.parent.target === whole)
    whole = whole.parent;
  if (namesType(whole) || site.use === 'new') return ['type'];
  const isJava = evaluation.languageOf(site.owner.file).name === 'java';
  if (site.use === 'call' || (isReference(site.parent) && site.parent?.target === site))
    return isJava ? ['call'] : ['call', 'value'];
  return site.owner.file.dialect === 'scala' ? ['value', 'call'] : ['value'];
}

export function fitsSpace(decl: Decl, space: Namespace): boolean {
  const { kind } = decl;
  if (kind === 'extension' || kind === 'constructor') return false;
  if (space === 'type') return isClassLike(kind) || kind === 'type' || kind === 'typeParameter' || kind === 'namespace';
  if (space === 'call') return isCallable(kind) || isClassLike(kind) || kind === 'type';
  return space === 'any' || !isCallable(kind) || has(decl, Flag.Getter);
}

const topLevelOf = (decl: Decl): Decl | undefined => enclosing(decl, (other) => other.parent?.parent === undefined);

/** A private member is not inherited, so through a subclass it is found only inside its own top-level type. */
export function isAccessible({ decl }: Member, site: Expr, evaluation: Evaluation): boolean {
  const { file } = site.owner;
  if (has(decl, Flag.Private))
    return decl.file === file && (file.dialect !== 'java' || topLevelOf(decl) === topLevelOf(site.owner));
  if (has(decl, Flag.Exported) || decl.file.namespace === file.namespace || evaluation.isStandard(decl)) return true;
  if (!has(decl, Protected)) return decl.file.dialect !== 'java';
  const inherits = (holder: Decl): boolean =>
    isClassLike(holder.kind) &&
    ancestorsOf({ is: 'variable', decl: holder }, evaluation).some(
      (type) => type.is === 'instance' && type.decl === decl.parent,
    );
  return decl.file.dialect !== 'java' || enclosing(site.owner, inherits) !== undefined;
}

export function foundBy(
  choice: Choice,
  rivals: readonly Member[],
  receiver: Type | undefined,
  evaluation: Evaluation,
): Resolution {
  const { member, basis } = choice;
  if (basis !== 'proved') evaluation.markInferred();
  if (basis !== 'guess' || rivals.every(({ decl }) => evaluation.isStandard(decl)))
    return { members: [member], receiver };
  // No edge is made, and an open receiver keeps the site possible for every overload. A chain of calls still goes on.
  return { members: [], type: { is: 'function', overloads: [member], receiver }, receiver: external('', true) };
}

/** A class inherits these from `Object`, whichever of its interfaces repeats them. */
function withoutRepeats(methods: Member[], receiver: Type | undefined, evaluation: Evaluation): Member[] {
  const last = methods.at(-1)?.decl.parent;
  const self = receiver && evaluation.bound(receiver);
  if (
    !last ||
    !isObject({ is: 'instance', decl: last, env: new Map() }) ||
    self?.is !== 'instance' ||
    self.decl.kind === 'interface'
  )
    return methods;
  return methods.filter(({ decl }) => decl.parent?.kind !== 'interface');
}

/** Narrows a name's meanings to the method that a call uses. Undefined if none of them can be meant. */
export function applicable(found: Resolution, call: Expr, evaluation: Evaluation): Resolution | undefined {
  const { receiver } = found;
  const methods = withoutRepeats(withArity(found.members.filter(isMethod), call), receiver, evaluation);
  if (methods.length === 1 && !(receiver && hasUnlistedMembers(receiver, evaluation)))
    return { members: methods, receiver };
  const choice = choose(methods, call, evaluation);
  // A base outside the workspace may have an overload that fits better.
  if (
    choice &&
    choice.fit < Fit.yes &&
    receiver &&
    ancestorsOf(receiver, evaluation).some(({ is }) => is === 'external')
  )
    evaluation.markInferred();
  if (choice) return foundBy(choice, methods, receiver, evaluation);
  const others = found.members.filter((member) => !isMethod(member));
  return others.length > 0 && call.owner.file.dialect !== 'java' ? { members: others, receiver } : undefined;
}

/** The method that `Type::name` or `value::name` means, by the function that is expected there. */
export function referenced(found: Resolution, reference: Expr, evaluation: Evaluation): Resolution {
  const { members, receiver } = found;
  const needsReceiver = receiver?.is === 'static' && evaluation.typeParametersOf(receiver.decl).length > 0;
  const expected =
    members.length > 1 || needsReceiver ? evaluation.signaturesOf(evaluation.expectedType(reference)).at(0) : undefined;
  if (!expected || !receiver) {
    const [first] = members;
    if (members.some(({ decl }) => decl.parent === first.decl.parent && decl !== first.decl)) evaluation.markInferred();
    return { members: [first], receiver };
  }
  const given = givenParameters(expected.decl).map((parameter) => typeOfParameter(parameter, expected, evaluation));
  const fitting = members.filter(({ decl }) => takes(decl, given.length, receiver));
  const cost = (member: Member): number =>
    givenParameters(member.decl)
      .reverse()
      .reduce(
        (sum, parameter, i) =>
          sum +
          evaluation.conversionCost(
            given.at(-1 - i) ?? receiver,
            typeOfParameter(parameter, member, evaluation),
            evaluation.languageOf(member.decl.file),
          ),
        0,
      );
  const chosen =
    fitting.length > 0 ? fitting.reduce((best, next) => (cost(next) < cost(best) ? next : best)) : members[0];
  if (fitting.some(({ decl }) => decl.parent === chosen.decl.parent && decl !== chosen.decl)) evaluation.markInferred();
  // In `List::stream` the list's type arguments are those of the value that it will be called on.
  const onValue =
    needsReceiver && given.length > 0 ? evaluation.memberOf(given[0], chosen.decl.name, 'call') : undefined;
  return { members: [onValue?.members.find(({ decl }) => decl === chosen.decl) ?? chosen], receiver };
}

/** Whether the arguments leave open which of a class's constructors is meant. */
export function isGuessedConstructor(decl: Decl, site: Expr, evaluation: Evaluation): boolean {
  const callee = site.parent?.kind === 'apply' ? site.parent : site;
  if (decl.kind !== 'constructor' || !callee.parent) return false;
  const constructors = withArity(evaluation.signaturesOf(evaluation.typeOf(callee)), callee.parent);
  return constructors.length > 1 && (choose(constructors, callee.parent, evaluation)?.basis ?? 'guess') === 'guess';
}
