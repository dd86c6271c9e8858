import { Flag, has, isClassLike, parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { External, Instance, Type } from '../kit/types';
import { AnyArity, ReturnsNothing, ReturnsValue } from './flags';
import {
  ancestorsOf,
  boxOf,
  contentOf,
  isArray,
  isInside,
  isObject,
  isString,
  isVoid,
  nameOfType,
  primitiveOf,
  typeOfParameter,
  unboxed,
  widens,
} from './types';

/** Whether an argument can be passed for a parameter. `likely` is `maybe` with something speaking for it. */
export const Fit = { no: 0, unlikely: 1, maybe: 2, likely: 3, yes: 4 } as const;

export interface Passing {
  evaluation: Evaluation;
  /** The type parameters of the declarations around this one are fixed; all others are still to be inferred. */
  from: Decl;
  boxes: boolean;
  /** The function that is called, whose type parameters are inferred even in a call of itself. */
  callee?: Decl;
}

const maxDepth = 6;

const isFixed = (variable: Decl, { from }: Passing): boolean =>
  isClassLike(variable.kind) || isInside(from, variable.parent);

export function fit(given: Type, wanted: Type, passing: Passing, depth = 0): number {
  const { evaluation } = passing;
  const deeper = (a: Type, b: Type): number => fit(a, b, passing, depth + 1);
  if (given.is === 'null') return primitiveOf(wanted) ? Fit.no : Fit.yes;
  if (isObject(wanted) && !primitiveOf(given)) return Fit.yes;
  if (depth > maxDepth || wanted.is === 'unknown') return Fit.maybe;
  if (wanted.is === 'intersection') return Math.min(...wanted.of.map((part) => deeper(given, part)));
  if (wanted.is === 'union') return Math.max(...wanted.of.map((part) => deeper(given, part)));
  if (given.is === 'union') return Math.min(...given.of.map((part) => deeper(part, wanted)));
  if (given.is === 'intersection') return Math.max(...given.of.map((part) => deeper(part, wanted)));
  if (wanted.is === 'variable') {
    if (given.is === 'variable' && given.decl === wanted.decl) return Fit.yes;
    if (wanted.decl.parent === passing.callee || !isFixed(wanted.decl, passing) || isClassLike(wanted.decl.kind)) {
      return deeper(given, wanted.decl.type ? evaluation.typeNamedBy(wanted.decl.type) : evaluation.bound(wanted));
    }
  }
  switch (given.is) {
    case 'variable': {
      const known = deeper(given.decl.type ? evaluation.typeNamedBy(given.decl.type) : evaluation.bound(given), wanted);
      return isFixed(given.decl, passing) ? known : Math.max(known, Fit.unlikely);
    }
    case 'instance':
      return instanceFit(given, wanted, passing, depth);
    case 'external':
      return externalFit(given, wanted, passing);
    case 'function':
      return functionFit(given.overloads[0].decl, wanted, evaluation);
    case 'tuple':
      if (wanted.is !== 'tuple') return Fit.unlikely;
      return given.of.length === wanted.of.length && given.of.every((part, i) => deeper(part, wanted.of[i]) > Fit.no)
        ? Fit.yes
        : Fit.no;
    default:
      return Fit.maybe;
  }
}

function instanceFit(given: Instance, wanted: Type, passing: Passing, depth: number): number {
  const { evaluation, boxes } = passing;
  const [from, to] = [primitiveOf(given), primitiveOf(wanted)];
  if (to) {
    const number = boxes ? unboxed(given) : from;
    return number && widens(number, to) ? Fit.yes : Fit.no;
  }
  if (from) {
    const box = evaluation.standard(evaluation.languageOf(passing.from.file), boxOf(from));
    return boxes ? fit(box, wanted, passing, depth + 1) : Fit.no;
  }
  if (isArray(given) && isArray(wanted)) {
    const [a, b] = [contentOf(given), contentOf(wanted)];
    if (primitiveOf(a) && primitiveOf(b)) return primitiveOf(a) === primitiveOf(b) ? Fit.yes : Fit.no;
    return fit(a, b, { ...passing, boxes: false }, depth + 1);
  }
  if (wanted.is === 'variable' || wanted.is === 'tuple') return Fit.no;
  if (wanted.is === 'function') return evaluation.signaturesOf(given).length > 0 ? Fit.likely : Fit.no;
  const ancestors = evaluation.ancestry(given);
  if (
    wanted.is === 'instance' &&
    ancestors.some((ancestor) => ancestor.is === 'instance' && ancestor.decl === wanted.decl)
  )
    return Fit.yes;
  const name = nameOfType(wanted);
  const isOutside = wanted.is !== 'instance' || evaluation.isStandard(wanted.decl);
  if (ancestors.some((ancestor) => ancestor.is === 'external' && isSameName(nameOfType(ancestor), name)))
    return Fit.yes;
  if (ancestors.some((ancestor) => ancestor.is === 'unknown')) return Fit.maybe;
  if (!isOutside || isFinal(wanted)) return Fit.no;
  if (ancestors.some((ancestor) => ancestor.is === 'external'))
    return namesRhyme(given.decl.name, name) ? Fit.likely : Fit.unlikely;
  return Fit.no;
}

/** A name that a wildcard import brought has no package. */
const isSameName = (a: string, b: string): boolean =>
  a !== '' && (a === b || a.endsWith(`.${b}`) || b.endsWith(`.${a}`));
const isFinal = (type: Type): boolean => isString(type) || isArray(type) || unboxed(type) !== undefined;

/** A subtype's name tends to end with its base's, as `SocketChannel` does with `Channel`. */
function namesRhyme(subtype: string, base: string): boolean {
  const word = /[A-Z][a-z]+$/.exec(base)?.[0] ?? base;
  return subtype.endsWith(word) || (word === 'Throwable' && /(Exception|Error)$/.test(subtype));
}

/** What the name of an external method or field suggests about its type. */
const namedResults: [RegExp, string][] = [
  [/(string|name|message|text|path|format|header|url|\bid)\(\)$/i, 'String'],
  [/\.(is|has|can)[A-Z]\w*\(\)$|(boolean|equals|contains)\(\)$/i, 'Boolean'],
  [/(long|millis|nanos|seconds)\(\)$/i, 'Long'],
  [/(size|length|count|index|int|port|code)\(\)$/i, 'Int'],
];

function externalFit(given: External, wanted: Type, { evaluation }: Passing): number {
  const [own, name] = [nameOfType(given), nameOfType(wanted)];
  const isOutside = wanted.is !== 'instance' || evaluation.isStandard(wanted.decl);
  if (own !== '') {
    if (isSameName(own, name)) return Fit.yes;
    if (!isOutside || isFinal(wanted) || wanted.is === 'variable') return Fit.no;
    return namesRhyme(own, name) ? Fit.likely : Fit.unlikely;
  }
  if (!isOutside) return given.open ? Fit.maybe : Fit.no;
  const suggested = namedResults.find(([pattern]) => pattern.test(given.path))?.[1];
  if (suggested) return suggested === (isString(wanted) ? 'String' : primitiveOf(wanted)) ? Fit.likely : Fit.unlikely;
  // A type's own factories, constants and fluent methods are mostly of that type, and `getCharset()` gives a `Charset`.
  const simple = name.slice(name.lastIndexOf('.') + 1);
  const isOfType = new RegExp(`[#.]${simple.replaceAll('$', '\\$')}(\\(\\))?\\.\\w+(\\(\\))?$`).test(given.path);
  return simple !== '' && (isOfType || given.path.toLowerCase().endsWith(`${simple.toLowerCase()}()`))
    ? Fit.likely
    : Fit.maybe;
}

export const givenParameters = (callable: Decl): Decl[] =>
  parametersOf(callable).filter((parameter) => !has(parameter, Flag.Receiver));

/** For a type that is no function and shows no method to implement. */
const opaqueFunctionFit = (wanted: Type, evaluation: Evaluation): number =>
  ancestorsOf(wanted, evaluation).some(({ is }) => is === 'external' || is === 'unknown') ? Fit.maybe : Fit.no;

function functionFit(given: Decl, wanted: Type, evaluation: Evaluation): number {
  const signature = evaluation.signaturesOf(wanted).at(0);
  if (!signature) return opaqueFunctionFit(wanted, evaluation);
  const count = givenParameters(signature.decl).length;
  if (has(given, AnyArity)) return count < 2 || given.file.dialect === 'scala' ? Fit.yes : Fit.no;
  if (givenParameters(given).length !== count) return given.name === '' ? Fit.no : Fit.maybe;
  const offered = givenParameters(signature.decl);
  const disagrees = (parameter: Decl, i: number): boolean => {
    const [own, theirs] = [evaluation.typeNamedBy(parameter.type), typeOfParameter(offered[i], signature, evaluation)];
    const passing = { evaluation, from: given, boxes: true };
    return (
      theirs.is === 'instance' && !isObject(theirs) && fit(own, theirs, passing) + fit(theirs, own, passing) === Fit.no
    );
  };
  // A lambda's written parameter types must be those of the function. Wildcards are not kept, so related types pass.
  if (given.name === '' && givenParameters(given).some(disagrees)) return Fit.no;
  return has(given, isVoid(evaluation.returnTypeOf(signature)) ? ReturnsValue : ReturnsNothing) ? Fit.no : Fit.yes;
}

/** A method that is passed by name fits if it takes as many arguments, its receiver perhaps among them. */
function referenceFit(reference: Expr, wanted: Type, evaluation: Evaluation): number {
  const signature = evaluation.signaturesOf(wanted).at(0);
  if (!signature) return opaqueFunctionFit(wanted, evaluation);
  const site = reference.target;
  if (reference.name !== '::' || !site?.target) return Fit.yes;
  const receiver = evaluation.typeOf(site.target);
  const methods = evaluation.memberOf(receiver, site.name, 'call')?.members ?? [];
  if (methods.length === 0) return Fit.yes;
  const needsResult = !isVoid(evaluation.returnTypeOf(signature));
  const count = givenParameters(signature.decl).length;
  const fits = methods.some(
    (method) => takes(method.decl, count, receiver) && !(needsResult && isVoid(evaluation.returnTypeOf(method))),
  );
  return fits ? Fit.yes : Fit.no;
}

/** Whether a method named on this receiver can be a function of `count` arguments. */
export function takes(method: Decl, count: number, receiver: Type): boolean {
  const parameters = givenParameters(method);
  const own = count - (receiver.is === 'static' && !has(method, Flag.Static) ? 1 : 0);
  const required = parameters.filter((parameter) => !has(parameter, Flag.Rest | Flag.Optional)).length;
  return own >= required && (own <= parameters.length || parameters.some((parameter) => has(parameter, Flag.Rest)));
}

export const isReference = (expr: Expr | undefined): boolean =>
  expr?.kind === 'special' && (expr.name === '::' || expr.name === '::new');

/** Never looks at what a lambda gives, since that depends on the overload being chosen. */
export function argumentFit(argument: Expr, wanted: Type, passing: Passing): number {
  const { evaluation } = passing;
  if (argument.kind === 'keyword' && argument.target) return argumentFit(argument.target, wanted, passing);
  if (argument.kind === 'spread') return Fit.likely;
  const isFunction = isReference(argument) || argument.kind === 'decl';
  // Only in Java is a lambda no object until it has an interface.
  if (isFunction && isObject(evaluation.bound(wanted)))
    return evaluation.languageOf(passing.from.file).name === 'java' ? Fit.no : Fit.yes;
  return isReference(argument)
    ? referenceFit(argument, wanted, evaluation)
    : fit(evaluation.typeOf(argument), wanted, passing);
}
