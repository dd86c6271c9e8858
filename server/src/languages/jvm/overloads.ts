import { Flag, has, parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Member, Type } from '../kit/types';
import { argumentFit, fit, Fit, givenParameters, isReference, type Passing } from './conversions';
import { OpensList } from './flags';
import { Standard } from './standard';
import { ancestorsOf, isVoid, primitiveOf, typeOfParameter } from './types';

/** The parameter of each argument, given named arguments, a trailing lambda and several argument lists. */
export function placeArguments(parameters: readonly Decl[], call: Expr): (Decl | undefined)[] {
  const listStarts = parameters.flatMap((parameter, i) => (has(parameter, OpensList) ? i : []));
  const listSizes = /^\d/.test(call.name) ? call.name.split(',').map(Number) : [call.args.length];
  let [next, list, listEnd] = [0, 0, listSizes[0]];
  return call.args.map((argument, i) => {
    for (; i === listEnd && list + 1 < listSizes.length; listEnd += listSizes[++list])
      next = listStarts.at(list) ?? parameters.length;
    if (call.name === 'trailing' && i === call.args.length - 1)
      return next < parameters.length ? parameters.at(-1) : undefined;
    if (argument.kind === 'keyword') {
      if (parameters.at(next)?.name === argument.name) next++;
      return parameters.find(({ name }) => name === argument.name);
    }
    const parameter = next === listStarts.at(list) ? undefined : parameters.at(next);
    if (parameter && !has(parameter, Flag.Rest)) next++;
    return parameter;
  });
}

/** How many of a call's arguments go to the function itself; any further lists are applied to its result. */
export function argumentsTaken(callee: Decl, call: Expr): number {
  if (!/^\d/.test(call.name)) return call.args.length;
  const lists = 1 + parametersOf(callee).filter((parameter) => has(parameter, OpensList)).length;
  return call.name
    .split(',')
    .slice(0, lists)
    .reduce((sum, size) => sum + Number(size), 0);
}

interface Candidate {
  member: Member;
  /** The parameter of each argument. */
  placed: Decl[];
  hasRest: boolean;
  /** How many parameters are left to their defaults. */
  omitted: number;
  /** The receiver's type, for an extension, and then one for each argument. */
  wanted: Type[];
  fit: number;
  /** The sum of the arguments' fits. */
  support: number;
}

function candidateOf(member: Member, call: Expr): Candidate[] {
  const parameters = givenParameters(member.decl);
  const all = placeArguments(parameters, call).slice(0, argumentsTaken(member.decl, call));
  const placed = all.filter((parameter) => parameter !== undefined);
  const left = parameters.filter((parameter) => !placed.includes(parameter) && !has(parameter, Flag.Rest));
  // Leaving out whole lists makes a function of the rest.
  const firstOpen = left.find((parameter) => has(parameter, OpensList));
  const isMissing = (parameter: Decl): boolean =>
    !has(parameter, Flag.Optional) && parameter.index < (firstOpen?.index ?? Infinity);
  if (placed.length < all.length || left.some(isMissing)) return [];
  const hasRest = parameters.some((parameter) => has(parameter, Flag.Rest));
  return [{ member, placed, hasRest, omitted: left.length, wanted: [], fit: Fit.yes, support: 0 }];
}

/** The overloads that take a call's number of arguments. */
export const withArity = (members: readonly Member[], call: Expr): Member[] =>
  members.filter((member) => candidateOf(member, call).length > 0);

export const receiverParameterOf = (callable: Decl): Decl | undefined =>
  callable.children.find((child) => child.kind === 'parameter' && has(child, Flag.Receiver));

/** The compilers try overloads in this order, and stop at the first step that any of them passes. */
const steps = [
  { boxes: false, spreads: false },
  { boxes: true, spreads: false },
  { boxes: true, spreads: true },
];

