import { enclosing, Flag, has, isCallable, isClassLike, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { chooseExtension } from '../jvm/extensions';
import { companionOf } from '../jvm/members';
import { meaningsIn, type Lookup } from '../jvm/names';
import { receiverParameterOf } from '../jvm/overloads';
import { callAt } from '../jvm/sites';
import { Standard } from '../jvm/standard';
import { ancestorsOf, contentOf, isArray, isInside, typeOfParameter } from '../jvm/types';
import type { Evaluation } from '../kit/evaluation';
import { instance, noEnv, type Resolution, type Member, type Signature, type Type } from '../kit/types';

/** The function that a lambda is written to be. */
export const expectedOf = (lambda: Decl, evaluation: Evaluation): Signature | undefined =>
  lambda.expr && evaluation.signaturesOf(evaluation.expectedType(lambda.expr)).at(0);

/** What `this` is in an extension, or in a lambda that is given a receiver. */
export function receiverOf(callable: Decl, evaluation: Evaluation): Type | undefined {
  if (!isCallable(callable.kind)) return undefined;
  const own = receiverParameterOf(callable);
  if (own) return evaluation.typeOfDecl(own);
  const expected = callable.name === '' ? expectedOf(callable, evaluation) : undefined;
  const given = expected && receiverParameterOf(expected.decl);
  return given && typeOfParameter(given, expected, evaluation);
}

function receiversIn(holder: Decl, evaluation: Evaluation): Type[] {
  if (!isClassLike(holder.kind)) {
    const receiver = receiverOf(holder, evaluation);
    return receiver ? [receiver] : [];
  }
  return ancestorsOf({ is: 'variable', decl: holder }, evaluation).flatMap((type) => {
    const isInScope = type.is === 'instance' && (type.decl === holder || type.decl.kind !== 'interface');
    const companion = isInScope ? companionOf(type.decl, evaluation) : undefined;
    return companion ? instance(companion) : [];
  });
}

/** The extensions in scope: local ones, members of the implicit receivers, and then the file's. */
function* candidatesFor(site: Expr, evaluation: Evaluation): Generator<Resolution | undefined> {
  const { name } = site;
  const language = evaluation.languageOf(site.owner.file);
  const isExtension = ({ decl }: Member): boolean => receiverParameterOf(decl) !== undefined;
  // Working out a lambda's receiver is costly, and few names are those of member extensions.
  const mayBeMember = evaluation.symbolsNamed(language, name).some(({ holder }) => holder !== '');
  for (let holder: Decl | undefined = site.owner; holder; holder = holder.parent) {
    if (!holder.parent) yield* meaningsIn(holder, site, 'call', evaluation);
    else if (isClassLike(holder.kind) && holder.name === '') yield evaluation.memberOf(instance(holder), name, 'call');
    else if (!isClassLike(holder.kind))
      yield {
        members: evaluation
          .ownMembers(holder, name)
          .map((decl) => ({ decl, env: noEnv }))
          .filter(isExtension),
      };
    if (!mayBeMember || !holder.parent) continue;
    const self: Type[] = isClassLike(holder.kind) ? [{ is: 'variable', decl: holder }] : [];
    for (const receiver of [...self, ...receiversIn(holder, evaluation)]) {
      const found = evaluation.memberOf(receiver, name, 'call');
      if (found && found.members.length > 0) yield found;
    }
  }
}

/** The prelude declares the standard extensions of arrays and maps once, for lists. */
function onItems(
  candidates: readonly Member[],
  receiver: Type,
  site: Expr,
  evaluation: Evaluation,
): Resolution | undefined {
  const standard = candidates.filter(({ decl }) => evaluation.isStandard(decl));
  const item =
    standard.length === 0 ? undefined : isArray(receiver) ? contentOf(receiver) : entryOf(receiver, evaluation);
  const list = item && evaluation.standard(evaluation.languageOf(site.owner.file), Standard.iterable, [item]);
  return list && chooseExtension(standard, list, site, evaluation);
}

/** What iterating over a map gives. */
export function entryOf(map: Type, evaluation: Evaluation): Type | undefined {
  const entries = evaluation.argumentsAs(map, 'Map') && evaluation.memberOf(map, 'entrySet', 'call')?.members.at(0);
  return entries && evaluation.argumentsAs(evaluation.returnTypeOf(entries), Standard.iterable)?.at(0);
}

function extension(given: Type, site: Expr, evaluation: Evaluation): Resolution | undefined {
  const companion =
    given.is === 'static' && site.parent?.name !== '::' ? companionOf(given.decl, evaluation) : undefined;
  const receiver = companion ? instance(companion) : evaluation.asInstance(given);
  let imported: Resolution | undefined;
  for (const candidates of candidatesFor(site, evaluation)) {
    if (!candidates || candidates.assumed) continue;
    // An import from outside the workspace, unless it only repeats a standard one, such as `use`.
    if (candidates.type?.is === 'package' && site.target && given.is === 'instance')
      imported = { ...candidates, receiver };
    const found =
      chooseExtension(candidates.members, receiver, site, evaluation) ??
      onItems(candidates.members, receiver, site, evaluation);
    if (found) return found;
  }
  return imported;
}

function hasConstructorFor({ args }: Expr, type: Decl, evaluation: Evaluation): boolean {
  const constructors = evaluation.ownMembers(type, type.name).filter(({ kind }) => kind === 'constructor');
  const takes = (parameters: Decl[]): boolean =>
    args.length >= parameters.filter((one) => !has(one, Flag.Optional | Flag.Rest)).length &&
    (args.length <= parameters.length || parameters.some((one) => has(one, Flag.Rest)));
  return constructors.length === 0 ? args.length === 0 : constructors.map(parametersOf).some(takes);
}

/** `Money(5)` is the companion's `invoke` if the class has no constructor to call, and `parser(text)` a value's. */
function settle(found: Resolution, site: Expr, evaluation: Evaluation): Resolution {
  const { decl } = found.members[0];
  const call = isClassLike(decl.kind) ? callAt(site) : undefined;
  const holder = call && (has(decl, Flag.Singleton) ? decl : companionOf(decl, evaluation));
  const operator = holder && evaluation.memberOf(instance(holder), 'invoke', 'call');
  if (!call || !operator?.members.length) return found;
  return holder !== decl && decl.kind !== 'interface' && hasConstructorFor(call, decl, evaluation) ? found : operator;
}

export const lookup: Lookup = { receiversIn, extension, settle };

/** `this`, or with a label the receiver of that class, function or lambda. */
export function typeOfThis({ name: label, owner, flow }: Expr, evaluation: Evaluation): Type | undefined {
  const isMeant = (holder: Decl): boolean => {
    const call = holder.expr?.parent;
    const callee = call?.target?.kind === 'apply' ? call.target.target : call?.target;
    if (label !== '' && (holder.name || callee?.name) !== label) return false;
    return isClassLike(holder.kind) || receiverOf(holder, evaluation) !== undefined;
  };
  const holder = enclosing(owner, isMeant);
  if (flow && isInside(flow.owner, holder)) return evaluation.typeOf(flow);
  return holder && (receiverOf(holder, evaluation) ?? { is: 'variable', decl: holder });
}