function rate(
  candidate: Candidate,
  call: Expr,
  step: (typeof steps)[number],
  evaluation: Evaluation,
  receiver?: Type,
): Candidate {
  const { member, placed } = candidate;
  const language = evaluation.languageOf(call.owner.file);
  const takesArray = candidate.hasRest && !step.spreads;
  const isOneEach = placed.length === givenParameters(member.decl).length;
  if (step.spreads ? !candidate.hasRest : takesArray && (!isOneEach || language.name !== 'java'))
    return { ...candidate, fit: Fit.no };
  // Kotlin and Scala make no difference between a number and its box.
  const passing: Passing = {
    evaluation,
    from: call.owner,
    boxes: step.boxes || language.name !== 'java',
    callee: member.decl,
  };
  const wanted = placed.map((parameter, i) => {
    const type = typeOfParameter(parameter, member, evaluation);
    const isWhole = takesArray || call.args[i].kind === 'keyword';
    return isWhole && has(parameter, Flag.Rest) ? evaluation.standard(language, Standard.array, [type]) : type;
  });
  const fits = wanted.map((type, i) => argumentFit(call.args[i], type, passing));
  const self = receiver && receiverParameterOf(member.decl);
  if (receiver && self) {
    wanted.unshift(evaluation.typeNamedBy(self.type));
    fits.push(fit(receiver, wanted[0], passing));
  }
  const rest = step.spreads ? parametersOf(member.decl).find((parameter) => has(parameter, Flag.Rest)) : undefined;
  if (rest) wanted.push(typeOfParameter(rest, member, evaluation));
  return { ...candidate, wanted, fit: Math.min(Fit.yes, ...fits), support: fits.reduce((a, b) => a + b, 0) };
}

/** Between unrelated function types, a lambda goes to the one that keeps its result, unboxed if it can. */
function suitsFunction(a: Type, b: Type, argument: Expr, evaluation: Evaluation): boolean {
  const [first, second] = [a, b].map((type) => evaluation.signaturesOf(type).at(0));
  if (!first || !second || first.decl === second.decl) return false;
  const [kept, other] = [evaluation.returnTypeOf(first), evaluation.returnTypeOf(second)];
  if (isVoid(other) || isVoid(kept)) return !isVoid(kept);
  const lambda = argument.decl;
  const result = lambda && parametersOf(lambda).every((parameter) => parameter.type) ? lambda.values.at(0) : undefined;
  if (!result) return false;
  const given = primitiveOf(evaluation.typeOf(result));
  return primitiveOf(kept) === given && primitiveOf(other) !== given;
}

function isAsSpecific(a: Candidate, b: Candidate, call: Expr, evaluation: Evaluation): boolean {
  const passing: Passing = { evaluation, from: a.member.decl, boxes: false, callee: b.member.decl };
  const offset = a.wanted.length - a.placed.length - (a.wanted.length > a.placed.length && a.hasRest ? 1 : 0);
  return a.wanted.every((type, i) => {
    const other = b.wanted.at(i);
    const isBoxed = evaluation.languageOf(call.owner.file).name !== 'java';
    if (!other || fit(type, other, { ...passing, boxes: isBoxed }) >= Fit.likely) return true;
    const argument = call.args.at(i - offset);
    const isFunction = argument && (argument.kind === 'decl' || isReference(argument));
    return isFunction === true && suitsFunction(type, other, argument, evaluation);
  });
}

const isGeneric = ({ member }: Candidate): boolean => member.decl.children.some(({ kind }) => kind === 'typeParameter');

/** Among those with the same parameters, the first is the override, unless a class's own method implements it. */
function amongEquals(equals: readonly Candidate[], evaluation: Evaluation): Candidate {
  const fewest = Math.min(...equals.map(({ omitted }) => omitted));
  const plain = equals.filter(({ omitted }) => omitted === fewest);
  const [first] = plain;
  const siblings = plain.filter(({ member }) => member.decl.parent === first.member.decl.parent);
  if (siblings.length > 1) return siblings.find((candidate) => !isGeneric(candidate)) ?? first;
  if (!has(first.member.decl, Flag.Abstract)) return first;
  // Of abstract methods from unrelated types, the one with the narrowest result counts, and else the last.
  const passing: Passing = { evaluation, from: first.member.decl, boxes: false };
  return plain.reduce((best, next) => {
    const [a, b] = [evaluation.returnTypeOf(best.member), evaluation.returnTypeOf(next.member)];
    const isInherited = (by: Candidate): boolean =>
      by !== next &&
      ancestorsOf({ is: 'variable', decl: by.member.decl.parent ?? by.member.decl }, evaluation).some(
        (type) => type.is === 'instance' && type.decl === next.member.decl.parent,
      );
    return plain.some(isInherited) || !has(next.member.decl, Flag.Abstract) || fit(b, a, passing) < Fit.yes
      ? best
      : next;
  });
}

function mostSpecific(candidates: readonly Candidate[], call: Expr, evaluation: Evaluation): Candidate | undefined {
  if (candidates.length < 2) return candidates.at(0);
  const best = candidates.filter((a) => candidates.every((b) => a === b || isAsSpecific(a, b, call, evaluation)));
  return best.length > 0 ? amongEquals(best, evaluation) : undefined;
}

export interface Choice {
  member: Member;
  /** `proved` by the arguments' types, the `likeliest` on what is known of them, or a `guess`. */
  basis: 'proved' | 'likeliest' | 'guess';
  fit: number;
}

/** The overload that a call means, or undefined if the arguments rule out all of them. */
export function choose(
  members: readonly Member[],
  call: Expr,
  evaluation: Evaluation,
  receiver?: Type,
): Choice | undefined {
  const candidates = members.flatMap((member) => candidateOf(member, call));
  const possible: Candidate[] = [];
  let certain: Candidate[] = [];
  for (const step of steps) {
    const rated = candidates.map((candidate) => rate(candidate, call, step, evaluation, receiver));
    for (const next of rated) {
      const earlier = possible.findIndex(({ member }) => member === next.member);
      if (earlier >= 0 && next.fit > possible[earlier].fit) possible[earlier] = next;
      else if (earlier < 0 && next.fit > Fit.no) possible.push(next);
    }
    certain = rated.filter((candidate) => candidate.fit === Fit.yes);
    if (certain.length > 0) break;
  }
  if (possible.length === 0) return undefined;
  const isSame = (a: Candidate, b: Candidate): boolean =>
    a === b || (isAsSpecific(a, b, call, evaluation) && isAsSpecific(b, a, call, evaluation));
  const choice = (best: Candidate, basis: Choice['basis']): Choice => ({ member: best.member, basis, fit: best.fit });
  if (certain.length > 0) {
    const best = mostSpecific(certain, call, evaluation);
    if (!best) return choice(certain[0], 'guess');
    // One that is not ruled out matters only if it would win.
    const rivals = possible.filter(
      (other) => other.fit < Fit.yes && (best.hasRest || !isAsSpecific(best, other, call, evaluation)),
    );
    if (rivals.length === 0) return choice(best, 'proved');
    const favourite = mostSpecific(
      rivals.filter((rival) => rival.fit === Fit.likely),
      call,
      evaluation,
    );
    if (favourite && isAsSpecific(favourite, best, call, evaluation)) return choice(favourite, 'likeliest');
    return choice(
      best,
      rivals.some((rival) => rival.fit >= Fit.maybe && isAsSpecific(rival, best, call, evaluation))
        ? 'guess'
        : 'likeliest',
    );
  }
  const top = Math.max(...possible.map(({ support }) => support));
  const leaders = possible.filter(({ support }) => support === top);
  const best = mostSpecific(leaders, call, evaluation) ?? leaders[0];
  if (possible.every((other) => isSame(best, other))) return choice(best, 'proved');
  return choice(best, best.fit === Fit.likely || leaders.every((other) => isSame(best, other)) ? 'likeliest' : 'guess');
}

/** For constructors, and for what is left open when a name is resolved. */
export function chooseOverload(members: readonly Member[], call: Expr, evaluation: Evaluation): Member | undefined {
  const fitting = withArity(members, call);
  if (fitting.length === 1) return fitting[0];
  const choice = choose(fitting, call, evaluation);
  if (choice?.basis !== 'proved') evaluation.markInferred();
  return choice?.member ?? fitting.at(0) ?? members.at(0);
}
